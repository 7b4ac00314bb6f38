package controller

import (
	"cmp"
	"context"
	_ "embed"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	// stateDir holds guests' disks and the node's compute_id.
	stateDir = "/var/lib/nova"
	// startedFile is in the container's own file system, so a restart clears it.
	startedFile = "/run/nova-compute.started"
)

var (
	//go:embed files/compute.py
	computeScript string
	//go:embed files/libvirt.sh
	libvirtScript string
	//go:embed files/libvirtd.conf
	libvirtdConfig string
	//go:embed files/qemu.conf
	qemuConfig string
)

func (c *cloud) hypervisorComponent(name string) workload.Component {
	spec := c.nova.Spec.Compute
	component := c.Component(name)
	component.Image = spec.Image.WithDefaults(c.Settings.Repository("nova-compute"), string(c.Release))
	component.Pods = spec.Pods
	component.Mounts = []workload.Mount{
		workload.HostMount("nova", stateDir), workload.HostMount("libvirt-run", "/run/libvirt"),
		workload.HostMount("devices", "/dev"), agents.OVSMount(),
	}
	return component
}

// runLibvirt takes nothing from Nova's configuration, so that only a new image or new scheduling replaces the pod.
func (c *cloud) runLibvirt(ctx context.Context, p *engine.Pass) error {
	libvirt := c.hypervisorComponent("libvirt")
	libvirt.Pods, libvirt.Memory = commonv1.Pods{Scheduling: libvirt.Pods.Scheduling}, "64Mi"
	libvirt.Mounts = append(libvirt.Mounts,
		workload.HostMount("libvirt-state", "/var/lib/libvirt"), workload.HostMount("libvirt-logs", "/var/log/libvirt"),
		workload.HostMount("libvirt-domains", "/var/lib/c5c3/libvirt").At("/etc/libvirt"),
		workload.HostMount("cgroups", "/sys/fs/cgroup"),
	)
	libvirt.Containers = []corev1.Container{workload.Checked("",
		workload.CommandCheck("virsh", "--connect", "qemu:///system", "uri"), "bash", service.Path("libvirt.sh"))}
	return agents.Agent{
		Component: libvirt,
		HostPID:   true, // A process namespace of its own would end with the pod, and the guests in it.
		Files:     map[string]string{"libvirt.sh": libvirtScript, "libvirtd.conf": libvirtdConfig, "qemu.conf": qemuConfig},
	}.Run(ctx, p, c.Settings)
}

func (c *cloud) runCompute(ctx context.Context, p *engine.Pass) (err error) {
	spec := c.nova.Spec.Compute
	login := c.Inputs.Login
	if spec.Keystone != nil {
		if login, err = steps.ReadLogin(ctx, p, "spec.compute.keystone", c.Keystone.AuthURL, *spec.Keystone); err != nil {
			return err
		}
	}
	files, err := c.RenderAgent(configFile, c.computeConfig(login))
	if err != nil {
		return err
	}
	files["compute.py"] = computeScript

	compute := c.hypervisorComponent("compute")
	compute.Memory = "320Mi"
	compute.Env = []corev1.EnvVar{
		workload.FieldEnv("OS_DEFAULT__HOST", "spec.nodeName"), workload.FieldEnv("OS_DEFAULT__MY_IP", "status.hostIP"),
		workload.FieldEnv("OS_VNC__SERVER_LISTEN", "status.hostIP"), workload.FieldEnv("OS_VNC__SERVER_PROXYCLIENT_ADDRESS", "status.hostIP"),
	}
	compute.Containers = []corev1.Container{workload.Checked("", workload.CommandCheck("test", "-e", startedFile),
		"python3", service.Path("compute.py"), service.Path(configFile), cmp.Or(spec.VirtType, "Auto"), startedFile)}
	if err := c.addStorage(ctx, p, &compute, files); err != nil {
		return err
	}
	if err := c.guardDisks(ctx, p); err != nil {
		return err
	}
	return agents.Agent{Component: compute, Files: files}.Run(ctx, p, c.Settings)
}

func (c *cloud) computeConfig(login osloconf.Options) osloconf.File {
	conf := c.BaseConfig()
	c.configureClients(conf, login)
	c.configureDisks(conf)
	conf.Set(osloconf.Default, osloconf.Options{"compute_driver": "libvirt.LibvirtDriver", "state_path": stateDir})
	conf.Set("os_vif_ovs", osloconf.Options{"ovsdb_connection": agents.OVSDatabase})
	conf.Set("vnc", osloconf.Options{
		"novncproxy_base_url": c.Settings.ServiceURL(c.ServiceName(consoleProxy), c.nova.Namespace, consolePort) + "/vnc_lite.html",
	})
	// The pod is root already, and the image has no sudo.
	for _, section := range []string{"nova_sys_admin", "vif_plug_ovs_privileged", "privsep_osbrick"} {
		conf.Set(section, osloconf.Options{"helper_command": "privsep-helper --config-file " + service.Path(configFile)})
	}
	return conf
}
