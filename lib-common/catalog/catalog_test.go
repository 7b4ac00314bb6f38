package catalog

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

func TestEachServiceFollowsThoseThatItRequires(t *testing.T) {
	var earlier []string
	for _, service := range All() {
		assert.Subset(t, earlier, service.Requires, service.Name)
		assert.Subset(t, earlier, service.Calls, service.Name)
		assert.Subset(t, service.Requires, service.StartsAfter, service.Name)
		assert.NotContains(t, earlier, service.Name)
		earlier = append(earlier, service.Name)
	}
}

func TestServicesNameOnlyEachOther(t *testing.T) {
	var names, named []string
	for _, service := range All() {
		names, named = append(names, service.Name), slices.Concat(named, service.Dials, service.Hears)
	}
	for _, addition := range Additions {
		named = append(named, addition.With, addition.To)
	}
	assert.Subset(t, names, named)
}

func TestKindNamed(t *testing.T) {
	assert.Equal(t, "ovn.c5c3.io", KindNamed("OVNCluster").Group)
	assert.Equal(t, "heat.openstack.c5c3.io", KindNamed("Heat").Group)
}

func TestRelease(t *testing.T) {
	for _, test := range []struct {
		declared  commonv1.Release
		tag, want string
		refusal   string
	}{
		{want: "2025.1"},
		{tag: "latest", want: "2025.1"},
		{declared: "2026.1", tag: "my-build", want: "2026.1"},
		{tag: "2025.2-ubuntu", want: "2025.2"},
		{tag: "28.0.0", want: "2025.2"},
		{declared: "2025.1", tag: "v27.0.1@sha256:00", want: "2025.1"},
		{declared: "2025.1", tag: "28.0.0", refusal: "spec.release is 2025.1"},
		{tag: "2024.2", refusal: "supported releases"},
		{tag: "26.0.0", refusal: "Keystone version 26"},
	} {
		release, err := Keystone.Release(test.declared, test.tag)
		assert.EqualValues(t, test.want, release, test.tag)
		if test.refusal == "" {
			assert.NoError(t, err, test.tag)
		} else {
			assert.ErrorContains(t, err, test.refusal)
		}
	}
}

func TestCheckUpgrade(t *testing.T) {
	for _, test := range []struct {
		from, to commonv1.Release
		phase    commonv1.UpgradePhase
		refusal  string
	}{
		{from: "", to: "2026.1"},
		{from: "2025.1", to: "2025.1"},
		{from: "2025.1", to: "2025.2"},
		{from: "2025.2", to: "2026.1"},
		{from: "2025.1", to: "2026.1"},
		{from: "2025.2", to: "2026.2", refusal: "at once"},
		{from: "2025.1", to: "2026.2", refusal: "at once"},
		{from: "2026.1", to: "2025.2", refusal: "downgraded"},
		{from: "2025.1", to: "2025.1", phase: commonv1.Migrating},
		{from: "2025.1", to: "2025.1", phase: commonv1.Rolling, refusal: "schema of 2026.1"},
		{from: "2025.1", to: "2025.2", phase: commonv1.Contracting, refusal: "schema of 2026.1"},
	} {
		err := CheckUpgrade(test.from, test.to, &commonv1.UpgradeStatus{To: "2026.1", Phase: test.phase})
		if test.refusal == "" {
			assert.NoError(t, err, test)
		} else {
			assert.ErrorContains(t, err, test.refusal, test)
		}
	}
}
