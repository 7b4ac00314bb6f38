// Package screen writes text for a person.
package screen

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// Color is an ANSI attribute.
type Color int

// The colors.
const (
	Bold   Color = 1
	Faint  Color = 2
	Red    Color = 31
	Green  Color = 32
	Yellow Color = 33
)

// Screen is standard output.
type Screen struct {
	io.Writer
	// Width and Height are zero if it is no terminal.
	Width, Height int
	colors        bool
}

// Of finds out what a writer is.
func Of(out io.Writer) *Screen {
	s := &Screen{Writer: out}
	if file, isFile := out.(*os.File); isFile && term.IsTerminal(int(file.Fd())) {
		s.Width, s.Height, _ = term.GetSize(int(file.Fd())) // Without a size, nothing is cut.
		s.colors = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return s
}

// Linef writes a line. A write fails only once no one reads any more.
func (s *Screen) Linef(format string, args ...any) { _, _ = fmt.Fprintf(s, format+"\n", args...) }

// Paint colors text on a terminal.
func (s *Screen) Paint(color Color, text string) string {
	if !s.colors {
		return text
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m", color, text)
}

var escapes = regexp.MustCompile("\x1b\\[[0-9;]*[A-Za-z]")

// Plain makes one line of text from a cluster, which must not steer the terminal.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, escapes.ReplaceAllString(text, ""))
}

// Fit is Plain, and drops the middle of what would take more than some rows of a terminal, after an indent.
func (s *Screen) Fit(text string, indent, rows int) string {
	runes, room := []rune(Plain(text)), max(rows*s.Width-indent, 20)
	if s.Width == 0 || len(runes) <= room {
		return string(runes)
	}
	return string(runes[:room/3]) + "…" + string(runes[len(runes)-(room-room/3-1):])
}

// Redraw replaces what the terminal shows.
func (s *Screen) Redraw(text string) {
	const home, clearLine, clearRest = "\x1b[H", "\x1b[K", "\x1b[J"
	var shown strings.Builder
	rows := 0
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		if rows += 1 + max(0, len([]rune(Plain(line)))-1)/s.Width; rows >= s.Height {
			break
		}
		shown.WriteString(line + clearLine + "\n")
	}
	_, _ = io.WriteString(s, home+shown.String()+clearRest)
}
