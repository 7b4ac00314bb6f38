// Package agents runs privileged pods on hypervisors, in a namespace beside the cloud's restricted one.
package agents

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups=apps,resources=daemonsets,verbs=get;list;watch;create;patch;delete

// OVSRunDir is the node's directory with Open vSwitch's sockets, which the agents of several operators share.
const OVSRunDir = "/run/openvswitch"

// OVSDatabase is the address of the node's Open vSwitch database.
const OVSDatabase = "unix:" + OVSRunDir + "/db.sock"

// OVSMount mounts OVSRunDir.
func OVSMount() workload.Mount { return workload.HostMount("openvswitch", OVSRunDir) }

// Agent is a component that runs as root on the host's network of each hypervisor.
type Agent struct {
	// Component has the cloud's namespace; the agent runs in the one beside it.
	workload.Component
	// Files are all the configuration and credentials that the agent gets.
	Files   map[string]string
	HostPID bool
	// Live are certificates, which are kept current in workload.TLSDir without a restart.
	Live map[string]string
	// StopSeconds is how long it gets to finish its work, if that is not Kubernetes' 30.
	StopSeconds *int64
	// Dials is set if it connects to the control plane. In a pool it then restarts when an address there changes.
	Dials bool
	// Node, if set, is the `kubernetes.io/hostname` of the one hypervisor on which it has to run.
	Node string
	// Releasing, if set, has it run on a pool's nodes with this value of the release label, and on no others.
	Releasing string
}

// Prepare makes room for a component at the site, and returns it as it runs there.
func (s *Site) Prepare(ctx context.Context, p *engine.Pass, component workload.Component) (_ workload.Component, err error) {
	settings, beside := s.settings, Namespace(component.Namespace)
	if !settings.AllowsAgentImage(component.Image.Reference()) {
		return component, engine.Blocked("ImageNotAllowed", "the image %s may not run privileged: use one from %s, or have the cluster's administrator add it to the operator's agentImages",
			component.Image.Reference(), strings.Join(settings.AllowedAgentImages(), ", "))
	}
	if s.Name == "" && len(settings.Namespaces) > 0 && !slices.Contains(settings.Namespaces, beside) {
		return component, engine.Blocked("Forbidden", "the operator may not work in namespace %s, where agents run: add it to the chart's namespaces", beside)
	}
	if err := s.claimNamespace(ctx); err != nil {
		return component, err
	}
	component.Namespace = beside
	component.Image.PullSecrets, err = steps.CopyPullSecrets(ctx, p, s.There, component.Image.PullSecrets, beside, component.ObjectMeta().Name)
	return component, err
}

// Run rolls the agent out, and is done when it is ready on every hypervisor of the site that it selects.
func (a Agent) Run(ctx context.Context, p *engine.Pass, site *Site) (err error) {
	if !site.Active {
		return nil
	} else if site.IsExternal() {
		return a.publish(ctx, p, site)
	}
	cloud := a.Namespace
	if a.Component, err = site.Prepare(ctx, p, a.Component); err != nil {
		return err
	}
	p = site.There
	files, err := steps.Files(ctx, p, a.Namespace, a.ObjectMeta().Name, a.Files)
	if err != nil {
		return err
	}
	if len(a.Live) > 0 {
		if err := steps.MountLive(ctx, p, &a.Component, a.Live); err != nil {
			return err
		}
	}

	set := a.daemonSet(site, cloud, files)
	if err := awaitPredecessors(ctx, p, set); err != nil {
		return err
	}
	if err := steps.RollOutDaemonSet(ctx, p, set); err != nil {
		return err
	}
	if set.Status.DesiredNumberScheduled == 0 && a.Node != "" {
		return engine.Blocked("NodeMissing", "DaemonSet %s cannot run on the node %s: correct its name, label it with %s, or tolerate its taints", set.Name, a.Node, commonv1.HypervisorLabel)
	} else if set.Status.DesiredNumberScheduled == 0 && site.Name == "" {
		p.Note(fmt.Sprintf("DaemonSet %s has no node: label a hypervisor with %s", set.Name, commonv1.HypervisorLabel))
	}
	return nil
}

// awaitPredecessors lets the pods of a deleted DaemonSet end first, since nothing else keeps a successor off their nodes.
func awaitPredecessors(ctx context.Context, p *engine.Pass, set *appsv1.DaemonSet) error {
	if err := p.Get(ctx, set.DeepCopy()); !apierrors.IsNotFound(err) {
		return err
	}
	pods, err := engine.ChildrenOf[corev1.Pod](ctx, p, set.Spec.Selector.MatchLabels)
	for _, pod := range pods {
		// One that is overdue, on a node that is down, holds up no other node.
		if end := pod.DeletionTimestamp; len(pod.OwnerReferences) > 0 && (end == nil || end.After(time.Now())) {
			p.RecheckAfter(10 * time.Second)
			return engine.Waiting("Terminating", "pod %s, of a deleted DaemonSet, is ending", pod.Name)
		}
	}
	return err
}

// daemonSet takes the cloud's namespace, and the name of the Secret with the agent's files.
func (a Agent) daemonSet(site *Site, cloud, files string) *appsv1.DaemonSet {
	component := a.Component
	component.SharesProcesses = a.SharesProcesses && !a.HostPID
	component.Mounts = append([]workload.Mount{workload.FilesMount(files)}, a.Mounts...)
	if a.Node != "" {
		component.Pods.NodeSelector = map[string]string{corev1.LabelHostname: a.Node}
		maps.Copy(component.Pods.NodeSelector, a.Pods.NodeSelector)
	}

	template := component.Template()
	pod := &template.Spec
	pod.HostNetwork, pod.HostPID, pod.DNSPolicy = true, a.HostPID, corev1.DNSClusterFirstWithHostNet
	pod.TerminationGracePeriodSeconds = a.StopSeconds
	// Short host names in the spec mean the same here as in the cloud's own pods.
	pod.DNSConfig = &corev1.PodDNSConfig{Searches: []string{site.settings.SearchDomain(cloud)}}
	for i := 0; a.Dials && i < len(site.aliases); i++ {
		pod.HostAliases = append(pod.HostAliases, corev1.HostAlias{IP: site.aliases[i].IP, Hostnames: []string{string(site.aliases[i].Name)}})
	}
	workload.Secure(pod, corev1.SecurityContext{Privileged: new(true), RunAsUser: new(int64(0)), RunAsGroup: new(int64(0))})
	pod.Affinity = &corev1.Affinity{
		// Whatever the cloud's owner selects, only nodes that an administrator has labelled are used.
		NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{
			NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: a.nodes(site, cloud)}},
		}},
		// Agents keep state on the node. While any of another cloud's is there, or this one's twin, none may start.
		PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{
			TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{},
			NamespaceSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
				{Key: forLabel, Operator: metav1.LabelSelectorOpExists},
				{Key: forLabel, Operator: metav1.LabelSelectorOpNotIn, Values: []string{cloud}},
			}},
		}, {
			TopologyKey: corev1.LabelHostname,
			LabelSelector: &metav1.LabelSelector{
				MatchLabels: map[string]string{workload.AppLabel: a.App, workload.ComponentLabel: a.Name},
				// The scheduler may still see the pod that this one replaces. Kubernetes 1.34 would then wait five
				// minutes, since it looks again only when a pod goes that matched all the terms.
				MatchExpressions: []metav1.LabelSelectorRequirement{{Key: workload.InstanceLabel, Operator: metav1.LabelSelectorOpNotIn, Values: []string{a.Instance}}},
			},
		}}},
	}
	return &appsv1.DaemonSet{
		ObjectMeta: component.ObjectMeta(),
		Spec:       appsv1.DaemonSetSpec{Selector: component.LabelSelector(), Template: template},
	}
}

func (a Agent) nodes(site *Site, cloud string) []corev1.NodeSelectorRequirement {
	needs := []corev1.NodeSelectorRequirement{{Key: commonv1.HypervisorLabel, Operator: corev1.NodeSelectorOpExists}}
	if site.Name == "" {
		return needs
	}
	release := corev1.NodeSelectorRequirement{Key: commonv1.ReleaseLabel, Operator: corev1.NodeSelectorOpDoesNotExist}
	if a.Releasing != "" {
		release.Operator, release.Values = corev1.NodeSelectorOpIn, []string{a.Releasing}
	}
	return append(needs, corev1.NodeSelectorRequirement{Key: commonv1.CloudLabel, Operator: corev1.NodeSelectorOpIn, Values: []string{cloud}}, release)
}
