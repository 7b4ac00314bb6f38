package controller

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	dataplanev1 "github.com/c5c3/c5c3/operators/dataplane/api/v1alpha1"
)

func (d *plane) checkHosts() error {
	holders := map[netip.Addr]string{}
	for _, host := range d.Spec.Hosts {
		address, err := netip.ParseAddr(host.Address)
		if err == nil {
			_, err = knownHost(host)
		}
		if err != nil {
			return engine.Blocked(engine.ReasonInvalidSpec, "spec.hosts[%s]: %v", host.Name, err)
		} else if other := holders[address]; other != "" {
			return engine.Blocked(engine.ReasonInvalidSpec, "spec.hosts[%s] has the address of %s", host.Name, other)
		} else if d.isLost(host.Name) {
			return engine.Blocked(engine.ReasonInvalidSpec, "%s is in both spec.hosts and spec.lostHosts: remove it from one", host.Name)
		}
		holders[address] = host.Name
	}
	return nil
}

// checkChange compares a host with its entry in the status, which is empty for a new one.
func (d *plane) checkChange(ctx context.Context, p *engine.Pass, host dataplanev1.Host, known dataplanev1.HostStatus) error {
	if known.Revision > 0 && known.Role == commonv1.RoleCompute && host.Role != known.Role {
		return engine.Blocked(engine.ReasonInvalidSpec, "spec.hosts[%s] may have servers: remove it, and add it as a gateway once it has left the status", host.Name)
	} else if known.Name != "" {
		return nil
	}
	chassis := &unstructured.Unstructured{}
	chassis.SetGroupVersionKind(catalog.OVN.GroupVersionKind().GroupVersion().WithKind("OVNChassis"))
	chassis.SetNamespace(d.Namespace)
	chassis.SetName(host.Name)
	if err := p.Read(ctx, chassis); err != nil {
		return client.IgnoreNotFound(err)
	}
	if pool, _, _ := unstructured.NestedString(chassis.Object, "spec", "pool"); pool != string(commonv1.ExternalPool) {
		return engine.Blocked("NameTaken", "spec.hosts[%s] has the name of one of the cloud's nodes: rename it, since Nova and OVN know nodes by name", host.Name)
	}
	return nil
}

func (d *plane) isLost(name string) bool {
	return slices.Contains(d.Spec.LostHosts, commonv1.ObjectName(name))
}

// listHosts keeps a removed host in the status, which is then the only record of the way to it.
func (d *plane) listHosts(ctx context.Context, p *engine.Pass) error {
	if err := d.checkHosts(); err != nil {
		return err
	}
	var list []dataplanev1.HostStatus
	removed := slices.Clone(d.Status.Hosts)
	for _, host := range d.Spec.Hosts {
		var status dataplanev1.HostStatus
		if i := slices.IndexFunc(removed, func(known dataplanev1.HostStatus) bool { return known.Name == host.Name }); i >= 0 {
			status = removed[i]
			removed = slices.Delete(removed, i, i+1)
		}
		if err := d.checkChange(ctx, p, host, status); err != nil {
			return err
		}
		status.Host = host
		if status.State == "" || status.State == commonv1.HostLeaving {
			status.State, status.Message = commonv1.HostPending, ""
		}
		list = append(list, status)
	}
	for _, status := range removed {
		if d.isLost(status.Name) || status.Revision == 0 {
			d.forget(p, status.Name, "forgotten")
			continue
		}
		status.State, status.ConfiguredAt = commonv1.HostLeaving, nil
		list = append(list, status)
	}
	d.Status.Hosts = list
	return nil
}

func (d *plane) forget(p *engine.Pass, name, how string) {
	delete(d.Status.Completed, componentOf(name))
	p.Event(corev1.EventTypeNormal, "HostRemoved", "host "+name+" is "+how)
}

func (d *plane) clearHosts(ctx context.Context, p *engine.Pass) error {
	var answers []error
	var kept []dataplanev1.HostStatus
	for _, host := range d.Status.Hosts {
		if host.State == commonv1.HostLeaving {
			files, err := d.jobFiles(host.Host, nil)
			if err == nil {
				err = d.run(ctx, p, &host, files)
			}
			if err == nil {
				d.forget(p, host.Name, "cleared")
				continue
			}
			if engine.OutcomeOf(err).State == engine.StateBlocked {
				err = fmt.Errorf("%w (if the host is gone for good, name it in spec.lostHosts)", err)
			}
			host.Message, answers = err.Error(), append(answers, fmt.Errorf("clearing host %s: %w", host.Name, err))
		}
		kept = append(kept, host)
	}
	d.Status.Hosts = kept
	return summarise(answers)
}

// hasTurn reports whether a host that has served may be out of service for a change.
func hasTurn(host dataplanev1.HostStatus) bool {
	return host.ConfiguredAt != nil && (host.State == commonv1.HostConfiguring || host.State == commonv1.HostFailed)
}

func (d *plane) configureHosts(ctx context.Context, p *engine.Pass) error {
	var answers []error
	for i := range d.Status.Hosts {
		host := &d.Status.Hosts[i]
		if host.State == commonv1.HostLeaving {
			continue
		}
		host.Message = ""
		if err := d.configure(ctx, p, host); err != nil {
			host.Message, answers = err.Error(), append(answers, fmt.Errorf("host %s: %w", host.Name, err))
		}
	}
	return summarise(answers)
}

func (d *plane) configure(ctx context.Context, p *engine.Pass, host *dataplanev1.HostStatus) error {
	files, err := d.jobFiles(host.Host, slices.DeleteFunc(slices.Clone(d.agents), func(a agent) bool { return a.computeOnly && host.Role != commonv1.RoleCompute }))
	if err != nil {
		return err
	}
	changed := host.Input != d.inputOf(files)
	if changed && host.ConfiguredAt != nil && !hasTurn(*host) {
		var busy []string
		for _, other := range d.Status.Hosts {
			if hasTurn(other) && !other.Cordoned {
				busy = append(busy, other.Name)
			}
		}
		if len(busy) >= int(d.Spec.MaxUnavailable) {
			host.State = commonv1.HostPending
			return engine.Waiting("Queued", "it waits for %s", strings.Join(busy, ", "))
		}
	}
	if changed {
		host.State = commonv1.HostConfiguring
	}

	switch err = d.run(ctx, p, host, files); {
	case err == nil && (host.State == commonv1.HostConfiguring || host.State == commonv1.HostFailed):
		host.State, host.ConfiguredAt = commonv1.HostConfigured, new(metav1.Now())
		p.RecheckAfter(0) // One before it in the list may be waiting.
	case err == nil:
		host.State = commonv1.HostConfigured
	case engine.OutcomeOf(err).State == engine.StateBlocked:
		host.State = commonv1.HostFailed
	case host.State == commonv1.HostPending:
		host.State = commonv1.HostConfiguring
	}
	return err
}

// summarise gives the most urgent answer. The status has each host's own.
func summarise(answers []error) error {
	worst := engine.MostUrgent(answers...)
	if len(answers) > 1 {
		return fmt.Errorf("%w; status.hosts has %d more", worst, len(answers)-1)
	}
	return worst
}

func (d *plane) countHosts(context.Context, *engine.Pass) error {
	configured := slices.DeleteFunc(slices.Clone(d.Status.Hosts), func(host dataplanev1.HostStatus) bool { return host.State != commonv1.HostConfigured })
	d.Status.ConfiguredHosts = fmt.Sprintf("%d/%d", len(configured), len(d.Spec.Hosts))
	return nil
}
