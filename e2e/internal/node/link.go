package node

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/poll"
)

const networkBatch = "/etc/network.batch"

func setUpNetwork(ctx context.Context) error {
	if _, err := command.Output(ctx, command.Local{}, command.New("ip", "-batch", networkBatch)); err != nil {
		return err
	}
	for _, setting := range []string{"ipv4/ip_forward", "bridge/bridge-nf-call-iptables"} {
		if err := os.WriteFile("/proc/sys/net/"+setting, []byte("1"), 0o644); err != nil {
			return fmt.Errorf("pods need forwarding and the br_netfilter module: %w", err)
		}
	}
	return os.WriteFile(filepath.Join(logDirInNode, "network.log"), []byte("the bridge is up\n"), 0o644)
}

// link wires a node that has just started to its Uplink's bridge. Neither end is in the machine's network.
func (n Node) link(ctx context.Context) error {
	pid, err := n.pid()
	if err != nil {
		return err
	}
	// By then it has its own root and its bridge.
	err = poll.Until(ctx, 100*time.Millisecond, time.Minute, func(context.Context) error {
		_, err := os.Stat(n.logPath("network"))
		return err
	})
	if err != nil {
		return err
	}
	add := command.New("ip", "link", "add", "to-"+n.Name, "master", "lab0", "up", "type", "veth", "peer", "name", "uplink", "netns", "/proc/self/fd/0")
	// The uplink has no name for this node's network, so it gets that as an open file.
	network, err := os.Open(fmt.Sprintf("/proc/%d/ns/net", pid))
	if err != nil {
		return err
	}
	defer func() { _ = network.Close() }()
	add.Stdin = network
	if _, err := command.Output(ctx, n.Uplink, add); err != nil {
		return err
	}
	_, err = command.Output(ctx, n, command.New("ip", "link", "set", "uplink", "master", "lab0", "up"))
	return err
}

// CopyKubeconfig puts the administrator's kubeconfig of one running node's cluster into another node.
func CopyKubeconfig(from, to Node, path string) error { return Copy(from, adminKubeconfig, to, path) }

// Copy puts a file of one running node into another.
func Copy(from Node, file string, to Node, path string) error {
	source, err := from.HostPath(file)
	if err != nil {
		return err
	}
	target, err := to.HostPath(path)
	if err != nil {
		return err
	}
	return copyFile(source, target, 0o600)
}

// joinCluster gives a worker what it needs of its Uplink's control plane. Its kubelet logs in as the administrator.
func (c config) joinCluster(root string) error {
	if !c.Worker {
		return nil
	}
	for target, path := range map[string]string{pkiDir + "ca.crt": pkiDir + "ca.crt", adminKubeconfig: adminKubeconfig, kubeletKubeconfig: adminKubeconfig} {
		source, err := c.Uplink.HostPath(path)
		if err == nil {
			err = copyFile(source, root+target, 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
