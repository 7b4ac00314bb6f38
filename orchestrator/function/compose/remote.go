package compose

import (
	"cmp"
	"maps"
	"regexp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"
)

var (
	objectKind         = metav1.TypeMeta{APIVersion: "kubernetes.crossplane.io/v1alpha2", Kind: "Object"}
	providerConfigKind = metav1.TypeMeta{APIVersion: "kubernetes.crossplane.io/v1alpha1", Kind: "ProviderConfig"}
	// Crossplane 2 prefers another group, which 1.20 lacks.
	usageKind = metav1.TypeMeta{APIVersion: "apiextensions.crossplane.io/v1beta1", Kind: "Usage"}

	// refusal is how an API server words what no retry will change.
	refusal = regexp.MustCompile(`is invalid|denied the request|failed to create typed patch object`)
)

const (
	deletionPolicy, orphan = "deletionPolicy", "Orphan"
	deliveryKind           = "SecretDelivery"
	// askedAnnotation tells the state after a change from that before it.
	askedAnnotation = "c5c3.io/composed"

	current        = `object.status.observedGeneration == object.metadata.generation`
	conditionReady = current + ` && object.status.conditions.exists(c, c.type == "Ready" && c.status == "True")`
	phaseReady     = current + ` && object.status.phase == "Ready"`
)

// remote is an object that provider-kubernetes keeps in another cluster.
type remote struct {
	// cluster names the ProviderConfig.
	cluster             string
	apiVersion, kind    string
	namespace, name     string
	labels, annotations map[string]string
	spec                any
	readyWhen           string
	deletedWithClaim    bool
	explain             func(live fields) (poolsv1.Phase, string)
}

// outcome is what provider-kubernetes last saw of a remote.
type outcome struct {
	// live is nil before its creation, and may be from before the last change.
	live  fields
	ready bool
}

// accessTo names a pool's ProviderConfig, and the Secret with its kubeconfig.
func accessTo(pool poolsv1.Name) string { return "cluster-" + string(pool) }

// objectName is also the field manager's, so a claim that comes back owns its old fields.
func (c *composition) objectName(name string) string { return c.id() + "-" + name }

func (r remote) manifest() *unstructured.Unstructured {
	manifest := &unstructured.Unstructured{Object: fields{"apiVersion": r.apiVersion, "kind": r.kind}}
	manifest.SetNamespace(r.namespace)
	manifest.SetName(r.name)
	manifest.SetLabels(r.labels)
	annotations := map[string]string{askedAnnotation: digest([]any{r.labels, r.annotations, r.spec}, 10)}
	maps.Copy(annotations, r.annotations)
	manifest.SetAnnotations(annotations)
	if r.spec != nil {
		manifest.Object["spec"] = r.spec
	}
	return manifest
}

// apply composes a remote, and reports it unless it is ready as asked.
func (c *composition) apply(name string, r remote) outcome {
	manifest, policy := r.manifest(), orphan
	if r.deletedWithClaim {
		policy = "Delete"
	}
	c.add(name, objectKind, c.objectName(name), fields{
		"providerConfigRef": fields{"name": r.cluster}, deletionPolicy: policy, "forProvider": fields{"manifest": manifest.Object},
		"readiness": fields{"policy": "DeriveFromCelQuery", "celQuery": r.readyWhen},
	})

	seen := c.observed[name].Status
	live := unstructured.Unstructured{Object: seen.AtProvider.Manifest}
	phase, reason, problem := poolsv1.PhaseProvisioning, "ChildNotReady", ""
	switch synced := conditionOf(seen.Conditions, "Synced"); {
	case synced.Status == metav1.ConditionFalse:
		if reason, problem = "NotApplied", synced.Message; refusal.MatchString(problem) {
			phase = poolsv1.PhaseFailed
		}
	case live.GetAnnotations()[askedAnnotation] != manifest.GetAnnotations()[askedAnnotation]:
		reason, problem = "Applying", "it is being applied"
	case conditionOf(seen.Conditions, "Ready").Status == metav1.ConditionTrue:
		return outcome{live.Object, true}
	case r.explain != nil:
		phase, problem = r.explain(live.Object)
	}
	c.report(phase, reason, "%s %s in %s: %s", r.kind, r.name, r.cluster, cmp.Or(problem, "it is not ready"))
	return outcome{live: live.Object}
}

// asked fills into with the remote as the last run composed it, and leaves it alone if there was none.
func (c *composition) asked(name string, into any) error {
	manifest, _, _ := unstructured.NestedFieldNoCopy(c.observed[name].Spec, "forProvider", "manifest")
	return convert(manifest, into)
}

// explainOurs reads the conditions of one of c5c3's own kinds.
func explainOurs(live fields) (poolsv1.Phase, string) {
	var object composed
	if err := convert(live, &object); err != nil {
		return poolsv1.PhaseFailed, err.Error()
	}
	stalled := conditionOf(object.Status.Conditions, "Stalled")
	if stalled.Status == metav1.ConditionTrue && stalled.ObservedGeneration == object.Metadata.Generation {
		return poolsv1.PhaseFailed, stalled.Message
	}
	ready := conditionOf(object.Status.Conditions, "Ready")
	if ready.Status == metav1.ConditionTrue {
		return poolsv1.PhaseProvisioning, "its controller has not reported on the last change"
	}
	return poolsv1.PhaseProvisioning, ready.Message
}

func remoteRef(cluster, namespace, name string) fields {
	return fields{"kubeconfigSecretRef": fields{"name": cluster}, "namespace": namespace, "name": name}
}

// deliver has the courier fetch a login, and reports whether that is done. Crossplane 1.20 composes nothing with a namespace, so this too is a remote.
func (c *composition) deliver(name, secret string, spec fields) bool {
	return c.apply(name, remote{
		cluster: home, apiVersion: "courier.c5c3.io/v1alpha1", kind: deliveryKind, namespace: homeNamespace, name: secret,
		spec: spec, readyWhen: conditionReady, explain: explainOurs, deletedWithClaim: true,
	}).ready
}

// deleteAfter holds one remote's deletion until another is gone.
func (c *composition) deleteAfter(name, first string) {
	ref := func(name string) fields {
		return fields{"apiVersion": objectKind.APIVersion, "kind": objectKind.Kind, "resourceRef": fields{"name": c.objectName(name)}}
	}
	c.add(name+"-usage", usageKind, c.objectName(name), fields{"of": ref(name), "by": ref(first), "replayDeletion": true})
}
