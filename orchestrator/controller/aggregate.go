package controller

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// +kubebuilder:rbac:groups=c5c3.io,resources=secretaggregates,verbs=get;list;watch
// +kubebuilder:rbac:groups=c5c3.io,resources=secretaggregates/status;secretaggregates/finalizers,verbs=patch;update

func aggregateSteps(aggregate *c5c3v1.SecretAggregate) ([]engine.Step, error) {
	return []engine.Step{{Name: "merge", Condition: "Merged", Run: func(ctx context.Context, p *engine.Pass) error {
		target := steps.NamedSecret(p, string(aggregate.Spec.Target.Name))
		target.Data = map[string][]byte{}
		origins := map[string]string{}
		for i, source := range aggregate.Spec.Sources {
			if err := addSource(ctx, p, target, origins, fmt.Sprintf("spec.sources[%d]", i), source); err != nil {
				return err
			}
		}
		p.Note(fmt.Sprintf("Secret %s has %d keys", target.Name, len(target.Data)))
		return p.Apply(ctx, target)
	}}}, nil
}

// addSource notes in origins where each of the target's keys came from.
func addSource(ctx context.Context, p *engine.Pass, target *corev1.Secret, origins map[string]string, field string, source c5c3v1.AggregateSource) error {
	secret := steps.NamedSecret(p, string(source.SecretRef.Name))
	if err := p.Read(ctx, secret); apierrors.IsNotFound(err) {
		return engine.Blocked(steps.ReasonSecretMissing, "Secret %s, named by %s, does not exist: create it", secret.Name, field)
	} else if err != nil {
		return err
	}
	mappings := source.Keys
	if len(mappings) == 0 {
		for _, key := range slices.Sorted(maps.Keys(secret.Data)) {
			mappings = append(mappings, c5c3v1.KeyMapping{SourceKey: c5c3v1.SecretKey(key)})
		}
	}
	for _, mapping := range mappings {
		value, found := secret.Data[string(mapping.SourceKey)]
		if !found {
			return engine.Blocked("SecretKeyMissing", "Secret %s, named by %s, has no key %q: add it", secret.Name, field, mapping.SourceKey)
		}
		key, origin := string(cmp.Or(mapping.TargetKey, mapping.SourceKey)), fmt.Sprintf("%q of Secret %s (%s)", mapping.SourceKey, secret.Name, field)
		if other, taken := origins[key]; taken {
			return engine.Blocked("KeyConflict", "the key %q would come from both %s and %s: give one another targetKey", key, other, origin)
		}
		// An empty value must not be nil, which an apply would take for no key.
		origins[key], target.Data[key] = origin, append([]byte{}, value...)
	}
	return nil
}
