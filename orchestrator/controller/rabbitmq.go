package controller

import (
	"context"
	"fmt"
	"net"
	"strconv"
	"strings"

	rabbitmqv1 "github.com/rabbitmq/cluster-operator/api/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	"github.com/c5c3/c5c3/orchestrator/admin"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
	"github.com/c5c3/c5c3/orchestrator/ledger"
)

// +kubebuilder:rbac:groups=rabbitmq.com,resources=rabbitmqclusters,verbs=get;list;watch;create;patch;delete

const (
	rabbitmqStep   = "rabbitmq"
	messagingReady = "MessagingReady"
	queuesStep     = "rabbitmq-queues"
	queueReplicas  = 3
	// mostBrokerMembers is the limit in the schema.
	mostBrokerMembers = 9
)

func brokerPorts(secure bool) (amqp, management int32) {
	if secure {
		return 5671, 15671
	}
	return 5672, 15672
}

// brokerMembers are the host names, within the namespace, of the first members.
func (c *cloud) brokerMembers(count int32) (members []string) {
	for ordinal := range count {
		members = append(members, fmt.Sprintf("%[1]s-server-%[2]d.%[1]s-nodes", c.child(rabbitmqStep), ordinal))
	}
	return members
}

var rabbitmqKind = rabbitmqv1.GroupVersion.WithKind("RabbitmqCluster")

// runRabbitMQ does not keep the broker with the data: it holds only messages in flight.
func (c *cloud) runRabbitMQ(ctx context.Context, p *engine.Pass) error {
	if c.Spec.Infrastructure.RabbitMQ.SecretRef == nil {
		cluster := c.rabbitMQ()
		live := cluster.DeepCopy()
		if err := p.Get(ctx, live); client.IgnoreNotFound(err) != nil {
			return err
		} else if err == nil && *live.Spec.Replicas > 1 && live.TLSEnabled() != c.usesTLS() {
			// A member with TLS cannot join members without. A new cluster gets its users and queues back by itself.
			return engine.MostUrgent(p.Delete(ctx, live, client.PropagationPolicy(metav1.DeletePropagationForeground)),
				engine.Waiting("Replacing", "RabbitmqCluster %s is being replaced, to turn TLS on or off", live.Name))
		}
		if err := p.Apply(ctx, cluster); err != nil {
			return err
		}
		if err := steps.Protect(ctx, p, cluster, *cluster.Spec.Replicas, c.brokerPods()); err != nil {
			return err
		}
		for _, condition := range []string{"ReconcileSuccess", "AllReplicasReady", "ClusterAvailable"} {
			if err := awaitTrue("RabbitmqCluster "+cluster.Name, steps.Condition(cluster, condition)); err != nil {
				return err
			}
		}
	}
	return c.findBroker(ctx, p)
}

func (c *cloud) brokerPods() map[string]string {
	return map[string]string{workload.AppLabel: c.child(rabbitmqStep)}
}

// replicateQueues is for a broker that has grown, whose queues would still be on its first node alone.
func (c *cloud) replicateQueues(ctx context.Context, p *engine.Pass) error {
	return c.once(queuesStep, queueReplicas, func() error {
		return outsideError(p, "giving each queue its replicas", c.systems.ReplicateQueues(ctx, c.broker, queueReplicas))
	})
}

// findBroker reads the administrator's login, and the addresses of the nodes.
func (c *cloud) findBroker(ctx context.Context, p *engine.Pass) error {
	spec := c.Spec.Infrastructure.RabbitMQ
	name := c.child(rabbitmqStep)
	field, secret := "RabbitmqCluster "+name, commonv1.ObjectName(name+"-default-user")
	if spec.SecretRef != nil {
		field, secret = "spec.infrastructure.rabbitmq.secretRef", spec.SecretRef.Name
	}
	data, err := steps.ReadCredential(ctx, p, field, secret, "host", "username", "password")
	if err != nil {
		return err
	}

	hosts, ca := splitList(data["host"]), data[steps.CAKey]
	if spec.SecretRef == nil {
		hosts, ca, data["port"] = []string{c.host(name)}, c.bundle, ""
		// Clients fail over by themselves, sooner than a Service notices a lost node.
		if spec.Replicas > 1 {
			hosts = nil
			for _, member := range c.brokerMembers(spec.Replicas) {
				hosts = append(hosts, c.host(member))
			}
		}
	}
	amqpPort, managementPort := brokerPorts(ca != "")
	port, err := steps.Port(field, secret, data, "port", int(amqpPort))
	if err != nil {
		return err
	}
	apiPort, err := steps.Port(field, secret, data, "managementPort", int(managementPort))
	if err != nil {
		return err
	}

	c.broker = admin.Broker{CA: ca, Username: data["username"], Password: data["password"], SearchDomain: c.settings.SearchDomain(c.Namespace)}
	for _, host := range hosts {
		if err := steps.CheckHost(field, secret, "host", host); err != nil {
			return err
		}
		c.broker.Nodes = append(c.broker.Nodes, net.JoinHostPort(host, strconv.Itoa(port)))
		c.broker.Addresses = append(c.broker.Addresses, net.JoinHostPort(host, strconv.Itoa(apiPort)))
	}
	return nil
}

func splitList(text string) []string {
	items := strings.Split(text, ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}

func (c *cloud) rabbitMQ() *rabbitmqv1.RabbitmqCluster {
	spec := c.Spec.Infrastructure.RabbitMQ
	pod := corev1.PodSpec{
		NodeSelector: spec.NodeSelector, PriorityClassName: spec.PriorityClassName,
		SecurityContext: &corev1.PodSecurityContext{
			RunAsNonRoot: new(true), RunAsUser: new(int64(storeUser)), RunAsGroup: new(int64(storeUser)), FSGroup: new(int64(storeUser)),
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
		// These are merged by name into the operator's own.
		InitContainers: []corev1.Container{{Name: "setup-container"}},
		Containers:     []corev1.Container{{Name: "rabbitmq", ReadinessProbe: &corev1.Probe{InitialDelaySeconds: 2, PeriodSeconds: 2, FailureThreshold: 15}}},
	}
	workload.Secure(&pod, workload.Restricted())

	cluster := &rabbitmqv1.RabbitmqCluster{ObjectMeta: c.childMeta(rabbitmqStep), Spec: rabbitmqv1.RabbitmqClusterSpec{
		Replicas: new(max(spec.Replicas, 1)), Image: spec.Image, Tolerations: spec.Tolerations, Affinity: workload.Spread(c.brokerPods()),
		Resources:   storeResources(spec.Cluster, "256Mi"),
		Persistence: rabbitmqv1.RabbitmqClusterPersistenceSpec{Storage: storeSize(spec.Cluster)},
		// The default of a week would hold up a node's drain, or the namespace's deletion.
		TerminationGracePeriodSeconds: new(int64(60)),
		Override: rabbitmqv1.RabbitmqClusterOverrideSpec{StatefulSet: &rabbitmqv1.StatefulSet{
			Spec: &rabbitmqv1.StatefulSetSpec{Template: &rabbitmqv1.PodTemplateSpec{Spec: &pod}},
		}},
	}}
	cluster.Spec.Rabbitmq.AdditionalConfig = "prometheus.authentication.enabled = true\n"
	for _, option := range []string{"enabled = true", "interval = 60000", "target_group_size = " + strconv.Itoa(queueReplicas)} {
		cluster.Spec.Rabbitmq.AdditionalConfig += "quorum_queue.continuous_membership_reconciliation." + option + "\n"
	}
	if c.usesTLS() {
		secret := c.tlsSecret(rabbitmqStep)
		cluster.Spec.TLS = rabbitmqv1.TLSSpec{SecretName: secret, CaSecretName: secret, DisableNonTLSListeners: true}
		// The CA is for the members. With it, Erlang would by default want a certificate of clients too.
		cluster.Spec.Rabbitmq.AdditionalConfig += "ssl_options.fail_if_no_peer_cert = false\n"
		cluster.Spec.Rabbitmq.AdditionalConfig += "prometheus.tcp.listener = none\n"
		cluster.Spec.Rabbitmq.EnvConfig = fmt.Sprintf("SERVER_ADDITIONAL_ERL_ARGS=%[1]q\nRABBITMQ_CTL_ERL_ARGS=%[1]q\n", erlangTLS())
	}
	if spec.StorageClass != "" {
		cluster.Spec.Persistence.StorageClassName = new(string(spec.StorageClass))
	}
	return cluster
}

// erlangTLS secures the members' connections to each other, and those of rabbitmqctl.
func erlangTLS() string {
	const dir = "/etc/rabbitmq-tls/"
	flags := []string{"-proto_dist inet_tls", "server_fail_if_no_peer_cert true"}
	for _, side := range []string{"server", "client"} {
		for _, option := range []string{"verify verify_peer", "cacertfile " + dir + "ca.crt", "certfile " + dir + "tls.crt", "keyfile " + dir + "tls.key"} {
			flags = append(flags, side+"_"+option)
		}
	}
	// RabbitMQ reads these too, and cannot take them all after one flag.
	return strings.Join(flags, " -ssl_dist_opt ")
}

// vhost is also the name of its first user. cell is empty for the service's own.
func (c *cloud) vhost(s service, cell string) string {
	return c.prefix(c.Spec.Infrastructure.RabbitMQ.Cluster) + s.part(cell)
}

func (c *cloud) brokerCredential(s service, cell string) credential {
	vhosts := []string{c.vhost(s, cell)}
	for _, other := range s.cellsWithBrokers() {
		if cell == "" {
			vhosts = append(vhosts, c.vhost(s, other)) // The API calls into every cell.
		}
	}
	cred := c.brokerUser(s, s.part(cell), vhosts...)
	if s.KeepsBrokerUser {
		cred.types = nil
	}
	return cred
}

// brokerUser may use all these virtual hosts. The service is given the first.
func (c *cloud) brokerUser(s service, target string, vhosts ...string) credential {
	vhost, name, user := vhosts[0], target+messagingSecret, numbered(c.prefix(c.Spec.Infrastructure.RabbitMQ.Cluster)+target)
	account := func(version ledger.Version) admin.BrokerAccount {
		return admin.BrokerAccount{Username: user(version), Password: version.Password, Vhost: vhost}
	}
	return credential{
		Step:   engine.Step{Name: name, Condition: messagingReady, After: []string{rabbitmqStep}},
		target: target, types: []c5c3v1.RotationType{c5c3v1.RotateMessaging}, owner: s.Name, user: user,
		kept: name + "-password", published: name,
		// Again and again, since a broker that loses its volume comes back without its users.
		provision: func(ctx context.Context, p *engine.Pass, version ledger.Version) (map[string]string, error) {
			login := account(version)
			if vhost == c.notificationsVhost() {
				login.MessageLife = notificationLife
			}
			for _, login.Vhost = range vhosts {
				if err := c.systems.EnsureVhost(ctx, c.broker, login); err != nil {
					return nil, outsideError(p, "creating the virtual host "+login.Vhost+" on "+c.broker.Addresses[0], err)
				}
			}
			p.RecheckAfter(probe.WhileHealthy)
			c.Status.Complete(vhostRecord(target), engine.Digest(vhost))
			return steps.WithCA(map[string]string{"username": user(version), "password": version.Password, "vhost": vhost}, c.broker.CA), nil
		},
		prove: func(ctx context.Context, p *engine.Pass, version ledger.Version, _ map[string]string) error {
			return outsideError(p, "the login of "+user(version)+" at "+c.broker.Nodes[0], c.systems.OpenVhost(ctx, c.broker, account(version)))
		},
		revoke: func(ctx context.Context, p *engine.Pass, old, _ ledger.Version) error {
			return outsideError(p, "removing the broker's user "+user(old), c.systems.DropBrokerUser(ctx, c.broker, user(old)))
		},
	}
}

// vhostRecord shows which virtual host this ControlPlane has provisioned, and so may drop.
func vhostRecord(target string) string { return target + "-vhost" }
