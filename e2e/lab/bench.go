package lab

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/c5c3/c5c3/e2e/internal/figures"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/steps"
)

// Bench installs the minimal cloud in some new labs, measures an operator's memory in the last, and prints every figure.
func (l *Lab) Bench(ctx context.Context, installs int) error {
	if l.node.Running() {
		return errors.New("the benchmarks would discard the lab's cloud: run `make down` first")
	}
	for i := range installs {
		run := &launch{Lab: l, Options: Options{Until: "pool"}}
		plan, err := run.choosePlan()
		if err != nil {
			return err
		}
		build, test, shared := l.suiteProgram("^TestBenchInstall$")
		if i == installs-1 {
			build, test, shared = l.suiteProgram("^TestBench")
			plan = append(plan, steps.Step{Name: "suite-images", Needs: []string{"operators"}, Run: func(ctx context.Context, log io.Writer) error {
				return l.loadKeystoneOperator(ctx, log, &test)
			}})
		}
		if err := l.runPlan(ctx, append(plan, build)); err != nil {
			return err
		}
		record, err := l.node.HostPath(fixture.CloudManifest)
		if err != nil {
			return err
		}
		if err := os.WriteFile(record, run.cloud, 0o600); err != nil {
			return err
		}
		if err := l.node.Sharing(shared...).Run(ctx, test); err != nil {
			return suiteFailure("bench", err)
		}
		if err := l.Down(ctx); err != nil {
			return err
		}
	}
	return figures.Dir(filepath.Join(l.workspace, "bin")).Print(l.out)
}
