// Package controller runs Cortex.
package controller

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	cortexv1 "github.com/c5c3/c5c3/operators/cortex/api/v1alpha1"
)

// +kubebuilder:rbac:groups=cortex.c5c3.io,resources=cortexes,verbs=patch
// +kubebuilder:rbac:groups=cortex.c5c3.io,resources=cortexes/status;cortexes/finalizers,verbs=patch;update
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=autoscaling,resources=horizontalpodautoscalers,verbs=get;list;watch;create;patch;delete

// Operator is the cortex operator.
func Operator() operator.Operator {
	return operator.For("cortex-operator", cortexv1.AddToScheme, func(settings operator.Settings) engine.Controller[*cortexv1.Cortex] {
		return engine.Controller[*cortexv1.Cortex]{
			Steps: func(resource *cortexv1.Cortex) ([]engine.Step, error) {
				return (&cortex{Cortex: resource, settings: settings}).steps()
			},
			Teardown: func(*cortexv1.Cortex) []engine.Step { return []engine.Step{{Name: "leave-cluster", Run: leaveCluster}} },
			Prunes:   steps.Kinds(pipelineKind, datasourceKind),
		}
	})
}

// cortex is a Cortex resource during one pass.
type cortex struct {
	*cortexv1.Cortex
	settings operator.Settings

	// login and database are the data of the Secrets that Cortex reads, under upstream's keys.
	login, database map[string]string
	// ca has signed the cloud's APIs.
	ca string
	// loginSecret and pullSecrets are in ownNamespace.
	loginSecret string
	pullSecrets []commonv1.SecretRef

	datasources []*unstructured.Unstructured
}

func (c *cortex) steps() ([]engine.Step, error) {
	c.Status.Endpoint, c.Status.ActivePipelines = "", nil
	schedulers := c.schedulers()
	if len(schedulers) == 0 {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.pipelines: Cortex has nothing to do; enable nova or cinder")
	}
	c.Status.Endpoint = c.settings.ServiceURL(schedulers[0].service, c.Namespace, apiPort, false)

	const configReady, pipelinesReady, datasourcesReady = "ConfigReady", "PipelinesReady", "DatasourcesReady"
	list := []engine.Step{
		steps.Dependencies(c.Spec.DependsOn),
		{Name: "ignored-fields", Run: c.reportIgnored},
		steps.FenceApp(catalog.Cortex.Name, c.Spec.NetworkPolicy,
			workload.Access{Ports: []int32{postgresPort}, From: []workload.Peer{workload.In(workload.Apps(catalog.Cortex.Name), ownNamespace)}}),
		{Name: "database", Condition: "DatabaseReady", Run: c.provideDatabase},
		{Name: "login", Condition: configReady, Run: c.readLogin},
		{Name: "image", Condition: configReady, Run: c.checkImage},
		{Name: "crds", Condition: configReady, Run: c.checkCRDs},
		{Name: "namespace", Condition: configReady, After: []string{"login", "image", "crds"}, Run: c.enterCluster},
		{Name: "secrets", Condition: configReady, After: []string{"namespace", steps.DependenciesStep}, Run: c.storeSecrets},
		{Name: "fence-managers", After: []string{"namespace"}, Run: c.fenceManagers},
	}
	for _, s := range schedulers {
		list = append(list,
			engine.Step{Name: s.domain, Condition: "APIReady", After: []string{"secrets"}, Run: s.run},
			engine.Step{Name: s.domain + "-pipeline", Condition: pipelinesReady, After: []string{"secrets"}, Run: s.applyPipelines},
		)
	}
	if sources := c.Spec.Datasources; sources.Nova.Enabled || sources.Prometheus.Enabled {
		list = append(list,
			engine.Step{Name: "datasources", Condition: datasourcesReady, After: []string{"secrets", "database"}, Run: c.runDatasources},
			// Hosts are ranked without them, so a Prometheus that is down leaves Cortex Ready.
			engine.Step{Name: "synced", Condition: datasourcesReady, After: []string{"datasources"}, Optional: true, Run: c.checkSynced},
		)
	}
	return list, nil
}
