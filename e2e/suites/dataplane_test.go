//go:build e2e

package suites

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/servers"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	dataplanev1 "github.com/c5c3/c5c3/operators/dataplane/api/v1alpha1"
	ovnv1 "github.com/c5c3/c5c3/operators/ovn/api/v1alpha1"
)

const dataPlanes, plainHost = "openstackdataplanes", "metal1"

// hostKeys returns the key that logs in to the lab's plain host, and the one with which that answers.
func hostKeys(t *testing.T) (login ssh.Signer, server ssh.PublicKey) {
	text, err := os.ReadFile(fixture.HostLoginKey)
	require.NoError(t, err)
	login, err = ssh.ParsePrivateKey(text)
	require.NoError(t, err)
	text, err = os.ReadFile(fixture.HostKey)
	require.NoError(t, err)
	server, _, _, _, err = ssh.ParseAuthorizedKey(text)
	require.NoError(t, err)
	return login, server
}

func onHost(t *testing.T, line string) string {
	t.Helper()
	login, server := hostKeys(t)
	client, err := ssh.Dial("tcp", fixture.HostAddress+":22", &ssh.ClientConfig{
		User: fixture.HostUser, Auth: []ssh.AuthMethod{ssh.PublicKeys(login)}, HostKeyCallback: ssh.FixedHostKey(server), HostKeyAlgorithms: []string{server.Type()},
	})
	require.NoError(t, err)
	defer func() { _ = client.Close() }()
	session, err := client.NewSession()
	require.NoError(t, err)
	out, err := session.CombinedOutput(line)
	require.NoError(t, err, "%s", out)
	return strings.TrimSpace(string(out))
}

func listHost(t *testing.T, key ssh.PublicKey) {
	patchCloud(t, `dataPlane: {sshKeySecretRef: {name: ssh}, hosts: [{name: %s, address: %s, sshUser: %s, hostKey: %q}]}`,
		plainHost, fixture.HostAddress, fixture.HostUser, ssh.MarshalAuthorizedKey(key))
}

func plainHostJoins(t *testing.T) {
	const containers, guests = "sudo podman ps --quiet", "pgrep qemu-system"
	login, key := hostKeys(t)
	apply(t, fixture.Namespace, "%s", run(t, "kubectl", "create", "secret", "generic", "ssh", "--from-file=ssh-privatekey="+fixture.HostLoginKey, "--dry-run=client", "--output=yaml"))
	listHost(t, login.PublicKey())
	waitForCondition(t, fixture.ControlPlanes, fixture.Cloud, "DataPlaneReady", "JobFailed", plainHost, "Host key verification failed")
	assert.Empty(t, onHost(t, "sudo find /var/lib /etc/systemd/system -maxdepth 3 -name 'owner.*' -o -name 'c5c3-*'"))

	listHost(t, key)
	listed := time.Now()
	waitTrue(t, fixture.Namespace, "DataPlaneReady", "PoolsReady", "CellsReady")
	eventuallyOutput(t, command.New("openstack", "compute", "service", "list", "--host", plainHost, "--format=value", "-c", "Zone", "-c", "Status", "-c", "State"), "external enabled up")
	waitReady(t, "ovnchassis", plainHost)
	t.Logf("the host was in Nova and OVN after %s", time.Since(listed).Round(time.Second))
	assert.Equal(t, fixture.HostAddress, get[ovnv1.OVNChassis](t, fixture.Namespace, "ovnchassis", plainHost).Spec.Encapsulation.IP)
	assert.Contains(t, run(t, "openstack", "network", "agent", "list", "--host", plainHost, "--format=value", "--column=Binary"), "ovn-controller")

	cloud := connect(t)
	model := demoServer(t, cloud)
	server, err := servers.Create(t.Context(), cloud.Compute, servers.CreateOpts{
		Name: "outside", ImageRef: fmt.Sprint(model.Image["id"]), FlavorRef: fmt.Sprint(model.Flavor["id"]), ConfigDrive: new(true),
		AvailabilityZone: "external", Networks: []servers.Network{{UUID: serverPort(t, cloud, model.ID).NetworkID}},
	}, nil).Extract()
	require.NoError(t, err)
	require.NoError(t, cloud.WaitActive(t.Context(), server.ID))
	_, err = cloud.WaitForDHCP(t.Context(), t.Output(), server.ID)
	require.NoError(t, err)

	host := func() dataplanev1.HostStatus {
		return get[dataplanev1.OpenStackDataPlane](t, fixture.Namespace, dataPlanes, "cloud-dataplane").Status.Hosts[0]
	}
	configured, running, guest := host(), onHost(t, containers), onHost(t, guests)
	replacePods(t, fixture.OperatorNamespace, "--selector=app.kubernetes.io/name=dataplane-operator")
	run(t, "kubectl", "annotate", dataPlanes, "cloud-dataplane", "--namespace", fixture.Namespace, "--overwrite", "c5c3.io/run="+server.ID)
	waitForCondition(t, dataPlanes, "cloud-dataplane", "Ready", "JobRunning")
	waitReady(t, dataPlanes, "cloud-dataplane")
	assert.Equal(t, configured.Revision+1, host().Revision, "only the annotation has started a run")
	assert.Equal(t, running, onHost(t, containers), "a run without a change restarts nothing")

	onHost(t, "sudo systemctl restart c5c3-nova-libvirt")
	patchCloud(t, `dataPlane: {hosts: null}`)
	waitForCondition(t, dataPlanes, "cloud-dataplane", "Ready", "JobFailed", "keeps its agents")
	assert.Equal(t, guest, onHost(t, guests), "the guest's process")

	require.NoError(t, cloud.DeleteServer(t.Context(), server.ID))
	eventuallyOutput(t, command.New("kubectl", "get", dataPlanes, "cloud-dataplane", "--namespace", fixture.Namespace, "--output=jsonpath=hosts: {.status.hosts}."), "hosts: .")
	assert.Empty(t, onHost(t, containers))
	patchCloud(t, `dataPlane: null`)
	eventuallyOutput(t, command.New("kubectl", "get", fixture.ControlPlanes, fixture.Cloud, "--namespace", fixture.Namespace, "--output=jsonpath=[{.status.pools[*].name}]"), "[pool-a]")
	assert.NotContains(t, records(t), plainHost)
}
