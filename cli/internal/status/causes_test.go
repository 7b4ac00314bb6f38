package status

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func waitingFor(kind, condition, ready string) resource {
	return newResource(&unstructured.Unstructured{Object: map[string]any{"kind": kind, "status": map[string]any{"conditions": []any{
		map[string]any{"type": "Ready", "status": ready},
		map[string]any{"type": condition, "status": "False", "reason": "Waiting"},
	}}}})
}

func TestAWaitThatHoldsNothingUpComesLast(t *testing.T) {
	ready, starting := waitingFor("Keystone", "Exposed", "True"), waitingFor("Nova", "APIReady", "False")
	s := &search{root: waitingFor("ControlPlane", "NovaReady", "False"), services: []resource{ready, starting}}

	harmless, holding := s.resourceCauses(t.Context(), ready), s.resourceCauses(t.Context(), starting)

	require.Len(t, harmless, 1)
	require.Len(t, holding, 1)
	assert.Less(t, holding[0].depth, harmless[0].depth)
}
