package controller

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	novav1 "github.com/c5c3/c5c3/operators/nova/api/v1alpha1"
)

// The reasons that we give Nova. A service that is disabled for any other is an administrator's to enable.
const (
	whyCordoned = "c5c3: its node is cordoned"
	whySurplus  = "c5c3: its node is to leave the cloud"
)

const (
	// settleTime is for a server that the scheduler had sent just before the hypervisor was disabled.
	settleTime = 15 * time.Second
	// retryTime is the pause before a server that could not move is tried again.
	retryTime            = 2 * time.Minute
	defaultMaxMigrations = 2
	mostNamed            = 5

	listServers = `SELECT JSON_OBJECT('id', i.uuid, 'name', COALESCE(i.display_name, ''), 'state', i.vm_state, 'task', COALESCE(i.task_state, ''),
		'fault', COALESCE((SELECT f.message FROM instance_faults f WHERE f.instance_uuid = i.uuid AND f.created_at >= ? ORDER BY f.id DESC LIMIT 1), ''))
		FROM instances i WHERE i.deleted = 0 AND i.host = ? ORDER BY i.memory_mb DESC, i.id`
)

type server struct{ ID, Name, State, Task, Fault string }

// whyClosed is empty for a node that is to take servers.
func (s *site) whyClosed(node corev1.Node) string {
	switch {
	case slices.Contains(s.surplus, node.Name):
		return whySurplus
	case node.Spec.Unschedulable:
		return whyCordoned
	}
	return ""
}

// tendNodes closes and opens hypervisors, and moves the servers off those that are cordoned.
func (c *cloud) tendNodes(ctx context.Context, p *engine.Pass, s *site) error {
	var worst *engine.Outcome
	var messages []string
	for _, node := range s.nodes {
		if outcome := engine.OutcomeOf(c.tendNode(ctx, p, s, node)); outcome != nil {
			if messages = append(messages, outcome.Message); worst == nil || outcome.State > worst.State {
				worst = outcome
			}
		}
	}
	if worst == nil {
		return nil
	}
	worst.Message = strings.Join(messages, "; ")
	return worst
}

func (c *cloud) tendNode(ctx context.Context, p *engine.Pass, s *site, node corev1.Node) error {
	known, why := c.hypervisor(node.Name), s.whyClosed(node)
	h, exists := s.cell.hosts[node.Name]
	if exists && h.DisabledFor != why && slices.Contains([]string{"", whyCordoned, whySurplus}, h.DisabledFor) {
		known.State, known.ClosedAt = novav1.Closed, nil
		if err := c.setDisabled(ctx, p, s.cell, h, why); err != nil {
			return err
		}
		h = s.cell.hosts[node.Name]
	}
	if why == "" {
		known.State, known.ClosedAt, known.Moves = novav1.Open, nil, nil
		if !exists || h.DisabledFor == whyNew {
			known.State = novav1.Joining
		} else if h.DisabledFor != "" {
			known.State = novav1.Closed
		}
		return nil
	}

	known.State, known.ClosedAt = novav1.Closed, cmp.Or(known.ClosedAt, new(metav1.Now()))
	if left := time.Until(known.ClosedAt.Add(settleTime)); h.isEmpty() && left <= 0 {
		known.State, known.Moves = novav1.Empty, nil
		return nil
	}
	if !node.Spec.Unschedulable && !h.isEmpty() {
		known.Moves = nil
		return engine.Waiting("Releasing", "node %s leaves the cloud once it is empty; cordon it to move its servers", node.Name)
	}
	p.RecheckAfter(probe.WhileWaiting)
	return c.drain(ctx, p, s, known)
}

func (c *cloud) drain(ctx context.Context, p *engine.Pass, s *site, known *novav1.Hypervisor) error {
	servers, err := rowsOf[server](ctx, p, c, s.cell.Database, listServers, known.ClosedAt.UTC().Format(time.DateTime), known.Name)
	if err != nil {
		return err
	}
	var moves []novav1.Move
	var stuck []string
	for _, vm := range servers {
		move := novav1.Move{Server: vm.ID}
		if i := slices.IndexFunc(known.Moves, func(old novav1.Move) bool { return old.Server == vm.ID }); i >= 0 {
			move = known.Moves[i]
		}
		c.move(ctx, p, vm, &move)
		if move.Problem != "" {
			stuck = append(stuck, fmt.Sprintf("%q (%s): %s", vm.Name, vm.ID, move.Problem))
		}
		if move.TriedAt != nil || move.Problem != "" {
			moves = append(moves, move)
		}
	}
	known.Moves = moves
	if len(stuck) == 0 {
		return engine.Waiting("Draining", "node %s has %d servers left", known.Name, len(servers))
	}
	return engine.Blocked("ServerStuck", "node %s has %d servers that cannot move, and are left as they are: %s", known.Name, len(stuck),
		strings.Join(stuck[:min(len(stuck), mostNamed)], ", "))
}

// move starts a server's migration if it is its turn, and notes what keeps it where it is.
func (c *cloud) move(ctx context.Context, p *engine.Pass, vm server, move *novav1.Move) {
	switch {
	case vm.Task != "":
		return
	case vm.State != "active" && vm.State != "paused":
		move.Problem = "it is " + vm.State + ", and only a running or paused server migrates"
		return
	case move.TriedAt == nil:
		move.Problem = ""
	case time.Since(move.TriedAt.Time) < retryTime:
		move.Problem = cmp.Or(strings.TrimSpace(vm.Fault), move.Problem, "its migration failed: see `openstack server event list`")
		return
	}
	if c.migrations() >= int(*cmp.Or(c.nova.Spec.Compute.MaxMigrations, new(int32(defaultMaxMigrations)))) {
		return
	}
	err := c.call(ctx, p, "its migration", func(api *gophercloud.ServiceClient) error {
		// gophercloud has no way to leave the choice of block migration to Nova.
		body := map[string]any{"os-migrateLive": map[string]any{"host": nil, "block_migration": "auto"}}
		_, err := api.Post(ctx, api.ServiceURL("servers", vm.ID, "action"), body, nil, nil)
		return err
	})
	if move.TriedAt = new(metav1.Now()); err != nil {
		move.Problem = err.Error()
		return
	}
	c.started++
}

// migrations counts those under way in the whole cloud, whoever began them.
func (c *cloud) migrations() int {
	count := c.started
	for _, k := range c.cells {
		for _, h := range k.hosts {
			count += h.Leaving
		}
	}
	return count
}
