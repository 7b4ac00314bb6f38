//go:build e2e

package images

import (
	"context"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/c5c3/c5c3/images/internal/sandbox"
)

const (
	anyUser      = "65534:65534"
	startTimeout = time.Minute
	pollInterval = 250 * time.Millisecond
)

// container is an image's read-only root with a loopback network of its own.
type container struct {
	t    *testing.T
	root *sandbox.Root
	user string
	env  []string
	// calls run on the one thread that is inside the container's namespaces.
	calls chan func()
}

func realBuilder(t *testing.T) *Builder {
	t.Helper()
	b, err := NewBuilder(Options{Workspace: "..", Progress: t.Output()})
	require.NoError(t, err)
	return b
}

func newContainer(t *testing.T, image, user string) *container {
	t.Helper()
	b := realBuilder(t)
	def := b.definitions[image]
	layers, err := b.stack(t.Context(), def)
	require.NoError(t, err)

	c := &container{t: t, user: user, env: b.definitions.Runtime(def).Environ(), calls: make(chan func())}
	upper := filepath.Join(t.TempDir(), "upper")
	ready, ended := make(chan struct{}), make(chan error)
	go func() {
		ended <- sandbox.Enter(layers.dirs(), upper, func(root *sandbox.Root) error {
			c.root = root
			close(ready)
			for call := range c.calls {
				call()
			}
			return nil
		})
	}()
	select {
	case <-ready:
	case err := <-ended:
		require.NoError(t, err)
	}
	t.Cleanup(func() {
		close(c.calls)
		assert.NoError(t, <-ended)
	})
	c.must(unshareNetwork)
	c.must(func() error { return unix.Mount("tmpfs", c.root.Path("/dev/shm"), "tmpfs", 0, "mode=1777") })
	c.must(c.root.MakeReadOnly)
	return c
}

func unshareNetwork() error {
	if err := unix.Unshare(unix.CLONE_NEWNET); err != nil {
		return err
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	loopback, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	loopback.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, loopback)
}

func (c *container) inside(call func() error) error {
	result := make(chan error)
	c.calls <- func() { result <- call() }
	return <-result
}

func (c *container) must(call func() error) {
	c.t.Helper()
	require.NoError(c.t, c.inside(call))
}

// volume mounts a writable directory with the given files, and returns its path on the host.
func (c *container) volume(path string, files map[string]string) string {
	c.t.Helper()
	dir := c.t.TempDir()
	require.NoError(c.t, os.Chmod(dir, 0o777))
	for name, content := range files {
		require.NoError(c.t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	c.must(func() error { return c.root.Bind(dir, path) })
	return dir
}

func (c *container) command(ctx context.Context, args []string) *exec.Cmd {
	// A change of user clears the signal that ends a process with its parent, so the namespace's first one stays root.
	cmd := c.root.HostCommand(ctx, slices.Concat([]string{"timeout", "1h", "chroot", "--userspec=" + c.user, c.root.Dir}, args)...)
	cmd.Env = c.env
	return cmd
}

func (c *container) run(args ...string) (output string, err error) {
	ctx, cancel := context.WithTimeout(c.t.Context(), startTimeout)
	defer cancel()
	err = c.inside(func() (err error) {
		output, err = sandbox.Output(args[0], c.command(ctx, args))
		return err
	})
	return output, err
}

// output repeats a command until it succeeds.
func (c *container) output(args ...string) (output string) {
	c.t.Helper()
	require.EventuallyWithT(c.t, func(t *assert.CollectT) {
		var err error
		output, err = c.run(args...)
		assert.NoError(t, err)
	}, startTimeout, pollInterval)
	return output
}

// daemon is a program that runs until the test ends or kill is called.
type daemon struct {
	logFile string
	exited  chan struct{}
	kill    func()
}

func (c *container) start(args ...string) *daemon {
	c.t.Helper()
	log, err := os.Create(filepath.Join(c.t.TempDir(), "log"))
	require.NoError(c.t, err)
	defer log.Close()
	ctx, cancel := context.WithCancel(c.t.Context())
	d := &daemon{logFile: log.Name(), exited: make(chan struct{})}
	d.kill = func() {
		cancel()
		<-d.exited
	}
	cmd := c.command(ctx, args)
	cmd.Stdout, cmd.Stderr = log, log
	c.must(cmd.Start)
	go func() {
		_ = cmd.Wait()
		close(d.exited)
	}()
	c.t.Cleanup(func() {
		d.kill()
		if c.t.Failed() {
			c.t.Logf("output of %s:\n%s", args[0], d.log())
		}
	})
	return d
}

func (d *daemon) log() string {
	text, _ := os.ReadFile(d.logFile)
	return string(text)
}

// dial waits for a port on the container's loopback.
func (c *container) dial(port string) (conn net.Conn) {
	c.t.Helper()
	require.EventuallyWithT(c.t, func(t *assert.CollectT) {
		assert.NoError(t, c.inside(func() (err error) {
			conn, err = new(net.Dialer).DialContext(c.t.Context(), "tcp", "127.0.0.1:"+port)
			return err
		}))
	}, startTimeout, pollInterval)
	require.NoError(c.t, conn.SetDeadline(time.Now().Add(startTimeout)))
	c.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// exchange sends a request and returns all that the server answers before it hangs up.
func (c *container) exchange(port, request string) string {
	c.t.Helper()
	conn := c.dial(port)
	_, err := io.WriteString(conn, request)
	require.NoError(c.t, err)
	answer, err := io.ReadAll(conn)
	require.NoError(c.t, err)
	return string(answer)
}

func (d *daemon) hasExited() bool {
	select {
	case <-d.exited:
		return true
	default:
		return false
	}
}
