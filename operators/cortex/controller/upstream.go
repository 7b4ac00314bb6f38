package controller

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// +kubebuilder:rbac:groups=cortex.cloud,resources=pipelines;datasources,verbs=get;list;watch;create;patch;delete

// The image of upstream's chart 0.3.8, whose API and configuration this package writes.
const (
	upstreamRepository = "ghcr.io/cobaltcore-dev/cortex"
	upstreamTag        = "sha-1742e3ee"
)

var (
	upstreamAPI    = schema.GroupVersion{Group: "cortex.cloud", Version: "v1alpha1"}
	pipelineKind   = upstreamAPI.WithKind("Pipeline")
	datasourceKind = upstreamAPI.WithKind("Datasource")
	hypervisorKind = schema.GroupVersionKind{Group: "kvm.cloud.sap", Version: "v1", Kind: "Hypervisor"}
)

// usedKinds lists the custom kinds that the controllers we enable cannot run without.
func (c *cortex) usedKinds() []schema.GroupVersionKind {
	kinds := []schema.GroupVersionKind{pipelineKind, datasourceKind}
	for _, kind := range []string{"Knowledge", "Decision", "History", "Descheduling", "Reservation", "CommittedResource"} {
		kinds = append(kinds, upstreamAPI.WithKind(kind))
	}
	if c.Spec.Pipelines.Nova.Enabled {
		kinds = append(kinds, hypervisorKind)
	}
	return kinds
}

// checkCRDs comes first because a Cortex that lacks one passes its probes, and exits only minutes later.
func (c *cortex) checkCRDs(_ context.Context, p *engine.Pass) error {
	var missing []string
	for _, kind := range c.usedKinds() {
		// Spare looks the kind up without a request for any object, and wakes us when its CRD arrives.
		switch err := p.Spare(named(kind, "")); {
		case err == nil:
		case engine.OutcomeOf(err).Reason == engine.ReasonCRDMissing:
			missing = append(missing, kind.GroupKind().String())
		default:
			return err
		}
	}
	if len(missing) > 0 {
		return engine.Blocked(engine.ReasonCRDMissing, "the cluster lacks the kinds %s: install the CRDs of Cortex (its chart cortex-crds) "+
			"and, for Hypervisor, of openstack-hypervisor-operator", strings.Join(missing, ", "))
	}
	return nil
}

type pipelineSpec struct {
	SchedulingDomain string   `json:"schedulingDomain"`
	Type             string   `json:"type"`
	Filters          []plugin `json:"filters,omitempty"`
	Weighers         []plugin `json:"weighers,omitempty"`
}

type plugin struct {
	Name       string      `json:"name"`
	Multiplier float64     `json:"multiplier,omitempty"`
	Params     []parameter `json:"params,omitempty"`
}

type parameter struct {
	Key      string             `json:"key"`
	FloatMap map[string]float64 `json:"floatMapValue"`
}

func named(kind schema.GroupVersionKind, name string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(kind)
	object.SetName(name)
	return object
}

// applyUpstream goes through JSON, so that a whole number has the same type as in the live object.
func applyUpstream(ctx context.Context, p *engine.Pass, kind schema.GroupVersionKind, name string, spec any) (*unstructured.Unstructured, error) {
	object := named(kind, name)
	object.Object["spec"] = spec
	text, err := json.Marshal(object.Object)
	if err == nil {
		err = object.UnmarshalJSON(text)
	}
	if err != nil {
		return nil, err
	}
	return object, p.Apply(ctx, object)
}

// awaitUpstream is done when Cortex calls the object Ready, and none of its other conditions is false.
func awaitUpstream(p *engine.Pass, object *unstructured.Unstructured) error {
	var view struct {
		Status struct {
			Conditions []metav1.Condition `json:"conditions"`
		} `json:"status"`
	}
	if err := steps.Convert(object, &view); err != nil {
		return err
	}
	kind := object.GetKind()
	for _, condition := range view.Status.Conditions {
		if condition.Status == metav1.ConditionFalse {
			return engine.Waiting(kind+"NotReady", "Cortex says of %s %s: %s", kind, object.GetName(), p.Redact(condition.Message))
		}
	}
	if !meta.IsStatusConditionTrue(view.Status.Conditions, "Ready") {
		return engine.Waiting("NotObserved", "Cortex has not reported on %s %s yet", kind, object.GetName())
	}
	return nil
}

// globalName is for cluster-scoped objects. Neither a namespace nor a resource's name has a dot.
func (c *cortex) globalName(suffix string) string {
	return fmt.Sprintf("%s.%s.%s", c.Namespace, c.Name, suffix)
}

func ownSecret(name string) corev1.SecretReference {
	return corev1.SecretReference{Namespace: ownNamespace, Name: name}
}
