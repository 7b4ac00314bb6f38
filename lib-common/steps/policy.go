package steps

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups=networking.k8s.io,resources=networkpolicies,verbs=get;list;watch;create;patch;delete

// Fence applies a NetworkPolicy, or removes it if the spec asks for none. That cannot wait for pruning:
// the policy may be what keeps the other steps from being done.
func Fence(ctx context.Context, p *engine.Pass, spec *commonv1.NetworkPolicy, name metav1.ObjectMeta, pods map[string]string, accesses ...workload.Access) error {
	if spec.On() {
		return p.Apply(ctx, workload.NetworkPolicy(name, pods, *spec, accesses...))
	}
	return p.DeleteChildren(ctx, NetworkPolicyKind, func(policy client.Object) bool {
		return policy.GetNamespace() == name.Namespace && policy.GetName() == name.Name
	})
}

// FenceApp is the step that fences all the owner's pods of an app.
func FenceApp(app string, spec *commonv1.NetworkPolicy, accesses ...workload.Access) engine.Step {
	return engine.Step{Name: "network-policy", Run: func(ctx context.Context, p *engine.Pass) error {
		instance := p.Owner.GetName()
		return Fence(ctx, p, spec, metav1.ObjectMeta{Namespace: p.Owner.GetNamespace(), Name: instance + "-" + app + "-pods"},
			map[string]string{workload.AppLabel: app, workload.InstanceLabel: instance}, accesses...)
	}}
}
