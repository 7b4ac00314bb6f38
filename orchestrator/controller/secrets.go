package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

const (
	passwordKey = "password"
	// serviceLabel names the service whose data a Secret opens.
	serviceLabel = "c5c3.io/service"
	// mariadb-operator notices a change only to Secrets with this label.
	mariadbWatchLabel = "k8s.mariadb.com/watch"

	cloudsSecret = "-clouds"
)

// generated returns a password that is made once.
func (c *cloud) generated(ctx context.Context, p *engine.Pass, owner, suffix, key string) (string, error) {
	return c.kept(ctx, p, owner, suffix, key, steps.Password())
}

// kept returns the value in a Secret, which gets the fresh one if it is new.
func (c *cloud) kept(ctx context.Context, p *engine.Pass, owner, suffix, key, fresh string) (string, error) {
	secret, err := c.keptSecret(ctx, p, owner, suffix, map[string]string{key: fresh})
	if err != nil {
		return "", err
	}
	return steps.SecretKey(p, "this ControlPlane", secret, key)
}

// keptSecret is made once. A user may create it first. Each must be listed in keptSecrets.
func (c *cloud) keptSecret(ctx context.Context, p *engine.Pass, owner, suffix string, fresh map[string]string) (*corev1.Secret, error) {
	secret := &corev1.Secret{ObjectMeta: c.childMeta(suffix), Data: steps.Bytes(fresh)}
	secret.Labels = map[string]string{serviceLabel: owner}
	return secret, p.Ensure(ctx, secret, engine.Data)
}

// publish stores values that follow from others.
func (c *cloud) publish(ctx context.Context, p *engine.Pass, suffix string, data map[string]string) error {
	return c.publishSecret(ctx, p, &corev1.Secret{ObjectMeta: c.childMeta(suffix), Data: steps.Bytes(data)})
}

// publishSecret notes the content, so that a service that reads it counts as rolled out only once its pods have that.
func (c *cloud) publishSecret(ctx context.Context, p *engine.Pass, secret *corev1.Secret, options ...engine.Option) error {
	err := p.Apply(ctx, secret, options...)
	c.published[secret.Name] = engine.Digest(secret.Data)
	return err
}

// publishVersion stores a step's values under a name that follows from them. New values then change the specs that
// name it, so the cloud is not Ready until they are in use, and the old ones stay until then.
func (c *cloud) publishVersion(ctx context.Context, p *engine.Pass, step string, data map[string]string) (err error) {
	c.versions[step], err = steps.Files(ctx, p, c.Namespace, c.child(step), data)
	return err
}

// secretSteps make the Secrets that only one service has.
func (c *cloud) secretSteps(s service) []engine.Step {
	switch s.Name {
	case catalog.Keystone.Name:
		if step := c.adminStep(); !c.generatesAdminPassword() {
			step.Run = c.publishOwnAdmin
			return []engine.Step{step}
		}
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
