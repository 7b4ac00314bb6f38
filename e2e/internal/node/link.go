package node

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/poll"
)

// link wires a node that has just started to its Uplink's bridge. Neither end is in the machine's network.
func (n Node) link(ctx context.Context) error {
	pid, err := n.pid()
	if err != nil {
		return err
	}
	// By then it has its own root and its bridge.
	err = poll.Until(ctx, 100*time.Millisecond, time.Minute, func(context.Context) error {
		_, err := os.Stat(n.logPath("containerd"))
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
func CopyKubeconfig(from, to Node, path string) error {
	source, err := from.HostPath(adminKubeconfig)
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
