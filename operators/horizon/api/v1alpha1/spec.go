package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// HorizonSpec is the desired state of Horizon. Its config has one section, `settings`, of Django's settings with values of any form.
// +kubebuilder:validation:XValidation:rule="has(self.cache) && has(self.cache.servers) && self.cache.servers.size() > 0",message="cache.servers is needed, since sessions are kept there"
type HorizonSpec struct {
	commonv1.ServiceSpec `json:",inline"`
	commonv1.Server      `json:",inline"`

	// Keystone is where users log in. Horizon has no login of its own.
	Keystone commonv1.KeystoneAddress `json:"keystone"`
}
