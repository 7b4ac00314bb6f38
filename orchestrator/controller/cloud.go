package controller

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/orchestrator/admin"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

const (
	faultRecheck   = probe.WhileWaiting
	refusalRecheck = 10 * time.Second
)

// cloud is a ControlPlane during one pass.
type cloud struct {
	*c5c3v1.ControlPlane
	settings operator.Settings
	systems  admin.Systems
	// services holds every service of the catalog, each after those that it requires.
	services []service
	ceph     []cephCluster

	// What steps learn, for the steps after them.
	sqlServer probe.SQLServer
	schemas   []string
	broker    admin.Broker
	cache     []string
	// pools are those where agents run. closedDoors says why they cannot reach all that they dial.
	pools         []commonv1.PoolName
	closedDoors   error
	hasLocalNodes bool
	identity      identity
	authority     authority
	// bundle is the authority's in PEM, and empty without TLS.
	bundle string
	// certificates and signers hold each published leaf, and its CA if that is ours. unissued holds what cert-manager owes.
	certificates map[string]steps.Certificate
	signers      map[string]string
	unissued     []error
	books        map[string]*book
	// published holds a digest of each Secret that services read, and rolledOut the services that have them all.
	published map[string]string
	rolledOut map[string]*unstructured.Unstructured
	// versions maps steps to the Secrets that they have published.
	versions map[string]string
	// applied holds services' resources as this pass has left them.
	applied map[string]*unstructured.Unstructured
	// releaseChanges are in the order in which they are made.
	releaseChanges []releaseChange
	// restoring is set until a backup's data is back.
	restoring bool
}

func newCloud(plane *c5c3v1.ControlPlane, settings operator.Settings, systems admin.Systems) *cloud {
	c := &cloud{
		ControlPlane: plane, settings: settings, systems: systems, ceph: cephClusters(plane),
		versions: map[string]string{}, applied: map[string]*unstructured.Unstructured{},
		certificates: map[string]steps.Certificate{}, signers: map[string]string{},
		books: map[string]*book{}, published: map[string]string{}, rolledOut: map[string]*unstructured.Unstructured{},
	}
	for _, entry := range catalog.All() {
		s := newService(plane, entry)
		// Without a core service the cloud is refused, so that a slip removes no other.
		if s.enabled && !s.Default && !s.Optional {
			s.skipped = c.checkRequired(s)
			s.enabled = s.skipped == nil
		}
		c.services = append(c.services, s)
	}
	return c
}

// check refuses a spec before anything is changed or removed because of it.
func (c *cloud) check() error {
	for _, s := range c.services {
		if err := c.checkService(s); err != nil && !s.Optional {
			return err
		}
	}
	if keystone, named := c.Spec.Services[catalog.Keystone.Name]; c.adoptsKeystone() && named && keystone.On() {
		return engine.Blocked(engine.ReasonInvalidSpec, "spec.services.keystone would have no effect on the existing one in spec.infrastructure.keystone: remove it")
	}
	if c.Spec.Network.ExternalNetwork != "" && !c.service(catalog.Neutron.Name).enabled {
		return engine.Blocked("DependencyMissing", "spec.network.externalNetwork needs neutron: enable spec.services.neutron, or remove the network")
	}
	return cmp.Or(c.checkCompute(), c.checkStorage())
}

func (c *cloud) checkService(s service) error {
	if s.overlay.has("deletionPolicy") {
		return engine.Blocked(engine.ReasonInvalidSpec, "%s.deletionPolicy would not cover the service's database: use spec.deletionPolicy", s.field)
	}
	if _, set := s.overlay["tls"]; set {
		return engine.Blocked(engine.ReasonInvalidSpec, "%s.tls would not reach the service's clients: use spec.global.tls", s.field)
	}
	if s.enabled && s.storesInSwift() && !c.service(catalog.Swift.Name).enabled && !c.adoptsKeystone() {
		return engine.Blocked("DependencyMissing", "%s.storage needs swift: enable spec.services.swift, or keep the images elsewhere", s.field)
	}
	return c.checkRequired(s)
}

func (c *cloud) checkRequired(s service) error {
	for _, name := range s.Requires {
		if needed := c.service(name); s.enabled && !needed.enabled && !s.bringsOwn(name) && (name != catalog.Keystone.Name || !c.adoptsKeystone()) {
			if needed.skipped != nil {
				return fmt.Errorf("%s needs %s, and %w", s.Name, name, needed.skipped)
			}
			return engine.Blocked("DependencyMissing", "%s needs %s: enable %s, or disable %s", s.Name, name, needed.field, s.field)
		}
	}
	return nil
}

func (c *cloud) service(name string) service {
	return c.services[slices.IndexFunc(c.services, func(s service) bool { return s.Name == name })]
}

func (c *cloud) enabled() []service {
	return slices.DeleteFunc(slices.Clone(c.services), func(s service) bool { return !s.enabled })
}

func (c *cloud) disabled() []service {
	return slices.DeleteFunc(slices.Clone(c.services), func(s service) bool { return s.enabled })
}

func (c *cloud) anyEnabled(matches func(service) bool) bool {
	return slices.ContainsFunc(c.enabled(), matches)
}

func (c *cloud) needsMariaDB() bool { return c.anyEnabled(service.sharesDatabase) }

func (c *cloud) needsCache() bool { return c.anyEnabled(service.Serves) }

func (c *cloud) needsBroker() bool { return c.anyEnabled(service.sharesBroker) }

func (c *cloud) usesKORC() bool { return c.Spec.KORC.Enabled == nil || *c.Spec.KORC.Enabled }

func (c *cloud) deletionPolicy() commonv1.DeletionPolicy {
	return cmp.Or(c.Spec.DeletionPolicy, commonv1.DeletionPolicyRetain)
}

func (c *cloud) deletesData() bool { return c.Spec.DeletionPolicy == commonv1.DeletionPolicyDelete }

// child names one of the ControlPlane's children.
func (c *cloud) child(suffix string) string { return c.Name + "-" + suffix }

func (c *cloud) childMeta(suffix string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: c.Namespace, Name: c.child(suffix)}
}

func (c *cloud) host(service string) string { return c.settings.ServiceHost(service, c.Namespace) }

// prefix starts the names on a store. An existing server may be shared with other clouds.
func (c *cloud) prefix(store c5c3v1.Cluster) string {
	if store.SecretRef == nil {
		return ""
	}
	return shortened(c.Namespace+"_"+c.Name) + "_"
}

func shortened(prefix string) string {
	const longest = 40 // of the 64 characters in the name of a database or a project
	if digest := engine.Digest(prefix); len(prefix) > longest {
		return prefix[:longest-len(digest)] + digest
	}
	return prefix
}

// once does work outside Kubernetes that cannot be watched, and repeats it only when its input changes.
func (c *cloud) once(work string, input any, do func() error) error {
	digest := engine.Digest(input)
	if c.Status.Completed[work] == digest {
		return nil
	}
	if err := do(); err != nil {
		return err
	}
	c.Status.Complete(work, digest)
	return nil
}
