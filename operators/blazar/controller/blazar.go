// Package controller runs Blazar.
package controller

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/compute/v2/aggregates"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/openstack"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	blazarv1 "github.com/c5c3/c5c3/operators/blazar/api/v1alpha1"
)

// +kubebuilder:rbac:groups=blazar.openstack.c5c3.io,resources=blazars/status;blazars/finalizers,verbs=patch;update

const configFile = "blazar.conf"

//go:embed adjust.py
var adjustScript string

// Operator is the blazar operator.
func Operator() operator.Operator {
	return service.Controller[*blazarv1.Blazar]{Plan: Plan}.Operator(catalog.Blazar, blazarv1.AddToScheme)
}

// leases is a Blazar resource during one pass.
type leases struct {
	*service.Plan
	keystone *url.URL
}

// Plan says what a Blazar resource consists of.
func Plan(blazar *blazarv1.Blazar, settings operator.Settings) (plan *service.Plan, err error) {
	spec := blazar.Spec
	l := &leases{}
	if l.keystone, err = url.Parse(string(spec.Keystone.AuthURL)); err != nil {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.keystone.authUrl: %v", err)
	}
	api := service.WSGI{Module: "adjust:api()", Port: catalog.Blazar.Port, HealthPath: "/healthcheck"}

	l.Plan, err = service.Descriptor{
		Service: catalog.Blazar, Settings: settings, Resource: blazar, Spec: spec.ServiceSpec, Status: &blazar.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone,

		ConfigFile: configFile, StockPath: true, Configure: l.configure, Files: service.LaunchFiles(adjustScript),

		Jobs:    []service.Job{service.Migration("blazar-db-manage", "--config-file", service.Path(configFile), "upgrade", "head")},
		Upgrade: service.Upgrade{Check: service.UpgradeCheck("blazar-status", configFile)},
		Components: []service.Component{
			api.Launched().Component(service.API, service.APIReady, spec.API),
			service.Sole("manager", "ManagerReady", spec.Manager, spec.Messaging, service.Launch("blazar-manager")...).Leading(),
		},
		Finish: []engine.Step{{Name: "free-pool", Condition: "FreePoolReady", After: []string{service.ConfigStep, steps.DependenciesStep}, Run: l.ensureFreePool}},
	}.Plan()
	return l.Plan, err
}

func (l *leases) configure(conf osloconf.File, in service.Inputs) {
	option := in.Login.Option
	conf.Set(osloconf.Default, l.CallerOptions("", "os_region_name"))
	conf.Set(osloconf.Default, osloconf.Options{
		"os_auth_protocol": l.keystone.Scheme, "os_auth_host": l.keystone.Hostname(), "os_auth_port": steps.PortOf(l.keystone),
		// With an empty prefix, Blazar would put two slashes before the version.
		"os_auth_prefix": cmp.Or(strings.Trim(l.keystone.Path, "/"), "v3"), "os_auth_version": "",
		"os_admin_username": option("username"), "os_admin_password": option("password"), "os_admin_user_domain_name": option("user_domain_name"),
		"os_admin_project_name": option("project_name"), "os_admin_project_domain_name": option("project_domain_name"),
	})
	conf.Set("manager", osloconf.Options{"plugins": osloconf.List{"physical.host.plugin", "virtual.instance.plugin", "virtual.floatingip.plugin"}})
}

// ensureFreePool creates the aggregate in which Blazar keeps its hosts between leases.
func (l *leases) ensureFreePool(ctx context.Context, p *engine.Pass) error {
	name := "freepool"
	if chosen, set := l.Override("nova", "aggregate_freepool_name"); set {
		name = fmt.Sprint(chosen)
	}
	return openstack.CallOther(ctx, p, l.Plan, catalog.Nova.Type, "", "creating Nova's aggregate "+name, func(nova *gophercloud.ServiceClient) error {
		pages, err := aggregates.List(nova).AllPages(ctx)
		if err != nil {
			return err
		}
		found, err := aggregates.ExtractAggregates(pages)
		if err != nil || slices.ContainsFunc(found, func(aggregate aggregates.Aggregate) bool { return aggregate.Name == name }) {
			return err
		}
		return aggregates.Create(ctx, nova, aggregates.CreateOpts{Name: name}).Err
	})
}
