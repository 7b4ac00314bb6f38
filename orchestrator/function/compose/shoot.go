package compose

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	gardenv1 "github.com/gardener/gardener/pkg/apis/core/v1beta1"
	gardenconstants "github.com/gardener/gardener/pkg/apis/core/v1beta1/constants"

	poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"
)

const (
	shootObject = "shoot"
	// namesLimit is what Gardener allows a project's and a Shoot's name together.
	namesLimit = 21
	// shootDigits keep long names apart.
	shootDigits = 5

	shootReady = current + ` && object.status.lastOperation.state == "Succeeded" && ` +
		`["APIServerAvailable", "ControlPlaneHealthy", "EveryNodeReady", "SystemComponentsHealthy"].all(t, object.status.conditions.exists(c, c.type == t && c.status == "True"))`
)

func shootName(project string, pool poolsv1.Name) (string, error) {
	switch room := namesLimit - len(project); {
	case project == "" || room < shootDigits+2:
		return "", errors.New("the Composition's input needs a project, of at most 14 characters")
	case len(pool) <= room && len(pool) > 1 && !strings.Contains(string(pool), "--"):
		return string(pool), nil
	default:
		return shortened(string(pool), room, pool, shootDigits), nil
	}
}

// machines is what a claim says of its Shoot's one group of workers.
type machines struct {
	least, most poolsv1.Workers
	kind, zone  string
	more        fields
}

func (m machines) fields() fields {
	chosen := layered(fields{"minimum": m.least, "maximum": m.most}, m.more)
	if m.kind != "" {
		chosen["machine"] = fields{"type": m.kind}
	}
	if m.zone != "" {
		chosen["zones"] = []string{m.zone} // IronCore's provider takes a zone for a machine pool.
	}
	return chosen
}

func (c *poolComposition) shoot(workers machines, more fields) (remote, error) {
	// The name stays when the Composition changes its project.
	var before gardenv1.Shoot
	name, err := shootName(c.input.Project, c.pool.poolName())
	if err := cmp.Or(err, c.asked(shootObject, &before)); err != nil {
		return remote{}, err
	}

	const provider = "ironcore.provider.extensions.gardener.cloud/v1alpha1"
	defaults := fields{
		"provider": fields{
			"type":                 "ironcore",
			"infrastructureConfig": fields{"apiVersion": provider, "kind": "InfrastructureConfig"},
			"controlPlaneConfig":   fields{"apiVersion": provider, "kind": "ControlPlaneConfig"},
		},
		// An update replaces the nodes, so it is left to a person.
		"maintenance": fields{"autoUpdate": fields{"kubernetesVersion": false, "machineImageVersion": false}},
	}
	chosen := fields{"region": c.pool.Spec.Region, "provider": fields{"workers": []fields{layered(fields{"name": "workers"}, c.input.Worker, workers.fields())}}}
	if version := c.pool.Spec.KubernetesVersion; version != "" {
		chosen["kubernetes"] = fields{"version": version}
	}
	if nodes := c.pool.Spec.NodeCIDR; nodes != "" {
		chosen["networking"] = fields{"nodes": nodes}
	}
	spec := layered(defaults, c.input.Shoot, chosen, more)
	if err := convertStrictly(spec, &gardenv1.ShootSpec{}); err != nil {
		return remote{}, fmt.Errorf("the Composition's input makes no Shoot: %w", err)
	}

	shoot := remote{
		cluster: garden, apiVersion: gardenv1.SchemeGroupVersion.String(), kind: "Shoot", spec: spec, readyWhen: shootReady, explain: explainShoot,
		namespace: cmp.Or(before.Namespace, "garden-"+c.input.Project), name: cmp.Or(before.Name, name), deletedWithClaim: c.deletesData(),
	}
	if shoot.deletedWithClaim {
		shoot.annotations = map[string]string{gardenconstants.ConfirmationDeletion: "true"}
	}
	return shoot, nil
}

func explainShoot(live fields) (poolsv1.Phase, string) {
	var shoot gardenv1.Shoot
	if err := convert(live, &shoot); err != nil {
		return poolsv1.PhaseFailed, err.Error()
	}
	switch operation := shoot.Status.LastOperation; {
	case operation == nil:
		return poolsv1.PhaseProvisioning, "Gardener has not started on it"
	case operation.State == gardenv1.LastOperationStateFailed:
		return poolsv1.PhaseFailed, operation.Description
	case operation.State != gardenv1.LastOperationStateSucceeded:
		return poolsv1.PhaseProvisioning, fmt.Sprintf("%s is at %d%%: %s", operation.Type, operation.Progress, operation.Description)
	}
	for _, condition := range shoot.Status.Conditions {
		if condition.Status != gardenv1.ConditionTrue {
			return poolsv1.PhaseProvisioning, fmt.Sprintf("%s: %s", condition.Type, condition.Message)
		}
	}
	return poolsv1.PhaseProvisioning, ""
}
