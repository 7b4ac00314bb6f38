package service

import (
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups=networking.k8s.io,resources=ingresses,verbs=get;list;watch;create;patch;delete

// Exposed is the condition that says whether another controller has taken the public addresses up. It has no bearing on Ready.
const Exposed = "Exposed"

var ingressKind = networkingv1.SchemeGroupVersion.WithKind("Ingress")

func exposureKinds() []schema.GroupVersionKind {
	return []schema.GroupVersionKind{ingressKind, routeKind, backendPolicyKind, configMapKind}
}

// applyServices depends on nothing, so that the names resolve and no client caches their absence.
func (plan *Plan) applyServices(ctx context.Context, p *engine.Pass) error {
	for _, component := range plan.Components {
		if port := component.port(); port != 0 {
			if err := p.Apply(ctx, plan.service(component, plan.ServiceName(component.Name), port)); err != nil {
				return err
			}
		}
	}
	plan.Status.Endpoint, plan.Status.PublicEndpoint = plan.Endpoint(), ""
	if plan.Spec.Expose != nil {
		plan.Status.PublicEndpoint = plan.PublicURL(API, plan.Service.Port)
	}
	plan.Status.DatabaseConnections = plan.databaseConnections()
	return nil
}

func (plan *Plan) service(component Component, name string, port int32) *corev1.Service {
	service := plan.Component(component.Name).Service(name, port, component.port())
	if plan.Spec.TLS.On() {
		service.Spec.Ports[0].Name, service.Spec.Ports[0].AppProtocol = "https", new("https") // Proxies go by either.
	}
	return service
}

// ServiceName is the name of a component's Service.
func (d Descriptor) ServiceName(component string) string {
	if component == API {
		return d.Resource.GetName()
	}
	return d.Resource.GetName() + "-" + component
}

// Endpoint is the API's address inside the cluster.
func (d Descriptor) Endpoint() string { return d.internalURL(API, d.Service.Port) }

func (d Descriptor) internalURL(component string, port int32) string {
	return d.Settings.ServiceURL(d.ServiceName(component), d.Resource.GetNamespace(), port, d.Spec.TLS.On())
}

// PublicURL is where users reach a component. Without spec.expose, that is inside the cluster.
func (d Descriptor) PublicURL(component string, port int32) string {
	if d.Spec.Expose == nil {
		return d.internalURL(component, port)
	}
	return d.publicAddress(component, port).URL()
}

func (d Descriptor) publicAddress(component string, port int32) commonv1.WebAddress {
	return d.Spec.Expose.Address(strings.TrimSuffix(d.Service.Name+"-"+component, "-"+API), port, d.Spec.TLS.On())
}

// fence opens users' listeners to all. The others are for hypervisors.
func (plan *Plan) fence() engine.Step {
	accesses := slices.Clone(plan.Accesses)
	for _, component := range plan.Components {
		if port := component.port(); port != 0 {
			accesses = append(accesses, workload.Access{Ports: []int32{port}, Anyone: component.isPublic(), Hypervisors: true})
		}
	}
	return steps.FenceApp(plan.Service.Name, plan.Spec.NetworkPolicy, accesses...)
}

// exposureSteps apply the public objects, which the service needs, and report on them, which it does not wait for.
func (plan *Plan) exposureSteps() []engine.Step {
	expose := plan.Spec.Expose
	if expose == nil {
		return nil
	}
	apply := plan.applyIngress
	if expose.Gateway != nil {
		apply = plan.applyRoute
	} else if expose.LoadBalancer != nil {
		apply = plan.applyLoadBalancer
	}

	var pending []string
	return []engine.Step{
		{Name: "expose", Condition: Exposed, After: []string{CertificateStep}, Run: func(ctx context.Context, p *engine.Pass) error {
			for _, component := range plan.Components {
				if component.isPublic() {
					lacks, err := apply(ctx, p, component)
					if err != nil {
						return err
					} else if lacks != "" {
						pending = append(pending, lacks)
					}
				}
			}
			return nil
		}},
		{Name: "reachable", Condition: Exposed, After: []string{"expose"}, Optional: true, Run: func(_ context.Context, p *engine.Pass) error {
			if len(pending) > 0 {
				return engine.Waiting("NotAdmitted", "%s", strings.Join(pending, "; "))
			}
			p.Note("at " + plan.Status.PublicEndpoint)
			return nil
		}},
	}
}

func (plan *Plan) publicMeta(component Component, defaults map[string]string) metav1.ObjectMeta {
	meta := plan.Component(component.Name).ObjectMeta()
	meta.Name, meta.Annotations = plan.ServiceName(component.Name)+"-public", defaults
	maps.Copy(meta.Annotations, plan.Spec.Expose.Annotations)
	return meta
}

// applyLoadBalancer returns, as its siblings do, what the object still lacks.
func (plan *Plan) applyLoadBalancer(ctx context.Context, p *engine.Pass, component Component) (string, error) {
	expose, address := plan.Spec.Expose, plan.publicAddress(component.Name, component.port())
	if expose.CertSecretRef != nil && !plan.Spec.TLS.On() {
		return "", engine.Blocked(engine.ReasonInvalidSpec, "spec.expose.certSecretRef needs TLS, since a LoadBalancer passes connections to the pods as they are")
	}
	service := plan.service(component, "", address.Port)
	service.ObjectMeta, service.Spec.Type = plan.publicMeta(component, map[string]string{}), corev1.ServiceTypeLoadBalancer
	if expose.Domain != "" {
		service.Annotations["external-dns.alpha.kubernetes.io/hostname"] = address.Host
	}
	for _, cidr := range expose.LoadBalancer.SourceRanges {
		service.Spec.LoadBalancerSourceRanges = append(service.Spec.LoadBalancerSourceRanges, string(cidr))
	}
	if err := p.Apply(ctx, service); err != nil || len(service.Status.LoadBalancer.Ingress) > 0 {
		return "", err
	}
	return "Service " + service.Name + " has no address yet", nil
}

func (plan *Plan) applyIngress(ctx context.Context, p *engine.Pass, component Component) (string, error) {
	expose, host := plan.Spec.Expose, plan.publicAddress(component.Name, component.port()).Host
	backend := plan.ServiceName(component.Name)
	// Ingress has no fields for these. Other controllers take theirs from expose.annotations.
	const nginx = "nginx.ingress.kubernetes.io/"
	annotations := map[string]string{nginx + "proxy-body-size": "0", nginx + "proxy-request-buffering": "off", nginx + "proxy-read-timeout": "3600"}
	if plan.Spec.TLS.On() {
		maps.Copy(annotations, map[string]string{
			nginx + "backend-protocol": "HTTPS", nginx + "proxy-ssl-verify": "on", nginx + "proxy-ssl-verify-depth": "3",
			nginx + "proxy-ssl-name":   plan.Settings.ServiceHost(backend, plan.Resource.GetNamespace()),
			nginx + "proxy-ssl-secret": plan.Resource.GetNamespace() + "/" + string(plan.Spec.TLS.CertSecretRef.Name),
		})
	}

	ingress := &networkingv1.Ingress{ObjectMeta: plan.publicMeta(component, annotations)}
	rule := networkingv1.IngressRule{Host: host}
	rule.HTTP = &networkingv1.HTTPIngressRuleValue{Paths: []networkingv1.HTTPIngressPath{{
		Path: "/", PathType: new(networkingv1.PathTypePrefix),
		Backend: networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{Name: backend, Port: networkingv1.ServiceBackendPort{Number: component.port()}}},
	}}}
	ingress.Spec.Rules = []networkingv1.IngressRule{rule}
	if expose.Ingress != nil && expose.Ingress.ClassName != "" {
		ingress.Spec.IngressClassName = new(string(expose.Ingress.ClassName))
	}
	if expose.CertSecretRef != nil {
		ingress.Spec.TLS = []networkingv1.IngressTLS{{Hosts: []string{host}, SecretName: string(expose.CertSecretRef.Name)}}
	} else if plan.Spec.TLS.On() {
		ingress.Spec.TLS = []networkingv1.IngressTLS{{Hosts: []string{host}}} // The controller's default certificate.
	}
	if err := p.Apply(ctx, ingress); err != nil || len(ingress.Status.LoadBalancer.Ingress) > 0 {
		return "", err
	}
	return "Ingress " + ingress.Name + " has no address yet", nil
}
