package controller

import (
	"crypto/tls"
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/testenv/awkward"
	cortexv1 "github.com/c5c3/c5c3/operators/cortex/api/v1alpha1"
)

func fromJSON(t *testing.T, spec string) *cortex {
	t.Helper()
	c := &cortex{Cortex: &cortexv1.Cortex{}, settings: operator.DefaultSettings()}
	require.NoError(t, json.Unmarshal([]byte(spec), &c.Spec))
	return c
}

func TestCortexReadsBackAnyTextInItsConfiguration(t *testing.T) {
	texts := awkward.Texts(300)
	for i, text := range texts {
		c := fromJSON(t, `{}`)
		c.loginSecret, c.Spec.Pipelines.Nova.Enabled = text, i%2 == 0
		c.login = map[string]string{"password": "the-password"}
		want := role{domain: texts[len(texts)-1-i], controllers: []string{text}}
		files, err := c.configFiles(want)
		require.NoError(t, err)

		var read struct {
			SchedulingDomain                 string
			EnabledControllers, EnabledTasks []string
			KeystoneSecretRef                corev1.SecretReference
			APIServers                       struct{ Home struct{ GVKs []string } }
		}
		for name, content := range files {
			require.NoError(t, json.Unmarshal([]byte(content), &read), name)
			assert.NotContains(t, content, "the-password")
		}
		assert.Equal(t, want.domain, read.SchedulingDomain)
		assert.Equal(t, want.controllers, read.EnabledControllers)
		assert.Empty(t, read.EnabledTasks)
		assert.Equal(t, ownSecret(text), read.KeystoneSecretRef)
		assert.Subset(t, read.APIServers.Home.GVKs, []string{"v1/Secret", "cortex.cloud/v1alpha1/Pipeline", "cortex.cloud/v1alpha1/PipelineList"})
	}
}

func TestNovasNamesBecomeCortexs(t *testing.T) {
	for _, test := range []struct {
		pipeline, want string
		ignored        []string
	}{
		{
			`{"filters": [{"name": "AvailabilityZoneFilter"}, {"name": "NUMATopologyFilter"}, {"name": "filter_correct_az"}, {"name": "filter_new"}]}`,
			`[{"name": "filter_correct_az"}, {"name": "filter_new"}]`, []string{"filters[NUMATopologyFilter]"},
		},
		{
			`{"weighers": [{"name": "RAMWeigher", "weight": 1.5}, {"name": "DiskWeigher"}, {"name": "CPUWeigher"}]}`,
			`[{"name": "kvm_binpack", "multiplier": -2.5, "params": [{"key": "resourceWeights", "floatMapValue": {"memory": 1.5, "cpu": 1}}]}]`,
			[]string{"weighers[DiskWeigher]"},
		},
		{
			`{"weighers": [{"name": "RAMWeigher", "weight": -2}, {"name": "CPUWeigher"}]}`,
			`[{"name": "kvm_binpack", "multiplier": 2, "params": [{"key": "resourceWeights", "floatMapValue": {"memory": 2}}]}]`,
			[]string{"weighers[CPUWeigher]"},
		},
		{
			`{"weighers": [{"name": "RAMWeigher", "weight": 0}, {"name": "ServerGroupSoftAffinityWeigher"},
			  {"name": "ServerGroupSoftAntiAffinityWeigher"}, {"name": "kvm_instance_group_soft_affinity", "weight": 3}]}`,
			`[{"name": "kvm_instance_group_soft_affinity", "multiplier": 1}]`,
			[]string{"weighers[RAMWeigher]", "weighers[kvm_instance_group_soft_affinity]"},
		},
	} {
		result := translate(fromJSON(t, `{"pipelines": {"nova": `+test.pipeline+`}}`).Spec.Pipelines.Nova)
		have, err := json.Marshal(append(result.filters, result.weighers...))
		require.NoError(t, err)
		assert.JSONEq(t, test.want, string(have))
		require.Len(t, result.ignored, len(test.ignored), test.pipeline)
		for i, field := range result.ignored {
			assert.Equal(t, "spec.pipelines.nova."+test.ignored[i], field.name)
		}
	}
}

// Cortex refuses a resource weight that is not positive, and keeps one weigher of each name.
func TestAnyWeightsGiveOneValidBinpackWeigher(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 11))
	for range 500 {
		var pipeline cortexv1.NovaPipeline
		for _, name := range []cortexv1.PluginName{"RAMWeigher", "CPUWeigher", binpack} {
			pipeline.Weighers = append(pipeline.Weighers, cortexv1.Weigher{Name: name, Weight: new(float64(random.IntN(9)-4) / 2)})
		}
		result := translate(pipeline)
		if len(result.ignored) == len(pipeline.Weighers) {
			assert.Empty(t, result.weighers)
			continue
		}
		require.Len(t, result.weighers, 1)
		var sum float64
		for _, weight := range result.weighers[0].Params[0].FloatMap {
			assert.Positive(t, weight)
			sum += weight
		}
		assert.InDelta(t, sum, math.Abs(result.weighers[0].Multiplier), 1e-9)
	}
}

func TestFieldsOfWhatIsOffAreReported(t *testing.T) {
	var names []string
	for _, field := range fromJSON(t, `{"keystone": {"region": "one"}, "database": {"secretRef": {"name": "a"}, "image": {}},
	  "pipelines": {"nova": {"filters": [{"name": "ComputeFilter"}]}}, "datasources": {"prometheus": {"endpoint": "http://a"}}}`).ignoredFields() {
		names = append(names, field.name)
	}
	assert.ElementsMatch(t, []string{
		"spec.keystone.region", "spec.database.image", "spec.pipelines.nova.filters", "spec.datasources.prometheus.endpoint",
	}, names)
}

func TestOnlyTrustedImagesGetCortexsRights(t *testing.T) {
	for repository, allowed := range map[string]bool{
		"": true, upstreamRepository: true, "ghcr.io/c5c3/cortex": true,
		upstreamRepository + "-other": false, "ghcr.io/c5c3-other/cortex": false, "example.com/cortex": false,
	} {
		err := fromJSON(t, `{"image": {"repository": "`+repository+`"}}`).checkImage(t.Context(), nil)
		assert.Equal(t, allowed, err == nil, repository)
	}
}

func TestTheWebhookServerCanLoadItsCertificate(t *testing.T) {
	data, err := webhookCertificate()
	require.NoError(t, err)
	_, err = tls.X509KeyPair(data["tls.crt"], data["tls.key"])
	assert.NoError(t, err)
}
