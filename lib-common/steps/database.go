package steps

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// MaxDatabaseConnections is the highest limit that MariaDB accepts.
const MaxDatabaseConnections = 100000

// ReadSQLServer reads a database Secret: host, port, username, password and ca.crt.
func ReadSQLServer(ctx context.Context, p *engine.Pass, settings operator.Settings, field string, name commonv1.ObjectName) (probe.SQLServer, error) {
	data, err := ReadCredential(ctx, p, field, name, "host", "username", "password")
	if err != nil {
		return probe.SQLServer{}, err
	}
	port, err := Port(field, name, data, "port", 3306)
	return probe.SQLServer{
		Host: data["host"], Port: port, Username: data["username"], Password: data["password"], CA: data[CAKey],
		SearchDomain: settings.SearchDomain(p.Owner.GetNamespace()),
	}, cmp.Or(CheckHost(field, name, "host", data["host"]), err)
}

// DatabaseError turns a failed query into a step's answer, and asks for another try.
func DatabaseError(p *engine.Pass, server probe.SQLServer, subject string, err error) error {
	p.RecheckAfter(probe.WhileWaiting)
	if probe.IsRefusal(err) {
		return engine.Blocked("DatabaseRefused", "%s on %s refuses the user %s: %v", subject, server.Address(), server.Username, err)
	}
	return engine.Waiting("DatabaseUnreachable", "%s on %s does not answer: %v", subject, server.Address(), err)
}

// SQLClientFiles are the files in workload.FilesDir with which MariaDB's own clients log in, given client.cnf.
func SQLClientFiles(server probe.SQLServer) map[string]string {
	quoted := func(text string) string { return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"` }
	files, tls := map[string]string{}, "skip-ssl"
	if server.CA != "" {
		files["client-ca.crt"], tls = server.CA, "ssl-verify-server-cert\nssl-ca="+workload.FilesDir+"/client-ca.crt"
	}
	files["client.cnf"] = fmt.Sprintf("[client]\nprotocol=tcp\nhost=%s\nport=%d\nuser=%s\npassword=%s\nmax-allowed-packet=1G\n%s\n",
		server.Host, server.Port, quoted(server.Username), quoted(server.Password), tls)
	return files
}
