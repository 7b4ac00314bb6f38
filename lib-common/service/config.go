package service

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	policyFile  = "policy.yaml"
	authSection = "keystone_authtoken"
)

func (plan *Plan) writeFiles(ctx context.Context, p *engine.Pass) error {
	if err := plan.readInputs(ctx, p); err != nil {
		return err
	}
	files, err := plan.Render()
	if err != nil {
		return err
	}
	plan.filesSecret, err = steps.Files(ctx, p, plan.Resource.GetNamespace(), plan.Resource.GetName()+"-config", files)
	return err
}

// warnOfOptions refuses nothing, since a custom image may have more options.
func (plan *Plan) warnOfOptions(_ context.Context, p *engine.Pass) error {
	for _, finding := range osloconf.KnownTo(plan.Service.Name).Check(plan.overrides) {
		if !finding.Deprecated {
			p.Warn(commonv1.ConditionOptionsUnknown, "NotInImage", "spec.config."+finding.String())
		}
	}
	return nil
}

// Render returns the files of the service's Jobs and components, from the spec and Inputs alone.
func (plan *Plan) Render() (map[string]string, error) {
	conf := plan.BaseConfig()
	plan.configureAuth(conf)

	files := map[string]string{drainFile: drainScript}
	if slices.ContainsFunc(plan.Components, func(c Component) bool { return c.streams }) {
		files[uploadsFile] = uploadsScript
	}
	if plan.Messaging != nil {
		files[workload.ConnectedFile] = workload.ConnectedScript
	}
	if plan.hasDatabase() {
		conf.Set(plan.DatabaseSection, plan.Inputs.DatabaseOptions(plan.Database.Database))
		files[loginFile] = loginFileText(plan.Inputs.Database)
	}
	if ca := plan.Inputs.Database.CA; ca != "" {
		// Here and not in the URL, which Nova stores in a table. From here PyMySQL also checks the host's name.
		files[loginFile] += "ssl-ca = " + plan.Trust("database", ca) + "\n"
	}
	if expose := plan.Spec.Expose; expose != nil && expose.LoadBalancer == nil {
		conf.Set("oslo_middleware", osloconf.Options{"enable_proxy_headers_parsing": true})
	}
	plan.configureCache(conf, files)
	if plan.Coordination != nil {
		conf.Set("coordination", osloconf.Options{"backend_url": coordinationURL(plan.Inputs.Valkey, plan.TrustIfAny("coordination", plan.Inputs.Valkey.CA))})
	}
	rules := map[string]string{}
	maps.Copy(rules, plan.Policy)
	maps.Copy(rules, plan.Spec.Policy)
	if len(rules) > 0 {
		policy, err := yaml.Marshal(rules)
		if err != nil {
			return nil, err
		}
		files[policyFile] = string(policy)
		conf.Set("oslo_policy", osloconf.Options{"policy_file": Path(policyFile)})
	}
	if plan.Configure != nil {
		plan.Configure(conf, plan.Inputs)
	}
	conf.Merge(plan.overrides)
	maps.Copy(files, plan.Files)
	if plan.Derive != nil {
		if err := plan.Derive(files, plan.Inputs); err != nil {
			return nil, err
		}
	}
	return plan.withConfig(files, plan.ConfigFile, conf)
}

// RenderAgent returns an agent's files: its configuration under the user's overrides, but never a database's.
func (plan *Plan) RenderAgent(name string, conf osloconf.File) (map[string]string, error) {
	conf.Merge(plan.overrides)
	for _, section := range []string{plan.DatabaseSection, "api_database"} {
		delete(conf, section)
	}
	return plan.withConfig(map[string]string{}, name, conf)
}

// withConfig adds the main file, and the CAs that any file names.
func (plan *Plan) withConfig(files map[string]string, name string, conf osloconf.File) (map[string]string, error) {
	text, err := conf.Render()
	if err != nil {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "%s cannot be written: %v", name, err)
	}
	if name != "" {
		files[name] = text
	}
	if plan.Upgrade.Restart && plan.Mixed() {
		files["mixed-releases"] = "Pods restart when this file goes.\n"
	}
	all := strings.Join(slices.Collect(maps.Values(files)), "\n")
	for file, ca := range plan.authorities {
		if strings.Contains(all, Path(file)) {
			files[file] = ca
		}
	}
	return files, nil
}

// BaseConfig holds what the service's components and agents have in common.
func (plan *Plan) BaseConfig() osloconf.File {
	conf := osloconf.File{}
	if plan.Messaging != nil {
		conf.Set(osloconf.Default, osloconf.Options{"transport_url": plan.Inputs.TransportURL})
		conf.Set("oslo_concurrency", osloconf.Options{"lock_path": "/tmp"})
	}
	if plan.Notifications != nil {
		// By default a request would wait for as long as the broker is down.
		conf.Set("oslo_messaging_notifications", osloconf.Options{"transport_url": plan.Inputs.NotificationsURL, "retry": 1})
		if topics := plan.Notifications.Topics; len(topics) > 0 {
			conf.Set("oslo_messaging_notifications", osloconf.Options{"driver": "messagingv2", "topics": osloconf.List(topics)})
		}
	}
	if plan.Messaging != nil || plan.Notifications != nil {
		// Replicated queues from the start: a queue's type cannot change once it exists.
		conf.Set("oslo_messaging_rabbit", osloconf.Options{
			"rabbit_quorum_queue": true, "rabbit_transient_quorum_queue": true, "use_queue_manager": true,
			"rabbit_stream_fanout": true, "rabbit_qos_prefetch_count": 1,
		})
		if ca := plan.Inputs.brokerCA; ca != "" {
			conf.Set("oslo_messaging_rabbit", osloconf.Options{"ssl": true, "ssl_ca_file": plan.Trust("messaging", ca), "ssl_enforce_hostname_verification": true})
		}
	}
	return conf
}

func (plan *Plan) configureAuth(conf osloconf.File) {
	if plan.Keystone == nil || plan.Service.NoAPI {
		return
	}
	conf.Set(authSection, plan.ClientOptions(plan.Inputs.Login))
	conf.Set(authSection, osloconf.Options{
		"www_authenticate_uri": plan.Keystone.AuthURL, "interface": "internal",
		"service_type": plan.Service.Type, "service_token_roles_required": true,
	})
}

// LoginOptions are the options with which a section logs in.
func (plan *Plan) LoginOptions(login steps.Login) osloconf.Options {
	options := osloconf.Options{}
	maps.Copy(options, login.Options)
	if login.CA != "" {
		options["cafile"] = plan.Trust("api", login.CA)
	}
	return options
}

// ClientOptions are the options of a section through which the service calls another: the login and the region.
func (plan *Plan) ClientOptions(login steps.Login) osloconf.Options {
	options := plan.LoginOptions(login)
	if plan.Keystone.Region != "" {
		options["region_name"] = plan.Keystone.Region
	}
	return options
}

// CallerOptions are for a client that takes the caller's token, and has its own names for the options with the CA and the region.
func (plan *Plan) CallerOptions(caOption, regionOption string) osloconf.Options {
	options := osloconf.Options{}
	if ca := plan.Inputs.Login.CA; ca != "" && caOption != "" {
		options[caOption] = plan.Trust("api", ca)
	}
	if plan.Keystone.Region != "" && regionOption != "" {
		options[regionOption] = plan.Keystone.Region
	}
	return options
}

// PrometheusFile adds prometheus.json, for Derive: the server's url, username and password. Launch trusts its CA.
func (plan *Plan) PrometheusFile(files map[string]string, in Inputs) error {
	server := in.Prometheus
	if server.CA != "" {
		files[catalog.Metrics+"-"+steps.CAKey] = server.CA
	}
	text, err := json.Marshal(map[string]string{"url": server.URL.String(), "username": server.Username, "password": server.Password})
	files["prometheus.json"] = string(text)
	return err
}

// UseKeyManager has Castellan find Barbican in the catalog, whenever the cloud has one.
func (plan *Plan) UseKeyManager(conf osloconf.File) {
	conf.Set("barbican", plan.CallerOptions("verify_ssl_path", "barbican_region_name"))
	conf.Set("barbican", osloconf.Options{"auth_endpoint": plan.Keystone.AuthURL, "barbican_endpoint_type": "internal"})
}

// Overrides are the user's, for a service with further files.
func (plan *Plan) Overrides() osloconf.File { return plan.overrides }

// Override returns the user's value for an option.
func (plan *Plan) Override(section, option string) (any, bool) {
	value, found := plan.overrides[section][option]
	return value, found
}
