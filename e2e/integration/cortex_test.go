package integration

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

// cortexNamespace holds the pods of a cluster's one Cortex, and names their identity.
const cortexNamespace = "c5c3-cortex"

var (
	cortexKind     = catalog.Cortex.GroupVersionKind()
	pipelineKind   = testenv.Kind("cortex.cloud/v1alpha1", "Pipeline")
	datasourceKind = testenv.Kind("cortex.cloud/v1alpha1", "Datasource")
)

const cortexWithAnApplicationCredential = `
spec:
  replicas: 2
  image:
    repository: ghcr.io/c5c3/cortex
    tag: "0.5.0"
  database:
    secretRef:
      name: cortex-db-credentials
    database: cortex
  keystone:
    authUrl: https://keystone.openstack.svc.cluster.local:5000/v3
    appCredentialRef:
      name: cortex-app-credential-secret
  pipelines:
    nova:
      enabled: true
      filters:
        - name: AvailabilityZoneFilter
        - name: ComputeCapabilitiesFilter
      weighers:
        - name: RAMWeigher
          weight: 1.0
        - name: CPUWeigher
          weight: 1.0
    cinder:
      enabled: true
  datasources:
    prometheus:
      enabled: true
      endpoint: http://prometheus.monitoring:9090
    nova:
      enabled: true
      endpoint: https://nova.openstack.svc.cluster.local:8774
  dependsOn:
    - kind: Nova
      name: nova
      condition: Ready
    - kind: Cinder
      name: cinder
      condition: Ready
`

func (s space) loneCortex(more string) handle {
	s.secret("login").apply(`stringData: {username: cortex, password: "a$b${c}$$"}`)
	return s.object(cortexKind, "cortex").apply(`spec: {keystone: {authUrl: "http://keystone:5000/v3", passwordRef: {name: login}}, %s}`, more)
}

// installCortexCRDs installs upstream's CRDs for the kinds that we write, and open ones for those that only Cortex touches.
func (s space) installCortexCRDs() {
	for kind, crd := range map[string]string{
		"Knowledge": "knowledges.cortex.cloud", "Decision": "decisions.cortex.cloud", "History": "histories.cortex.cloud",
		"Descheduling": "deschedulings.cortex.cloud", "Reservation": "reservations.cortex.cloud",
		"CommittedResource": "committedresources.cortex.cloud", "Hypervisor": "hypervisors.kvm.cloud.sap",
	} {
		plural, group, _ := strings.Cut(crd, ".")
		version := map[string]string{"cortex.cloud": "v1alpha1", "kvm.cloud.sap": "v1"}[group]
		s.object(testenv.Kind("apiextensions.k8s.io/v1", "CustomResourceDefinition"), crd).apply(`spec: {group: %s, scope: Cluster,
  names: {kind: %s, plural: %s}, versions: [{name: %s, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}`,
			group, kind, plural, version)
	}
	require.NoError(s.t, s.InstallCRDs(currentCRDs+"cortex"))
}

// reportAsCortex gives every object of a kind one condition.
func (s space) reportAsCortex(kind schema.GroupVersionKind, name, status, message string) {
	for _, object := range s.list(kind) {
		object.Object["status"] = map[string]any{"conditions": []any{map[string]any{
			"type": name, "status": status, "reason": "Reported", "message": message, "lastTransitionTime": "2026-01-01T00:00:00Z",
		}}}
		require.NoError(s.t, s.Client.Status().Update(s.t.Context(), &object))
	}
}

func (s space) cortexMay(verb, group, resource string) bool {
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User:               "system:serviceaccount:" + cortexNamespace + ":" + cortexNamespace,
		ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: verb, Group: group, Resource: resource},
	}}
	require.NoError(s.t, s.Client.Create(s.t.Context(), review))
	return review.Status.Allowed
}

func TestCortexOnUpstreamsCRDs(t *testing.T) {
	if _, err := os.Stat(currentCRDs + "cortex"); err != nil {
		t.Skip("there is no folder of Cortex's CRDs")
	}
	t.Parallel()
	fresh, err := startSite()
	t.Cleanup(func() { assert.NoError(t, fresh.Stop()) })
	require.NoError(t, err)
	s, pods := fresh.space(t), space{fresh, t, cortexNamespace}

	s.secret("registry").apply(`stringData: {.dockerconfigjson: "{}"}`)
	cortex := s.loneCortex(`replicas: 2, image: {pullSecrets: [{name: registry}]},
  pipelines: {cinder: {enabled: true}, nova: {filters: [{name: ComputeFilter}], weighers: [{name: RAMWeigher, weight: 1.5}, {name: CPUWeigher}]}},
  datasources: {nova: {enabled: true}, prometheus: {enabled: true, endpoint: "http://prometheus:9090"}}`)
	cortex.waitStalled("CRDMissing", "Pipeline.cortex.cloud", "Hypervisor.kvm.cloud.sap")
	assert.Nil(t, s.object(namespaceKind, cortexNamespace).find())

	s.installCortexCRDs()
	cortex.waitFor("APIReady", "Done").waitFor("PipelinesReady", "NotObserved")
	s.reportAsCortex(pipelineKind, "AllStepsIndexed", "False", "an unknown step")
	cortex.waitFor("Ready", "PipelineNotReady", "an unknown step")
	s.reportAsCortex(pipelineKind, "Ready", "True", "")
	cortex.waitReady().waitFor("DatasourcesReady", "NotObserved")
	s.reportAsCortex(datasourceKind, "Ready", "False", "the login a$b${c}$$ failed")
	cortex.waitFor("DatasourcesReady", "DatasourceNotReady", "the login *** failed").waitReady()
	s.reportAsCortex(datasourceKind, "Ready", "True", "")
	cortex.waitFor("DatasourcesReady", "Done")

	prefix := s.name + ".cortex."
	assert.ElementsMatch(t, []string{prefix + "nova", prefix + "cinder", "kvm-general-purpose-load-balancing", "cinder-external-scheduler"}, s.names(pipelineKind))
	assert.Equal(t, "-2.5", s.object(pipelineKind, prefix+"nova").field(".spec.weighers[0].multiplier"))
	assert.JSONEq(t, `["nova", "cinder"]`, cortex.field(".status.activePipelines"))
	assert.Equal(t, "http://"+s.host("cortex")+":8080", cortex.field(".status.endpoint"))
	for service, component := range map[string]string{"cortex": "nova", "cortex-cinder": "cinder"} {
		assert.Equal(t, pods.host(service), s.object(steps.ServiceKind, service).field(".spec.externalName"))
		assert.Contains(t, pods.object(steps.ServiceKind, service).field(".spec.selector"), component)
		assert.Equal(t, "2", pods.deployment("cortex-"+component).field(".status.readyReplicas"))
	}
	scheduler, servers := pods.deployment("cortex-nova"), s.object(datasourceKind, prefix+"nova-servers")
	login := pods.secret(servers.field(".spec.openstack.secretRef.name"))
	assert.Equal(t, "a$b${c}$$", login.value("password"))
	assert.Contains(t, scheduler.file("conf.json"), login.id)
	assert.Equal(t, s.secret("cortex-postgresql").value("password"), pods.secret(servers.field(".spec.databaseSecretRef.name")).value("password"))
	assert.Equal(t, "{}", pods.secret(scheduler.field(".spec.template.spec.imagePullSecrets[0].name")).value(".dockerconfigjson"))
	assert.Equal(t, cortexNamespace, scheduler.field(".spec.template.spec.serviceAccountName"))
	assert.True(t, s.cortexMay("watch", "", "secrets"))
	assert.False(t, s.cortexMay("create", "", "secrets"))
	assert.False(t, s.cortexMay("create", "cortex.cloud", "datasources"))

	from := len(pods.world().requests)
	for range 2 { // The start of a second pass shows the end of the first.
		seen := len(s.world().requests)
		cortex.poke()
		s.until(func() (bool, string) {
			return slices.Contains(s.world().requests[seen:], "GET cortexes/cortex"), "no pass over the Cortex"
		})
	}
	assert.Empty(t, pods.writes(from), "a settled Cortex")

	// Whatever is switched off or replaced goes.
	s.secret("database").apply(`stringData: {host: existing, port: "5433", username: user, password: "p@:/#%%41,+"}`)
	cortex.patch(`spec: {database: {secretRef: {name: database}}, pipelines: {cinder: null}, datasources: {prometheus: null}}`).waitReady()
	for _, gone := range []handle{
		s.deployment("cortex-postgresql"), pods.deployment("cortex-cinder"), s.object(steps.ServiceKind, "cortex-cinder"),
		s.object(pipelineKind, prefix+"cinder"), s.object(datasourceKind, prefix+"prometheus-steal-time"),
	} {
		gone.waitGone()
	}
	database := pods.secret(servers.field(".spec.databaseSecretRef.name"))
	assert.Equal(t, []string{"user", "p@:/#%41,+", "5433"}, []string{database.value("user"), database.value("password"), database.value("port")})

	other := fresh.space(t)
	second := other.loneCortex("").waitStalled("OnePerCluster", s.name)
	assert.Nil(t, other.object(steps.ServiceKind, "cortex").find(), "a way to the other cloud's Cortex")
	cortex.delete().waitGone()
	second.waitFor("PipelinesReady", "NotObserved", other.name).delete().waitGone()
	s.object(namespaceKind, cortexNamespace).waitGone()
	assert.Empty(t, append(s.names(pipelineKind), s.names(datasourceKind)...))
	assert.False(t, s.cortexMay("watch", "", "secrets"))
}

func TestCortexAcceptsAnApplicationCredentialAndAsksForAPassword(t *testing.T) {
	cortex := newSpace(t).object(cortexKind, "cortex")
	require.NoError(t, cortex.tryApply(cortexWithAnApplicationCredential))
	cortex.waitFor("ConfigReady", "PasswordNeeded", "passwordRef").
		waitFor("DatabaseReady", "SecretMissing", "cortex-db-credentials").
		waitFor("FieldsIgnored", "NoEffect", "spec.keystone.appCredentialRef", "spec.datasources.nova.endpoint")
	assert.NotContains(t, cortex.condition("FieldsIgnored").Message, "spec.pipelines")
}

func TestCortexNamesBadInput(t *testing.T) {
	s := newSpace(t)
	cortex := s.loneCortex(`image: {repository: example.com/cortex}, pipelines: {nova: {weighers: [{name: DiskWeigher}]}}`)
	cortex.waitStalled("ImageNotAllowed", "example.com/cortex", "agentImages").
		waitFor("FieldsIgnored", "NoEffect", "weighers[DiskWeigher]").waitFor("DatabaseReady", "Done")

	s.secret("database").apply(`stringData: {host: "a b", username: user, password: password}`)
	s.loneCortex(`database: {secretRef: {name: database}}`).waitFor("DatabaseReady", "SecretKeyInvalid", `"host"`)
	s.loneCortex(`pipelines: {nova: {enabled: false}}`).waitStalled("InvalidSpec", "spec.pipelines")

	for spec, words := range map[string]string{
		`datasources: {prometheus: {enabled: true}}`:                  "needs an endpoint",
		`pipelines: {nova: {weighers: [{name: a, weight: "heavy"}]}}`: "weight",
		`pipelines: {nova: {filters: [{name: "a b"}]}}`:               "filters[0].name",
	} {
		assert.ErrorContains(t, cortex.tryApply(`spec: {keystone: {authUrl: "http://a", passwordRef: {name: a}}, `+spec+`}`, client.DryRunAll), words)
	}
	cortex.delete().waitGone()
}

func TestCortexRollsOnlyNovasScheduler(t *testing.T) {
	s := newSpace(t)
	s.databaseSecret("password")
	s.secret("login").apply(`stringData: {username: user, password: password}`)
	nova := s.object(novaKind, "nova").apply(`spec: {database: {secretRef: {name: database}}, cache: {servers: ["memcached:11211"]},
  messaging: {secretRef: {name: login}, hosts: ["rabbitmq:5672"]}, keystone: {authUrl: "http://keystone", passwordRef: {name: login}}}`).waitReady()
	revisions := func() map[string]string {
		all := map[string]string{}
		for _, workload := range append(s.list(steps.DeploymentKind), s.agents().list(steps.DaemonSetKind)...) {
			all[workload.GetName()] = space{s.site, t, workload.GetNamespace()}.object(workload.GroupVersionKind(), workload.GetName()).field(".spec.template")
		}
		return all
	}
	options := func() string {
		return s.secret(s.deployment("nova-scheduler").field(`.spec.template.spec.volumes[?(@.name=="scheduler")].secret.secretName`)).
			value("scheduler.conf")
	}
	before := revisions()

	const enable = `spec: {scheduler: {externalScheduler: {enabled: true, endpoint: "http://cortex:8080/", pipeline: mine}}}`
	nova.patch(enable).waitReady()
	for name, revision := range revisions() {
		assert.Equal(t, name == "nova-scheduler", revision != before[name], name)
	}
	assert.Equal(t, `[filter_scheduler]
external_scheduler_api_url = http://cortex:8080/scheduler/nova/external
external_scheduler_pipeline = mine
external_scheduler_timeout = 2
weight_classes = nova.scheduler.weights.all_weighers,cortex_weigher.CortexWeigher

`, options())

	nova.patch(`spec: {scheduler: {externalScheduler: {enabled: false}}}`).waitReady().waitFor("FieldsIgnored", "NoEffect", "externalScheduler")
	assert.Equal(t, before, revisions())

	nova.patch(`spec: {config: {filter_scheduler: {weight_classes: [a.A, b.B], external_scheduler_timeout: 5}}}`).patch(enable).waitReady()
	assert.Contains(t, options(), "weight_classes = a.A,b.B,cortex_weigher.CortexWeigher\n")
	assert.NotContains(t, options(), "timeout", "the user's is in nova.conf")
}

func TestACloudAsksItsCortexAndIsReadyWithoutIt(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`services: {cinder: {}}, cortex: {replicas: 2}`).waitReady()
	cloud.waitFor("CortexReady", "CRDMissing", "Cortex cloud-cortex", "cortex.cloud")
	assert.Empty(t, cloud.field(`.status.conditions[?(@.type=="FieldsIgnored")]`))

	cortex := s.object(cortexKind, "cloud-cortex")
	assert.Equal(t, "cortex", s.secret(cortex.field(".spec.keystone.passwordRef.name")).value("username"))
	nova := s.object(novaKind, "cloud-nova")
	assert.Equal(t, cortex.field(".status.endpoint"), nova.field(".spec.scheduler.externalScheduler.endpoint"))
	assert.Equal(t, s.name+".cloud-cortex.nova", nova.field(".spec.scheduler.externalScheduler.pipeline"))
	assert.Contains(t, s.deployment("cloud-cinder-scheduler").file("cinder.conf"),
		"external_scheduler_api_url = http://"+s.host("cloud-cortex-cinder")+":8080/scheduler/cinder/external\n")

	cloud.patch(`spec: {cortex: {enabled: false}}`).waitReady()
	cortex.waitGone()
	assert.Empty(t, nova.field(".spec.scheduler.externalScheduler.endpoint"))
}
