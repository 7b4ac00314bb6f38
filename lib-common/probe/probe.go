// Package probe asks the systems outside Kubernetes that a resource's readiness depends on.
package probe

import (
	"context"
	"errors"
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
	// OVSDBColumn returns one string column of a table, from the first of the remotes that answers.
	OVSDBColumn(ctx context.Context, remotes, database, table, column string) ([]string, error)
	// Transport reaches HTTP APIs as the pods with this search domain do.
	Transport(searchDomain string) http.RoundTripper
}

// Network is the real Probes.
type Network struct{}

// Transport implements Probes. It keeps no connection open, since passes are far apart.
func (Network) Transport(searchDomain string) http.RoundTripper {
	return &http.Transport{DialContext: Dialer(searchDomain), DisableKeepAlives: true}
}

// Steady drops the local port and the resolver's address from a network error,
// since they would change a condition's message on every attempt.
func Steady(err error) error {
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		if dns.IsNotFound {
			return errors.New("no such host")
		}
		return errors.New("the name cannot be resolved")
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
