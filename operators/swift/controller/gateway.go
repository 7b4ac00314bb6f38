package controller

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	gatewayImage, gatewayTag = "radosgw", "18.2"
	cephDir, zone            = "/etc/ceph", "main"
	zoneScript, passwordFile = "create_zone.py", "keystone-password"
)

//go:embed files/create_zone.py
var createZone string

func (s *store) describeGateway(d *service.Descriptor) {
	d.Spec.Image = s.spec.Image.WithDefaults(d.Settings.Repository(gatewayImage), gatewayTag)
	pool := &ceph.Pool{RBD: *s.spec.RGW, Field: "spec.rgw"}

	api := s.front(d)
	api.Prepare = engine.InTurn([]string{service.ConfigStep, steps.DependenciesStep},
		engine.Step{Name: "ceph", Condition: ceph.Connected, Run: func(ctx context.Context, p *engine.Pass) error {
			return cmp.Or(pool.Check(ctx, p, s.Helper("ceph", s.spec.Pods)), s.guardPool(pool))
		}},
		engine.Step{Name: "zone", Condition: storageReady, Run: func(ctx context.Context, p *engine.Pass) error {
			job := s.Helper("zone", s.spec.Pods)
			job.Containers = []corev1.Container{{Command: []string{"python3", cephDir + "/" + zoneScript, pool.Login.User, zone, string(pool.Pool)}}}
			if err := s.mountCeph(ctx, p, &job, pool); err != nil {
				return err
			}
			return steps.RunJob(ctx, p, job, engine.Digest(pool.Place(), s.Image.Reference()))
		}})
	api.Complete = func(ctx context.Context, p *engine.Pass, pod *workload.Component) error {
		pod.InitContainers[0].Command = []string{"radosgw", "--foreground", "--id", pool.Login.User}
		// It has no option for Keystone's CA.
		if ca := s.Inputs.Login.CA; ca != "" {
			if err := steps.MountFiles(ctx, p, pod, "/etc/ssl/certs", map[string]string{"ca-certificates.crt": ca}); err != nil {
				return err
			}
		}
		return s.mountCeph(ctx, p, pod, pool)
	}
	d.Components = []service.Component{api}
}

// guardPool cannot tell whether a pool holds objects, and so takes it that it does.
func (s *store) guardPool(pool *ceph.Pool) error {
	const record = "pool"
	if before := s.Status.Completed[record]; before != "" && before != pool.Place() {
		return engine.Blocked(steps.ReasonDataAtRisk, "spec.rgw cannot change while the objects are %s: set it back, or remove the service first", before)
	} else if pool.Passed {
		s.Status.Complete(record, pool.Place())
	}
	return nil
}

// quoteCeph keeps a value from starting a comment. Ceph still expands its own $names.
func quoteCeph(value string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value) + `"`
}

func (s *store) mountCeph(ctx context.Context, p *engine.Pass, pod *workload.Component, pool *ceph.Pool) error {
	login := s.Inputs.Login
	options := osloconf.Options{
		"rgw_frontends": fmt.Sprintf("beast endpoint=%s:%d", backendHost, backendPort), "rgw_zone": zone, "rgw_zonegroup": zone,
		"log_to_file": false, "log_to_stderr": true, "run_dir": "/tmp", "rgw_data": "/tmp", "rgw_thread_pool_size": 64, "rgw_trust_forwarded_https": true,
		// The same addresses as Swift's own, for which it must not serve S3.
		"rgw_enable_apis": "swift", "rgw_swift_url_prefix": "/", "rgw_swift_account_in_url": true, "rgw_swift_versioning_enabled": true,

		"rgw_keystone_url": strings.TrimSuffix(strings.TrimSuffix(string(s.Keystone.AuthURL), "/"), catalog.Keystone.Path), "rgw_keystone_api_version": 3,
		"rgw_keystone_admin_user": login.Option("username"), "rgw_keystone_admin_password_path": cephDir + "/" + passwordFile,
		"rgw_keystone_admin_project": login.Option("project_name"), "rgw_keystone_admin_domain": login.Option("user_domain_name"),
		"rgw_keystone_accepted_roles": "admin,member", "rgw_keystone_implicit_tenants": true,
	}
	for _, kind := range []string{"realm", "period", "zonegroup", "zone"} {
		options["rgw_"+kind+"_root_pool"] = string(pool.Pool) + ":root"
	}
	own, err := s.render(osloconf.File{"global": options}, quoteCeph, func(section string) bool { return section == "global" })
	if err != nil {
		return err
	}
	files := pool.Login.Files(cephDir, ceph.Alias)
	files[ceph.Alias+".conf"] += strings.TrimPrefix(own, "[global]\n")
	files[passwordFile], files[zoneScript] = login.Option("password"), createZone
	return steps.MountFiles(ctx, p, pod, cephDir, files)
}
