package integration

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
)

// Transport simulates Keystone's login and the calls that operators make to their services.
func (o *outside) Transport(searchDomain, _ string) http.RoundTripper {
	return openStackAPI{o, namespaceOf(searchDomain)}
}

type openStackAPI struct {
	*outside
	namespace string
}

func (c openStackAPI) RoundTrip(request *http.Request) (*http.Response, error) {
	response := httptest.NewRecorder()
	response.Header().Set("Content-Type", "application/json")
	var err error
	c.in(c.namespace, func(w *world) {
		answer := w.answerAsCinder
		switch version, _, _ := strings.Cut(strings.TrimPrefix(request.URL.Path, "/"), "/"); version {
		case "v1":
			answer = w.answerAsMasakari
		case "v2":
			answer = w.answerAsManila
		case "v2.1":
			answer = w.answerAsNova
		}
		status, body := answer(request)
		response.WriteHeader(status)
		if status != http.StatusNoContent {
			err = json.NewEncoder(response).Encode(body)
		}
	})
	answer := response.Result()
	answer.Request = request
	return answer, err
}

type object = map[string]any

// answerAsCinder takes a type's name for its ID, and has a back end up for each type that names one.
func (w *world) answerAsCinder(request *http.Request) (status int, body object) {
	var sent struct {
		Specs map[string]string `json:"extra_specs"`
		Type  struct {
			Name  string
			Specs map[string]string `json:"extra_specs"`
		} `json:"volume_type"`
	}
	if request.Body != nil && json.NewDecoder(request.Body).Decode(&sent) != nil {
		return http.StatusBadRequest, nil
	}
	route := strings.TrimPrefix(request.URL.Path, "/v3/")
	if route == "auth/tokens" {
		return http.StatusCreated, object{"token": object{"catalog": []object{
			{"type": "compute", "endpoints": []object{{"interface": "internal", "region": "RegionOne", "url": "http://nova/v2.1"}}},
		}}}
	}
	describe := func(name string) object {
		return object{"id": name, "name": name, "extra_specs": maps.Clone(w.volumeTypes[name])}
	}
	if request.Method != http.MethodGet {
		w.changes = append(w.changes, request.Method+" "+route)
	}

	switch parts := strings.Split(route, "/"); {
	case request.Method == http.MethodDelete:
		delete(w.volumeTypes[parts[1]], path.Base(route))
		return http.StatusAccepted, nil
	case request.Method == http.MethodPost && route == "types":
		w.volumeTypes[sent.Type.Name] = map[string]string{}
		maps.Copy(w.volumeTypes[sent.Type.Name], sent.Type.Specs)
		return http.StatusOK, object{"volume_type": describe(sent.Type.Name)}
	case request.Method == http.MethodPost:
		maps.Copy(w.volumeTypes[parts[1]], sent.Specs)
		return http.StatusOK, object{}
	}

	types, services, pools := []object{}, []object{}, []object{}
	for _, name := range slices.Sorted(maps.Keys(w.volumeTypes)) {
		types = append(types, describe(name))
		if backend := w.volumeTypes[name]["volume_backend_name"]; backend != "" && backend != w.backendDown {
			services = append(services, object{"binary": "cinder-volume", "host": "cinder@" + backend, "state": "up"})
			pools = append(pools, object{"name": "cinder@" + backend + "#pool", "capabilities": object{"free_capacity_gb": 41.9, "total_capacity_gb": "unknown"}})
		}
	}
	return http.StatusOK, map[string]object{
		"types": {"volume_types": types}, "os-services": {"services": services}, "scheduler-stats/get_pools": {"pools": pools},
	}[route]
}
