package lab

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/node"
	"github.com/c5c3/c5c3/e2e/internal/steps"
	"github.com/c5c3/c5c3/images"
)

// Options adjusts Up.
type Options struct {
	// CloudFile holds the ControlPlane to apply. It defaults to docs/examples/minimal.yaml.
	CloudFile string
	// Until names the last step to run. It defaults to the last there is.
	Until string
	// Separate runs each operator from its own binary, as a release does.
	Separate bool
}

// launch is one run of the steps, and carries their results to the steps that need them.
type launch struct {
	*Lab
	Options

	cloud          cloudFile
	withExtras     bool
	sources        node.Sources
	upstream       []builtUpstream
	serviceImages  []images.Image
	guestDisk      string
	operatorImages []images.Image
	// vmAddress stays empty if the cloud cannot boot a VM.
	vmAddress string
	// dashboard is Horizon's address on this machine, if the cloud has one.
	dashboard string
}

func (l *launch) plan() steps.Plan {
	return steps.Plan{
		{Name: "machine", Run: prepareMachine},
		{Name: "tools", Run: l.installTools},
		{Name: "node-build", Needs: []string{"machine"}, Run: l.buildNode},
		{Name: "node", Needs: []string{"tools", "node-build"}, Run: l.startNode},
		{Name: "upstream-build", Needs: []string{"machine"}, Run: l.buildUpstream},
		{Name: "upstream", Needs: []string{"node", "upstream-build"}, Run: l.installUpstream},
		{Name: "guest-build", Needs: []string{"machine"}, Run: l.buildGuest},
		{Name: "images-build", Needs: []string{"machine"}, Run: l.buildServiceImages},
		{Name: "images", Needs: []string{"node", "images-build"}, Run: l.loadServiceImages},
		{Name: "operators-build", Needs: []string{"machine"}, Run: l.buildOperators},
		{Name: "operators", Needs: []string{"node", "operators-build"}, Run: l.installOperators},
		{Name: "c5c3ctl", Needs: []string{"node", "operators-build"}, Run: l.installCLI},
		{Name: "ceph", Needs: []string{"images"}, Run: l.startCeph},
		{Name: "pool-nodes", Needs: []string{"ceph"}, Run: l.startPool},
		{Name: "pool", Needs: []string{"pool-nodes", "operators"}, Run: l.offerPool},
		{Name: "cloud", Needs: []string{"upstream", "pool", "c5c3ctl"}, Run: l.applyCloud},
		{Name: "gateway", Needs: []string{"cloud"}, Run: l.addGateway},
		{Name: "vm", Needs: []string{"cloud", "guest-build"}, Run: l.bootVM},
		{Name: "dashboard", Needs: []string{"cloud"}, Run: l.forwardDashboard},
	}
}

// Up brings the lab to a Ready cloud with a running VM, and skips whatever is done already.
func (l *Lab) Up(ctx context.Context, opts Options) error {
	run := &launch{Lab: l, Options: opts}
	plan, err := run.choosePlan()
	if err != nil {
		return err
	}
	if err := l.runPlan(ctx, plan); err != nil {
		return err
	}
	if opts.Until == "" {
		run.printNextSteps()
	}
	return nil
}

// choosePlan also reads the cloud's file, so that a mistake in it shows before the long steps.
func (l *launch) choosePlan() (plan steps.Plan, err error) {
	plan = l.plan()
	if l.Until != "" {
		if plan, err = plan.Until(l.Until); err != nil {
			return nil, err
		}
	}
	if l.CloudFile == "" {
		l.CloudFile = filepath.Join(l.workspace, "docs", "examples", "minimal.yaml")
	}
	l.cloud, err = readCloudFile(l.CloudFile)
	return plan, err
}

// Reload rebuilds our operators and upgrades their charts in the running lab.
func (l *Lab) Reload(ctx context.Context, separate bool) error {
	if err := requireRoot(); err != nil {
		return err
	}
	if !l.node.Running() {
		return node.ErrNotRunning
	}
	run := &launch{Lab: l, Options: Options{Separate: separate}}
	record, err := l.node.HostPath(fixture.CloudManifest)
	if err != nil {
		return err
	}
	if run.cloud, err = os.ReadFile(record); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return l.runPlan(ctx, steps.Plan{
		{Name: "operators-build", Run: run.buildOperators},
		{Name: "operators", Needs: []string{"operators-build"}, Run: run.installOperators},
		{Name: "c5c3ctl", Needs: []string{"operators-build"}, Run: run.installCLI},
	})
}

func (l *Lab) runPlan(ctx context.Context, plan steps.Plan) error {
	return l.exclusively(func() error {
		if err := l.checkMachine(); err != nil {
			return err
		}
		started := time.Now()
		if err := plan.Run(ctx, filepath.Join(l.dir, "logs"), l.out); err != nil {
			return err
		}
		l.printf("Finished in %s.\n", time.Since(started).Round(time.Second))
		return nil
	})
}

func (l *launch) printNextSteps() {
	l.printf("\nThe cloud is Ready.")
	if l.vmAddress != "" {
		l.printf(" Its VM demo is ACTIVE, and took the address %s from DHCP.", l.vmAddress)
	}
	if l.dashboard != "" {
		l.printf("\nHorizon is at %s, for the user admin of the domain Default. Its password:\n\n", l.dashboard)
		l.printf("  bin/lab exec -- kubectl get secret cloud-admin-password -n openstack -o jsonpath={.data.password} | base64 -d\n")
	}
	l.printf("\nTry:\n\n")
	l.printf("  bin/lab exec -- c5c3ctl status -n openstack\n")
	l.printf("  bin/lab exec -- openstack catalog list\n")
	if l.vmAddress != "" {
		l.printf("  bin/lab exec -- openstack console log show demo\n")
		l.printf("  bin/lab exec -- openstack server create --image tiny --flavor tiny --network demo --use-config-drive --wait second\n")
	}
	l.printf("  bin/lab clouds >clouds.yaml   # for a client on this machine\n")
	l.printf("  make down\n")
}
