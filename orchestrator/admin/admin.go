// Package admin makes the changes outside Kubernetes that no upstream operator makes for us.
// Each call can be repeated.
package admin

import (
	"context"
	"time"

	"github.com/c5c3/c5c3/lib-common/probe"
)

const timeout = 30 * time.Second

// Systems changes database servers, brokers and clouds.
type Systems interface {
	// EnsureDatabases creates the account and its databases on a server that mariadb-operator does not run.
	EnsureDatabases(context.Context, probe.SQLServer, SQLAccount) error
	// DropDatabases removes the account and its databases.
	DropDatabases(context.Context, probe.SQLServer, SQLAccount) error
	// DropSQLUser removes a user, and ends its connections.
	DropSQLUser(ctx context.Context, server probe.SQLServer, user string) error
	// EnsureVhost creates the account and its virtual host. It only reads if they are in order.
	EnsureVhost(context.Context, Broker, BrokerAccount) error
	// DropVhost removes the account and its virtual host.
	DropVhost(context.Context, Broker, BrokerAccount) error
	// OpenVhost logs in to the virtual host as a service does.
	OpenVhost(context.Context, Broker, BrokerAccount) error
	// DropBrokerUser removes a user, and ends its connections.
	DropBrokerUser(ctx context.Context, broker Broker, user string) error
	// ReplicateQueues fails while a queue has fewer replicas. It deletes such a stream, which its clients then declare anew.
	ReplicateQueues(ctx context.Context, broker Broker, replicas int) error
	// Connect logs in to a cloud.
	Connect(context.Context, Login) (Cloud, error)
}

// Cloud is an administrator's connection to OpenStack. K-ORC 2.6 can make none of these changes.
type Cloud interface {
	// Admit gives a user roles on a project, or on its domain if it has one of its own, and makes sure that the login works.
	Admit(ctx context.Context, user Login, userID, targetID string, roleIDs []string) error
	// Revoke deletes a user's application credential, if it has one of that name. With lock, the user can no longer log in.
	Revoke(ctx context.Context, user Login, credential string, lock bool) error
	// SetPassword changes a user's password, which revokes its tokens.
	SetPassword(ctx context.Context, user, password string) error
	// SetRegion puts an endpoint in a region.
	SetRegion(ctx context.Context, endpointID, region string) error
	// Find looks a type of service up in the catalog.
	Find(ctx context.Context, serviceType string) (Listing, error)
	// JoinRegion gives Keystone the public and internal endpoints that it lacks in the login's region.
	JoinRegion(ctx context.Context, url string) error
	// RemoveTwins deletes the other endpoints of the same service, interface and region.
	RemoveTwins(ctx context.Context, endpointID string) error
	// EnsureNetwork creates or updates an external network.
	EnsureNetwork(context.Context, ExternalNetwork) error
}

// Network is the real Systems.
type Network struct{}

// Refusal is an answer that trying again will not change.
type Refusal struct{ Message string }

func (r *Refusal) Error() string { return r.Message }
