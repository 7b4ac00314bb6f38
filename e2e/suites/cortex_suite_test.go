//go:build e2e

package suites

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

// TestCortex runs what can run without Cortex's image: Nova's side, against a stand-in, and the database.
func TestCortex(t *testing.T) {
	waitCloudReady(t)
	t.Run("Nova follows Cortex, and keeps its own order on any error", novaFollowsCortex)
	t.Run("its PostgreSQL takes the generated login", cortexDatabaseTakesItsLogin)
}

// standIn takes Cortex's place, on the node's address.
type standIn struct {
	sync.Mutex
	reply    http.HandlerFunc
	requests []string
}

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	s.Lock()
	s.requests = append(s.requests, string(body))
	reply := s.reply
	s.Unlock()
	reply(w, r)
}

// expect sets the next replies, and returns the requests since the last call.
func (s *standIn) expect(reply http.HandlerFunc) (requests []string) {
	s.Lock()
	defer s.Unlock()
	requests, s.requests, s.reply = s.requests, nil, reply
	return requests
}

func (s *standIn) start(t *testing.T) (url string) {
	listener, err := net.Listen("tcp", "10.200.0.1:0")
	require.NoError(t, err)
	routes := http.NewServeMux()
	routes.Handle("POST /scheduler/nova/external", s)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: routes}}
	server.Start()
	t.Cleanup(server.Close)
	return server.URL
}

func replyWith(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// trickle is never silent for long enough to trip a socket's timeout, and would reverse the order in the end.
func trickle(w http.ResponseWriter, _ *http.Request) {
	for range 12 {
		_, _ = io.WriteString(w, " ")
		_ = http.NewResponseController(w).Flush()
		time.Sleep(500 * time.Millisecond)
	}
	_, _ = io.WriteString(w, `{"hosts": ["d", "c", "b", "a"]}`)
}

func setExternalScheduler(t *testing.T, value string) {
	scheduler := component("nova", "scheduler")
	old := podLives(t, fixture.Namespace, scheduler)
	run(t, "kubectl", "patch", fixture.ControlPlanes, fixture.Cloud, "--namespace", fixture.Namespace, "--type=merge",
		"--patch", `{"spec":{"services":{"nova":{"scheduler":{"externalScheduler":`+value+`}}}}}`)
	waitReplaced(t, fixture.Namespace, old, scheduler)
	waitCloudReady(t)
}

// rankInScheduler weighs in the scheduler's pod, with its flags. The scheduler itself would not, as the lab has one hypervisor.
func rankInScheduler(t *testing.T, variables ...string) (orders []string) {
	const name = fixture.Cloud + "-nova-scheduler"
	flags := get[appsv1.Deployment](t, fixture.Namespace, "deployment", name).Spec.Template.Spec.Containers[0].Command[1:]
	source, err := os.ReadFile("testdata/rank_hosts.py")
	require.NoError(t, err)
	args := append(append(append([]string{"env"}, variables...), "python3", "-c", string(source)), flags...)
	lines := strings.Split(strings.TrimSpace(inPod(t, fixture.Namespace, "deployment/"+name, args...)), "\n")
	require.NoError(t, json.Unmarshal([]byte(lines[len(lines)-1]), &orders), lines)
	return orders
}

func novaFollowsCortex(t *testing.T) {
	generations := func() map[string]int64 {
		all := workloadGenerations(t, fixture.Namespace)
		maps.Copy(all, workloadGenerations(t, fixture.AgentsNamespace))
		delete(all, "deployments/"+fixture.Cloud+"-nova-scheduler")
		return all
	}
	cortex, before := &standIn{reply: http.NotFound}, generations()
	url := cortex.start(t)
	t.Cleanup(func() { setExternalScheduler(t, "null") })
	setExternalScheduler(t, fmt.Sprintf(`{"enabled":true,"endpoint":%q,"pipeline":"the-pipeline"}`, url))
	assert.Equal(t, before, generations(), "the workloads beside the scheduler")

	for _, test := range []struct {
		name      string
		reply     http.HandlerFunc
		variables []string
		order     string
		calls     int
	}{
		{"a full reply", replyWith(http.StatusOK, `{"hosts": ["d", "b", "a", "c"]}`), nil, "dbac", 2},
		{"hosts dropped, invented and repeated", replyWith(http.StatusOK, `{"hosts": ["x", "c", "c"]}`), nil, "cabd", 2},
		{"all hosts dropped", replyWith(http.StatusOK, `{"hosts": null}`), nil, "abcd", 2},
		{"status 500", replyWith(http.StatusInternalServerError, `{"hosts": ["d"]}`), nil, "abcd", 2},
		{"garbage", replyWith(http.StatusOK, `<html>`), nil, "abcd", 2},
		{"the wrong shape", replyWith(http.StatusOK, `{"hosts": "dcba"}`), nil, "abcd", 2},
		{"a timeout, and the pause after it", trickle, nil, "abcd", 1},
		{"a Nova that calls Cortex itself", replyWith(http.StatusOK, `{"hosts": ["d"]}`), []string{"PATCHED=1"}, "abcd", 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			cortex.expect(test.reply)
			assert.Equal(t, []string{test.order, test.order}, rankInScheduler(t, test.variables...))
			requests := cortex.expect(http.NotFound)
			assert.Len(t, requests, test.calls)
			for _, request := range requests {
				hasCortexsShape(t, request)
			}
		})
	}
}

func hasCortexsShape(t *testing.T, body string) {
	var request struct {
		Spec struct {
			Data struct {
				InstanceUUID string `json:"instance_uuid"`
				Flavor       struct {
					Data struct {
						MemoryMB uint64 `json:"memory_mb"`
					} `json:"nova_object.data"`
				} `json:"flavor"`
			} `json:"nova_object.data"`
		} `json:"spec"`
		Context  map[string]string   `json:"context"`
		Hosts    []map[string]string `json:"hosts"`
		Weights  map[string]float64  `json:"weights"`
		Pipeline string              `json:"pipeline"`
	}
	require.NoError(t, json.Unmarshal([]byte(body), &request))
	assert.NotEmpty(t, request.Spec.Data.InstanceUUID)
	assert.EqualValues(t, 128, request.Spec.Data.Flavor.Data.MemoryMB)
	assert.Equal(t, "the-user", request.Context["user"])
	assert.Equal(t, "the-project", request.Context["project_id"])
	assert.Len(t, request.Hosts, 4)
	assert.Contains(t, request.Hosts, map[string]string{"host": "a", "hypervisor_hostname": "a.example"})
	assert.Len(t, request.Weights, 4)
	assert.IsDecreasing(t, []float64{request.Weights["a"], request.Weights["b"], request.Weights["c"], request.Weights["d"]}, "Nova's own weights")
	assert.Equal(t, "the-pipeline", request.Pipeline)
	assert.NotContains(t, body, "private", "the token, the cell's logins and the image's address")
}

func cortexDatabaseTakesItsLogin(t *testing.T) {
	namespace := scratchNamespace(t, "lone-cortex")
	apply(t, namespace, `{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {username: cortex, password: unused}}`)
	apply(t, namespace, `{apiVersion: cortex.c5c3.io/v1alpha1, kind: Cortex, metadata: {name: cortex},
  spec: {keystone: {authUrl: "http://keystone:5000/v3", passwordRef: {name: login}}}}`)
	for _, condition := range []string{"condition=DatabaseReady", `jsonpath={.status.conditions[?(@.type=="Stalled")].reason}=CRDMissing`} {
		run(t, "kubectl", "wait", "cortexes.cortex.c5c3.io/cortex", "--namespace", namespace, "--for", condition, "--timeout=5m")
	}

	query := func(ctx context.Context, password string) (string, error) {
		psql := podCommand(namespace, "deployment/cortex-postgresql", "env", "PGPASSWORD="+password,
			"psql", "--host=cortex-postgresql", "--username=cortex", "--dbname=cortex", "--no-password", "--quiet", "--tuples-only", "--no-align",
			"--command=CREATE TEMPORARY TABLE t AS SELECT current_database()", "--command=TABLE t")
		return command.Output(ctx, command.Local{}, psql)
	}
	password := secretData(t, namespace, "cortex-postgresql")["password"]
	var database string
	eventually(t, time.Minute, func(ctx context.Context) (err error) {
		database, err = query(ctx, password)
		return err
	})
	assert.Equal(t, "cortex", strings.TrimSpace(database))
	_, err := query(t.Context(), "wrong")
	assert.ErrorContains(t, err, "password authentication failed")
}
