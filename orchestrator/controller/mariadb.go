package controller

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	mariadbv1 "github.com/mariadb-operator/mariadb-operator/api/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// +kubebuilder:rbac:groups=k8s.mariadb.com,resources=mariadbs;databases;users;grants,verbs=get;list;watch;create;patch;delete

const (
	mariadbStep   = "mariadb"
	databaseReady = "DatabaseReady"
	mariadbPort   = 3306
	rootSecret    = "mariadb-root"
	// storeUser is the user in the upstream images of MariaDB and RabbitMQ, and in ours.
	storeUser = 999

	// A new limit restarts the server, so it rises in large steps and never falls.
	connectionsStep       = 4096
	connectionsAnnotation = "c5c3.io/max-connections"

	listSchemas = "SELECT DISTINCT table_schema FROM information_schema.tables"
)

var mariadbKind = mariadbv1.GroupVersion.WithKind("MariaDB")

// runMariaDB is done when the administrator can log in.
func (c *cloud) runMariaDB(ctx context.Context, p *engine.Pass) (err error) {
	if c.sqlServer, err = c.sqlAdmin(ctx, p); err != nil {
		return err
	}
	if c.Spec.Infrastructure.MariaDB.SecretRef == nil {
		if err := c.applyMariaDB(ctx, p); err != nil {
			return err
		}
	}
	if c.schemas, err = c.settings.Probes.Query(ctx, c.sqlServer, "", listSchemas); err != nil {
		return steps.DatabaseError(p, c.sqlServer, "MariaDB", err)
	}
	p.RecheckAfter(probe.WhileHealthy)
	return nil
}

// sqlAdmin is the administrator's login, on the one member that takes writes.
func (c *cloud) sqlAdmin(ctx context.Context, p *engine.Pass) (probe.SQLServer, error) {
	spec := c.Spec.Infrastructure.MariaDB
	if spec.SecretRef != nil {
		return steps.ReadSQLServer(ctx, p, c.settings, "spec.infrastructure.mariadb.secretRef", spec.SecretRef.Name)
	}
	name := c.child(mariadbStep)
	if c.usesMaxScale() {
		name = c.child(maxScale)
	} else if spec.Replicas > 1 {
		name += "-primary"
	}
	if err := c.checkRootSecret(ctx, p); err != nil {
		return probe.SQLServer{}, err
	}
	password, err := c.generated(ctx, p, mariadbStep, rootSecret, passwordKey)
	return probe.SQLServer{Host: c.host(name), Port: mariadbPort, Username: "root", Password: password, CA: c.bundle},
		cmp.Or(err, c.checkSQLPassword(rootSecret, password))
}

// checkRootSecret does not let a lost password be generated again, since the server would keep the old one.
func (c *cloud) checkRootSecret(ctx context.Context, p *engine.Pass) error {
	servers, err := p.Children(ctx, mariadbKind)
	if err != nil || len(servers) == 0 {
		return err
	}
	if err := p.Read(ctx, steps.NamedSecret(p, c.child(rootSecret))); !apierrors.IsNotFound(err) {
		return err
	}
	return engine.Blocked("KeysLost", "Secret %s, with the password of MariaDB %s, is gone: restore it", c.child(rootSecret), servers[0].GetName())
}

func (c *cloud) checkSQLPassword(suffix, password string) error {
	if c.Spec.Infrastructure.MariaDB.SecretRef == nil && strings.ContainsAny(password, `'\`) {
		return engine.Blocked("SecretKeyInvalid", "the password in Secret %s holds a ' or a \\, which mariadb-operator does not escape in SQL: choose another", c.child(suffix))
	}
	return nil
}

func (c *cloud) applyMariaDB(ctx context.Context, p *engine.Pass) error {
	live := &mariadbv1.MariaDB{ObjectMeta: c.childMeta(mariadbStep)}
	if err := p.Get(ctx, live); err == nil {
		if err := c.checkAgainst(live); err != nil {
			return err
		}
		if c.usesGalera() && !live.IsGaleraEnabled() {
			return replaceLoneServer(ctx, p, live)
		}
	} else if !apierrors.IsNotFound(err) {
		return err
	}
	connections, err := c.serverConnections(ctx, p, live)
	if err != nil {
		return err
	}
	if err := c.dropOldCA(ctx, p, live); err != nil {
		return err
	}
	server := c.mariaDB(connections)
	var switching error
	if c.usesGalera() {
		if switching = c.addGalera(ctx, p, server, live); switching != nil && engine.OutcomeOf(switching).State != engine.StateWaiting {
			return switching
		}
	}
	if err := p.Apply(ctx, server, engine.Data); err != nil {
		return err
	}
	err = awaitTrue("MariaDB "+server.Name, steps.Condition(server, commonv1.ConditionReady))
	if err != nil && c.usesGalera() && (server.IsUpdating() || server.HasPendingUpdate()) {
		err = fmt.Errorf("%w (a member that cannot start gets a corrected spec only when you delete its pod)", err)
	}
	if c.usesMaxScale() {
		err = engine.MostUrgent(err, c.applyMaxScale(ctx, p, server))
	}
	return cmp.Or(err, switching)
}

// dropOldCA has mariadb-operator make its own bundle anew, to which it only ever adds.
func (c *cloud) dropOldCA(ctx context.Context, p *engine.Pass, live *mariadbv1.MariaDB) error {
	if status := live.Status.TLS; status == nil || len(status.CABundle) <= 1 || len(c.authority.bundle) != 1 {
		return nil
	}
	theirs := steps.NamedSecret(p, live.TLSCABundleSecretKeyRef().Name)
	if err := p.Read(ctx, theirs); err != nil || string(theirs.Data[steps.CAKey]) == c.bundle {
		return client.IgnoreNotFound(err)
	}
	return p.DeleteUnchanged(ctx, theirs)
}

func (c *cloud) mariadbTLS(required bool) *mariadbv1.TLS {
	secret := &mariadbv1.LocalObjectReference{Name: c.tlsSecret(mariadbStep)}
	return &mariadbv1.TLS{
		Enabled: true, Required: &required, GaleraSSTEnabled: &required,
		ServerCASecretRef: secret, ServerCertSecretRef: secret, ClientCASecretRef: secret, ClientCertSecretRef: secret,
	}
}

// checkAgainst refuses what mariadb-operator cannot do in place. The server may be older than this ControlPlane.
func (c *cloud) checkAgainst(live *mariadbv1.MariaDB) error {
	spec := c.Spec.Infrastructure.MariaDB
	field, have := "", any(nil)
	switch replicas := max(spec.Replicas, 1); {
	case replicas < live.Spec.Replicas:
		field, have = "replicas", live.Spec.Replicas
	case string(spec.StorageClass) != live.Spec.Storage.StorageClassName:
		field, have = "storageClass", strconv.Quote(live.Spec.Storage.StorageClassName)
	default:
		return nil
	}
	return engine.Blocked(engine.ReasonInvalidSpec, "spec.infrastructure.mariadb.%s cannot change from %v: set it back. "+
		"To change it, back the cloud up and restore it with the new value, or delete MariaDB %s and its PersistentVolumeClaims if they hold no data", field, have, live.Name)
}

func (c *cloud) serverConnections(ctx context.Context, p *engine.Pass, live *mariadbv1.MariaDB) (int, error) {
	current, _ := strconv.Atoi(live.Annotations[connectionsAnnotation]) // Zero for a new server.

	needed := 0
	for _, s := range c.enabled() {
		connections, err := c.connectionsOf(ctx, p, s)
		if err != nil {
			return 0, err
		}
		needed += int(connections)
	}
	return max(current, min((needed/connectionsStep+1)*connectionsStep, steps.MaxDatabaseConnections)), nil
}

func (c *cloud) mariaDB(connections int) *mariadbv1.MariaDB {
	spec := c.Spec.Infrastructure.MariaDB
	resources := storeResources(spec.Cluster, "512Mi")
	server := &mariadbv1.MariaDB{ObjectMeta: c.childMeta(mariadbStep), Spec: mariadbv1.MariaDBSpec{
		Replicas: max(spec.Replicas, 1), Image: spec.Image,
		RootPasswordSecretKeyRef: mariadbv1.GeneratedSecretKeyRef{SecretKeySelector: mariadbSecret(c.child(rootSecret))},
		Storage:                  mariadbv1.Storage{Size: storeSize(spec.Cluster), StorageClassName: string(spec.StorageClass)},
		MyCnf:                    new(fmt.Sprintf("[mariadb]\nmax_connections=%d\n", connections)),
		TLS:                      &mariadbv1.TLS{Enabled: false},
		// The default replaces no pod until all are ready, so a corrected spec would never reach a broken one.
		UpdateStrategy: mariadbv1.UpdateStrategy{Type: mariadbv1.RollingUpdateUpdateType},
		ContainerTemplate: mariadbv1.ContainerTemplate{
			Resources: &mariadbv1.ResourceRequirements{Requests: resources.Requests, Limits: resources.Limits},
			// The operator's own checks, without their first 20 seconds of waiting.
			StartupProbe:   &mariadbv1.Probe{InitialDelaySeconds: 1, PeriodSeconds: 2, FailureThreshold: 900},
			ReadinessProbe: &mariadbv1.Probe{InitialDelaySeconds: 1, PeriodSeconds: 5},
			VolumeMounts:   []mariadbv1.VolumeMount{{Name: "run", MountPath: "/run/mysqld"}, {Name: "tmp", MountPath: "/tmp"}},
			SecurityContext: &mariadbv1.SecurityContext{
				AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
				Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			},
		},
		PodTemplate: mariadbv1.PodTemplate{
			NodeSelector: spec.NodeSelector, Tolerations: spec.Tolerations,
			Volumes: []mariadbv1.Volume{mariadbScratch("run"), mariadbScratch("tmp")},
			PodSecurityContext: &mariadbv1.PodSecurityContext{
				RunAsNonRoot: new(true), RunAsUser: new(int64(storeUser)), RunAsGroup: new(int64(storeUser)), FSGroup: new(int64(storeUser)),
				SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
			},
		},
	}}
	server.Annotations = map[string]string{connectionsAnnotation: strconv.Itoa(connections)}
	if c.usesTLS() {
		server.Spec.TLS = c.mariadbTLS(true)
	}
	if c.isMonitored() {
		c.addExporter(server)
	}
	if spec.PriorityClassName != "" {
		server.Spec.PriorityClassName = &spec.PriorityClassName
	}
	if c.usesMaxScale() {
		server.Spec.MaxScaleRef = &mariadbv1.ObjectReference{Name: c.child(maxScale)}
	}
	return server
}

func mariadbScratch(name string) mariadbv1.Volume {
	volume := mariadbv1.Volume{Name: name}
	volume.EmptyDir = &mariadbv1.EmptyDirVolumeSource{}
	return volume
}

func mariadbSecret(name string) mariadbv1.SecretKeySelector {
	return mariadbv1.SecretKeySelector{LocalObjectReference: mariadbv1.LocalObjectReference{Name: name}, Key: passwordKey}
}

func storeSize(store c5c3v1.Cluster) *resource.Quantity {
	if store.StorageSize != nil {
		return store.StorageSize
	}
	return new(resource.MustParse("10Gi"))
}

func storeResources(store c5c3v1.Cluster, memory string) *corev1.ResourceRequirements {
	if store.Resources != nil {
		return store.Resources
	}
	return &corev1.ResourceRequirements{Requests: corev1.ResourceList{
		corev1.ResourceCPU: resource.MustParse("100m"), corev1.ResourceMemory: resource.MustParse(memory),
	}}
}
