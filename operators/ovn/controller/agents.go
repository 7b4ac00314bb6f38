package controller

import (
	"cmp"
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/workload"
)

func (c cluster) datapath() string { return cmp.Or(c.Spec.OVS.Datapath, "Auto") }

// runOVS knows nothing of the databases or the mappings: restarting the switch interrupts guests' traffic.
func (c cluster) runOVS(ctx context.Context, p *engine.Pass, site *agents.Site) error {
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
	return agents.Agent{Component: ovs, Files: scripts("ovsdb.sh", "vswitchd.sh")}.Run(ctx, p, site)
}

func (c cluster) runController(ctx context.Context, p *engine.Pass, site *agents.Site) error {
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
	files := keepAddresses(&controller, scripts("controller.sh", "connected.sh"), c.Spec.Southbound.Replicas)
	agent := agents.Agent{Component: controller, Files: files, Live: map[string]string{}, Dials: true}
	if c.Spec.TLS.On() {
		agent.Live = c.certificate.Data()
	}
	gateways := c.Spec.GatewayNodeSelector
	if site.IsExternal() {
		gateways = map[string]string{agents.RoleLabel: string(commonv1.RoleGateway)}
	}
	if len(gateways) > 0 {
		if err := selectGateways(ctx, site, gateways, &agent); err != nil {
			return err
		}
	}
	return agent.Run(ctx, p, site)
}

// selectGateways hands the nodes a list that changes in place, since a pod cannot see its node's labels.
func selectGateways(ctx context.Context, site *agents.Site, selector labels.Set, agent *agents.Agent) error {
	nodes, err := site.Nodes(ctx)
	var gateways strings.Builder
	for _, node := range nodes {
		if selector.AsSelector().Matches(labels.Set(node.Labels)) {
			gateways.WriteString(node.Name + "\n")
		}
	}
	agent.Live["gateways"] = gateways.String()
	agent.Env = append(agent.Env, corev1.EnvVar{Name: "GATEWAYS", Value: workload.TLSDir + "/gateways"})
	return err
}
