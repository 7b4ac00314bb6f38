package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// PlacementSpec is the desired state of Placement.
type PlacementSpec struct {
	commonv1.ServiceSpec `json:",inline"`
	commonv1.Server      `json:",inline"`

	// Database holds the inventories and allocations.
	Database commonv1.Database `json:"database"`

	// Keystone validates the tokens of requests.
	Keystone commonv1.KeystoneAuth `json:"keystone"`
}
