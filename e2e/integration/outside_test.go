package integration

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/testenv"
	"github.com/c5c3/c5c3/orchestrator/admin"
)

// world is what is outside Kubernetes for one namespace, and what the operators did.
type world struct {
	databaseDown, databaseEmpty, keystoneDown bool
	// droppedConnections is how many more of K-ORC's attempts to create a user fail.
	droppedConnections int
	// staleDomains is how many more new Domains get a predecessor's status, and nothing else.
	staleDomains int
	// missedDomains is how many more times K-ORC leaves a Project waiting, until that changes.
	missedDomains int
	// occupied gives the cloud servers, images and volumes.
	occupied bool
	// volumeTypes maps each of Cinder's to its extra specs.
	volumeTypes map[string]map[string]string
	backendDown string
	shareTypes  []string
	compute     compute
	// segments and failedHosts are Masakari's.
	segments    map[string]string
	failedHosts []string
	// gateways are the chassis that are no hypervisors.
	gateways []string
	// refusesNewUsers keeps a rotation's database user out. adminPassword, if set, is the only one that logs in.
	refusesNewUsers bool
	adminPassword   string
	// losesWrites drops some of the orchestrator's writes, or their answers.
	losesWrites      bool
	beforeRevocation func()
	// over hides a finished test's resources from the operators, which would go on checking them.
	over bool

	// changes were made outside Kubernetes; requests went to its API server.
	changes, requests []string
	// revoked lists what K-ORC deleted in Keystone.
	revoked []string
}

// outside simulates databases, brokers and OpenStack. It tells worlds apart by the namespace in a host's name.
type outside struct {
	mutex  sync.Mutex
	worlds map[string]*world
	// writes counts the operators' writes to Kubernetes, in any namespace or none.
	writes atomic.Int64
}

func (o *outside) in(namespace string, do func(*world)) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.worlds == nil {
		o.worlds = map[string]*world{}
	}
	if o.worlds[namespace] == nil {
		o.worlds[namespace] = &world{volumeTypes: map[string]map[string]string{}, segments: map[string]string{}, compute: newCompute()}
	}
	do(o.worlds[namespace])
}

func namespaceOf(address string) string {
	name, _, _ := strings.Cut(address, ".svc")
	return name[strings.LastIndex(name, ".")+1:]
}

func (o *outside) record(address, format string, args ...any) error {
	o.in(namespaceOf(address), func(w *world) { w.changes = append(w.changes, fmt.Sprintf(format, args...)) })
	return nil
}

func (o *outside) Query(_ context.Context, server probe.SQLServer, database, query string, args ...any) (values []string, err error) {
	o.in(namespaceOf(server.Host), func(w *world) {
		isNew := strings.HasSuffix(server.Username, "_r1")
		if proof := "query as " + server.Username; isNew && !slices.Contains(w.changes, proof) {
			w.changes = append(w.changes, proof)
		}
		switch {
		case w.databaseDown || (database != "" && database == w.compute.brokenDatabase) || (isNew && w.refusesNewUsers):
			err = errors.New("connection refused")
		case w.databaseEmpty:
		case database == "":
			for _, service := range catalog.All() {
				for _, schema := range service.Databases {
					values = append(values, schema.Name)
				}
			}
		case query == probe.ListTables:
			values = []string{"alembic_version"}
		case w.compute.answers(database, query, args, &values):
		case w.occupied || !strings.HasSuffix(query, "LIMIT 1"):
			values = []string{testenv.Node}
		}
	})
	return values, err
}

func (o *outside) Transact(_ context.Context, server probe.OVSDB, _ string, operations ...probe.Operation) (rows []probe.Row, _ error) {
	o.in(namespaceOf(server.Remotes), func(w *world) {
		switch first := operations[0]; {
		case first.Op == "delete":
			w.changes = append(w.changes, "delete chassis "+first.Where[0][2])
		case first.Table == "Chassis":
			for _, name := range slices.AppendSeq(slices.Clone(w.gateways), maps.Keys(w.compute.hosts)) {
				rows = append(rows, probe.Row{"name": name})
			}
		default:
			rows = []probe.Row{{"_uuid": w.databaseEmpty}}
		}
	})
	return rows, nil
}

func (o *outside) EnsureDatabases(_ context.Context, server probe.SQLServer, account admin.SQLAccount) error {
	return o.record(server.Host, "create %s for %s", account.Databases, account.Username)
}

func (o *outside) DropDatabases(_ context.Context, server probe.SQLServer, account admin.SQLAccount) error {
	return o.record(server.Host, "drop %s", account.Databases)
}

// EnsureVhost records nothing: it is called in every pass, and the real one writes only what is missing.
func (o *outside) EnsureVhost(context.Context, admin.Broker, admin.BrokerAccount) error { return nil }

func (o *outside) DropVhost(_ context.Context, broker admin.Broker, account admin.BrokerAccount) error {
	return o.record(broker.Addresses[0], "drop vhost %s", account.Vhost)
}

func (o *outside) revoke(address, format string, args ...any) error {
	var check func()
	o.in(namespaceOf(address), func(w *world) { check = w.beforeRevocation })
	if check != nil {
		check()
	}
	return o.record(address, format, args...)
}

func (o *outside) DropSQLUser(_ context.Context, server probe.SQLServer, user string) error {
	return o.revoke(server.Host, "drop user %s", user)
}

func (o *outside) OpenVhost(_ context.Context, broker admin.Broker, account admin.BrokerAccount) error {
	return o.record(broker.Nodes[0], "open %s as %s", account.Vhost, account.Username)
}

func (o *outside) DropBrokerUser(_ context.Context, broker admin.Broker, user string) error {
	return o.revoke(broker.Addresses[0], "drop broker user %s", user)
}

func (o *outside) Connect(_ context.Context, login admin.Login) (_ admin.Cloud, err error) {
	o.in(namespaceOf(login.AuthURL), func(w *world) {
		if login.Username == "admin" && w.adminPassword != "" && w.adminPassword != login.Password {
			err = &admin.Refusal{Message: "401 Unauthorized"}
		}
	})
	return openStack{o, login.AuthURL}, errors.Join(err, o.record(login.AuthURL, "log in as %s", login.Username))
}

type openStack struct {
	*outside
	url string
}

func (o openStack) Admit(_ context.Context, user admin.Login, _, _ string, roleIDs []string) error {
	return o.record(o.url, "grant %s %s", user.Username, roleIDs)
}

func (o openStack) SetRegion(_ context.Context, endpointID, region string) error {
	return o.record(o.url, "put %s in %s", endpointID, region)
}

func (o openStack) EnsureNetwork(_ context.Context, network admin.ExternalNetwork) error {
	return o.record(o.url, "network %s on %s with %s", network.Name, network.PhysicalNetwork, network.CIDR)
}

func (o openStack) Revoke(_ context.Context, user admin.Login, _ string, lock bool) error {
	if lock {
		return o.revoke(o.url, "lock %s", user.Username)
	}
	return o.revoke(o.url, "revoke %s", user.Username)
}

func (o openStack) SetPassword(_ context.Context, _, password string) error {
	o.in(namespaceOf(o.url), func(w *world) { w.adminPassword = password })
	return nil
}

func (o *outside) ReplicateQueues(context.Context, admin.Broker, int) error { return nil }

const theirService, theirEndpoint = "00000000000000000000000000000001", "00000000000000000000000000000002"

// Find knows a Placement with a public endpoint.
func (o openStack) Find(_ context.Context, serviceType string) (admin.Listing, error) {
	if serviceType != catalog.Placement.Type {
		return admin.Listing{}, nil
	}
	return admin.Listing{ServiceID: theirService, Endpoints: map[string]string{"public": theirEndpoint}}, nil
}

func (o openStack) JoinRegion(_ context.Context, url string) error {
	return o.record(o.url, "list %s", url)
}

func (o openStack) RemoveTwins(_ context.Context, endpointID string) error {
	return o.record(o.url, "remove the twins of %s", endpointID)
}
