package controller

import (
	"cmp"
	"context"
	_ "embed"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	novav1 "github.com/c5c3/c5c3/operators/nova/api/v1alpha1"
)

// The values of the release label, in order. Each ends when the pods before it are gone, or the wipe is done.
const (
	stopping = "stopping"
	wiping   = "wiping"
	wiped    = "wiped"
)

// teardownPatience bounds the release of nodes when the cloud is deleted. What is not free by then stays the namespace's.
const teardownPatience = 90 * time.Second

//go:embed files/wipe.sh
var wipeScript string

// releaseNodes hands back each surplus node that is empty.
func (c *cloud) releaseNodes(ctx context.Context, p *engine.Pass, s *site) error {
	for _, node := range s.nodes {
		if slices.Contains(s.surplus, node.Name) && c.hypervisor(node.Name).State == novav1.Empty && s.cell.hosts != nil {
			if err := relabel(ctx, s.Site, node, map[string]string{commonv1.ReleaseLabel: stopping}); err != nil && !apierrors.IsConflict(err) {
				return err
			}
		}
	}
	err := c.finishReleases(ctx, p, s.Site)
	s.releasing = err != nil
	return err
}

func (c *cloud) claimed(ctx context.Context, s *agents.Site) ([]corev1.Node, error) {
	if s.There == nil {
		return nil, nil
	}
	nodes, err := s.There.Hypervisors(ctx)
	return slices.DeleteFunc(nodes, func(node corev1.Node) bool { return node.Labels[commonv1.CloudLabel] != c.nova.Namespace }), err
}

func (c *cloud) finishReleases(ctx context.Context, p *engine.Pass, s *agents.Site) (waiting error) {
	nodes, err := c.claimed(ctx, s)
	if err != nil {
		return err
	}
	for _, node := range nodes {
		stage := node.Labels[commonv1.ReleaseLabel]
		if stage == "" {
			continue
		}
		p.RecheckAfter(probe.WhileWaiting)
		next, err := c.afterStage(ctx, p, s, node, stage)
		if err == nil && next != nil {
			err = relabel(ctx, s, node, next)
		}
		if apierrors.IsConflict(err) {
			err = nil
		}
		waiting = cmp.Or(err, waiting, engine.Waiting("Releasing", "node %s is on its way back to the pool (%s)", node.Name, stage))
	}
	return waiting
}

// afterStage returns the labels that take a node to its next stage, and none while it has to wait.
func (c *cloud) afterStage(ctx context.Context, p *engine.Pass, s *agents.Site, node corev1.Node, stage string) (map[string]string, error) {
	if stage == wiping {
		wiper := c.wiper()
		rollout := wiper.Run(ctx, p, s)
		pods, err := s.Pods(ctx, wiper.Selector())
		if steps.IsReady(pods[node.Name]) {
			return map[string]string{commonv1.ReleaseLabel: wiped}, nil
		}
		return nil, cmp.Or(err, rollout)
	}

	// The other operators' agents count too, and are not in our cache.
	var pods corev1.PodList
	err := s.There.Client().List(ctx, &pods, client.InNamespace(agents.Namespace(c.nova.Namespace)), client.MatchingFields{"spec.nodeName": node.Name})
	switch {
	case err != nil || len(pods.Items) > 0:
		return nil, err
	case stage == wiped:
		return map[string]string{commonv1.ReleaseLabel: "", commonv1.CloudLabel: ""}, nil
	}
	return map[string]string{commonv1.ReleaseLabel: wiping}, nil
}

func (c *cloud) wiper() agents.Agent {
	wiper := c.libvirtComponent("wipe")
	wiper.Pods.NodeSelector = nil // Leaving the selector is one reason for a release.
	wiper.Containers = []corev1.Container{workload.Checked("", workload.CommandCheck("test", "-e", "/tmp/wiped"), "bash", service.Path("wipe.sh"))}
	return agents.Agent{Component: wiper, Files: map[string]string{"wipe.sh": wipeScript}, Releasing: wiping, StopSeconds: new(int64(1))}
}

// releaseAll is for a cloud that is deleted. It may have no database any more, so the wipe decides which nodes are empty.
func (c *cloud) releaseAll(ctx context.Context, p *engine.Pass, s *agents.Site) error {
	nodes, err := c.claimed(ctx, s)
	if err != nil {
		return err
	} else if len(nodes) == 0 {
		return releasePool(ctx, p, s)
	}
	record := "release/" + string(s.Name)
	began, err := time.Parse(time.RFC3339, c.nova.Status.Completed[record])
	if err != nil {
		began = time.Now()
		c.nova.Status.Complete(record, began.UTC().Format(time.RFC3339))
	}
	overdue := time.Since(began) > teardownPatience
	for _, node := range nodes {
		labels := map[string]string{commonv1.ReleaseLabel: cmp.Or(node.Labels[commonv1.ReleaseLabel], stopping)}
		if overdue && labels[commonv1.ReleaseLabel] == wiped {
			labels = map[string]string{commonv1.ReleaseLabel: "", commonv1.CloudLabel: ""}
		} else if overdue {
			labels[commonv1.ReleaseLabel] = ""
			p.Event(corev1.EventTypeWarning, "NodeKept", "node "+node.Name+" of pool "+string(s.Name)+" has guests or does not answer, and keeps its label "+commonv1.CloudLabel)
		}
		if labels[commonv1.ReleaseLabel] != node.Labels[commonv1.ReleaseLabel] {
			if err := relabel(ctx, s, node, labels); err != nil {
				return err
			}
		}
	}
	if err := cmp.Or(s.DeleteChildren(ctx, steps.PodKind), c.hurryComputes(ctx, s)); err != nil {
		return err
	}
	if overdue {
		return nil
	}
	p.RecheckAfter(probe.WhileWaiting)
	return cmp.Or(c.finishReleases(ctx, p, s), engine.Waiting("Releasing", "its nodes are being released"))
}

// hurryComputes cuts the time for a clean stop short, which they would spend waiting for a broker that is gone.
func (c *cloud) hurryComputes(ctx context.Context, s *agents.Site) error {
	const seconds = 5
	pods, err := s.Pods(ctx, c.Component("compute").Selector())
	for _, pod := range pods {
		if grace := pod.DeletionGracePeriodSeconds; err == nil && grace != nil && *grace > seconds {
			err = client.IgnoreNotFound(s.There.Client().Delete(ctx, pod, client.GracePeriodSeconds(seconds)))
		}
	}
	return err
}
