package controller

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gophercloud/gophercloud/v2"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/ceph"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/openstack"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	manilav1 "github.com/c5c3/c5c3/operators/manila/api/v1alpha1"
)

const (
	backendsReady = "BackendsReady"
	// ownDir holds a back end's own files, so that a change to one restarts no other, and no other has its secrets.
	ownDir, ownFile = "/etc/c5c3-backend", "own.ini"
)

// shareService is one pod: at its start it gives up whatever its back end was doing, so two must never overlap.
func (s *shares) shareService(backend manilav1.Backend) service.Component {
	name := string(backend.Name)
	field := fmt.Sprintf("spec.backends[%s]", name)
	// The main file comes last, so that the user's overrides win.
	component := service.Worker("share-"+name, backendsReady, commonv1.Server{}, s.spec.Messaging,
		"manila-share", "--config-file", ownDir+"/"+ownFile, "--config-file", service.Path(configFile))
	component.Pods, component.Exclusive, component.After = backend.Pods, true, []string{scheduler}

	var filesystem *ceph.Pool
	if fs := backend.CephFS; fs != nil {
		filesystem = &ceph.Pool{RBD: commonv1.RBD{Pool: fs.Filesystem, CephAccess: fs.CephAccess}, Field: field + ".cephfs", IsFilesystem: true}
		component.Prepare = []engine.Step{{Name: "ceph-" + name, Condition: ceph.Connected, Run: func(ctx context.Context, p *engine.Pass) error {
			return filesystem.Check(ctx, p, s.Helper("ceph-"+name, backend.Pods))
		}}}
	}
	component.Complete = func(ctx context.Context, p *engine.Pass, pod *workload.Component) (err error) {
		files, own := map[string]string{}, osloconf.File{}
		move := service.Move{
			Field: field, Things: "shares",
			Query: "SELECT share_id FROM share_instances WHERE deleted = 'False' AND host LIKE ? ORDER BY id LIMIT 1", Args: []any{"%@" + name + "#%"},
		}
		if filesystem != nil {
			files, move.To = filesystem.Login.Files(ownDir, ceph.Alias), filesystem.Place()
			own.Set(name, osloconf.Options{
				"share_driver": "manila.share.drivers.cephfs.driver.CephFSDriver", "cephfs_conf_path": ceph.ConfigPath(ownDir, ceph.Alias),
				"cephfs_auth_id": filesystem.Login.User, "cephfs_filesystem_name": filesystem.Pool,
			})
		} else {
			move.To = "with the driver " + backend.Driver.Class
			if own, err = driverOptions(ctx, p, field+".driver", backend); err != nil {
				return err
			}
		}
		own.Set(name, osloconf.Options{backendSpec: name, serversSpec: handlesServers(backend)})
		own.Set(osloconf.Default, osloconf.Options{"enabled_share_backends": name})
		if files[ownFile], err = own.Render(); err != nil {
			return engine.Blocked(engine.ReasonInvalidSpec, "%s: %v", field, err)
		}
		return cmp.Or(s.RecordMove(ctx, p, "backend-"+name, move), steps.MountFiles(ctx, p, pod, ownDir, files))
	}
	return component
}

func handlesServers(backend manilav1.Backend) bool {
	return backend.Driver != nil && backend.Driver.HandlesShareServers
}

func driverOptions(ctx context.Context, p *engine.Pass, field string, backend manilav1.Backend) (osloconf.File, error) {
	name, driver := string(backend.Name), backend.Driver
	own, err := osloconf.FromSpec(commonv1.Config{name: driver.Options})
	if err != nil {
		return nil, engine.Blocked(engine.ReasonInvalidSpec, "%s.options: %v", field, err)
	}
	own.Set(name, osloconf.Options{"share_driver": driver.Class})
	if driver.SecretRef == nil {
		return own, nil
	}
	secrets, err := steps.ReadSecret(ctx, p, field+".secretRef", driver.SecretRef.Name)
	for option, value := range secrets {
		own.Set(name, osloconf.Options{option: value})
	}
	return own, err
}

// heartbeat is Manila's record of one of its services.
type heartbeat struct {
	Host, State string
	// Updated is empty in a new record, which says "up" before its driver has started.
	Updated string `json:"updated_at"`
}

// awaitReports waits for a heartbeat of each back end. A pod whose driver cannot start keeps running, and trying.
// It must not list the pools: the scheduler would keep an early, empty answer until a share is made.
func (s *shares) awaitReports(ctx context.Context, p *engine.Pass) error {
	if len(s.spec.Backends) == 0 {
		p.Note("there is no back end, so no share can be made")
		return nil
	}
	return openstack.Call(ctx, p, s.Plan, "asking Manila for its back ends", func(api *gophercloud.ServiceClient) error {
		var answer struct{ Services []heartbeat }
		if _, err := api.Get(ctx, api.ServiceURL("os-services"), &answer, nil); err != nil {
			return err
		}
		for _, backend := range s.spec.Backends {
			isUp := func(h heartbeat) bool {
				return h.Host == host+"@"+string(backend.Name) && h.State == "up" && h.Updated != ""
			}
			if !slices.ContainsFunc(answer.Services, isUp) {
				p.RecheckAfter(probe.WhileWaiting)
				return engine.Waiting("BackendDown", "the back end %s sends no heartbeat: see the log of Deployment %s-share-%[1]s", backend.Name, s.Resource.GetName())
			}
		}
		return nil
	})
}
