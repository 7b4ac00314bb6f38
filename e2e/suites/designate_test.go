//go:build e2e

package suites

import (
	"testing"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

func awaitDig(t *testing.T, name, want string) {
	t.Helper()
	eventuallyOutput(t, command.New("dig", "+short", "@cloud-designate-dns."+fixture.Namespace+".svc.cluster.local", name), want)
}

func designateAnswersDig(t *testing.T) {
	zone := column(t, "id", "zone create --email admin@example.org example.org.")
	t.Cleanup(func() { osc(t, "zone delete %s", zone) })
	osc(t, "recordset create --type A --record 192.0.2.7 example.org. www")
	awaitDig(t, "www.example.org", "192.0.2.7")
	awaitColumn(t, "status", "ACTIVE", "zone show %s", zone)

	address := column(t, "floating_ip_address", "floating ip create --dns-domain example.org. --dns-name floating public")
	t.Cleanup(func() { osc(t, "floating ip delete %s", address) })
	awaitDig(t, "floating.example.org", address)

	t.Run("after its volume is lost", func(t *testing.T) {
		run(t, "kubectl", "delete", "--namespace", fixture.Namespace, "--wait=false", "persistentvolumeclaim/zones-cloud-designate-nameserver-0")
		replacePods(t, fixture.Namespace, component("designate", "nameserver"))
		awaitDig(t, "www.example.org", "192.0.2.7")
	})
	t.Run("through the sink", func(t *testing.T) {
		changeCloud(t, `services: {designate: {sink: {zoneId: %q, handlers: [nova_fixed]}}}`, zone)
		t.Cleanup(func() { changeCloud(t, `services: {designate: {sink: null}}`) })
		id := column(t, "id", "server create --wait --image tiny --flavor tiny --network demo --use-config-drive heard")
		t.Cleanup(func() { osc(t, "server delete --wait %s", id) })
		awaitDig(t, "heard.example.org", serverPort(t, connect(t), id).FixedIPs[0].IPAddress)
	})
}
