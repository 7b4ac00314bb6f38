package controller

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
	"github.com/c5c3/c5c3/orchestrator/ledger"
)

const (
	credentialsRotated = "CredentialsRotated"
	longestTurn        = 5 * time.Minute
)

// credential is a login that the ControlPlane provisions, and can replace while it is in use.
type credential struct {
	// Step provisions the current version. Its Run is left out.
	engine.Step
	// target and types are what a CredentialRotation calls it.
	target string
	types  []c5c3v1.RotationType
	// owner is the service whose data it opens. Its pods are the consumers.
	owner string
	// kept and published end the names of the Secrets with the ledger and with what consumers read.
	kept, published string
	// user names the user of a version.
	user func(ledger.Version) string

	// provision makes a version exist, and returns what consumers need for it. prove logs in with that.
	provision func(context.Context, *engine.Pass, ledger.Version) (map[string]string, error)
	prove     func(context.Context, *engine.Pass, ledger.Version, map[string]string) error
	// revoke is nil for a credential whose versions cannot overlap.
	revoke func(ctx context.Context, p *engine.Pass, old, current ledger.Version) error
}

// credentialsOf lists those that are provisioned before a service starts.
func (c *cloud) credentialsOf(s service) (list []credential) {
	if s.Name == catalog.Keystone.Name && c.generatesAdminPassword() {
		list = append(list, c.adminCredential())
	}
	if s.sharesDatabase() {
		list = append(list, c.databaseCredential(s))
	}
	if s.sharesBroker() {
		list = append(list, c.brokerCredential(s, ""))
		for _, cell := range s.cellsWithBrokers() {
			list = append(list, c.brokerCredential(s, cell))
		}
	}
	if c.sharesNotifications(s) {
		list = append(list, c.notificationCredential(s))
	}
	if c.usesKORC() {
		for _, user := range s.logins() {
			list = append(list, c.loginCredential(s, user))
		}
	}
	return list
}

func (c *cloud) credentials() (list []credential) {
	if c.adoptsKeystone() && c.usesKORC() {
		list = append(list, c.korcCredential())
	}
	for _, s := range c.enabled() {
		if c.checkService(s) != nil {
			continue
		}
		if list = append(list, c.credentialsOf(s)...); s.Name == catalog.Keystone.Name && c.usesKORC() {
			list = append(list, c.korcCredential())
		}
	}
	return list
}

// numbered names the users of a store, of which each rotation makes a new one.
func numbered(name string) func(ledger.Version) string {
	return func(version ledger.Version) string {
		if version.Generation == 0 {
			return name
		}
		return fmt.Sprintf("%s_r%d", name, version.Generation)
	}
}

// book is a ledger with its Secret.
type book struct {
	ledger.Ledger
	secret *corev1.Secret
	// owner is that of its credential.
	owner string
}

func openBook(p *engine.Pass, secret *corev1.Secret) (*book, error) {
	entries, err := ledger.Parse(secret.Data)
	if err != nil {
		return nil, engine.Blocked("SecretKeyInvalid", "Secret %s: %v", secret.Name, err)
	}
	for _, version := range entries.Versions() {
		p.Conceal(version.Password, version.Secret)
	}
	return &book{Ledger: entries, secret: secret}, nil
}

// save is refused if the Secret has changed since it was read, so that nothing happens twice.
func (b *book) save(ctx context.Context, p *engine.Pass) error {
	patch := client.MergeFromWithOptions(b.secret.DeepCopy(), client.MergeFromWithOptimisticLock{})
	b.secret.Data = b.Over(b.secret.Data)
	return p.Client().Patch(ctx, b.secret, patch)
}

func (c *cloud) loadBook(ctx context.Context, p *engine.Pass, cred credential) (*book, error) {
	fresh := map[string]string{ledger.PasswordKey: steps.Password()}
	if slices.Contains(cred.types, c5c3v1.RotateApplicationCredential) {
		fresh[ledger.SecretKey] = steps.Password()
	}
	secret, err := c.keptSecret(ctx, p, cred.owner, cred.kept, fresh)
	if err != nil {
		return nil, err
	}
	b, err := openBook(p, secret)
	if err == nil && (b.Next != nil || b.Previous != nil) {
		// The cache may be a stage behind.
		b.secret = steps.NamedSecret(p, secret.Name)
		if err = p.Read(ctx, b.secret); err == nil {
			b, err = openBook(p, b.secret)
		}
	}
	// A person who chooses the password need not choose this too.
	if err == nil && b.Current.Secret == "" && fresh[ledger.SecretKey] != "" {
		b.Current.Secret = fresh[ledger.SecretKey]
		err = b.save(ctx, p)
	}
	for _, key := range slices.Sorted(maps.Keys(fresh)) {
		if err == nil {
			_, err = steps.SecretKey(p, "this ControlPlane", b.secret, key)
		}
	}
	return b, err
}

// provisioning is the step that keeps the current version working, and publishes it.
func (c *cloud) provisioning(cred credential) engine.Step {
	step := cred.Step
	step.Run = func(ctx context.Context, p *engine.Pass) error {
		b, err := c.loadBook(ctx, p, cred)
		if err != nil {
			return err
		}
		if c.books[cred.kept], b.owner = b, cred.owner; b.Previous != nil {
			p.SpareAll()
		}
		data, err := cred.provision(ctx, p, b.Current)
		if err != nil {
			return err
		}
		return c.publish(ctx, p, cred.published, data)
	}
	return step
}

// rotationSteps carry out what CredentialRotations have begun. They come after the services' own steps.
func (c *cloud) rotationSteps() []engine.Step {
	list := []engine.Step{{Name: "rotations", Run: c.applyRotations}, {Name: "unfinished-rotations", Condition: credentialsRotated, Optional: true, Run: c.reportUnfinished}}
	for _, cred := range c.credentials() {
		list = append(list, engine.Step{
			Name: cred.Name + "-rotation", Condition: credentialsRotated, Optional: true, After: []string{cred.Name},
			Run: func(ctx context.Context, p *engine.Pass) error {
				if err := c.rotate(ctx, p, cred, c.books[cred.kept]); err != nil {
					return fmt.Errorf("Secret %s: %w", c.child(cred.kept), err) //nolint:staticcheck // Secret is the kind's name.
				}
				return nil
			},
		})
	}
	return list
}

// reportUnfinished names a credential that left the ControlPlane's hands, with its service say, while it had two versions.
func (c *cloud) reportUnfinished(ctx context.Context, p *engine.Pass) error {
	secrets, err := engine.ChildrenOf[corev1.Secret](ctx, p, nil)
	kept := c.keptSecrets()
	for _, secret := range secrets {
		entries, damaged := ledger.Parse(secret.Data)
		if damaged == nil && len(entries.Versions()) > 1 && !slices.Contains(kept, strings.TrimPrefix(secret.Name, c.child(""))) {
			return engine.Blocked("RotationUnfinished", "Secret %s holds a rotation that this ControlPlane no longer carries out, so two credentials may be valid: "+
				"have it provision that login again until the rotation is done, or revoke the other yourself and delete the Secret", secret.Name)
		}
	}
	return err
}

// rotate takes one stage at a time. Saving it starts the next pass.
func (c *cloud) rotate(ctx context.Context, p *engine.Pass, cred credential, b *book) error {
	switch {
	case b.Previous != nil:
		return c.retire(ctx, p, cred, b)
	case b.Next == nil:
		return nil
	}
	data, err := cred.provision(ctx, p, b.Next.Version)
	if err == nil {
		err = c.awaitTurn(p, cred)
	}
	if err == nil {
		err = cred.prove(ctx, p, b.Next.Version, data)
	}
	if err != nil {
		return err
	}
	b.Promote(now())
	if cred.revoke == nil {
		b.Previous = nil
	}
	if err := b.save(ctx, p); err != nil {
		return err
	}
	p.Event(corev1.EventTypeNormal, "CredentialRotated", "the new credential in Secret "+b.secret.Name+" works, and is being rolled out")
	return engine.Waiting("RollingOut", "the new credential is being published")
}

// awaitTurn rolls one service at a time, since a cloud's credentials fall due together. One that is stuck holds up no other for long.
func (c *cloud) awaitTurn(p *engine.Pass, cred credential) error {
	for _, kept := range slices.Sorted(maps.Keys(c.books)) {
		b := c.books[kept]
		if b.owner == cred.owner || b.Previous == nil || !b.Previous.Unused.IsZero() {
			continue
		}
		if left := time.Until(b.Rotated[b.Previous.Type].Add(longestTurn)); left > 0 {
			p.RecheckAfter(left)
			return engine.Waiting("Queued", "%s takes up a new credential first", b.owner)
		}
	}
	return nil
}

func (c *cloud) retire(ctx context.Context, p *engine.Pass, cred credential, b *book) error {
	owner := c.service(cred.owner)
	if consumer := c.rolledOut[owner.Name]; consumer == nil {
		return engine.Waiting("RollingOut", "the old credential stays until %s is true, and %s has rolled out in every pool and cell", owner.condition(), owner.Name)
	} else if cred.target != korcUser && secretsInUse(consumer)[c.child(cred.published)] == "" {
		return engine.Blocked("RollingOut", "the old credential stays, since %s %s does not report Secret %s in status.secretsInUse", owner.Kind, consumer.GetName(), c.child(cred.published))
	}
	if b.Previous.Unused.IsZero() {
		b.Previous.Unused = now()
		if err := b.save(ctx, p); err != nil {
			return err
		}
	}
	if left := time.Until(b.Revocation()); left > 0 {
		p.RecheckAfter(left)
		return nil
	}
	if err := cred.revoke(ctx, p, b.Previous.Version, b.Current); err != nil {
		return err
	}
	b.Previous = nil
	if err := b.save(ctx, p); err != nil {
		return err
	}
	p.Event(corev1.EventTypeNormal, "CredentialRevoked", "the credential before the one in Secret "+b.secret.Name+" is revoked")
	return nil
}

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }
