// Package controller runs Swift.
package controller

import (
	"context"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/report"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	swiftv1 "github.com/c5c3/c5c3/operators/swift/api/v1alpha1"
)

// +kubebuilder:rbac:groups=swift.openstack.c5c3.io,resources=swifts,verbs=patch
// +kubebuilder:rbac:groups=swift.openstack.c5c3.io,resources=swifts/status;swifts/finalizers,verbs=patch;update

const (
	// configFile is for keystonemiddleware. Swift's own files have another syntax.
	configFile     = "authtoken.conf"
	prefix, suffix = "swift_hash_path_prefix", "swift_hash_path_suffix"
)

// Operator is the swift operator.
func Operator() operator.Operator {
	return service.Controller[*swiftv1.Swift]{Plan: Plan, Prunes: append(report.Kinds(), steps.StatefulSetKind), Teardown: teardown}.Operator(catalog.Swift, swiftv1.AddToScheme)
}

func teardown(swift *swiftv1.Swift, _ operator.Settings) []engine.Step {
	return steps.DeleteData(swift.Spec.DeletionPolicy, steps.ClaimKind, steps.SecretKind)
}

// store is a Swift resource during one pass.
type store struct {
	*service.Plan
	spec  swiftv1.SwiftSpec
	rings rings
}

// Plan says what a Swift resource consists of.
func Plan(swift *swiftv1.Swift, settings operator.Settings) (plan *service.Plan, err error) {
	s := &store{spec: swift.Spec}
	descriptor := service.Descriptor{
		Service: catalog.Swift, Settings: settings, Resource: swift, Spec: s.spec.ServiceSpec, Status: &swift.Status, Keystone: &s.spec.Keystone,
		Keys:    service.RandomKeys(24, "lose every object", "", prefix, suffix),
		Prepare: []engine.Step{{Name: "policy", Run: s.ignorePolicy}}, ConfigFile: configFile,
	}
	if s.spec.RGW != nil {
		s.describeGateway(&descriptor)
	} else {
		s.describeNative(&descriptor)
	}
	s.Plan, err = descriptor.Plan()
	return s.Plan, err
}

func (s *store) ignorePolicy(_ context.Context, p *engine.Pass) error {
	if len(s.spec.Policy) > 0 {
		p.Ignore("spec.policy", "Swift has no access rules, but roles in its config")
	}
	return nil
}

// render lays those of the user's sections that belong there over a file.
func (s *store) render(file osloconf.File, escape func(string) string, belongs func(section string) bool) (string, error) {
	for section, options := range s.Overrides() {
		if belongs(section) {
			file.Set(section, options)
		}
	}
	text, err := file.RenderWith(escape)
	if err != nil {
		return "", engine.Blocked(engine.ReasonInvalidSpec, "spec.config: %v", err)
	}
	return text, nil
}
