package controller

import (
	"context"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// poolUse is something that a pool can be for.
type poolUse struct {
	name, service string
	pool          func(*c5c3v1.Pools) commonv1.CephName
}

var (
	forVolumes = poolUse{"volumes", catalog.Cinder.Name, func(p *c5c3v1.Pools) commonv1.CephName { return p.Volumes }}
	forBackups = poolUse{"backups", catalog.Cinder.Name, func(p *c5c3v1.Pools) commonv1.CephName { return p.Backups }}
	forImages  = poolUse{"images", catalog.Glance.Name, func(p *c5c3v1.Pools) commonv1.CephName { return p.Images }}
	forDisks   = poolUse{"ephemeral", catalog.Nova.Name, func(p *c5c3v1.Pools) commonv1.CephName { return p.Ephemeral }}
	forObjects = poolUse{"objects", catalog.Swift.Name, func(p *c5c3v1.Pools) commonv1.CephName { return p.Objects }}

	poolUses = []poolUse{forVolumes, forImages, forDisks, forBackups, forObjects}
)

// isGateway reports whether the service is a Swift that Ceph's gateway serves.
func (s service) isGateway() bool {
	return s.Name == catalog.Swift.Name && s.overlay.text("backend") == "rgw"
}

// filesystems lists the clusters whose CephFS holds shares.
func (c *cloud) filesystems() []cephCluster {
	return slices.DeleteFunc(slices.Clone(c.ceph), func(k cephCluster) bool { return k.Filesystem == nil || !c.service(catalog.Manila.Name).enabled })
}

func (c *cloud) wireFilesystems(manila fields) {
	var backends []fields
	for _, k := range c.filesystems() {
		backends = append(backends, fields{"name": k.Name, "cephfs": fields{"filesystem": k.Filesystem.Name, "cephSecretRef": fields{"name": c.versions[k.step()]}}})
		manila["backends"] = backends
	}
}

// clustersFor lists the clusters whose pool is put to this use.
func (c *cloud) clustersFor(use poolUse) []cephCluster {
	s := c.service(use.service)
	if !s.enabled || (use.name == forDisks.name && s.overlay.text("ephemeral", "backend") == "local") || (use.name == forObjects.name && !s.isGateway()) {
		return nil
	}
	clusters := slices.DeleteFunc(slices.Clone(c.ceph), func(k cephCluster) bool { return use.pool(k.Pools) == "" })
	if use.name != forVolumes.name {
		clusters = clusters[:min(1, len(clusters))]
	}
	return clusters
}

func (c *cloud) reportUnusedStorage(p *engine.Pass, k cephCluster) {
	if k.Filesystem != nil && len(c.filesystems()) == 0 {
		p.Ignore(k.field+".filesystem", "manila is disabled")
	}
	for _, use := range poolUses {
		if use.pool(k.Pools) != "" && !slices.ContainsFunc(c.clustersFor(use), func(used cephCluster) bool { return used.Name == k.Name }) {
			p.Ignore(k.field+".pools."+use.name, use.service+" is disabled, or keeps those elsewhere")
		}
	}
}

func (c *cloud) rbd(k cephCluster, use poolUse) fields {
	return fields{"pool": use.pool(k.Pools), "cephSecretRef": fields{"name": c.versions[k.step()]}}
}

// storageFor names the steps whose Secrets a service gets.
func (c *cloud) storageFor(s service) (after []string) {
	if s.Name == catalog.Manila.Name {
		for _, k := range c.filesystems() {
			after = append(after, k.step())
		}
	}
	for _, use := range poolUses {
		if use.service == s.Name {
			for _, k := range c.clustersFor(use) {
				after = append(after, k.step())
			}
		}
	}
	return after
}

// wirePool makes Ceph the back end of Glance's images or of Nova's disks.
func (c *cloud) wirePool(spec fields, use poolUse, field string) {
	for _, k := range c.clustersFor(use) {
		spec.set(commonv1.BackendRBD, field, "backend")
		spec.set(c.rbd(k, use), field, "rbd")
	}
}

func (c *cloud) wireBackends(cinder fields) {
	var backends []fields
	for _, k := range c.clustersFor(forVolumes) {
		backends = append(backends, fields{"name": k.Name, "rbd": c.rbd(k, forVolumes)})
		cinder["backends"] = backends
	}
	for _, k := range c.clustersFor(forBackups) {
		cinder.set(c.rbd(k, forBackups), "backup", "rbd")
	}
}

// wireVolumes follows Cinder's spec, to which an overlay may have added back ends.
func (c *cloud) wireVolumes(nova fields) {
	cinder := c.service(catalog.Cinder.Name)
	if !cinder.enabled {
		return
	}
	backends, _ := c.specOf(cinder).get("backends").([]any)
	var logins []fields
	for _, item := range backends {
		backend, _ := item.(map[string]any) // Cinder's own schema reports any other.
		if rbd, ok := backend["rbd"].(map[string]any); ok {
			login := fields(rbd).under(fields{"name": backend["name"], "pool": nil})
			if uuid := cinder.overlay.text("config", nameOf(item), "rbd_secret_uuid"); uuid != "" {
				login["secretUUID"] = uuid
			}
			logins = append(logins, login)
			nova.set(logins, "volumes", "rbd")
		} else if backend["lvm"] != nil {
			nova.set(true, "volumes", "iscsi")
		}
	}
}

// volumeKeysStep holds Nova back from keys that Cinder has not found to work: on a hypervisor they replace those that do.
func (c *cloud) volumeKeysStep(nova service) engine.Step {
	cinder := c.service(catalog.Cinder.Name)
	return engine.Step{Name: "volume-keys", Condition: nova.condition(), After: c.storageFor(cinder), Run: func(ctx context.Context, p *engine.Pass) error {
		live, err := c.observe(ctx, p, nova)
		wired := fields{}
		c.wireVolumes(wired)
		wanted := c.specOf(nova).get("volumes", "rbd")
		if err != nil || !wired.has("volumes", "rbd") ||
			(live.resource != nil && reflect.DeepEqual(wanted, fields(live.resource.Object).get("spec", "volumes", "rbd"))) {
			return err
		}
		if applied := c.applied[cinder.Name]; applied == nil || steps.Condition(applied, ceph.Connected).Status != metav1.ConditionTrue {
			return engine.Unknown("Pending", "waits for Cinder to connect to Ceph")
		}
		return nil
	}}
}
