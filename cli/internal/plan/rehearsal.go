// Package plan says what applying a file would do. It runs the operators' own controllers, on a copy of the cluster in memory.
package plan

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/c5c3/c5c3/cli/internal/kube"
	"github.com/c5c3/c5c3/cli/operators"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/steps"
	orchestrator "github.com/c5c3/c5c3/orchestrator/controller"
)

// mostPasses is several times what the upgrade of a cloud with every service takes.
const mostPasses = 5000

// rehearsal is one run of the controllers.
type rehearsal struct {
	local *overlay
	// overlays has the local one, and one for each pool's cluster, with what has been settled there.
	overlays    map[*overlay]map[key]*unstructured.Unstructured
	controllers map[schema.GroupVersionKind]reconcile.Reconciler
	// absent names the operator of each kind that has none in the cluster.
	absent map[schema.GroupVersionKind]string
	// subjects are the files' own resources.
	subjects []key
	journal
}

// Make plans the applying of some objects, which are in the cluster's chosen namespace or in none.
func Make(ctx context.Context, cluster *kube.Cluster, objects []*unstructured.Unstructured) (*Plan, error) {
	deployments, err := cluster.Deployments(ctx, kube.OurDeployments)
	if err != nil && !apierrors.IsForbidden(err) {
		return nil, err
	}
	_, redactor, err := cluster.Secrets(ctx)
	if err != nil {
		return nil, fmt.Errorf("a plan renders the services' configuration, and so has to read their Secrets: %w", err)
	}
	var plans [2]*Plan
	for i, applying := range []bool{true, false} {
		r, err := newRehearsal(cluster, deployments)
		if err == nil {
			err = r.run(ctx, objects, applying)
		}
		if err != nil {
			return nil, err
		}
		plans[i] = r.plan(redactor)
	}
	plan, anyway := plans[0], plans[1]
	if count := len(anyway.Objects) + len(anyway.Jobs); count > 0 {
		plan.Notes = append(plan.Notes, fmt.Sprintf("Even without this file there would be changes (%d): the cloud is in the middle of one, or its operators are of another version than this c5c3ctl.", count))
	}
	if len(deployments) == 0 {
		plan.Notes = append(plan.Notes, "The operators' Deployments cannot be seen, so their flags are taken to be the defaults.")
	}
	return plan, nil
}

func newRehearsal(cluster *kube.Cluster, deployments []appsv1.Deployment) (*rehearsal, error) {
	r := &rehearsal{
		overlays: map[*overlay]map[key]*unstructured.Unstructured{}, controllers: map[schema.GroupVersionKind]reconcile.Reconciler{},
		absent: map[schema.GroupVersionKind]string{},
	}
	systems, scheme := outside{r.risk}, runtime.NewScheme()
	all := append(operators.OfServices(), orchestrator.OperatorWith(systems))
	err := clientgoscheme.AddToScheme(scheme)
	for _, o := range all {
		err = errors.Join(err, o.AddToScheme(scheme))
	}
	if err != nil {
		return nil, err
	}

	byHost := map[string]*overlay{}
	over := func(host string, live client.Client) *overlay {
		if byHost[host] == nil {
			o := newOverlay(live, scheme, cluster.Namespaces())
			o.observe = func(before, after *unstructured.Unstructured) { r.record(o, before, after) }
			byHost[host], r.overlays[o] = o, map[key]*unstructured.Unstructured{}
		}
		return byHost[host]
	}
	r.local = over("", cluster)
	stage := engine.Stage{Client: r.local, Events: r, Remote: func(config *rest.Config) (client.Client, error) {
		config = rest.CopyConfig(config)
		config.Timeout = remoteTimeout
		there, err := kube.Connect(config, "")
		if err != nil {
			return nil, err
		}
		return over(config.Host+" "+engine.Digest(config.BearerToken, config.CertData), there), nil
	}}

	for _, o := range all {
		deployment := kube.Operator{Name: o.Name}.In(deployments)
		settings := settingsOf(deployment)
		settings.Probes = systems
		for _, controller := range o.Controllers(settings) {
			kind, err := r.local.GroupVersionKindFor(controller.NewResource())
			if err == nil {
				r.controllers[kind], err = controller.Rehearse(stage)
			}
			if err != nil {
				return nil, err
			} else if deployment == nil && len(deployments) > 0 {
				r.absent[kind] = o.Name
			}
		}
	}
	return r, nil
}

const remoteTimeout = 10 * time.Second

func settingsOf(deployment *appsv1.Deployment) operator.Settings {
	settings := operator.DefaultSettings()
	settings.HomeNamespace = metav1.NamespaceDefault
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	settings.Bind(flags)
	if deployment != nil {
		for _, arg := range deployment.Spec.Template.Spec.Containers[0].Args {
			_ = flags.Parse([]string{arg}) // The others are the manager's own.
		}
	}
	return settings
}

// isApplier picks the managers whose fields the next apply takes back. Those of kubectl edit or patch stay.
func isApplier(entry metav1.ManagedFieldsEntry) bool {
	return entry.Operation == metav1.ManagedFieldsOperationApply || slices.Contains([]string{"kubectl-client-side-apply", "helm"}, entry.Manager)
}

func (r *rehearsal) run(ctx context.Context, objects []*unstructured.Unstructured, applying bool) error {
	for _, object := range objects {
		r.subjects = append(r.subjects, keyOf(object))
		_, err := r.local.find(ctx, keyOf(object))
		if err == nil && applying {
			err = r.local.apply(ctx, object.DeepCopy(), isApplier)
		}
		if err != nil {
			return err
		}
	}
	// Each resource has a pass whenever anything has been written since its last.
	seen := map[key]int{}
	for passes, busy := 0, true; busy; {
		busy = false
		for _, resource := range r.resources() {
			for k := keyOf(resource); seen[k] != r.writes()+1; passes++ {
				if err := ctx.Err(); err != nil || passes > mostPasses {
					return cmp.Or(err, fmt.Errorf("the rehearsal of %s does not come to rest", k))
				}
				seen[k], busy = r.writes()+1, true
				// A step's failure is in the resource's status.
				_, _ = r.controllers[k.kind].Reconcile(ctx, reconcile.Request{NamespacedName: k.ObjectKey})
				for o, settled := range r.overlays {
					if err := o.settle(ctx, settled); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

func (r *rehearsal) writes() (count int) {
	for o := range r.overlays {
		count += o.writes
	}
	return count
}

// resources lists the subjects, and their services. A rotation is left out: it follows the clock, and no file.
func (r *rehearsal) resources() []*unstructured.Unstructured {
	return r.local.known(func(k key, object *unstructured.Unstructured) bool {
		labels := object.GetLabels()
		isService := strings.HasSuffix(k.kind.Group, ".c5c3.io") && slices.Contains(r.subjects, key{
			kube.ControlPlaneKind, client.ObjectKey{Namespace: labels[engine.OwnerNamespaceLabel], Name: labels[engine.OwnerNameLabel]},
		}) && labels[engine.OwnerKindLabel] == kube.ControlPlaneKind.Kind
		return r.controllers[k.kind] != nil && (isService || slices.Contains(r.subjects, k))
	})
}

// Eventf takes the operators' warnings about data.
func (r *rehearsal) Eventf(object, _ runtime.Object, eventType, reason, _, note string, args ...any) {
	if eventType == corev1.EventTypeWarning && reason == steps.ReasonDataAtRisk {
		r.risk(object.(client.Object).GetName() + ": " + fmt.Sprintf(note, args...))
	}
}

// AnnotatedEventf is for the interface alone.
func (r *rehearsal) AnnotatedEventf(object, related runtime.Object, _ map[string]string, eventType, reason, action, note string, args ...any) {
	r.Eventf(object, related, eventType, reason, action, note, args...)
}
