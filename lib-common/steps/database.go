package steps

import (
	"cmp"
	"context"
	"net"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/probe"
)

// MaxDatabaseConnections is the highest limit that MariaDB accepts.
const MaxDatabaseConnections = 100000

// ReadSQLServer reads a database Secret: host, port, username and password.
func ReadSQLServer(ctx context.Context, p *engine.Pass, settings operator.Settings, field string, name commonv1.ObjectName) (probe.SQLServer, error) {
	data, err := ReadCredential(ctx, p, field, name, "host", "username", "password")
	if err != nil {
		return probe.SQLServer{}, err
	}
	host := data["host"]
	if net.ParseIP(host) == nil && len(validation.IsDNS1123Subdomain(strings.ToLower(strings.TrimSuffix(host, ".")))) > 0 {
		return probe.SQLServer{}, invalidKey(field, name, "host", "is not a host name or an IP address")
	}
	port, err := strconv.Atoi(cmp.Or(data["port"], "3306"))
	if err != nil || len(validation.IsValidPortNum(port)) > 0 {
		return probe.SQLServer{}, invalidKey(field, name, "port", "is not a port number")
	}
	return probe.SQLServer{
		Host: host, Port: port, Username: data["username"], Password: data["password"],
		SearchDomain: settings.SearchDomain(p.Owner.GetNamespace()),
	}, nil
}

// DatabaseError turns a failed query into a step's answer, and asks for another try.
func DatabaseError(p *engine.Pass, server probe.SQLServer, subject string, err error) error {
	p.RecheckAfter(probe.WhileWaiting)
	if probe.IsRefusal(err) {
		return engine.Blocked("DatabaseRefused", "%s on %s refuses the user %s: %v", subject, server.Address(), server.Username, err)
	}
	return engine.Waiting("DatabaseUnreachable", "%s on %s does not answer: %v", subject, server.Address(), err)
}
