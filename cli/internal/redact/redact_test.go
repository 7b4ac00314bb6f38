package redact

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/lib-common/testenv/awkward"
)

func TestASecretsValueIsHiddenInEveryForm(t *testing.T) {
	for _, middle := range awkward.Texts(300) {
		value := "<" + middle + "Qx7>"
		var r Redactor
		r.LearnSecret(&corev1.Secret{Data: map[string][]byte{"anything": []byte(value + "\n"), "host": []byte("db.example")}})
		quoted, err := json.Marshal(value)
		require.NoError(t, err)
		for _, form := range []string{value, url.QueryEscape(value), url.PathEscape(value), string(quoted[1 : len(quoted)-1]), strings.ReplaceAll(value, "$", `\$`)} {
			assert.Equal(t, "db.example said *** twice", r.Text("db.example said "+form+" twice"), "%q", value)
		}
	}
}

func TestWhatLooksSecretIsHiddenUnlearnt(t *testing.T) {
	for text, want := range map[string]string{
		"+application_credential_secret = two words":                            "+application_credential_secret = ***",
		"transport_url = rabbit://nova:first@a:5671,nova:second@b:5671/nova":    "transport_url = rabbit://nova:***@a:5671,nova:***@b:5671/nova",
		`body {"password": "a \" b", "name": "c"}`:                              `body {"password": ***, "name": "c"}`,
		"GET /vnc?token=1234&a=b":                                               "GET /vnc?token=***&a=b",
		"Authorization: Bearer 0123456789abcdef0123":                            "Authorization: Bearer ***",
		"saw gAAAAA" + strings.Repeat("x", 60) + " today":                       "saw *** today",
		"-----BEGIN EC PRIVATE KEY-----\nabcd\n-----END EC PRIVATE KEY-----":    "***",
		"Access denied for user 'nova'@'10.0.0.1' at https://keystone:5000/v3.": "Access denied for user 'nova'@'10.0.0.1' at https://keystone:5000/v3.",
	} {
		assert.Equal(t, want, new(Redactor).Text(text))
	}
}

func TestASpecsSecretsAreHiddenAndLearnt(t *testing.T) {
	parse := func(text string) (content map[string]any) {
		require.NoError(t, yaml.Unmarshal([]byte(text), &content))
		return content
	}
	const cloud = `{kind: ControlPlane, metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: all-of-it}},
  spec: {services: {nova: {database: {secretRef: {name: a, key: b}}, config: {database: {connection: in-the-spec}, x: {password: 1234}, DEFAULT: {debug: true}}}}}}`
	var r Redactor
	given := parse(cloud)
	assert.Equal(t, parse(`{kind: ControlPlane, metadata: {annotations: {}},
  spec: {services: {nova: {database: {secretRef: {name: a, key: b}}, config: {database: {connection: "***"}, x: {password: "***"}, DEFAULT: {debug: true}}}}}}`), r.Object(given))
	assert.Equal(t, parse(cloud), given, "the original")
	assert.Equal(t, "cannot parse ***", r.Text("cannot parse in-the-spec"))
}
