package integration

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// assertOptionsAreCurrent checks the files that the services' pods get, as c5c3ctl validate checks a user's options.
func (s space) assertOptionsAreCurrent() {
	s.t.Helper()
	checked, findings := 0, map[string]bool{}
	for _, object := range append(s.list(steps.SecretKind), s.agents().list(steps.SecretKind)...) {
		var secret corev1.Secret
		require.NoError(s.t, steps.Convert(&object, &secret))
		service := strings.ToLower(secret.Labels[engine.OwnerKindLabel])
		for name, text := range secret.Data {
			if known := osloconf.KnownTo(service); known != nil && strings.HasPrefix(name, service) && strings.HasSuffix(name, ".conf") {
				checked++
				for _, finding := range known.Check(parseConfig(string(text))) {
					findings[name+": "+finding.String()] = true
				}
			}
		}
	}
	assert.NotZero(s.t, checked)
	// Barbican would not check a token's scope without it.
	delete(findings, "barbican.conf: oslo_policy.enforce_scope: deprecated, and to be removed from OpenStack")
	assert.Empty(s.t, findings)
}

func parseConfig(text string) osloconf.File {
	file, section := osloconf.File{}, ""
	for line := range strings.Lines(text) {
		if name, value, isOption := strings.Cut(line, "="); isOption {
			file.Set(section, osloconf.Options{strings.TrimSpace(name): strings.TrimSpace(value)})
		} else if strings.HasPrefix(line, "[") {
			section = strings.Trim(line, "[]\n")
		}
	}
	return file
}

func TestAnUnknownOptionIsAWarning(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`services: {keystone: {config: {token: {expiraton: 60}}}, %s}`, keystoneOnly).waitReady()
	cloud.waitFor("OptionsUnknown", "NotInImage", "token.expiraton", "did you mean expiration?")
	assert.Contains(t, s.deployment("cloud-keystone-api").file("keystone.conf"), "expiraton = 60")
	assert.Contains(t, s.ctl("", "status"), "did you mean expiration?")

	s.cloud(`services: {%s}`, keystoneOnly).waitReady().waitFor("OptionsUnknown", steps.ReasonNotObserved)
}
