package controller

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	weigherDir      = "/etc/external-scheduler"
	weigherConfig   = "external-scheduler.conf"
	filterScheduler = "filter_scheduler"
)

//go:embed files/cortex_weigher.py
var weigherScript string

// addExternalScheduler gives the scheduler files of its own, so that no other pod rolls.
func (c *cloud) addExternalScheduler(ctx context.Context, p *engine.Pass, scheduler *workload.Component) error {
	if external := c.nova.Spec.Scheduler.ExternalScheduler; !external.Enabled {
		if external.Endpoint != "" || external.Pipeline != "" {
			p.Ignore("spec.scheduler.externalScheduler", "it is not enabled")
		}
		return nil
	}
	conf, err := osloconf.File{filterScheduler: c.externalSchedulerOptions()}.Render()
	if err != nil {
		return engine.Blocked(engine.ReasonInvalidSpec, "spec.scheduler.externalScheduler: %v", err)
	}

	container := &scheduler.Containers[0]
	container.Command = append(slices.Clip(container.Command), "--config-file", weigherDir+"/"+weigherConfig)
	pythonPath := corev1.EnvVar{Name: "PYTHONPATH", Value: workload.FilesDir + ":" + weigherDir}
	scheduler.Env = append(slices.DeleteFunc(slices.Clone(scheduler.Env), func(v corev1.EnvVar) bool { return v.Name == pythonPath.Name }), pythonPath)
	return steps.MountFiles(ctx, p, scheduler, weigherDir, map[string]string{weigherConfig: conf, "cortex_weigher.py": weigherScript})
}

// externalSchedulerOptions are read after nova.conf, so they leave out what the user has set there.
func (c *cloud) externalSchedulerOptions() osloconf.Options {
	external := c.nova.Spec.Scheduler.ExternalScheduler
	// Patched builds read the first two themselves.
	options := osloconf.Options{
		"external_scheduler_api_url": external.URL("nova"), "external_scheduler_timeout": 2, "external_scheduler_pipeline": external.Pipeline,
	}
	for option := range options {
		if _, overridden := c.Override(filterScheduler, option); overridden {
			delete(options, option)
		}
	}

	weighers := "nova.scheduler.weights.all_weighers"
	switch chosen, _ := c.Override(filterScheduler, "weight_classes"); chosen := chosen.(type) {
	case nil:
	case osloconf.List:
		weighers = strings.Join(chosen, ",")
	case osloconf.Repeat:
		weighers = strings.Join(chosen[max(len(chosen)-1, 0):], ",")
	default:
		weighers = fmt.Sprint(chosen)
	}
	// Ours is last, so that it sees the sum of the others.
	options["weight_classes"] = append(osloconf.List(strings.FieldsFunc(weighers, func(r rune) bool { return r == ',' || r == ' ' })),
		"cortex_weigher.CortexWeigher")
	return options
}
