package controller

import (
	"context"
	"maps"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const poolField = "spec.storage.rbd"

// inOtherPools reads locations of the form rbd://fsid/pool/image/snapshot.
const inOtherPools = "SELECT image_id FROM image_locations WHERE deleted = 0 AND value LIKE 'rbd://%'" +
	" AND SUBSTRING_INDEX(SUBSTRING_INDEX(value, '/', 4), '/', -1) <> ? ORDER BY id LIMIT 1"

// throughAService is for a member whose request comes by way of Nova or Cinder. Anyone else who may set a location
// could swap an image's data, or read other data of the same Ceph user.
const throughAService = "rule:context_is_admin or (service_roles:service and role:member and project_id:%(project_id)s)"

func (s *stores) poolSteps() []engine.Step {
	if s.spec.Storage.RBD == nil {
		return nil
	}
	s.pool = &ceph.Pool{RBD: *s.spec.Storage.RBD, Field: poolField}
	return []engine.Step{{Name: "ceph", Condition: ceph.Connected, Run: s.addPool}}
}

func (s *stores) guardPool(ctx context.Context, p *engine.Pass, _ *workload.Component) error {
	const record = "pool"
	move, readable := service.Move{Field: poolField, Things: "images", From: "in another pool", To: "in no pool", Query: inOtherPools}, ""
	if s.pool != nil {
		move.To = s.pool.Place()
	}
	// A resource that is created again has no record, and only the pool's name to go by.
	if s.Status.Completed[record] == "" && s.pool != nil {
		readable = string(s.pool.Pool)
	}
	move.Args = []any{readable}
	return s.RecordMove(ctx, p, record, move)
}

func (s *stores) addPool(ctx context.Context, p *engine.Pass) error {
	pool := s.pool
	if err := pool.Check(ctx, p, s.Helper("ceph", s.spec.Pods)); err != nil {
		return err
	}
	s.enabled = append(s.enabled, "rbd:rbd")
	maps.Copy(s.Files, pool.Login.Files(workload.FilesDir, ceph.Alias))
	s.conf.Set(commonv1.BackendRBD, osloconf.Options{
		"rbd_store_pool": pool.Pool, "rbd_store_user": pool.Login.User, "rbd_store_ceph_conf": ceph.ConfigPath(workload.FilesDir, ceph.Alias),
		"rbd_thin_provisioning": true,
	})
	// Nova and Cinder clone an image from its location, and Nova registers a snapshot by setting one.
	s.conf.Set(osloconf.Default, osloconf.Options{"show_image_direct_url": true, "show_multiple_locations": true})
	s.Policy = map[string]string{"set_image_location": throughAService, "add_image_location": throughAService}
	return nil
}
