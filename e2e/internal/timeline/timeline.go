// Package timeline draws what happened when, and what the end had to wait for.
package timeline

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"
)

// Span is a piece of work, in seconds from the start. Several may share a row.
type Span struct {
	Row        string
	Start, End float64
	// After has the beginnings of the names of the rows that it may have waited for.
	After []string
}

func (s Span) mayFollow(other Span) bool {
	return other.End <= s.Start+overlap && other.Start < s.Start &&
		slices.ContainsFunc(s.After, func(prefix string) bool { return strings.HasPrefix(other.Row, prefix) })
}

// overlap is how long after its successor's start a span may be seen to end, since each kind has a watch of its own.
const overlap = 0.3

// CriticalPath goes back from the span that ends last. Work starts on an event, so each has waited for the last of its predecessors.
func CriticalPath(spans []Span) (path []Span) {
	byEnd := slices.SortedFunc(slices.Values(spans), func(a, b Span) int { return cmp.Compare(b.End, a.End) })
	for _, span := range byEnd {
		if len(path) == 0 || path[0].mayFollow(span) {
			path = slices.Insert(path, 0, span)
		}
	}
	return path
}

//go:embed timeline.svg
var picture string

// Draw writes an SVG picture of at least one span.
func Draw(out io.Writer, title string, spans []Span) error {
	const left, width, top, rowHeight, tick = 210.0, 660.0, 50, 15, 10.0
	type mark struct {
		Label    any
		X, Width float64
		Y        int
		Critical bool
	}
	path := CriticalPath(spans)
	total := path[len(path)-1].End
	var names []string
	var rows, bars, ticks []mark
	for _, span := range slices.SortedStableFunc(slices.Values(spans), func(a, b Span) int { return cmp.Compare(a.Start, b.Start) }) {
		if !slices.Contains(names, span.Row) {
			rows, names = append(rows, mark{Label: span.Row, X: left - 8, Y: top + len(names)*rowHeight}), append(names, span.Row)
		}
		bars = append(bars, mark{
			X: left + span.Start/total*width, Width: max(1, (span.End-span.Start)/total*width),
			Y: rows[slices.Index(names, span.Row)].Y, Critical: slices.ContainsFunc(path, func(on Span) bool { return on.Row == span.Row && on.Start == span.Start }),
		})
	}
	bottom := top + len(rows)*rowHeight
	for second := 0.0; second <= total; second += tick {
		ticks = append(ticks, mark{Label: second, X: left + second/total*width, Y: bottom})
	}
	return template.Must(template.New("").Parse(picture)).Execute(out, map[string]any{
		"Title": title, "Rows": rows, "Bars": bars, "Ticks": ticks, "Top": top, "Height": bottom + 2*rowHeight,
	})
}
