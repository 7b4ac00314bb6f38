package agents

import (
	"context"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// RoleLabel holds the role of a node that stands for a host outside Kubernetes.
const RoleLabel = "c5c3.io/role"

// dataPlane is an OpenStackDataPlane, whose Go type only its own operator has.
type dataPlane struct {
	Status struct {
		Hosts []struct {
			commonv1.ExternalHost `json:",inline"`
			State                 commonv1.HostState `json:"state"`
			ConfiguredAt          *metav1.Time       `json:"configuredAt"`
		} `json:"hosts"`
		SecretsInUse map[string]string `json:"secretsInUse"`
	} `json:"status"`
}

// IsExternal reports whether the site is the hosts of an OpenStackDataPlane.
func (s *Site) IsExternal() bool { return s.Name == commonv1.ExternalPool }

func (s *Site) enterDataPlane(ctx context.Context, p *engine.Pass) error {
	if s.Active = s.dataPlaneRef != nil; !s.Active {
		return nil
	}
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(catalog.DataPlane.GroupVersionKind())
	object.SetNamespace(p.Owner.GetNamespace())
	object.SetName(string(s.dataPlaneRef.Name))
	if err := p.Read(ctx, object); apierrors.IsNotFound(err) {
		return engine.Waiting("DependencyMissing", "OpenStackDataPlane %s, named by spec.hypervisors.dataPlaneRef, does not exist", object.GetName())
	} else if err != nil {
		return err
	}
	// Until then it lists no host, which would pass for their removal.
	if _, seen, _ := unstructured.NestedInt64(object.Object, "status", "observedGeneration"); !seen {
		return engine.Waiting("DependencyNotReady", "the operator of OpenStackDataPlane %s has not seen it yet", object.GetName())
	}
	s.There = p
	p.Owner.CommonStatus().Complete(poolRecord+string(s.Name), "entered")
	return steps.Convert(object, &s.dataPlane)
}

// externalNodes has a node and a pod stand for each host, so that the operators treat it as any other.
func (s *Site) externalNodes() (nodes []corev1.Node, pods map[string]*corev1.Pod) {
	pods = map[string]*corev1.Pod{}
	for _, host := range s.dataPlane.Status.Hosts {
		if host.Role == commonv1.RoleGateway && !s.Gateways {
			continue
		}
		nodes = append(nodes, corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: host.Name, Labels: map[string]string{RoleLabel: string(host.Role)}},
			Spec:       corev1.NodeSpec{Unschedulable: host.Cordoned || host.State == commonv1.HostLeaving},
			Status:     corev1.NodeStatus{Addresses: []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: host.Address}}},
		})
		if pods[host.Name] = (&corev1.Pod{}); host.ConfiguredAt != nil && host.State != commonv1.HostFailed {
			pods[host.Name].Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
		}
	}
	return nodes, pods
}

// publish is done when every host has the bundle, so that an old credential stays valid until then.
func (a Agent) publish(ctx context.Context, p *engine.Pass, site *Site) error {
	if len(a.Live) > 0 {
		a.Mounts = append(a.Mounts, workload.SecretMount("live-tls", workload.TLSDir, ""))
	}
	bundle := workload.Bundle{Pod: a.daemonSet(site, a.Namespace, "").Spec.Template.Spec, Files: a.Files, Live: a.Live, Inputs: a.Inputs, Dials: a.Dials}
	for _, ref := range a.Image.PullSecrets {
		data, err := steps.ReadSecret(ctx, p, "pullSecrets", ref.Name, corev1.DockerConfigJsonKey)
		if err != nil {
			return err
		}
		bundle.PullSecrets = append(bundle.PullSecrets, data[corev1.DockerConfigJsonKey])
	}
	encoded, err := json.Marshal(bundle)
	if err != nil {
		return err
	}
	secret := steps.NamedSecret(p, workload.BundleName(a.Instance, a.Name))
	secret.Data = map[string][]byte{workload.BundleKey: encoded}
	digest := engine.Digest(secret.Data)
	if err := p.Apply(ctx, secret); err != nil || site.dataPlane.Status.SecretsInUse[secret.Name] == digest {
		return err
	}
	return engine.Waiting("RollingOut", "OpenStackDataPlane %s has not rolled out Secret %s yet", site.dataPlaneRef.Name, secret.Name)
}
