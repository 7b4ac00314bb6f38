package v1alpha1

import (
	"encoding/json"
	"maps"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// Overlay is `enabled` plus any field of the service's own spec, laid over what the ControlPlane wires.
// Maps merge, lists of named items merge by name, other lists replace, and null removes a field.
//
// +kubebuilder:pruning:PreserveUnknownFields
type Overlay struct {
	// Enabled is true unless set.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// Fields are the others. They stand beside enabled.
	Fields map[string]apiextensionsv1.JSON `json:"-"`
}

// On reports whether the overlay is there and does not disable its service.
func (o *Overlay) On() bool { return o != nil && (o.Enabled == nil || *o.Enabled) }

// MarshalJSON implements json.Marshaler.
func (o Overlay) MarshalJSON() ([]byte, error) {
	fields := map[string]apiextensionsv1.JSON{}
	maps.Copy(fields, o.Fields)
	if o.Enabled != nil {
		enabled, _ := json.Marshal(*o.Enabled) // A boolean always encodes.
		fields["enabled"] = apiextensionsv1.JSON{Raw: enabled}
	}
	return json.Marshal(fields)
}

// UnmarshalJSON implements json.Unmarshaler.
func (o *Overlay) UnmarshalJSON(data []byte) error {
	*o = Overlay{}
	if err := json.Unmarshal(data, &o.Fields); err != nil {
		return err
	}
	enabled := o.Fields["enabled"].Raw
	delete(o.Fields, "enabled")
	if enabled == nil {
		return nil
	}
	return json.Unmarshal(enabled, &o.Enabled)
}
