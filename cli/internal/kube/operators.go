package kube

import (
	"context"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// Operator is one of ours, or of another project.
type Operator struct {
	Name string
	// Group and Kinds are what it serves.
	Group string
	Kinds []string
	// Tested is the version of another project's operator that our tests run.
	Tested string
	// alias ends the name of its Deployment, if Name does not.
	alias string
}

// The operators that a default cloud needs beside its services' own.
var (
	Orchestrator = Operator{Name: "c5c3-operator", Group: ControlPlaneKind.Group, Kinds: []string{ControlPlaneKind.Kind}}
	MariaDB      = Operator{Name: "mariadb-operator", Group: "k8s.mariadb.com", Kinds: []string{"MariaDB", "Database", "Grant", "MaxScale"}, Tested: "0.38.1"}
	RabbitMQ     = Operator{Name: "rabbitmq-operator", Group: "rabbitmq.com", Kinds: []string{"RabbitmqCluster"}, Tested: "1.14.0", alias: "rabbitmq-cluster-operator"}
	CertManager  = Operator{Name: "cert-manager", Group: "cert-manager.io", Kinds: []string{"Certificate", "Issuer"}, Tested: "1.20.2"}
	KORC         = Operator{
		Name: "k-orc", Group: "openstack.k-orc.cloud", Kinds: []string{"ApplicationCredential", "Domain", "Project", "Role", "Endpoint"},
		Tested: "2.6.0", alias: "orc-controller-manager",
	}
)

// The operators that a cloud needs only if it asks for them.
var (
	Prometheus      = Operator{Name: "prometheus-operator", Group: "monitoring.coreos.com", Kinds: []string{"PrometheusRule", "ServiceMonitor"}, alias: "prometheus-stack-operator"}
	ExternalSecrets = Operator{Name: "external-secrets", Group: "external-secrets.io", Kinds: []string{"PushSecret", "ExternalSecret"}}
	Valkey          = Operator{Name: "valkey-operator", Group: "cache.cs.sap.com", Kinds: []string{"Valkey"}}
	Rook            = Operator{Name: "rook-ceph", Group: "ceph.rook.io", Kinds: []string{"CephCluster", "CephBlockPool", "CephClient"}, alias: "rook-ceph-operator"}
)

// OperatorOf is a service's.
func OperatorOf(service catalog.Service) Operator {
	return Operator{Name: service.Name + "-operator", Group: service.Group, Kinds: []string{service.Kind}}
}

// Operators lists all that a cloud may need.
func Operators() []Operator {
	all := []Operator{Orchestrator, CertManager, MariaDB, RabbitMQ, KORC, Prometheus, ExternalSecrets, Valkey, Rook}
	for _, service := range catalog.All() {
		all = append(all, OperatorOf(service))
	}
	return all
}

// IsOurs reports whether c5c3 publishes its chart.
func (o Operator) IsOurs() bool { return strings.HasSuffix(o.Group, "c5c3.io") }

func (o Operator) isNamed(name string) bool {
	return slices.ContainsFunc([]string{o.Name, o.alias}, func(own string) bool { return name == own || strings.HasSuffix(name, "-"+own) })
}

// In picks the operator's Deployment. It is nil if there is none.
func (o Operator) In(deployments []appsv1.Deployment) *appsv1.Deployment {
	if i := slices.IndexFunc(deployments, func(d appsv1.Deployment) bool { return o.isNamed(d.Name) }); i >= 0 {
		return &deployments[i]
	}
	return nil
}

// OurDeployments selects those of c5c3's operators.
var OurDeployments = client.MatchingLabels{"app.kubernetes.io/part-of": "c5c3"}

// Deployments lists those of the whole cluster.
func (c *Cluster) Deployments(ctx context.Context, opts ...client.ListOption) ([]appsv1.Deployment, error) {
	var list appsv1.DeploymentList
	err := c.List(ctx, &list, opts...)
	return list.Items, err
}

var fluxKinds = []schema.GroupVersionKind{
	{Group: "helm.toolkit.fluxcd.io", Version: "v2", Kind: "HelmRelease"},
	{Group: "kustomize.toolkit.fluxcd.io", Version: "v1", Kind: "Kustomization"},
}

// Installer is the object through which Flux installs an operator.
type Installer struct {
	*unstructured.Unstructured
	// State is in Flux's own words.
	State string
}

func (i *Installer) String() string {
	return fmt.Sprintf("%s %s/%s: %s", i.GetKind(), i.GetNamespace(), i.GetName(), i.State)
}

// InstallerOf is nil if Flux has none that the user may see.
func (c *Cluster) InstallerOf(ctx context.Context, o Operator) *Installer {
	for _, kind := range fluxKinds {
		all, _ := c.All(ctx, kind)
		for i := range all {
			if !o.isNamed(all[i].GetName()) {
				continue
			}
			var view struct {
				Spec struct {
					Suspend bool `json:"suspend"`
				} `json:"spec"`
				Status commonv1.Status `json:"status"`
			}
			state := "Flux has not reported on it"
			if steps.Convert(&all[i], &view) == nil {
				if ready := meta.FindStatusCondition(view.Status.Conditions, commonv1.ConditionReady); view.Spec.Suspend {
					state = "it is suspended"
				} else if ready != nil && ready.Status == metav1.ConditionTrue {
					state = "it is Ready"
				} else if ready != nil {
					state = fmt.Sprintf("%s: %s", ready.Reason, ready.Message)
				}
			}
			return &Installer{&all[i], state}
		}
	}
	return nil
}
