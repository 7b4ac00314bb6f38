package controller

import (
	"cmp"
	"context"
	_ "embed"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/agents"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/service/compute"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	// stateDir holds guests' disks and the node's compute_id.
	stateDir = "/var/lib/nova"
	// startedFile is in the container's own file system, so a restart clears it.
	startedFile = "/run/nova-compute.started"
	// stopSeconds is how long a stopping nova-compute has for the servers that it is building.
	stopSeconds = 300
)

//go:embed files/compute.py
var computeScript string

func (c *cloud) hypervisorComponent(name string) workload.Component {
	spec := c.nova.Spec.Compute
	component := c.Component(name)
	component.Image = spec.Image.WithDefaults(c.settings.Repository("nova-compute"), string(c.Release))
	component.Pods = spec.Pods
	component.Mounts = []workload.Mount{
		workload.HostMount("nova", stateDir), compute.Libvirt(),
		workload.HostMount("devices", "/dev"), agents.OVSMount(),
	}
	return component
}

func (c *cloud) runCompute(ctx context.Context, p *engine.Pass, s *site) error {
	spec := c.nova.Spec.Compute
	login, err := compute.Login(ctx, p, c.Plan, spec.Keystone)
	if err != nil {
		return err
	}
	files, err := c.RenderAgent(configFile, c.computeConfig(login, s.cell))
	if err != nil {
		return err
	}
	files["compute.py"] = computeScript

	pod := c.hypervisorComponent("compute")
	pod.Memory = "320Mi"
	pod.Env = []corev1.EnvVar{
		workload.FieldEnv("OS_DEFAULT__HOST", "spec.nodeName"), workload.FieldEnv("OS_DEFAULT__MY_IP", "status.hostIP"),
		workload.FieldEnv("OS_VNC__SERVER_LISTEN", "status.hostIP"), workload.FieldEnv("OS_VNC__SERVER_PROXYCLIENT_ADDRESS", "status.hostIP"),
		workload.FieldEnv("OS_LIBVIRT__LIVE_MIGRATION_INBOUND_ADDR", "status.hostIP"),
	}
	pod.Containers = []corev1.Container{workload.Checked("", workload.CommandCheck("test", "-e", startedFile),
		"python3", service.Path("compute.py"), service.Path(configFile), cmp.Or(spec.VirtType, "Auto"), startedFile)}
	if err := c.addStorage(ctx, p, &pod, files); err != nil {
		return err
	}
	if err := c.guardDisks(ctx, p); err != nil {
		return err
	}
	return agents.Agent{Component: pod, Files: files, StopSeconds: new(int64(stopSeconds)), Dials: true}.Run(ctx, p, s.Site)
}

func (c *cloud) computeConfig(login steps.Login, k *cell) osloconf.File {
	conf := c.BaseConfig()
	if !k.first {
		conf.Set(osloconf.Default, osloconf.Options{"transport_url": k.transport})
		conf.Set(filterScheduler, osloconf.Options{"track_instance_changes": false}) // No scheduler listens in this cell.
	}
	c.configureClients(conf, login)
	c.configureDisks(conf)
	conf.Set(osloconf.Default, osloconf.Options{"compute_driver": "libvirt.LibvirtDriver", "state_path": stateDir, "graceful_shutdown_timeout": stopSeconds})
	conf.Set("os_vif_ovs", osloconf.Options{"ovsdb_connection": agents.OVSDatabase})
	conf.Set("vnc", osloconf.Options{"novncproxy_base_url": c.PublicURL(consoleProxy, consolePort) + "/vnc_lite.html"})
	if c.nova.Spec.Compute.CertSecretRef != nil {
		conf.Set("libvirt", osloconf.Options{"live_migration_scheme": "tls", "live_migration_with_native_tls": true})
	}
	// The pod is root already, and the image has no sudo.
	for _, section := range []string{"nova_sys_admin", "vif_plug_ovs_privileged", "privsep_osbrick"} {
		conf.Set(section, osloconf.Options{"helper_command": "privsep-helper --config-file " + service.Path(configFile)})
	}
	return conf
}
