//go:build e2e

package suites

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/lib-common/catalog"
)

// receiptsFile outlives the node's processes. Each line has a service and the path of something that it said it had created.
const receiptsFile = "/var/lib/lab/receipts"

// keepReceipts adds a writer that creates something in each service in turn, and deletes nothing. The user must be an administrator.
func (u *traffic) keepReceipts() {
	create := func(s catalog.Service, path, kind, body string) func() (catalog.Service, string) {
		return func() (catalog.Service, string) {
			if id := field(u.call(s, http.MethodPost, path, strings.ReplaceAll(body, "NAME", rand.Text())), kind, "id"); id != "" {
				return s, path + "/" + id
			}
			return s, ""
		}
	}
	writes := []func() (catalog.Service, string){
		create(catalog.Keystone, "groups", "group", `{"group": {"name": "NAME"}}`),
		create(catalog.Glance, "v2/images", "", `{"name": "NAME"}`),
		create(catalog.Neutron, "v2.0/address-groups", "address_group", `{"address_group": {"name": "NAME", "addresses": ["192.0.2.1/32"]}}`),
		create(catalog.Nova, "flavors", "flavor", `{"flavor": {"name": "NAME", "ram": 1, "vcpus": 1, "disk": 0}}`),
		func() (catalog.Service, string) {
			path := "traits/CUSTOM_" + rand.Text()
			if _, done := u.try(catalog.Placement, http.MethodPut, path, nil); !done {
				path = ""
			}
			return catalog.Placement, path
		},
	}
	u.requests.Go(func() {
		file, err := os.OpenFile(receiptsFile, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
		for i := 0; err == nil && u.stopping.Err() == nil; i++ {
			if s, path := writes[i%len(writes)](); path != "" {
				_, err = fmt.Fprintln(file, s.Name, path)
			}
			time.Sleep(time.Second)
		}
		if err != nil || file.Close() != nil {
			u.fail(time.Now(), "keeping receipts: %v", err)
		}
	})
}

// checkReceipts looks for Neutron's writes in OVN too.
func checkReceipts(t *testing.T) {
	receipts, err := os.ReadFile(receiptsFile)
	require.NoError(t, err)
	reader := &traffic{client: httpClient(t, fixture.Namespace, fixture.Cloud), token: connect(t).Identity.Token(), counts: map[string]int{}}
	inOVN := inPod(t, fixture.Namespace, ovnLeader(t, "nb", "OVN_Northbound"), "ovn-nbctl", "--db=unix:/tmp/db.sock", "--bare", "--columns=name", "list", "Address_Set")
	for line := range strings.Lines(string(receipts)) {
		name, path, _ := strings.Cut(strings.TrimSpace(line), " ")
		reader.call(apis[slices.IndexFunc(apis, func(s catalog.Service) bool { return s.Name == name })], http.MethodGet, path, nil)
		if id, found := strings.CutPrefix(path, "v2.0/address-groups/"); found {
			assert.Contains(t, inOVN, strings.ReplaceAll(id, "-", "_"), "%s in the northbound database", path)
		}
	}
	t.Logf("%d acknowledged writes: %v", len(reader.samples), reader.counts)
	assert.Len(t, reader.counts, 5, "services that were written to")
	assert.Empty(t, reader.unexcused(time.Time{}))
}
