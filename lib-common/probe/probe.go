// Package probe asks the systems outside Kubernetes that a resource's readiness depends on.
package probe

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"
)

// Timeout bounds one probe.
const Timeout = 5 * time.Second

// How often a step asks again, since these systems cannot be watched.
const (
	WhileWaiting = 2 * time.Second
	WhileHealthy = 20 * time.Second
)

// Probes reaches the systems that a service consists of.
type Probes interface {
	// Query runs a SELECT of one column and returns its values.
	Query(ctx context.Context, server SQLServer, database, query string, args ...any) ([]string, error)
	// Transact runs operations on the first of the remotes that answers, and returns the rows of them all.
	Transact(ctx context.Context, server OVSDB, database string, operations ...Operation) ([]Row, error)
	// Transport reaches HTTP APIs as the pods with this search domain do. Without a CA it trusts the system's.
	Transport(searchDomain, ca string) http.RoundTripper
}

// Network is the real Probes.
type Network struct{}

// Transport implements Probes. It keeps no connection open, since passes are far apart.
func (Network) Transport(searchDomain, ca string) http.RoundTripper {
	return &http.Transport{DialContext: Dialer(searchDomain), TLSClientConfig: Trusting(ca), DisableKeepAlives: true}
}

// Steady drops the local port, the resolver's address and the time from a network error,
// since they would change a condition's message on every attempt.
func Steady(err error) error {
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		if dns.IsNotFound {
			return errors.New("no such host")
		}
		return errors.New("the name cannot be resolved")
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return fmt.Errorf("its certificate is valid only from %s to %s", invalid.Cert.NotBefore.Format(time.RFC3339), invalid.Cert.NotAfter.Format(time.RFC3339))
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Err
	}
	return err
}

// Dialer resolves a host as the pods with this search domain do, although the operator runs in another namespace.
func Dialer(searchDomain string) func(ctx context.Context, network, address string) (net.Conn, error) {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		var dialer net.Dialer
		host, port, _ := net.SplitHostPort(address) // The dialer reports a bad address.
		if searchDomain != "" && net.ParseIP(host) == nil && strings.Count(host, ".") < 2 {
			connection, err := dialer.DialContext(ctx, network, net.JoinHostPort(host+"."+searchDomain+".", port))
			if _, unresolved := errors.AsType[*net.DNSError](err); !unresolved {
				return connection, err
			}
		}
		return dialer.DialContext(ctx, network, address)
	}
}
