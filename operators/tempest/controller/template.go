package controller

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"maps"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/report"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	defaultTag         = "43"
	defaultConcurrency = 2
	defaultTimeout     = 6 * time.Hour
	// cleanUpSeconds is how long a run that is stopped has to remove what it made.
	cleanUpSeconds = 600

	// templateAnnotation tells a Job of the current spec from an older one.
	templateAnnotation = "c5c3.io/template"
)

// defaultInclude selects the API tests that are tagged as smoke tests, and some of each plug-in that has tagged none or one.
var defaultInclude = strings.Join([]string{
	`^(tempest|\w+\.tests)\.api\..*\[.*\bsmoke\b`,
	`^tempest\.scenario\.test_dashboard_basic_ops\.`,
	`^heat_tempest_plugin\.tests\.api\.`,
	`^barbican_tempest_plugin\.tests\.api\.test_(secrets|orders|containers)\.`,
	`^octavia_tempest_plugin\.tests\.api\.v2\.(test_provider\.|.*\.test_load_balancer_(ipv4_create|delete)\[)`,
	`^manila_tempest_tests\.tests\.api\.(test_shares\.SharesCephFSTest|test_rules\.ShareCephxRulesForCephFSTest)\.`,
	`^ironic_tempest_plugin\.tests\.api\.admin\.test_(api_discovery|chassis|conductor|drivers)\.`,
	`^magnum_tempest_plugin\.tests\.api\.v1\.test_magnum_service\.`,
}, "|")

// defaultExclude names tests of Tempest 43 that cannot pass.
var defaultExclude = `\.(` + strings.Join([]string{
	// The services have since come to refuse what these ask.
	"test_credentials_create_get_update_delete", "test_update_attached_volume_with_nonexistent_volume_in_body",
	"test_task_create_fake_image_location", "test_image_web_download_import_with_bad_url",
	// These use SSH even when validation is off.
	`ServerActionsTestJSON\.test_rebuild_server`, "test_rebuild_volume_backed_server",
}, "|") + `)\[`

//go:embed runner/*.py
var runner embed.FS

func (s *suite) files(ctx context.Context, p *engine.Pass) (map[string]string, error) {
	overrides, err := osloconf.FromSpec(s.Spec.Config)
	if err != nil {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.config: %v", err)
	}
	login, err := steps.ReadLogin(ctx, p, "spec.keystone", s.Spec.Keystone)
	if err != nil {
		return nil, err
	}
	tests := s.Spec.Tests
	settings, err := json.Marshal(map[string]any{
		"dashboard": s.Spec.DashboardURL,
		"login":     login.Options, "region": s.Spec.Keystone.Region, "report": s.childMeta("-report").Name,
		// Whatever has this prefix is the run's to delete. A longer one would make names that Keystone refuses.
		"prefix":   "tpst" + engine.Digest(s.Namespace, s.Name)[:3],
		"services": tests.Services, "concurrency": cmp.Or(tests.Concurrency, defaultConcurrency),
		"includeRegex": cmp.Or(tests.IncludeRegex, defaultInclude), "excludeRegex": cmp.Or(tests.ExcludeRegex, defaultExclude),
	})
	if err != nil {
		return nil, err
	}

	files := steps.WithCA(map[string]string{"settings.json": string(settings), report.File: report.Script}, login.CA)
	scripts, _ := runner.ReadDir("runner") // Embedded files cannot be missing.
	for _, script := range scripts {
		text, _ := runner.ReadFile("runner/" + script.Name())
		files[script.Name()] = string(text)
	}
	files["overrides.conf"], err = overrides.Render()
	return files, err
}

// buildTemplate makes the Job of a run, whether on the schedule or on demand.
func (s *suite) buildTemplate(ctx context.Context, p *engine.Pass) error {
	files, err := s.files(ctx, p)
	if err != nil {
		return err
	}
	name := catalog.Tempest.Name
	component := workload.Component{
		App: name, Instance: s.Name, Name: name, Namespace: s.Namespace,
		Image: s.Spec.Image.WithDefaults(s.settings.Repository(name), defaultTag), Pods: s.Spec.Pods, Memory: "512Mi",
		Containers: []corev1.Container{{
			Command: []string{"python3", workload.FilesDir + "/run.py"},
			Env: []corev1.EnvVar{
				workload.FieldEnv("JOB_NAME", "metadata.labels['"+batchv1.JobNameLabel+"']"), workload.FieldEnv("POD_IP", "status.podIP"),
			},
		}},
	}
	if err := steps.MountFiles(ctx, p, &component, workload.FilesDir, files); err != nil {
		return err
	}

	job, timeout := component.Job(), defaultTimeout
	if s.Spec.Tests.Timeout != nil {
		timeout = s.Spec.Tests.Timeout.Duration
	}
	job.Spec.BackoffLimit, job.Spec.ActiveDeadlineSeconds = new(int32(0)), new(int64(timeout.Seconds()))
	pod := &job.Spec.Template.Spec
	pod.ServiceAccountName, pod.AutomountServiceAccountToken = s.childMeta("").Name, new(true)
	pod.TerminationGracePeriodSeconds = new(int64(cleanUpSeconds))
	// Glance's import tests download from the run's own pod, and Glance takes no port but 80 and 443.
	pod.SecurityContext.Sysctls = []corev1.Sysctl{{Name: "net.ipv4.ip_unprivileged_port_start", Value: "80"}}
	maps.Copy(job.Spec.Template.Labels, p.Labels())

	s.template = batchv1.JobTemplateSpec{Spec: job.Spec}
	s.template.Labels, s.template.Annotations = job.Spec.Template.Labels, map[string]string{templateAnnotation: engine.Digest(job.Spec)}
	return nil
}
