package controller

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	mariadbv1 "github.com/mariadb-operator/mariadb-operator/api/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/orchestrator/admin"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
	"github.com/c5c3/c5c3/orchestrator/ledger"
)

// leastConnections serves until a service has said how many it needs.
const leastConnections = 200

var grantKind, sqlUserKind = mariadbv1.GroupVersion.WithKind("Grant"), mariadbv1.GroupVersion.WithKind("User")

var databaseName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// sqlAccount names a service's first user and its databases. It checks the names, which reach SQL before any schema has seen them.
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
	for _, cell := range s.furtherCells() {
		if account.Databases = append(account.Databases, c.cellDatabase(s, cell)); !databaseName.MatchString(c.cellDatabase(s, cell)) {
			return account, engine.Blocked(engine.ReasonInvalidSpec, "%s.cells[%s].database must be 1 to 64 letters, digits, - and _", s.field, cell.text("name"))
		}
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

func (c *cloud) databaseCredential(s service) credential {
	cred := credential{
		Step:   engine.Step{Name: s.Name + databaseSecret, Condition: databaseReady, After: []string{mariadbStep}},
		target: s.Name, types: []c5c3v1.RotationType{c5c3v1.RotateDatabase}, owner: s.Name,
		kept: s.Name + databaseSecret + "-password", published: s.Name + databaseSecret,
		user: numbered(c.prefix(c.Spec.Infrastructure.MariaDB.Cluster) + s.Name),
	}
	server := func(version ledger.Version) probe.SQLServer {
		server := c.sqlServer
		server.Username, server.Password = cred.user(version), version.Password
		return server
	}
	cred.provision = func(ctx context.Context, p *engine.Pass, version ledger.Version) (map[string]string, error) {
		login := server(version)
		if err := c.checkSQLPassword(cred.kept, version.Password); err != nil {
			return nil, err
		}
		data := map[string]string{"host": login.Host, "port": strconv.Itoa(login.Port), "username": login.Username, "password": login.Password}
		return steps.WithCA(data, login.CA), c.provisionDatabases(ctx, p, s, login.Username, version)
	}
	cred.prove = func(ctx context.Context, p *engine.Pass, version ledger.Version, _ map[string]string) error {
		account, err := c.sqlAccount(s)
		for _, name := range account.Databases[:min(len(account.Databases), len(s.Databases))] {
			if _, err := c.settings.Probes.Query(ctx, server(version), name, probe.ListTables); err != nil {
				return steps.DatabaseError(p, server(version), cred.user(version)+"'s database "+name, err)
			}
		}
		return err
	}
	cred.revoke = func(ctx context.Context, p *engine.Pass, old, _ ledger.Version) error {
		return c.dropSQLUser(ctx, p, cred.user(old))
	}
	return cred
}

func (c *cloud) provisionDatabases(ctx context.Context, p *engine.Pass, s service, user string, version ledger.Version) error {
	account, err := c.sqlAccount(s)
	if err != nil {
		return err
	}
	if err := c.checkForLoss(ctx, p, s, account); err != nil {
		return err
	}
	record := engine.Digest(account.Username, account.Databases)
	account.Username, account.Password = user, version.Password
	if account.MaxConnections, err = c.connectionsOf(ctx, p, s); err != nil {
		return err
	}

	if c.Spec.Infrastructure.MariaDB.SecretRef == nil {
		err = c.applySQLObjects(ctx, p, s, account, version.Generation)
	} else {
		// Two versions can be current at a time.
		err = c.once(fmt.Sprintf("%s-account-%d", s.Name, version.Generation%2), []any{c.sqlServer.Address(), account}, func() error {
			if err := c.systems.EnsureDatabases(ctx, c.sqlServer, account); err != nil {
				return steps.DatabaseError(p, c.sqlServer, "MariaDB", err)
			}
			return nil
		})
	}
	if err == nil {
		c.Status.Complete(databasesRecord(s), record)
	}
	return err
}

// dropSQLUser first removes mariadb-operator's objects, which would create the user again.
func (c *cloud) dropSQLUser(ctx context.Context, p *engine.Pass, user string) error {
	for _, kind := range []schema.GroupVersionKind{grantKind, sqlUserKind} {
		err := eachChild(ctx, p, kind, func(object *unstructured.Unstructured) error {
			if spec := fields(object.Object); cmp.Or(spec.text("spec", "username"), spec.text("spec", "name")) != user {
				return nil
			}
			return engine.MostUrgent(p.Delete(ctx, object), engine.Waiting("Revoking", "%s %s is being deleted", kind.Kind, object.GetName()))
		})
		if err != nil {
			return err
		}
	}
	if err := c.systems.DropSQLUser(ctx, c.sqlServer, user); err != nil {
		return steps.DatabaseError(p, c.sqlServer, "MariaDB", err)
	}
	return nil
}

// databasesRecord shows which databases this ControlPlane has provisioned, and so may drop.
func databasesRecord(s service) string { return s.Name + "-databases" }

// schemaRecord shows that they once held tables.
func schemaRecord(s service) string { return s.Name + "-schema" }

// checkForLoss holds a service back from databases that were emptied, even if its own resource is new.
func (c *cloud) checkForLoss(ctx context.Context, p *engine.Pass, s service, account admin.SQLAccount) error {
	account.Databases = account.Databases[:len(s.Databases)] // A further cell reports its own loss, and holds up no other.
	// The ControlPlane's own server stays the same one when Galera gives it another address.
	server := ""
	if c.Spec.Infrastructure.MariaDB.SecretRef != nil {
		server = c.sqlServer.Address()
	}
	identity := engine.Digest(server, account.Databases)

	missing := slices.IndexFunc(account.Databases, func(name string) bool { return !slices.Contains(c.schemas, name) })
	if p.Rehearsing() {
		return nil
	} else if missing >= 0 && c.Status.Completed[schemaRecord(s)] == identity {
		return engine.Blocked(steps.ReasonDataLost, "database %s on %s had a schema and is now empty: restore it, or delete this ControlPlane and apply it again to start anew",
			account.Databases[missing], c.sqlServer.Address())
	}
	live, err := c.observe(ctx, p, s)
	if missing < 0 && live.is(databaseReady) {
		c.Status.Complete(schemaRecord(s), identity)
	}
	return err
}

func (c *cloud) applySQLObjects(ctx context.Context, p *engine.Pass, s service, account admin.SQLAccount, generation int) error {
	// An object's user cannot change, so each has objects of its own.
	objectMeta := func(suffix string) metav1.ObjectMeta {
		if generation > 0 {
			suffix += "-r" + strconv.Itoa(generation)
		}
		return c.childMeta(suffix)
	}
	password := &corev1.Secret{ObjectMeta: objectMeta(s.Name + "-sql-user"), Data: map[string][]byte{passwordKey: []byte(account.Password)}}
	password.Labels = map[string]string{mariadbWatchLabel: ""}
	if err := p.Apply(ctx, password); err != nil {
		return err
	}

	server := mariadbv1.MariaDBRef{ObjectReference: mariadbv1.ObjectReference{Name: c.child(mariadbStep)}, WaitForIt: true}
	// The default policy would drop a database together with its object.
	template := mariadbv1.SQLTemplate{CleanupPolicy: new(mariadbv1.CleanupPolicySkip), RetryInterval: &metav1.Duration{Duration: faultRecheck}}
	apply := func(kind string, object client.Object) error {
		if err := p.Apply(ctx, object); err != nil {
			return err
		}
		return awaitTrue(kind+" "+object.GetName(), steps.Condition(object, commonv1.ConditionReady))
	}

	user := apply("User", &mariadbv1.User{ObjectMeta: objectMeta(s.Name), Spec: mariadbv1.UserSpec{
		SQLTemplate: template, MariaDBRef: server, Name: account.Username, Host: "%",
		PasswordSecretKeyRef: new(mariadbSecret(password.Name)), MaxUserConnections: account.MaxConnections,
	}})
	answers := []error{user}
	for i, name := range account.Databases {
		// An object's SQL name cannot change, so another name is another object.
		usual := s.Name
		if i < len(s.Databases) {
			usual = s.Databases[i].Name
		}
		suffix := strings.ReplaceAll(usual, "_", "-")
		if name != usual {
			suffix += "-" + engine.Digest(name)
		}
		answers = append(answers, apply("Database", &mariadbv1.Database{ObjectMeta: c.childMeta(suffix), Spec: mariadbv1.DatabaseSpec{
			SQLTemplate: template, MariaDBRef: server, Name: name, CharacterSet: admin.CharacterSet, Collate: admin.Collation,
		}}), apply("Grant", &mariadbv1.Grant{ObjectMeta: objectMeta(suffix), Spec: mariadbv1.GrantSpec{
			SQLTemplate: template, MariaDBRef: server, Privileges: []string{"ALL PRIVILEGES"},
			Database: name, Table: "*", Username: account.Username, Host: new("%"),
		}}))
	}
	return engine.MostUrgent(answers...)
}
