package engine

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// Gauge is a figure about a resource. Its series have the labels kind, namespace and name before its own.
type Gauge struct{ desc *prometheus.Desc }

// NewGauge describes the metric c5c3_<name>.
func NewGauge(name, help string, labels ...string) Gauge {
	return Gauge{prometheus.NewDesc("c5c3_"+name, help, append([]string{"kind", "namespace", "name"}, labels...), nil)}
}

// Set gives one series of a gauge its value.
type Set func(gauge Gauge, value float64, labels ...string)

// Measure has each scrape call a function, until the step runs again or is no longer listed. It must not use the pass.
func (p *Pass) Measure(measure func(Set)) { p.measures[p.step] = append(p.measures[p.step], measure) }

// Truth is a gauge's value for yes or no.
func Truth(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

var (
	conditionGauge = NewGauge("condition", "1 while a resource's condition is true, and otherwise 0.", "condition", "reason")
	timeToReady    = prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "c5c3_time_to_ready_seconds", Help: "How long resources took to become Ready, from their creation or from when they stopped being so.",
		Buckets: prometheus.ExponentialBuckets(5, 2, 10),
	}, []string{"kind", "namespace"})
	gauges = &board{entries: map[ref]boardEntry{}}
)

func init() { metrics.Registry.MustRegister(timeToReady, gauges) }

// board holds what the last pass left for each resource.
type board struct {
	mutex   sync.Mutex
	entries map[ref]boardEntry
}

type boardEntry struct {
	conditions []metav1.Condition
	measures   map[string][]func(Set)
}

// Describe names no metric, since steps bring their own.
func (*board) Describe(chan<- *prometheus.Desc) {}

// Collect runs the measures side by side, as some of them ask a server.
func (b *board) Collect(out chan<- prometheus.Metric) {
	b.mutex.Lock()
	entries := maps.Clone(b.entries)
	b.mutex.Unlock()

	var running sync.WaitGroup
	for owner, entry := range entries {
		set := func(gauge Gauge, value float64, labels ...string) {
			metric, err := prometheus.NewConstMetric(gauge.desc, prometheus.GaugeValue, value, append([]string{owner.kind.Kind, owner.Namespace, owner.Name}, labels...)...)
			if err != nil {
				metric = prometheus.NewInvalidMetric(gauge.desc, err)
			}
			out <- metric
		}
		for _, condition := range entry.conditions {
			set(conditionGauge, Truth(condition.Status == metav1.ConditionTrue), condition.Type, condition.Reason)
		}
		for _, measure := range slices.Concat(slices.Collect(maps.Values(entry.measures))...) {
			running.Go(func() { measure(set) })
		}
	}
	running.Wait()
}

// update keeps the measures of the steps that did not run, since an outage is when they are wanted.
func (b *board) update(owner ref, resource Resource, measures map[string][]func(Set), results []result) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	entry := boardEntry{slices.Clone(resource.CommonStatus().Conditions), measures}
	if len(results) == 0 || (len(results) == 1 && results[0].step.Name == specStep) {
		entry.measures = b.entries[owner].measures
	}
	for _, r := range results {
		if before := b.entries[owner].measures[r.step.Name]; before != nil && r.outcome != nil && measures[r.step.Name] == nil {
			measures[r.step.Name] = before
		}
	}
	b.entries[owner] = entry
}

func (b *board) remove(owner ref) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	delete(b.entries, owner)
}

func (c *cluster) observeTimeToReady(before, after Resource) {
	was := meta.FindStatusCondition(before.CommonStatus().Conditions, commonv1.ConditionReady)
	if (was != nil && was.Status == metav1.ConditionTrue) || !meta.IsStatusConditionTrue(after.CommonStatus().Conditions, commonv1.ConditionReady) {
		return
	}
	since := after.GetCreationTimestamp()
	if was != nil {
		since = was.LastTransitionTime
	}
	timeToReady.WithLabelValues(c.kind.Kind, after.GetNamespace()).Observe(time.Since(since.Time).Seconds())
}
