package controller

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack/blockstorage/v3/volumetypes"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/openstack"
	cinderv1 "github.com/c5c3/c5c3/operators/cinder/api/v1alpha1"
)

const backendSpec = "volume_backend_name"

func (s *storage) defaultType() string {
	if s.spec.DefaultVolumeType == "" && len(s.spec.Backends) > 0 {
		return string(s.spec.Backends[0].Name)
	}
	return string(s.spec.DefaultVolumeType)
}

// wantedTypes maps each type's name to its extra specs.
func wantedTypes(spec cinderv1.CinderSpec) map[string]map[string]string {
	types := map[string]map[string]string{}
	for _, backend := range spec.Backends {
		types[string(backend.Name)] = map[string]string{backendSpec: string(backend.Name)}
	}
	for _, volumeType := range spec.VolumeTypes {
		specs := map[string]string{}
		maps.Copy(specs, types[string(volumeType.Name)])
		if volumeType.Backend != "" {
			specs[backendSpec] = string(volumeType.Backend)
		}
		maps.Copy(specs, volumeType.ExtraSpecs)
		types[string(volumeType.Name)] = specs
	}
	return types
}

// ensureTypes only reads while the types are in order.
func (s *storage) ensureTypes(ctx context.Context, p *engine.Pass) error {
	return openstack.Call(ctx, p, s.Plan, "listing the volume types", func(api *gophercloud.ServiceClient) error {
		pages, err := volumetypes.List(api, volumetypes.ListOpts{}).AllPages(ctx)
		if err != nil {
			return err
		}
		found, err := volumetypes.ExtractVolumeTypes(pages)
		if err != nil {
			return err
		}
		live := map[string]*volumetypes.VolumeType{}
		for i := range found {
			live[found[i].Name] = &found[i]
		}

		wanted := wantedTypes(s.spec)
		for _, name := range slices.Sorted(maps.Keys(wanted)) {
			if err := s.ensureType(ctx, api, name, wanted[name], live[name]); err != nil {
				return openstack.Explain(p, fmt.Sprintf("the volume type %q", name), err)
			}
		}
		if name := s.defaultType(); name != "" && wanted[name] == nil && live[name] == nil {
			return engine.Blocked(engine.ReasonInvalidSpec, "spec.defaultVolumeType: there is no volume type %q; name a back end, or add it to spec.volumeTypes", name)
		}
		return nil
	})
}

func (s *storage) ensureType(ctx context.Context, api *gophercloud.ServiceClient, name string, specs map[string]string, live *volumetypes.VolumeType) (err error) {
	if live == nil {
		if live, err = volumetypes.Create(ctx, api, volumetypes.CreateOpts{Name: name, ExtraSpecs: specs}).Extract(); err != nil {
			return err
		}
	}
	changed := maps.Clone(specs)
	maps.DeleteFunc(changed, func(key, value string) bool { return live.ExtraSpecs[key] == value })
	if len(changed) > 0 {
		if err := volumetypes.CreateExtraSpecs(ctx, api, live.ID, volumetypes.ExtraSpecsOpts(changed)).Err; err != nil {
			return err
		}
	}

	// The record tells a key that has left the spec from one that an administrator has set. Cinder allows no space in a key.
	record := "type-" + name
	for key := range strings.FieldsSeq(s.Status.Completed[record]) {
		_, wanted := specs[key]
		if _, set := live.ExtraSpecs[key]; set && !wanted {
			if err := volumetypes.DeleteExtraSpec(ctx, api, live.ID, key).Err; err != nil {
				return err
			}
		}
	}
	s.Status.Complete(record, strings.Join(slices.Sorted(maps.Keys(specs)), " "))
	return nil
}
