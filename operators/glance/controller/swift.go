package controller

import (
	"context"
	"strings"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
)

const (
	swiftBackend, swiftField, swiftFile = "swift", "spec.storage.swift", "swift-store.conf"
	// swiftReference is in each image's location, in place of the login.
	swiftReference = "ref1"
	inSwift        = "SELECT image_id FROM image_locations WHERE deleted = 0 AND value LIKE 'swift%' ORDER BY id LIMIT 1"
)

func (s *stores) addSwift(ctx context.Context, p *engine.Pass) error {
	move := service.Move{Field: swiftField, Things: "images", To: "in no object store", Query: inSwift}
	if s.spec.Storage.Swift == nil {
		return s.RecordMove(ctx, p, swiftBackend, move)
	}
	login, err := steps.ReadPassword(ctx, p, swiftField, s.Keystone.AuthURL, *s.spec.Storage.Swift)
	if err != nil {
		return err
	}
	project, user, password := login.Option("project_name"), login.Option("username"), login.Option("password")
	if strings.Contains(project+user, ":") || password != strings.TrimSpace(password) {
		return engine.Blocked("SecretKeyInvalid", "%s.passwordRef: Glance takes no colon in this user or project, and no space around the password", swiftField)
	}
	move.To = "in the object store of the project " + project
	if err := s.RecordMove(ctx, p, swiftBackend, move); err != nil {
		return err
	}
	s.enabled = append(s.enabled, "swift:swift")
	// Python's configparser reads this one.
	s.Files[swiftFile], err = osloconf.File{swiftReference: {
		"auth_version": 3, "auth_address": s.Keystone.AuthURL, "user": project + ":" + user, "key": password,
		"user_domain_name": login.Option("user_domain_name"), "project_domain_name": login.Option("project_domain_name"),
	}}.RenderWith(func(value string) string { return strings.ReplaceAll(value, "%", "%%") })
	return err
}

func (s *stores) configureSwift(conf osloconf.File) {
	if s.spec.Storage.Swift == nil {
		return
	}
	conf.Set(swiftBackend, s.CallerOptions("swift_store_cacert", "swift_store_region"))
	conf.Set(swiftBackend, osloconf.Options{
		"swift_store_config_file": service.Path(swiftFile), "default_swift_reference": swiftReference,
		"swift_store_endpoint_type": "internalURL", "swift_store_create_container_on_put": true,
	})
}
