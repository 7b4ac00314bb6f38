package node

import (
	"context"
	"fmt"
	"log"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	"github.com/c5c3/c5c3/e2e/internal/poll"
	"github.com/c5c3/c5c3/e2e/internal/volumes"
)

const (
	kubeletKubeconfig = "/etc/kubernetes/kubelet.conf"
	pkiDir            = "/etc/kubernetes/pki/"
	// A daemon that ends this many times in a row, each soon after its start, ends the node.
	maxQuickExits = 5
	quickExit     = 30 * time.Second
)

// supervise runs inside the node, starts its daemons and keeps them running. It returns when one cannot run.
func supervise(c config) error {
	ctx := context.Background()
	failed := make(chan error)
	start := func(daemons ...[]string) {
		for _, args := range daemons {
			go func() { failed <- keepRunning(ctx, args) }()
		}
	}
	everywhere := [][]string{c.kubeletArgs(), kubeProxyArgs(), {"coredns", "-conf=" + filePaths["Corefile"]}}
	start([]string{"containerd"})
	if c.Worker {
		start(everywhere...)
		return <-failed
	}
	start(etcdArgs())
	go func() {
		if err := c.createPKI(ctx); err != nil {
			failed <- err
		}
		start(c.apiServerArgs())
		cluster := kubectl.Client{Runner: command.Local{}}
		if err := c.waitForAPIServer(ctx, cluster); err != nil {
			failed <- err
		}
		start(append(everywhere, controllerManagerArgs(), schedulerArgs())...)
		volumes.Provisioner{Kubectl: cluster, Node: c.Name, Dir: "/var/lib/lab/volumes"}.Run(ctx)
	}()
	return <-failed
}

func (c config) createPKI(ctx context.Context) error {
	// Told no version, kubeadm would ask the internet for one.
	version, err := command.Output(ctx, command.Local{}, command.New("kubeadm", "version", "--output=short"))
	if err != nil {
		return err
	}
	for _, phase := range [][]string{
		{"certs", "all", "--service-cidr=" + c.ServiceCIDR},
		{"kubeconfig", "all"},
	} {
		args := append([]string{"kubeadm", "init", "phase"}, phase...)
		args = append(args, "--kubernetes-version="+version, "--apiserver-advertise-address="+c.Address)
		if _, err := command.Output(ctx, command.Local{}, command.New(args...)); err != nil {
			return err
		}
	}
	return nil
}

func (c config) waitForAPIServer(ctx context.Context, cluster kubectl.Client) error {
	return poll.Until(ctx, 500*time.Millisecond, 5*time.Minute, func(ctx context.Context) error {
		// A dial costs far less than a kubectl.
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(c.Address, "6443"))
		if err != nil {
			return err
		}
		_ = conn.Close()
		_, err = cluster.Output(ctx, "get", "--raw=/readyz")
		return err
	})
}

func keepRunning(ctx context.Context, args []string) error {
	file, err := os.Create(filepath.Join(logDirInNode, args[0]+".log"))
	if err != nil {
		return err
	}
	for quickExits := 0; quickExits < maxQuickExits; quickExits++ {
		log.Printf("starting %s", args[0])
		started := time.Now()
		err := command.Local{}.Run(ctx, command.Command{Args: args, Stdout: file, Stderr: file})
		log.Printf("%s ended: %v", args[0], err)
		if time.Since(started) > quickExit {
			quickExits = 0
		}
		time.Sleep(time.Second)
	}
	return fmt.Errorf("%s keeps ending; see %s.log beside this log", args[0], args[0])
}

func etcdArgs() []string {
	// The data need not survive a crash of the machine, only one of the node.
	return []string{"etcd", "--data-dir=/var/lib/etcd", "--unsafe-no-fsync", "--log-level=warn"}
}

func (c config) apiServerArgs() []string {
	return []string{
		"kube-apiserver",
		"--advertise-address=" + c.Address,
		"--allow-privileged",
		"--authorization-mode=Node,RBAC",
		"--client-ca-file=" + pkiDir + "ca.crt",
		"--etcd-servers=http://127.0.0.1:2379",
		"--kubelet-client-certificate=" + pkiDir + "apiserver-kubelet-client.crt",
		"--kubelet-client-key=" + pkiDir + "apiserver-kubelet-client.key",
		"--kubelet-preferred-address-types=InternalIP",
		"--service-account-issuer=https://kubernetes.default.svc.cluster.local",
		"--service-account-key-file=" + pkiDir + "sa.pub",
		"--service-account-signing-key-file=" + pkiDir + "sa.key",
		"--service-cluster-ip-range=" + c.ServiceCIDR,
		"--tls-cert-file=" + pkiDir + "apiserver.crt",
		"--tls-private-key-file=" + pkiDir + "apiserver.key",
	}
}

func controllerManagerArgs() []string {
	return []string{
		"kube-controller-manager",
		"--kubeconfig=/etc/kubernetes/controller-manager.conf",
		"--leader-elect=false",
		// A busy machine must not pass for a lost node.
		"--node-monitor-grace-period=10m",
		"--root-ca-file=" + pkiDir + "ca.crt",
		"--secure-port=0",
		"--service-account-private-key-file=" + pkiDir + "sa.key",
		"--use-service-account-credentials",
	}
}

func schedulerArgs() []string {
	return []string{"kube-scheduler", "--kubeconfig=/etc/kubernetes/scheduler.conf", "--leader-elect=false", "--secure-port=0"}
}

func (c config) kubeletArgs() []string {
	return []string{
		"kubelet",
		"--config=" + filePaths["kubelet.yaml"],
		"--kubeconfig=" + kubeletKubeconfig,
		"--node-ip=" + c.Address,
	}
}

func kubeProxyArgs() []string {
	return []string{
		"kube-proxy",
		"--kubeconfig=" + adminKubeconfig,
		"--proxy-mode=iptables",
		// Zero leaves alone what belongs to the whole machine.
		"--conntrack-max-per-core=0",
		"--conntrack-tcp-timeout-close-wait=0",
		"--conntrack-tcp-timeout-established=0",
		"--oom-score-adj=0",
	}
}
