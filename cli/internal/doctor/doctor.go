// Package doctor checks that a cluster has what a cloud needs.
package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/version"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/cli/internal/kube"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/operator"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
	orchestrator "github.com/c5c3/c5c3/orchestrator/controller"
)

// Verdict is a check's result.
type Verdict string

// The verdicts.
const (
	Pass Verdict = "Pass"
	Warn Verdict = "Warn"
	Fail Verdict = "Fail"
)

// Check is one thing that was looked at.
type Check struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Message string  `json:"message"`
}

var testedKubernetes = version.MajorMinor(1, 34)

// Examine checks for what this cloud needs.
func Examine(ctx context.Context, cluster *kube.Cluster, plane *c5c3v1.ControlPlane) ([]Check, error) {
	server, err := cluster.Typed.Discovery().ServerVersion()
	if err != nil {
		return nil, err
	}
	parts, err := orchestrator.Parts(plane, operator.DefaultSettings())
	if err != nil {
		return nil, err
	}
	deployments, err := cluster.Deployments(ctx)
	if err != nil {
		return nil, err
	}
	checks := []Check{checkKubernetes(server.GitVersion)}
	for _, o := range upstreamFor(plane, parts) {
		checks = append(checks, checkOperator(ctx, cluster, o, deployments))
	}
	// Before an install they are all missing, and that is one fact.
	if own := checkOperator(ctx, cluster, kube.Orchestrator, deployments); kube.Orchestrator.In(deployments) == nil && own.Verdict == Fail {
		checks = append(checks, Check{"c5c3", Warn, "not installed yet: install the chart c5c3 before you apply a ControlPlane"})
	} else {
		checks = append(checks, own)
		for _, service := range servicesOf(parts) {
			checks = append(checks, checkOperator(ctx, cluster, kube.OperatorOf(service), deployments))
		}
	}

	var classes storagev1.StorageClassList
	var nodes corev1.NodeList
	if err := cluster.List(ctx, &classes); err != nil {
		return nil, err
	}
	if err := cluster.List(ctx, &nodes, client.HasLabels{commonv1.HypervisorLabel}); err != nil {
		return nil, err
	}
	return append(checks, checkStorage(classes.Items, plane), checkHypervisors(nodes.Items, plane)), nil
}

func servicesOf(parts []orchestrator.Part) []catalog.Service {
	return slices.DeleteFunc(catalog.All(), func(s catalog.Service) bool {
		return !slices.ContainsFunc(parts, func(part orchestrator.Part) bool { return part.Resource != nil && part.Resource.GetKind() == s.Kind })
	})
}

func upstreamFor(plane *c5c3v1.ControlPlane, parts []orchestrator.Part) (needed []kube.Operator) {
	spec, services := plane.Spec, servicesOf(parts)
	add := func(o kube.Operator, is bool) {
		if is {
			needed = append(needed, o)
		}
	}
	isOn := func(enabled *bool) bool { return enabled == nil || *enabled }
	add(kube.CertManager, isOn(spec.Global.TLS.Enabled))
	add(kube.MariaDB, spec.Infrastructure.MariaDB.SecretRef == nil)
	add(kube.RabbitMQ, spec.Infrastructure.RabbitMQ.SecretRef == nil && slices.ContainsFunc(services, func(s catalog.Service) bool { return s.Messaging }))
	add(kube.KORC, isOn(spec.KORC.Enabled))
	add(kube.Valkey, spec.Infrastructure.Valkey != nil && spec.Infrastructure.Valkey.SecretRef == nil)
	add(kube.ExternalSecrets, spec.SecretStore != nil)
	add(kube.Prometheus, spec.Global.Monitoring.Enabled)
	return needed
}

func checkKubernetes(running string) Check {
	check := Check{"Kubernetes", Pass, running}
	switch have, err := version.ParseGeneric(running); {
	case err == nil && have.LessThan(testedKubernetes):
		check.Verdict, check.Message = Fail, fmt.Sprintf("%s is older than %s", running, testedKubernetes)
	case err != nil || have.Minor() != testedKubernetes.Minor():
		check.Verdict, check.Message = Warn, fmt.Sprintf("%s; c5c3 is tested with %s", running, testedKubernetes)
	}
	return check
}

func checkOperator(ctx context.Context, cluster *kube.Cluster, o kube.Operator, deployments []appsv1.Deployment) Check {
	fault := func(verdict Verdict, message string) Check {
		if installer := cluster.InstallerOf(ctx, o); installer != nil {
			message += "; " + installer.String()
		}
		return Check{o.Name, verdict, message}
	}
	for _, kind := range o.Kinds {
		if installed, err := cluster.Has(schema.GroupKind{Group: o.Group, Kind: kind}); err != nil {
			return Check{o.Name, Fail, err.Error()}
		} else if !installed {
			return fault(Fail, fmt.Sprintf("the cluster has no kind %s in %s: install or upgrade it", kind, o.Group))
		}
	}
	deployment := o.In(deployments)
	if deployment == nil {
		return fault(Warn, "its kinds are installed, and no Deployment has its name")
	} else if deployment.Status.AvailableReplicas == 0 {
		return fault(Fail, fmt.Sprintf("Deployment %s/%s has no pod that is ready", deployment.Namespace, deployment.Name))
	}
	image, _, _ := strings.Cut(deployment.Spec.Template.Spec.Containers[0].Image, "@")
	tag := image[strings.LastIndexAny(image, ":/")+1:]
	if have, err := version.ParseGeneric(tag); err == nil && o.Tested != "" && have.LessThan(version.MustParseGeneric(o.Tested)) {
		return Check{o.Name, Warn, fmt.Sprintf("%s is older than %s, with which c5c3 is tested", tag, o.Tested)}
	}
	return Check{o.Name, Pass, tag + ", in " + deployment.Namespace}
}

func checkStorage(classes []storagev1.StorageClass, plane *c5c3v1.ControlPlane) Check {
	const name = "Storage class"
	for _, named := range []commonv1.ObjectName{plane.Spec.Infrastructure.MariaDB.StorageClass, plane.Spec.Infrastructure.RabbitMQ.StorageClass} {
		if named != "" && !slices.ContainsFunc(classes, func(class storagev1.StorageClass) bool { return class.Name == string(named) }) {
			return Check{name, Fail, fmt.Sprintf("there is no %s, which spec.infrastructure names", named)}
		}
	}
	const isDefault = "storageclass.kubernetes.io/is-default-class"
	for _, class := range classes {
		if class.Annotations[isDefault] == "true" {
			return Check{name, Pass, class.Name + " is the default"}
		}
	}
	return Check{name, Fail, "none is the default: annotate one with " + isDefault + "=true, or name one for each volume"}
}

func checkHypervisors(nodes []corev1.Node, plane *c5c3v1.ControlPlane) Check {
	const name = "Hypervisors"
	var unfit []string
	for _, node := range nodes {
		if node.Spec.Unschedulable || !slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
			return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
		}) {
			unfit = append(unfit, node.Name)
		}
	}
	switch {
	case len(nodes) == 0 && len(plane.Spec.Compute.HypervisorClusters) > 0:
		return Check{name, Pass, "none in this cluster; the cloud's are in pools"}
	case len(nodes) == 0:
		return Check{name, Warn, "none, so no VM can run: kubectl label node NODE " + commonv1.HypervisorLabel + "="}
	case len(unfit) > 0:
		return Check{name, Warn, fmt.Sprintf("%d of %d are not ready or are cordoned: %s", len(unfit), len(nodes), strings.Join(unfit, ", "))}
	}
	return Check{name, Pass, fmt.Sprintf("%d ready", len(nodes))}
}
