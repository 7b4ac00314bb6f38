package integration

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/e2e/internal/gardener"
	"github.com/c5c3/c5c3/flux/tree"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/testenv"
	courier "github.com/c5c3/c5c3/operators/courier/controller"
)

const crossplaneNamespace = "crossplane-system"

var (
	objectKind         = testenv.Kind("kubernetes.crossplane.io/v1alpha2", "Object")
	providerConfigKind = testenv.Kind("kubernetes.crossplane.io/v1alpha1", "ProviderConfig")
	shootKind          = testenv.Kind("core.gardener.cloud/v1beta1", "Shoot")
	deliveryKind       = testenv.Kind("courier.c5c3.io/v1alpha1", "SecretDelivery")
)

// provider simulates provider-kubernetes, and behind it Gardener and Rook. The courier is real.
type provider struct {
	space
	// pools is every cluster but the control plane's, which is also Crossplane's and Gardener's.
	pools   space
	clients map[string]client.Client
	queries map[string]cel.Program
	applied map[string]string
	// reports has the status that is given to each kind, or to one name in place of that. An empty one leaves it to a real operator.
	reports map[string]string
	// deleted lists the kinds, in order.
	deleted []string

	gardenDown atomic.Bool
	// lifetime is that of the next kubeconfig, in seconds.
	lifetime, granted atomic.Int64
}

const readyReport = `{observedGeneration: $generation, conditions: [{type: Ready, status: "True", $rest}, {type: PoolsReady, status: "True", $rest}]}`

func newProvider(home, pools space) *provider {
	const rook = `{phase: Ready, observedGeneration: $generation}`
	p := &provider{space: home, pools: pools, clients: map[string]client.Client{}, queries: map[string]cel.Program{}, applied: map[string]string{}, reports: map[string]string{
		"Shoot":         gardener.Healthy,
		"CephCluster":   `{phase: Ready, observedGeneration: $generation, ceph: {health: HEALTH_OK, capacity: {bytesTotal: 10737418240, bytesUsed: 3221225472, bytesAvailable: 7516192768}}}`,
		"CephBlockPool": rook, "CephFilesystem": rook, "CephClient": `{phase: Ready, observedGeneration: $generation, info: {secretName: rook-ceph-client-$name}}`,
		"ControlPlane": readyReport, "HypervisorPool": readyReport,
	}}
	p.lifetime.Store(3600)
	p.rook().monitors("a=10.0.0.1:6789")
	require.NoError(p.t, p.InstallCRDs("../internal/gardener/shoots.yaml", charts+"/c5c3-operator/generated/crds"))
	for _, namespace := range []string{gardener.Namespace, "c5c3-system"} {
		p.object(namespaceKind, namespace).apply(`{}`)
	}
	p.startGardener()
	p.startCourier()
	return p
}

func (p *provider) rook() rook { return rook{space{p.pools.site, p.t, "rook-ceph"}} }

func (p *provider) home() space { return space{p.site, p.t, crossplaneNamespace} }

// startCourier runs it with the rights that its chart gave it.
func (p *provider) startCourier() {
	config := rest.CopyConfig(p.Config)
	config.Impersonate.UserName = "system:serviceaccount:c5c3-system:courier-operator"
	mgr, err := courier.Operator().NewManager(config, testenv.ManagerOptions(), operator.DefaultSettings())
	require.NoError(p.t, err)
	p.t.Cleanup(p.Run("courier", mgr))
}

func (p *provider) startGardener() {
	garden, err := gardener.Handler(p.Config, p.grantKubeconfig)
	require.NoError(p.t, err)
	server := httptest.NewTLSServer(garden)
	p.t.Cleanup(server.Close)
	p.home().secret("gardener").apply(`stringData: {kubeconfig: %q}`, gardener.Kubeconfig(server.URL))
}

func (p *provider) grantKubeconfig(ctx context.Context, shoot string) ([]byte, time.Duration, error) {
	if p.gardenDown.Load() {
		return nil, 0, errors.New("down")
	}
	var claims unstructured.UnstructuredList
	claims.SetGroupVersionKind(controlPlaneClaim)
	if err := p.Client.List(ctx, &claims); err != nil {
		return nil, 0, err
	}
	file := p.pools.Kubeconfig
	if slices.ContainsFunc(claims.Items, func(claim unstructured.Unstructured) bool { return tree.Text(&claim, "status", "clusterName") == shoot }) {
		file = p.Kubeconfig
	}
	kubeconfig, err := os.ReadFile(file)
	return fmt.Appendf(kubeconfig, "# %d\n", p.granted.Add(1)), time.Duration(p.lifetime.Load()) * time.Second, err
}

func (p *provider) connect(resource *unstructured.Unstructured) (client.Client, error) {
	config := p.object(providerConfigKind, tree.Text(resource, "spec", "providerConfigRef", "name")).find()
	if config == nil {
		return nil, fmt.Errorf("%s has no ProviderConfig", resource.GetName())
	}
	kubeconfig := tree.Text(config, "spec", "credentials", "source")
	if kubeconfig == "Secret" {
		kubeconfig = p.home().secret(tree.Text(config, "spec", "credentials", "secretRef", "name")).value(tree.Text(config, "spec", "credentials", "secretRef", "key"))
	}
	if p.clients[kubeconfig] == nil && kubeconfig == "InjectedIdentity" {
		p.clients[kubeconfig] = p.as("provider-kubernetes", crossplaneNamespace)
	} else if p.clients[kubeconfig] == nil {
		config, err := clientcmd.RESTConfigFromKubeConfig([]byte(kubeconfig))
		if err != nil {
			return nil, err
		}
		config.QPS = -1
		p.clients[kubeconfig], err = client.New(config, client.Options{})
		require.NoError(p.t, err)
	}
	return p.clients[kubeconfig], nil
}

func manifestOf(resource *unstructured.Unstructured) *unstructured.Unstructured {
	manifest, _, _ := unstructured.NestedMap(resource.Object, "spec", "forProvider", "manifest")
	return &unstructured.Unstructured{Object: manifest}
}

// reconcile returns a composed resource with the status that it would get, and its connection details.
func (p *provider) reconcile(resource *unstructured.Unstructured) (*unstructured.Unstructured, map[string][]byte) {
	if resource.GroupVersionKind() != objectKind {
		return resource, nil
	}
	var live *unstructured.Unstructured
	there, err := p.connect(resource)
	if _, observes := resource.Object["spec"].(object)["connectionDetails"]; err == nil && observes {
		return resource, p.details(resource)
	}
	if err == nil {
		live, err = p.sync(there, resource)
	}
	if err != nil {
		resource.Object["status"] = object{"conditions": []any{object{"type": "Synced", "status": "False", "message": err.Error()}}}
		return resource, nil
	}
	p.report(there, live)
	resource.Object["status"] = object{"atProvider": object{"manifest": live.Object}, "conditions": []any{
		object{"type": "Synced", "status": "True"}, object{"type": "Ready", "status": p.ready(tree.Text(resource, "spec", "readiness", "celQuery"), live)},
	}}
	return resource, nil
}

// sync also undoes drift: every storage pool has the same cluster here, and so takes its one CephCluster from the others.
func (p *provider) sync(there client.Client, resource *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	const asked = "c5c3.io/composed"
	wanted, live, version := manifestOf(resource), manifestOf(resource), fmt.Sprint(resource.GetUID(), resource.GetGeneration())
	if p.applied[resource.GetName()] == version {
		if err := there.Get(p.t.Context(), client.ObjectKeyFromObject(live), live); err != nil || live.GetAnnotations()[asked] == wanted.GetAnnotations()[asked] {
			return live, err
		}
	}
	if err := applyWith(p.t, there, wanted, resource.GetName()); err != nil {
		return nil, err
	}
	p.applied[resource.GetName()] = version
	return live, there.Get(p.t.Context(), client.ObjectKeyFromObject(live), live)
}

func (p *provider) report(there client.Client, live *unstructured.Unstructured) {
	status, own := p.reports[path.Join(live.GetKind(), live.GetName())]
	if !own {
		status = p.reports[live.GetKind()]
	}
	status = strings.NewReplacer("$generation", fmt.Sprint(live.GetGeneration()), "$name", live.GetName(),
		"$rest", fmt.Sprintf(`reason: Simulated, message: simulated, observedGeneration: %d, lastTransitionTime: "2026-01-01T00:00:00Z"`, live.GetGeneration())).Replace(status)
	if key := string(live.GetUID()); status != "" && p.applied[key] != status {
		p.applied[key] = status
		h := space{&site{Cluster: &testenv.Cluster{Client: there}}, p.t, live.GetNamespace()}.object(live.GroupVersionKind(), live.GetName())
		live.Object = h.patchStatus("%s", status).find().Object
		switch live.GetKind() {
		case "Shoot":
			require.NoError(p.t, gardener.Check(live))
		case "CephClient":
			p.rook().key(live.GetName(), cephKey)
		case "ControlPlane":
			h.secret("cloud-admin-clouds").apply(`stringData: {clouds.yaml: a login, cacert: a CA}`)
		}
	}
}

// ready evaluates a query as the provider does, where an error is no readiness.
func (p *provider) ready(query string, live *unstructured.Unstructured) string {
	if p.queries[query] == nil {
		environment, err := cel.NewEnv(cel.Variable("object", cel.AnyType))
		require.NoError(p.t, err)
		compiled, issues := environment.Compile(query)
		require.NoError(p.t, issues.Err())
		require.Equal(p.t, cel.BoolType, compiled.OutputType())
		p.queries[query], err = environment.Program(compiled)
		require.NoError(p.t, err)
	}
	var plain object
	encoded, err := live.MarshalJSON()
	require.NoError(p.t, errors.Join(err, json.Unmarshal(encoded, &plain)))
	if result, _, err := p.queries[query].Eval(object{"object": plain}); err == nil && result.Value() == true {
		return "True"
	}
	return "False"
}

func (p *provider) details(resource *unstructured.Unstructured) map[string][]byte {
	details := map[string][]byte{}
	wanted, _, _ := unstructured.NestedSlice(resource.Object, "spec", "connectionDetails")
	for _, item := range wanted {
		detail := item.(object)
		key := strings.TrimSuffix(strings.TrimPrefix(detail["fieldPath"].(string), "data["), "]")
		secret := space{p.site, p.t, detail["namespace"].(string)}.secret(detail["name"].(string)).find()
		require.NotNil(p.t, secret)
		value, err := base64.StdEncoding.DecodeString(tree.Text(secret, "data", key))
		require.NoError(p.t, err)
		require.NotEmpty(p.t, value, key)
		details[detail["toConnectionSecretKey"].(string)] = value
	}
	return details
}

// finalize reports whether a composed resource may go.
func (p *provider) finalize(resource *unstructured.Unstructured) bool {
	if resource.GroupVersionKind() != objectKind || tree.Text(resource, "spec", "deletionPolicy") == "Orphan" {
		return true
	}
	there, err := p.connect(resource)
	require.NoError(p.t, err)
	manifest := manifestOf(resource)
	if err = there.Delete(p.t.Context(), manifest); apierrors.IsNotFound(err) {
		p.deleted = append(p.deleted, manifest.GetKind())
		return true
	}
	require.NoError(p.t, err)
	return false
}
