package controller

import (
	"context"
	"slices"
	"strconv"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/sharedfilesystems/v2/sharetypes"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/openstack"
	manilav1 "github.com/c5c3/c5c3/operators/manila/api/v1alpha1"
)

const backendSpec, serversSpec = "share_backend_name", "driver_handles_share_servers"

// ensureTypes gives each back end a share type, and leaves one that exists as it is.
func (s *shares) ensureTypes(ctx context.Context, p *engine.Pass) error {
	return openstack.Call(ctx, p, s.Plan, "creating the share types", func(api *gophercloud.ServiceClient) error {
		pages, err := sharetypes.List(api, sharetypes.ListOpts{IsPublic: "all"}).AllPages(ctx)
		if err != nil {
			return err
		}
		found, err := sharetypes.ExtractShareTypes(pages)
		for _, backend := range s.spec.Backends {
			if err == nil && !slices.ContainsFunc(found, func(other sharetypes.ShareType) bool { return other.Name == string(backend.Name) }) {
				err = sharetypes.Create(ctx, api, typeFor(backend)).Err
			}
		}
		return err
	})
}

type typeFor manilav1.Backend

// ToShareTypeCreateMap has the extra specs that Gophercloud's own options lack.
func (t typeFor) ToShareTypeCreateMap() (map[string]any, error) {
	specs := map[string]string{backendSpec: string(t.Name), serversSpec: strconv.FormatBool(handlesServers(manilav1.Backend(t)))}
	if t.CephFS != nil {
		specs["snapshot_support"], specs["create_share_from_snapshot_support"] = "true", "true"
	}
	return map[string]any{"share_type": map[string]any{"name": t.Name, "extra_specs": specs}}, nil
}
