package integration

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

// answerAsMasakari takes a name for its ID. w.segments maps each host to its segment.
func (w *world) answerAsMasakari(request *http.Request) (int, object) {
	var sent struct {
		Segment, Host struct{ Name string }
		Notification  struct{ Type, Hostname string }
	}
	if request.Body != nil && json.NewDecoder(request.Body).Decode(&sent) != nil {
		return http.StatusBadRequest, nil
	}
	route := strings.Split(strings.TrimPrefix(request.URL.Path, "/v1/"), "/")
	switch {
	case request.Method == http.MethodDelete:
		delete(w.segments, route[3])
		return http.StatusNoContent, nil
	case sent.Segment.Name != "":
		return http.StatusCreated, object{"segment": object{"uuid": sent.Segment.Name}}
	case sent.Host.Name != "":
		w.segments[sent.Host.Name] = route[1]
		return http.StatusCreated, object{}
	case sent.Notification.Type == "COMPUTE_HOST":
		w.failedHosts = append(w.failedHosts, sent.Notification.Hostname)
		return http.StatusAccepted, object{}
	}
	segments, hosts := []object{}, []object{}
	for _, name := range slices.Compact(slices.Sorted(maps.Values(w.segments))) {
		segments = append(segments, object{"uuid": name, "name": name})
	}
	for name, segment := range w.segments {
		if len(route) > 1 && segment == route[1] {
			hosts = append(hosts, object{"uuid": name, "name": name, "on_maintenance": slices.Contains(w.failedHosts, name)})
		}
	}
	return http.StatusOK, object{"segments": segments, "hosts": hosts}
}

// TestMasakariHearsOfANodeThatIsOutOfService is not parallel, since all tests share the node.
func TestMasakariHearsOfANodeThatIsOutOfService(t *testing.T) {
	s := shared.space(t)
	s.databaseSecret("password")
	s.secret("login").apply(`stringData: {username: user, password: password}`)
	s.change(func(w *world) { w.segments = map[string]string{"gone": "hypervisors", "elsewhere": "theirs"} })
	masakari := s.object(catalog.Masakari.GroupVersionKind(), "masakari").apply(`spec: {database: {secretRef: {name: database}},
		messaging: {secretRef: {name: login}, hosts: ["rabbitmq:5672"]}, keystone: {authUrl: "http://keystone:5000/v3", passwordRef: {name: login}}}`)
	masakari.waitReady().waitFor("HostsWatched", "Done").pass()
	assert.Equal(t, map[string]string{testenv.Node: "hypervisors", "elsewhere": "theirs"}, s.world().segments)
	assert.Empty(t, s.world().failedHosts)

	node := s.object(nodeKind, testenv.Node).patch(`spec: {taints: [{key: node.kubernetes.io/out-of-service, effect: PreferNoSchedule}]}`)
	s.until(func() (bool, string) { return len(s.world().failedHosts) > 0, "Masakari was not told" })
	masakari.pass()
	node.patch(`spec: {taints: null}`)
	assert.Equal(t, []string{testenv.Node}, s.world().failedHosts, "it is told once")
}
