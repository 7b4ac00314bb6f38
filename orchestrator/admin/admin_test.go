package admin

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/lib-common/testenv/awkward"
)

func TestCloudsYAMLHoldsAnyPassword(t *testing.T) {
	for _, password := range append(awkward.Texts(1000), "no", "0123", "1e3", "~") {
		data, err := Clouds(map[string]Login{"admin": {Password: password}})
		require.NoError(t, err)
		var file struct {
			Clouds map[string]struct{ Auth map[string]any }
		}
		require.NoError(t, yaml.Unmarshal([]byte(data["clouds.yaml"]), &file))
		require.Equal(t, password, file.Clouds["admin"].Auth["password"])
	}
}

// managementAPI stores what is put and gives it back, which is all that RabbitMQ does with these three resources.
func managementAPI(t *testing.T) (address string, puts *[]string) {
	stored, puts := map[string][]byte{}, new([]string)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path := r.URL.EscapedPath()
		switch _, password, _ := r.BasicAuth(); {
		case password != "right":
			w.WriteHeader(http.StatusUnauthorized)
		case r.Method == http.MethodPut:
			stored[path], _ = io.ReadAll(r.Body)
			*puts = append(*puts, path)
		case stored[path] == nil:
			http.Error(w, `{"error": "Object Not Found"}`, http.StatusNotFound)
		default:
			_, _ = w.Write(stored[path])
		}
	}))
	t.Cleanup(server.Close)
	return strings.TrimPrefix(server.URL, "http://"), puts
}

func TestEnsureVhostWritesOnlyWhatDiffers(t *testing.T) {
	address, puts := managementAPI(t)
	stopped := httptest.NewServer(nil)
	stopped.Close()
	broker := Broker{Addresses: []string{strings.TrimPrefix(stopped.URL, "http://"), address}, Password: "right"}
	account := BrokerAccount{Username: "nova", Password: "a$b${c}$$", Vhost: "a/b"}

	for range 2 {
		require.NoError(t, Network{}.EnsureVhost(t.Context(), broker, account))
		assert.Equal(t, []string{"/api/users/nova", "/api/vhosts/a%2Fb", "/api/permissions/a%2Fb/nova"}, *puts)
	}
	account.Password = "another"
	require.NoError(t, Network{}.EnsureVhost(t.Context(), broker, account))
	assert.Equal(t, []string{"/api/users/nova"}, (*puts)[3:])

	broker.Password = "wrong"
	assert.ErrorAs(t, Network{}.EnsureVhost(t.Context(), broker, account), new(*Refusal))
}

func TestExplainTellsARefusalFromAFault(t *testing.T) {
	refused := explain(gophercloud.ErrUnexpectedResponseCode{Actual: 409, Body: []byte(`{"NeutronError": {"message": "physnet1 is in use"}}`)})
	assert.Equal(t, &Refusal{"409 Conflict: physnet1 is in use"}, refused)

	fault := explain(gophercloud.ErrUnexpectedResponseCode{Actual: 503, Body: []byte("<html>")})
	assert.EqualError(t, fault, "503 Service Unavailable")
	assert.NotErrorAs(t, fault, new(*Refusal))
}
