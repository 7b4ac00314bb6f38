package compose

import (
	"cmp"
	"fmt"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"
)

const conditionProvisioned = "Provisioned"

// status is a kind's own, which embeds Progress.
type status interface{ Summary() *poolsv1.Progress }

// composition is one run for one claim.
type composition struct {
	claim
	composite *structpb.Struct
	input     input

	observed map[string]composed
	desired  map[string]fields
	// login goes to the claim's connection Secret.
	login map[string][]byte

	troubles []trouble
	// note is the message while there is no trouble.
	note string
}

// composed is a resource in the management cluster.
type composed struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta `json:"metadata"`
	Spec            fields            `json:"spec"`
	Status          struct {
		Conditions []metav1.Condition `json:"conditions"`
		AtProvider struct {
			Manifest fields `json:"manifest"`
		} `json:"atProvider"`
	} `json:"status"`
	connection map[string][]byte
}

// trouble is one reason for a claim not to be Ready.
type trouble struct {
	phase           poolsv1.Phase
	reason, message string
}

func newComposition(request *fnv1.RunFunctionRequest) (c *composition, err error) {
	c = &composition{composite: request.GetObserved().GetComposite().GetResource(), observed: map[string]composed{}, desired: map[string]fields{}}
	if c.claim, err = readClaim(c.composite); err != nil {
		return nil, err
	}
	for name, resource := range request.GetObserved().GetResources() {
		seen := composed{connection: resource.GetConnectionDetails()}
		if err := convert(resource.GetResource(), &seen); err != nil {
			return nil, fmt.Errorf("the composed resource %s: %w", name, err)
		}
		c.observed[name] = seen
	}
	c.input, err = readInput(request.GetInput())
	return c, err
}

func (c *composition) report(phase poolsv1.Phase, reason, format string, args ...any) {
	c.troubles = append(c.troubles, trouble{phase, reason, fmt.Sprintf(format, args...)})
}

// has reports whether a resource was composed before. What it once waited for no longer holds it back.
func (c *composition) has(name string) bool {
	_, found := c.observed[name]
	return found
}

func (c *composition) add(name string, kind metav1.TypeMeta, objectName string, spec any) {
	c.desired[name] = fields{"apiVersion": kind.APIVersion, "kind": kind.Kind, "metadata": fields{"name": objectName}, "spec": spec}
}

func (c *composition) keep(name string, changes fields) {
	seen := c.observed[name]
	c.add(name, seen.TypeMeta, seen.Metadata.Name, layered(seen.Spec, changes))
}

func (c *composition) keepAll() {
	for name := range c.observed {
		c.keep(name, nil)
	}
}

// retire lets go of what is no longer wanted, but first makes it an orphan: only deleting a claim deletes data.
func (c *composition) retire() {
	for name, seen := range c.observed {
		kind, _, _ := unstructured.NestedString(seen.Spec, "forProvider", "manifest", "kind")
		if c.desired[name] == nil && seen.TypeMeta == objectKind && kind != deliveryKind && seen.Spec[deletionPolicy] != orphan {
			c.keep(name, fields{deletionPolicy: orphan})
		}
	}
}

func (c *composition) answer(answer *fnv1.RunFunctionResponse, result status) (err error) {
	if answer.Desired == nil {
		answer.Desired = &fnv1.State{}
	}
	if answer.Desired.Resources == nil {
		answer.Desired.Resources = map[string]*fnv1.Resource{}
	}
	ready := fnv1.Ready_READY_FALSE
	if result != nil && len(c.troubles) == 0 {
		ready = fnv1.Ready_READY_TRUE
	}
	for name, resource := range c.desired {
		answer.Desired.Resources[name] = &fnv1.Resource{Ready: ready}
		if answer.Desired.Resources[name].Resource, err = toStruct(resource); err != nil {
			return err
		}
	}
	answer.Desired.Composite = &fnv1.Resource{Ready: ready, ConnectionDetails: c.login}
	if result != nil {
		c.sumUp(answer, result.Summary())
		answer.Desired.Composite.Resource, err = toStruct(fields{"status": result})
	}
	return err
}

// sumUp reports the first of the most urgent troubles.
func (c *composition) sumUp(answer *fnv1.RunFunctionResponse, progress *poolsv1.Progress) {
	asked := digest(c.desired, 10)
	if len(c.troubles) == 0 {
		*progress = poolsv1.Progress{Phase: poolsv1.PhaseReady, Message: c.note, ReadyDigest: asked}
		response.ConditionTrue(answer, conditionProvisioned, "Ready").WithMessage(c.note).TargetCompositeAndClaim()
		return
	}
	urgency := []poolsv1.Phase{poolsv1.PhaseFailed, poolsv1.PhasePending, poolsv1.PhaseProvisioning}
	worst := slices.MinFunc(c.troubles, func(a, b trouble) int {
		return cmp.Compare(slices.Index(urgency, a.phase), slices.Index(urgency, b.phase))
	})
	if worst.phase == poolsv1.PhaseProvisioning && asked == c.progress.ReadyDigest {
		worst.phase = poolsv1.PhaseDegraded
	}
	*progress = poolsv1.Progress{Phase: worst.phase, Message: worst.message, ReadyDigest: c.progress.ReadyDigest}
	response.ConditionFalse(answer, conditionProvisioned, worst.reason).WithMessage(worst.message).TargetCompositeAndClaim()
}

// conditionOf is Unknown for one that is missing.
func conditionOf(conditions []metav1.Condition, kind string) metav1.Condition {
	if found := meta.FindStatusCondition(conditions, kind); found != nil {
		return *found
	}
	return metav1.Condition{Status: metav1.ConditionUnknown, Message: "its controller has not reported yet"}
}
