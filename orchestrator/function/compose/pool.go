package compose

import (
	"errors"
	"regexp"
	"slices"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"
)

const kubeconfigDelivery = "kubeconfig"

var (
	poolName = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]{0,38}[a-z0-9])?$`)
	// reservedNames mean something else to a ControlPlane.
	reservedNames = []poolsv1.Name{"external", "default", "database"}
)

type poolComposition struct {
	*composition
	pool  pool
	world world
}

// newPoolComposition also fills the spec of the pool's own kind.
func newPoolComposition(base *composition, w world, spec any) (*poolComposition, error) {
	own, err := readPool(base.composite)
	return &poolComposition{base, own, w}, errors.Join(err, convert(base.composite.GetFields()["spec"], spec))
}

func (c *poolComposition) deletesData() bool {
	return c.pool.Spec.DeletionPolicy == commonv1.DeletionPolicyDelete
}

func (c *poolComposition) ownsName() bool {
	name := c.pool.poolName()
	if owner, found := c.world.pool(name); found && owner.compare(c.claim) < 0 {
		c.report(poolsv1.PhaseFailed, "NameTaken", "%s has the name %s: give this pool another", owner, name)
	} else if !poolName.MatchString(string(name)) || slices.Contains(reservedNames, name) {
		c.report(poolsv1.PhaseFailed, "InvalidSpec", "a pool cannot be named %s: use at most 40 letters, digits and dashes, and none of %v", name, reservedNames)
	}
	return len(c.troubles) == 0
}

// composeCluster makes the Shoot and the way into it, and reports whether that is open. A hypervisor pool's kubeconfig has a copy.
func (c *poolComposition) composeCluster(status *poolsv1.ClusterStatus, workers machines, more, copyTo fields) (bool, error) {
	if !c.has(shootObject) && !c.ownsName() {
		return false, nil
	}
	shoot, err := c.shoot(workers, more)
	if err != nil {
		return false, err
	}
	status.ClusterName, status.UsedBy = shoot.name, c.pool.admit(c.world)
	if seen := c.apply(shootObject, shoot); !seen.ready && !c.has(kubeconfigDelivery) {
		return false, nil
	}

	access := accessTo(c.pool.poolName())
	delivery := fields{"shoot": remoteRef(garden, shoot.namespace, shoot.name)}
	if copyTo != nil {
		delivery["copyTo"] = copyTo
	}
	c.add("providerconfig", providerConfigKind, access, fields{
		"credentials": fields{"source": "Secret", "secretRef": fields{"namespace": homeNamespace, "name": access, "key": "kubeconfig"}},
	})
	status.KubeconfigSecretRef = &commonv1.ObjectRef{Namespace: homeNamespace, Name: commonv1.ObjectName(access)}
	return c.deliver(kubeconfigDelivery, access, delivery), nil
}

func composeControlPlaneCluster(base *composition, w world) (status, error) {
	var spec poolsv1.ControlPlaneClusterSpec
	c, err := newPoolComposition(base, w, &spec)
	if err != nil {
		return nil, err
	}
	var more fields
	if spec.HighAvailability {
		more = fields{"controlPlane": fields{"highAvailability": fields{"failureTolerance": fields{"type": "node"}}}}
	}
	var result poolsv1.ClusterStatus
	_, err = c.composeCluster(&result, machines{
		least: spec.Workers, most: spec.Workers, kind: string(spec.MachineType), zone: string(spec.MachinePool), more: fields{"volume": fields{"size": spec.VolumeSize}},
	}, more, nil)
	return &result, err
}
