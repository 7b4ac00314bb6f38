package plan

import (
	"context"
	"net/http"
	"strings"

	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/orchestrator/admin"
)

// outside answers as healthy databases, brokers and APIs would, and reaches none of them.
type outside struct{ risk func(string) }

func (outside) Query(_ context.Context, _ probe.SQLServer, _, query string, _ ...any) ([]string, error) {
	if query == probe.ListTables {
		return []string{"planned"}, nil
	}
	return nil, nil
}

func (outside) Transact(context.Context, probe.OVSDB, string, ...probe.Operation) ([]probe.Row, error) {
	return []probe.Row{{}}, nil
}

func (o outside) Transport(_, _ string) http.RoundTripper { return o }

func (outside) RoundTrip(*http.Request) (*http.Response, error) { return nil, errNotRehearsed }

func (o outside) DropDatabases(_ context.Context, _ probe.SQLServer, account admin.SQLAccount) error {
	if len(account.Databases) > 0 {
		o.risk("these databases are dropped: " + strings.Join(account.Databases, ", "))
	}
	return nil
}

func (o outside) DropVhost(_ context.Context, _ admin.Broker, account admin.BrokerAccount) error {
	o.risk("the broker's virtual host " + account.Vhost + " is deleted, with its messages")
	return nil
}

func (o outside) Connect(context.Context, admin.Login) (admin.Cloud, error) { return o, nil }

func (outside) Find(context.Context, string) (admin.Listing, error) { return admin.Listing{}, nil }

func (outside) EnsureDatabases(context.Context, probe.SQLServer, admin.SQLAccount) error { return nil }
func (outside) DropSQLUser(context.Context, probe.SQLServer, string) error               { return nil }
func (outside) EnsureVhost(context.Context, admin.Broker, admin.BrokerAccount) error     { return nil }
func (outside) OpenVhost(context.Context, admin.Broker, admin.BrokerAccount) error       { return nil }
func (outside) DropBrokerUser(context.Context, admin.Broker, string) error               { return nil }
func (outside) ReplicateQueues(context.Context, admin.Broker, int) error                 { return nil }
func (outside) Admit(context.Context, admin.Login, string, string, []string) error       { return nil }
func (outside) Revoke(context.Context, admin.Login, string, bool) error                  { return nil }
func (outside) SetPassword(context.Context, string, string) error                        { return nil }
func (outside) SetRegion(context.Context, string, string) error                          { return nil }
func (outside) JoinRegion(context.Context, string) error                                 { return nil }
func (outside) RemoveTwins(context.Context, string) error                                { return nil }
func (outside) EnsureNetwork(context.Context, admin.ExternalNetwork) error               { return nil }
