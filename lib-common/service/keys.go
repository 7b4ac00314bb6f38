package service

import (
	"context"
	"crypto/rand"
	"encoding/base64"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// KeysStep reads or generates a service's keys, and KeysReady is its condition.
const KeysStep, KeysReady = "keys", "KeysReady"

// Keys are generated once, and kept in the Secret `<resource>-keys`.
type Keys struct {
	// Names are those that the Secret must have.
	Names    []string
	Generate func() (map[string]string, error)
	// Loss says what new keys cost, as in "lose every stored secret". Without one they are an ordinary child, and no data.
	Loss string
	// InUse, if set, selects the ID of one thing in the database that needs the keys.
	InUse string
}

// RandomKeys has each key be this many random bytes, in the base 64 of URLs.
func RandomKeys(bytes int, loss, inUse string, names ...string) *Keys {
	return &Keys{Names: names, Loss: loss, InUse: inUse, Generate: func() (map[string]string, error) {
		keys := map[string]string{}
		for _, name := range names {
			keys[name] = RandomKey(bytes)
		}
		return keys, nil
	}}
}

// RandomKey is one of RandomKeys.
func RandomKey(bytes int) string {
	key := make([]byte, bytes)
	_, _ = rand.Read(key) // It never fails.
	return base64.URLEncoding.EncodeToString(key)
}

func (plan *Plan) keySteps() []engine.Step {
	if plan.Keys == nil {
		return nil
	}
	return []engine.Step{{Name: KeysStep, Condition: KeysReady, After: engine.Names(plan.databaseSteps()...), Run: plan.readKeys}}
}

func (plan *Plan) readKeys(ctx context.Context, p *engine.Pass) (err error) {
	generate := func() (map[string][]byte, error) {
		keys, err := plan.Keys.Generate()
		return steps.Bytes(keys), err
	}
	secret := steps.NamedSecret(p, plan.KeysSecret())
	if plan.Keys.Loss != "" {
		secret, err = steps.KeepKeys(ctx, p, secret.Name, plan.Keys.Loss, func() (bool, error) { return plan.keysInUse(ctx, p) }, generate)
	} else {
		secret, err = ensureKeys(ctx, p, secret.Name, generate)
	}
	if err == nil {
		plan.Inputs.Keys, err = steps.SecretData(p, "this resource", secret, plan.Keys.Names...)
	}
	return err
}

// ensureKeys generates only if it must, since that may hash a password.
func ensureKeys(ctx context.Context, p *engine.Pass, name string, generate func() (map[string][]byte, error)) (*corev1.Secret, error) {
	secret := steps.NamedSecret(p, name)
	err := p.Get(ctx, secret.DeepCopy())
	if err == nil {
		return secret, p.Ensure(ctx, secret, engine.Existing)
	}
	if apierrors.IsNotFound(err) {
		secret.Data, err = generate()
	}
	if err != nil {
		return nil, err
	}
	return secret, p.Ensure(ctx, secret)
}

// KeysSecret is the name of the Secret with the keys.
func (plan *Plan) KeysSecret() string { return plan.Resource.GetName() + "-" + catalog.Keys }

// keysInUse is for a new resource over an old database, whose status does not tell.
func (plan *Plan) keysInUse(ctx context.Context, p *engine.Pass) (bool, error) {
	if plan.Keys.InUse == "" {
		return false, nil
	}
	for _, query := range []string{probe.ListTables, plan.Keys.InUse} {
		if rows, err := plan.Query(ctx, p, query); len(rows) == 0 {
			return false, err
		}
	}
	return true, nil
}
