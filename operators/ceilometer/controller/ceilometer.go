// Package controller runs Ceilometer.
package controller

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/service/compute"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	ceilometerv1 "github.com/c5c3/c5c3/operators/ceilometer/api/v1alpha1"
)

// +kubebuilder:rbac:groups=ceilometer.openstack.c5c3.io,resources=ceilometers,verbs=patch
// +kubebuilder:rbac:groups=ceilometer.openstack.c5c3.io,resources=ceilometers/status;ceilometers/finalizers,verbs=patch;update

const (
	configFile   = "ceilometer.conf"
	notification = "notification"
	pollingFile  = "polling.yaml"
)

//go:embed adjust.py
var adjustScript string

// Operator is the ceilometer operator.
func Operator() operator.Operator {
	return service.Controller[*ceilometerv1.Ceilometer]{Plan: Plan, Teardown: teardown, Prunes: []schema.GroupVersionKind{steps.DaemonSetKind}}.Operator(catalog.Ceilometer, ceilometerv1.AddToScheme)
}

func teardown(ceilometer *ceilometerv1.Ceilometer, settings operator.Settings) []engine.Step {
	return append(agents.SitesOf(ceilometer, ceilometer.Spec.Hypervisors, settings).Teardown(), steps.DeleteData(ceilometer.Spec.DeletionPolicy, steps.ClaimKind)...)
}

// meters is a Ceilometer resource during one pass.
type meters struct {
	*service.Plan
	spec ceilometerv1.CeilometerSpec
}

// Plan says what a Ceilometer resource consists of.
func Plan(ceilometer *ceilometerv1.Ceilometer, settings operator.Settings) (plan *service.Plan, err error) {
	spec := ceilometer.Spec
	m := &meters{spec: spec}
	files := service.LaunchFiles(adjustScript)
	files[pollingFile] = encode(object{"sources": []object{{"name": "all", "interval": spec.Polling.IntervalSeconds, "meters": spec.Polling.Meters}}})

	m.Plan, err = service.Descriptor{
		Service: catalog.Ceilometer, Settings: settings, Resource: ceilometer, Spec: spec.ServiceSpec, Status: &ceilometer.Status,
		Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: spec.Notifications, Keys: prometheusKeys,

		Prepare:    []engine.Step{service.StoreStep(m.providePrometheus)},
		ConfigFile: configFile, StockPath: true, Configure: m.configure, Files: files, Derive: m.addPipelines,
		Accesses: []workload.Access{prometheusAccess()},

		Upgrade: service.Upgrade{Check: service.UpgradeCheck("ceilometer-status", configFile)},
		Components: []service.Component{
			service.Worker(notification, "NotificationReady", spec.Notification, spec.Messaging, service.Launch("ceilometer-agent-notification")...).Leading(),
			{Name: "central", Condition: "CentralReady", Server: commonv1.Server{Workload: commonv1.Workload{Pods: spec.Central}}, Container: poller("central")},
		},
	}.Plan()
	if err != nil {
		return nil, err
	}
	m.Finish = compute.Agent{
		Spec: spec.Compute, After: notification, Config: m.computeConfig, Containers: []corev1.Container{poller("compute")}, Mounts: []workload.Mount{compute.Libvirt()},
	}.Steps(m.Plan, agents.SitesOf(ceilometer, spec.Hypervisors, settings))
	return m.Plan, nil
}

func poller(namespace string) corev1.Container {
	return service.Started("", "ceilometer.polling.manager:AgentManager.run", "ceilometer-polling", "--config-file", service.Path(configFile), "--polling-namespaces", namespace)
}

func (m *meters) configurePolling(conf osloconf.File, login steps.Login) {
	conf.Set("service_credentials", m.ClientOptions(login))
	conf.Set("service_types", osloconf.Options{"cinder": catalog.Cinder.Type})
	conf.Set("polling", osloconf.Options{"cfg_file": service.Path(pollingFile)})
	// Here the agents send and listen. The spec's topics are for events.
	conf.Set("oslo_messaging_notifications", osloconf.Options{"topics": catalog.Ceilometer.Topic()})
}

func (m *meters) computeConfig(login steps.Login) osloconf.File {
	conf := m.BaseConfig()
	delete(conf, "oslo_messaging_notifications") // A hypervisor has no need to read what other services report.
	m.configurePolling(conf, login)
	return conf
}

func (m *meters) configure(conf osloconf.File, in service.Inputs) {
	m.configurePolling(conf, in.Login)
	conf.Set(osloconf.Default, osloconf.Options{"pipeline_cfg_file": service.Path("meter.yaml"), "event_pipeline_cfg_file": service.Path("event.yaml")})
	// A topic has one queue whatever the sender's exchange, so one of those is enough.
	conf.Set("notification", osloconf.Options{
		"workers": m.spec.Notification.Processes(), "notification_control_exchanges": catalog.Ceilometer.Name,
		"pipelines": osloconf.Repeat(slices.Sorted(maps.Keys(m.publishers()))),
	})
	if m.Notifications != nil {
		conf.Set("notification", osloconf.Options{"messaging_urls": osloconf.Repeat{in.TransportURL, in.NotificationsURL}})
	}
}

// publishers are those of each pipeline that has any.
func (m *meters) publishers() map[string][]string {
	publishers := map[string][]string{"meter": {"remotewrite://"}}
	for i := 0; m.Notifications != nil && i < len(m.Notifications.Topics); i++ {
		publishers["event"] = append(publishers["event"], "notifier://?topic="+m.Notifications.Topics[i])
	}
	return publishers
}

func (m *meters) addPipelines(files map[string]string, in service.Inputs) error {
	for kind, publishers := range m.publishers() {
		files[kind+".yaml"] = encode(object{
			"sources": []object{{"name": "all", kind + "s": []string{"*"}, "sinks": []string{"out"}}},
			"sinks":   []object{{"name": "out", "publishers": publishers}},
		})
	}
	return m.PrometheusFile(files, in)
}

type object = map[string]any

// encode writes JSON, which is YAML too.
func encode(document object) string {
	text, _ := json.Marshal(document) // It holds only texts and numbers.
	return string(text)
}
