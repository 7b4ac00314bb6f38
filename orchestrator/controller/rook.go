package controller

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
)

// +kubebuilder:rbac:groups=ceph.rook.io,resources=cephclusters,verbs=get;list;watch
// +kubebuilder:rbac:groups=ceph.rook.io,resources=cephblockpools;cephclients,verbs=get;list;watch;create;patch;delete

const (
	rookPool, rookClient = "CephBlockPool", "CephClient"
	rookReplicas         = 3
)

// provisionWithRook applies the pools and the client as data, so that only a teardown under the policy Delete removes them.
func (c *cloud) provisionWithRook(ctx context.Context, p *engine.Pass, k cephCluster) (ceph.Login, error) {
	namespace := cmp.Or(string(k.Provision.Rook.Namespace), c.Namespace)
	if err := ceph.ReadShared(ctx, p, ceph.RookObject("CephCluster", namespace, string(k.Provision.Rook.Name))); err != nil {
		return ceph.Login{}, err
	}
	for _, name := range append(k.poolNames(), string(k.User)) {
		if !strings.HasPrefix(name, cephPrefix(c.Namespace)) {
			return ceph.Login{}, engine.Blocked(engine.ReasonInvalidSpec, "the name %s must start with %q, so that it cannot be someone else's", name, cephPrefix(c.Namespace))
		}
	}

	var answers []error
	apply := func(object *unstructured.Unstructured, spec fields) {
		object.Object["spec"] = map[string]any(fieldsOf(spec))
		err := p.Apply(ctx, object, engine.Data)
		if err == nil {
			err = ceph.AwaitRook(object)
		} else if engine.OutcomeOf(err).Reason == "Terminating" && object.GetKind() == rookPool {
			err = engine.Blocked("Terminating", "%v, and Rook holds a pool until its images are gone: remove them with `rbd rm`, or name other pools", err)
		}
		answers = append(answers, err)
	}
	replicas := cmp.Or(k.Provision.Replicas, rookReplicas)
	for _, name := range k.poolNames() {
		apply(ceph.RookObject(rookPool, namespace, name), fields{
			"application": k.application(name), "replicated": fields{"size": replicas, "requireSafeReplicaSize": replicas > 1},
		})
	}
	// Rights on a pool that is someone else's object must not be granted.
	if err := engine.MostUrgent(answers...); err != nil && engine.OutcomeOf(err).State != engine.StateWaiting {
		return ceph.Login{}, err
	}

	rights, err := rookRights(ctx, p, namespace, k.poolNames())
	if err != nil {
		return ceph.Login{}, err
	}
	user := ceph.RookObject(rookClient, namespace, string(k.User))
	user.SetAnnotations(map[string]string{commonv1.AllowedNamespacesAnnotation: c.Namespace})
	apply(user, fields{
		"caps": fields{"mon": "profile rbd", "osd": rights, "mgr": strings.Join(append([]string{rights}, k.shareRights()...), ", ")},
		// Our images' Ceph 18 knows no other.
		"security": fields{"cephx": fields{"keyType": "aes"}},
	})
	if err := engine.MostUrgent(answers...); err != nil {
		return ceph.Login{}, err
	}
	data, err := ceph.ReadRookClient(ctx, p, namespace, user.GetName())
	if err != nil {
		return ceph.Login{}, err
	}
	return ceph.LoginOf("the login of CephClient "+user.GetName(), data)
}

// rookRights cover each of the cloud's pools there: a clone reads from its image's pool, and a pool that has left the spec may be in use.
func rookRights(ctx context.Context, p *engine.Pass, namespace string, pools []string) (string, error) {
	children, err := p.Children(ctx, ceph.RookKind(rookPool))
	for _, child := range children {
		if child.GetNamespace() == namespace {
			pools = append(pools, child.GetName())
		}
	}
	slices.Sort(pools)
	return "profile rbd pool=" + strings.Join(slices.Compact(pools), ", profile rbd pool="), err
}

// removeRookObjects does not wait: Rook keeps a pool for as long as it holds an image.
func removeRookObjects(ctx context.Context, p *engine.Pass) error {
	remove := func(object *unstructured.Unstructured) error { return p.Delete(ctx, object) }
	return engine.MostUrgent(eachChild(ctx, p, ceph.RookKind(rookClient), remove), eachChild(ctx, p, ceph.RookKind(rookPool), remove))
}
