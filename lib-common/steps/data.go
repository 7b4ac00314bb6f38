package steps

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
)

// ReasonDataLost is the reason for data that was there and is gone.
const ReasonDataLost = "DataLost"

// ReasonDataAtRisk is the reason for a change that would leave data behind.
const ReasonDataAtRisk = "DataAtRisk"

// ClaimKind is the kind of a volume's claim.
var ClaimKind = corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim")

// DeleteData is the teardown of a resource's data of these kinds. It is empty unless the policy is Delete.
func DeleteData(policy commonv1.DeletionPolicy, kinds ...schema.GroupVersionKind) []engine.Step {
	if policy != commonv1.DeletionPolicyDelete {
		return nil
	}
	return []engine.Step{{Name: "delete-data", Run: func(ctx context.Context, p *engine.Pass) (err error) {
		for _, kind := range kinds {
			err = engine.MostUrgent(err, p.DeleteChildren(ctx, kind, engine.IsData))
		}
		return err
	}}}
}

// ApplyClaim applies a claim as data. One that is blank is replaced if it asks for the wrong thing.
func ApplyClaim(ctx context.Context, p *engine.Pass, claim *corev1.PersistentVolumeClaim) error {
	live := claim.DeepCopy()
	if err := p.Get(ctx, live); err != nil && !apierrors.IsNotFound(err) {
		return err
	} else if err == nil && IsBlank(live) && !equality.Semantic.DeepDerivative(claim.Spec, live.Spec) {
		if err := p.DeleteUnchanged(ctx, live); err != nil {
			return err
		}
		p.RecheckAfter(probe.WhileWaiting)
		return engine.Waiting("Replacing", "PersistentVolumeClaim %s never got a volume, and is being replaced", claim.Name)
	}
	return p.Apply(ctx, claim, engine.Data)
}

// IsBlank reports whether a claim has no volume, and does not name one to restore from either.
func IsBlank(claim *corev1.PersistentVolumeClaim) bool {
	spec := claim.Spec
	return spec.VolumeName == "" && spec.Selector == nil && spec.DataSource == nil && spec.DataSourceRef == nil
}
