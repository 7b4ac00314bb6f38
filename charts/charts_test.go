package charts

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

const (
	library   = "c5c3-library"
	namespace = "operators"
)

// cluster runs helm and kubectl against a real API server.
type cluster struct{ kubeconfig string }

func startCluster(t *testing.T) cluster {
	t.Helper()
	require.NotEmpty(t, os.Getenv("KUBEBUILDER_ASSETS"), "run these tests with `make test`")
	environment := &envtest.Environment{UseExistingCluster: new(false)}
	_, err := environment.Start()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, environment.Stop()) })

	c := cluster{kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	require.NoError(t, os.WriteFile(c.kubeconfig, environment.KubeConfig, 0o600))
	c.must(t, "kubectl", "create", "namespace", namespace)
	c.must(t, "kubectl", "label", "namespace", namespace, "pod-security.kubernetes.io/warn=restricted")
	return c
}

func (c cluster) try(t *testing.T, program string, args ...string) (string, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, append([]string{"--kubeconfig", c.kubeconfig, "--namespace", namespace}, args...)...)
	cmd.Env = append(os.Environ(), "KUBECACHEDIR="+c.kubeconfig+".cache")
	output, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(output)), err
}

func (c cluster) must(t *testing.T, program string, args ...string) string {
	t.Helper()
	output, err := c.try(t, program, args...)
	require.NoError(t, err, output)
	return output
}

func (c cluster) field(t *testing.T, object, path string) string {
	t.Helper()
	return c.must(t, "kubectl", "get", object, "--output=jsonpath={"+path+"}")
}

func assembled(t *testing.T, chart string) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, Assemble(".", chart, dir))
	return dir
}

// widgetChart is a real chart with the generated files of testdata in place of its own.
func widgetChart(t *testing.T) string {
	t.Helper()
	dir := assembled(t, "nova-operator")
	require.NoError(t, os.RemoveAll(filepath.Join(dir, "generated")))
	require.NoError(t, os.CopyFS(filepath.Join(dir, "generated"), os.DirFS("testdata/generated")))
	return dir
}

func TestEveryChartInstallsUnderTheRestrictedProfile(t *testing.T) {
	charts, err := filepath.Glob("*-operator")
	require.NoError(t, err)
	require.NotEmpty(t, charts)
	c := startCluster(t)
	for _, chart := range charts {
		t.Run(chart, func(t *testing.T) {
			assert.NotContains(t, c.must(t, "helm", "install", chart, assembled(t, chart)), "PodSecurity")
			assert.Regexp(t, `^2 ghcr.io/c5c3/`+chart+`:\d`, c.field(t, "deployment/"+chart, ".spec.replicas} {..image"))
			assert.NotEmpty(t, c.must(t, "kubectl", "get", "crd", "--output=name", "--selector=app.kubernetes.io/name="+chart))
			c.must(t, "kubectl", "auth", "can-i", "update", "leases", "--as=system:serviceaccount:"+namespace+":"+chart)

			for _, file := range []string{"values.yaml", "values.schema.json"} {
				original, err := os.ReadFile(filepath.Join(library, "operator-"+file))
				require.NoError(t, err)
				copied, err := os.ReadFile(filepath.Join(chart, file))
				require.NoError(t, err)
				assert.Equal(t, string(original), string(copied), "run `make generate`")
			}
		})
	}
}

func TestTheUmbrellaInstallsEveryChart(t *testing.T) {
	c, umbrella := startCluster(t), assembled(t, Umbrella)
	all, err := List(".")
	require.NoError(t, err)
	images := func() []string { return strings.Fields(c.field(t, "deployments", "..image")) }
	var byDefault, mirrored []string
	for _, chart := range all {
		mirrored = append(mirrored, "r.example/a/"+chart.Name+":"+chart.AppVersion)
		if chart.Cluster() == ControlPlaneCluster {
			byDefault = append(byDefault, "ghcr.io/c5c3/"+chart.Name+":"+chart.AppVersion)
		}
	}

	c.must(t, "helm", "install", "all", umbrella)
	assert.Equal(t, byDefault, images())
	c.must(t, "helm", "upgrade", "all", umbrella, "--set=global.operators.imageRegistry=r.example/a,courier-operator.enabled=true,labels-injector.enabled=true")
	assert.Equal(t, mirrored, images())

	output, err := c.try(t, "helm", "template", umbrella, "--set=nova.enabled=false")
	assert.Error(t, err)
	assert.Contains(t, output, "nova")
}

func TestLibrary(t *testing.T) {
	c := startCluster(t)
	const deployment, crd = "deployment/nova-operator", "crd/widgets.example.com"

	t.Run("CRDs upgrade, and outlive the release with their objects", func(t *testing.T) {
		chart := widgetChart(t)
		c.must(t, "helm", "install", "x", chart)
		c.must(t, "kubectl", "wait", "--for=condition=Established", crd)
		c.must(t, "kubectl", "create", "--filename=testdata/widget.yaml")

		file := filepath.Join(chart, "generated/crds/widgets.yaml")
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(file, []byte(strings.Replace(string(text), "The first", "{{ The second }}", 1)), 0o644))
		c.must(t, "helm", "upgrade", "x", chart)
		assert.Equal(t, "{{ The second }}", c.field(t, crd, "..description"))

		c.must(t, "helm", "uninstall", "x")
		assert.Empty(t, c.must(t, "kubectl", "get", deployment, "--ignore-not-found"))
		c.must(t, "helm", "install", "x", chart)
		assert.Equal(t, "kept", c.field(t, "widget/kept", ".metadata.name"))
	})

	t.Run("agent images follow the registry", func(t *testing.T) {
		c.must(t, "helm", "upgrade", "--install", "x", widgetChart(t), "--set=imageRegistry=r.example/a")
		assert.Contains(t, c.field(t, deployment, "..args"), `"--agent-images=r.example/a/"`)
		assert.Regexp(t, `^r.example/a/nova-operator:`, c.field(t, deployment, "..image"))
	})

	t.Run("every value reaches the Deployment", func(t *testing.T) {
		c.must(t, "helm", "upgrade", "--install", "x", widgetChart(t), "--values=testdata/values.yaml")
		for path, want := range map[string]string{
			".spec.replicas":             "3",
			"..image":                    "r.example/operator:9",
			"..imagePullPolicy":          "Never",
			"..imagePullSecrets[0].name": "login",
			"..limits.memory":            "1Gi",
			"..nodeSelector.role":        "control",
			"..tolerations[0].key":       "control",
			"..affinity..topologyKey":    "zone",
			"..args[*]": "--leader-elect --health-probe-bind-address=:8081 --metrics-bind-address=0 --cluster-domain=k8s.example --home-namespace=operators " +
				"--image-registry=r.example/a --agent-images=one.example/,two.example/ --operator-namespaces=operators --zap-log-level=debug",
		} {
			assert.Equal(t, want, c.field(t, deployment, path), path)
		}
		assert.Empty(t, c.must(t, "kubectl", "get", "service/nova-operator-metrics", "--ignore-not-found"))
	})

	t.Run("a ServiceMonitor has a token that reads only metrics", func(t *testing.T) {
		c.must(t, "kubectl", "create", "--filename=testdata/servicemonitors.yaml")
		c.must(t, "kubectl", "wait", "--for=condition=Established", "crd/servicemonitors.monitoring.coreos.com")
		c.must(t, "helm", "upgrade", "--install", "x", widgetChart(t), "--set=metrics.serviceMonitor.enabled=true,metrics.serviceMonitor.labels.release=ours")
		const monitor, service = "servicemonitor/nova-operator", "service/nova-operator-metrics"
		assert.Equal(t, "ours", c.field(t, monitor, ".metadata.labels.release"))
		assert.Equal(t, c.field(t, service, "..ports[0].name"), c.field(t, monitor, "..port"))
		assert.Equal(t, c.field(t, service, `.metadata.labels.app\.kubernetes\.io/name`), c.field(t, monitor, `..matchLabels.app\.kubernetes\.io/name`))

		account := c.field(t, "secret/"+c.field(t, monitor, "..credentials.name"), `..annotations.kubernetes\.io/service-account\.name`)
		as := "--as=system:serviceaccount:" + namespace + ":" + account
		c.must(t, "kubectl", "auth", "can-i", "get", "/metrics", as)
		answer, _ := c.try(t, "kubectl", "auth", "can-i", "get", "secrets", as)
		assert.Equal(t, "no", answer)
	})

	t.Run("rights can be limited to namespaces", func(t *testing.T) {
		c.must(t, "kubectl", "create", "namespace", "ours")
		c.must(t, "helm", "upgrade", "--install", "x", assembled(t, "nova-operator"), "--set=namespaces={ours}")
		assert.Contains(t, c.field(t, deployment, "..args"), `"--namespaces=ours"`)
		for request, want := range map[string]string{
			"get secrets --namespace=ours": "yes", "watch customresourcedefinitions": "yes", "patch namespaces/ours --namespace=ours": "yes",
			"get secrets --namespace=default": "no", "list secrets --all-namespaces": "no", "create daemonsets --namespace=default": "no",
			"create namespaces --all-namespaces": "no", "delete namespaces/default --namespace=default": "no",
			"patch keystones.keystone.openstack.c5c3.io --namespace=ours": "no", "create rolebindings --namespace=ours": "no",
		} {
			answer, _ := c.try(t, "kubectl", append([]string{"auth", "can-i", "--as=system:serviceaccount:" + namespace + ":nova-operator"}, strings.Fields(request)...)...)
			assert.Regexp(t, "(?m)^"+want+"$", answer, request)
		}

		output, err := c.try(t, "helm", "template", assembled(t, "cortex-operator"), "--set=namespaces={ours}")
		assert.Error(t, err)
		assert.Contains(t, output, "cannot be limited")
	})

	t.Run("a bad value is refused by name", func(t *testing.T) {
		chart := widgetChart(t)
		for _, setting := range []string{"replicas=2", "logLevel=loud", "imageRegistry=https://r.example", "agentImages={}", "namespaces={A}"} {
			output, err := c.try(t, "helm", "template", chart, "--set", setting)
			name, _, _ := strings.Cut(setting, "=")
			assert.Error(t, err, setting)
			assert.Contains(t, output, name)
		}
	})
}
