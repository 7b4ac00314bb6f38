// Package controller runs a cloud's agents on hosts outside Kubernetes.
package controller

import (
	"context"
	"encoding/json"
	"strings"

	"golang.org/x/crypto/ssh"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	dataplanev1 "github.com/c5c3/c5c3/operators/dataplane/api/v1alpha1"
)

// +kubebuilder:rbac:groups=dataplane.openstack.c5c3.io,resources=openstackdataplanes/status;openstackdataplanes/finalizers,verbs=patch;update
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=get;list;watch;create;patch;delete

// Operator is the dataplane operator.
func Operator() operator.Operator {
	return operator.For("dataplane-operator", dataplanev1.AddToScheme, func(settings operator.Settings) engine.Controller[*dataplanev1.OpenStackDataPlane] {
		return engine.Controller[*dataplanev1.OpenStackDataPlane]{
			Steps: func(resource *dataplanev1.OpenStackDataPlane) ([]engine.Step, error) {
				return (&plane{OpenStackDataPlane: resource, settings: settings}).steps(), nil
			},
			Prunes: []schema.GroupVersionKind{steps.SecretKind, steps.JobKind, steps.NetworkPolicyKind},
		}
	})
}

// plane is an OpenStackDataPlane during one pass.
type plane struct {
	*dataplanev1.OpenStackDataPlane
	settings operator.Settings

	// What steps learn, for the steps after them.
	sshKey string
	agents []agent
}

// agent is a bundle, and the hosts that run it.
type agent struct {
	workload.Bundle
	service, component string
	computeOnly        bool
}

func (d *plane) steps() []engine.Step {
	const configReady, hostsReady = "ConfigReady", "HostsReady"
	return []engine.Step{
		steps.FenceApp(catalog.DataPlane.Name, d.Spec.NetworkPolicy),
		{Name: "hosts", Condition: configReady, Run: d.listHosts},
		{Name: "ssh-key", Condition: configReady, Run: d.readKey},
		{Name: "bundles", Condition: configReady, Run: d.readBundles},
		{Name: "clear", Condition: hostsReady, After: []string{"hosts", "ssh-key"}, Run: d.clearHosts},
		{Name: "configure", Condition: hostsReady, After: []string{"hosts", "ssh-key", "bundles"}, Run: d.configureHosts},
		{Name: "summary", Run: d.countHosts},
	}
}

func (d *plane) readKey(ctx context.Context, p *engine.Pass) error {
	const field = "spec.sshKeySecretRef"
	data, err := steps.ReadSecret(ctx, p, field, d.Spec.SSHKeySecretRef.Name, corev1.SSHAuthPrivateKey)
	if err != nil {
		return err
	}
	// OpenSSH takes no other line ends, and needs the last.
	d.sshKey = strings.TrimSpace(strings.ReplaceAll(data[corev1.SSHAuthPrivateKey], "\r\n", "\n")) + "\n"
	if _, err := ssh.ParsePrivateKey([]byte(d.sshKey)); err != nil {
		return engine.Blocked("SecretKeyInvalid", "the key %q of Secret %s, named by %s, is not a private key without a passphrase: %v",
			corev1.SSHAuthPrivateKey, d.Spec.SSHKeySecretRef.Name, field, err)
	}
	return nil
}

// readBundles lists the agents in the order in which they start.
func (d *plane) readBundles(ctx context.Context, p *engine.Pass) error {
	type source struct {
		service    catalog.Service
		field      string
		ref        *commonv1.LocalRef
		components []string
	}
	sources := []source{
		{catalog.OVN, "spec.ovnRef", &d.Spec.OVNRef, []string{"ovs", "controller"}},
		{catalog.Neutron, "spec.neutronRef", d.Spec.NeutronRef, []string{"metadata-agent"}},
		{catalog.Nova, "spec.novaRef", d.Spec.NovaRef, []string{"libvirt", catalog.Agent}},
	}
	for _, service := range catalog.All() {
		for _, ref := range d.Spec.AgentRefs {
			if ref.Service == service.Name {
				sources = append(sources, source{service, "spec.agentRefs", &ref.LocalRef, []string{catalog.Agent}})
			}
		}
	}
	for _, source := range sources {
		for i := 0; source.ref != nil && i < len(source.components); i++ {
			a := agent{service: source.service.Name, component: source.components[i], computeOnly: source.service.Name != catalog.OVN.Name}
			name := commonv1.ObjectName(workload.BundleName(string(source.ref.Name), a.component))
			data, err := steps.ReadSecret(ctx, p, source.field, name, workload.BundleKey)
			if err != nil && engine.OutcomeOf(err).Reason == steps.ReasonSecretMissing {
				return engine.Waiting("BundleMissing", "%s %s has not published Secret %s: it does once it serves, if its spec.hypervisors.dataPlaneRef names this resource",
					source.service.Kind, source.ref.Name, name)
			} else if err != nil {
				return err
			}
			// The decoder's own words could quote a password.
			if json.Unmarshal([]byte(data[workload.BundleKey]), &a.Bundle) != nil || len(a.Pod.Containers) == 0 {
				return engine.Blocked("SecretKeyInvalid", "Secret %s is damaged: delete it, and its operator publishes it again", name)
			}
			d.agents = append(d.agents, a)
		}
	}
	return nil
}
