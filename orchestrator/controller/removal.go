package controller

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/orchestrator/admin"
	"github.com/c5c3/c5c3/orchestrator/ledger"
)

func removalStep(name string) string { return "remove-" + name }

// removalSteps remove services, each after those that require it.
func (c *cloud) removalSteps(services []service) []engine.Step {
	var list []engine.Step
	for _, s := range slices.Backward(services) {
		var after []string
		for _, other := range services {
			if slices.Contains(other.Requires, s.Name) {
				after = append(after, removalStep(other.Name))
			}
		}
		if s.Name == catalog.Keystone.Name && c.isDeleted() {
			list = append(list, engine.Step{Name: removalStep(identityStep), After: after, Run: func(ctx context.Context, p *engine.Pass) error {
				return c.removeIdentity(ctx, p, false)
			}})
			after = []string{removalStep(identityStep)}
		}
		// Only the cloud's own deletion waits for an optional service.
		optional := s.Optional && !c.isDeleted()
		list = append(list, engine.Step{Name: removalStep(s.Name), After: after, Optional: optional, Run: c.removeService(s)})
		if c.discards(s) {
			list = append(list, engine.Step{Name: "discard-" + s.Name, After: []string{removalStep(s.Name)}, Optional: optional, Run: c.discardData(s)})
		}
	}
	return list
}

func (c *cloud) discards(s service) bool {
	return c.deletesData() && (s.skipped == nil || c.isDeleted())
}

// discardRecord shows that a service was removed under the policy Delete. Setting that policy later drops nothing.
func discardRecord(s service) string { return s.Name + "-discard" }

// removeService first gives the resource the current deletion policy.
func (c *cloud) removeService(s service) func(context.Context, *engine.Pass) error {
	return func(ctx context.Context, p *engine.Pass) error {
		live, err := c.observe(ctx, p, s)
		if err != nil || live.resource == nil {
			return err
		}
		resource, name := live.resource, s.Kind+" "+live.resource.GetName()
		if s.KeepsData {
			policy := commonv1.DeletionPolicyRetain
			if c.discards(s) {
				policy = commonv1.DeletionPolicyDelete
			}
			if err := setField(ctx, p, resource, string(policy), "spec", "deletionPolicy"); err != nil {
				return err
			}
		}
		if c.discards(s) {
			c.Status.Complete(discardRecord(s), "due")
			if s.KeepsData && live.status.ObservedGeneration != 0 && len(resource.GetFinalizers()) == 0 {
				return engine.Waiting("Removing", "%s is deleted once its operator has seen its deletionPolicy", name)
			}
		}
		if err := p.Delete(ctx, resource); err != nil {
			return err
		}
		return engine.Waiting("Removing", "%s is being deleted", name)
	}
}

// discardData drops what this ControlPlane provisioned for a service, and then the passwords that opened it.
func (c *cloud) discardData(s service) func(context.Context, *engine.Pass) error {
	return func(ctx context.Context, p *engine.Pass) error {
		if !c.isDeleted() && c.Status.Completed[discardRecord(s)] == "" {
			return nil
		}
		// The service's operator has deleted its volumes, unless it was disabled under Retain.
		volumes := p.Client().DeleteAllOf(ctx, &corev1.PersistentVolumeClaim{}, client.InNamespace(c.Namespace),
			client.MatchingLabels{engine.OwnerKindLabel: s.Kind, engine.OwnerNameLabel: c.resource(s).GetName()})
		err := engine.MostUrgent(volumes, c.dropDatabases(ctx, p, s), c.lockUsers(ctx, p, s), c.dropNotifier(ctx, p, s))
		for _, cell := range append(s.cellsWithBrokers(), "") {
			err = engine.MostUrgent(err, c.dropVhost(ctx, p, s, cell))
		}
		if err != nil {
			return err
		}
		if err := deleteSecrets(ctx, p, s.Name); err != nil {
			return err
		}
		maps.DeleteFunc(c.Status.Completed, func(work, _ string) bool { return strings.HasPrefix(work, s.Name+"-") })
		return nil
	}
}

func (c *cloud) dropDatabases(ctx context.Context, p *engine.Pass, s service) error {
	account, invalid := c.sqlAccount(s)
	provisioned := invalid == nil && c.Status.Completed[databasesRecord(s)] == engine.Digest(account.Username, account.Databases)
	goesWithServer := c.isDeleted() && c.Spec.Infrastructure.MariaDB.SecretRef == nil
	if !provisioned || goesWithServer {
		return nil
	}
	server, err := c.sqlAdmin(ctx, p)
	if err != nil {
		return c.unlessLoginIsGone(p, err)
	}
	cred := c.databaseCredential(s)
	versions, err := c.versionsOf(ctx, p, cred)
	if err != nil {
		return err
	}
	// On an existing server, a database that the user has named may have been there before.
	account.Databases = slices.DeleteFunc(account.Databases, func(name string) bool {
		return !strings.HasPrefix(name, c.prefix(c.Spec.Infrastructure.MariaDB.Cluster))
	})
	err = c.systems.DropDatabases(ctx, server, account)
	for _, version := range versions {
		err = cmp.Or(err, c.systems.DropSQLUser(ctx, server, cred.user(version)))
	}
	if err != nil {
		return steps.DatabaseError(p, server, "deletionPolicy is Delete, and MariaDB", err)
	}
	return nil
}

// lockUsers is for a Keystone that stays. The users keep their IDs, for when the service comes back.
func (c *cloud) lockUsers(ctx context.Context, p *engine.Pass, s service) error {
	if stays := c.adoptsKeystone() || (!c.isDeleted() && c.service(catalog.Keystone.Name).enabled); !stays || !c.usesKORC() {
		return nil
	}
	users := s.logins()
	if c.isDeleted() {
		if err := c.readKeystone(ctx, p); err != nil {
			return c.unlessLoginIsGone(p, err)
		} else if s.Name == catalog.Keystone.Name {
			users = []login{{user: korcUser}}
		}
	}
	for _, user := range users {
		cred := c.keystoneCredential(s.Name, user)
		versions, err := c.versionsOf(ctx, p, cred)
		for _, version := range versions {
			err = cmp.Or(err, c.revokeLogin(ctx, p, user.domain, cred.user(version), version, true))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// versionsOf lists the versions of a credential that may be valid.
func (c *cloud) versionsOf(ctx context.Context, p *engine.Pass, cred credential) ([]ledger.Version, error) {
	secret := steps.NamedSecret(p, c.child(cred.kept))
	if err := p.Read(ctx, secret); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	b, err := openBook(p, secret)
	if err != nil {
		return nil, err
	}
	return b.Versions(), nil
}

// brokerGoes reports whether the broker is removed, with all that it holds.
func (c *cloud) brokerGoes() bool {
	return (c.isDeleted() || !c.needsBroker()) && c.Spec.Infrastructure.RabbitMQ.SecretRef == nil
}

func (c *cloud) dropVhost(ctx context.Context, p *engine.Pass, s service, cell string) error {
	account := admin.BrokerAccount{Username: c.vhost(s, cell), Vhost: c.vhost(s, cell)}
	if c.Status.Completed[vhostRecord(s.part(cell))] != engine.Digest(account.Vhost) || c.brokerGoes() {
		return nil
	}
	if err := c.findBroker(ctx, p); err != nil {
		return c.unlessLoginIsGone(p, err)
	}
	cred := c.brokerCredential(s, cell)
	versions, err := c.versionsOf(ctx, p, cred)
	if err != nil {
		return err
	}
	err = c.systems.DropVhost(ctx, c.broker, account)
	for _, version := range versions {
		err = cmp.Or(err, c.systems.DropBrokerUser(ctx, c.broker, cred.user(version)))
	}
	return outsideError(p, "deletionPolicy is Delete, and removing the virtual host "+account.Vhost, err)
}

// unlessLoginIsGone lets a namespace go that has lost an administrator's Secret first. No one could create it there again.
func (c *cloud) unlessLoginIsGone(p *engine.Pass, err error) error {
	if c.isDeleted() && engine.OutcomeOf(err).Reason == steps.ReasonSecretMissing {
		p.Event(corev1.EventTypeWarning, "DataLeft", "data stays on the existing server: "+err.Error())
		return nil
	}
	return err
}

func deleteSecrets(ctx context.Context, p *engine.Pass, owner string) error {
	secrets, err := engine.ChildrenOf[corev1.Secret](ctx, p, map[string]string{serviceLabel: owner})
	for _, secret := range secrets {
		err = engine.MostUrgent(err, p.Delete(ctx, secret))
	}
	return err
}
