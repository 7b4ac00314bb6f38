package lab

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/lib-common/catalog"
)

// cloudFile is a JSON list of one ControlPlane, under the lab's name for it, and whatever came with it.
type cloudFile []byte

func readCloudFile(path string) (cloudFile, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the cloud: %w", err)
	}
	cloud, err := parseCloudFile(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return cloud, nil
}

func parseCloudFile(content []byte) (cloudFile, error) {
	var others, controlPlanes []map[string]any
	decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(content), len(content))
	for number := 1; ; number++ {
		var object unstructured.Unstructured
		if err := decoder.Decode(&object.Object); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("document %d: %w", number, err)
		}
		switch {
		case object.Object == nil:
		case object.GetKind() == "" || object.GetAPIVersion() == "":
			return nil, fmt.Errorf("document %d lacks a kind or an apiVersion", number)
		case object.GetKind() == "ControlPlane" && strings.HasPrefix(object.GetAPIVersion(), "c5c3.io/"):
			object.SetName(fixture.Cloud)
			object.SetNamespace(fixture.Namespace)
			exposeDashboard(object.Object)
			controlPlanes = append(controlPlanes, object.Object)
		case object.GetKind() == "Namespace" && object.GetName() == fixture.Namespace:
			// The lab has made it, and applying it again would drop the lab's labels.
		default:
			// What the ControlPlane refers to moves with it. Cluster-wide kinds ignore the field.
			object.SetNamespace(fixture.Namespace)
			others = append(others, object.Object)
		}
	}
	if len(controlPlanes) != 1 {
		return nil, fmt.Errorf("the lab needs exactly one ControlPlane of the group c5c3.io, and found %d", len(controlPlanes))
	}
	return json.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": append(others, controlPlanes...)})
}

// exposeDashboard puts a cloud with Horizon on the loopback address, where a browser on this machine finds it and the consoles.
func exposeDashboard(plane map[string]any) {
	horizon, named, _ := unstructured.NestedMap(plane, "spec", "services", "horizon")
	if _, exposed, _ := unstructured.NestedFieldNoCopy(plane, "spec", "global", "expose"); named && horizon["enabled"] != false && !exposed {
		// The API server reports a spec.global that is no map.
		_ = unstructured.SetNestedMap(plane, map[string]any{"host": loopback, "loadBalancer": map[string]any{}}, "spec", "global", "expose")
	}
}

func (f cloudFile) hasDashboard() bool {
	return f.spec("services", "horizon") != nil && f.spec("services", "horizon", "enabled") != false && f.spec("global", "expose", "host") == loopback
}

// onRequest reports whether the lab builds a service's image and operator only for a cloud that names it.
func onRequest(name string) bool {
	return slices.ContainsFunc(catalog.All(), func(s catalog.Service) bool {
		return s.Name == name && !s.Default && !s.Optional && name != catalog.Cinder.Name
	})
}

// imageOwners name the services of images that have another name.
var imageOwners = map[string]string{"prometheus": "ceilometer", "radosgw": "swift"}

// canDoWithout takes the name of an image or of an operator.
func (f cloudFile) canDoWithout(name string) bool {
	service := cmp.Or(imageOwners[name], strings.TrimSuffix(name, operatorSuffix))
	return onRequest(service) && f.spec("services", service) == nil
}

// extras maps the images that any suite but a lean one may need to the fields with which a cloud asks for them.
var extras = map[string][]string{
	"ansible": {"dataPlane"}, "backup": {"backup", "restore"}, "ceph": {"storage"}, "cinder": {"services.cinder"},
	"postgresql": {"cortex"}, "tempest": {"tempest"}, "valkey": {"services.zaqar"},
}

func (f cloudFile) leavesOut(image string) bool {
	fields, extra := extras[image]
	return extra && !slices.ContainsFunc(fields, func(field string) bool { return f.spec(strings.Split(field, ".")...) != nil })
}

// storage is the ControlPlane's spec.storage, or nil.
func (f cloudFile) storage() any { return f.spec("storage") }

func (f cloudFile) usesPools() bool { return f.spec("compute", "hypervisorClusters") != nil }

func (f cloudFile) spec(path ...string) any {
	var list struct{ Items []map[string]any }
	if json.Unmarshal(f, &list) != nil || len(list.Items) == 0 {
		return nil
	}
	value, _, _ := unstructured.NestedFieldNoCopy(list.Items[len(list.Items)-1], append([]string{"spec"}, path...)...)
	return value
}
