package controller

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/agents"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

func (c cluster) datapath() string { return cmp.Or(c.Spec.OVS.Datapath, "Auto") }

// runOVS knows nothing of the databases or the mappings: restarting the switch interrupts guests' traffic.
func (c cluster) runOVS(ctx context.Context, p *engine.Pass) error {
	answers := func(daemon string) corev1.ProbeHandler {
		return workload.CommandCheck("ovs-appctl", "--timeout=5", "--target="+agents.OVSRunDir+"/"+daemon+".ctl", "version")
	}
	modules := workload.HostMount("modules", "/lib/modules")
	modules.ReadOnly, modules.Source.HostPath.Type = true, nil

	ovs := c.component("ovs", c.Spec.OVS.Pods)
	ovs.Image = c.image(c.Spec.OVSImage)
	ovs.Env = []corev1.EnvVar{{Name: "DATAPATH", Value: c.datapath()}}
	ovs.Mounts = []workload.Mount{agents.OVSMount(), workload.HostMount("database", "/var/lib/openvswitch"), modules}
	ovs.Containers = []corev1.Container{
		workload.Checked("ovsdb", answers("ovsdb-server"), script("ovsdb.sh")...),
		workload.Checked("vswitchd", answers("ovs-vswitchd"), script("vswitchd.sh")...),
	}
	return agents.Agent{Component: ovs, Files: scripts("ovsdb.sh", "vswitchd.sh")}.Run(ctx, p, c.settings)
}

func (c cluster) runController(ctx context.Context, p *engine.Pass) error {
	var mappings, uplinks []string
	for _, mapping := range c.Spec.BridgeMappings {
		mappings = append(mappings, mapping.PhysicalNetwork+":"+string(mapping.Bridge))
		uplinks = append(uplinks, strings.TrimSuffix(string(mapping.Bridge+":"+mapping.Interface), ":"))
	}

	controller := c.component("controller", c.Spec.Controller)
	controller.Env = []corev1.EnvVar{
		workload.FieldEnv("NODE_NAME", "spec.nodeName"), workload.FieldEnv("NODE_IP", "status.hostIP"),
		{Name: "SOUTHBOUND", Value: c.southbound().remotes()}, {Name: "BRIDGE_MAPPINGS", Value: strings.Join(mappings, ",")}, c.tlsVariable(),
	}
	controller.Mounts = []workload.Mount{agents.OVSMount()}
	controller.Inputs = engine.Digest(c.datapath()) // It gives the provider bridges their datapath when it starts.
	controller.Containers = []corev1.Container{workload.Checked("",
		workload.CommandCheck(script("connected.sh", "/tmp/ovn-controller.ctl", "connection-status")...),
		script("controller.sh", uplinks...)...)}
	agent := agents.Agent{Component: controller, Files: scripts("controller.sh", "connected.sh")}
	if c.Spec.TLS.On() {
		agent.Live = c.certificate.Data()
	}
	return agent.Run(ctx, p, c.settings)
}

// countChassis is done when each running controller's node is a chassis in the southbound database.
func (c cluster) countChassis(ctx context.Context, p *engine.Pass) error {
	nodes, err := steps.ReadyNodes(ctx, p, c.component("controller", c.Spec.Controller))
	if err != nil {
		return err
	}
	c.Status.ActiveControllers = len(nodes)

	sb := c.southbound()
	chassis, err := c.settings.Probes.OVSDBColumn(ctx, sb.probeTarget(), sb.schema, "Chassis", "name")
	if err != nil {
		p.RecheckAfter(probe.WhileWaiting)
		return engine.Waiting("DatabaseUnreachable", "the southbound database does not answer: %v", err)
	}
	c.Status.ChassisCount = len(chassis)
	for _, node := range nodes {
		if !slices.Contains(chassis, node) {
			p.RecheckAfter(probe.WhileWaiting)
			return engine.Waiting("ChassisMissing", "node %s has not registered as a chassis: see the log of its ovn-controller", node)
		}
	}
	p.RecheckAfter(probe.WhileHealthy)
	return nil
}
