//go:build e2e

package suites

import (
	"context"
	"crypto/tls"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack"
	"github.com/gophercloud/gophercloud/v2/openstack/messaging/v2/claims"
	"github.com/gophercloud/gophercloud/v2/openstack/messaging/v2/messages"
	"github.com/gophercloud/gophercloud/v2/openstack/messaging/v2/queues"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/websocket"

	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/lib-common/catalog"
)

const zaqarClientID = "3381af92-2b9e-11e3-b191-71861300734c"

// createWorkflow makes one that gives the VM a text as a property.
func createWorkflow(t *testing.T) (id string, input func(text string) string) {
	server := demoServer(t, connect(t))
	login := shown[struct{ ID, Secret string }](t, "application credential create workflows")
	return column(t, "ID", "workflow create testdata/workflow.yaml"), func(text string) string {
		return fmt.Sprintf(`{"keystone":%q,"login":{"id":%q,"secret":%q},"server":"%sservers/%s","text":%q}`,
			serviceURL(catalog.Keystone), login.ID, login.Secret, serviceURL(catalog.Nova), server.ID, text)
	}
}

func workflowCallsNova(t *testing.T) {
	workflow, input := createWorkflow(t)
	t.Cleanup(func() {
		osc(t, "application credential delete workflows")
		osc(t, "workflow delete %s", workflow)
	})
	leavesItsMark := func(text string) { awaitColumn(t, "properties", text, "server show demo") }

	execution := column(t, "ID", "workflow execution create %s %s", workflow, input("by-hand"))
	awaitColumn(t, "State", "SUCCESS", "workflow execution show %s", execution)
	assert.JSONEq(t, `{"name": "demo"}`, osc(t, "workflow execution output show %s", execution))
	leavesItsMark("by-hand")

	trigger := column(t, "ID", "event trigger create on-network %s neutron notifications_mistral network.create.end %s", workflow, input("by-event"))
	t.Cleanup(func() { osc(t, "event trigger delete %s", trigger) })
	run(t, "openstack", "cron", "trigger", "create", "--count=1", "--pattern=* * * * *", "once", workflow, input("by-clock"))
	leavesItsMark("by-clock")
	osc(t, "network create triggering")
	t.Cleanup(func() { osc(t, "network delete triggering") })
	leavesItsMark("by-event")
}

func connectToZaqar(t *testing.T, cloud *demo.Cloud) *gophercloud.ServiceClient {
	zaqar, err := openstack.NewMessagingV2(cloud.Compute.ProviderClient, zaqarClientID, gophercloud.EndpointOpts{Availability: gophercloud.AvailabilityInternal})
	require.NoError(t, err)
	return zaqar
}

func messageIsClaimed(t *testing.T) {
	const queue = "orders"
	ctx, cloud := t.Context(), connect(t)
	zaqar := connectToZaqar(t, cloud)
	require.NoError(t, queues.Create(ctx, zaqar, queues.CreateOpts{QueueName: queue, DefaultMessageTTL: 3600, DefaultMessageDelay: 1}).Err)
	t.Cleanup(func() { assert.NoError(t, queues.Delete(context.Background(), zaqar, queue).Err) })
	assert.Equal(t, queue, column(t, "Name", "messaging queue list"))

	client := httpClient(t, fixture.Namespace, fixture.Cloud)
	config, err := websocket.NewConfig("wss://"+serviceHost("zaqar-websocket")+":9000/", "https://localhost")
	require.NoError(t, err)
	config.TlsConfig = &tls.Config{RootCAs: client.Transport.(*http.Transport).TLSClientConfig.RootCAs}
	socket, err := config.DialContext(ctx)
	require.NoError(t, err)
	defer socket.Close()
	receive := func() (text string) {
		require.NoError(t, socket.SetDeadline(time.Now().Add(time.Minute)))
		require.NoError(t, websocket.Message.Receive(socket, &text))
		return text
	}
	headers := answer{"X-Auth-Token": zaqar.Token(), "Client-ID": zaqarClientID, "X-Project-ID": demoServer(t, cloud).TenantID}
	for _, action := range []string{"authenticate", "subscription_create"} {
		require.NoError(t, websocket.JSON.Send(socket, answer{"action": action, "headers": headers, "body": answer{"queue_name": queue, "ttl": 600}}))
		require.Regexp(t, `"status": 20[01]`, receive())
	}

	order := func(text string, delay int) messages.CreateOpts {
		return messages.CreateOpts{Body: answer{"text": text}, TTL: 600, Delay: delay}
	}
	require.NoError(t, messages.Create(ctx, zaqar, queue, messages.BatchCreateOpts{order("two coffees", 0), order("the bill", 500), order("a tea", 0), order("a cake", 0)}).Err)
	assert.Contains(t, receive(), "two coffees", "the subscriber's copy")

	replacePods(t, fixture.Namespace, component("zaqar", "valkey"))
	claim := func(limit int) (claimed []claims.Messages, texts []any) {
		eventually(t, changeTimeout, func(ctx context.Context) (err error) {
			claimed, err = claims.Create(ctx, zaqar, queue, claims.CreateOpts{TTL: 900, Grace: 60, Limit: limit}).Extract()
			return err
		})
		for _, message := range claimed {
			texts = append(texts, message.Body["text"])
			assert.Equal(t, 960, message.TTL, "it outlives its claim")
		}
		return claimed, texts
	}
	first, texts := claim(2)
	require.Equal(t, []any{"two coffees", "a tea"}, texts)
	_, texts = claim(10)
	assert.Equal(t, []any{"a cake"}, texts)
	_, id, _ := strings.Cut(first[0].Href, "claim_id=")
	require.NoError(t, claims.Delete(ctx, zaqar, queue, id).Err)
	_, texts = claim(10)
	assert.Equal(t, []any{"two coffees", "a tea"}, texts, "after their claim's release")
	assert.Contains(t, inPod(t, fixture.Namespace, "deployment/cloud-zaqar-valkey", "grep", "-rl", "two coffees", "/data"), "appendonly")
}

func datastoreIsRegistered(t *testing.T) {
	image := column(t, "id", "image create --file %s --disk-format raw --tag trove guest", tempFile(t, "It is never booted."))
	t.Cleanup(func() { osc(t, "image delete %s", image) })
	osc(t, "datastore version create 11.4 mariadb mariadb %s --active --default", image)
	t.Cleanup(func() {
		osc(t, "datastore version delete %s", column(t, "ID", "datastore version list mariadb"))
		osc(t, "datastore delete mariadb")
	})
	assert.Equal(t, "mariadb", column(t, "Name", "datastore list"))
	assert.Equal(t, "11.4", column(t, "Name", "datastore version list mariadb"))
}
