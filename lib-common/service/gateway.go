package service

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// +kubebuilder:rbac:groups=gateway.networking.k8s.io,resources=httproutes;backendtlspolicies,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch;create;patch;delete

var (
	gatewayAPI        = schema.GroupVersion{Group: "gateway.networking.k8s.io", Version: "v1"}
	routeKind         = gatewayAPI.WithKind("HTTPRoute")
	backendPolicyKind = gatewayAPI.WithKind("BackendTLSPolicy")
	configMapKind     = corev1.SchemeGroupVersion.WithKind("ConfigMap")
)

type object = map[string]any

func (plan *Plan) applyRoute(ctx context.Context, p *engine.Pass, component Component) (string, error) {
	backend, meta := plan.ServiceName(component.Name), plan.publicMeta(component, map[string]string{})
	if plan.Spec.TLS.On() {
		if err := plan.applyBackendPolicy(ctx, p, metav1.ObjectMeta{Namespace: meta.Namespace, Name: meta.Name}, backend); err != nil {
			return "", err
		}
	}
	route, err := steps.Unstructured(routeKind, meta, object{
		"parentRefs": []any{plan.Spec.Expose.Gateway}, "hostnames": []string{plan.publicAddress(component.Name, component.port()).Host},
		"rules": []object{{
			"backendRefs": []object{{"name": backend, "port": component.port()}},
			"timeouts":    object{"request": "0s"}, // An image's upload or a console has no limit.
		}},
	})
	if err == nil {
		err = p.Apply(ctx, route)
	}
	if err != nil {
		return "", err
	}
	return routeLacks(route), nil
}

// applyBackendPolicy has the Gateway verify the pods. A ConfigMap is the one source of a CA that every Gateway reads.
func (plan *Plan) applyBackendPolicy(ctx context.Context, p *engine.Pass, meta metav1.ObjectMeta, backend string) error {
	if err := p.Apply(ctx, &corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{steps.CAKey: plan.Inputs.Certificate.CA}}); err != nil {
		return err
	}
	policy, err := steps.Unstructured(backendPolicyKind, meta, object{
		"targetRefs": []object{{"group": "", "kind": "Service", "name": backend}},
		"validation": object{
			"hostname":          plan.Settings.ServiceHost(backend, meta.Namespace),
			"caCertificateRefs": []object{{"group": "", "kind": configMapKind.Kind, "name": meta.Name}},
		},
	})
	if err != nil {
		return err
	}
	return p.Apply(ctx, policy)
}

func routeLacks(route *unstructured.Unstructured) string {
	var view struct {
		Status struct {
			Parents []struct {
				Conditions []metav1.Condition `json:"conditions"`
			} `json:"parents"`
		} `json:"status"`
	}
	name := "HTTPRoute " + route.GetName()
	if steps.Convert(route, &view) != nil || len(view.Status.Parents) == 0 {
		return "no Gateway has reported on " + name
	}
	for _, condition := range view.Status.Parents[0].Conditions {
		if condition.Status != metav1.ConditionTrue && (condition.Type == "Accepted" || condition.Type == "ResolvedRefs") {
			return name + ": " + condition.Message
		}
	}
	return ""
}
