package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"
)

// A claim uses a pool only once that lists it in its status. With the pool as the one writer,
// two clouds cannot both get a dedicated one, and none starts on a pool that is being deleted.

// user is a cloud, or a hypervisor pool as it depends on its control-plane cluster.
type user struct {
	claim
	region       poolsv1.Region
	controlPlane poolsv1.Name
	// wants includes the pools that it has yet to leave.
	wants []poolsv1.Name
}

func controlPlaneOf(named poolsv1.Name, region poolsv1.Region) poolsv1.Name {
	return cmp.Or(named, poolsv1.Name(region)+"-control-plane")
}

func (c cloud) user() user {
	controlPlane := controlPlaneOf(c.Spec.ControlPlaneCluster, c.Spec.Region)
	wants := slices.Concat([]poolsv1.Name{controlPlane}, c.Spec.HypervisorClusters, c.Spec.StorageClusters)
	for _, consumed := range c.Status.ConsumedPools.Hypervisor {
		wants = append(wants, consumed.Name)
	}
	for _, consumed := range c.Status.ConsumedPools.Storage {
		wants = append(wants, consumed.Name)
	}
	return user{c.claim, c.Spec.Region, controlPlane, wants}
}

func (p pool) user() user {
	controlPlane := controlPlaneOf(p.Spec.ControlPlaneCluster, p.Spec.Region)
	return user{p.claim, p.Spec.Region, controlPlane, []poolsv1.Name{controlPlane}}
}

func (p pool) isDedicated() bool { return p.Spec.Dedicated || p.Spec.Labels["dedicated"] == "true" }

// refuses says why the pool admits no such user, given those that it has admitted. It names none of them.
func (p pool) refuses(u user, admitted []string) (reason, message string) {
	isCloud := u.kind == cloudKind
	switch {
	case p.Spec.Region != u.region:
		return "WrongRegion", fmt.Sprintf("is in the region %s, and this claim in %s", p.Spec.Region, u.region)
	case p.kind == hypervisorKind && p.user().controlPlane != u.controlPlane:
		return "WrongControlPlane", fmt.Sprintf("belongs to the control-plane cluster %s, and this claim to %s", p.user().controlPlane, u.controlPlane)
	case isCloud && len(p.Spec.Tenants) > 0 && !slices.Contains(p.Spec.Tenants, commonv1.NamespaceName(u.namespace)):
		return "PoolRefused", fmt.Sprintf("is not open to namespace %s: have its owner add that to spec.tenants", u.namespace)
	case isCloud && p.isDedicated() && slices.ContainsFunc(admitted, isCloudEntry):
		return "PoolTaken", "is dedicated, and another cloud has it"
	}
	return "", ""
}

func isCloudEntry(entry string) bool { return strings.HasPrefix(entry, cloudKind) }

// admit keeps whoever still wants the pool, even against a later rule, and then adds the others by age.
func (p pool) admit(w world) (admitted []string) {
	var users []user
	for _, c := range w.clouds {
		users = append(users, c.user())
	}
	for _, other := range w.pools {
		if other.kind == hypervisorKind && p.kind == controlPlaneKind {
			users = append(users, other.user())
		}
	}
	users = slices.DeleteFunc(users, func(u user) bool { return !slices.Contains(u.wants, p.poolName()) })
	for _, u := range users {
		if slices.Contains(p.Status.UsedBy, u.String()) {
			admitted = append(admitted, u.String())
		}
	}
	for _, u := range users {
		if reason, _ := p.refuses(u, admitted); reason == "" && !u.deleted && !slices.Contains(admitted, u.String()) {
			admitted = append(admitted, u.String())
		}
	}
	slices.Sort(admitted)
	return admitted
}

// await reports whether a user may start on a pool, and if not, why.
func (c *composition) await(w world, u user, kind string, name poolsv1.Name) bool {
	p, found := w.pool(name)
	admitted := slices.Contains(p.Status.UsedBy, u.String())
	reason, refusal := p.refuses(u, p.Status.UsedBy)
	switch {
	case !found || p.deleted:
		c.report(poolsv1.PhaseFailed, "NoSuchPool", "there is no %s named %s", kind, name)
	case p.kind != kind:
		c.report(poolsv1.PhaseFailed, "NoSuchPool", "%s is a %s, and no %s", name, p.kind, kind)
	case !admitted && reason != "":
		c.report(poolsv1.PhaseFailed, reason, "%s %s %s", kind, name, refusal)
	case !admitted:
		c.report(poolsv1.PhasePending, "PoolNotReady", "%s %s has not admitted this claim yet", kind, name)
	case p.progress.Phase != poolsv1.PhaseReady:
		c.report(poolsv1.PhasePending, "PoolNotReady", "%s %s is %s", kind, name, p.progress.Phase)
	default:
		return true
	}
	return false
}
