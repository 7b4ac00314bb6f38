package controller

import (
	"context"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	schedulerDir    = "/etc/scheduler"
	schedulerConfig = "scheduler.conf"
	filterScheduler = "filter_scheduler"
	// defaultFilters are Nova's.
	defaultFilters = "ComputeFilter,ComputeCapabilitiesFilter,ImagePropertiesFilter,ServerGroupAntiAffinityFilter,ServerGroupAffinityFilter"
)

var (
	//go:embed files/cortex_weigher.py
	weigherScript string
	//go:embed files/lease_filter.py
	leaseFilterScript string
)

// completeScheduler gives the scheduler files of its own, so that no other pod rolls. They are read after nova.conf.
func (c *cloud) completeScheduler(ctx context.Context, p *engine.Pass, scheduler *workload.Component) (err error) {
	options, files := c.filterOptions(), map[string]string{}
	if len(options) > 0 {
		files["lease_filter.py"] = leaseFilterScript
	}
	if external := c.nova.Spec.Scheduler.ExternalScheduler; external.Enabled {
		maps.Copy(options, c.externalSchedulerOptions())
		files["cortex_weigher.py"] = weigherScript
	} else if external.Endpoint != "" || external.Pipeline != "" {
		p.Ignore("spec.scheduler.externalScheduler", "it is not enabled")
	}
	if len(options) == 0 {
		return nil
	}
	if files[schedulerConfig], err = (osloconf.File{filterScheduler: options}).Render(); err != nil {
		return engine.Blocked(engine.ReasonInvalidSpec, "spec.scheduler: %v", err)
	}
	pythonPath := corev1.EnvVar{Name: "PYTHONPATH", Value: workload.FilesDir + ":" + schedulerDir}
	scheduler.Env = append(slices.DeleteFunc(slices.Clone(scheduler.Env), func(v corev1.EnvVar) bool { return v.Name == pythonPath.Name }), pythonPath)
	container := &scheduler.Containers[0]
	container.Command = append(slices.Clip(container.Command), "--config-file", schedulerDir+"/"+schedulerConfig)
	return steps.MountFiles(ctx, p, scheduler, schedulerDir, files)
}

func (c *cloud) filterOptions() osloconf.Options {
	if len(c.nova.Spec.Scheduler.Filters) == 0 {
		return osloconf.Options{}
	}
	// The files' values of this option add up, but any replaces the default.
	available, enabled := osloconf.Repeat{"nova.scheduler.filters.all_filters"}, c.chosenList("enabled_filters", defaultFilters)
	for _, filter := range c.nova.Spec.Scheduler.Filters {
		available = append(available, filter.Name)
		if class := filter.Name[strings.LastIndex(filter.Name, ".")+1:]; !slices.Contains(enabled, class) {
			enabled = append(enabled, class)
		}
	}
	return osloconf.Options{"available_filters": available, "enabled_filters": enabled}
}

// externalSchedulerOptions leave out what the user has set.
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
	// Ours is last, so that it sees the sum of the others.
	options["weight_classes"] = append(c.chosenList("weight_classes", "nova.scheduler.weights.all_weighers"), "cortex_weigher.CortexWeigher")
	return options
}

// chosenList is the user's value for a list, in whichever form, or else the fallback.
func (c *cloud) chosenList(option, fallback string) osloconf.List {
	text := fallback
	switch chosen, _ := c.Override(filterScheduler, option); chosen := chosen.(type) {
	case nil:
	case osloconf.List:
		text = strings.Join(chosen, ",")
	case osloconf.Repeat:
		text = strings.Join(chosen[max(len(chosen)-1, 0):], ",")
	default:
		text = fmt.Sprint(chosen)
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
}
