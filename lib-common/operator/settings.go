package operator

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/c5c3/c5c3/lib-common/probe"
)

// Settings are the cluster administrator's choices for an operator.
type Settings struct {
	// ClusterDomain is the cluster's DNS domain.
	ClusterDomain string
	// ImageRegistry is where default images come from.
	ImageRegistry string
	// AgentImages lists the image prefixes that may run privileged. Empty, it is the registry.
	AgentImages []string
	// Probes reach systems outside Kubernetes. Only envtest suites replace them.
	Probes probe.Probes
}

// DefaultSettings are the settings without any flag.
func DefaultSettings() Settings {
	return Settings{ClusterDomain: "cluster.local", ImageRegistry: "ghcr.io/c5c3", Probes: probe.Network{}}
}

func (s *Settings) bind(flags *flag.FlagSet) {
	flags.StringVar(&s.ClusterDomain, "cluster-domain", s.ClusterDomain, "The cluster's DNS domain.")
	flags.StringVar(&s.ImageRegistry, "image-registry", s.ImageRegistry, "Where default images come from.")
	flags.Func("agent-images", "Comma-separated image prefixes that may run privileged on hypervisors (default: the registry).",
		func(value string) error {
			s.AgentImages = strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })
			return nil
		})
}

// Repository is the default repository of the named image.
func (s Settings) Repository(image string) string {
	return strings.TrimSuffix(s.ImageRegistry, "/") + "/" + image
}

// ServiceHost is the full DNS name of a Service.
func (s Settings) ServiceHost(name, namespace string) string {
	return name + "." + s.SearchDomain(namespace)
}

// ServiceURL is the address of a Service's HTTP port.
func (s Settings) ServiceURL(name, namespace string, port int32) string {
	return fmt.Sprintf("http://%s:%d", s.ServiceHost(name, namespace), port)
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
