package workload

import corev1 "k8s.io/api/core/v1"

// BundleKey is the key of a Bundle's JSON in its Secret.
const BundleKey = "bundle.json"

// Bundle is an agent as its operator hands it to an OpenStackDataPlane.
type Bundle struct {
	// Pod is what a DaemonSet would run. It finds Files in FilesDir, and Live in TLSDir.
	Pod   corev1.PodSpec    `json:"pod"`
	Files map[string]string `json:"files"`
	Live  map[string]string `json:"live,omitempty"`
	// PullSecrets has the content of each.
	PullSecrets []string `json:"pullSecrets,omitempty"`
	// Inputs restarts it when it changes, and Dials is as in agents.Agent.
	Inputs string `json:"inputs,omitempty"`
	Dials  bool   `json:"dials,omitempty"`
}

// BundleName names the Secret with one agent of a resource.
func BundleName(resource, component string) string { return resource + "-" + component + "-bundle" }
