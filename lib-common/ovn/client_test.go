package ovn

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestQualify(t *testing.T) {
	for remotes, want := range map[string]string{
		"tcp:nb:6641":                      "tcp:nb.cloud.svc.example.org:6641",
		"tcp:nb.ovn:6641,tcp:nb.ovn.svc:1": "tcp:nb.ovn.svc.example.org:6641,tcp:nb.ovn.svc.example.org:1",
		"tcp:nb.example.com:6641":          "tcp:nb.example.com:6641",
		"tcp:example.com.:6641":            "tcp:example.com.:6641",
		"tcp:10.0.0.1:6641,tcp:[::1]:6641": "tcp:10.0.0.1:6641,tcp:[::1]:6641",
	} {
		assert.Equal(t, want, qualify(remotes, "cloud", "example.org"))
	}
}
