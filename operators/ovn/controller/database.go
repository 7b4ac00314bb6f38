package controller

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	ovnv1 "github.com/c5c3/c5c3/operators/ovn/api/v1alpha1"
)

const (
	dataVolume = "data"
	dataDir    = "/var/lib/ovn"
	dbSocket   = "/tmp/db.sock"
	// The default inactivity probe of 5 s would cut off a Neutron worker that is busy.
	serverConfig = `{"remotes": {"p%s:%d": {"inactivity-probe": 60000}, "punix:%s": {}}, "databases": {%q: {}}}`
)

// database is the northbound or the southbound Raft cluster.
type database struct {
	cluster        cluster
	spec           ovnv1.Database
	service        ovnv1.ServicePort
	short, schema  string
	port, raftPort int32
}

func (c cluster) northbound() database {
	return database{c, c.Spec.Northbound, c.Spec.NeutronIntegration.NBConnection.Service, "nb", "OVN_Northbound", 6641, 6643}
}

func (c cluster) southbound() database {
	return database{c, c.Spec.Southbound, c.Spec.NeutronIntegration.SBConnection.Service, "sb", "OVN_Southbound", catalog.SouthboundPort, 6644}
}

func (d database) schemaFile() string { return "/usr/share/ovn/ovn-" + d.short + ".ovsschema" }

func (d database) component() workload.Component { return d.cluster.component(d.short, d.spec.Pods) }

func (d database) clientService() *corev1.Service {
	component := d.component()
	return component.Service(cmp.Or(d.service.Name, component.ObjectMeta().Name), cmp.Or(d.service.Port, d.port), d.port)
}

func (d database) services() []*corev1.Service {
	return []*corev1.Service{d.clientService(), d.component().Headless(d.raftPort)}
}

// remote uses the full name, since OVN's resolver ignores search domains.
func (d database) remote(host string, port int32) string {
	return fmt.Sprintf("%s:%s:%d", d.cluster.scheme(), d.cluster.settings.ServiceHost(host, d.cluster.Namespace), port)
}

func (d database) serviceRemote() string {
	service := d.clientService()
	return d.remote(service.Name, service.Spec.Ports[0].Port)
}

func (d database) remotes() string {
	if d.spec.Replicas <= 1 {
		return d.serviceRemote()
	}
	var members []string
	for ordinal := range d.spec.Replicas {
		members = append(members, d.remote(d.component().Member(ordinal), d.port))
	}
	return strings.Join(members, ",")
}

// keepAddresses is for a daemon that dials the members in turn. It asks for a name in one round, eight seconds for each
// member, and uses the answer in the next. With answers that expire sooner it would never connect again.
func keepAddresses(pod *workload.Component, files map[string]string, members int32) map[string]string {
	const file, secondsEach = "unbound.conf", 8
	if members > 1 {
		files[file] = fmt.Sprintf("server:\n  cache-min-ttl: %d\n", members*secondsEach)
		pod.Env = append(pod.Env, corev1.EnvVar{Name: "OVS_UNBOUND_CONF", Value: workload.FilesDir + "/" + file})
	}
	return files
}

// run keeps the number of replicas out of the pod, so that growing restarts no member.
func (d database) run(ctx context.Context, p *engine.Pass) error {
	file := dataDir + "/" + d.short + ".db"
	member, scheme := d.component(), corev1.EnvVar{Name: "SCHEME", Value: d.cluster.scheme()}
	member.Containers = []corev1.Container{workload.Serving(workload.Checked("",
		workload.CommandCheck(script("member.sh")...), script("database.sh")...), d.port)}
	member.Containers[0].Lifecycle.PreStop = &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: script("stop.sh")}}
	member.Env = []corev1.EnvVar{
		{Name: "DATABASE_NAME", Value: d.schema}, {Name: "DATABASE_FILE", Value: file}, {Name: "SCHEMA_FILE", Value: d.schemaFile()},
		{Name: "MEMBERS_DOMAIN", Value: d.cluster.settings.ServiceHost(member.Headless(d.raftPort).Name, member.Namespace)},
		{Name: "RAFT_PORT", Value: strconv.Itoa(int(d.raftPort))}, {Name: "SERVICE_REMOTE", Value: d.serviceRemote()},
		{Name: "CLIENT_PORT", Value: strconv.Itoa(int(d.port))}, d.cluster.tlsVariable(), scheme,
	}
	member.Mounts = []workload.Mount{{VolumeMount: corev1.VolumeMount{Name: dataVolume, MountPath: dataDir}}, leaveMount()}
	if err := d.mountFounded(ctx, p, &member); err != nil {
		return err
	}
	files := scripts("database.sh", "readdress.sh", "member.sh", "stop.sh")
	files["server.json"] = fmt.Sprintf(serverConfig, scheme.Value, d.port, dbSocket, file)
	if err := d.cluster.mountFiles(ctx, p, &member, files); err != nil {
		return err
	}

	set := member.StatefulSet(d.spec.Replicas)
	var shrinking error
	live := set.DeepCopy()
	switch err := p.Get(ctx, live); {
	case err == nil && !slices.Contains(live.Spec.Template.Spec.Containers[0].Env, scheme):
		// Members with different schemes cannot reach each other, so the first of a rolling update would never be ready.
		return cmp.Or(p.Delete(ctx, live, client.PropagationPolicy(metav1.DeletePropagationForeground)),
			engine.Waiting("Restarting", "StatefulSet %s stops all its members, to turn TLS on or off", live.Name))
	case err == nil:
		set.Spec.VolumeClaimTemplates = live.Spec.VolumeClaimTemplates
		*set.Spec.Replicas, shrinking = d.shrink(ctx, p, live)
	case client.IgnoreNotFound(err) != nil:
		return err
	default:
		set.Spec.VolumeClaimTemplates = []corev1.PersistentVolumeClaim{*workload.Claim("", dataVolume, d.spec.Storage, corev1.ReadWriteOnce)}
	}
	// The claims are ours and not only the StatefulSet's, whose template can never change, so that they can grow.
	for ordinal := range min(d.spec.Replicas, *set.Spec.Replicas) {
		if err := steps.ApplyClaim(ctx, p, d.claim(ordinal)); err != nil {
			return err
		}
	}
	return engine.MostUrgent(shrinking, steps.RollOutStatefulSet(ctx, p, set))
}

// mountFounded tells a first member that has lost its volume to wait for the others, which may not answer yet.
// The Secret has a fixed name, so that growing restarts no member.
func (d database) mountFounded(ctx context.Context, p *engine.Pass, member *workload.Component) error {
	secret := &corev1.Secret{ObjectMeta: member.ObjectMeta()}
	isFounded := d.spec.Replicas > 1 && d.cluster.Status.Completed[d.cluster.northbound().schema] != ""
	secret.Name, secret.Data = secret.Name+"-founded", map[string][]byte{"founded": []byte(strconv.FormatBool(isFounded))}
	member.Mounts = append(member.Mounts, workload.SecretMount("cluster", "/etc/c5c3-cluster", secret.Name))
	return p.Apply(ctx, secret)
}

// checkNorthbound tells a new database from the one that was there, by the row that ovn-northd creates once.
func (c cluster) checkNorthbound(ctx context.Context, p *engine.Pass) error {
	nb := c.northbound()
	rows, err := c.settings.Probes.Transact(ctx, nb.probeTarget(), nb.schema, probe.Select("NB_Global", "_uuid"))
	if err != nil || len(rows) == 0 {
		p.RecheckAfter(probe.WhileWaiting)
		return engine.Waiting("DatabaseUnreachable", "the northbound database does not answer: %v", cmp.Or(err, errors.New("it is empty")))
	}
	p.RecheckAfter(probe.WhileHealthy)
	identity := engine.Digest([]string{fmt.Sprint(rows[0]["_uuid"])})
	if known := c.Status.Completed[nb.schema]; known != "" && known != identity {
		return engine.Blocked(steps.ReasonDataLost, "the northbound database is a new one, without the cloud's networks: restore its volume, "+
			"or refill it with neutron-ovn-db-sync-util and then create this resource again under deletionPolicy Retain")
	}
	c.Status.Complete(nb.schema, identity)
	return nil
}
