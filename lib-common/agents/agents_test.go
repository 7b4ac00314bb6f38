package agents

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/workload"
)

func TestAnAgentAvoidsItsTwinButNotItsPredecessor(t *testing.T) {
	compute := workload.Component{App: "nova", Instance: "cloud-nova", Name: "compute"}
	pod := Agent{Component: compute}.daemonSet(&Site{}, "openstack", "files").Spec.Template
	avoids := func(neighbour labels.Set) bool {
		for _, term := range pod.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
			selector, err := metav1.LabelSelectorAsSelector(term.LabelSelector)
			require.NoError(t, err)
			if term.NamespaceSelector == nil && selector.Matches(neighbour) {
				return true
			}
		}
		return false
	}

	assert.False(t, avoids(pod.Labels), "its predecessor")
	assert.True(t, avoids(workload.Component{App: "nova", Instance: "other-nova", Name: "compute"}.Selector()), "its twin")
	assert.False(t, avoids(workload.Component{App: "nova", Instance: "cloud-nova", Name: "libvirt"}.Selector()), "another agent")
}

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
