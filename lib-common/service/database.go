package service

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
)

const (
	loginFile = "database.cnf"

	poolSize     = 5
	poolOverflow = 10
	// recycleSeconds is how long a connection is used again. After that none is left on a Galera member that was the primary.
	recycleSeconds = 10
	// spareConnections are for a Job, the operator's probe and a person with a shell.
	spareConnections = 20
)

func (plan *Plan) hasDatabase() bool { return len(plan.Service.Databases) > 0 }

func (plan *Plan) databaseSteps() []engine.Step {
	if !plan.hasDatabase() {
		return nil
	}
	return []engine.Step{{Name: DatabaseStep, Condition: DatabaseReady, Run: plan.checkDatabases}}
}

// checkDatabases logs in as the service does. An API can answer while its database is gone, so pods do not tell.
func (plan *Plan) checkDatabases(ctx context.Context, p *engine.Pass) error {
	server, err := steps.ReadSQLServer(ctx, p, plan.Settings, "spec.database.secretRef", plan.Database.SecretRef.Name)
	if err != nil {
		return err
	}
	plan.Inputs.Database = server

	migrated := plan.Status.Completed[commonv1.CompletedDatabase] == plan.databaseIdentity()
	for _, name := range plan.databases() {
		tables, err := plan.Settings.Probes.Query(ctx, server, string(name), probe.ListTables)
		if migrated && (probe.IsUnknownDatabase(err) || (err == nil && len(tables) == 0)) {
			p.RecheckAfter(probe.WhileHealthy)
			return engine.Blocked(steps.ReasonDataLost, "database %s on %s had a schema and is now empty: restore it, or delete this resource and create it again to start anew",
				name, server.Address())
		}
		if err != nil {
			return steps.DatabaseError(p, server, "database "+string(name), err)
		}
	}
	p.RecheckAfter(probe.WhileHealthy)
	return nil
}

// Query selects one column from the service's main database.
func (plan *Plan) Query(ctx context.Context, p *engine.Pass, query string, args ...any) ([]string, error) {
	database := string(plan.Database.Database)
	values, err := plan.Settings.Probes.Query(ctx, plan.Inputs.Database, database, query, args...)
	if err != nil {
		return nil, steps.DatabaseError(p, plan.Inputs.Database, "database "+database, err)
	}
	return values, nil
}

func (plan *Plan) databases() []commonv1.DatabaseName {
	return append([]commonv1.DatabaseName{plan.Database.Database}, plan.MoreDatabases...)
}

// databaseIdentity leaves the login out: a new password is no reason to migrate.
func (plan *Plan) databaseIdentity() string {
	return engine.Digest(plan.Inputs.Database.Address(), plan.databases())
}

// DatabaseURL is the SQLAlchemy URL of a database. The login is in a file beside it, because several services hand
// the URL to Alembic, which chokes on the % of an escaped password, and Nova stores it in a table.
func (in Inputs) DatabaseURL(name commonv1.DatabaseName) string {
	return fmt.Sprintf("mysql+pymysql://%s/%s?charset=utf8mb4&read_default_file=%s", in.Database.Address(), name, Path(loginFile))
}

// DatabaseOptions are the options of an oslo.db section.
func (in Inputs) DatabaseOptions(name commonv1.DatabaseName) osloconf.Options {
	return osloconf.Options{"connection": in.DatabaseURL(name), "max_pool_size": poolSize, "max_overflow": poolOverflow, "connection_recycle_time": recycleSeconds}
}

// loginFileText is read by PyMySQL, which strips one pair of quotes and knows no escapes.
func loginFileText(server probe.SQLServer) string {
	// PyMySQL sends a password as Latin-1, so each byte becomes the character of that number.
	var password strings.Builder
	for _, b := range []byte(server.Password) {
		password.WriteRune(rune(b))
	}
	return "[client]\nuser = \"" + server.Username + "\"\npassword = \"" + password.String() + "\"\n"
}

// databaseConnections assumes the worst: every pool full, and each pod draining beside its successor.
func (plan *Plan) databaseConnections() int32 {
	if !plan.hasDatabase() {
		return 0
	}
	pools := int64(len(plan.databases()) + plan.OptionalDatabases)
	if pools > 1 {
		pools++ // A service that reaches its databases by URL opens its main one twice.
	}
	perProcess := pools * (plan.largestOverride("max_pool_size", poolSize) + plan.largestOverride("max_overflow", poolOverflow))
	total := int64(spareConnections)
	for _, component := range plan.Components {
		total += 2 * int64(component.MaxReplicas()) * int64(component.Processes()) * perProcess
	}
	return int32(min(total, steps.MaxDatabaseConnections)) // Bounded just here.
}

func (plan *Plan) largestOverride(option string, largest int64) int64 {
	for section, options := range plan.overrides {
		if strings.HasSuffix(section, "database") || section == plan.DatabaseSection {
			if value, err := strconv.ParseInt(fmt.Sprint(options[option]), 10, 32); err == nil {
				largest = max(largest, value)
			}
		}
	}
	return largest
}
