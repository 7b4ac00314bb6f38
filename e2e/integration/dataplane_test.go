package integration

import (
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

// sshKey makes the Secret ssh, and returns its public key.
func (s space) sshKey() string {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(s.t, err)
	block, err := ssh.MarshalPrivateKey(private, "")
	require.NoError(s.t, err)
	s.secret("ssh").apply(`stringData: {ssh-privatekey: %q}`, pem.EncodeToMemory(block))
	key, err := ssh.NewPublicKey(public)
	require.NoError(s.t, err)
	return string(ssh.MarshalAuthorizedKey(key))
}

func TestADataPlaneNamesBadInput(t *testing.T) {
	s := newSpace(t)
	key := s.sshKey()
	host := fmt.Sprintf("role: gateway, address: 192.0.2.1, hostKey: %q", key)
	plane := func(spec string) handle {
		return s.object(catalog.DataPlane.GroupVersionKind(), "edge").apply(`spec: {sshKeySecretRef: {name: ssh}, ovnRef: {name: ovn}, %s}`, spec)
	}
	plane(`hosts: [{name: a, role: gateway, address: 192.0.2.1, hostKey: "SHA256:abc"}]`).waitStalled("InvalidSpec", "spec.hosts[a]", "hostKey")
	plane(fmt.Sprintf(`hosts: [{name: a, %[1]s}, {name: b, %[1]s}]`, host)).waitStalled("InvalidSpec", "spec.hosts[b] has the address of a")
	plane(`lostHosts: [a], hosts: [{name: a, `+host+`}]`).waitStalled("InvalidSpec", "spec.lostHosts")
	s.object(chassisKind, "taken").apply(`spec: {hostname: taken}`)
	plane(`hosts: [{name: taken, `+host+`}]`).waitStalled("NameTaken", "spec.hosts[taken]")
	waiting := plane(`hosts: [{name: a, `+host+`}]`).waitFor("Ready", "BundleMissing", "OVNCluster ovn", "dataPlaneRef")
	s.secret("ssh").apply(`stringData: {ssh-privatekey: %q}`, key)
	waiting.waitStalled("SecretKeyInvalid", "spec.sshKeySecretRef", "private key")
	assert.Empty(t, s.names(steps.JobKind))
}

func TestHostsTakeAChangeInTurnAndOnlyOnce(t *testing.T) {
	const states, revisions = ".status.hosts[*].state", ".status.hosts[*].revision"
	s := newSpace(t)
	key := s.sshKey()
	compute, gateway := fmt.Sprintf("{name: a, address: 192.0.2.21, hostKey: %q}", key), fmt.Sprintf("{name: b, role: gateway, address: 192.0.2.22, hostKey: %q}", key)
	s.change(func(w *world) {
		w.compute.hosts["a"] = &computeHost{cell: "cell1", disabledFor: "New compute service disabled due to config option."}
		w.gateways = []string{"b"}
	})
	cloud := s.cloud(`global: {tls: {enabled: false}}, compute: {access: {type: ClusterIP}}, services: {cyborg: {}},
		dataPlane: {sshKeySecretRef: {name: ssh}, hosts: [%s, %s]}`, compute, gateway)
	cloud.waitReady().waitFor("DataPlaneReady", "Done").waitFor(poolsReady, "Done")
	plane := s.object(catalog.DataPlane.GroupVersionKind(), "cloud-dataplane").waitField(".status.configuredHosts", "2/2")
	assert.Equal(t, computeHost{cell: "cell1", inZone: true}, s.hosts()["a"])
	assert.Equal(t, "192.0.2.22", s.object(chassisKind, "b").waitReady().field(".spec.encapsulation.ip"))
	var archives []string
	for _, name := range s.names(steps.SecretKind) {
		if strings.HasPrefix(name, plane.id) {
			archives = append(archives, s.secret(name).value("agents.tar"))
		}
	}
	require.Len(t, archives, 2)
	for _, agent := range []string{"nova-compute", "cyborg-compute"} {
		assert.Equal(t, 1, strings.Count(strings.Join(archives, ""), "Description=c5c3-"+agent), "the gateway has no %s", agent)
	}
	assert.NotContains(t, strings.Join(archives, ""), s.secret("cloud-nova-database").value("password"))

	jobs := func() []string {
		return s.names(steps.JobKind, client.MatchingLabels{"app.kubernetes.io/instance": plane.id})
	}
	before := plane.field(revisions)
	for _, name := range jobs() {
		require.NoError(t, client.IgnoreNotFound(s.Client.Delete(t.Context(), s.object(steps.JobKind, name).named(), client.PropagationPolicy("Background"))))
	}
	plane.pass()
	assert.Empty(t, jobs())
	assert.Equal(t, before, plane.field(revisions))

	cloud.patch(`spec: {dataPlane: {tls: {enabled: false}}}`).waitFor("DataPlaneReady", "InvalidSpec", "spec.dataPlane.tls")
	assert.Equal(t, plane.id, s.object(catalog.OVN.GroupVersionKind(), "cloud-ovn").field(".spec.hypervisors.dataPlaneRef.name"), "a refused spec removes no host")
	cloud.patch(`spec: {dataPlane: {tls: null, hosts: [%s, %s]}}`, strings.Replace(compute, "{", "{role: gateway, ", 1), gateway)
	plane.waitStalled("InvalidSpec", "spec.hosts[a] may have servers")
	cloud.patch(`spec: {dataPlane: {hosts: [%s, %s]}}`, compute, gateway).waitFor("DataPlaneReady", "Done")
	assert.Equal(t, before, plane.field(revisions))

	cloud.patch(`spec: {dataPlane: {image: {tag: %s}}}`, testenv.TagFailing)
	plane.waitField(".spec.image.tag", testenv.TagFailing).askForRun("1").waitField(states, "Failed Pending").waitStalled("JobFailed", "host a")
	assert.Equal(t, "it waits for a", plane.field(".status.hosts[1].message"))
	cloud.waitFor("DataPlaneReady", "JobFailed").waitReady()
	cloud.patch(`spec: {dataPlane: {hosts: [%s, %s]}}`, strings.Replace(compute, "{", "{cordoned: true, ", 1), gateway)
	plane.waitField(states, "Failed Failed")

	// A host that cannot be cleared is on record until it is given up.
	cloud.patch(`spec: {dataPlane: {hosts: [%s]}}`, compute)
	plane.waitField(states, "Failed Leaving")
	s.until(func() (bool, string) {
		return strings.Contains(plane.field(".status.hosts[1].message"), "spec.lostHosts"), plane.field(".status")
	})
	cloud.patch(`spec: {dataPlane: {image: null, lostHosts: [b]}}`)
	plane.waitField(states, "Configured").waitReady()
	s.object(chassisKind, "b").waitGone()

	cloud.patch(`spec: {dataPlane: {hosts: null}}`)
	plane.waitField(".status.hosts", "")
	s.until(func() (bool, string) { return s.hosts()["a"] == computeHost{}, "a still has its service" })
	cloud.patch(`spec: {dataPlane: null}`).waitField(".status.pools", "").waitReady()
	plane.waitGone()
	s.secret("cloud-nova-compute-bundle").waitGone()
	s.secret("cloud-cyborg-compute-bundle").waitGone()
}
