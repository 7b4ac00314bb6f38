package ceph

import (
	"encoding/base64"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/lib-common/testenv/awkward"
)

const key = "AQAAAAAAAAAAABAAMDEyMzQ1Njc4OWFiY2RlZg=="

func loginWith(name, value string) (Login, error) {
	data := map[string]string{UserKey: "client.a.b", SecretKey: key + "\n", MonitorsKey: "mon-b:3300, [fd00::1]:6789,10.0.0.1"}
	data[name] = value
	return LoginOf("the Secret", data)
}

func TestALoginBecomesCephsFiles(t *testing.T) {
	login, err := loginWith("other", "")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{
		"fast.conf": "[global]\nmon_host = 10.0.0.1,[fd00::1]:6789,mon-b:3300\nkeyring = /etc/ceph/fast.client.a.b.keyring\n" +
			"rbd_default_clone_format = 2\nrbd_move_parent_to_trash_on_remove = true\n",
		"fast.client.a.b.keyring": "[client.a.b]\nkey = " + key + "\n",
	}, login.Files("/etc/ceph", "fast"))

	again, err := LoginOf("its own data", login.Data())
	require.NoError(t, err)
	assert.Equal(t, login, again)
}

func TestABadValueIsNamedAndNotShown(t *testing.T) {
	for name, values := range map[string][]string{
		UserKey:     {"", "a b", "-x", "a]\n[client.admin"},
		SecretKey:   {"", key[:28], key[:20] + "\n" + key[20:], "key = " + key, base64.StdEncoding.EncodeToString([]byte(key))},
		MonitorsKey: {"", "mon,", "mon:0", "mon:65536", "mon:+1", "a=mon:6789", "[v2:10.0.0.1:3300,v1:10.0.0.1:6789]"},
	} {
		for _, value := range values {
			_, err := loginWith(name, value)
			require.ErrorContains(t, err, `"`+name+`"`, "%q", value)
			assert.NotContains(t, err.Error(), key[:20])
		}
	}
}

func TestNoTextBecomesMoreThanAValue(t *testing.T) {
	plain := regexp.MustCompile(`^\[[-\w.]+\]\n(\w+ = [-\w.,:/\[\]=+]+\n){1,2}$`)
	accepted := 0
	for _, text := range awkward.Texts(2000) {
		for _, name := range []string{UserKey, SecretKey, MonitorsKey} {
			if login, err := loginWith(name, text); err == nil {
				accepted++
				for _, file := range login.Files("/etc/ceph", Alias) {
					require.Regexp(t, plain, strings.TrimSuffix(file, cloneOptions), "%s %q", name, text)
				}
			}
		}
	}
	assert.Positive(t, accepted)
}

func TestASecretsUUIDNeverChanges(t *testing.T) {
	assert.Equal(t, "a3940add-5212-5d7f-8a39-b2f96bb9cfad", SecretUUID("ceph"), "attached volumes have recorded it")
}
