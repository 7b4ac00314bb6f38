package operator

import (
	"flag"
	"slices"
	"strings"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// Settings are the cluster administrator's choices for an operator.
type Settings struct {
	// ClusterDomain is the cluster's DNS domain.
	ClusterDomain string
	// ImageRegistry is where default images come from.
	ImageRegistry string
	// AgentImages lists the image prefixes that may run privileged. Empty, it is the registry.
	AgentImages []string
	// Namespaces, if not empty, are the only ones in which the operator works.
	Namespaces []string
	// OperatorNamespaces is where the operators' own pods are, for NetworkPolicies. Empty, it is any.
	OperatorNamespaces []string
	// HomeNamespace is the operator's own, for what has to outlive a cloud's.
	HomeNamespace string
	// Probes reach systems outside Kubernetes. Only rehearsals and envtest suites replace them.
	Probes probe.Probes
}

// DefaultSettings are the settings without any flag.
func DefaultSettings() Settings {
	return Settings{ClusterDomain: "cluster.local", ImageRegistry: "ghcr.io/c5c3", Probes: probe.Network{}}
}

// Bind lets flags set the fields.
func (s *Settings) Bind(flags *flag.FlagSet) {
	flags.StringVar(&s.ClusterDomain, "cluster-domain", s.ClusterDomain, "The cluster's DNS domain.")
	flags.StringVar(&s.ImageRegistry, "image-registry", s.ImageRegistry, "Where default images come from.")
	flags.StringVar(&s.HomeNamespace, "home-namespace", "", "The operator's own namespace, in which it keeps the keys of backups.")
	list := func(target *[]string, name, usage string) {
		flags.Func(name, usage, func(value string) error {
			*target = strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })
			return nil
		})
	}
	list(&s.AgentImages, "agent-images", "Comma-separated image prefixes that may run privileged on hypervisors (default: the registry).")
	list(&s.OperatorNamespaces, "operator-namespaces", "Comma-separated namespaces in which NetworkPolicies expect the operators (default: any).")
	list(&s.Namespaces, "namespaces", "Comma-separated namespaces to work in (default: all).")
}

// Operators is the pods of these services' operators, as a peer in a NetworkPolicy.
func (s Settings) Operators(services ...string) workload.Peer {
	names := make([]string, len(services))
	for i, service := range services {
		names[i] = service + "-operator"
	}
	return workload.In(workload.Apps(names...), s.OperatorNamespaces...)
}

// Repository is the default repository of the named image.
func (s Settings) Repository(image string) string {
	return strings.TrimSuffix(s.ImageRegistry, "/") + "/" + image
}

// ServiceHost is the full DNS name of a Service.
func (s Settings) ServiceHost(name, namespace string) string {
	return name + "." + s.SearchDomain(namespace)
}

// ServiceURL is the address of a Service's HTTP or HTTPS port.
func (s Settings) ServiceURL(name, namespace string, port int32, secure bool) string {
	return commonv1.WebAddress{Host: s.ServiceHost(name, namespace), Port: port, Secure: secure}.URL()
}

// SearchDomain is the domain in which a namespace's pods look up short names first.
func (s Settings) SearchDomain(namespace string) string { return namespace + ".svc." + s.ClusterDomain }

// AllowedAgentImages lists the image prefixes that may run privileged.
func (s Settings) AllowedAgentImages() []string {
	if len(s.AgentImages) == 0 {
		return []string{s.Repository("")}
	}
	return s.AgentImages
}

// AllowsAgentImage matches whole parts of a name, so that example.com/team does not admit example.com/team-other.
func (s Settings) AllowsAgentImage(image string) bool {
	return slices.ContainsFunc(s.AllowedAgentImages(), func(prefix string) bool {
		rest, found := strings.CutPrefix(image, strings.TrimSuffix(prefix, "/"))
		return found && (rest == "" || strings.ContainsAny(rest[:1], "/:@"))
	})
}
