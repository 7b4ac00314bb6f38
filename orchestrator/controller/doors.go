package controller

import (
	"cmp"
	"context"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// door is a Service through which agents in a pool reach one of the cloud's internal names.
type door struct {
	// name ends the Service's, and host is the internal name within the namespace.
	name, host string
	pods       map[string]string
	// port is the one that agents dial, and target the pods' if that is another.
	port, target int32
	// users are the services whose agents dial it.
	users []string
}

func (c *cloud) doors() (doors []door) {
	nova := c.service(catalog.Nova.Name)
	api := func(s service, component, name string, port int32, users ...string) {
		pods := workload.Component{App: s.Name, Instance: c.child(s.Name), Name: component}.Selector()
		doors = append(doors, door{name: name, host: c.child(name), pods: pods, port: port, users: users})
	}
	for _, s := range c.enabled() {
		if users := c.namesOf(func(user service) bool { return slices.Contains(user.Dials, s.Name) }); len(users) > 0 {
			api(s, "api", s.Name, s.Port, users...)
		}
	}
	api(nova, "metadata", nova.Name+"-metadata", catalog.MetadataPort, catalog.Neutron.Name)

	users := c.namesOf(func(s service) bool { return len(s.Dials) > 0 && s.sharesBroker() })
	if broker := c.Spec.Infrastructure.RabbitMQ; len(users) > 0 && broker.SecretRef == nil {
		amqp, _ := brokerPorts(c.usesTLS())
		whole := door{name: "mq", host: c.child(rabbitmqStep), pods: c.brokerPods(), port: amqp, users: users}
		doors = append(doors, whole.orMembers(c.brokerMembers(broker.Replicas), amqp)...)
	}
	if ovn := c.service(catalog.OVN.Name); ovn.enabled {
		doors = append(doors, c.southboundDoors(ovn)...)
	}
	return doors
}

func (c *cloud) southboundDoors(ovn service) []door {
	replicas, _ := ovn.overlay.get("southbound", "replicas").(int64)
	sb, service := workload.Component{App: ovn.Name, Instance: c.child(ovn.Name), Name: "sb"}, []string{"neutronIntegration", "sbConnection", "service"}
	port, _ := ovn.overlay.get(append(service, "port")...).(int64)
	whole := door{
		name: "sb", host: cmp.Or(ovn.overlay.text(append(service, "name")...), sb.ObjectMeta().Name), pods: sb.Selector(),
		port: cmp.Or(int32(port), catalog.SouthboundPort), target: catalog.SouthboundPort, users: []string{ovn.Name, catalog.Neutron.Name},
	}
	var members []string
	for ordinal := range int32(min(replicas, mostBrokerMembers)) {
		members = append(members, sb.Member(ordinal))
	}
	return whole.orMembers(members, catalog.SouthboundPort)
}

// orMembers gives each member of a cluster its own door, since clients dial them by name.
func (d door) orMembers(members []string, port int32) (doors []door) {
	if len(members) <= 1 {
		return []door{d}
	}
	for _, member := range members {
		pod, _, _ := strings.Cut(member, ".")
		doors = append(doors, door{
			name: d.name + pod[strings.LastIndex(pod, "-"):], host: member, pods: map[string]string{appsv1.StatefulSetPodNameLabel: pod}, port: port, users: d.users,
		})
	}
	return doors
}

// openDoors keeps an address that a Service has lost for the moment, so that agents do not restart for nothing.
func (c *cloud) openDoors(ctx context.Context, p *engine.Pass) (closed error) {
	access := c.Spec.Compute.Access
	for _, d := range c.doors() {
		service := &corev1.Service{ObjectMeta: c.childMeta(d.name + "-pools"), Spec: corev1.ServiceSpec{
			Type: cmp.Or(corev1.ServiceType(access.Type), corev1.ServiceTypeLoadBalancer), Selector: d.pods,
			Ports: []corev1.ServicePort{{Name: "main", Protocol: corev1.ProtocolTCP, Port: d.port, TargetPort: intstr.FromInt32(cmp.Or(d.target, d.port))}},
		}}
		service.Annotations = access.Annotations
		if service.Spec.Type == corev1.ServiceTypeLoadBalancer {
			if access.LoadBalancerClass != "" {
				service.Spec.LoadBalancerClass = &access.LoadBalancerClass
			}
			for _, cidr := range c.Spec.Global.NetworkPolicy.HypervisorCIDRs {
				service.Spec.LoadBalancerSourceRanges = append(service.Spec.LoadBalancerSourceRanges, string(cidr))
			}
		}
		err := p.Apply(ctx, service)
		if address := addressOf(service); err == nil && address != "" {
			c.Status.Complete(d.record(), address)
		} else {
			closed = engine.MostUrgent(closed, err, engine.Waiting("NoAddress", "Service %s, for the pools' nodes, has no IP address yet: see spec.compute.access", service.Name))
		}
	}
	return closed
}

func (d door) record() string { return "address/" + d.name }

func addressOf(service *corev1.Service) string {
	if service.Spec.Type == corev1.ServiceTypeClusterIP {
		return service.Spec.ClusterIP
	}
	for _, ingress := range service.Status.LoadBalancer.Ingress {
		if ingress.IP != "" {
			return ingress.IP
		}
	}
	return ""
}

func (c *cloud) reportDoors(context.Context, *engine.Pass) error { return c.closedDoors }

func (c *cloud) aliasesFor(s service) (aliases []commonv1.HostAlias) {
	if len(c.pools) == 0 && !c.hasDataPlane() {
		return nil
	}
	for _, d := range c.doors() {
		if address := c.Status.Completed[d.record()]; address != "" && slices.Contains(d.users, s.Name) {
			aliases = append(aliases, commonv1.HostAlias{Name: commonv1.ObjectName(c.host(d.host)), IP: address})
		}
	}
	return aliases
}
