package controller

import (
	"context"
	"encoding/json"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// apiPort is fixed in Cortex's code. It opens once the caches are filled, which /readyz does not wait for.
const apiPort = 8080

const metricsPort = 2112

// role is what one of Cortex's processes does. They all run the same program.
type role struct {
	domain             string
	controllers, tasks []string
}

// configFiles renders the two files that Cortex insists on. It reads credentials from Secrets, through Kubernetes.
func (c *cortex) configFiles(r role) (map[string]string, error) {
	// Cortex's client refuses any kind that is not listed, and takes a list for a kind of its own.
	kinds := []string{"v1/Secret", "v1/SecretList"}
	for _, kind := range c.usedKinds() {
		name := kind.GroupVersion().String() + "/" + kind.Kind
		kinds = append(kinds, name, name+"List")
	}
	conf, err := json.MarshalIndent(map[string]any{
		"schedulingDomain": r.domain, "enabledControllers": r.controllers, "enabledTasks": append([]string{}, r.tasks...),
		"keystoneSecretRef": ownSecret(c.loginSecret),
		"apiservers":        map[string]any{"home": map[string]any{"gvks": kinds}},
		// A patched Nova fails on a host that it did not offer.
		"novaLimitHostsToRequest": true,
	}, "", "  ")
	return steps.WithCA(map[string]string{"conf.json": string(conf), "secrets.json": "{}"}, c.ca), err
}

// manager is a pod of Cortex. None elects a leader: a standby would take requests, but never load the Pipelines.
func (c *cortex) manager(ctx context.Context, p *engine.Pass, name string, r role) (workload.Component, error) {
	const certificateDir = "/etc/webhook"
	pod := workload.Component{
		App: catalog.Cortex.Name, Instance: c.Name, Name: name, Namespace: ownNamespace,
		Image: c.image(), Pods: c.Spec.Pods, Memory: "128Mi",
		ServiceAccount: identity, SearchDomain: c.settings.SearchDomain(c.Namespace),
		Containers: []corev1.Container{workload.Serving(workload.Checked("", workload.TCPCheck(apiPort),
			"/main", "--webhook-cert-path="+certificateDir, "--metrics-bind-address=:"+strconv.Itoa(metricsPort), "--metrics-secure=true"), apiPort)},
	}
	pod.Image.PullSecrets = c.pullSecrets
	pod.Env = []corev1.EnvVar{{Name: "SSL_CERT_DIR", Value: "/etc/config"}} // Go adds what it finds there to the system's CAs.

	files, err := c.configFiles(r)
	if err != nil {
		return pod, err
	}
	secret, err := steps.Files(ctx, p, ownNamespace, pod.ObjectMeta().Name, files)
	pod.Mounts = []workload.Mount{
		workload.SecretMount("files", "/etc/config", secret), workload.SecretMount("secrets", "/etc/secrets", secret),
		workload.SecretMount("certificate", certificateDir, certificateSecret),
	}
	return pod, err
}

// fenceManagers is all that guards the schedulers, which have no TLS and no login.
func (c *cortex) fenceManagers(ctx context.Context, p *engine.Pass) error {
	return steps.Fence(ctx, p, c.Spec.NetworkPolicy, metav1.ObjectMeta{Namespace: ownNamespace, Name: identity}, nil,
		workload.Access{Ports: []int32{apiPort}, From: []workload.Peer{workload.In(workload.Apps(catalog.Nova.Name, catalog.Cinder.Name), c.Namespace)}},
		workload.Access{Ports: []int32{metricsPort}, Anyone: true})
}
