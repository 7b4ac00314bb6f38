package node

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/c5c3/c5c3/e2e/internal/command"
)

const (
	searchPath      = "/usr/local/bin:/usr/sbin:/usr/bin"
	adminKubeconfig = "/etc/kubernetes/super-admin.conf"
)

func init() {
	// Keeps onThrowawayThread off the main thread, which Go cannot discard and which /proc/self describes.
	runtime.LockOSThread()
}

// environment is complete: a proxy or a kubeconfig of the caller's would be wrong inside.
func environment() []string {
	return []string{
		"PATH=" + searchPath, "HOME=/var/lib/lab", "LANG=C.UTF-8",
		"KUBECONFIG=" + adminKubeconfig, "CONTAINERD_NAMESPACE=k8s.io",
	}
}

// Run runs a command inside the node. It implements command.Runner.
func (n Node) Run(ctx context.Context, c command.Command) error {
	return n.Sharing().Run(ctx, c)
}

// Sharing returns a runner whose commands also see these directories of the
// machine, under the same paths. A directory that would hide the node's own files is left out.
func (n Node) Sharing(dirs ...string) command.Runner {
	return session{node: n, shared: slices.Compact(slices.Sorted(slices.Values(dirs)))}
}

type session struct {
	node   Node
	shared []string
}

func (s session) Run(ctx context.Context, c command.Command) error {
	var cmd *exec.Cmd
	err := onThrowawayThread(func() error {
		if err := s.enter(); err != nil {
			return err
		}
		path, err := lookPath(c.Args[0])
		if err != nil {
			return err
		}
		cmd = c.Prepare(ctx, path, environment())
		return cmd.Start()
	})
	if err != nil {
		return err
	}
	return cmd.Wait()
}

// enter moves the calling thread, and so its children, into the node.
func (s session) enter() error {
	// Copies of the mounts are taken first, while the machine's paths are still in sight.
	trees := make([]int, len(s.shared))
	for i, dir := range s.shared {
		tree, err := unix.OpenTree(unix.AT_FDCWD, dir, unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC)
		if err != nil {
			return fmt.Errorf("sharing %s with the lab: %w", dir, err)
		}
		defer func() { _ = unix.Close(tree) }()
		trees[i] = tree
	}
	if err := unix.Unshare(unix.CLONE_FS); err != nil {
		return err
	}
	// The mount namespace comes last, as it replaces /proc.
	if err := s.node.join("net", "uts", "ipc", "pid", "mnt"); err != nil || len(trees) == 0 {
		return err
	}
	if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
		return err
	}
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_SLAVE, ""); err != nil {
		return err
	}
	for i, dir := range s.shared {
		if hidesNodeFiles(dir) {
			continue
		}
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		if err := unix.MoveMount(trees[i], "", unix.AT_FDCWD, dir, unix.MOVE_MOUNT_F_EMPTY_PATH); err != nil {
			return fmt.Errorf("sharing %s with the lab: %w", dir, err)
		}
		// Otherwise the next mount could spread back to the machine.
		if err := unix.Mount("", dir, "", unix.MS_PRIVATE, ""); err != nil {
			return err
		}
	}
	return nil
}

func hidesNodeFiles(dir string) bool {
	for _, own := range []string{"/dev", "/etc/kubernetes", "/proc", "/run/lab", "/sys", "/usr/bin", "/usr/lib", "/usr/local/bin", "/usr/sbin", "/var/lib/lab"} {
		if dir == "/" || strings.HasPrefix(own+"/", dir+"/") {
			return true
		}
	}
	return false
}

func (n Node) join(namespaces ...string) error {
	pid, err := n.pid()
	if err != nil {
		return err
	}
	for _, namespace := range namespaces {
		fd, err := unix.Open(fmt.Sprintf("/proc/%d/ns/%s", pid, namespace), unix.O_RDONLY|unix.O_CLOEXEC, 0)
		if err == nil {
			err = unix.Setns(fd, 0)
			_ = unix.Close(fd)
		}
		if err != nil {
			return fmt.Errorf("entering the lab's %s namespace: %w", namespace, err)
		}
	}
	return nil
}

// lookPath searches the node's PATH, where exec.LookPath would search the caller's.
func lookPath(program string) (string, error) {
	if strings.Contains(program, "/") {
		return program, nil
	}
	for _, dir := range filepath.SplitList(searchPath) {
		if path, err := exec.LookPath(filepath.Join(dir, program)); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("the lab has no program %q: %w", program, exec.ErrNotFound)
}

// DialContext connects from inside the node's network, and resolves names with the cluster's DNS.
func (n Node) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	if net.ParseIP(host) == nil {
		resolver := net.Resolver{PreferGo: true, Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return n.DialContext(ctx, network, net.JoinHostPort(n.Address, "53"))
		}}
		if strings.HasSuffix(host, ".svc") {
			host += ".cluster.local"
		}
		// The final dot keeps the machine's search domains out of it.
		addresses, err := resolver.LookupIP(ctx, "ip4", strings.TrimSuffix(host, ".")+".")
		if failure, ok := errors.AsType[*net.DNSError](err); ok {
			// It names the machine's server, which the resolver believes that it asked.
			failure.Server = n.Address
		}
		if err != nil {
			return nil, err
		}
		host = addresses[0].String()
	}
	// With one literal address, the socket is made on the calling thread.
	return inNetwork(n, func() (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, net.JoinHostPort(host, port))
	})
}

// Listen opens a TCP port inside the node's network. The host must be an IP address.
func (n Node) Listen(ctx context.Context, address string) (net.Listener, error) {
	return inNetwork(n, func() (net.Listener, error) { return new(net.ListenConfig).Listen(ctx, "tcp", address) })
}

func inNetwork[Socket any](n Node, open func() (Socket, error)) (socket Socket, err error) {
	err = onThrowawayThread(func() (err error) {
		if err = n.join("net"); err == nil {
			socket, err = open()
		}
		return err
	})
	return socket, err
}

// onThrowawayThread runs f on a thread that ends with it, so that f may change the thread's namespaces.
func onThrowawayThread(f func() error) error {
	result := make(chan error)
	go func() {
		runtime.LockOSThread()
		result <- f()
	}()
	return <-result
}
