package lab

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"text/template"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	"github.com/c5c3/c5c3/e2e/internal/node"
	"github.com/c5c3/c5c3/e2e/internal/poll"
	"github.com/c5c3/c5c3/e2e/internal/steps"
	"github.com/c5c3/c5c3/e2e/internal/volumes"
)

//go:embed files
var files embed.FS

// render fills in one of the embedded templates.
func render(file string, values any) ([]byte, error) {
	toJSON := func(value any) (string, error) {
		encoded, err := json.Marshal(value)
		return string(encoded), err
	}
	parsed, err := template.New(file).Funcs(template.FuncMap{"json": toJSON}).ParseFS(files, "files/"+file)
	if err != nil {
		return nil, err
	}
	var rendered bytes.Buffer
	err = parsed.Execute(&rendered, values)
	return rendered.Bytes(), err
}

func (l *launch) installTools(ctx context.Context, log io.Writer) (err error) {
	install := command.New(append([]string{filepath.Join(l.workspace, "hack", "tools.sh")}, node.Tools...)...)
	install.Stderr = log
	l.sources.ToolsDir, err = command.Output(ctx, command.Local{}, install)
	return err
}

func (l *launch) buildNode(ctx context.Context, log io.Writer) error {
	builder, err := l.imageBuilder(log)
	if err != nil {
		return err
	}
	l.sources.RootTree, err = builder.RootTree(ctx, node.Packages...)
	return err
}

func (l *launch) startNode(ctx context.Context, log io.Writer) error {
	if err := l.bootNode(ctx, log, l.node); err != nil {
		return err
	}
	manifests, err := render("cluster.yaml", map[string]string{"Provisioner": volumes.Name})
	if err != nil {
		return err
	}
	return l.kubectl.Apply(ctx, manifests)
}

// bootNode is done when the node is a hypervisor that can run pods.
func (l *launch) bootNode(ctx context.Context, log io.Writer, n node.Node) error {
	if !n.Running() {
		if err := n.Start(ctx, l.sources); err != nil {
			return fmt.Errorf("%w%s", err, steps.Tail(n.BootLog(), 20))
		}
	}
	note(log, "waiting for Kubernetes; the daemons' logs are in %s", n.LogDir)
	if err := waitForNode(ctx, n); err != nil {
		return fmt.Errorf("%w%s%s", err, steps.Tail(n.BootLog(), 20), steps.Tail(filepath.Join(n.LogDir, "kubelet.log"), 10))
	}
	manifests, err := render("node.yaml", n)
	if err != nil {
		return err
	}
	if err := (kubectl.Client{Runner: n}).Apply(ctx, manifests); err != nil {
		return err
	}
	return l.loadSandboxImage(ctx, log, n)
}

func waitForNode(ctx context.Context, n node.Node) error {
	return poll.Until(ctx, time.Second, 5*time.Minute, func(ctx context.Context) error {
		if !n.Running() {
			return poll.Final(errors.New("the node ended while it was starting"))
		}
		// Until the node has its own root, entering it would run the machine's programs.
		kubeletLog, err := n.HostPath("/var/log/lab/kubelet.log")
		if err == nil {
			_, err = os.Stat(kubeletLog)
		}
		if err != nil {
			return fmt.Errorf("the kubelet has not started: %w", err)
		}
		_, err = kubectl.Client{Runner: n}.Output(ctx, "wait", "node/"+n.Name, "--for=condition=Ready", "--timeout=10s")
		return err
	})
}

func (l *launch) loadSandboxImage(ctx context.Context, log io.Writer, n node.Node) error {
	builder, err := l.imageBuilder(log)
	if err != nil {
		return err
	}
	base, err := builder.FromBinary(ctx, "sandbox", "lab", filepath.Join(l.sources.RootTree, node.InitProgram))
	if err != nil {
		return err
	}
	reference, err := name.NewTag(node.SandboxImage)
	if err != nil {
		return err
	}
	sandbox, err := derive(base, reference, func(config *v1.Config) { config.Cmd = []string{"-P"} })
	if err != nil {
		return err
	}
	return loadInto(ctx, log, n, sandbox)
}

// waitForDeployments waits for every Deployment of a namespace to roll out. If one does not, it logs why.
func (l *Lab) waitForDeployments(ctx context.Context, log io.Writer, namespace string) error {
	wait := command.New("kubectl", "rollout", "status", "deployment", "--namespace", namespace, "--timeout=4m")
	err := command.Logged(ctx, l.node, log, wait)
	if err != nil {
		l.logDiagnosis(ctx, log,
			[]string{"logs", "--namespace", namespace, "--selector=app.kubernetes.io/name", "--prefix", "--tail=5", "--ignore-errors"},
			[]string{"get", "pods", "--namespace", namespace})
	}
	return err
}

// logDiagnosis logs what some kubectl commands print. A failure of theirs is only one more clue.
func (l *Lab) logDiagnosis(ctx context.Context, log io.Writer, commands ...[]string) {
	for _, args := range commands {
		if err := command.Logged(ctx, l.node, log, command.New(append([]string{"kubectl"}, args...)...)); err != nil {
			note(log, "%v", err)
		}
	}
}
