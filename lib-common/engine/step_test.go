package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func answering(name string, answer error, after ...string) Step {
	return Step{Name: name, After: after, Run: func(context.Context, *Pass) error { return answer }}
}

func TestAStuckStepHoldsUpOnlyItsSuccessors(t *testing.T) {
	results := run(t.Context(), &Pass{notes: &notes{}}, []Step{
		answering("slow", Waiting("Slow", "it is slow")),
		answering("next", nil, "slow"),
		answering("last", nil, "next"),
		answering("free", nil),
		answering("broken", errors.New("it broke"), "free"),
		answering("needy", fmt.Errorf("spec.x: %w", Blocked("Needy", "it needs you"))),
	})

	assert.Equal(t, &Outcome{StateSkipped, "Pending", "waits for the step slow"}, results[2].outcome)
	assert.Nil(t, results[3].outcome)
	assert.EqualError(t, failures(results), "step broken: it broke")

	status, reason, message := summarise(results)
	assert.Equal(t, metav1.ConditionFalse, status)
	assert.Equal(t, "Needy", reason)
	assert.Equal(t, "spec.x: it needs you; it broke; it is slow", message)
}

func TestAMiswiredListFails(t *testing.T) {
	results := run(t.Context(), &Pass{notes: &notes{}}, []Step{answering("a", nil, "b"), answering("b", nil), answering("b", nil)})
	assert.ErrorContains(t, failures(results), "b, which is not an earlier step")
	assert.ErrorContains(t, failures(results), "two steps are named b")
}

func TestContains(t *testing.T) {
	type object = map[string]any
	desired := object{"list": []any{object{"a": "1"}}}
	assert.True(t, contains(object{"list": []any{object{"a": "1", "default": true}}, "theirs": 1}, desired))
	assert.False(t, contains(object{"list": []any{object{"a": "2"}}}, desired))
	assert.False(t, contains(object{"list": []any{object{"a": "1"}, object{}}}, desired))
	assert.False(t, contains(object{}, desired))
}

func TestRedactHidesASecretThatContainsAnother(t *testing.T) {
	pass := &Pass{notes: &notes{}}
	pass.Conceal("abc", "", "abcdef")
	assert.Equal(t, "*** and ***", pass.Redact("abcdef and abc"))
}

func TestTruncateKeepsWholeCharacters(t *testing.T) {
	for limit := 4; limit < 20; limit++ {
		short := truncate(strings.Repeat("世", 10), limit)
		assert.LessOrEqual(t, len(short), limit)
		assert.True(t, utf8.ValidString(short))
	}
}
