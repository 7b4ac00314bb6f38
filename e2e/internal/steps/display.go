package steps

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	redrawInterval    = 500 * time.Millisecond
	heartbeatInterval = 20 * time.Second
)

// display keeps the running steps at the foot of a terminal. Anywhere else it
// prints them now and then, so that a CI log shows life.
type display struct {
	out io.Writer
	// width is zero unless out is a terminal.
	width int
	quit  chan struct{}

	mu      sync.Mutex
	running []*activity
	drawn   int
}

// activity is a running step. It remembers the last line written to it.
type activity struct {
	name    string
	started time.Time

	mu   sync.Mutex
	last string
}

func (a *activity) Write(p []byte) (int, error) {
	if text := bytes.TrimSpace(p); len(text) > 0 {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.last = strings.Join(strings.Fields(string(text[bytes.LastIndexAny(text, "\r\n")+1:])), " ")
	}
	return len(p), nil
}

func (a *activity) line(state string) string {
	return fmt.Sprintf("%-7s %-16s %6s", state, a.name, time.Since(a.started).Round(time.Second))
}

func (a *activity) progressLine() string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return strings.TrimSpace(a.line("...") + "  " + a.last)
}

func startDisplay(out io.Writer) *display {
	d := &display{out: out, quit: make(chan struct{})}
	interval := heartbeatInterval
	if file, ok := out.(*os.File); ok && os.Getenv("TERM") != "dumb" {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			d.width, interval = width, redrawInterval
		}
	}
	go func() {
		for {
			select {
			case <-time.After(interval):
				d.refresh()
			case <-d.quit:
				return
			}
		}
	}()
	return d
}

func (d *display) stop() {
	close(d.quit)
}

func (d *display) begin(name string) *activity {
	d.mu.Lock()
	defer d.mu.Unlock()
	a := &activity{name: name, started: time.Now()}
	d.running = append(d.running, a)
	if d.width == 0 {
		d.println(fmt.Sprintf("%-7s %s", "start", name))
	}
	return a
}

func (d *display) end(a *activity, state string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.running = slices.DeleteFunc(d.running, func(other *activity) bool { return other == a })
	d.erase()
	d.println(a.line(state))
}

func (d *display) refresh() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.erase()
	for _, a := range d.running {
		line := []rune(a.progressLine())
		if d.width > 0 {
			// A wrapped line would upset the count that erase relies on.
			line = line[:min(len(line), d.width-1)]
			d.drawn++
		}
		d.println(string(line))
	}
}

func (d *display) erase() {
	if d.drawn > 0 {
		_, _ = fmt.Fprintf(d.out, "\x1b[%dA\x1b[J", d.drawn)
		d.drawn = 0
	}
}

func (d *display) println(line string) {
	_, _ = fmt.Fprintln(d.out, line)
}
