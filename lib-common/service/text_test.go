package service

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv/awkward"
)

func TestATransportURLGivesEachNodeTheLogin(t *testing.T) {
	hosts := []commonv1.HostPort{"one:5672", "[::1]:5673"}
	for _, text := range awkward.Texts(2000) {
		// As oslo.messaging does: split first, and unescape after.
		nodes, vhost, _ := strings.Cut(strings.TrimPrefix(transportURL(hosts, text, text, text), "rabbit://"), "/")
		parts := []string{vhost}
		require.Equal(t, len(hosts)-1, strings.Count(nodes, ","), "%q", text)
		for i, node := range strings.Split(nodes, ",") {
			login, host, _ := strings.Cut(node, "@")
			require.EqualValues(t, hosts[i], host, "%q", text)
			parts = append(parts, strings.Split(login, ":")...)
		}
		require.Len(t, parts, 5, "%q", text)
		for _, part := range parts {
			require.False(t, strings.ContainsAny(part, "?#{}$"), part)
			plain, err := url.PathUnescape(part)
			require.NoError(t, err)
			require.Equal(t, text, plain)
		}
	}
}

func TestALoginFileGivesPyMySQLThePasswordsBytes(t *testing.T) {
	for _, password := range awkward.Texts(2000) {
		lines := strings.Split(loginFileText(probe.SQLServer{Username: "user", Password: password}), "\n")
		require.Len(t, lines, 4)
		quoted := strings.TrimPrefix(lines[2], "password = ")
		var sent []byte
		for _, character := range quoted[1 : len(quoted)-1] {
			require.Less(t, character, rune(256), "not Latin-1")
			sent = append(sent, byte(character))
		}
		require.Equal(t, password, string(sent))
	}
}

func TestACoordinationURLKeepsItsPasswordWhole(t *testing.T) {
	for _, text := range awkward.Texts(2000) {
		parsed, err := url.Parse(coordinationURL(steps.Valkey{Host: "fd00::1", Port: 26379, Password: text, PrimaryName: text}, "/ca.crt"))
		require.NoError(t, err)
		password, _ := parsed.User.Password()
		require.Equal(t, text, password)
		require.Equal(t, "[fd00::1]:26379", parsed.Host)
		require.Equal(t, url.Values{
			"sentinel": {text}, "sentinel_password": {text}, "ssl": {"true"}, "sentinel_ssl": {"true"}, "ssl_ca_certs": {"/ca.crt"},
		}, parsed.Query())
	}
}
