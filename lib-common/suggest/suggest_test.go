package suggest

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNearest(t *testing.T) {
	names := slices.Values([]string{"replicas", "release", "resources", "ha", "nodeSelector"})
	for typed, want := range map[string]string{
		"replicaz": "replicas", "replica": "replicas", "relaese": "release", "NODESELECTOR": "nodeSelector", "node_selector": "nodeSelector",
		"tolerations": "", "xy": "", "": "", strings.Repeat("replicas", 100): "",
	} {
		assert.Equal(t, want, Nearest(typed, names), typed)
	}
}
