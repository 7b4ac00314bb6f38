package controller

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/gophercloud/gophercloud/v2"

	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/openstack"
	"github.com/c5c3/c5c3/lib-common/probe"
	cinderv1 "github.com/c5c3/c5c3/operators/cinder/api/v1alpha1"
)

// reports is what Cinder knows of its services and their pools. A capacity is a number, "unknown" or "infinite".
type reports struct {
	Services []struct{ Binary, Host, State, Status string }
	Pools    []struct {
		Name         string
		Capabilities struct {
			Free  any `json:"free_capacity_gb"`
			Total any `json:"total_capacity_gb"`
		}
	}
}

// resetStatus leaves no stale figure behind if the pass does not get as far as readReports.
func (s *storage) resetStatus(_ context.Context, p *engine.Pass) error {
	if s.spec.Scheduler.ExternalScheduler.Pipeline != "" {
		p.Ignore("spec.scheduler.externalScheduler.pipeline", "Cinder cannot ask for one")
	}
	s.cinder.Status.Backends = nil
	for _, backend := range s.spec.Backends {
		status := cinderv1.BackendStatus{Name: backend.Name, Status: cinderv1.BackendUnknown}
		if backend.RBD != nil {
			status.SecretUUID = ceph.SecretUUID(backend.Name)
			if override, found := s.Override(string(backend.Name), "rbd_secret_uuid"); found {
				status.SecretUUID = fmt.Sprint(override)
			}
		}
		s.cinder.Status.Backends = append(s.cinder.Status.Backends, status)
	}
	return nil
}

// readReports is done when the scheduler can use each back end. A pod is ready long before, and also with a driver that failed.
func (s *storage) readReports(ctx context.Context, p *engine.Pass) error {
	if len(s.spec.Backends) == 0 {
		p.Note("there is no back end, so no volume can be created")
		return nil
	}
	var have reports
	err := openstack.Call(ctx, p, s.Plan, "asking Cinder for its back ends", func(api *gophercloud.ServiceClient) error {
		for _, path := range []string{"os-services", "scheduler-stats/get_pools?detail=true"} {
			if _, err := api.Get(ctx, api.ServiceURL(path), &have, nil); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}

	var down []string
	for i := range s.cinder.Status.Backends {
		status := &s.cinder.Status.Backends[i]
		have.describe(status)
		if status.Status == cinderv1.BackendDown {
			down = append(down, string(status.Name))
		}
	}
	if len(down) > 0 {
		p.RecheckAfter(probe.WhileWaiting)
		return engine.Waiting("BackendDown", "Cinder's scheduler has no report from the back end %s; if that lasts, see the log of its volume service", strings.Join(down, ", "))
	}
	return nil
}

func (r reports) describe(backend *cinderv1.BackendStatus) {
	backend.Status = cinderv1.BackendDown
	suffix, up := "@"+string(backend.Name), false
	for _, service := range r.Services {
		if service.Binary == "cinder-volume" && strings.HasSuffix(service.Host, suffix) {
			up = up || service.State == "up"
			if service.Status == "disabled" {
				backend.Status = cinderv1.BackendDisabled
			}
		}
	}
	for _, pool := range r.Pools {
		if owner, _, _ := strings.Cut(pool.Name, "#"); up && strings.HasSuffix(owner, suffix) {
			backend.Status = cinderv1.BackendReady
			backend.AvailableCapacityGb, backend.TotalCapacityGb = wholeGiB(pool.Capabilities.Free), wholeGiB(pool.Capabilities.Total)
		}
	}
}

func wholeGiB(capacity any) *int64 {
	number, err := strconv.ParseFloat(fmt.Sprint(capacity), 64)
	if err != nil {
		return nil
	}
	return new(int64(number))
}
