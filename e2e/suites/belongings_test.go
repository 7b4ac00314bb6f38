//go:build e2e

package suites

import (
	"crypto/rand"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2/openstack/messaging/v2/claims"
	"github.com/gophercloud/gophercloud/v2/openstack/messaging/v2/messages"
	"github.com/gophercloud/gophercloud/v2/openstack/messaging/v2/queues"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

// A belonging is what a user keeps in one service. Using it takes the service's workers too, and can be repeated.
// Its objects are named "kept".
type belonging struct {
	service     string
	create, use func(*testing.T)
}

// reservedAddress is for Blazar, which takes only one outside the allocation pools.
const reservedAddress = "198.51.100.250"

var belongings = []belonging{
	{"barbican", func(t *testing.T) {
		osc(t, "secret store --name kept --payload sealed")
	}, func(t *testing.T) {
		assert.Equal(t, "sealed", osc(t, "secret get --payload --format=value %s", column(t, "Secret_href", "secret list --name kept")))
		awaitColumn(t, "Status", "ACTIVE", "secret order get %s", column(t, "Order_href", "secret order create --algorithm aes --bit-length 256 key"))
	}},
	// No backup has its objects.
	{"swift", nil, func(t *testing.T) { upload(t, rand.Text())() }},
	{"heat", func(t *testing.T) {
		osc(t, "stack create --wait --template testdata/handles.yaml --parameter count=1 kept")
	}, func(t *testing.T) {
		// Each further handle is a user that the stack domain's administrator makes.
		for _, count := range []int{2, 1} {
			osc(t, "stack update --wait --existing --parameter count=%d kept", count)
			assert.Equal(t, count, strings.Count(column(t, "Name", "user list --domain heat"), "kept-handles"))
		}
	}},
	{"designate", func(t *testing.T) {
		osc(t, "zone create --email admin@example.org kept.example.")
		osc(t, "recordset create --type A --record 192.0.2.7 kept.example. www")
	}, func(t *testing.T) {
		awaitDig(t, "www.kept.example", "192.0.2.7")
		name := strings.ToLower(rand.Text())
		osc(t, "recordset create --type A --record 192.0.2.8 kept.example. %s", name)
		awaitDig(t, name+".kept.example", "192.0.2.8")
	}},
	{"octavia", func(t *testing.T) {
		cloud := connect(t)
		subnet := serverPort(t, cloud, demoServer(t, cloud).ID).FixedIPs[0].SubnetID
		port := column(t, "vip_port_id", "loadbalancer create --wait --name kept --vip-subnet-id %s", subnet)
		osc(t, "loadbalancer listener create --wait --name kept --protocol TCP --protocol-port 8080 kept")
		osc(t, "loadbalancer pool create --wait --name kept --protocol TCP --lb-algorithm SOURCE_IP_PORT --listener kept")
		osc(t, "floating ip create --tag balanced --port %s public", port)
	}, func(t *testing.T) {
		cloud := connect(t)
		server := demoServer(t, cloud)
		address := serverPort(t, cloud, server.ID).FixedIPs[0]
		member := column(t, "id", "loadbalancer member create --wait --address %s --subnet-id %s --protocol-port 80 kept", address.IPAddress, address.SubnetID)
		t.Cleanup(func() { osc(t, "loadbalancer member delete --wait kept %s", member) })
		assert.Contains(t, osc(t, "console log show %s", server.ID), bootID(t, column(t, "Floating_IP_Address", "floating ip list --tags balanced")+":8080"))
	}},
	{"manila", func(t *testing.T) {
		osc(t, "share create --wait --name kept CEPHFS 1")
	}, func(t *testing.T) {
		guest := strings.ToLower(rand.Text())
		osc(t, "share access create --wait kept cephx %s", guest)
		_, path, _ := strings.Cut(column(t, "Path", "share export location list kept"), ":/")
		assert.Contains(t, inCeph(t, "ceph", "auth", "get", "client."+guest), "allow rw path=/"+path)
	}},
	{"ironic", func(t *testing.T) {
		osc(t, "baremetal node create --driver fake-hardware --name kept")
	}, func(t *testing.T) {
		for _, state := range []string{"on", "off"} {
			osc(t, "baremetal node power %s kept", state)
			awaitColumn(t, "power_state", "power "+state, "baremetal node show kept")
		}
	}},
	{"magnum", func(t *testing.T) {
		createClusterTemplate(t, "kept")
	}, func(t *testing.T) {
		assert.Equal(t, "fedora-coreos", column(t, "cluster_distro", "coe cluster template show kept"))
		awaitColumn(t, "state", "up", "coe service list")
	}},
	// No backup has its metrics.
	{"ceilometer", nil, func(t *testing.T) {
		const fresh = `max(timestamp(ceilometer_%s{resource=%q})) > %d`
		now := time.Now().Unix()
		awaitMetric(t, fresh, "cpu", demoServer(t, connect(t)).ID, now)
		awaitMetric(t, fresh, "image_size", column(t, "id", "image show tiny"), now)
	}},
	{"aodh", func(t *testing.T) {
		osc(t, "alarm create --name kept --type event --event-type router.create.end --repeat-actions True --alarm-action trust+http://%s", webhookAddress(t))
	}, func(t *testing.T) {
		expect := startWebhook(t)
		osc(t, "router delete %s", column(t, "id", "router create alarming"))
		expect("kept")
	}},
	{"cloudkitty", func(t *testing.T) {
		osc(t, "rating hashmap service create image.size")
	}, func(t *testing.T) {
		assert.Equal(t, "image.size", column(t, "Name", "rating hashmap service list"))
	}},
	{"mistral", func(t *testing.T) {
		workflow, input := createWorkflow(t)
		osc(t, "event trigger create kept %s neutron notifications_mistral security_group.create.end %s", workflow, input("by-event"))
	}, func(t *testing.T) {
		// The trigger acts for its owner, with a trust.
		osc(t, "server set --property workflow=none demo")
		osc(t, "security group delete %s", column(t, "id", "security group create triggering"))
		awaitColumn(t, "properties", "by-event", "server show demo")
	}},
	{"zaqar", func(t *testing.T) {
		require.NoError(t, queues.Create(t.Context(), connectToZaqar(t, connect(t)), queues.CreateOpts{QueueName: "kept", DefaultMessageTTL: 3600}).Err)
	}, func(t *testing.T) {
		// Posting would make a queue that was lost.
		require.Equal(t, "kept", column(t, "Name", "messaging queue list"))
		zaqar, body := connectToZaqar(t, connect(t)), answer{"text": rand.Text()}
		require.NoError(t, messages.Create(t.Context(), zaqar, "kept", messages.BatchCreateOpts{messages.CreateOpts{Body: body, TTL: 600}}).Err)
		claimed, err := claims.Create(t.Context(), zaqar, "kept", claims.CreateOpts{TTL: 900, Grace: 60, Limit: 10}).Extract()
		require.NoError(t, err)
		assert.True(t, slices.ContainsFunc(claimed, func(message claims.Messages) bool { return message.Body["text"] == body["text"] }), "%v", claimed)
	}},
	{"blazar", func(t *testing.T) {
		osc(t, "reservation floatingip create %s %s", column(t, "id", "network show public"), reservedAddress)
	}, func(t *testing.T) {
		startLease(t, "resource_type=virtual:floatingip,amount=1,network_id="+column(t, "id", "network show public"))
		assert.Equal(t, reservedAddress, column(t, "Floating_IP_Address", "floating ip list --tags blazar"))
	}},
	{"watcher", func(t *testing.T) {
		osc(t, "optimize audittemplate create --strategy node_resource_consolidation kept server_consolidation")
	}, func(t *testing.T) {
		awaitColumn(t, "State", "SUCCEEDED", "optimize audit show %s", column(t, "UUID", "optimize audit create --audit-template kept --name %s", rand.Text()))
	}},
	{"cyborg", func(t *testing.T) {
		createAcceleratedFlavor(t, "kept")
	}, func(t *testing.T) {
		awaitColumn(t, "name", "_FakeDevice", "resource provider list --resource FPGA=1 --required CUSTOM_FAKE_DEVICE")
		assertVMGetsADevice(t, "kept")
	}},
	{"trove", func(t *testing.T) {
		image := column(t, "id", "image create --file %s --disk-format raw --tag trove guest", tempFile(t, "It is never booted."))
		osc(t, "datastore version create 11.4 kept mariadb %s --active --default", image)
	}, func(t *testing.T) {
		assert.Equal(t, "11.4", column(t, "Name", "datastore version list kept"))
	}},
	// It makes its graph anew from the other services.
	{"vitrage", nil, topologyShowsTheVM},
	{"masakari", func(t *testing.T) {
		osc(t, "server set --property HA_Enabled=True demo")
	}, func(t *testing.T) {
		cloud := connect(t)
		server := demoServer(t, cloud)
		address := floatingIP(t, cloud, server.ID)
		before := bootID(t, address)
		killGuest(t, server, "kubectl", "exec", "daemonset/cloud-nova-libvirt", "--namespace", fixture.AgentsNamespace, "--")
		assert.NotEqual(t, before, bootID(t, address), "the guest's boot ID")
	}},
}

func makeBelongings(t *testing.T) {
	changeCloud(t, `services: {ceilometer: {polling: {intervalSeconds: 30}}, cyborg: {compute: {drivers: [fake_driver]}}, ironic: {%s}},
		network: {subnet: {allocationPools: [{start: 198.51.100.2, end: 198.51.100.249}]}}`, withFakeHardware)
	for _, b := range belongings {
		if b.create != nil {
			t.Run(b.service, b.create)
		}
	}
}

func useBelongings(t *testing.T) {
	for _, b := range belongings {
		t.Run(b.service, b.use)
	}
}
