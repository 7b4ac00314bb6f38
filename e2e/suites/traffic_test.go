//go:build e2e

package suites

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/lib-common/catalog"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

const (
	leastRate = 5
	// readInterval alone keeps the rate above that. Reads do not wait for each other, so a slow cloud gets no fewer.
	readInterval = 190 * time.Millisecond
)

// traffic is a user of one project who uses every API, and never repeats a request.
type traffic struct {
	client                 http.Client
	token                  string
	user, project          string
	image, flavor, network string
	apis                   []catalog.Service
	stopping               context.Context
	requests               sync.WaitGroup

	mutex sync.Mutex
	// counts has the requests by service, and with " writes" those that changed something.
	counts  map[string]int
	samples []sample
	// excused are the times in which requests may fail.
	excused []period
}

// load says who uses the cloud, and how long they wait between servers. An emulated guest takes much of a core.
type load struct {
	role        string
	serverPause time.Duration
}

var (
	busyMember  = load{"member", 15 * time.Second}
	steadyAdmin = load{"admin", 45 * time.Second}
)

type period struct{ start, end time.Time }

// sample is one request, or with no service something that did not come about.
type sample struct {
	period
	service, failure string
}

type answer = map[string]any

// call fails the test for any status but a success, or those in also. It then returns nil, as it does for an answer without a body.
func (u *traffic) call(s catalog.Service, method, path string, body any, also ...int) answer {
	decoded, _ := u.try(s, method, path, body, also...)
	return decoded
}

func (u *traffic) try(s catalog.Service, method, path string, body any, also ...int) (decoded answer, done bool) {
	result := sample{period: period{start: time.Now()}, service: s.Name}
	content, contentType := []byte(nil), "application/json"
	if raw, isRaw := body.([]byte); isRaw {
		content, contentType = raw, "application/octet-stream"
	} else if body != nil {
		content = []byte(body.(string))
	}
	request, err := http.NewRequestWithContext(context.Background(), method, serviceURL(s)+path, bytes.NewReader(content))
	if err == nil {
		request.Header = http.Header{"X-Auth-Token": {u.token}, "Content-Type": {contentType}, "Openstack-Api-Version": {"placement 1.9"}}
		if s.Name != catalog.Placement.Name {
			request.Header.Del("Openstack-Api-Version")
		}
		decoded, err = u.send(request, also)
	}

	u.mutex.Lock()
	defer u.mutex.Unlock()
	if u.counts[s.Name]++; method != http.MethodGet {
		u.counts[s.Name+" writes"]++
	}
	if result.end = time.Now(); err != nil {
		result.failure = fmt.Sprintf("%s %s: %v", method, path, err)
	}
	u.samples = append(u.samples, result)
	return decoded, err == nil
}

func (u *traffic) send(request *http.Request, also []int) (decoded answer, err error) {
	response, err := u.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	switch status := response.StatusCode; {
	case err != nil || (len(also) > 0 && status == also[0]):
		return nil, err
	case status >= http.StatusMultipleChoices:
		return nil, fmt.Errorf("%s: %s", response.Status, text)
	}
	_ = json.Unmarshal(text, &decoded) // Some answers are not JSON.
	return decoded, nil
}

func (u *traffic) fail(start time.Time, format string, args ...any) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.samples = append(u.samples, sample{period: period{start, time.Now()}, failure: fmt.Sprintf(format, args...)})
}

func (u *traffic) excuse(start, end time.Time) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.excused = append(u.excused, period{start, end})
}

func (u *traffic) total() int {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	return len(u.samples)
}

func (s sample) String() string {
	return fmt.Sprintf("%s to %s %s %.400s", s.start.Format(time.TimeOnly), s.end.Format(time.TimeOnly), s.service, s.failure)
}

// unexcused lists the failures that ended after a time, and were at no moment excused.
func (u *traffic) unexcused(since time.Time) (failures []string) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	for _, s := range u.samples {
		overlaps := func(p period) bool { return s.start.Before(p.end) && s.end.After(p.start) }
		if s.failure != "" && s.end.After(since) && !slices.ContainsFunc(u.excused, overlaps) {
			failures = append(failures, s.String())
		}
	}
	return failures
}

// outageSince is how long after a time a request was last sent in vain, or the longest that an API then gave no answer.
func (u *traffic) outageSince(since time.Time) (outage time.Duration, failed int) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	answered := map[string]time.Time{}
	for _, s := range u.apis {
		answered[s.Name] = since
	}
	for _, s := range u.samples {
		switch {
		case s.end.Before(since):
		case s.failure != "":
			outage, failed = max(outage, s.start.Sub(since)), failed+1
		default:
			outage, answered[s.service] = max(outage, s.end.Sub(answered[s.service])), s.end
		}
	}
	for _, last := range answered {
		outage = max(outage, time.Since(last))
	}
	return outage, failed
}

// field reads a field of the one object in an answer.
func field(from answer, kind, name string) string {
	if kind != "" {
		from = nested(from, kind)
	}
	text, _ := from[name].(string)
	return text
}

func nested(from answer, kind string) answer {
	inner, _ := from[kind].(answer)
	return inner
}

// lifeCycle creates something that another process builds, waits until it is ready, deletes it and waits until it is gone.
func (u *traffic) lifeCycle(s catalog.Service, kind, body, ready string) {
	started := time.Now()
	id := field(u.call(s, http.MethodPost, kind+"s", body), kind, "id")
	await := func(want string, also ...int) {
		for deadline := time.Now().Add(changeTimeout); ; time.Sleep(2 * time.Second) {
			current, answered := u.try(s, http.MethodGet, kind+"s/"+id, nil, also...)
			if have := field(current, kind, "status"); answered && have == want {
				return
			} else if (want != "" && strings.HasPrefix(strings.ToLower(have), "error")) || time.Now().After(deadline) {
				u.fail(started, "%s %s should be %q, and is %s: %v", kind, id, want, have, field(nested(current, kind), "fault", "message"))
				return
			}
		}
	}
	if id == "" {
		return
	}
	await(ready)
	for range 30 {
		if _, done := u.try(s, http.MethodDelete, kind+"s/"+id, nil, http.StatusNotFound); done {
			await("", http.StatusNotFound)
			return
		}
		time.Sleep(2 * time.Second) // The failure counts, and the thing should still go.
	}
}

// writers each make one round of changes. A member writes to Placement by way of its servers.
func (u *traffic) writers(serverPause time.Duration) map[time.Duration]func() {
	return map[time.Duration]func(){
		3 * time.Second: func() {
			u.call(catalog.Keystone, http.MethodPost, "auth/tokens", fmt.Sprintf(`{"auth": {"identity": {"methods": ["token"], "token": {"id": %q}}}}`, u.token))
			path := "users/" + u.user + "/credentials/OS-EC2"
			if id := field(u.call(catalog.Keystone, http.MethodPost, path, fmt.Sprintf(`{"tenant_id": %q}`, u.project)), "credential", "access"); id != "" {
				u.call(catalog.Keystone, http.MethodDelete, path+"/"+id, nil)
			}
		},
		4 * time.Second: func() {
			u.call(catalog.Neutron, http.MethodPut, "v2.0/networks/"+u.network, fmt.Sprintf(`{"network": {"description": %q}}`, rand.Text()))
			if id := field(u.call(catalog.Nova, http.MethodPost, "os-server-groups", `{"server_group": {"name": "a", "policies": ["affinity"]}}`), "server_group", "id"); id != "" {
				u.call(catalog.Nova, http.MethodDelete, "os-server-groups/"+id, nil)
			}
		},
		8 * time.Second: func() {
			if id := field(u.call(catalog.Glance, http.MethodPost, "v2/images", `{"disk_format": "raw", "container_format": "bare"}`), "", "id"); id != "" {
				u.call(catalog.Glance, http.MethodPut, "v2/images/"+id+"/file", make([]byte, 4096))
				u.call(catalog.Glance, http.MethodDelete, "v2/images/"+id, nil)
			}
		},
		5 * time.Second: func() {
			if slices.ContainsFunc(u.apis, func(s catalog.Service) bool { return s.Name == catalog.Cinder.Name }) {
				u.lifeCycle(catalog.Cinder, "volume", `{"volume": {"size": 1}}`, "available")
			}
		},
		serverPause: func() {
			u.lifeCycle(catalog.Nova, "server", fmt.Sprintf(`{"server": {"name": "a", "imageRef": %q, "flavorRef": %q, "config_drive": true, "networks": [{"uuid": %q}]}}`,
				u.image, u.flavor, u.network), "ACTIVE")
		},
	}
}

func (u *traffic) readAll() {
	paths := map[string]string{
		"keystone": "projects/" + u.project, "placement": "usages?project_id=" + u.project, "glance": "v2/images/" + u.image,
		"neutron": "v2.0/networks/" + u.network + "?fields=id", "cinder": "volumes", "nova": "servers",
	}
	ticks := time.Tick(readInterval)
	for i := 0; u.stopping.Err() == nil; i++ {
		s := u.apis[i%len(u.apis)]
		u.requests.Go(func() { u.call(s, http.MethodGet, paths[s.Name], nil) })
		<-ticks
	}
}

func startTraffic(t *testing.T, l load) *traffic {
	const name = "traffic"
	password, model := rand.Text(), demoServer(t, connect(t))
	u := &traffic{client: httpClient(t, fixture.Namespace, fixture.Cloud), counts: map[string]int{}, image: model.Image["id"].(string), flavor: model.Flavor["id"].(string)}
	u.project = run(t, "openstack", "project", "create", "--or-show", "--format=value", "--column=id", name)
	u.user = run(t, "openstack", "user", "create", "--password="+password, "--format=value", "--column=id", name+password[:6])
	t.Cleanup(func() { run(t, "openstack", "user", "delete", u.user) })
	run(t, "openstack", "role", "add", "--project", u.project, "--user", u.user, l.role)
	enabled := controlPlane(t).Status.Services
	u.apis = slices.DeleteFunc(slices.Clone(apis), func(s catalog.Service) bool {
		return !slices.ContainsFunc(enabled, func(status c5c3v1.ServiceStatus) bool { return status.Name == s.Name })
	})
	run(t, "openstack", "image", "set", "--public", u.image)
	member, err := demo.LogIn(t.Context(), u.client, gophercloud.AuthOptions{
		IdentityEndpoint: serviceURL(catalog.Keystone), UserID: u.user, Password: password, Scope: &gophercloud.AuthScope{ProjectID: u.project},
	}, gophercloud.EndpointOpts{})
	require.NoError(t, err)
	u.token = member.Identity.Token()
	u.network = field(u.call(catalog.Neutron, http.MethodPost, "v2.0/networks", `{"network": {}}`), "network", "id")
	u.call(catalog.Neutron, http.MethodPost, "v2.0/subnets", fmt.Sprintf(`{"subnet": {"network_id": %q, "cidr": "10.9.0.0/24", "ip_version": 4}}`, u.network))
	require.Empty(t, u.unexcused(time.Time{}))

	u.stopping = t.Context()
	u.requests.Go(u.readAll)
	for pause, write := range u.writers(l.serverPause) {
		u.requests.Go(func() {
			for ; u.stopping.Err() == nil; time.Sleep(pause) {
				write()
			}
		})
	}
	started := time.Now()
	t.Cleanup(func() {
		u.requests.Wait()
		// A server whose creation seemed to fail may still use it.
		u.call(catalog.Neutron, http.MethodDelete, "v2.0/networks/"+u.network, nil, http.StatusConflict)
		failures := slices.DeleteFunc(slices.Clone(u.samples), func(s sample) bool { return s.failure == "" })
		t.Logf("%d requests in %s, of which %d failed: %v", u.total(), time.Since(started).Round(time.Second), len(failures), u.counts)
		for _, failure := range failures[:min(len(failures), 40)] {
			t.Log(failure)
		}
		assert.Empty(t, u.unexcused(time.Time{}))
		for _, s := range u.apis {
			assert.True(t, u.counts[s.Name+" writes"] > 0 || s.Name == catalog.Placement.Name, "writes to %s", s.Name)
		}
	})
	return u
}

// undisturbed also fails a test if a request fails while it runs, or if they were too few.
func (u *traffic) undisturbed(test func(*testing.T)) func(*testing.T) {
	return func(t *testing.T) {
		started, before := time.Now(), u.total()
		test(t)
		count := u.total() - before
		rate := float64(count) / time.Since(started).Seconds()
		t.Logf("%d requests, %.1f a second", count, rate)
		assert.GreaterOrEqual(t, rate, float64(leastRate))
		assert.Empty(t, u.unexcused(started))
	}
}
