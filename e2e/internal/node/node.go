// Package node runs a Kubernetes node, with or without a control plane, in namespaces of
// its own. Nothing connects its network to the machine's.
//
// Start runs this program again in new namespaces, where boot builds the root
// file system and hands over to an init process. Below that, supervise keeps the
// daemons running. Ending the init process ends all the others and frees every mount.
package node

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/c5c3/c5c3/e2e/internal/poll"
)

// Packages are the Debian packages of a node's root tree.
var Packages = []string{
	"catatonit", "conntrack", "containerd", "containernetworking-plugins", "crun", "curl", "etcd-server",
	"bind9-dnsutils", "busybox", "iproute2", "iptables", "iputils-ping", "jq", "mount", "procps", "util-linux",
}

// Tools are the programs from hack/tools.sh that a node has on its PATH.
var Tools = []string{
	"coredns", "helm", "kube-apiserver", "kube-controller-manager", "kube-proxy",
	"kube-scheduler", "kubeadm", "kubectl", "kubelet",
}

// SandboxImage holds each pod's namespaces open. It must be loaded before a pod can start.
const SandboxImage = "ghcr.io/c5c3/sandbox:lab"

// InitProgram is a static init in the root tree. With the argument -P it only sleeps.
const InitProgram = "/usr/bin/catatonit"

// Node is a node that may or may not be running.
type Node struct {
	Name string
	// Address is also where the cluster's DNS answers.
	Address              string
	PodCIDR, ServiceCIDR string
	// Uplink, if set, is a running node to whose network this one is wired. A Worker also joins its cluster.
	Uplink *Node
	Worker bool
	// Plain makes it a host with systemd and no Kubernetes, whose root tree has HostPackages.
	Plain bool
	// Routes maps further networks to their gateways.
	Routes map[string]string
	// Dir holds the node's state.
	Dir string
	// LogDir receives one log for each daemon.
	LogDir string
}

// Sources says where a node's programs come from.
type Sources struct {
	// RootTree is Debian with Packages installed. It is not written to.
	RootTree string
	// ToolsDir holds Tools.
	ToolsDir string
}

// config is what Start passes to the stages inside the node.
type config struct {
	Node
	Sources
	Cgroups []cgroup
}

// runPath is a path in the state that lasts from Start to Stop.
func (n Node) runPath(name string) string {
	return filepath.Join(n.Dir, "run", name)
}

// Start boots the node afresh, and does not wait for its daemons.
func (n Node) Start(ctx context.Context, sources Sources) error {
	// A crash or a reboot of the machine leaves state behind.
	if err := n.Stop(ctx); err != nil {
		return err
	}
	if err := os.RemoveAll(n.LogDir); err != nil {
		return err
	}
	return n.powerOn(ctx, sources)
}

// Restart ends every process of the node at once, and boots it again with its disks as they were.
func (n Node) Restart(ctx context.Context, sources Sources) error {
	if err := n.powerOff(ctx); err != nil {
		return err
	}
	return n.powerOn(ctx, sources)
}

func (n Node) powerOn(ctx context.Context, sources Sources) error {
	for _, dir := range []string{n.runPath(""), n.LogDir} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
	}
	cgroups, err := n.planCgroups()
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(config{Node: n, Sources: sources, Cgroups: cgroups})
	if err != nil {
		return err
	}
	if err := os.WriteFile(n.runPath("config.json"), encoded, 0o600); err != nil {
		return err
	}
	log, err := os.Create(n.BootLog())
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()

	cmd := exec.Command("/proc/self/exe", bootStage, string(encoded))
	cmd.Env = environment()
	cmd.Dir = "/"
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Setsid:     true,
		Cloneflags: syscall.CLONE_NEWNS | syscall.CLONE_NEWNET | syscall.CLONE_NEWPID | syscall.CLONE_NEWUTS | syscall.CLONE_NEWIPC,
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot create namespaces (in a container, the lab needs it to be privileged): %w", err)
	}
	go func() { _ = cmd.Wait() }()
	identity, err := processIdentity(cmd.Process.Pid)
	if err == nil {
		err = os.WriteFile(n.runPath("init"), []byte(identity), 0o600)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("recording the node's first process: %w", err), cmd.Process.Kill())
	}
	if n.Uplink == nil {
		return nil
	}
	return n.link(ctx)
}

// BootLog is the path of the log of the node's first process.
func (n Node) BootLog() string {
	return n.logPath("boot")
}

func (n Node) logPath(daemon string) string { return filepath.Join(n.LogDir, daemon+".log") }

// Stop ends every process of the node, and removes all its state but the container images.
func (n Node) Stop(ctx context.Context) error {
	if err := n.powerOff(ctx); err != nil {
		return err
	}
	return os.RemoveAll(n.runPath(""))
}

func (n Node) powerOff(ctx context.Context) error {
	if pid, err := n.pid(); err == nil {
		if err := syscall.Kill(pid, syscall.SIGKILL); err != nil && !errors.Is(err, syscall.ESRCH) {
			return fmt.Errorf("ending process %d: %w", pid, err)
		}
		defer waitUntilReaped(ctx, pid)
	}
	var started config
	if encoded, err := os.ReadFile(n.runPath("config.json")); err == nil {
		if err := json.Unmarshal(encoded, &started); err != nil {
			return fmt.Errorf("%s: %w", n.runPath("config.json"), err)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return poll.Until(ctx, 100*time.Millisecond, time.Minute, func(context.Context) error {
		if n.Running() {
			return errors.New("the node's processes have not ended")
		}
		return removeCgroups(started.Cgroups)
	})
}

// waitUntilReaped gives the machine's init a moment to take an ended process off the process list.
// A container's first process may never do that, and the entry holds nothing.
func waitUntilReaped(ctx context.Context, pid int) {
	_ = poll.Until(ctx, 50*time.Millisecond, 3*time.Second, func(context.Context) error {
		if syscall.Kill(pid, 0) == nil {
			return errors.New("still listed")
		}
		return nil
	})
}

// ErrNotRunning is returned by whatever needs a running node.
var ErrNotRunning = errors.New("the lab is not running; start it with `make up`")

// Running reports whether the node's first process is alive.
func (n Node) Running() bool {
	_, err := n.pid()
	return err == nil
}

// HostPath returns a path through which this machine reaches a file in the running node.
func (n Node) HostPath(path string) (string, error) {
	pid, err := n.pid()
	if err != nil {
		return "", err
	}
	return filepath.Join("/proc", strconv.Itoa(pid), "root", path), nil
}

func (n Node) pid() (int, error) {
	recorded, err := os.ReadFile(n.runPath("init"))
	if err != nil {
		return 0, ErrNotRunning
	}
	var pid int
	if _, err := fmt.Sscan(string(recorded), &pid); err != nil {
		return 0, ErrNotRunning
	}
	if identity, err := processIdentity(pid); err != nil || identity != string(recorded) {
		return 0, ErrNotRunning
	}
	return pid, nil
}

// processIdentity tells a live process from any other that has had its number, before or after a reboot.
func processIdentity(pid int) (string, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return "", err
	}
	bootID, err := os.ReadFile("/proc/sys/kernel/random/boot_id")
	if err != nil {
		return "", err
	}
	// The fields follow the program's name, which is in brackets and may hold anything.
	const stateField, startTimeField = 0, 19
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if fields[stateField] == "Z" {
		return "", fmt.Errorf("process %d has ended", pid)
	}
	return fmt.Sprintf("%d %s %s", pid, fields[startTimeField], bootID), nil
}
