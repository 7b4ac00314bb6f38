package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/steps"
)

// A suite NAME is the function TestName in e2e/suites/NAME_suite_test.go.
const suiteFileSuffix = "_suite_test.go"

// suiteTraits holds those of each suite that has any.
var suiteTraits = map[string]struct {
	// cloud is the example on which it runs unless another is named, if that is not minimal.yaml.
	cloud string
	// lean is set if it needs no image but those of its cloud.
	lean bool
	// onMachine is set if a test is about what the machine itself can reach.
	onMachine bool
}{
	"smoke": {lean: true}, "security": {onMachine: true},
	"storage": {cloud: "ceph.yaml"}, "tempest": {cloud: "ceph.yaml"}, "rotation": {cloud: "ceph.yaml"}, "upgrade": {cloud: "ceph.yaml"},
	"pools": {cloud: "pools.yaml"}, "chaos": {cloud: "ha.yaml"}, "restore": {cloud: "backup.yaml"}, "full": {cloud: "full.yaml"},
	"tier1": {cloud: "common.yaml", onMachine: true}, "tier2": {cloud: "specialised.yaml", lean: true},
}

// E2E brings the lab up and runs a suite inside it. A non-empty only is a pattern that picks some of the suite's tests.
func (l *Lab) E2E(ctx context.Context, suite, only string, opts Options) (err error) {
	if err := checkSuite(l.suitesDir(), suite); err != nil {
		return err
	}
	build, test, shared := l.suiteProgram("(?i)^Test" + suite + "$/(" + only + ")")
	if only != "" {
		var said strings.Builder
		test.Stdout = io.MultiWriter(l.out, &said)
		defer func() {
			// Go passes a run in which the pattern matches nothing.
			if err == nil && !strings.Contains(said.String(), "\n    --- PASS: ") {
				err = fmt.Errorf("the pattern %q picks no test of the suite %s: give part of the name after the slash", only, suite)
			}
		}()
	}
	if suite == "gitops" {
		return l.runGitOps(ctx, build, test, shared)
	}

	traits := suiteTraits[suite]
	if opts.CloudFile == "" && traits.cloud != "" {
		opts.CloudFile = filepath.Join(l.workspace, "docs", "examples", traits.cloud)
	}
	run := &launch{Lab: l, Options: opts, withExtras: !traits.lean}
	plan, err := run.choosePlan()
	if err != nil {
		return err
	}
	plan = append(plan, build)
	add := func(name string, work func(context.Context, io.Writer) error, needs ...string) {
		plan = append(plan, steps.Step{Name: "suite-" + name, Needs: needs, Run: work})
	}
	switch suite {
	case "core":
		add("images", func(ctx context.Context, log io.Writer) error { return l.loadKeystoneOperator(ctx, log, &test) }, "operators")
	case "pools":
		add("programs", run.preparePools, "guest-build", "pool")
		add("host", run.startHost, "images")
	case "upgrade":
		add("images", run.loadNextRelease, "images")
	case "oncall":
		add("images", run.loadNextRelease, "images")
		add("prometheus", run.startPrometheus, "upstream", "operators")
	case "restore":
		add("programs", func(ctx context.Context, _ io.Writer) error {
			rclone, err := l.tool(ctx, "rclone")
			shared, test.Env = append(shared, filepath.Dir(rclone)), append(test.Env, fixture.RcloneVariable+"="+rclone)
			return err
		}, "tools")
	case "security":
		add("programs", func(ctx context.Context, log io.Writer) error {
			eso, vault, err := l.prepareSecurity(ctx, log)
			shared = append(shared, filepath.Dir(vault))
			test.Env = append(test.Env, fixture.ExternalSecretsVariable+"="+eso, fixture.VaultVariable+"="+vault)
			return err
		}, "upstream")
	case "tier1":
		add("programs", installBrowser, "machine")
	}
	if err := l.runPlan(ctx, plan); err != nil {
		return err
	}
	inNode := func() error { return l.node.Sharing(shared...).Run(ctx, test) }
	if suite == "tier2" {
		return suiteFailure(suite, run.failHypervisor(ctx, inNode))
	}
	err = inNode()
	if suite == "chaos" {
		err = errors.Join(err, run.cutPower(ctx, test, shared))
	}
	if traits.onMachine {
		self, selfErr := os.Executable()
		test.Env = []string{fixture.LabVariable + "=" + self}
		err = errors.Join(err, selfErr, command.Local{}.Run(ctx, test))
	}
	return suiteFailure(suite, err)
}

func (l *Lab) suitesDir() string { return filepath.Join(l.workspace, "e2e", "suites") }

// suiteProgram returns the step that builds the suites, the command that runs some of their tests, and the directories that it needs.
func (l *Lab) suiteProgram(pattern string) (build steps.Step, test command.Command, shared []string) {
	binary := filepath.Join(l.dir, "bin", "suites")
	shared = []string{l.workspace, filepath.Dir(binary)}
	build = steps.Step{Name: "suite-build", Needs: []string{"operators-build"}, Run: func(ctx context.Context, log io.Writer) error {
		return command.Logged(ctx, command.Local{}, log, goCommand(l.suitesDir(), "test", "-c", "-tags=e2e", "-vet=off", "-ldflags=-s -w", "-o", binary))
	}}
	test = command.Command{
		Args:   []string{binary, "-test.v", "-test.timeout=6h", "-test.run=" + pattern},
		Dir:    l.suitesDir(),
		Stdout: l.out,
		Stderr: l.out,
	}
	return build, test, shared
}

// loadKeystoneOperator offers a test the binary of a release, which costs a link of its own.
func (l *Lab) loadKeystoneOperator(ctx context.Context, log io.Writer, test *command.Command) error {
	built, err := l.separateOperatorImages(ctx, log, "keystone-operator")
	if err != nil {
		return err
	}
	test.Env = append(test.Env, fixture.KeystoneOperatorImageVariable+"="+built[0].Reference.Name())
	return loadInto(ctx, log, l.node, built...)
}

func suiteFailure(suite string, err error) error {
	if err != nil {
		return fmt.Errorf("the suite %s failed, and the lab is still up to look at: %w", suite, err)
	}
	return nil
}

func checkSuite(dir, suite string) error {
	paths, err := filepath.Glob(filepath.Join(dir, "*"+suiteFileSuffix))
	if err != nil {
		return err
	}
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = strings.TrimSuffix(filepath.Base(path), suiteFileSuffix)
	}
	if !slices.Contains(names, suite) {
		return fmt.Errorf("unknown suite %q; the suites are %s", suite, strings.Join(names, ", "))
	}
	return nil
}
