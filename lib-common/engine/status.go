package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

const (
	maxConditionMessage = 4096
	maxEventNote        = 1000 // The Events API refuses more than 1 KiB.
)

// report replaces the resource's conditions with what the steps answered.
func report(resource Resource, results []result, warnings []warning) {
	var current []string
	set := func(conditionType string, status metav1.ConditionStatus, reason, message string) {
		current = append(current, conditionType)
		setCondition(resource, conditionType, status, reason, message)
	}

	status, reason, message := summarise(required(results))
	if status == metav1.ConditionTrue {
		reason, message = "Ready", "rolled out and serving"
	} else if !resource.GetDeletionTimestamp().IsZero() {
		reason = "Deleting"
	}
	set(commonv1.ConditionReady, status, reason, message)

	for _, r := range results {
		if name := r.step.Condition; name != "" && !slices.Contains(current, name) {
			status, reason, message := summarise(filter(results, func(r result) bool { return r.step.Condition == name }))
			set(name, status, reason, message)
		}
	}
	if blocked := filter(required(results), func(r result) bool { return r.outcome != nil && r.outcome.State == StateBlocked }); len(blocked) > 0 {
		_, reason, message := summarise(blocked)
		set(commonv1.ConditionStalled, metav1.ConditionTrue, reason, message)
	}
	said := map[string][]string{}
	for _, w := range warnings {
		said[w.condition] = append(said[w.condition], w.message)
		set(w.condition, metav1.ConditionTrue, w.reason, joinUnique(said[w.condition]))
	}

	common := resource.CommonStatus()
	common.ObservedGeneration = resource.GetGeneration()
	common.Conditions = slices.DeleteFunc(common.Conditions, func(c metav1.Condition) bool {
		return !slices.Contains(current, c.Type)
	})
}

// summarise gives root causes, the most urgent first. Steps that only wait for others speak if nothing else does.
func summarise(results []result) (status metav1.ConditionStatus, reason, message string) {
	var messages []string
	open := filter(results, func(r result) bool { return r.outcome != nil })
	if len(open) == 0 {
		for _, r := range results {
			messages = append(messages, r.note)
		}
		return metav1.ConditionTrue, "Done", joinUnique(messages)
	}

	slices.SortStableFunc(open, func(a, b result) int { return cmp.Compare(b.outcome.State, a.outcome.State) })
	first := open[0].outcome
	if first.State == StateSkipped {
		return metav1.ConditionUnknown, first.Reason, first.Message
	}
	for _, r := range open {
		if r.outcome.State != StateSkipped {
			messages = append(messages, r.outcome.Message)
		}
	}
	return metav1.ConditionFalse, first.Reason, joinUnique(messages)
}

func setCondition(resource Resource, conditionType string, status metav1.ConditionStatus, reason, message string) {
	meta.SetStatusCondition(&resource.CommonStatus().Conditions, metav1.Condition{
		Type: conditionType, Status: status, Reason: reason,
		Message: truncate(message, maxConditionMessage), ObservedGeneration: resource.GetGeneration(),
	})
}

// writeStatus sends the status if it changed, and marks a change of Ready with an Event.
func (c *cluster) writeStatus(ctx context.Context, before, after Resource) error {
	if equality.Semantic.DeepEqual(before, after) {
		return nil
	}
	if err := c.client.Status().Patch(ctx, after, client.MergeFrom(before)); err != nil {
		return client.IgnoreNotFound(err)
	}
	c.observeTimeToReady(before, after)

	was := meta.FindStatusCondition(before.CommonStatus().Conditions, commonv1.ConditionReady)
	is := meta.FindStatusCondition(after.CommonStatus().Conditions, commonv1.ConditionReady)
	if is != nil && (was == nil || was.Reason != is.Reason) {
		eventType := corev1.EventTypeNormal
		if meta.IsStatusConditionTrue(after.CommonStatus().Conditions, commonv1.ConditionStalled) {
			eventType = corev1.EventTypeWarning
		}
		c.event(after, eventType, is.Reason, is.Message)
	}
	return nil
}

func (c *cluster) event(resource Resource, eventType, reason, note string) {
	c.events.Eventf(resource, nil, eventType, reason, "Reconcile", "%s", truncate(note, maxEventNote))
}

func filter(results []result, keep func(result) bool) []result {
	return slices.DeleteFunc(slices.Clone(results), func(r result) bool { return !keep(r) })
}

func joinUnique(messages []string) string {
	var unique []string
	for _, message := range messages {
		if message != "" && !slices.Contains(unique, message) {
			unique = append(unique, message)
		}
	}
	return strings.Join(unique, "; ")
}

func truncate(text string, limit int) string {
	if len(text) > limit {
		text = text[:limit-len("…")] + "…"
	}
	return strings.ToValidUTF8(text, "")
}
