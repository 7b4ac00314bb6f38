// Package gardener stands in for Gardener's API, with shoots.yaml in an ordinary cluster. It creates no cluster.
package gardener

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"

	authenticationv1 "github.com/gardener/gardener/pkg/apis/authentication/v1alpha1"
	gardenv1 "github.com/gardener/gardener/pkg/apis/core/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
)

const (
	// Namespace is that of the project which flux/ names.
	Namespace = "garden-" + project
	project   = "c5c3"

	// Healthy is a Shoot's status in YAML, with $generation to fill in.
	Healthy = `{observedGeneration: $generation, lastOperation: {state: Succeeded}, conditions: [{type: APIServerAvailable, status: "True"},
  {type: ControlPlaneHealthy, status: "True"}, {type: EveryNodeReady, status: "True"}, {type: SystemComponentsHealthy, status: "True"}]}`
)

// Grant returns a Shoot's kubeconfig, and the longest life that it may have.
type Grant func(ctx context.Context, shoot string) (kubeconfig []byte, lifetime time.Duration, err error)

// Handler passes requests to a cluster, but for the one subresource that a CRD cannot have.
func Handler(cluster *rest.Config, grant Grant) (http.Handler, error) {
	target, err := url.Parse(cluster.Host)
	if err != nil {
		return nil, err
	}
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.Transport, err = rest.TransportFor(cluster)
	garden := http.NewServeMux()
	garden.Handle("/", forward)
	garden.Handle("POST /apis/core.gardener.cloud/v1beta1/namespaces/"+Namespace+"/shoots/{name}/adminkubeconfig", grant)
	return garden, err
}

func (grant Grant) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request authenticationv1.AdminKubeconfigRequest
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&request); err != nil || request.Spec.ExpirationSeconds == nil {
		http.Error(w, fmt.Sprint("no AdminKubeconfigRequest with expirationSeconds: ", err), http.StatusBadRequest)
		return
	}
	kubeconfig, lifetime, err := grant(r.Context(), r.PathValue("name"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	request.Status.Kubeconfig = kubeconfig
	request.Status.ExpirationTimestamp = metav1.NewTime(time.Now().Add(min(lifetime, time.Duration(*request.Spec.ExpirationSeconds)*time.Second)))
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(request) // The client reports a broken answer.
}

// Kubeconfig leads to a Handler behind a test's certificate.
func Kubeconfig(server string) string {
	return fmt.Sprintf(`{current-context: c, contexts: [{name: c, context: {cluster: a, user: u}}],
  clusters: [{name: a, cluster: {server: %q, insecure-skip-tls-verify: true}}], users: [{name: u}]}`, server)
}

// Check holds a Shoot against Gardener's Go types, and its limit on names.
func Check(shoot *unstructured.Unstructured) error {
	if len(project+shoot.GetName()) > 21 {
		return fmt.Errorf("the names of the project and the Shoot %s have more than 21 characters", shoot.GetName())
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(shoot.Object, &gardenv1.Shoot{}, true)
}
