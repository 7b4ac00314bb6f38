// Package lab runs a real OpenStack cloud on real Kubernetes nodes, inside
// namespaces on one Linux machine. docs/lab.md describes it for its users.
package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	"github.com/c5c3/c5c3/e2e/internal/node"
)

// Lab is the one lab that belongs to a cache directory.
type Lab struct {
	workspace string
	// dir holds the lab's state, logs and caches.
	dir     string
	out     io.Writer
	node    node.Node
	kubectl kubectl.Client
	// pool is the second cluster, with its control plane first.
	pool []node.Node
	// host is outside Kubernetes.
	host node.Node
}

// New returns the lab, whether it runs or not. It builds from the checkout
// that holds this program or the working directory, and prints progress to out.
func New(out io.Writer) (*Lab, error) {
	workspace, err := findWorkspace()
	if err != nil {
		return nil, err
	}
	cache, err := cacheDir()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(cache, "lab")
	numbered := func(number int, serviceCIDR string) node.Node {
		name := fmt.Sprint("node", number)
		return node.Node{
			Name: name, Address: fmt.Sprint("10.200.0.", number), PodCIDR: fmt.Sprintf("10.244.%d.0/24", number-1), ServiceCIDR: serviceCIDR,
			Dir: filepath.Join(dir, "nodes", name), LogDir: filepath.Join(dir, "logs", name),
		}
	}
	first, second, third := numbered(1, "10.96.0.0/16"), numbered(2, "10.97.0.0/16"), numbered(3, "10.97.0.0/16")
	routesTo := func(peer node.Node) map[string]string {
		return map[string]string{first.PodCIDR: first.Address, first.ServiceCIDR: first.Address, peer.PodCIDR: peer.Address}
	}
	second.Uplink, second.Routes = &first, routesTo(third)
	third.Uplink, third.Routes, third.Worker = &second, routesTo(second), true
	host := numbered(4, "")
	host.Uplink, host.Routes, host.Plain = &first, routesTo(first), true
	return &Lab{workspace: workspace, dir: dir, out: out, node: first, pool: []node.Node{second, third}, host: host, kubectl: kubectl.Client{Runner: first}}, nil
}

// Down stops the lab and discards the cloud. Images, binaries and logs stay.
func (l *Lab) Down(ctx context.Context) error {
	if _, err := os.Stat(l.node.Dir); errors.Is(err, os.ErrNotExist) {
		l.printf("The lab is down.\n")
		return nil
	}
	return l.exclusively(func() error {
		if err := errors.Join(l.stopForwarder(), l.host.Stop(ctx), l.pool[1].Stop(ctx), l.pool[0].Stop(ctx), l.node.Stop(ctx)); err != nil {
			return err
		}
		l.printf("The lab is down.\n")
		return nil
	})
}

// Exec runs a program inside the lab, in the caller's working directory and with the caller's standard streams.
func (l *Lab) Exec(ctx context.Context, args []string) error {
	if err := requireRoot(); err != nil {
		return err
	}
	dir, err := syscall.Getwd() // Unlike os.Getwd it has no links, which could dangle inside.
	if err != nil {
		return err
	}
	c := command.Command{Args: args, Dir: dir, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Env: forwardedEnv(os.Environ())}
	return l.node.Sharing("/tmp", l.workspace, dir).Run(ctx, c)
}

// exclusively keeps two commands from changing the lab at once.
func (l *Lab) exclusively(change func() error) error {
	if err := requireRoot(); err != nil {
		return err
	}
	if err := os.MkdirAll(l.dir, 0o755); err != nil {
		return err
	}
	lock, err := os.Create(filepath.Join(l.dir, "lock"))
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return fmt.Errorf("another command is changing the lab; wait for it or interrupt it (%s: %w)", lock.Name(), err)
	}
	return change()
}

func (l *Lab) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(l.out, format, args...)
}

// note writes a line to a step's log, where it also shows as the step's progress.
func note(log io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(log, format+"\n", args...)
}
