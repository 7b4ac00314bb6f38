// Package controller runs Heat.
package controller

import (
	"context"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	heatv1 "github.com/c5c3/c5c3/operators/heat/api/v1alpha1"
)

// +kubebuilder:rbac:groups=heat.openstack.c5c3.io,resources=heats,verbs=patch
// +kubebuilder:rbac:groups=heat.openstack.c5c3.io,resources=heats/status;heats/finalizers,verbs=patch;update

const (
	configFile    = "heat.conf"
	encryptionKey = "auth_encryption_key"
)

// Operator is the heat operator.
func Operator() operator.Operator {
	return service.Controller[*heatv1.Heat]{Plan: Plan, Teardown: teardown}.Operator(catalog.Heat, heatv1.AddToScheme)
}

func teardown(heat *heatv1.Heat, _ operator.Settings) []engine.Step {
	return steps.DeleteData(heat.Spec.DeletionPolicy, steps.SecretKind)
}

// stacks is a Heat resource during one pass.
type stacks struct {
	*service.Plan
	spec            heatv1.HeatSpec
	domain, trustee steps.Login
}

// Plan says what a Heat resource consists of.
func Plan(heat *heatv1.Heat, settings operator.Settings) (plan *service.Plan, err error) {
	spec := heat.Spec
	s := &stacks{spec: spec}
	cfn := service.WSGI{Module: "heat.wsgi.cfn:application", Port: catalog.Heat.Entries[0].Port, HealthPath: "/healthcheck"}.Component("cfn", service.APIReady, spec.CFN)
	cfn.Public = true

	s.Plan, err = service.Descriptor{
		Service: catalog.Heat, Settings: settings, Resource: heat, Spec: spec.ServiceSpec, Status: &heat.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: spec.Notifications,
		Keys: service.RandomKeys(24, "lose the credentials with which stacks are updated and deleted", "SELECT id FROM user_creds LIMIT 1", encryptionKey),

		Prepare:    []engine.Step{{Name: "logins", Condition: service.ConfigReady, Run: s.readLogins}},
		ConfigFile: configFile, StockPath: true, Configure: s.configure,

		Jobs:    []service.Job{service.Migration("heat-manage", "db_sync")},
		Upgrade: service.Upgrade{Check: service.UpgradeCheck("heat-status", configFile)},
		Components: []service.Component{
			service.WSGI{Module: "heat.wsgi.api:application", Port: catalog.Heat.Port, HealthPath: "/healthcheck"}.Component(service.API, service.APIReady, spec.API),
			cfn,
			service.Worker("engine", "EngineReady", spec.Engine, spec.Messaging, "heat-engine").Leading(),
		},
	}.Plan()
	return s.Plan, err
}

func (s *stacks) readLogins(ctx context.Context, p *engine.Pass) (err error) {
	if s.domain, err = steps.ReadPassword(ctx, p, "spec.stackDomain", s.Keystone.AuthURL, s.spec.StackDomain); err == nil {
		s.trustee, err = steps.ReadPassword(ctx, p, "spec.trustee", s.Keystone.AuthURL, s.spec.Trustee)
	}
	return err
}

func (s *stacks) configure(conf osloconf.File, in service.Inputs) {
	conf.Set(osloconf.Default, osloconf.Options{
		encryptionKey: in.Keys[encryptionKey], "num_engine_workers": s.spec.Engine.Processes(), "server_keystone_endpoint_type": "public",
		"stack_user_domain_name": s.domain.Option("user_domain_name"),
		"stack_domain_admin":     s.domain.Option("username"), "stack_domain_admin_password": s.domain.Option("password"),
	})
	conf.Set(osloconf.Default, s.CallerOptions("", "region_name_for_services"))
	conf.Set("trustee", s.trustee.Unscoped())

	conf.Set("clients", s.CallerOptions("ca_file", ""))
	conf.Set("clients", osloconf.Options{"endpoint_type": "internalURL"})
	conf.Set("clients_heat", osloconf.Options{"endpoint_type": "publicURL"}) // These addresses go to guests.
	conf.Set("ec2authtoken", s.CallerOptions("ca_file", ""))
	conf.Set("ec2authtoken", osloconf.Options{"auth_uri": s.Keystone.AuthURL})
}
