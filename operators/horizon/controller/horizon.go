// Package controller runs Horizon.
package controller

import (
	"context"
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	horizonv1 "github.com/c5c3/c5c3/operators/horizon/api/v1alpha1"
)

// +kubebuilder:rbac:groups=horizon.openstack.c5c3.io,resources=horizons/status;horizons/finalizers,verbs=patch;update

const (
	settingsSection = "settings"
	// module is Django's settings, and settingsFile the values that it lays over Horizon's own.
	module, settingsFile = "c5c3_settings", "settings.json"
	secretKey            = "SECRET_KEY"
	staticRoot           = "/var/lib/openstack-dashboard/static"
)

//go:embed files/c5c3_settings.py
var settingsScript string

// Operator is the horizon operator.
func Operator() operator.Operator {
	return service.Controller[*horizonv1.Horizon]{Plan: Plan}.Operator(catalog.Horizon, horizonv1.AddToScheme)
}

// dashboard is a Horizon resource during one pass.
type dashboard struct {
	*service.Plan
	spec horizonv1.HorizonSpec
	ca   string
}

// Plan says what a Horizon resource consists of.
func Plan(horizon *horizonv1.Horizon, settings operator.Settings) (plan *service.Plan, err error) {
	spec := horizon.Spec
	if err := checkConfig(spec.Config); err != nil {
		return nil, err
	}
	d := &dashboard{spec: spec}
	web := service.WSGI{
		Module: "django.core.wsgi:get_wsgi_application()", Port: catalog.Horizon.Port, HealthPath: "/auth/login/", Threads: 8, Streams: true,
		Flags: []string{"--static-map", "/static=" + staticRoot},
	}

	d.Plan, err = service.Descriptor{
		Service: catalog.Horizon, Settings: settings, Resource: horizon, Spec: spec.ServiceSpec, Status: &horizon.Status,
		Keys: service.RandomKeys(48, "", "", secretKey),

		Prepare: []engine.Step{{Name: "keystone", Condition: service.ConfigReady, Run: d.readCA}},
		Files:   map[string]string{module + ".py": settingsScript}, Derive: d.addSettings,
		Env: []corev1.EnvVar{{Name: "DJANGO_SETTINGS_MODULE", Value: module}},

		Components: []service.Component{web.Component(service.API, service.APIReady, spec.Server)},
	}.Plan()
	return d.Plan, err
}

func checkConfig(config commonv1.Config) error {
	for _, section := range slices.Sorted(maps.Keys(config)) {
		if section != settingsSection {
			return engine.Blocked(engine.ReasonInvalidSpec, "spec.config.%s: Horizon has only the section %s", section, settingsSection)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(config[settingsSection])) {
		if name != strings.ToUpper(name) {
			return engine.Blocked(engine.ReasonInvalidSpec, "spec.config.%s.%s: Django reads only names in capitals", settingsSection, name)
		}
	}
	return nil
}

func (d *dashboard) readCA(ctx context.Context, p *engine.Pass) (err error) {
	if ref := d.spec.Keystone.CASecretRef; ref != nil {
		d.ca, err = steps.ReadCA(ctx, p, "spec.keystone.caSecretRef", ref.Name)
	}
	return err
}

func (d *dashboard) addSettings(files map[string]string, in service.Inputs) error {
	public := d.PublicURL(service.API, catalog.Horizon.Port)
	secure := strings.HasPrefix(public, "https:")
	settings := map[string]any{
		secretKey: in.Keys[secretKey], "STATIC_ROOT": staticRoot, "COMPRESS_OFFLINE": true,
		// The kubelet asks by the pod's address.
		"ALLOWED_HOSTS": []string{"*"}, "CSRF_TRUSTED_ORIGINS": []string{public}, "SESSION_COOKIE_SECURE": secure, "CSRF_COOKIE_SECURE": secure,
		"OPENSTACK_KEYSTONE_URL": d.spec.Keystone.AuthURL, "OPENSTACK_ENDPOINT_TYPE": "internalURL", "OPENSTACK_KEYSTONE_MULTIDOMAIN_SUPPORT": true,
		"OPENSTACK_KEYSTONE_DEFAULT_DOMAIN": "Default",
	}
	if region := d.spec.Keystone.Region; region != "" {
		settings["DEFAULT_SERVICE_REGIONS"] = map[string]string{"*": region}
	}
	if d.ca != "" {
		settings["OPENSTACK_SSL_CACERT"] = d.Trust("api", d.ca)
	}
	if expose := d.spec.Expose; expose != nil && expose.LoadBalancer == nil && secure && !d.spec.TLS.On() {
		settings["SECURE_PROXY_SSL_HEADER"] = []string{"HTTP_X_FORWARDED_PROTO", "https"}
	}
	for name, value := range d.spec.Config[settingsSection] {
		settings[name] = value
	}
	text, err := json.Marshal(map[string]any{
		settingsSection: settings, "cache": map[string]any{"servers": d.spec.Cache.Servers, "prefix": d.CachePrefix(), "tls": d.CacheTLS()},
	})
	files[settingsFile] = string(text)
	return err
}
