package controller

import (
	"cmp"
	"context"
	_ "embed"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	postgres     = "postgresql"
	postgresTag  = "17"
	postgresPort = 5432
	postgresUser = "cortex"
)

//go:embed postgresql.sh
var postgresScript string

func (c *cortex) provideDatabase(ctx context.Context, p *engine.Pass) error {
	ref := c.Spec.Database.SecretRef
	if ref == nil {
		return c.runPostgres(ctx, p)
	}
	const field = "spec.database.secretRef"
	data, err := steps.ReadCredential(ctx, p, field, ref.Name, "host", "username", "password")
	if err != nil {
		return err
	}
	port, err := steps.Port(field, ref.Name, data, "port", postgresPort)
	c.useDatabase(data["host"], port, data["username"], data["password"])
	p.Note("only Cortex logs in to the database, and DatasourcesReady tells whether it can")
	return cmp.Or(steps.CheckHost(field, ref.Name, "host", data["host"]), err, steps.RefuseCA(field, ref.Name, data, "Cortex cannot use TLS with PostgreSQL"))
}

func (c *cortex) databaseName() string { return string(cmp.Or(c.Spec.Database.Database, "cortex")) }

func (c *cortex) useDatabase(host string, port int, user, password string) {
	c.database = map[string]string{
		"host": host, "port": strconv.Itoa(port), "database": c.databaseName(), "password": password,
		// Cortex's code reads the first, and its CRD describes the second.
		"user": user, "username": user,
	}
}

// runPostgres needs none of Cortex's rights, so it stays in the resource's namespace.
func (c *cortex) runPostgres(ctx context.Context, p *engine.Pass) error {
	server := workload.Component{
		App: catalog.Cortex.Name, Instance: c.Name, Name: postgres, Namespace: c.Namespace,
		Pods: commonv1.Pods{Scheduling: c.Spec.Scheduling}, Memory: "64Mi", Exclusive: true,
		Image: cmp.Or(c.Spec.Database.Image, &commonv1.Image{}).WithDefaults(c.settings.Repository(postgres), postgresTag),
	}
	name := server.ObjectMeta().Name
	if err := p.Apply(ctx, server.Service(name, postgresPort, postgresPort)); err != nil {
		return err
	}

	secret := steps.NamedSecret(p, name)
	secret.Data = steps.Bytes(map[string]string{"password": steps.Password()})
	if err := p.Ensure(ctx, secret); err != nil {
		return err
	}
	password, err := steps.SecretKey(p, "the operator for its PostgreSQL", secret, "password")
	if err != nil {
		return err
	}
	c.useDatabase(c.settings.ServiceHost(name, c.Namespace), postgresPort, postgresUser, password)

	server.Containers = []corev1.Container{workload.Checked("",
		workload.CommandCheck("pg_isready", "--host=localhost", "--username="+postgresUser, "--dbname=postgres"),
		"bash", workload.FilesDir+"/postgresql.sh", postgresUser, workload.FilesDir+"/password", c.databaseName(),
	)}
	if err := steps.MountFiles(ctx, p, &server, workload.FilesDir, map[string]string{"postgresql.sh": postgresScript, "password": password}); err != nil {
		return err
	}
	return steps.Deploy(ctx, p, server, commonv1.Workload{})
}
