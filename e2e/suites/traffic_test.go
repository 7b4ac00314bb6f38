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
)

const (
	leastRate = 5
	// readInterval alone keeps the rate above that. Reads do not wait for each other, so a slow cloud gets no fewer.
	readInterval = 190 * time.Millisecond
)

// traffic is a member of one project who uses every API, and never repeats a request.
type traffic struct {
	client                 http.Client
	token                  string
	user, project          string
	image, flavor, network string
	stopping               context.Context

	mutex sync.Mutex
	// counts has the requests by service, and with " writes" those that changed something.
	counts   map[string]int
	total    int
	failures []string
}

type answer = map[string]any

// call fails the test for any status but a success, or those in also. It then returns nil, as it does for an answer without a body.
func (u *traffic) call(s catalog.Service, method, path string, body any, also ...int) (decoded answer) {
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
	u.total++
	if u.counts[s.Name]++; method != http.MethodGet {
		u.counts[s.Name+" writes"]++
	}
	if err != nil {
		u.failures = append(u.failures, fmt.Sprintf("%s %s %s %s: %v", time.Now().Format(time.TimeOnly), s.Name, method, path, err))
	}
	return decoded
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

func (u *traffic) fail(format string, args ...any) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.failures = append(u.failures, time.Now().Format(time.TimeOnly)+" "+fmt.Sprintf(format, args...))
}

// field reads a field of the one object in an answer.
func field(from answer, kind, name string) string {
	if kind != "" {
		from, _ = from[kind].(answer)
	}
	text, _ := from[name].(string)
	return text
}

// lifeCycle creates something that another process builds, waits until it is ready, deletes it and waits until it is gone.
func (u *traffic) lifeCycle(s catalog.Service, kind, body, ready string) {
	id := field(u.call(s, http.MethodPost, kind+"s", body), kind, "id")
	await := func(want string, also ...int) {
		for deadline := time.Now().Add(changeTimeout); ; time.Sleep(2 * time.Second) {
			current := u.call(s, http.MethodGet, kind+"s/"+id, nil, also...)
			if have := field(current, kind, "status"); have == want {
				return
			} else if strings.HasPrefix(strings.ToLower(have), "error") || time.Now().After(deadline) {
				u.fail("%s %s should be %q: %v", kind, id, want, current)
				return
			}
		}
	}
	if id != "" {
		await(ready)
		u.call(s, http.MethodDelete, kind+"s/"+id, nil)
		await("", http.StatusNotFound)
	}
}

// writers each make one round of changes. A member writes to Placement by way of its servers.
func (u *traffic) writers() map[time.Duration]func() {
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
		5 * time.Second: func() { u.lifeCycle(catalog.Cinder, "volume", `{"volume": {"size": 1}}`, "available") },
		15 * time.Second: func() {
			u.lifeCycle(catalog.Nova, "server", fmt.Sprintf(`{"server": {"name": "a", "imageRef": %q, "flavorRef": %q, "config_drive": true, "networks": [{"uuid": %q}]}}`,
				u.image, u.flavor, u.network), "ACTIVE")
		},
	}
}

func (u *traffic) readAll(requests *sync.WaitGroup) {
	paths := map[string]string{
		"keystone": "projects/" + u.project, "placement": "usages?project_id=" + u.project, "glance": "v2/images/" + u.image,
		"neutron": "v2.0/networks/" + u.network + "?fields=id", "cinder": "volumes", "nova": "servers",
	}
	ticks := time.Tick(readInterval)
	for i := 0; u.stopping.Err() == nil; i++ {
		s := apis[i%len(apis)]
		requests.Go(func() { u.call(s, http.MethodGet, paths[s.Name], nil) })
		<-ticks
	}
}

func startTraffic(t *testing.T) *traffic {
	const name = "traffic"
	password, model := rand.Text(), demoServer(t, connect(t))
	u := &traffic{client: httpClient(t, fixture.Namespace, fixture.Cloud), counts: map[string]int{}, image: model.Image["id"].(string), flavor: model.Flavor["id"].(string)}
	u.project = run(t, "openstack", "project", "create", "--or-show", "--format=value", "--column=id", name)
	u.user = run(t, "openstack", "user", "create", "--password="+password, "--format=value", "--column=id", name+password[:6])
	t.Cleanup(func() { run(t, "openstack", "user", "delete", u.user) })
	run(t, "openstack", "role", "add", "--project", u.project, "--user", u.user, "member")
	run(t, "openstack", "image", "set", "--public", u.image)
	member, err := demo.LogIn(t.Context(), u.client, gophercloud.AuthOptions{
		IdentityEndpoint: serviceURL(catalog.Keystone), UserID: u.user, Password: password, Scope: &gophercloud.AuthScope{ProjectID: u.project},
	}, gophercloud.EndpointOpts{})
	require.NoError(t, err)
	u.token = member.Identity.Token()
	u.network = field(u.call(catalog.Neutron, http.MethodPost, "v2.0/networks", `{"network": {}}`), "network", "id")
	u.call(catalog.Neutron, http.MethodPost, "v2.0/subnets", fmt.Sprintf(`{"subnet": {"network_id": %q, "cidr": "10.9.0.0/24", "ip_version": 4}}`, u.network))
	require.Empty(t, u.failures)

	var requests sync.WaitGroup
	u.stopping = t.Context()
	requests.Go(func() { u.readAll(&requests) })
	for pause, write := range u.writers() {
		requests.Go(func() {
			for ; u.stopping.Err() == nil; time.Sleep(pause) {
				write()
			}
		})
	}
	started := time.Now()
	t.Cleanup(func() {
		requests.Wait()
		u.call(catalog.Neutron, http.MethodDelete, "v2.0/networks/"+u.network, nil)
		t.Logf("%d requests in %s, of which %d failed: %v", u.total, time.Since(started).Round(time.Second), len(u.failures), u.counts)
		assert.Empty(t, u.failures)
		for _, s := range apis {
			assert.True(t, u.counts[s.Name+" writes"] > 0 || s.Name == catalog.Placement.Name, "writes to %s", s.Name)
		}
	})
	return u
}

// undisturbed also fails a test if a request fails while it runs, or if they were too few.
func (u *traffic) undisturbed(test func(*testing.T)) func(*testing.T) {
	snapshot := func() (int, []string) {
		u.mutex.Lock()
		defer u.mutex.Unlock()
		return u.total, u.failures
	}
	return func(t *testing.T) {
		started := time.Now()
		before, failedBefore := snapshot()
		test(t)
		after, failed := snapshot()
		rate := float64(after-before) / time.Since(started).Seconds()
		t.Logf("%d requests, %.1f a second", after-before, rate)
		assert.GreaterOrEqual(t, rate, float64(leastRate))
		assert.Empty(t, failed[len(failedBefore):])
	}
}
