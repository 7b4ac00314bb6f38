// Package controller runs Magnum.
package controller

import (
	"context"
	"slices"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	magnumv1 "github.com/c5c3/c5c3/operators/magnum/api/v1alpha1"
)

// +kubebuilder:rbac:groups=magnum.openstack.c5c3.io,resources=magnums/status;magnums/finalizers,verbs=patch;update

const configFile = "magnum.conf"

// Operator is the magnum operator.
func Operator() operator.Operator {
	return service.Controller[*magnumv1.Magnum]{Plan: Plan}.Operator(catalog.Magnum, magnumv1.AddToScheme)
}

// clusters is a Magnum resource during one pass.
type clusters struct {
	*service.Plan
	spec   magnumv1.MagnumSpec
	domain steps.Login
}

// Plan says what a Magnum resource consists of.
func Plan(magnum *magnumv1.Magnum, settings operator.Settings) (plan *service.Plan, err error) {
	spec := magnum.Spec
	c := &clusters{spec: spec}
	api := service.WSGI{Module: "magnum.api.app:build_wsgi_app()", Port: catalog.Magnum.Port, HealthPath: "/healthcheck"}

	c.Plan, err = service.Descriptor{
		Service: catalog.Magnum, Settings: settings, Resource: magnum, Spec: spec.ServiceSpec, Status: &magnum.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: spec.Notifications,

		Prepare: []engine.Step{
			{Name: "domain", Condition: service.ConfigReady, Run: c.readDomain},
			{Name: "certificate-store", Condition: service.ConfigReady, After: []string{service.DatabaseStep}, Run: c.guardStore},
		},
		ConfigFile: configFile, StockPath: true, Configure: c.configure,

		Jobs:    []service.Job{service.Migration("magnum-db-manage", "upgrade")},
		Upgrade: service.Upgrade{Check: service.UpgradeCheck("magnum-status", configFile)},
		Components: []service.Component{
			api.Component(service.API, service.APIReady, spec.API),
			service.Worker("conductor", "ConductorReady", spec.Conductor, spec.Messaging, "magnum-conductor").Leading(),
		},
	}.Plan()
	return c.Plan, err
}

func (c *clusters) readDomain(ctx context.Context, p *engine.Pass) (err error) {
	c.domain, err = steps.ReadPassword(ctx, p, "spec.trusteeDomain", c.Keystone.AuthURL, c.spec.TrusteeDomain)
	return err
}

// guardStore goes by the clusters' references, which are URLs only in Barbican.
func (c *clusters) guardStore(ctx context.Context, p *engine.Pass) error {
	if tables, err := c.Query(ctx, p, probe.ListTables); !slices.Contains(tables, "cluster") {
		return err
	}
	return c.CheckMove(ctx, p, service.Move{
		Field: "spec.certificateStore", Things: "the CAs of clusters", From: "in the other store", To: c.spec.CertificateStore,
		Query: "SELECT uuid FROM cluster WHERE (ca_cert_ref LIKE 'http%') <> ? LIMIT 1", Args: []any{c.usesBarbican()},
	})
}

func (c *clusters) usesBarbican() bool { return c.spec.CertificateStore == catalog.Barbican.Name }

func (c *clusters) configure(conf osloconf.File, in service.Inputs) {
	conf.Set(osloconf.Default, osloconf.Options{"host": catalog.Magnum.Name}) // Each pod would leave a record that is down.
	conf.Set("api", osloconf.Options{"api_paste_config": "/etc/magnum/api-paste.ini"})
	conf.Set("conductor", osloconf.Options{"workers": c.spec.Conductor.Processes()})
	conf.Set("keystone_auth", c.LoginOptions(in.Login))
	conf.Set("trust", c.CallerOptions("", "trustee_keystone_region_name"))
	conf.Set("trust", osloconf.Options{
		"trustee_domain_name":       c.domain.Option("user_domain_name"),
		"trustee_domain_admin_name": c.domain.Option("username"), "trustee_domain_admin_password": c.domain.Option("password"),
	})
	if !c.usesBarbican() {
		conf.Set("certificates", osloconf.Options{"cert_manager_type": "x509keypair"})
	}
	conf.Set("drivers", c.CallerOptions("openstack_ca_file", ""))
	conf.Set("magnum_client", c.CallerOptions("", "region_name")) // Its address goes to guests, and so stays the public one.
	conf.Set("barbican_client", c.CallerOptions("", "region_name"))
	conf.Set("barbican_client", osloconf.Options{"endpoint_type": "internalURL"})
	for _, peer := range []string{"heat", "glance", "nova", "neutron", "cinder", "octavia"} {
		conf.Set(peer+"_client", c.CallerOptions("ca_file", "region_name"))
		conf.Set(peer+"_client", osloconf.Options{"endpoint_type": "internalURL"})
	}
}
