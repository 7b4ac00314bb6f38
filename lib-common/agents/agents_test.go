package agents

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/c5c3/c5c3/lib-common/operator"
)

func TestImageAllowedMatchesWholeParts(t *testing.T) {
	for image, want := range map[string]bool{
		"example.com/team/ovn:1": true, "example.com/team:1": true, "example.com/team-other/ovn:1": false, "other.com/example.com/team/ovn:1": false,
	} {
		assert.Equal(t, want, operator.Settings{AgentImages: []string{"example.com/team/"}}.AllowsAgentImage(image), image)
	}
}

func TestLongNamespacesGetValidAndDistinctNeighbours(t *testing.T) {
	one, other := Namespace(strings.Repeat("a", 59)+"1"), Namespace(strings.Repeat("a", 59)+"2")
	assert.NotEqual(t, one, other)
	assert.Empty(t, validation.IsDNS1123Label(one))
	assert.Equal(t, "openstack-agents", Namespace("openstack"))
}
