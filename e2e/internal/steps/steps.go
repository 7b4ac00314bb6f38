// Package steps runs named steps side by side as their needs allow, and shows their progress.
package steps

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// Step is one piece of work. The last line that it wrote to its log is shown as its progress.
type Step struct {
	Name string
	// Needs names earlier steps of the plan.
	Needs []string
	Run   func(ctx context.Context, log io.Writer) error
}

// Plan lists steps so that each comes after those it needs.
type Plan []Step

// Names lists the steps in order.
func (p Plan) Names() []string {
	names := make([]string, len(p))
	for i, step := range p {
		names[i] = step.Name
	}
	return names
}

// Until returns the plan up to and including the named step.
func (p Plan) Until(name string) (Plan, error) {
	i := slices.Index(p.Names(), name)
	if i < 0 {
		return nil, fmt.Errorf("unknown step %q; the steps are %s", name, strings.Join(p.Names(), ", "))
	}
	return p[:i+1], nil
}

// Without returns the plan without the named step, and without all that depend on it.
func (p Plan) Without(name string) (kept Plan) {
	dropped := map[string]bool{name: true}
	for _, step := range p {
		if dropped[step.Name] || slices.ContainsFunc(step.Needs, func(need string) bool { return dropped[need] }) {
			dropped[step.Name] = true
		} else {
			kept = append(kept, step)
		}
	}
	return kept
}

// Run runs the plan, with one log for each step in logDir. The first failure
// stops the other steps, and its error ends with that step's log.
func (p Plan) Run(ctx context.Context, logDir string, out io.Writer) error {
	done := map[string]chan struct{}{}
	for _, step := range p {
		for _, need := range step.Needs {
			if done[need] == nil {
				return fmt.Errorf("step %s needs %s, which does not come before it", step.Name, need)
			}
		}
		done[step.Name] = make(chan struct{})
	}
	if err := os.MkdirAll(logDir, 0o755); err != nil {
		return err
	}

	progress := startDisplay(out)
	defer progress.stop()
	group, ctx := errgroup.WithContext(ctx)
	for _, step := range p {
		group.Go(func() error {
			for _, need := range step.Needs {
				select {
				case <-done[need]:
				case <-ctx.Done():
					return ctx.Err()
				}
			}
			if err := step.runLogged(ctx, filepath.Join(logDir, step.Name+".log"), progress); err != nil {
				return err
			}
			close(done[step.Name])
			return nil
		})
	}
	return group.Wait()
}

func (s Step) runLogged(ctx context.Context, logPath string, progress *display) error {
	file, err := os.Create(logPath)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()

	running := progress.begin(s.Name)
	err = s.Run(ctx, io.MultiWriter(file, running))
	switch {
	case err == nil:
		progress.end(running, "done")
		return nil
	case ctx.Err() != nil:
		progress.end(running, "stopped")
		return ctx.Err()
	}
	progress.end(running, "FAILED")
	return fmt.Errorf("step %s failed: %w%s", s.Name, err, Tail(logPath, 60))
}

// Tail quotes the last lines of a log for an error message. It is empty if the log is.
func Tail(path string, count int) string {
	content, err := os.ReadFile(path)
	text := strings.TrimSpace(string(content))
	if err != nil || text == "" {
		return ""
	}
	lines := strings.Split(text, "\n")
	return fmt.Sprintf("\n\nThe end of %s:\n  %s", path, strings.Join(lines[max(0, len(lines)-count):], "\n  "))
}
