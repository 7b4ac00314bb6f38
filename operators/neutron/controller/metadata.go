package controller

import (
	"context"
	"net"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const metadataAgent = "metadata-agent"

func (n *network) metadataAgentSteps(neutron engine.Resource, settings operator.Settings) []engine.Step {
	if n.spec.MetadataAgent == nil {
		sites := agents.SitesOf(neutron, commonv1.Hypervisors{}, settings)
		return append(sites.Enter(), sites.Leave()...)
	}
	sites, after := agents.SitesOf(neutron, n.spec.Hypervisors, settings), service.MigrationStep
	if n.Upgrading() {
		after = service.API
	}
	return slices.Concat(sites.Enter(),
		sites.Each(engine.Step{Name: metadataAgent, Condition: "MetadataAgentReady", After: []string{after}}, n.runMetadataAgent), sites.Leave())
}

// runMetadataAgent gives the agent the shared secret and OVN's certificate, and no other credential.
func (n *network) runMetadataAgent(ctx context.Context, p *engine.Pass, site *agents.Site) error {
	spec := n.spec.MetadataAgent
	secret, err := steps.ReadSecretKey(ctx, p, "spec.metadataAgent.sharedSecretRef", spec.SharedSecretRef)
	if err != nil {
		return err
	}
	host, port, err := net.SplitHostPort(string(spec.NovaMetadata))
	if err != nil {
		return engine.Blocked(engine.ReasonInvalidSpec, "spec.metadataAgent.novaMetadata: %v", err)
	}

	conf := osloconf.File{}
	conf.Set(osloconf.Default, osloconf.Options{
		"nova_metadata_host": host, "nova_metadata_port": port, "metadata_proxy_shared_secret": secret,
		"state_path": "/tmp", "metadata_workers": 0,
	})
	if n.Release >= "2026.1" {
		conf.Set(osloconf.Default, osloconf.Options{"metadata_workers": 4}) // They are threads now, and none means one request at a time.
	}
	conf.Set("agent", osloconf.Options{"root_helper": "env"}) // It is root already, and the image has no sudo.
	conf.Set("oslo_concurrency", osloconf.Options{"lock_path": "/tmp"})
	conf.Set("ovs", osloconf.Options{"ovsdb_connection": agents.OVSDatabase})
	conf.Set("ovn", osloconf.Options{"ovn_sb_connection": n.ovn.Southbound})
	conf.Set("ovn", n.ovn.CertificateOptions("sb", workload.TLSDir+"/"))
	live := map[string]string{}
	if n.ovn.Certificate.Leaf != nil {
		live = n.ovn.Certificate.Data()
	}
	if spec.CASecretRef != nil {
		if live["nova-ca.crt"], err = steps.ReadCA(ctx, p, "spec.metadataAgent.caSecretRef", spec.CASecretRef.Name); err != nil {
			return err
		}
		conf.Set(osloconf.Default, osloconf.Options{"nova_metadata_protocol": "https", "auth_ca_cert": workload.TLSDir + "/nova-ca.crt"})
	}
	files, err := n.RenderAgent(configFile, conf)
	if err != nil {
		return err
	}
	files[workload.ConnectedFile] = workload.ConnectedScript

	// The networks' namespaces stay on the node while the pod is replaced.
	namespaces := workload.HostMount("netns", "/run/netns")
	namespaces.MountPropagation = new(corev1.MountPropagationBidirectional)

	agent := n.Component(metadataAgent)
	agent.Pods = spec.Pods
	agent.Env = []corev1.EnvVar{workload.FieldEnv("OS_DEFAULT__HOST", "spec.nodeName")}
	agent.Mounts = []workload.Mount{agents.OVSMount(), namespaces}
	agent.Containers = []corev1.Container{workload.Checked("", workload.ConnectedCheck(strings.Split(n.ovn.Southbound, ",")...),
		workload.UnderInit("neutron-ovn-metadata-agent", "--config-file", service.Path(configFile))...)}
	return agents.Agent{Component: agent, Files: files, Live: live, Dials: true}.Run(ctx, p, site)
}
