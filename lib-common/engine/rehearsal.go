package engine

import (
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/recorder"
)

// Stage is where a controller rehearses. It runs its real steps there, watches nothing, and works when it is called.
type Stage struct {
	// Client takes the controller's reads and writes.
	Client client.Client
	// Remote returns the client that stands in for another cluster.
	Remote func(*rest.Config) (client.Client, error)
	Events recorder.EventRecorder
}

// Rehearse implements Runner.
func (c Controller[T]) Rehearse(stage Stage) (reconcile.Reconciler, error) {
	kind, err := stage.Client.GroupVersionKindFor(newResource[T]())
	if err != nil {
		return nil, err
	}
	on := func(through client.Client) *cluster {
		through = client.WithFieldOwner(through, c.Operator)
		return &cluster{
			operator: c.Operator, kind: kind, client: through, events: stage.Events, watches: newWatches(nil, nil, nil), rehearsing: true,
			children: selection{through, childrenOf(c.Operator, kind)}, hypervisors: selection{through, hypervisorNodes()},
		}
	}
	local := on(stage.Client)
	local.remotes = &remotes{local: local, byDigest: map[string]*remote{}, open: func(config *rest.Config) (*remote, error) {
		there, err := stage.Remote(config)
		if err != nil {
			return nil, err
		}
		r := &remote{cluster: on(there), stop: func() {}, checked: make(chan struct{}), users: sets.New[types.NamespacedName]()}
		r.isRemote, r.fault = true, r.check(context.Background())
		close(r.checked)
		return r, nil
	}}
	return &reconciler[T]{c, local}, nil
}

// Rehearsing reports whether the pass runs on a Stage. Nothing outside Kubernetes may then be changed, or can be asked.
func (p *Pass) Rehearsing() bool { return p.cluster.rehearsing }

// selection reads what a cache with this selector would hold.
type selection struct {
	client.Reader
	selector labels.Selector
}

func (s selection) Get(ctx context.Context, key client.ObjectKey, object client.Object, opts ...client.GetOption) error {
	err := s.Reader.Get(ctx, key, object, opts...)
	if err == nil && !s.selector.Matches(labels.Set(object.GetLabels())) {
		return apierrors.NewNotFound(schema.GroupResource{}, key.Name)
	}
	return err
}

func (s selection) List(ctx context.Context, list client.ObjectList, opts ...client.ListOption) error {
	wanted, _ := s.selector.Requirements()
	if byOwner := new(client.ListOptions).ApplyOptions(opts).FieldSelector; byOwner != nil {
		owner, _ := byOwner.RequiresExactMatch(ownerIndex)
		namespace, name, _ := strings.Cut(owner, "/")
		more, _ := labels.SelectorFromSet(labels.Set{OwnerNamespaceLabel: namespace, OwnerNameLabel: name}).Requirements()
		wanted = slices.Concat(wanted, more)
	}
	return s.Reader.List(ctx, list, client.MatchingLabelsSelector{Selector: labels.NewSelector().Add(wanted...)})
}
