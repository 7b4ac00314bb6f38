package controller

import (
	"context"
	"slices"
	"strings"
	"time"

	orcv1 "github.com/k-orc/openstack-resource-controller/v2/api/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups="",resources=persistentvolumeclaims,verbs=deletecollection

// korcPatience is how long K-ORC gets to remove its objects from a Keystone that serves.
const korcPatience = 45 * time.Second

func (c *cloud) isDeleted() bool { return !c.DeletionTimestamp.IsZero() }

// teardown is the reverse of steps. The garbage collector then takes the broker, the cache and the SQL objects.
func (c *cloud) teardown() []engine.Step {
	list := c.removalSteps(c.services)
	if after := engine.Names(list...); c.deletesData() {
		list = append(list, engine.Step{Name: removalStep(mariadbStep), After: after, Run: c.removeMariaDB},
			engine.Step{Name: removalStep("pools"), After: after, Run: removeRookObjects},
			engine.Step{Name: removalStep(authorityStep), After: after, Run: removeAuthority})
	}
	return list
}

// removeIdentity deletes K-ORC's objects. K-ORC releases none without Keystone, even to detach it,
// so when Keystone is down its finalizers are removed here, and what it made stays for a later ControlPlane to adopt.
// With leave, that stays in any case.
func (c *cloud) removeIdentity(ctx context.Context, p *engine.Pass, leave bool) error {
	keystone, err := c.observe(ctx, p, c.service(catalog.Keystone.Name))
	if err != nil {
		return err
	}
	var left []string
	for _, kind := range korcKinds {
		err := eachChild(ctx, p, kind, func(object *unstructured.Unstructured) error {
			left = append(left, kind.Kind+" "+object.GetName())
			deleted := object.GetDeletionTimestamp()
			if deleted.IsZero() {
				if leave && fields(object.Object).text("spec", "managementPolicy") == string(orcv1.ManagementPolicyManaged) {
					if err := setField(ctx, p, object, string(orcv1.OnDeleteDetach), "spec", "managedOptions", "onDelete"); err != nil {
						return err
					}
				}
				return p.Delete(ctx, object)
			}
			if patience := time.Until(deleted.Add(korcPatience)); patience > 0 && !leave && (c.adoptsKeystone() || keystone.is(commonv1.ConditionReady)) {
				p.RecheckAfter(patience)
				return nil
			}
			return releaseFromKORC(ctx, p, object)
		})
		if err != nil {
			return err
		}
	}
	if len(left) > 0 {
		return engine.Waiting("Removing", "K-ORC %s is being deleted", left[0])
	}
	return eachChild(ctx, p, steps.SecretKind, func(secret *unstructured.Unstructured) error { return releaseFromKORC(ctx, p, secret) })
}

func setField(ctx context.Context, p *engine.Pass, object *unstructured.Unstructured, value string, path ...string) error {
	if fields(object.Object).text(path...) == value {
		return nil
	}
	patch := client.MergeFrom(object.DeepCopy())
	fields(object.Object).set(value, path...)
	return client.IgnoreNotFound(p.Client().Patch(ctx, object, patch))
}

// releaseFromKORC removes K-ORC's finalizers, and no one else's.
func releaseFromKORC(ctx context.Context, p *engine.Pass, object *unstructured.Unstructured) error {
	others := slices.DeleteFunc(object.GetFinalizers(), func(name string) bool { return strings.HasPrefix(name, orcv1.GroupName+"/") })
	if len(others) == len(object.GetFinalizers()) {
		return nil
	}
	patch := client.MergeFromWithOptions(object.DeepCopy(), client.MergeFromWithOptimisticLock{})
	object.SetFinalizers(others)
	return client.IgnoreNotFound(p.Client().Patch(ctx, object, patch))
}

// removeMariaDB deletes the server, and the volumes that mariadb-operator would leave.
func (c *cloud) removeMariaDB(ctx context.Context, p *engine.Pass) error {
	err := eachChild(ctx, p, mariadbKind, func(server *unstructured.Unstructured) error {
		// The claims first, while the server shows that they are ours. They stay until its pods are gone.
		err := p.Client().DeleteAllOf(ctx, &corev1.PersistentVolumeClaim{}, client.InNamespace(c.Namespace),
			client.MatchingLabels{workload.AppLabel: "mariadb", workload.InstanceLabel: server.GetName()})
		if err != nil {
			return err
		}
		return p.Delete(ctx, server)
	})
	if err != nil {
		return err
	}
	return deleteSecrets(ctx, p, mariadbStep)
}

func eachChild(ctx context.Context, p *engine.Pass, kind schema.GroupVersionKind, do func(*unstructured.Unstructured) error) error {
	children, err := p.Children(ctx, kind)
	for i := range children {
		err = engine.MostUrgent(err, do(&children[i]))
	}
	return err
}
