package controller

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	mariadbv1 "github.com/mariadb-operator/mariadb-operator/api/v1alpha1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/orchestrator/admin"
)

// leastConnections serves until a service has said how many it needs.
const leastConnections = 200

var databaseName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// sqlAccount names a service's user and databases. It checks the names, which reach SQL before any schema has seen them.
func (c *cloud) sqlAccount(s service) (admin.SQLAccount, error) {
	account := admin.SQLAccount{Username: c.prefix(c.Spec.Infrastructure.MariaDB.Cluster) + s.Name}
	spec := c.specOf(s)
	for _, database := range s.Databases {
		name := spec.text("database", database.Field)
		if !databaseName.MatchString(name) {
			return account, engine.Blocked(engine.ReasonInvalidSpec, "%s.database.%s must be 1 to 64 letters, digits, - and _", s.field, database.Field)
		}
		account.Databases = append(account.Databases, name)
	}
	return account, nil
}

func (c *cloud) connectionsOf(ctx context.Context, p *engine.Pass, s service) (int32, error) {
	if !s.sharesDatabase() {
		return 0, nil
	}
	live, err := c.observe(ctx, p, s)
	return max(live.status.DatabaseConnections, leastConnections), err
}

func (c *cloud) provisionDatabases(s service) func(context.Context, *engine.Pass) error {
	return func(ctx context.Context, p *engine.Pass) error {
		account, err := c.sqlAccount(s)
		if err != nil {
			return err
		}
		if err := c.checkForLoss(ctx, p, s, account); err != nil {
			return err
		}
		passwordSecret := s.Name + databaseSecret + "-password"
		if account.Password, err = c.sqlPassword(ctx, p, s.Name, passwordSecret); err != nil {
			return err
		}
		if account.MaxConnections, err = c.connectionsOf(ctx, p, s); err != nil {
			return err
		}

		if c.Spec.Infrastructure.MariaDB.SecretRef == nil {
			err = c.applySQLObjects(ctx, p, s, account, passwordSecret)
		} else {
			err = c.once(s.Name+"-account", []any{c.sqlServer.Address(), account}, func() error {
				if err := c.systems.EnsureDatabases(ctx, c.sqlServer, account); err != nil {
					return steps.DatabaseError(p, c.sqlServer, "MariaDB", err)
				}
				return nil
			})
		}
		if err != nil {
			return err
		}
		c.Status.Complete(databasesRecord(s), engine.Digest(account.Username, account.Databases))
		return c.publish(ctx, p, s.Name+databaseSecret, map[string]string{
			"host": c.sqlServer.Host, "port": strconv.Itoa(c.sqlServer.Port), "username": account.Username, "password": account.Password,
		})
	}
}

// databasesRecord shows which databases this ControlPlane has provisioned, and so may drop.
func databasesRecord(s service) string { return s.Name + "-databases" }

// schemaRecord shows that they once held tables.
func schemaRecord(s service) string { return s.Name + "-schema" }

// checkForLoss holds a service back from databases that were emptied, even if its own resource is new.
func (c *cloud) checkForLoss(ctx context.Context, p *engine.Pass, s service, account admin.SQLAccount) error {
	// The ControlPlane's own server stays the same one when Galera gives it another address.
	server := ""
	if c.Spec.Infrastructure.MariaDB.SecretRef != nil {
		server = c.sqlServer.Address()
	}
	identity := engine.Digest(server, account.Databases)

	missing := slices.IndexFunc(account.Databases, func(name string) bool { return !slices.Contains(c.schemas, name) })
	if missing >= 0 && c.Status.Completed[schemaRecord(s)] == identity {
		return engine.Blocked(steps.ReasonDataLost, "database %s on %s had a schema and is now empty: restore it, or delete this ControlPlane and apply it again to start anew",
			account.Databases[missing], c.sqlServer.Address())
	}
	live, err := c.observe(ctx, p, s)
	if missing < 0 && live.is(databaseReady) {
		c.Status.Complete(schemaRecord(s), identity)
	}
	return err
}

func (c *cloud) applySQLObjects(ctx context.Context, p *engine.Pass, s service, account admin.SQLAccount, passwordSecret string) error {
	server := mariadbv1.MariaDBRef{ObjectReference: mariadbv1.ObjectReference{Name: c.child(mariadbStep)}, WaitForIt: true}
	// The default policy would drop a database together with its object.
	template := mariadbv1.SQLTemplate{CleanupPolicy: new(mariadbv1.CleanupPolicySkip), RetryInterval: &metav1.Duration{Duration: faultRecheck}}
	apply := func(kind string, object client.Object) error {
		if err := p.Apply(ctx, object); err != nil {
			return err
		}
		return awaitTrue(kind+" "+object.GetName(), steps.Condition(object, commonv1.ConditionReady))
	}

	user := apply("User", &mariadbv1.User{ObjectMeta: c.childMeta(s.Name), Spec: mariadbv1.UserSpec{
		SQLTemplate: template, MariaDBRef: server, Name: account.Username, Host: "%",
		PasswordSecretKeyRef: new(c.mariadbSecret(passwordSecret)), MaxUserConnections: account.MaxConnections,
	}})
	answers := []error{user}
	for i, name := range account.Databases {
		// An object's SQL name cannot change, so another name is another object.
		suffix := strings.ReplaceAll(s.Databases[i].Name, "_", "-")
		if name != s.Databases[i].Name {
			suffix += "-" + engine.Digest(name)
		}
		answers = append(answers, apply("Database", &mariadbv1.Database{ObjectMeta: c.childMeta(suffix), Spec: mariadbv1.DatabaseSpec{
			SQLTemplate: template, MariaDBRef: server, Name: name, CharacterSet: admin.CharacterSet, Collate: admin.Collation,
		}}), apply("Grant", &mariadbv1.Grant{ObjectMeta: c.childMeta(suffix), Spec: mariadbv1.GrantSpec{
			SQLTemplate: template, MariaDBRef: server, Privileges: []string{"ALL PRIVILEGES"},
			Database: name, Table: "*", Username: account.Username, Host: new("%"),
		}}))
	}
	return mostUrgent(answers...)
}
