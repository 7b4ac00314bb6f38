package engine

import (
	"net/http"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/recorder"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// The labels that tie a child to its resource. Unlike an owner reference they cross namespaces,
// and they let a resource that is created again find what was kept.
const (
	ManagedByLabel      = "app.kubernetes.io/managed-by"
	OwnerKindLabel      = "c5c3.io/owner-kind"
	OwnerNamespaceLabel = "c5c3.io/owner-namespace"
	OwnerNameLabel      = "c5c3.io/owner-name"
)

// missedFor is how long a kind that was not installed counts as having no children.
const missedFor = time.Minute

// cluster is one controller's view of Kubernetes.
type cluster struct {
	operator string
	kind     schema.GroupVersionKind
	client   client.Client // uncached
	events   recorder.EventRecorder
	watches  *watches
	// children and hypervisors are read from the watches' caches, but in a rehearsal.
	children, hypervisors client.Reader
	rehearsing            bool
	// settled maps each owner to the versions of its children that its last pass found in order.
	settled sync.Map
	// served has the kinds that the cluster is known to have, and missed the time at which each other was last looked for.
	served, missed sync.Map
	// isRemote is set for any but the resources' own cluster, and remotes for that one.
	isRemote bool
	remotes  *remotes
}

// connection is what a cluster is made from.
type connection struct {
	config           *rest.Config
	asking, watching *http.Client
	scheme           *runtime.Scheme
	mapper           meta.RESTMapper
	start            func(cache.Cache) error
}

func newLocalCluster(mgr manager.Manager, operator string, kind schema.GroupVersionKind, namespaces []string) (*cluster, error) {
	c, err := newCluster(connection{
		mgr.GetConfig(), mgr.GetHTTPClient(), mgr.GetHTTPClient(), mgr.GetScheme(), mgr.GetRESTMapper(),
		func(created cache.Cache) error { return mgr.Add(managedCache{created}) },
	}, operator, kind, namespaces)
	if err == nil {
		c.events, c.remotes = mgr.GetEventRecorder(operator), &remotes{local: c, byDigest: map[string]*remote{}}
		c.remotes.open = c.remotes.connect
	}
	return c, err
}

func newCluster(via connection, operator string, kind schema.GroupVersionKind, namespaces []string) (*cluster, error) {
	direct, err := client.New(via.config, client.Options{HTTPClient: via.asking, Scheme: via.scheme, Mapper: via.mapper, FieldOwner: operator})
	if err != nil {
		return nil, err
	}
	add := func(options cache.Options) (created cache.Cache) {
		options.HTTPClient, options.Scheme, options.Mapper = via.watching, via.scheme, via.mapper
		if err == nil {
			created, err = cache.New(via.config, options)
		}
		if err == nil {
			err = via.start(created)
		}
		return created
	}
	watches := newWatches(add(cache.Options{
		DefaultLabelSelector: childrenOf(operator, kind),
		DefaultTransform:     keepScaleOwners, DefaultNamespaces: CacheOf(namespaces),
	}), add(cache.Options{DefaultTransform: keepNameOnly, DefaultNamespaces: CacheOf(namespaces)}),
		add(cache.Options{DefaultTransform: keepNodeBasics, DefaultLabelSelector: hypervisorNodes()}))
	return &cluster{operator: operator, kind: kind, client: direct, watches: watches, children: watches.children, hypervisors: watches.nodes}, err
}

func childrenOf(operator string, kind schema.GroupVersionKind) labels.Selector {
	return labels.SelectorFromSet(labels.Set{ManagedByLabel: operator, OwnerKindLabel: kind.Kind})
}

func hypervisorNodes() labels.Selector {
	selector, _ := labels.Parse(commonv1.HypervisorLabel) // A label's name is a selector.
	return selector
}

// CacheOf limits a cache to some namespaces, or to none in particular.
func CacheOf(namespaces []string) (limits map[string]cache.Config) {
	for _, namespace := range namespaces {
		if limits == nil {
			limits = map[string]cache.Config{}
		}
		limits[namespace] = cache.Config{}
	}
	return limits
}

// serves fails with a NoMatchError for a kind that is not installed. The mapper would search all of its groups each time.
func (c *cluster) serves(kind schema.GroupVersionKind) error {
	if _, known := c.served.Load(kind); known {
		return nil
	}
	_, err := c.client.RESTMapper().RESTMapping(kind.GroupKind(), kind.Version)
	if err == nil {
		c.served.Store(kind, true)
	}
	return err
}

// mayHaveChildren spares a pass the API server's discovery for each optional kind. Our own first child marks its kind as served.
func (c *cluster) mayHaveChildren(kind schema.GroupVersionKind) (bool, error) {
	if _, known := c.served.Load(kind); known {
		return true, nil
	}
	if at, found := c.missed.Load(kind); found && time.Since(at.(time.Time)) < missedFor {
		return false, nil
	}
	err := c.serves(kind)
	if meta.IsNoMatchError(err) {
		c.missed.Store(kind, time.Now())
		return false, nil
	}
	return err == nil, err
}

func (c *cluster) forget(owner types.NamespacedName) {
	c.watches.keepOnly(owner, nil)
	c.settled.Delete(owner)
	if !c.isRemote {
		gauges.remove(ref{c.kind.GroupKind(), owner})
	}
}

// managedCache makes the manager start a cache before the controllers, and on standby replicas too.
type managedCache struct{ cache.Cache }

func (m managedCache) GetCache() cache.Cache { return m.Cache }

// keepScaleOwners drops the bulky managed fields, but for those that show an autoscaler at work.
func keepScaleOwners(in any) (any, error) {
	if object, err := meta.Accessor(in); err == nil {
		object.SetManagedFields(slices.DeleteFunc(object.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
			return entry.Subresource != "scale"
		}))
	}
	return in, nil
}

// keepNameOnly drops annotations too, since kubectl apply copies a Secret's data into one.
func keepNameOnly(in any) (any, error) {
	if object, ok := in.(*metav1.PartialObjectMetadata); ok {
		object.ObjectMeta = metav1.ObjectMeta{
			Namespace: object.Namespace, Name: object.Name, ResourceVersion: object.ResourceVersion, Generation: object.Generation,
		}
	}
	return in, nil
}
