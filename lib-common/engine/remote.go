package engine

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/c5c3/c5c3/lib-common/probe"
)

// remoteTimeout keeps a cluster that has stopped answering from using up the time of a pass.
const remoteTimeout = 10 * time.Second

// In returns the pass as it works in another cluster, where children are applied, watched and pruned as they are here.
// It answers at once while that cluster is unreachable, and wakes the owner when that changes.
func (p *Pass) In(ctx context.Context, kubeconfig Kubeconfig) (*Pass, error) {
	if entered := p.entered[kubeconfig.digest]; entered != nil {
		return entered, nil
	}
	p.using.Insert(kubeconfig.digest)
	r, err := p.cluster.remotes.join(p.key, kubeconfig)
	if err != nil {
		return nil, err
	}
	select {
	case <-r.checked:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if fault := p.cluster.remotes.faultOf(r); fault != "" {
		return nil, Waiting(ReasonUnreachable, "its cluster at %s cannot be used: %s", kubeconfig.config.Host, fault)
	}
	there := r.newPass(p.Owner)
	there.notes = p.notes
	p.entered[kubeconfig.digest] = there
	return there, nil
}

// remotes are the other clusters that a controller's resources use. A renewed kubeconfig is another one.
type remotes struct {
	local *cluster
	open  func(*rest.Config) (*remote, error)
	// ctx and queue are the running controller's.
	ctx   context.Context
	queue workqueue.TypedRateLimitingInterface[reconcile.Request]

	mutex    sync.Mutex
	byDigest map[string]*remote
}

type remote struct {
	*cluster
	stop context.CancelFunc
	// checked is closed once fault means something.
	checked chan struct{}
	fault   string
	users   sets.Set[types.NamespacedName]
}

// Start implements source.Source.
func (rs *remotes) Start(ctx context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	rs.mutex.Lock()
	defer rs.mutex.Unlock()
	rs.ctx, rs.queue = ctx, queue
	return nil
}

func (rs *remotes) String() string { return "other clusters" }

func (rs *remotes) join(user types.NamespacedName, kubeconfig Kubeconfig) (r *remote, err error) {
	rs.mutex.Lock()
	defer rs.mutex.Unlock()
	if r = rs.byDigest[kubeconfig.digest]; r == nil {
		if r, err = rs.open(kubeconfig.config); err != nil {
			return nil, Blocked("KubeconfigInvalid", "its kubeconfig cannot be used: %v", err)
		}
		rs.byDigest[kubeconfig.digest] = r
	}
	r.users.Insert(user)
	return r, nil
}

// keepOnly leaves whatever else the user had joined, and stops what no one uses.
func (rs *remotes) keepOnly(user types.NamespacedName, digests sets.Set[string]) {
	rs.mutex.Lock()
	defer rs.mutex.Unlock()
	for digest, r := range rs.byDigest {
		if digests.Has(digest) {
			continue
		}
		r.forget(user)
		if r.users.Delete(user).Len() == 0 {
			r.stop()
			delete(rs.byDigest, digest)
		}
	}
}

func (rs *remotes) faultOf(r *remote) string {
	rs.mutex.Lock()
	defer rs.mutex.Unlock()
	return r.fault
}

// connect sends no request.
func (rs *remotes) connect(config *rest.Config) (*remote, error) {
	watching, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	asking := &http.Client{Transport: watching.Transport, Timeout: remoteTimeout}
	mapper, err := apiutil.NewDynamicRESTMapper(config, asking)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(rs.ctx)
	c, err := newCluster(connection{config, asking, watching, rs.local.client.Scheme(), mapper, func(created cache.Cache) error {
		go func() {
			if err := created.Start(ctx); err != nil {
				log.FromContext(ctx).Error(err, "a cache has stopped", "cluster", config.Host)
			}
		}()
		if !created.WaitForCacheSync(ctx) { // It has nothing to load yet.
			return ctx.Err()
		}
		return nil
	}}, rs.local.operator, rs.local.kind, nil)
	if err != nil {
		stop()
		return nil, err
	}
	c.events, c.watches.controller, c.isRemote = rs.local.events, rs.local.watches.controller, true
	r := &remote{cluster: c, stop: stop, checked: make(chan struct{}), users: sets.New[types.NamespacedName]()}
	go rs.follow(ctx, r)
	return r, nil
}

// follow asks on a timer, since a watch looks the same whether nothing happens or nothing arrives.
func (rs *remotes) follow(ctx context.Context, r *remote) {
	for first := true; first || ctx.Err() == nil; first = false {
		fault := r.check(ctx)
		rs.mutex.Lock()
		if fault != r.fault && !first {
			for user := range r.users {
				rs.queue.Add(reconcile.Request{NamespacedName: user})
			}
		}
		r.fault = fault
		rs.mutex.Unlock()
		if first {
			close(r.checked)
		}
		select {
		case <-ctx.Done():
		case <-time.After(probe.Timeout):
		}
	}
}

func (r *remote) check(ctx context.Context) string {
	nodes := &metav1.PartialObjectMetadataList{}
	nodes.SetGroupVersionKind(nodeKind)
	err := r.client.List(ctx, nodes, client.Limit(1))
	if late, ok := errors.AsType[interface {
		error
		Timeout() bool
	}](err); ok && late.Timeout() {
		return "it does not answer"
	} else if err != nil {
		return probe.Steady(err).Error()
	}
	return ""
}

// bounded limits the wait for a cache, which never fills if the cluster has gone since its last check.
func (c *cluster) bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	if !c.isRemote {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, remoteTimeout)
}
