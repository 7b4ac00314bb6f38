package controller

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
	ovnv1 "github.com/c5c3/c5c3/operators/ovn/api/v1alpha1"
)

const (
	chassisTable, privateTable = "Chassis", "Chassis_Private"
	ovsConnected               = "OVSConnected"
)

// registry is what a pass learns about chassis.
type registry struct {
	// rows has the columns of both tables, by name.
	rows map[string]probe.Row
	// resources are the OVNChassis from before this pass, and seen the sites that answered in it.
	resources []*ovnv1.OVNChassis
	seen      []commonv1.PoolName
}

func isKeptByACluster(chassis *ovnv1.OVNChassis) bool {
	return chassis.Labels[engine.OwnerNameLabel] != ""
}

func (c cluster) southboundDoes(ctx context.Context, p *engine.Pass, operations ...probe.Operation) ([]probe.Row, error) {
	sb := c.southbound()
	rows, err := c.settings.Probes.Transact(ctx, sb.probeTarget(), sb.schema, operations...)
	if err != nil {
		p.RecheckAfter(probe.WhileWaiting)
		return nil, engine.Waiting("DatabaseUnreachable", "the southbound database does not answer: %v", err)
	}
	return rows, nil
}

func (c cluster) readRegistry(ctx context.Context, p *engine.Pass) error {
	rows, err := c.southboundDoes(ctx, p, probe.Select(chassisTable, "name", "other_config"), probe.Select(privateTable, "name", "nb_cfg_timestamp"))
	if err != nil {
		return err
	}
	p.RecheckAfter(probe.WhileHealthy)
	c.registry.rows = map[string]probe.Row{}
	for _, row := range rows {
		name := fmt.Sprint(row["name"])
		if stamp, private := row["nb_cfg_timestamp"]; !private {
			c.registry.rows[name] = row
		} else if chassis := c.registry.rows[name]; chassis != nil {
			chassis["nb_cfg_timestamp"] = stamp
		}
	}
	c.Status.ChassisCount, c.Status.ActiveControllers = len(c.registry.rows), 0
	c.registry.resources, err = engine.ChildrenOf[ovnv1.OVNChassis](ctx, p, nil)
	return err
}

// followNodes keeps an OVNChassis for each node that has had a controller, and is done when each running one has registered.
func (c cluster) followNodes(ctx context.Context, p *engine.Pass, site *agents.Site) (waiting error) {
	nodes, err := site.Nodes(ctx)
	if err != nil {
		return err
	}
	pods, err := site.Pods(ctx, c.component("controller", c.Spec.Controller).Selector())
	if err != nil {
		return err
	}
	c.registry.seen = append(c.registry.seen, site.Name)

	known := map[string]*ovnv1.OVNChassis{}
	for _, chassis := range c.registry.resources {
		if chassis.Spec.Pool == site.Name {
			known[chassis.Name] = chassis
		}
	}
	for _, node := range nodes {
		pod := pods[node.Name]
		if pod == nil && known[node.Name] == nil {
			continue
		}
		delete(known, node.Name)
		if err := c.describe(ctx, p, site, node, pod); err != nil {
			waiting = err
		}
	}
	for name, chassis := range known {
		// A controller that still runs would register again.
		if pods[name] != nil {
			waiting = engine.Waiting("Removing", "the chassis %s is removed once its controller has stopped", name)
			if !site.Active && site.There != nil {
				err = site.DeleteChildren(ctx, steps.DaemonSetKind)
			}
		} else if _, err = c.southboundDoes(ctx, p, probe.DeleteNamed(privateTable, name), probe.DeleteNamed(chassisTable, name)); err == nil {
			err = p.Delete(ctx, chassis)
		}
		if err != nil {
			return err
		}
	}
	return waiting
}

func (c cluster) describe(ctx context.Context, p *engine.Pass, site *agents.Site, node corev1.Node, pod *corev1.Pod) error {
	chassis := &ovnv1.OVNChassis{ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: node.Name}, Spec: ovnv1.OVNChassisSpec{
		Hostname: commonv1.ObjectName(node.Name), Pool: site.Name, SystemID: node.Name, BridgeMappings: c.Spec.BridgeMappings,
		Encapsulation: ovnv1.Encapsulation{Type: "geneve", IP: agents.Address(node)},
	}}
	if err := p.Apply(ctx, chassis); err != nil {
		return err
	}

	before, row, status := chassis.DeepCopy(), c.registry.rows[node.Name], &chassis.Status
	status.Gateway = strings.Contains(fmt.Sprint(row["other_config"]), "enable-chassis-as-gw")
	if row == nil {
		status.RegisteredAt = nil
	} else if status.RegisteredAt == nil {
		status.RegisteredAt = new(metav1.Now())
	}
	if milliseconds, _ := row["nb_cfg_timestamp"].(float64); milliseconds > 0 {
		status.LastHeartbeat = &metav1.Time{Time: time.Unix(int64(milliseconds/1000), 0)}
	}

	// The controller reads the southbound database's address from the switch, so it is ready only with both.
	connected := metav1.Condition{Status: metav1.ConditionFalse, Reason: "ControllerDown", Message: "its ovn-controller is not connected"}
	if steps.IsReady(pod) {
		connected = metav1.Condition{Status: metav1.ConditionTrue, Reason: "Ready", Message: "its ovn-controller is connected"}
		c.Status.ActiveControllers++
	}
	ready, answer := connected, error(nil)
	if steps.IsReady(pod) && row == nil {
		ready = metav1.Condition{Status: metav1.ConditionFalse, Reason: "ChassisMissing", Message: "it is not in the southbound database"}
		answer = engine.Waiting(ready.Reason, "node %s has not registered as a chassis: see the log of its ovn-controller", node.Name)
		p.RecheckAfter(probe.WhileWaiting)
	}
	if err := report(ctx, p, before, chassis, ready, connected); err != nil {
		return err
	}
	return answer
}

func (c cluster) reportUnseen(ctx context.Context, p *engine.Pass) error {
	for _, chassis := range c.registry.resources {
		if !slices.Contains(c.registry.seen, chassis.Spec.Pool) {
			unknown := metav1.Condition{Status: metav1.ConditionUnknown, Reason: engine.ReasonUnreachable, Message: "its pool cannot be read"}
			if err := report(ctx, p, chassis.DeepCopy(), chassis, unknown, unknown); err != nil {
				return err
			}
		}
	}
	return nil
}

func report(ctx context.Context, p *engine.Pass, before, chassis *ovnv1.OVNChassis, ready, connected metav1.Condition) error {
	ready.Type, connected.Type, chassis.Status.ObservedGeneration = commonv1.ConditionReady, ovsConnected, chassis.Generation
	for _, condition := range []metav1.Condition{ready, connected} {
		condition.ObservedGeneration = chassis.Generation
		meta.SetStatusCondition(&chassis.Status.Conditions, condition)
	}
	if equality.Semantic.DeepEqual(before.Status, chassis.Status) {
		return nil
	}
	return client.IgnoreNotFound(p.Client().Status().Patch(ctx, chassis, client.MergeFrom(before)))
}
