package controller

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/agents"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/openstack"
)

// +kubebuilder:rbac:groups="",resources=nodes,verbs=list;watch

type segment struct {
	UUID           string `json:"uuid,omitempty"`
	Name           string `json:"name"`
	ServiceType    string `json:"service_type"`
	RecoveryMethod string `json:"recovery_method"`
}

type host struct {
	UUID          string `json:"uuid"`
	Name          string `json:"name"`
	OnMaintenance bool   `json:"on_maintenance"`
	segment       segment
}

type object = map[string]any

// client is Masakari's API, for which gophercloud has no package.
type client struct{ *gophercloud.ServiceClient }

func (c client) call(ctx context.Context, method, address string, body, answer any) error {
	response, err := c.Request(ctx, method, address, &gophercloud.RequestOpts{JSONBody: body, JSONResponse: answer})
	if err != nil {
		return err
	}
	return response.Body.Close()
}

// watchHosts stands for the host monitor, which would need Pacemaker. It also gives each hypervisor a failover segment,
// without which Masakari takes no notification. A host that an administrator has put in another stays there.
func (r *recovery) watchHosts(ctx context.Context, p *engine.Pass, site *agents.Site) error {
	nodes, err := site.Nodes(ctx)
	if err != nil {
		return err
	}
	own := segment{Name: strings.TrimSuffix("hypervisors-"+string(site.Name), "-"), ServiceType: "COMPUTE", RecoveryMethod: "auto"}
	return openstack.Call(ctx, p, r.Plan, "listing the failover segments", func(api *gophercloud.ServiceClient) error {
		masakari := client{api}
		r.listing.Do(func() { r.listed, r.listErr = masakari.inventory(ctx) })
		if r.listErr != nil {
			return r.listErr
		}
		own, hosts := cmp.Or(r.listed.segments[own.Name], own), maps.Clone(r.listed.hosts)
		var answers []error
		for _, node := range nodes {
			if known, found := hosts[node.Name]; !found {
				answers = append(answers, openstack.Explain(p, "adding "+node.Name+" to the segment "+own.Name, masakari.enrol(ctx, &own, node.Name)))
			} else if engine.IsOutOfService(node) && !known.OnMaintenance {
				answers = append(answers, openstack.Explain(p, "reporting the failure of "+node.Name, masakari.reportFailure(ctx, p, node.Name)))
			}
			delete(hosts, node.Name)
		}
		for _, gone := range hosts {
			if gone.segment == own {
				err := masakari.call(ctx, http.MethodDelete, api.ServiceURL("segments", own.UUID, "hosts", gone.UUID), nil, nil)
				answers = append(answers, openstack.Explain(p, "removing "+gone.Name+" from the segment "+own.Name, err))
			}
		}
		return engine.MostUrgent(answers...)
	})
}

// inventory has every segment and every host, by name.
type inventory struct {
	segments map[string]segment
	hosts    map[string]host
}

func (c client) inventory(ctx context.Context) (inventory, error) {
	segments, err := list(ctx, c, func(s segment) string { return s.UUID }, "segments")
	found := inventory{map[string]segment{}, map[string]host{}}
	for _, s := range segments {
		found.segments[s.Name] = s
		members, err := list(ctx, c, func(h host) string { return h.UUID }, "segments", s.UUID, "hosts")
		if err != nil {
			return found, err
		}
		for _, member := range members {
			member.segment = s
			found.hosts[member.Name] = member
		}
	}
	return found, err
}

func list[T any](ctx context.Context, c client, id func(T) string, path ...string) (all []T, err error) {
	const pageSize = 500
	for query := (url.Values{"limit": {strconv.Itoa(pageSize)}}); ; query.Set("marker", id(all[len(all)-1])) {
		var page map[string][]T
		if err := c.call(ctx, http.MethodGet, c.ServiceURL(path...)+"?"+query.Encode(), nil, &page); err != nil {
			return nil, err
		}
		items := page[path[len(path)-1]]
		if all = append(all, items...); len(items) < pageSize {
			return all, nil
		}
	}
}

func (c client) enrol(ctx context.Context, own *segment, name string) error {
	if own.UUID == "" {
		body := struct {
			Segment *segment `json:"segment"`
		}{own}
		if err := c.call(ctx, http.MethodPost, c.ServiceURL("segments"), body, &body); err != nil {
			return err
		}
	}
	return c.call(ctx, http.MethodPost, c.ServiceURL("segments", own.UUID, "hosts"), object{"host": object{"name": name, "type": "COMPUTE", "control_attributes": "none"}}, nil)
}

// reportFailure is repeated until Masakari has put the host on maintenance.
func (c client) reportFailure(ctx context.Context, p *engine.Pass, name string) error {
	err := c.call(ctx, http.MethodPost, c.ServiceURL("notifications"), object{"notification": object{
		"type": "COMPUTE_HOST", "hostname": name, "generated_time": time.Now().UTC().Format("2006-01-02T15:04:05"),
		"payload": object{"event": "STOPPED", "host_status": "NORMAL", "cluster_status": "OFFLINE"},
	}}, nil)
	if err == nil {
		p.Event(corev1.EventTypeWarning, "HostFailed", "the node "+name+" is out of service, so Masakari evacuates its servers")
	} else if gophercloud.ResponseCodeIs(err, http.StatusConflict) {
		return nil // It knows.
	}
	return err
}
