package controller

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/steps"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// cephCluster is one of spec.storage, with its defaults filled in.
type cephCluster struct {
	c5c3v1.StorageCluster
	// field is where it stands in the ControlPlane.
	field string
}

func (k cephCluster) step() string { return "ceph-" + string(k.Name) + "-login" }

// poolNames lists each pool once, since one may serve several uses.
func (k cephCluster) poolNames() []string {
	names := osloconf.ListOf([]commonv1.CephName{k.Pools.Volumes, k.Pools.Images, k.Pools.Ephemeral, k.Pools.Backups, k.Pools.Objects})
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// application is what Ceph is told that a pool is for.
func (k cephCluster) application(pool string) string {
	if pool == string(k.Pools.Objects) {
		return "rgw"
	}
	return "rbd"
}

// shareRights are those on the manager that Manila needs. Whoever has them can make a key for any share of that file system.
func (k cephCluster) shareRights() []string {
	if k.Filesystem == nil {
		return nil
	}
	return []string{"allow module=volumes with vol_name=" + string(k.Filesystem.Name) + " rw"}
}

func (c *cloud) cephPools() (names []string) {
	for _, k := range c.ceph {
		names = append(names, k.poolNames()...)
	}
	return names
}

// cephPrefix starts the names that a namespace's clouds provision. Ceph's own pools have dots too, as in default.rgw.meta.
func cephPrefix(namespace string) string { return "c5c3." + namespace + "." }

func cephClusters(plane *c5c3v1.ControlPlane) []cephCluster {
	storage := plane.Spec.Storage
	var clusters []cephCluster
	if storage.Ceph != nil {
		first := c5c3v1.StorageCluster{Name: "ceph", Ceph: *storage.Ceph}
		if len(storage.StorageClusters) > 0 {
			first.Name = storage.StorageClusters[0]
		}
		clusters = append(clusters, cephCluster{first, "spec.storage.ceph"})
	}
	for _, cluster := range storage.Clusters {
		clusters = append(clusters, cephCluster{cluster, fmt.Sprintf("spec.storage.clusters[%s]", cluster.Name)})
	}

	for i := range clusters {
		k := &clusters[i]
		if k.Provision == nil {
			continue
		}
		// None of the three has a dot, so no two clouds get the same name.
		own := commonv1.CephName(cephPrefix(plane.Namespace) + plane.Name + "." + string(k.Name))
		if k.User = cmp.Or(k.User, own); k.Pools == nil {
			k.Pools = &c5c3v1.Pools{Volumes: own + ".volumes"}
			if i == 0 {
				k.Pools.Images, k.Pools.Ephemeral, k.Pools.Backups = own+".images", own+".ephemeral", own+".backups"
			}
			if i == 0 && newService(plane, catalog.Swift).isGateway() {
				k.Pools.Objects = own + ".objects"
			}
		}
	}
	return clusters
}

func (c *cloud) checkStorage() error {
	var names []commonv1.BackendName
	for _, k := range c.ceph {
		if slices.Contains(names, k.Name) {
			return engine.Blocked(engine.ReasonInvalidSpec, "%s has the name of spec.storage.ceph: remove one of them", k.field)
		}
		names = append(names, k.Name)
	}
	for _, name := range c.Spec.Storage.StorageClusters {
		if !slices.Contains(names, name) {
			return engine.Blocked(engine.ReasonInvalidSpec, "spec.storage.storageClusters names %s, which has no connection: add it to spec.storage.clusters", name)
		}
	}
	return nil
}

func (c *cloud) storageSteps() []engine.Step {
	var list []engine.Step
	for _, k := range c.ceph {
		list = append(list, engine.Step{Name: k.step(), Condition: "StorageReady", Run: func(ctx context.Context, p *engine.Pass) error {
			c.reportUnusedStorage(p, k)
			obtain := c.existingLogin
			if k.Provision != nil {
				obtain = c.provisionWithJob
				if k.Provision.Rook != nil {
					obtain = c.provisionWithRook
				}
			}
			login, err := obtain(ctx, p, k)
			if err != nil {
				return fmt.Errorf("%s: %w", k.field, err)
			}
			login.Cluster = string(k.Name)
			return c.publishVersion(ctx, p, k.step(), login.Data())
		}})
	}
	return list
}

func (c *cloud) existingLogin(ctx context.Context, p *engine.Pass, k cephCluster) (ceph.Login, error) {
	data, err := steps.ReadSecret(ctx, p, "secretRef", k.SecretRef.Name, k.SecretRef.Key)
	if err != nil {
		return ceph.Login{}, err
	}
	data[ceph.UserKey], data[ceph.SecretKey] = cmp.Or(string(k.User), data[ceph.UserKey]), data[k.SecretRef.Key]
	return k.loginOf(k.SecretRef.Name, data)
}

func (k cephCluster) loginOf(secret commonv1.ObjectName, data map[string]string) (ceph.Login, error) {
	data[ceph.MonitorsKey] = cmp.Or(strings.Join(osloconf.ListOf(k.Monitors), ","), data[ceph.MonitorsKey])
	return ceph.LoginOf("Secret "+string(secret), data)
}
