//go:build e2e

package suites

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/lib-common/probe"
)

const (
	mariadbPort = 3306
	// epmdPort is Erlang's port mapper, which has no TLS. It tells only the port of the broker's node.
	epmdPort                  = 4369
	firstVNCPort, lastVNCPort = 5900, 5999
)

// labsOwn are the processes on the node's network that are not the cloud's.
var labsOwn = regexp.MustCompile(`"(kube[-a-z]*|etcd|coredns|containerd|vault|external-secret[^"]*)"`)

func nodeAddress(t *testing.T) string {
	return get[corev1.NodeList](t, fixture.Namespace, "nodes").Items[0].Status.Addresses[0].Address
}

// listeners maps each address at which the cloud takes TCP connections from other hosts to its owner.
func listeners(t *testing.T) map[netip.AddrPort]string {
	found := map[netip.AddrPort]string{}
	add := func(sockets, address, owner string) {
		for line := range strings.Lines(sockets) {
			columns := strings.Fields(line)
			host, port, err := net.SplitHostPort(columns[3])
			require.NoError(t, err)
			if !net.ParseIP(host).IsLoopback() && !labsOwn.MatchString(line) {
				found[netip.MustParseAddrPort(net.JoinHostPort(address, port))] = owner + " " + strings.Join(columns[5:], " ")
			}
		}
	}
	list := []string{"ss", "--no-header", "--listening", "--tcp", "--numeric", "--processes"}
	add(run(t, list...), nodeAddress(t), "the hypervisor")

	// Each pod's network is that of a process whose host name is the pod's.
	networks := map[string]string{}
	paths, err := filepath.Glob("/proc/[0-9]*/root/etc/hostname")
	require.NoError(t, err)
	for _, path := range paths {
		name, _ := os.ReadFile(path) // It may have ended.
		networks[strings.TrimSpace(string(name))] = strings.Split(path, "/")[2]
	}
	for _, pod := range get[corev1.PodList](t, fixture.Namespace, "pods", "--field-selector=status.phase=Running").Items {
		require.Contains(t, networks, pod.Name)
		add(run(t, append([]string{"nsenter", "--net", "--target", networks[pod.Name]}, list...)...), pod.Status.PodIP, pod.Name)
	}
	return found
}

func dial(t *testing.T, address netip.AddrPort) net.Conn {
	connection, err := net.Dial("tcp", address.String())
	require.NoError(t, err)
	t.Cleanup(func() { _ = connection.Close() })
	require.NoError(t, connection.SetDeadline(time.Now().Add(15*time.Second)))
	return connection
}

// exchange sends some bytes, and reads an answer of a known size.
func exchange(t *testing.T, connection io.ReadWriter, send string, size int) string {
	_, err := io.WriteString(connection, send)
	require.NoError(t, err)
	answer := make([]byte, size)
	_, err = io.ReadFull(connection, answer)
	require.NoError(t, err)
	return string(answer)
}

// startTLS goes through the part of a protocol that comes before TLS.
func startTLS(t *testing.T, connection net.Conn, port uint16) {
	switch {
	case port == mariadbPort:
		header := exchange(t, connection, "", 4)
		exchange(t, connection, "", int(header[0]))
		exchange(t, connection, "\x20\x00\x00\x01"+"\x00\x8a\x00\x00"+"\x00\x00\x00\x01\x2d"+strings.Repeat("\x00", 23), 0)
	case port >= firstVNCPort && port <= lastVNCPort:
		const veNCrypt, x509None = "\x13", "\x00\x00\x01\x04"
		assert.Equal(t, "\x01"+veNCrypt, exchange(t, connection, exchange(t, connection, "", len("RFB 003.008\n")), 2), "the console's only security type")
		assert.Equal(t, "\x00\x01"+x509None, exchange(t, connection, exchange(t, connection, veNCrypt, 2), 6))
		exchange(t, connection, x509None, 1)
	}
}

// servedCertificate returns the certificate of a listener, even of one that then asks for ours.
func servedCertificate(t *testing.T, address netip.AddrPort) (served *x509.Certificate) {
	connection := dial(t, address)
	defer func() { _ = connection.Close() }()
	startTLS(t, connection, address.Port())
	err := tls.Client(connection, &tls.Config{InsecureSkipVerify: true, VerifyConnection: func(state tls.ConnectionState) error { //nolint:gosec // The caller checks it.
		served = state.PeerCertificates[0]
		return nil
	}}).HandshakeContext(context.Background())
	require.NotNil(t, served, "%s: %v", address, err)
	return served
}

func verify(certificate *x509.Certificate, ca string) error {
	_, err := certificate.Verify(x509.VerifyOptions{Roots: probe.Trusting(ca).RootCAs})
	return err
}

func listenersRefusePlainText(t *testing.T) {
	var ports []int
	for address, owner := range listeners(t) {
		port := address.Port()
		ports = append(ports, int(port))
		t.Run(fmt.Sprint(port, " of ", strings.Fields(owner)[0]), func(t *testing.T) {
			if port == epmdPort {
				t.Skip("Erlang's port mapper has no TLS")
			}
			require.NoError(t, verify(servedCertificate(t, address), bundle(t)), owner)
			switch {
			case port == mariadbPort:
				server := sqlServer(t, "nova")
				_, err := probe.Network{}.Query(t.Context(), server, "", "SELECT 1")
				require.NoError(t, err)
				server.CA = ""
				_, err = probe.Network{}.Query(t.Context(), server, "", "SELECT 1")
				assert.ErrorContains(t, err, "insecure transport")
			case port < firstVNCPort || port > lastVNCPort:
				connection := dial(t, address)
				exchange(t, connection, "GET / HTTP/1.0\r\n\r\n", 0)
				answer, err := io.ReadAll(connection)
				const alert = 0x15
				assert.NotErrorIs(t, err, os.ErrDeadlineExceeded, "the connection stays open")
				assert.True(t, len(answer) == 0 || answer[0] == alert, "it answers %q", answer)
			}
		})
	}
	slices.Sort(ports)
	t.Log("listeners:", ports)
	assert.Subset(t, ports, []int{mariadbPort, 5000, 5671, firstVNCPort, 6080, 6641, 6642, 6643, 6644, 8774, 8775, 8778, 9292, 9696, 11211, 15671, 16514, 25672})

	// These have no other login.
	for _, address := range []string{serviceHost("ovn-nb") + ":6641", serviceHost("ovn-sb") + ":6642", "cloud-memcached-0." + serviceHost("memcached-members") + ":11211"} {
		connection, err := tls.Dial("tcp", address, probe.Trusting(bundle(t)))
		if err == nil {
			require.NoError(t, connection.SetDeadline(time.Now().Add(15*time.Second)))
			_, err = connection.Read(make([]byte, 1))
			_ = connection.Close()
		}
		assert.ErrorContains(t, err, "certificate required", strconv.Quote(address))
	}
}
