package status

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c5c3/c5c3/cli/internal/screen"
)

// causesInFull is how many have their evidence and advice shown. The others tend to follow from those.
const causesInFull = 2

func (state State) mark(s *screen.Screen) string {
	switch state {
	case Ready:
		return s.Paint(screen.Green, "✓")
	case Failing:
		return s.Paint(screen.Red, "✗")
	case Paused:
		return s.Paint(screen.Yellow, "‖")
	}
	return s.Paint(screen.Yellow, "…")
}

func (r *Report) headline() string {
	return strings.TrimSuffix(fmt.Sprintf("%s %s/%s: %s, %s", r.Kind, r.Namespace, r.Name, r.State, r.Summary), ", ")
}

// Line is the report in one line, for a log.
func (r *Report) Line() string {
	line := strings.TrimSuffix(fmt.Sprintf("%s, %s", r.State, r.Summary), ", ")
	if len(r.Causes) > 0 {
		line += ": " + r.Causes[0].Object + ": " + r.Causes[0].Message
	}
	return screen.Plain(line)
}

// Text puts the causes before the tree, so that they are on the first screen.
func (r *Report) Text(s *screen.Screen) string {
	lines := []string{r.State.mark(s) + " " + s.Paint(screen.Bold, r.headline())}
	faults := slices.DeleteFunc(slices.Clone(r.Causes), func(c Cause) bool { return c.depth >= inProgress })
	for i, cause := range faults {
		switch {
		case i < causesInFull && cause.depth == faults[0].depth:
			lines = append(lines, "", s.Paint(screen.Red, "Cause")+"  "+s.Paint(screen.Bold, cause.Object)+": "+cause.Reason, "       "+s.Fit(cause.Message, 7, 3))
			for _, line := range cause.Evidence {
				lines = append(lines, "       "+s.Paint(screen.Faint, "│ ")+s.Fit(line, 9, 2))
			}
			lines = append(lines, s.Paint(screen.Green, "To do")+"  "+cause.Advice)
		case cause.depth != inOutside: // The tree has those.
			lines = append(lines, s.Paint(screen.Yellow, "Also")+"   "+s.Fit(cause.Object+": "+cause.Message, 7, 1))
		}
	}
	for _, warning := range r.Warnings {
		lines = append(lines, "", s.Paint(screen.Yellow, "Note")+"   "+screen.Plain(warning))
	}
	return strings.Join(slices.Concat(lines, []string{""}, tree(s, r.Parts, "")), "\n") + "\n"
}

// tree gives the conditions that are met one line between them, and a service's none at all.
func tree(s *screen.Screen, parts []Part, indent string) (lines []string) {
	var met []string
	var shown []Part
	for _, part := range parts {
		if part.State == Ready && part.Parts == nil {
			met = append(met, part.Name)
		} else {
			shown = append(shown, part)
		}
	}
	if len(met) > 0 && indent == "" {
		shown = slices.Insert(shown, 0, Part{Name: strings.Join(met, ", "), State: Ready})
	}
	for i, part := range shown {
		branch, below := "├─ ", "│  "
		if i == len(shown)-1 {
			branch, below = "└─ ", "   "
		}
		start := indent + branch + part.State.mark(s) + " " + part.Name
		if part.Message != "" {
			start += "  " + s.Paint(screen.Faint, s.Fit(part.Message, len([]rune(screen.Plain(start)))+2, 1))
		}
		lines = append(append(lines, start), tree(s, part.Parts, indent+below)...)
	}
	return lines
}
