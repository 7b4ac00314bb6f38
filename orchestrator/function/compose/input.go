package compose

import (
	"fmt"

	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// What the administrator sets up beside the function.
const (
	// homeNamespace holds the kubeconfigs and the SecretDeliveries.
	homeNamespace = "crossplane-system"
	// home names the ProviderConfig for Crossplane's own cluster.
	home = "management"
	// garden names the ProviderConfig for Gardener, and the Secret with its kubeconfig.
	garden = "gardener"
	// operatorNamespace and rookNamespace are where flux/ installs those in a pool.
	operatorNamespace, rookNamespace = "c5c3-system", "rook-ceph"
)

// input is a Composition's own settings. Its overlays lie over the function's defaults, and under what a claim says.
type input struct {
	metav1.TypeMeta `json:",inline"`

	// MaxReplicas caps every size.
	MaxReplicas int32 `json:"maxReplicas"`
	// Domain gives each cloud public endpoints below <claim>.<tenant>.<region>.<domain>.
	Domain string `json:"domain"`
	// FailureDomain is what no two copies in Ceph share. The default is host.
	FailureDomain string `json:"failureDomain"`
	// ControlPlane is an overlay for its spec.
	ControlPlane fields `json:"controlPlane"`

	// Project is Gardener's, with the namespace garden-<project>.
	Project string `json:"project"`
	// Shoot, Worker and CephCluster are overlays for the Shoot's spec, for its one group of workers, and for Rook's spec.
	Shoot       fields `json:"shoot"`
	Worker      fields `json:"worker"`
	CephCluster fields `json:"cephCluster"`
	// StorageClass provides the OSDs' block devices.
	StorageClass string `json:"storageClass"`
}

func readInput(raw *structpb.Struct) (input, error) {
	settings := input{FailureDomain: "host"}
	if err := convertStrictly(raw.AsMap(), &settings); err != nil {
		return settings, fmt.Errorf("the Composition's input: %w", err)
	}
	return settings, nil
}
