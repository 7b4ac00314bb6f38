package controller

import (
	"cmp"
	"context"
	"errors"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/orchestrator/admin"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
	"github.com/c5c3/c5c3/orchestrator/ledger"
)

const (
	adminCloudsSecret = adminCloud + cloudsSecret
	// The administrator's clouds.yaml has a cloud with the public endpoints, one with the internal ones, and K-ORC's.
	adminCloud, adminInternalCloud, adminKORCCloud = "admin", "admin-internal", "admin-k-orc"
	// Ironic shows its drivers and every project's nodes only to this one.
	adminSystemCloud = "admin-system"
)

// adminSpec follows Keystone's spec, in which an overlay may name another user or Secret.
func (c *cloud) adminSpec() (user string, password commonv1.SecretKeyRef) {
	spec := c.specOf(c.service(catalog.Keystone.Name))
	return cmp.Or(spec.text("bootstrap", "adminUser"), "admin"), commonv1.SecretKeyRef{
		Name: commonv1.ObjectName(spec.text("bootstrap", "adminPasswordSecretRef", "name")), Key: spec.text("bootstrap", "adminPasswordSecretRef", "key"),
	}
}

func (c *cloud) generatesAdminPassword() bool {
	_, password := c.adminSpec()
	return password == c.secretKey(adminPasswordSecret)
}

func (c *cloud) adminLogin(password string) admin.Login {
	user, _ := c.adminSpec()
	login := c.login(user, "admin")
	login.Password = password
	return login
}

// adminClouds also takes the first password that it sees in a pass, the current one, for the ControlPlane's own calls.
func (c *cloud) adminClouds(password string) (map[string]string, error) {
	c.identity.admin = cmp.Or(c.identity.admin, c.adminLogin(password))
	return c.cloudsOf(c.adminLogin(password))
}

func (c *cloud) cloudsOf(internal admin.Login) (map[string]string, error) {
	public, korc := internal, internal
	public.AuthURL, public.Public, korc.ForKORC = c.publicEndpoint(c.service(catalog.Keystone.Name)), true, true
	system := public
	system.System = true
	data, err := admin.Clouds(map[string]admin.Login{adminCloud: public, adminInternalCloud: internal, adminSystemCloud: system, adminKORCCloud: korc})
	if ca := c.certificates[publicLeaf].CA; ca != "" && ca != c.bundle {
		data["cacert"] += ca
	}
	return data, err
}

func (c *cloud) adminStep() engine.Step {
	return engine.Step{Name: adminCloud, Condition: identityReady, After: c.afterPublicLeaf()}
}

// adminCredential keeps its user, whom people know by name, so its versions cannot overlap.
func (c *cloud) adminCredential() credential {
	return credential{
		Step: c.adminStep(), target: adminCloud, types: []c5c3v1.RotationType{c5c3v1.RotateAdminPassword},
		owner: catalog.Keystone.Name, kept: adminPasswordSecret, published: adminCloudsSecret,
		user: func(ledger.Version) string { return c.adminLogin("").Username },
		provision: func(_ context.Context, _ *engine.Pass, version ledger.Version) (map[string]string, error) {
			return c.adminClouds(version.Password)
		},
		prove: func(ctx context.Context, p *engine.Pass, version ledger.Version, _ map[string]string) error {
			return c.changeAdminPassword(ctx, p, c.adminLogin(version.Password))
		},
	}
}

// changeAdminPassword tries the new one first, since an earlier pass may have set it and then been killed.
func (c *cloud) changeAdminPassword(ctx context.Context, p *engine.Pass, login admin.Login) error {
	// Its bootstrap Job would set the old one again.
	if c.rolledOut[catalog.Keystone.Name] == nil {
		return engine.Waiting("ChildNotReady", "the password stays until KeystoneReady is true")
	}
	_, err := c.systems.Connect(ctx, login)
	if _, refused := errors.AsType[*admin.Refusal](err); refused {
		err = c.asAdmin(ctx, p, "changing the password of "+login.Username, func(openstack admin.Cloud) error {
			return openstack.SetPassword(ctx, login.Username, login.Password)
		})
		if err != nil {
			return err
		}
		_, err = c.systems.Connect(ctx, login)
	}
	if err == nil {
		c.identity.admin, c.identity.connection = login, nil
	}
	return outsideError(p, "the new login of "+login.Username, err)
}

// publishOwnAdmin is for a password in a Secret of the user's.
func (c *cloud) publishOwnAdmin(ctx context.Context, p *engine.Pass) error {
	field := c.service(catalog.Keystone.Name).field + ".bootstrap.adminPasswordSecretRef"
	_, ref := c.adminSpec()
	if ref.Name == "" || ref.Key == "" {
		return engine.Blocked(engine.ReasonInvalidSpec, "%s needs a name and a key, since the ControlPlane logs in with it", field)
	}
	password, err := steps.ReadSecretKey(ctx, p, field, ref)
	if err != nil {
		return err
	}
	clouds, err := c.adminClouds(password)
	if err != nil {
		return err
	}
	return c.publish(ctx, p, adminCloudsSecret, clouds)
}
