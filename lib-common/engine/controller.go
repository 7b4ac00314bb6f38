package engine

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,verbs=list;watch
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// Finalizer holds a resource until its Teardown steps are done.
const Finalizer = "c5c3.io/teardown"

const (
	workers     = 8
	passTimeout = 2 * time.Minute
	maxBackOff  = 30 * time.Second

	// specStep stands in for the list of steps of a resource that has none, because its spec is refused.
	specStep = "spec"
)

// Resource is a c5c3 custom resource.
type Resource interface {
	client.Object
	// CommonStatus returns the part of the status that the engine writes.
	CommonStatus() *commonv1.Status
}

// Controller reconciles the resources of one kind. T is a pointer to its Go type.
type Controller[T Resource] struct {
	// Operator is the field manager, and the managed-by label of every child.
	Operator string
	// Steps lists the resource's work. It is called anew for each pass, so its steps may share variables.
	// An error is reported as that of a step, and nothing is run or pruned.
	Steps func(T) ([]Step, error)
	// Teardown, if set, lists the work between the resource's deletion and the garbage collector's turn.
	// A resource gets the finalizer once that list is not empty.
	Teardown func(T) []Step
	// Ignores, if set, picks the resources whose status another controller writes.
	Ignores func(T) bool
	// Prunes lists the kinds whose children are deleted when every required step is done and none has applied them.
	Prunes []schema.GroupVersionKind
}

// Runner is a Controller of any kind.
type Runner interface {
	// Register adds the controller to a manager. If namespaces are named, it reads and writes in no others.
	Register(mgr manager.Manager, namespaces ...string) error
	// Rehearse returns the controller as it works on a stage.
	Rehearse(Stage) (reconcile.Reconciler, error)
	// NewResource returns an empty resource of the controller's kind.
	NewResource() Resource
	// Check returns what the controller refuses in a resource before it has read anything else.
	Check(Resource) error
}

// NewResource implements Runner.
func (Controller[T]) NewResource() Resource { return newResource[T]() }

// Check implements Runner.
func (c Controller[T]) Check(resource Resource) error {
	_, err := c.Steps(resource.(T))
	return err
}

// Register implements Runner.
func (c Controller[T]) Register(mgr manager.Manager, namespaces ...string) error {
	kind, err := apiutil.GVKForObject(newResource[T](), mgr.GetScheme())
	if err != nil {
		return err
	}
	cluster, err := newLocalCluster(mgr, c.Operator, kind, namespaces)
	if err != nil {
		return err
	}
	cluster.watches.controller, err = builder.ControllerManagedBy(mgr).
		For(newResource[T](), builder.OnlyMetadata, builder.WithPredicates(predicate.Or[client.Object](
			predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{}))).
		WatchesRawSource(cluster.remotes).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: workers,
			ReconciliationTimeout:   passTimeout,
			RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](
				50*time.Millisecond, maxBackOff),
		}).
		Build(&reconciler[T]{c, cluster})
	return err
}

func newResource[T Resource]() T { return reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T) }

type reconciler[T Resource] struct {
	Controller[T]
	*cluster
}

func (r *reconciler[T]) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	// Not from a cache: the status records what must not be done twice.
	resource := newResource[T]()
	if err := r.client.Get(ctx, request.NamespacedName, resource); err != nil {
		if apierrors.IsNotFound(err) {
			r.forget(request.NamespacedName)
			r.remotes.keepOnly(request.NamespacedName, nil)
		}
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}

	deleted := !resource.GetDeletionTimestamp().IsZero()
	if (deleted && !controllerutil.ContainsFinalizer(resource, Finalizer)) || (r.Ignores != nil && r.Ignores(resource)) {
		return reconcile.Result{}, nil
	}
	if !deleted && r.Teardown != nil && len(r.Teardown(resource)) > 0 {
		if err := r.changeFinalizer(ctx, resource, controllerutil.AddFinalizer); err != nil {
			return reconcile.Result{}, err
		}
	}

	before := resource.DeepCopyObject().(Resource)
	if reason, end := pauseOf(resource); !deleted && end != "" {
		setCondition(resource, commonv1.ConditionPaused, metav1.ConditionTrue, reason, "nothing is changed until "+end)
		gauges.update(refTo(r.kind, resource), resource, nil, nil)
		return reconcile.Result{}, r.writeStatus(ctx, before, resource)
	}

	pass := r.newPass(resource)
	defer pass.close()
	var results []result
	if deleted {
		if r.Teardown != nil {
			results = run(ctx, pass, r.Teardown(resource))
		}
		if allDone(results) {
			return reconcile.Result{}, client.IgnoreNotFound(r.changeFinalizer(ctx, resource, controllerutil.RemoveFinalizer))
		}
	} else {
		results = r.converge(ctx, pass, resource)
	}

	report(resource, results, pass.warnings)
	gauges.update(refTo(r.kind, resource), resource, pass.measures, results)
	if err := errors.Join(r.writeStatus(ctx, before, resource), failures(results)); err != nil {
		return reconcile.Result{}, err
	}
	priority := 0
	if allDone(results) {
		// In a fleet, an event must not queue behind the routine checks of others.
		priority = handler.LowPriority
	}
	return reconcile.Result{RequeueAfter: pass.recheck, Priority: &priority}, nil
}

// pauseOf says what ends a resource's pause, and nothing if it has none.
func pauseOf(resource Resource) (reason, end string) {
	if resource.GetAnnotations()[commonv1.PausedAnnotation] == "true" {
		return commonv1.ConditionPaused, "the annotation " + commonv1.PausedAnnotation + " is removed"
	}
	return "Held", resource.GetAnnotations()[commonv1.HeldAnnotation]
}

func (r *reconciler[T]) converge(ctx context.Context, pass *Pass, resource T) []result {
	steps, err := r.Steps(resource)
	if err != nil {
		return []result{{step: Step{Name: specStep}, outcome: OutcomeOf(err)}}
	}
	results := run(ctx, pass, steps)
	if !allDone(required(results)) {
		return results
	}
	resource.CommonStatus().SecretsInUse = pass.inUse
	if err := pass.prune(ctx, r.Prunes, results); err != nil {
		results = append(results, result{step: Step{Name: "prune"}, outcome: OutcomeOf(err)})
	}
	if err := pass.pruneRemotes(ctx, r.Prunes, results); err != nil {
		results = append(results, result{step: Step{Name: "prune-remotes", Optional: true}, outcome: OutcomeOf(err)})
	}
	return results
}

func (r *reconciler[T]) changeFinalizer(ctx context.Context, resource T, change func(client.Object, string) bool) error {
	before := resource.DeepCopyObject().(client.Object)
	if !change(resource, Finalizer) {
		return nil
	}
	// A merge patch replaces the whole list; the lock keeps other people's finalizers.
	return r.client.Patch(ctx, resource, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}

func failures(results []result) error {
	var errs []error
	for _, r := range results {
		if r.outcome != nil && r.outcome.State == StateFailed {
			errs = append(errs, fmt.Errorf("step %s: %w", r.step.Name, r.outcome))
		}
	}
	return errors.Join(errs...)
}
