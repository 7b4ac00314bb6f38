package integration

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/c5c3/c5c3/lib-common/testenv"
)

// compute is what Nova knows. A host's name is also its service's ID, and there is one aggregate.
type compute struct {
	hosts          map[string]*computeHost
	servers        map[string]*server
	hasZone        bool
	brokenDatabase string
}

type computeHost struct {
	cell, disabledFor string
	inZone            bool
}

type server struct{ host, state, task string }

func newCompute() compute {
	return compute{hosts: map[string]*computeHost{testenv.Node: {cell: "cell1"}}, servers: map[string]*server{}}
}

func (c compute) count(host, task string) (count int) {
	for _, vm := range c.servers {
		if vm.host == host && strings.Contains(vm.task, task) {
			count++
		}
	}
	return count
}

// answers knows the nova operator's queries by their tables.
func (c compute) answers(database, query string, args []any, values *[]string) bool {
	add := func(wanted bool, value any) {
		text, isText := value.(string)
		if encoded, _ := json.Marshal(value); !isText {
			text = string(encoded)
		}
		if wanted {
			*values = append(*values, text)
		}
	}
	var row func(name string, h *computeHost)
	switch {
	case strings.Contains(query, "FROM services"):
		row = func(name string, h *computeHost) {
			add(strings.TrimSuffix("nova_"+h.cell, "_cell1") == database, object{
				"name": name, "id": name, "up": true, "disabledFor": h.disabledFor, "servers": c.count(name, ""), "leaving": c.count(name, "migrating"),
			})
		}
	case strings.Contains(query, "FROM host_mappings"):
		row = func(name string, h *computeHost) { add(h.cell == args[0], name) }
	case strings.Contains(query, "FROM aggregate_hosts"):
		row = func(name string, h *computeHost) { add(h.inZone, name) }
	case strings.Contains(query, "FROM aggregates"):
		add(c.hasZone, "1")
	case strings.Contains(query, "FROM instance_faults"):
		for _, id := range slices.Sorted(maps.Keys(c.servers)) {
			add(c.servers[id].host == args[1], object{"id": id, "name": "vm-" + id, "state": c.servers[id].state, "task": c.servers[id].task})
		}
	default:
		return false
	}
	for _, name := range slices.Sorted(maps.Keys(c.hosts)) {
		if row != nil {
			row(name, c.hosts[name])
		}
	}
	return true
}

func (w *world) answerAsNova(request *http.Request) (status int, body object) {
	var sent struct {
		Reason  string                `json:"disabled_reason"`
		AddHost struct{ Host string } `json:"add_host"`
	}
	if request.Body != nil && json.NewDecoder(request.Body).Decode(&sent) != nil {
		return http.StatusBadRequest, nil
	}
	route := strings.TrimPrefix(request.URL.Path, "/v2.1/")
	if request.Method+" "+route == "GET os-aggregates" {
		return http.StatusOK, object{"aggregates": []object{{"name": "freepool"}}} // Blazar's
	}
	w.changes = append(w.changes, request.Method+" "+route)
	collection, id, _ := strings.Cut(strings.TrimSuffix(route, "/action"), "/")
	switch c := &w.compute; request.Method + " " + collection {
	case "PUT os-services":
		c.hosts[id].disabledFor = sent.Reason
	case "DELETE os-services":
		delete(c.hosts, id)
		return http.StatusNoContent, nil
	case "POST os-aggregates":
		c.hasZone = true
		if id != "" {
			c.hosts[sent.AddHost.Host].inZone = true
		}
	case "DELETE os-aggregates":
		c.hasZone = false
	case "POST servers":
		c.servers[id].task = "migrating"
		return http.StatusAccepted, nil
	default:
		return http.StatusNotFound, nil
	}
	return http.StatusOK, object{"aggregate": object{"id": 1}}
}
