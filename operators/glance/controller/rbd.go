package controller

import (
	"context"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// inOtherPools reads locations of the form rbd://fsid/pool/image/snapshot.
const inOtherPools = "SELECT image_id FROM image_locations WHERE deleted = 0 AND value LIKE 'rbd://%'" +
	" AND SUBSTRING_INDEX(SUBSTRING_INDEX(value, '/', 4), '/', -1) <> ? ORDER BY id LIMIT 1"

// throughAService is for a member whose request comes by way of Nova or Cinder. Anyone else who may set a location
// could swap an image's data, or read other data of the same Ceph user.
const throughAService = "rule:context_is_admin or (service_roles:service and role:member and project_id:%(project_id)s)"

func (s *stores) poolSteps() []engine.Step {
	list := []engine.Step{{Name: "pool", Condition: storageReady, After: []string{service.DatabaseStep}, Run: s.guardPool}}
	if s.spec.Storage.RBD != nil {
		list = append(list, engine.Step{Name: "ceph", Condition: ceph.Connected, Run: s.addPool})
	}
	return list
}

func (s *stores) guardPool(ctx context.Context, p *engine.Pass) error {
	const record = "pool"
	pool := "(none)"
	if rbd := s.spec.Storage.RBD; rbd != nil {
		pool = string(rbd.Pool)
	}
	image, err := s.Strands(ctx, p, record, pool, inOtherPools, pool)
	if image != "" {
		return engine.Blocked(steps.ReasonDataAtRisk, "spec.storage.rbd must go on naming the pool %s while images such as %s are there: set it back, and move or delete them first",
			s.Status.Completed[record], image)
	}
	return err
}

func (s *stores) addPool(ctx context.Context, p *engine.Pass) error {
	pool := ceph.Pool{RBD: *s.spec.Storage.RBD, Field: "spec.storage.rbd"}
	if err := pool.Check(ctx, p, s.Helper("ceph", s.spec.Pods)); err != nil {
		return err
	}
	s.enabled, s.Files = append(s.enabled, "rbd:rbd"), pool.Login.Files(workload.FilesDir, ceph.Alias)
	s.conf.Set(commonv1.BackendRBD, osloconf.Options{
		"rbd_store_pool": pool.Pool, "rbd_store_user": pool.Login.User, "rbd_store_ceph_conf": ceph.ConfigPath(workload.FilesDir, ceph.Alias),
		"rbd_thin_provisioning": true,
	})
	// Nova and Cinder clone an image from its location, and Nova registers a snapshot by setting one.
	s.conf.Set(osloconf.Default, osloconf.Options{"show_image_direct_url": true, "show_multiple_locations": true})
	s.Policy = map[string]string{"set_image_location": throughAService, "add_image_location": throughAService}
	return nil
}
