package monitoring

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachAlertLinksToItsRunbook(t *testing.T) {
	runbooks, err := os.ReadFile("../../docs/runbooks.md")
	require.NoError(t, err)
	rules, err := Cloud{"space", "cloud"}.Rules()
	require.NoError(t, err)
	assert.Len(t, rules, strings.Count(string(runbooks), "\n## "))
	for _, rule := range rules {
		assert.Contains(t, string(runbooks), "\n## "+rule.Alert+"\n")
		assert.Equal(t, Runbooks+"#"+strings.ToLower(rule.Alert), rule.Annotations["runbook_url"])
		assert.Contains(t, rule.Expr, `namespace="space"`, "it would fire for another cloud")
	}
}
