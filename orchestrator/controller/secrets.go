package controller

import (
	"context"

	"github.com/gophercloud/gophercloud/v2"
	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/orchestrator/admin"
)

const (
	passwordKey = "password"
	// serviceLabel names the service whose data a Secret opens.
	serviceLabel = "c5c3.io/service"
	// mariadb-operator notices a change only to Secrets with this label.
	mariadbWatchLabel = "k8s.mariadb.com/watch"

	adminCloudsSecret = "admin-clouds"
	adminCloud        = "admin"
)

// generated returns a password that is made once.
func (c *cloud) generated(ctx context.Context, p *engine.Pass, owner, suffix, key string) (string, error) {
	return c.kept(ctx, p, owner, suffix, key, steps.Password())
}

// kept returns the value in a Secret, which gets the fresh one if it is new. A user may create that Secret first.
func (c *cloud) kept(ctx context.Context, p *engine.Pass, owner, suffix, key, fresh string) (string, error) {
	secret := &corev1.Secret{ObjectMeta: c.childMeta(suffix), Data: map[string][]byte{key: []byte(fresh)}}
	secret.Labels = map[string]string{serviceLabel: owner, mariadbWatchLabel: ""}
	if err := p.Ensure(ctx, secret, engine.Data); err != nil {
		return "", err
	}
	return steps.SecretKey(p, "this ControlPlane", secret, key)
}

// publish stores values that follow from others.
func (c *cloud) publish(ctx context.Context, p *engine.Pass, suffix string, data map[string]string) error {
	return p.Apply(ctx, &corev1.Secret{ObjectMeta: c.childMeta(suffix), Data: steps.Bytes(data)})
}

// publishVersion stores a step's values under a name that follows from them. New values then change the specs that
// name it, so the cloud is not Ready until they are in use, and the old ones stay until then.
func (c *cloud) publishVersion(ctx context.Context, p *engine.Pass, step string, data map[string]string) (err error) {
	c.versions[step], err = steps.Files(ctx, p, c.Namespace, c.child(step), data)
	return err
}

func (c *cloud) publishLogin(ctx context.Context, p *engine.Pass, suffix, name string, login admin.Login, endpoints gophercloud.Availability) error {
	text, err := login.CloudsYAML(name, endpoints)
	if err != nil {
		return err
	}
	return c.publish(ctx, p, suffix, map[string]string{"clouds.yaml": string(text)})
}

// secretSteps make the Secrets that only one service has.
func (c *cloud) secretSteps(s service) []engine.Step {
	switch s.Name {
	case catalog.Keystone.Name:
		return []engine.Step{{Name: "admin", Condition: identityReady, Run: c.publishAdmin}}
	case catalog.Neutron.Name, catalog.Nova.Name:
		if !c.service(catalog.Nova.Name).enabled {
			return nil
		}
		return []engine.Step{{Name: s.Name + "-" + metadataSecret, Condition: s.condition(), Run: func(ctx context.Context, p *engine.Pass) error {
			_, err := c.generated(ctx, p, catalog.Nova.Name, metadataSecret, passwordKey)
			return err
		}}}
	}
	return nil
}

// publishAdmin follows Keystone's spec, in which an overlay may name another user or Secret.
func (c *cloud) publishAdmin(ctx context.Context, p *engine.Pass) (err error) {
	keystone := c.service(catalog.Keystone.Name)
	spec := c.specOf(keystone)
	login := c.login("admin", "admin")
	if user := spec.text("bootstrap", "adminUser"); user != "" {
		login.Username = user
	}

	ref := commonv1.SecretKeyRef{
		Name: commonv1.ObjectName(spec.text("bootstrap", "adminPasswordSecretRef", "name")), Key: spec.text("bootstrap", "adminPasswordSecretRef", "key"),
	}
	field := keystone.field + ".bootstrap.adminPasswordSecretRef"
	switch {
	case ref.Name == "" || ref.Key == "":
		return engine.Blocked(engine.ReasonInvalidSpec, "%s needs a name and a key, since the ControlPlane logs in with it", field)
	case ref == c.secretKey(adminPasswordSecret):
		login.Password, err = c.generated(ctx, p, keystone.Name, adminPasswordSecret, passwordKey)
	default:
		login.Password, err = steps.ReadSecretKey(ctx, p, field, ref)
	}
	if err != nil {
		return err
	}
	c.identity.admin = login
	return c.publishLogin(ctx, p, adminCloudsSecret, adminCloud, login, gophercloud.AvailabilityPublic)
}
