package controller

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	placedServers = "SELECT uuid FROM instances WHERE deleted = 0 AND host IS NOT NULL ORDER BY id LIMIT 1"
	// ephemeralBackend cannot be the name of one of Cinder's.
	ephemeralBackend = "_ephemeral"
)

//go:embed files/define_secrets.py
var defineSecretsScript string

// guardDisks keeps the back end of existing servers. With another, their next reboot would give them a new disk.
// Nova's database does not say where disks are, so a pool is recorded in a Secret that outlives this resource.
func (c *cloud) guardDisks(ctx context.Context, p *engine.Pass) error {
	const key, local = "place", "on their hypervisors"
	record := steps.NamedSecret(p, c.nova.Name+"-"+catalog.Disks)
	if err := p.Get(ctx, record); client.IgnoreNotFound(err) != nil {
		return err
	}
	move := service.Move{Field: "spec.ephemeral", Things: "the disks of servers", From: cmp.Or(string(record.Data[key]), local), To: local, Query: placedServers}
	if c.ephemeral != nil {
		move.To = c.ephemeral.Place()
	}
	if err := c.CheckMove(ctx, p, move); err != nil || (move.To == local && move.From == local) {
		return err
	}
	record = steps.NamedSecret(p, record.Name)
	record.Data = map[string][]byte{key: []byte(move.To)}
	return p.Apply(ctx, record, engine.Data)
}

func (c *cloud) cephSteps() []engine.Step {
	rbd := c.nova.Spec.Ephemeral.RBD
	if rbd == nil {
		return nil
	}
	c.ephemeral = &ceph.Pool{RBD: *rbd, Field: "spec.ephemeral.rbd"}
	return []engine.Step{{Name: "ceph", Condition: ceph.Connected, Run: func(ctx context.Context, p *engine.Pass) error {
		return c.ephemeral.Check(ctx, p, c.Helper("ceph", c.nova.Spec.API.Pods))
	}}}
}

func (c *cloud) configureDisks(conf osloconf.File) {
	if c.ephemeral == nil {
		return
	}
	conf.Set("libvirt", osloconf.Options{
		"images_type": "rbd", "images_rbd_pool": c.ephemeral.Pool, "images_rbd_ceph_conf": ceph.ConfigPath(workload.FilesDir, ceph.Alias),
		"rbd_user": c.ephemeral.Login.User, "rbd_secret_uuid": ceph.SecretUUID(ephemeralBackend),
		"disk_cachemodes": "network=writeback", "hw_disk_discard": "unmap",
	})
}

// addStorage gives nova-compute's pod what it needs to open disks and volumes.
func (c *cloud) addStorage(ctx context.Context, p *engine.Pass, compute *workload.Component, files map[string]string) error {
	volumes := c.nova.Spec.Volumes
	if volumes.ISCSI {
		compute.Mounts = append(compute.Mounts, workload.HostMount("iscsi", "/etc/iscsi"),
			workload.HostMount("iscsi-nodes", "/var/lib/iscsi"), workload.HostMount("iscsi-locks", "/run/lock/iscsi"))
	}

	keys := map[string]string{}
	if c.ephemeral != nil {
		keys[ceph.SecretUUID(ephemeralBackend)] = c.ephemeral.Login.Key
		maps.Copy(files, c.ephemeral.Login.Files(workload.FilesDir, ceph.Alias))
	}
	for _, backend := range volumes.RBD {
		login, err := ceph.ReadLogin(ctx, p, fmt.Sprintf("spec.volumes.rbd[%s]", backend.Name), backend.CephAccess)
		if err != nil {
			return err
		}
		keys[cmp.Or(backend.SecretUUID, ceph.SecretUUID(backend.Name))] = login.Key
	}
	if len(keys) == 0 {
		return nil
	}
	encoded, err := json.Marshal(keys)
	files["define_secrets.py"], files["secrets.json"] = defineSecretsScript, string(encoded)
	compute.InitContainers = []corev1.Container{{
		Name: "secrets", Command: []string{"python3", service.Path("define_secrets.py"), service.Path("secrets.json")},
	}}
	return err
}
