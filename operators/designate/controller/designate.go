// Package controller runs Designate.
package controller

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	designatev1 "github.com/c5c3/c5c3/operators/designate/api/v1alpha1"
)

// +kubebuilder:rbac:groups=designate.openstack.c5c3.io,resources=designates/status;designates/finalizers,verbs=patch;update

const (
	configFile            = "designate.conf"
	central, worker, mdns = "central", "worker", "mdns"
	workersReady          = "WorkersReady"
)

// Operator is the designate operator.
func Operator() operator.Operator {
	return service.Controller[*designatev1.Designate]{Plan: Plan, Prunes: []schema.GroupVersionKind{steps.StatefulSetKind}}.Operator(catalog.Designate, designatev1.AddToScheme)
}

// zones is a Designate resource during one pass.
type zones struct {
	*service.Plan
	spec designatev1.DesignateSpec
	// These are the addresses of mDNS and of each BIND. BIND takes no name for the first, and a name in a pool fails on its way to central.
	primary     string
	secondaries []string
	// volumes tells whether a name server has lost its zones.
	volumes []any
}

// Plan says what a Designate resource consists of.
func Plan(designate *designatev1.Designate, settings operator.Settings) (plan *service.Plan, err error) {
	spec := designate.Spec
	if spec.Sink != nil && spec.Notifications == nil {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.sink needs spec.notifications")
	}
	z := &zones{spec: spec}
	api := service.WSGI{Module: "designate.api.wsgi:init_application()", Port: catalog.Designate.Port, HealthPath: "/healthcheck"}
	primary := z.daemon(mdns, spec.MDNS.Workload)
	primary.Container = workload.Checked("", workload.TCPCheck(mdnsPort), primary.Container.Command...)
	components := []service.Component{
		api.Component(service.API, service.APIReady, spec.API),
		z.daemon(central, spec.Central).Leading(), z.daemon(worker, spec.Worker), z.daemon("producer", spec.Producer), primary,
	}
	if spec.Sink != nil {
		components = append(components, z.daemon("sink", spec.Sink.Workload))
	}
	pools := engine.Step{Name: "pools", Condition: nameserversReady, After: []string{central, worker, mdns, "primary"}, Run: z.updatePools}
	if spec.PoolsSecretRef == nil {
		components = append(components, service.Component{Name: nameserver, Condition: nameserversReady, Run: z.runNameservers})
		pools.After = append(pools.After, nameserver)
	}

	own := []workload.Peer{workload.Apps(catalog.Designate.Name)}
	z.Plan, err = service.Descriptor{
		Service: catalog.Designate, Settings: settings, Resource: designate, Spec: spec.ServiceSpec, Status: &designate.Status,
		Database: spec.Database, DatabaseSection: "storage:sqlalchemy", Messaging: &spec.Messaging, Keystone: &spec.Keystone,
		Notifications: spec.Notifications, Coordination: spec.Coordination, Keys: service.RandomKeys(32, "", "", rndcKey),

		ConfigFile: configFile, StockPath: true, Configure: z.configure, Derive: addRNDCKey,
		Accesses: []workload.Access{
			{Ports: []int32{dnsPort}, UDP: true, Anyone: true}, {Ports: []int32{mdnsPort}, UDP: true, From: own}, {Ports: []int32{rndcPort}, From: own},
		},

		Jobs:       []service.Job{service.Migration("designate-manage", "database", "sync")},
		Upgrade:    service.Upgrade{Check: service.UpgradeCheck("designate-status", configFile)},
		Components: components,
		Finish:     []engine.Step{{Name: "primary", Condition: nameserversReady, Run: z.exposePrimary}, pools},
	}.Plan()
	return z.Plan, err
}

func (z *zones) daemon(name string, scale commonv1.Workload) service.Component {
	return service.Worker(name, workersReady, commonv1.Server{Workload: scale}, z.spec.Messaging, "designate-"+name)
}

func (z *zones) configure(conf osloconf.File, _ service.Inputs) {
	conf.Set(osloconf.Default, osloconf.Options{"state_path": "/tmp", "root_helper": "env"}) // It asks for root to run rndc.
	conf.Set("service:api", osloconf.Options{"quotas_verify_project_id": true})
	conf.Set("keystone", z.CallerOptions("cafile", "region_name"))
	conf.Set("keystone", osloconf.Options{"valid_interfaces": "internal"})
	conf.Set("network_api:neutron", z.CallerOptions("ca_certificates_file", ""))
	conf.Set("network_api:neutron", osloconf.Options{"endpoint_type": "internalURL"})
	// A change shows within a second, and the default waits for five and then fifteen.
	conf.Set("service:worker", osloconf.Options{"poll_delay": 2, "poll_retry_interval": 3, "poll_max_retries": 50})
	if sink := z.spec.Sink; sink != nil {
		conf.Set("service:sink", osloconf.Options{"enabled_notification_handlers": osloconf.ListOf(sink.Handlers)})
		for _, handler := range sink.Handlers {
			conf.Set("handler:"+string(handler), osloconf.Options{"zone_id": sink.ZoneID, "notification_topics": catalog.Designate.Topic()})
		}
		conf.Set("handler:nova_fixed", osloconf.Options{"formatv4": "%(hostname)s.%(zone)s", "formatv6": "%(hostname)s.%(zone)s"})
		conf.Set("handler:neutron_floatingip", osloconf.Options{"formatv4": "%(octet0)s-%(octet1)s-%(octet2)s-%(octet3)s.%(zone)s"})
	}
}
