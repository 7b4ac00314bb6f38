// Package controller runs Keystone.
package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	keystonev1 "github.com/c5c3/c5c3/operators/keystone/api/v1alpha1"
)

// +kubebuilder:rbac:groups=keystone.openstack.c5c3.io,resources=keystones,verbs=patch
// +kubebuilder:rbac:groups=keystone.openstack.c5c3.io,resources=keystones/status;keystones/finalizers,verbs=patch;update

const (
	configFile    = "keystone.conf"
	fernetDir     = "/var/lib/keystone/fernet-keys"
	credentialDir = "/var/lib/keystone/credential-keys"

	bootstrapReady = "BootstrapReady"
)

// Operator is the keystone operator.
func Operator() operator.Operator {
	return service.Controller[*keystonev1.Keystone]{Plan: Plan, Teardown: teardown}.Operator(catalog.Keystone, keystonev1.AddToScheme)
}

func teardown(keystone *keystonev1.Keystone, _ operator.Settings) []engine.Step {
	return steps.DeleteData(keystone.Spec.DeletionPolicy, steps.SecretKind)
}

// Plan says what a Keystone resource consists of.
func Plan(keystone *keystonev1.Keystone, settings operator.Settings) (*service.Plan, error) {
	spec := keystone.Spec
	// One thread: Keystone's middleware keeps the caller's token in a field that threads would share.
	api := service.WSGI{Module: "keystone.wsgi.api:application", Port: catalog.Keystone.Port, HealthPath: "/v3"}
	plan, err := service.Descriptor{
		Service: catalog.Keystone, Settings: settings, Resource: keystone, Spec: spec.ServiceSpec, Status: &keystone.Status.ServiceStatus,
		Database: spec.Database, Notifications: spec.Notifications,

		ConfigFile: configFile, Configure: configure,
		Env: []corev1.EnvVar{{Name: "OS_KEYSTONE_CONFIG_DIR", Value: workload.FilesDir}},
		// Mounted by fixed names: Keystone reads its keys for each request, so a rotation restarts nothing.
		Mounts: []workload.Mount{
			workload.SecretMount("fernet-keys", fernetDir, fernetSecret(keystone)),
			workload.SecretMount("credential-keys", credentialDir, credentialSecret(keystone)),
		},

		Jobs:       []service.Job{service.Migration(manage("db_sync")...)},
		Upgrade:    service.Upgrade{Check: service.UpgradeCheck("keystone-status", configFile), Expand: manage("db_sync", "--expand")},
		Components: []service.Component{api.Component(service.API, service.APIReady, spec.Server)},
	}.Plan()
	if err != nil {
		return nil, err
	}

	policy, err := newRotationPolicy(spec.Fernet, plan.Override)
	if err != nil {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "%v", err)
	}
	plan.Prepare = []engine.Step{fernetKeys(keystone, policy), credentialKeys(keystone)}
	if spec.Bootstrap != nil {
		addBootstrap(plan, *spec.Bootstrap)
	}
	return plan, nil
}

func configure(conf osloconf.File, _ service.Inputs) {
	// The first two warn on every login: about the mode of a Secret's directory, and about bcrypt's limit.
	conf.Set(osloconf.Default, osloconf.Options{"default_log_levels": osloconf.List{
		"keystone.common.fernet_utils=ERROR", "keystone.common.password_hashing=ERROR",
		"sqlalchemy=WARN", "stevedore=WARN", "keystonemiddleware=WARN", "oslo.cache=INFO", "oslo_policy=INFO", "dogpile=INFO",
	}})
	conf.Set("fernet_tokens", osloconf.Options{"key_repository": fernetDir})
	conf.Set("fernet_receipts", osloconf.Options{"key_repository": fernetDir})
	conf.Set("credential", osloconf.Options{"key_repository": credentialDir})
}

func manage(arguments ...string) []string {
	return append([]string{"keystone-manage", "--config-file", service.Path(configFile)}, arguments...)
}

// addBootstrap passes everything in variables, so that no value is seen in a process list or taken for a flag.
func addBootstrap(plan *service.Plan, bootstrap keystonev1.Bootstrap) {
	ref := bootstrap.AdminPasswordSecretRef
	url, publicURL := plan.Endpoint()+catalog.Keystone.Path, plan.PublicURL(service.API, catalog.Keystone.Port)+catalog.Keystone.Path
	env := []corev1.EnvVar{
		{Name: "OS_BOOTSTRAP_USERNAME", Value: bootstrap.AdminUser},
		{Name: "OS_BOOTSTRAP_REGION_ID", Value: bootstrap.Region},
		{Name: "OS_BOOTSTRAP_PUBLIC_URL", Value: publicURL},
		{Name: "OS_BOOTSTRAP_INTERNAL_URL", Value: url},
		{Name: "OS_BOOTSTRAP_PASSWORD", ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{
			LocalObjectReference: corev1.LocalObjectReference{Name: string(ref.Name)}, Key: ref.Key,
		}}},
	}

	var password string
	plan.Prepare = append(plan.Prepare, engine.Step{Name: "admin-password", Condition: bootstrapReady, Run: func(ctx context.Context, p *engine.Pass) (err error) {
		password, err = steps.ReadSecretKey(ctx, p, "spec.bootstrap.adminPasswordSecretRef", ref)
		return err
	}})
	plan.Jobs = append(plan.Jobs, service.Job{
		Name: "bootstrap", Condition: bootstrapReady, Command: manage("bootstrap"), Env: env, Seeds: true,
		Input: func() any { return []string{bootstrap.AdminUser, bootstrap.Region, url, publicURL, password} },
	})
}
