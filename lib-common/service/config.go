package service

import (
	"context"
	"maps"

	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/steps"
)

const (
	policyFile  = "policy.yaml"
	authSection = "keystone_authtoken"
)

func (plan *Plan) writeFiles(ctx context.Context, p *engine.Pass) error {
	if plan.Spec.Cache.Backend != "" && !plan.OsloCache {
		p.Ignore("spec.cache.backend", plan.Service.Kind+" caches tokens only, and has no choice of back end for them")
	}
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

// Render returns the files of the service's Jobs and components, from the spec and Inputs alone.
func (plan *Plan) Render() (map[string]string, error) {
	conf := plan.BaseConfig()
	conf.Set(plan.DatabaseSection, plan.Inputs.DatabaseOptions(plan.Database.Database))
	plan.configureAuth(conf)

	files := map[string]string{loginFile: loginFileText(plan.Inputs.Database)}
	plan.configureCache(conf, files)
	if plan.Coordination != nil {
		conf.Set("coordination", osloconf.Options{"backend_url": plan.Inputs.CoordinationURL})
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
	plan.Configure(conf, plan.Inputs)
	conf.Merge(plan.overrides)
	maps.Copy(files, plan.Files)
	return withConfig(files, plan.ConfigFile, conf)
}

// RenderAgent returns an agent's files: its configuration under the user's overrides, but never a database's.
func (plan *Plan) RenderAgent(name string, conf osloconf.File) (map[string]string, error) {
	conf.Merge(plan.overrides)
	for _, section := range []string{plan.DatabaseSection, "api_database"} {
		delete(conf, section)
	}
	return withConfig(map[string]string{}, name, conf)
}

func withConfig(files map[string]string, name string, conf osloconf.File) (map[string]string, error) {
	text, err := conf.Render()
	if err != nil {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "%s cannot be written: %v", name, err)
	}
	files[name] = text
	return files, nil
}

// BaseConfig holds what the service's components and agents have in common.
func (plan *Plan) BaseConfig() osloconf.File {
	conf := osloconf.File{}
	if plan.Messaging != nil {
		conf.Set(osloconf.Default, osloconf.Options{"transport_url": plan.Inputs.TransportURL})
		conf.Set("oslo_concurrency", osloconf.Options{"lock_path": "/tmp"})
		// Replicated queues from the start: a queue's type cannot change once it exists.
		conf.Set("oslo_messaging_rabbit", osloconf.Options{
			"rabbit_quorum_queue": true, "rabbit_transient_quorum_queue": true, "use_queue_manager": true,
			"rabbit_stream_fanout": true, "rabbit_qos_prefetch_count": 1,
		})
	}
	return conf
}

func (plan *Plan) configureAuth(conf osloconf.File) {
	if plan.Keystone == nil {
		return
	}
	conf.Set(authSection, plan.ClientOptions(plan.Inputs.Login))
	conf.Set(authSection, osloconf.Options{
		"www_authenticate_uri": plan.Keystone.AuthURL, "interface": "internal",
		"service_type": plan.Service.Type, "service_token_roles_required": true,
	})
}

// ClientOptions are the options of a section through which the service calls another: the login, if any, and the region.
func (d Descriptor) ClientOptions(login osloconf.Options) osloconf.Options {
	options := osloconf.Options{}
	maps.Copy(options, login)
	if d.Keystone.Region != "" {
		options["region_name"] = d.Keystone.Region
	}
	return options
}

// Override returns the user's value for an option.
func (plan *Plan) Override(section, option string) (any, bool) {
	value, found := plan.overrides[section][option]
	return value, found
}
