//go:build e2e

package suites

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

const (
	ovnClusters = "ovnclusters.ovn.c5c3.io"
	threeMember = `
apiVersion: ovn.c5c3.io/v1alpha1
kind: OVNCluster
metadata: {name: ovn}
spec:
  deletionPolicy: Delete
  northbound: {replicas: 3}
  southbound: {replicas: %d}
  ovs: {nodeSelector: {no-such: label}}
  controller: {nodeSelector: {no-such: label}}
`
)

var clusterID = regexp.MustCompile(`Cluster ID: \w+ \((\S+)\)`)

func ovnKeepsQuorum(t *testing.T) {
	namespace := scratchNamespace(t, "raft")
	apply(t, namespace, threeMember, 1)
	waitReadyIn(t, namespace, ovnClusters, "ovn")
	before := waitForQuorum(t, namespace, "ovn-nb", "OVN_Northbound")
	remotes := get[struct {
		Status struct{ Endpoints struct{ Northbound string } }
	}](t, namespace, ovnClusters, "ovn").Status.Endpoints.Northbound
	nbctl := func(args ...string) string {
		return inPod(t, namespace, "ovn-nb-0", append([]string{"ovn-nbctl", "--timeout=60", "--db=" + remotes}, args...)...)
	}
	nbctl("ls-add", "kept")

	// Every member gets a new address.
	replacePods(t, namespace, "--selector=app.kubernetes.io/component=nb")
	assert.Equal(t, before, waitForQuorum(t, namespace, "ovn-nb", "OVN_Northbound"))
	assert.Contains(t, nbctl("ls-list"), "(kept)")

	apply(t, namespace, threeMember, 3)
	waitReadyIn(t, namespace, ovnClusters, "ovn")
	waitForQuorum(t, namespace, "ovn-sb", "OVN_Southbound")
}

// waitForQuorum returns the cluster's ID once three members agree on it and one of them leads.
func waitForQuorum(t *testing.T, namespace, set, database string) (id string) {
	t.Helper()
	eventually(t, changeTimeout, func(ctx context.Context) error {
		var statuses []string
		for ordinal := range 3 {
			status, err := command.Output(ctx, command.Local{}, podCommand(namespace, fmt.Sprintf("%s-%d", set, ordinal),
				"ovs-appctl", "--target=/tmp/ovsdb-server.ctl", "cluster/status", database))
			if err != nil {
				return err
			}
			statuses = append(statuses, status)
		}
		all := strings.Join(statuses, "\n")
		match := clusterID.FindStringSubmatch(all)
		if match == nil || strings.Count(all, match[1]) != 3 || strings.Count(all, "Role: leader") != 1 || strings.Count(all, "Role: follower") != 2 {
			return errors.New(all)
		}
		id = match[1]
		return nil
	})
	return id
}

func chassisKeepsIdentity(t *testing.T) {
	chassis := func() string {
		return inPod(t, fixture.Namespace, "cloud-ovn-sb-0", "ovn-sbctl", "--db=unix:/tmp/db.sock", "--bare", "--columns=name", "list", "Chassis")
	}
	before := chassis()
	require.Len(t, strings.Fields(before), 1)

	// The suites run on the node, and the pods hold the directory itself.
	entries, err := os.ReadDir("/run/openvswitch")
	require.NoError(t, err)
	require.NotEmpty(t, entries)
	for _, entry := range entries {
		require.NoError(t, os.Remove("/run/openvswitch/"+entry.Name()))
	}
	replacePods(t, fixture.AgentsNamespace, "--selector=app.kubernetes.io/name=ovn")
	waitCloudReady(t)
	require.NoError(t, fixture.AddGateway(t.Context(), cluster, t.Output()))

	assert.Equal(t, before, chassis())
	cloud := connect(t)
	address := floatingIP(t, cloud, demoServer(t, cloud).ID)
	eventually(t, time.Minute, func(ctx context.Context) error { return ping(ctx, address) })
}

// The race in which the switch lowers a new link is rare, so this makes its result.
func loweredLinkIsRaised(t *testing.T) {
	cloud := connect(t)
	server := demoServer(t, cloud)
	address := floatingIP(t, cloud, server.ID)
	run(t, "ip", "link", "set", "dev", "tap"+serverPort(t, cloud, server.ID).ID[:11], "down")
	eventually(t, time.Minute, func(ctx context.Context) error { return ping(ctx, address) })
}

func uplinkIsReplaced(t *testing.T) {
	run(t, "ip", "link", "add", "uplink1", "type", "veth", "peer", "name", "uplink2")
	t.Cleanup(func() { run(t, "ip", "link", "delete", "uplink1") })
	for _, want := range [][]string{{"uplink1"}, {"uplink2"}, nil} {
		value := "null"
		if want != nil {
			value = strconv.Quote(want[0])
		}
		run(t, "kubectl", "patch", fixture.ControlPlanes, fixture.Cloud, "--namespace", fixture.Namespace, "--type=merge",
			"--patch", `{"spec":{"network":{"interface":`+value+`}}}`)
		waitCloudReady(t)
		ports := inPod(t, fixture.AgentsNamespace, "daemonset/cloud-ovn-controller", "ovs-vsctl", "list-ports", "br-ex")
		assert.Equal(t, want, regexp.MustCompile(`uplink\d`).FindAllString(ports, -1))
		assert.Contains(t, ports, "patch-provnet", "OVN's own port")
	}
}
