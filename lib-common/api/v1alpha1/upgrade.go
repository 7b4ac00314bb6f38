package v1alpha1

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ConditionUpgraded is present while a change of release is under way.
const ConditionUpgraded = "Upgraded"

// Upgrade adjusts what happens when the release changes.
type Upgrade struct {
	// Paused starts nothing more of an upgrade. A Job or a rollout that has begun goes on to its end.
	// +optional
	Paused bool `json:"paused,omitempty"`

	// Dump is the copy of a service's databases that its upgrade begins with.
	// +optional
	Dump Dump `json:"dump,omitzero"`
}

// Dump goes to the claim `<service's resource>-dumps`, which is kept.
type Dump struct {
	// Enabled is true unless set.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	Volume `json:",inline"`

	// Image needs bash, gzip and mariadb-dump. The default is `<operator's registry>/backup`.
	// +optional
	Image Image `json:"image,omitzero"`
}

// UpgradePhase is how far a service's upgrade is.
// +kubebuilder:validation:Enum=BackingUp;Checking;Expanding;Migrating;Rolling;Restarting;Contracting;MigratingData
type UpgradePhase string

// The phases. A service passes over those in which it has nothing to do.
const (
	BackingUp     UpgradePhase = "BackingUp"
	Checking      UpgradePhase = "Checking"
	Expanding     UpgradePhase = "Expanding"
	Migrating     UpgradePhase = "Migrating"
	Rolling       UpgradePhase = "Rolling"
	Restarting    UpgradePhase = "Restarting"
	Contracting   UpgradePhase = "Contracting"
	MigratingData UpgradePhase = "MigratingData"
)

// After reports whether this phase comes later than another.
func (p UpgradePhase) After(other UpgradePhase) bool {
	order := []UpgradePhase{BackingUp, Checking, Expanding, Migrating, Rolling, Restarting, Contracting, MigratingData}
	return slices.Index(order, p) > slices.Index(order, other)
}

// UpgradeStatus describes an upgrade that is under way.
type UpgradeStatus struct {
	// From is the release before it.
	From Release `json:"from"`

	// To is the release after it.
	To Release `json:"to"`

	// Phase is what is being done, or has failed.
	Phase UpgradePhase `json:"phase"`

	// Progress counts what is done, as in 2/5: a service's phases, or a cloud's services.
	Progress string `json:"progress"`

	// StartedAt is when it began.
	StartedAt metav1.Time `json:"startedAt"`
}

// Committed reports whether the databases have the new release's schema, after which there is no way back but a restore.
func (u *UpgradeStatus) Committed() bool { return u != nil && u.Phase.After(Migrating) }
