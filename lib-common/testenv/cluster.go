// Package testenv is a Kubernetes for tests: a real API server, etcd and controller manager.
// Only the node is simulated, so pods turn ready without running.
package testenv

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

const assetsVariable = "KUBEBUILDER_ASSETS"

// Cluster is a running test cluster.
type Cluster struct {
	// Config, Client and the file Kubeconfig are the administrator's.
	Config     *rest.Config
	Kubeconfig string
	Client     client.Client
	// ControllersKubeconfig is for other projects' controllers. It may not record Events, of which they have thousands.
	ControllersKubeconfig string

	environment *envtest.Environment
	ctx         context.Context
	cancel      context.CancelFunc
	running     sync.WaitGroup
	failures    sync.Map
	scratch     string
}

// Start starts a cluster with the CRDs in these files or directories. The caller stops it, even after an error.
func Start(crds ...string) (*Cluster, error) {
	c, err := StartBare(crds...)
	if err == nil {
		c.startControllerManager(filepath.Join(os.Getenv(assetsVariable), "kube-controller-manager"))
		err = c.startKubelet()
	}
	return c, err
}

// StartBare is Start with no controllers, and nothing that runs pods.
func StartBare(crds ...string) (c *Cluster, err error) {
	c = &Cluster{environment: &envtest.Environment{CRDDirectoryPaths: crds, ErrorIfCRDPathMissing: true, UseExistingCluster: new(false)}}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	if os.Getenv(assetsVariable) == "" {
		return c, errors.New(assetsVariable + " is not set: run these tests with `make test`")
	}
	// Some clusters check the right to set an owner reference, and an operator's role has to allow for that.
	flags := c.environment.ControlPlane.GetAPIServer().Configure()
	flags.Append("enable-admission-plugins", "OwnerReferencesPermissionEnforcement")
	// A package's tests share the cluster, and make more than the default's 254 Services.
	flags.Set("service-cluster-ip-range", "10.0.0.0/16")
	// Without this, a watch that is still open holds up the server's end for a minute.
	flags.Set("shutdown-send-retry-after", "true")
	flags.Set("enable-priority-and-fairness", "false")
	if c.scratch, err = os.MkdirTemp("", "testenv"); err != nil {
		return c, err
	}
	users := newUsers()
	flags.Set("token-auth-file", filepath.Join(c.scratch, "tokens"))
	if err := os.WriteFile(filepath.Join(c.scratch, "tokens"), users.tokenFile(), 0o600); err != nil {
		return c, err
	}
	if c.Config, err = c.environment.Start(); err != nil {
		return c, err
	}
	if err := c.logIn(users); err != nil {
		return c, err
	}
	return c, c.AddNode(Node, "192.0.2.1")
}

func (c *Cluster) startControllerManager(binary string) {
	command := exec.CommandContext(c.ctx, binary, "--kubeconfig="+c.ControllersKubeconfig, "--leader-elect=false", "--secure-port=0",
		"--kube-api-qps=1000", "--kube-api-burst=1000",
		"--controllers=deployment,replicaset,statefulset,daemonset,job,garbagecollector,namespace,pvc-protection,disruption")
	c.background("kube-controller-manager", func() error {
		output, err := command.CombinedOutput()
		select {
		case <-c.ctx.Done():
			return nil
		default:
			return fmt.Errorf("%w: %s", err, output[max(0, len(output)-2000):])
		}
	})
}

// InstallCRDs adds the CRDs in these files or directories.
func (c *Cluster) InstallCRDs(paths ...string) error {
	_, err := envtest.InstallCRDs(c.Config, envtest.CRDInstallOptions{Paths: paths, ErrorIfPathMissing: true})
	return err
}

// ManagerOptions suit a manager that shares its process with others.
func ManagerOptions() manager.Options {
	return manager.Options{Metrics: metricsserver.Options{BindAddress: "0"}, Controller: config.Controller{SkipNameValidation: new(true)}}
}

// Run runs a manager, or other controllers, until stop is called or the cluster stops.
func (c *Cluster) Run(name string, mgr manager.Runnable) (stop func()) {
	ctx, cancel := context.WithCancel(c.ctx)
	stopped := make(chan struct{})
	c.background(name, func() error {
		defer close(stopped)
		return mgr.Start(ctx)
	})
	return func() {
		cancel()
		<-stopped
	}
}

func (c *Cluster) background(name string, work func() error) {
	c.running.Go(func() {
		if err := work(); err != nil {
			c.failures.Store(name, err)
		}
	})
}

// Stop ends every process, and reports any that had failed.
func (c *Cluster) Stop() error {
	c.cancel()
	c.running.Wait()
	errs := []error{os.RemoveAll(c.scratch)}
	if c.Config != nil {
		errs = append(errs, c.environment.Stop())
	}
	c.failures.Range(func(name, err any) bool {
		errs = append(errs, fmt.Errorf("%s: %w", name, err.(error)))
		return true
	})
	return errors.Join(errs...)
}

// Kind is short for a schema.GroupVersionKind.
func Kind(apiVersion, kind string) schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(apiVersion, kind)
}
