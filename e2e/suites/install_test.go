//go:build e2e

package suites

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	"github.com/c5c3/c5c3/e2e/internal/timeline"
)

// installKinds names the rows of what a cloud waits for. Each pod has its workload's.
var installKinds = map[string]string{
	"pods": "", "certificates.cert-manager.io": "certificates", "grants.k8s.mariadb.com": "database accounts",
	"projects.openstack.k-orc.cloud": "service project", "users.openstack.k-orc.cloud": "Keystone users",
	"endpoints.openstack.k-orc.cloud": "endpoints", "applicationcredentials.openstack.k-orc.cloud": "application credentials",
}

// waitsFor has the order of the orchestrator's steps. Any row may also wait for certificates, and for its own service.
var waitsFor = map[string][]string{
	"database accounts":       {"mariadb"},
	"keystone":                {"database accounts", "memcached"},
	"service project":         {"keystone"},
	"Keystone users":          {"keystone", "service project"},
	"endpoints":               {"Keystone users"},
	"application credentials": {"Keystone users", "endpoints"},
	"placement":               {"application credentials", "endpoints"},
	"glance":                  {"application credentials", "endpoints"},
	"neutron":                 {"application credentials", "endpoints", "rabbitmq", "ovn"},
	"nova-migrate":            {"application credentials", "endpoints", "rabbitmq"},
	"nova":                    {"application credentials", "endpoints", "rabbitmq", "placement", "glance"},
}

// install follows a cloud as it comes up: when each object appears and is done, and the CPU time of each container.
type install struct {
	started time.Time
	cancel  func()
	running sync.WaitGroup

	mutex sync.Mutex
	seen  map[string]*timeline.Span
	// These are by container ID. before is what a container had used at the start.
	containers   map[string]string
	used, before map[string]float64
}

type watched struct {
	metav1.ObjectMeta `json:"metadata"`
	Status            struct {
		Phase      string
		Conditions []struct{ Type, Status string }

		InitContainerStatuses, ContainerStatuses []struct{ ContainerID string }
	}
}

func (w watched) isDone() bool {
	if w.Labels[batchv1.JobNameLabel] != "" {
		return w.Status.Phase == "Succeeded"
	}
	return slices.ContainsFunc(w.Status.Conditions, func(c struct{ Type, Status string }) bool {
		return (c.Type == "Ready" || c.Type == "Available") && c.Status == "True"
	})
}

func (w watched) workload() string {
	owner := cmp.Or(metav1.GetControllerOfNoCopy(&w), &metav1.OwnerReference{Name: w.Name})
	if owner.Kind == "ReplicaSet" || owner.Kind == "Job" {
		return withoutDigest(owner.Name)
	}
	return owner.Name
}

func watchInstall(t *testing.T) *install {
	ctx, cancel := context.WithCancel(t.Context())
	i := &install{cancel: cancel, seen: map[string]*timeline.Span{}, containers: map[string]string{}, used: map[string]float64{}}
	for kind, row := range installKinds {
		i.running.Go(func() {
			err := kubectl.Watch(ctx, cluster, func(object watched) error {
				i.note(object, row)
				return nil
			}, kind, "--all-namespaces")
			assert.Error(t, ctx.Err(), "the watch ended early: %v", err)
		})
	}
	time.Sleep(5 * time.Second) // for the watches to start
	i.mutex.Lock()
	defer i.mutex.Unlock()
	i.before, i.started = containerCPUSeconds(), time.Now()
	i.running.Go(func() {
		// A container's cgroup goes with it, so its last moments are not counted.
		for ; ctx.Err() == nil; time.Sleep(250 * time.Millisecond) {
			maps.Copy(i.used, containerCPUSeconds())
		}
	})
	return i
}

func (i *install) note(object watched, row string) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	uid, now := string(object.UID), time.Since(i.started).Seconds()
	if row == "" {
		row = strings.TrimPrefix(object.workload(), fixture.Cloud+"-")
	}
	for _, container := range slices.Concat(object.Status.InitContainerStatuses, object.Status.ContainerStatuses) {
		i.containers[strings.TrimPrefix(container.ContainerID, "containerd://")] = object.Namespace + "/" + object.workload()
	}
	if !strings.HasPrefix(object.Namespace, fixture.Namespace) {
		return
	}
	if i.seen[uid] == nil {
		group, _, _ := strings.Cut(row, "-")
		after := waitsFor[group]
		if row == "nova-migrate" {
			after = waitsFor[row]
		}
		i.seen[uid] = &timeline.Span{Row: row, Start: now, After: append([]string{"certificates", group}, after...)}
	}
	if i.seen[uid].End == 0 && object.isDone() {
		i.seen[uid].End = now
	}
}

// stop returns the seconds since the start.
func (i *install) stop() float64 {
	seconds := time.Since(i.started).Seconds()
	i.cancel()
	i.running.Wait()
	return seconds
}

// spans ends with what the operators wait for once every pod is ready.
func (i *install) spans(total float64) (spans []timeline.Span) {
	var last float64
	for _, span := range i.seen {
		if span.End != 0 {
			spans, last = append(spans, *span), max(last, span.End)
		}
	}
	return append(spans, timeline.Span{Row: "hypervisor's registration", Start: last, End: total, After: []string{"nova"}})
}

// cpuSeconds is by namespace and workload.
func (i *install) cpuSeconds() map[string]float64 {
	seconds := map[string]float64{}
	for id, used := range i.used {
		seconds[cmp.Or(i.containers[id], id)] += used - i.before[id]
	}
	return seconds
}

// containerCPUSeconds reads each container's cgroup, and that of the node's own daemons.
func containerCPUSeconds() map[string]float64 {
	seconds := map[string]float64{}
	for _, version := range []struct {
		root, file, prefix string
		perSecond          float64
	}{{"/sys/fs/cgroup/cpuacct", "cpuacct.usage", "", 1e9}, {"/sys/fs/cgroup", "cpu.stat", "usage_usec ", 1e6}} {
		groups, _ := filepath.Glob(version.root + "/k8s.io/*[0-9a-f]") // The pattern is sound.
		for _, group := range append(groups, version.root+"/daemons") {
			text, _ := os.ReadFile(filepath.Join(group, version.file)) // The container may have ended.
			line, _, _ := strings.Cut(strings.TrimPrefix(string(text), version.prefix), "\n")
			if used, err := strconv.ParseFloat(line, 64); err == nil {
				seconds[filepath.Base(group)] = used / version.perSecond
			}
		}
	}
	return seconds
}
