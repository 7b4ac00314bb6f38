// Package bundle writes what someone needs to help with a cloud, and no secret.
package bundle

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/cli/internal/kube"
	"github.com/c5c3/c5c3/cli/internal/redact"
	ours "github.com/c5c3/c5c3/cli/internal/schema"
	"github.com/c5c3/c5c3/cli/internal/screen"
	"github.com/c5c3/c5c3/cli/internal/status"
	"github.com/c5c3/c5c3/lib-common/steps"
)

type archive struct {
	*kube.Cluster
	files    *tar.Writer
	redactor *redact.Redactor
	logLines int64
	// gaps are what could not be read. err is the first failed write.
	gaps []string
	err  error
}

// Write returns what it could not read, which the archive also lists.
func Write(ctx context.Context, out io.Writer, cluster *kube.Cluster, subject *unstructured.Unstructured, logLines int64) (gaps []string, err error) {
	secrets, redactor, err := cluster.Secrets(ctx)
	if err != nil {
		return nil, fmt.Errorf("the Secrets have to be read, to keep their values out of the archive: %w", err)
	}
	zipped := gzip.NewWriter(out)
	a := &archive{Cluster: cluster, files: tar.NewWriter(zipped), redactor: redactor, logLines: logLines}

	// Resources come first, since a spec may hold a secret that a log repeats.
	a.addResources(ctx)
	var names []string
	for _, secret := range secrets {
		names = append(names, fmt.Sprintf("%s/%s: %s\n", secret.Namespace, secret.Name, strings.Join(slices.Sorted(maps.Keys(secret.Data)), ", ")))
	}
	a.add("secrets.txt", strings.Join(names, ""))
	if report, err := status.Of(ctx, cluster, subject); a.ok("the status", err) {
		a.add("status.txt", redactor.Text(report.Text(screen.Of(io.Discard))))
	}
	for _, namespace := range cluster.Namespaces() {
		a.addLogs(ctx, client.InNamespace(namespace))
	}
	a.addLogs(ctx, kube.OurDeployments)
	if len(a.gaps) > 0 {
		a.add("missing.txt", redactor.Text(strings.Join(a.gaps, "\n")+"\n"))
	}
	return a.gaps, errors.Join(ctx.Err(), a.err, a.files.Close(), zipped.Close())
}

func (a *archive) ok(what string, err error) bool {
	if err != nil {
		a.gaps = append(a.gaps, what+": "+err.Error())
	}
	return err == nil
}

func (a *archive) add(name, content string) {
	if a.err == nil {
		a.err = a.files.WriteHeader(&tar.Header{Name: path.Join("c5c3-bundle", name), Mode: 0o600, Size: int64(len(content)), ModTime: time.Now()})
	}
	if a.err == nil {
		_, a.err = io.WriteString(a.files, content)
	}
}

// kinds leaves out ConfigMaps, in which others keep what they like.
func (a *archive) kinds() []schema.GroupVersionKind {
	var kinds []schema.GroupVersionKind
	for _, group := range ours.Groups() {
		for _, kind := range ours.KindsIn(group) {
			if kind.Namespaced {
				kinds = append(kinds, kind.GroupVersionKind)
			}
		}
	}
	for _, operator := range kube.Operators() {
		for _, kind := range operator.Kinds {
			if mapping, err := a.RESTMapper().RESTMapping(schema.GroupKind{Group: operator.Group, Kind: kind}); err == nil && !operator.IsOurs() {
				kinds = append(kinds, mapping.GroupVersionKind)
			}
		}
	}
	return append(kinds, core("Pod"), core("Event"), steps.ServiceKind, steps.ClaimKind, steps.DeploymentKind, steps.StatefulSetKind, steps.DaemonSetKind,
		steps.JobKind, steps.NetworkPolicyKind)
}

func core(kind string) schema.GroupVersionKind { return corev1.SchemeGroupVersion.WithKind(kind) }

func (a *archive) addResources(ctx context.Context) {
	for _, kind := range a.kinds() {
		for _, namespace := range a.Namespaces() {
			a.addKind(ctx, namespace, kind, client.InNamespace(namespace))
		}
	}
	a.addKind(ctx, "cluster", core("Node"))
	a.addKind(ctx, "cluster", kube.ControlPlaneKind.GroupVersion().WithKind("HypervisorPool"))
	a.addKind(ctx, "operators", steps.DeploymentKind, kube.OurDeployments)
}

func (a *archive) addKind(ctx context.Context, dir string, kind schema.GroupVersionKind, opts ...client.ListOption) {
	objects, err := a.All(ctx, kind, opts...)
	if !a.ok(kind.Kind+" in "+dir, err) || len(objects) == 0 {
		return
	}
	var documents []string
	for _, object := range objects {
		a.redactor.Object(object.Object) // A status may quote a later field.
		if text, err := yaml.Marshal(a.redactor.Object(object.Object)); a.ok(object.GetName(), err) {
			documents = append(documents, string(text))
		}
	}
	a.add(path.Join(dir, strings.ToLower(kind.GroupKind().String())+".yaml"), strings.Join(documents, "---\n"))
}

func (a *archive) addLogs(ctx context.Context, of client.ListOption) {
	var pods corev1.PodList
	a.ok("the list of pods", a.List(ctx, &pods, of))
	for i := range pods.Items {
		pod := &pods.Items[i]
		for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
			for suffix, previous := range map[string]bool{".log": false, ".previous.log": true} {
				if (previous && container.RestartCount == 0) || (!previous && container.State.Waiting != nil) {
					continue
				}
				name := path.Join(pod.Namespace, "logs", pod.Name, container.Name+suffix)
				if text, err := a.Log(ctx, pod, container.Name, previous, a.logLines); a.ok(name, err) {
					a.add(name, a.redactor.Text(text))
				}
			}
		}
	}
}
