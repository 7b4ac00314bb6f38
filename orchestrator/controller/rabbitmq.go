package controller

import (
	"context"
	"fmt"
	"net"
	"strconv"
	"strings"

	rabbitmqv1 "github.com/rabbitmq/cluster-operator/api/v1beta1"
	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	"github.com/c5c3/c5c3/orchestrator/admin"
)

// +kubebuilder:rbac:groups=rabbitmq.com,resources=rabbitmqclusters,verbs=get;list;watch;create;patch;delete

const (
	rabbitmqStep   = "rabbitmq"
	messagingReady = "MessagingReady"
	amqpPort       = 5672
	managementPort = 15672
)

var rabbitmqKind = rabbitmqv1.GroupVersion.WithKind("RabbitmqCluster")

// runRabbitMQ does not keep the broker with the data: it holds only messages in flight.
func (c *cloud) runRabbitMQ(ctx context.Context, p *engine.Pass) error {
	if c.Spec.Infrastructure.RabbitMQ.SecretRef == nil {
		cluster := c.rabbitMQ()
		if err := p.Apply(ctx, cluster); err != nil {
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

	hosts := splitList(data["host"])
	if spec.SecretRef == nil {
		hosts = []string{c.host(name)}
		// Clients fail over by themselves, sooner than a Service notices a lost node.
		if spec.Replicas > 1 {
			hosts = nil
			for ordinal := range spec.Replicas {
				hosts = append(hosts, c.host(fmt.Sprintf("%s-server-%d.%s-nodes", name, ordinal, name)))
			}
		}
	}
	port, err := steps.Port(field, secret, data, "port", amqpPort)
	if err != nil {
		return err
	}
	apiPort, err := steps.Port(field, secret, data, "managementPort", managementPort)
	if err != nil {
		return err
	}

	c.broker, c.brokerNodes = admin.Broker{Username: data["username"], Password: data["password"], SearchDomain: c.settings.SearchDomain(c.Namespace)}, nil
	for _, host := range hosts {
		if err := steps.CheckHost(field, secret, "host", host); err != nil {
			return err
		}
		c.brokerNodes = append(c.brokerNodes, net.JoinHostPort(host, strconv.Itoa(port)))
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
		Replicas: new(max(spec.Replicas, 1)), Image: spec.Image, Tolerations: spec.Tolerations,
		Resources:   storeResources(spec.Cluster, "256Mi"),
		Persistence: rabbitmqv1.RabbitmqClusterPersistenceSpec{Storage: storeSize(spec.Cluster)},
		// The default of a week would hold up a node's drain, or the namespace's deletion.
		TerminationGracePeriodSeconds: new(int64(60)),
		Override: rabbitmqv1.RabbitmqClusterOverrideSpec{StatefulSet: &rabbitmqv1.StatefulSet{
			Spec: &rabbitmqv1.StatefulSetSpec{Template: &rabbitmqv1.PodTemplateSpec{Spec: &pod}},
		}},
	}}
	if spec.StorageClass != "" {
		cluster.Spec.Persistence.StorageClassName = new(string(spec.StorageClass))
	}
	return cluster
}

func (c *cloud) brokerAccount(s service) admin.BrokerAccount {
	name := c.prefix(c.Spec.Infrastructure.RabbitMQ.Cluster) + s.Name
	return admin.BrokerAccount{Username: name, Vhost: name}
}

// provisionVhost checks again and again, since a broker that loses its volume comes back without its users.
func (c *cloud) provisionVhost(s service) func(context.Context, *engine.Pass) error {
	return func(ctx context.Context, p *engine.Pass) (err error) {
		account := c.brokerAccount(s)
		if account.Password, err = c.generated(ctx, p, s.Name, s.Name+messagingSecret+"-password", passwordKey); err != nil {
			return err
		}
		if err := c.systems.EnsureVhost(ctx, c.broker, account); err != nil {
			return outsideError(p, "creating the virtual host "+account.Vhost+" on "+c.broker.Addresses[0], err)
		}
		p.RecheckAfter(probe.WhileHealthy)
		c.Status.Complete(vhostRecord(s), engine.Digest(account.Vhost))
		return c.publish(ctx, p, s.Name+messagingSecret, map[string]string{"username": account.Username, "password": account.Password, "vhost": account.Vhost})
	}
}

// vhostRecord shows which virtual host this ControlPlane has provisioned, and so may drop.
func vhostRecord(s service) string { return s.Name + "-vhost" }
