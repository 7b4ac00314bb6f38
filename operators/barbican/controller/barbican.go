// Package controller runs Barbican.
package controller

import (
	"context"
	"encoding/base64"
	"slices"
	"strings"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	barbicanv1 "github.com/c5c3/c5c3/operators/barbican/api/v1alpha1"
)

// +kubebuilder:rbac:groups=barbican.openstack.c5c3.io,resources=barbicans,verbs=patch
// +kubebuilder:rbac:groups=barbican.openstack.c5c3.io,resources=barbicans/status;barbicans/finalizers,verbs=patch;update

const (
	configFile, listenerFile = "barbican.conf", "listener.conf"
	// masterKey holds one key on each line. The first seals, and all open.
	masterKey = "kek"
	keyBytes  = 32
)

// Operator is the barbican operator.
func Operator() operator.Operator {
	return service.Controller[*barbicanv1.Barbican]{Plan: Plan, Teardown: teardown}.Operator(catalog.Barbican, barbicanv1.AddToScheme)
}

func teardown(barbican *barbicanv1.Barbican, _ operator.Settings) []engine.Step {
	return steps.DeleteData(barbican.Spec.DeletionPolicy, steps.SecretKind)
}

// vault is a Barbican resource during one pass.
type vault struct {
	*service.Plan
	spec barbicanv1.BarbicanSpec
}

// Plan says what a Barbican resource consists of.
func Plan(barbican *barbicanv1.Barbican, settings operator.Settings) (plan *service.Plan, err error) {
	spec := barbican.Spec
	v := &vault{spec: spec}
	api := service.WSGI{Module: "barbican.api.app:get_api_wsgi_script()", Port: catalog.Barbican.Port, HealthPath: "/healthcheck"}
	components := []service.Component{
		api.Component(service.API, service.APIReady, spec.API),
		service.Worker("worker", "WorkersReady", spec.Worker, spec.Messaging, "barbican-worker"),
	}
	if spec.Notifications != nil {
		components = append(components, service.Worker("keystone-listener", "WorkersReady", commonv1.Server{Workload: spec.KeystoneListener}, spec.Notifications.Messaging,
			"barbican-keystone-listener", "--config-file", service.Path(configFile), "--config-file", service.Path(listenerFile)))
	}

	v.Plan, err = service.Descriptor{
		Service: catalog.Barbican, Settings: settings, Resource: barbican, Spec: spec.ServiceSpec, Status: &barbican.Status,
		Database: spec.Database, Messaging: &spec.Messaging, Keystone: &spec.Keystone, Notifications: spec.Notifications,
		Keys: service.RandomKeys(keyBytes, "lose every stored secret", "SELECT id FROM kek_data WHERE deleted = 0 LIMIT 1", masterKey),

		Prepare:    []engine.Step{{Name: "master-key", Condition: service.KeysReady, After: []string{service.KeysStep}, Run: v.checkMasterKeys}},
		ConfigFile: configFile, StockPath: true, Configure: v.configure, Derive: v.addListenerFile,

		Jobs:       []service.Job{service.Migration("barbican-manage", "db", "upgrade")},
		Upgrade:    service.Upgrade{Check: service.UpgradeCheck("barbican-status", configFile)},
		Components: components,
	}.Plan()
	return v.Plan, err
}

func (v *vault) masterKeys() []string { return strings.Fields(v.Inputs.Keys[masterKey]) }

// checkMasterKeys keeps a bad key from the pods, which would start and then fail each request.
func (v *vault) checkMasterKeys(_ context.Context, p *engine.Pass) error {
	keys := v.masterKeys()
	p.Conceal(keys...)
	isBad := func(key string) bool {
		raw, err := base64.URLEncoding.DecodeString(strings.NewReplacer("+", "-", "/", "_").Replace(key))
		return err != nil || len(raw) != keyBytes
	}
	if len(keys) == 0 || slices.ContainsFunc(keys, isBad) {
		return engine.Blocked("SecretKeyInvalid", "each line of the key %q of Secret %s must be %d bytes in base 64", masterKey, v.KeysSecret(), keyBytes)
	}
	return nil
}

func (v *vault) configure(conf osloconf.File, _ service.Inputs) {
	// Without a host, each reference has the one by which its client came.
	conf.Set(osloconf.Default, osloconf.Options{"host_href": ""})
	// Its old rules give a project's members nothing, and ask for roles that no other service has.
	// oslo.policy has deprecated enforce_scope, but Barbican turns it off, and nothing else turns it on again.
	conf.Set("oslo_policy", osloconf.Options{"enforce_new_defaults": true, "enforce_scope": true})
	conf.Set("simple_crypto_plugin", osloconf.Options{masterKey: osloconf.Repeat(v.masterKeys())})
	conf.Set("queue", osloconf.Options{"enable": true, "asynchronous_workers": v.spec.Worker.Processes()})
	conf.Set("keystone_notifications", osloconf.Options{"enable": true, "topic": catalog.Barbican.Topic()})
}

// addListenerFile is needed because the listener takes notifications from the transport for calls.
func (v *vault) addListenerFile(files map[string]string, in service.Inputs) (err error) {
	if v.Notifications != nil {
		files[listenerFile], err = osloconf.File{osloconf.Default: {"transport_url": in.NotificationsURL}}.Render()
	}
	return err
}
