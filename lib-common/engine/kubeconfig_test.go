package engine

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func kubeconfig(cluster, user string) []byte {
	return fmt.Appendf(nil, `{current-context: c, contexts: [{name: c, context: {cluster: a, user: u}}],
clusters: [{name: a, cluster: {server: "https://pool.invalid", %s}}], users: [{name: u, user: {%s}}]}`, cluster, user)
}

func TestAKubeconfigNamesNoFileOrProgram(t *testing.T) {
	for _, user := range []string{"tokenFile: /a", "client-key: /a", "client-certificate: /a", "exec: {command: a}", "auth-provider: {name: a}"} {
		_, err := ParseKubeconfig(kubeconfig("", user))
		assert.ErrorContains(t, err, "through a file or a program", user)
	}
	_, err := ParseKubeconfig(kubeconfig("certificate-authority: /a", "token: a"))
	assert.ErrorContains(t, err, "certificate-authority-data")
	_, err = ParseKubeconfig(nil)
	assert.ErrorContains(t, err, "current-context")
}

func TestADamagedKubeconfigIsNeverQuoted(t *testing.T) {
	const token = "the-token"
	good, random := kubeconfig("", "token: "+token), rand.New(rand.NewPCG(1, 2))
	parsed, err := ParseKubeconfig(good)
	require.NoError(t, err)
	assert.Equal(t, token, parsed.config.BearerToken)

	for range 500 {
		damaged := append([]byte(nil), good...)
		damaged[random.IntN(len(damaged))] = "{}[],:\"\n\x00"[random.IntN(9)]
		if _, err := ParseKubeconfig(damaged); err != nil {
			assert.NotContains(t, err.Error(), token, "%s", damaged)
		}
	}
}
