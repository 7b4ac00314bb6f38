package controller

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	cortexv1 "github.com/c5c3/c5c3/operators/cortex/api/v1alpha1"
)

const (
	binpack      = "kvm_binpack"
	smallerHosts = "kvm_prefer_smaller_hosts"
	softAffinity = "kvm_instance_group_soft_affinity"

	noEquivalent = "Cortex has no equivalent"
)

// cortexFilters maps Nova's filters to Cortex's.
var cortexFilters = map[cortexv1.PluginName]string{
	"AvailabilityZoneFilter":        "filter_correct_az",
	"ComputeCapabilitiesFilter":     "filter_capabilities",
	"ComputeFilter":                 "filter_status_conditions",
	"ServerGroupAffinityFilter":     "filter_instance_group_affinity",
	"ServerGroupAntiAffinityFilter": "filter_instance_group_anti_affinity",
}

// cortexWeighers maps each weigher to Cortex's, and to the resource that it looks at, if any.
var cortexWeighers = map[cortexv1.PluginName]struct {
	name, resource string
	sign           float64
}{
	// Nova's prefer the emptiest host, and bin packing the fullest.
	"RAMWeigher": {binpack, "memory", -1},
	"CPUWeigher": {binpack, "cpu", -1},

	"ServerGroupSoftAffinityWeigher":     {softAffinity, "", 1},
	"ServerGroupSoftAntiAffinityWeigher": {softAffinity, "", 1},

	binpack:      {binpack, "memory", 1},
	smallerHosts: {smallerHosts, "memory", 1},
	softAffinity: {softAffinity, "", 1},
}

// plugins are the steps of a Pipeline, each of which Cortex can hold only once, and what found no place among them.
type plugins struct {
	filters, weighers []plugin
	ignored           []ignoredField
}

func translate(pipeline cortexv1.NovaPipeline) plugins {
	var result plugins
	for _, filter := range pipeline.Filters {
		result.ignore("filters", filter.Name, result.addFilter(filter))
	}
	for _, weigher := range pipeline.Weighers {
		result.ignore("weighers", weigher.Name, result.addWeigher(weigher))
	}
	return result
}

func (p *plugins) ignore(list string, name cortexv1.PluginName, why string) {
	if why != "" {
		p.ignored = append(p.ignored, ignoredField{fmt.Sprintf("spec.pipelines.nova.%s[%s]", list, name), why})
	}
}

// addFilter leaves it to Cortex to judge the names in its own style, which vary with its version.
func (p *plugins) addFilter(filter cortexv1.Filter) (whyNot string) {
	name := cmp.Or(cortexFilters[filter.Name], string(filter.Name))
	if !strings.HasPrefix(name, "filter_") {
		return noEquivalent
	}
	if indexOf(p.filters, name) < 0 {
		p.filters = append(p.filters, plugin{Name: name})
	}
	return ""
}

func (p *plugins) addWeigher(weigher cortexv1.Weigher) (whyNot string) {
	target, known := cortexWeighers[weigher.Name]
	if !known {
		return noEquivalent
	}
	multiplier := target.sign
	if weigher.Weight != nil {
		multiplier *= *weigher.Weight
	}
	if multiplier == 0 {
		return "its weight is 0"
	}

	i := indexOf(p.weighers, target.name)
	if i < 0 {
		added := plugin{Name: target.name, Multiplier: multiplier}
		if target.resource != "" {
			added.Params = []parameter{{Key: "resourceWeights", FloatMap: map[string]float64{target.resource: math.Abs(multiplier)}}}
		}
		p.weighers = append(p.weighers, added)
		return ""
	}

	shared := &p.weighers[i]
	switch {
	case target.resource == "" && shared.Multiplier != multiplier:
		return "it shares " + target.name + " with an earlier weigher, whose weight counts"
	case math.Signbit(shared.Multiplier) != math.Signbit(multiplier):
		return "it shares " + target.name + " with an earlier weigher, and one cannot spread while the other packs"
	case target.resource != "":
		// The score is a weighted mean of the resources, so the multiplier restores their sum.
		shared.Multiplier += multiplier
		shared.Params[0].FloatMap[target.resource] += math.Abs(multiplier)
	}
	return ""
}

func indexOf(list []plugin, name string) int {
	return slices.IndexFunc(list, func(p plugin) bool { return p.Name == name })
}
