package engine

import (
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/recorder"
)

// The labels that tie a child to its resource. Unlike an owner reference they cross namespaces,
// and they let a resource that is created again find what was kept.
const (
	ManagedByLabel      = "app.kubernetes.io/managed-by"
	OwnerKindLabel      = "c5c3.io/owner-kind"
	OwnerNamespaceLabel = "c5c3.io/owner-namespace"
	OwnerNameLabel      = "c5c3.io/owner-name"
)

// cluster is one controller's view of Kubernetes.
type cluster struct {
	operator string
	kind     schema.GroupVersionKind
	client   client.Client // uncached
	events   recorder.EventRecorder
	watches  *watches
	// settled maps each owner to the versions of its children that its last pass found in order.
	settled sync.Map
}

func newCluster(mgr manager.Manager, operator string, kind schema.GroupVersionKind, namespaces []string) (*cluster, error) {
	direct, err := client.New(mgr.GetConfig(), client.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(), FieldOwner: operator,
	})
	if err != nil {
		return nil, err
	}
	children, err := addCache(mgr, cache.Options{
		DefaultLabelSelector: labels.SelectorFromSet(labels.Set{ManagedByLabel: operator, OwnerKindLabel: kind.Kind}),
		DefaultTransform:     keepScaleOwners, DefaultNamespaces: CacheOf(namespaces),
	})
	if err != nil {
		return nil, err
	}
	others, err := addCache(mgr, cache.Options{DefaultTransform: keepNameOnly, DefaultNamespaces: CacheOf(namespaces)})
	if err != nil {
		return nil, err
	}
	return &cluster{
		operator: operator, kind: kind, client: direct,
		events: mgr.GetEventRecorder(operator), watches: newWatches(children, others),
	}, nil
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

func (c *cluster) forget(owner types.NamespacedName) {
	c.watches.keepOnly(owner, nil)
	c.settled.Delete(owner)
}

// managedCache makes the manager start a cache before the controllers, and on standby replicas too.
type managedCache struct{ cache.Cache }

func (m managedCache) GetCache() cache.Cache { return m.Cache }

func addCache(mgr manager.Manager, options cache.Options) (cache.Cache, error) {
	options.HTTPClient, options.Scheme, options.Mapper = mgr.GetHTTPClient(), mgr.GetScheme(), mgr.GetRESTMapper()
	created, err := cache.New(mgr.GetConfig(), options)
	if err != nil {
		return nil, err
	}
	return created, mgr.Add(managedCache{created})
}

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
			Namespace: object.Namespace, Name: object.Name, ResourceVersion: object.ResourceVersion,
		}
	}
	return in, nil
}
