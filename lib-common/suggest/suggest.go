// Package suggest finds the name that a mistyped one was meant to be.
package suggest

import (
	"iter"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest is empty if no name is near enough to be a help.
func Nearest(typed string, names iter.Seq[string]) (nearest string) {
	const longest = 200
	if len(typed) > longest {
		return ""
	}
	best := max(2, len(typed)/3) + 1
	for _, name := range slices.Sorted(names) {
		if distance := Distance(typed, name); distance < min(best, len(name)) {
			nearest, best = name, distance
		}
	}
	return nearest
}

// Distance counts the edits between two names, whatever their case.
func Distance(a, b string) int {
	return levenshtein.ComputeDistance(strings.ToLower(a), strings.ToLower(b))
}

// Hint ends a message with a question, if there is a name to suggest.
func Hint(name string) string {
	if name == "" {
		return ""
	}
	return "; did you mean " + name + "?"
}
