// Package scaffold writes a first ControlPlane.
package scaffold

import (
	_ "embed"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/template"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/suggest"
)

//go:embed cloud.yaml.tmpl
var cloud string

type size struct {
	About    string
	Replicas int
	Database string
}

var sizes = map[string]size{
	"small":  {"A cloud with one pod of everything, which fits on one node.", 1, ""},
	"medium": {"A cloud that survives the loss of any one node, if the cluster has three.", 2, "20Gi"},
	"large":  {"A cloud with three pods of every API, for a cluster of three nodes or more.", 3, "100Gi"},
}

// Sizes lists the choices, from the smallest.
func Sizes() []string {
	return slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return sizes[a].Replicas - sizes[b].Replicas })
}

// Services lists the choices.
func Services() (names []string) {
	for _, s := range catalog.All() {
		if s.Serves() {
			names = append(names, s.Name)
		}
	}
	return names
}

// scaled names the components that get the size's replicas. An empty name is the service's only one.
var scaled = map[string][]string{
	"keystone": {""}, "placement": {""}, "glance": {""}, "horizon": {""}, "swift": {""},
	"nova": {"api", "metadata", "scheduler", "conductor"}, "cinder": {"api", "scheduler"}, "heat": {"api", "engine"},
	"ceilometer": {"notification"}, "mistral": {"api", "engine", "executor"},
}

type entry struct {
	Name, Comment string
	Fields        []string
}

// Write adds the wanted services, and those that they need, to the default ones.
func Write(out io.Writer, name, namespace, sizeName string, wanted []string) error {
	chosen, known := sizes[sizeName]
	if !known {
		return fmt.Errorf("unknown size %q: the sizes are %s", sizeName, strings.Join(Sizes(), ", "))
	}
	for _, name := range wanted {
		if !slices.Contains(Services(), name) {
			return fmt.Errorf("unknown service %q%s", name, suggest.Hint(suggest.Nearest(name, slices.Values(Services()))))
		}
	}
	var entries []entry
	neededBy := map[string]string{}
	for _, s := range slices.Backward(catalog.All()) {
		e := entry{Name: s.Name}
		if asked := s.Default || slices.Contains(wanted, s.Name); !s.Serves() || (!asked && neededBy[s.Name] == "") {
			continue
		} else if !asked {
			e.Comment = neededBy[s.Name] + " needs it."
		}
		for _, needed := range s.Requires {
			neededBy[needed] = s.Kind
		}
		if chosen.Replicas > 1 {
			e.scale(chosen.Replicas)
		}
		entries = slices.Insert(entries, 0, e)
	}
	return template.Must(template.New("").Parse(cloud)).Execute(out, struct {
		size
		Name, Namespace, Release string
		Services                 []entry
	}{chosen, name, namespace, string(catalog.DefaultRelease), entries})
}

func (e *entry) scale(replicas int) {
	components, listed := scaled[e.Name]
	if !listed {
		components = []string{"api"}
	}
	for _, component := range components {
		if field := fmt.Sprintf("replicas: %d", replicas); component == "" {
			e.Fields = append(e.Fields, field)
		} else {
			e.Fields = append(e.Fields, component+": {"+field+"}")
		}
	}
	if e.Name == catalog.Glance.Name {
		e.Fields = append(e.Fields, "# Its pods share a volume. Remove this if Ceph keeps the images.", "storage: {file: {accessMode: ReadWriteMany}}")
	}
}
