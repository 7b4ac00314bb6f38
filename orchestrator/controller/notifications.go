package controller

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/orchestrator/admin"
)

// notifications is the one virtual host that services share, each with a user of its own.
const notifications = "notifications"

func (s service) listens() bool {
	hasListener := len(s.Hears) > 0 && (s.Name != catalog.Designate.Name || s.overlay.has("sink"))
	return hasListener && s.sharesBroker() && !s.overlay.has(notifications, "secretRef")
}

// topicsOf lists those on which another service listens to this one, by field. Messages to any other would pile up.
func (c *cloud) topicsOf(s service) map[string][]string {
	topics := map[string][]string{}
	for _, other := range c.services {
		if !other.enabled || !slices.Contains(other.Hears, s.Name) || !other.listens() {
			continue
		}
		field := "topics"
		if other.HearsVersioned && s.Name == catalog.Nova.Name {
			field = "versionedTopics"
		}
		topics[field] = append(topics[field], other.Topic())
	}
	return topics
}

func (c *cloud) sharesNotifications(s service) bool {
	return s.listens() || (len(c.topicsOf(s)) > 0 && !s.overlay.has(notifications, "secretRef"))
}

// notificationLife bounds the queues that no listener empties, such as those for errors, or of a trigger that is gone.
const notificationLife = 24 * time.Hour

func (c *cloud) notificationsVhost() string {
	return c.prefix(c.Spec.Infrastructure.RabbitMQ.Cluster) + notifications
}

func (c *cloud) notificationCredential(s service) credential {
	return c.brokerUser(s, notifications+"-"+s.Name, c.notificationsVhost())
}

func (c *cloud) wireNotifications(spec fields, s service) {
	if !c.sharesNotifications(s) {
		return
	}
	spec.set(c.child(c.notificationCredential(s).published), notifications, "secretRef", "name")
	spec.set(c.broker.Nodes, notifications, "hosts")
	for field, topics := range c.topicsOf(s) {
		spec.set(topics, notifications, field)
	}
}

// dropNotifier leaves the virtual host to the others, unless they all go.
func (c *cloud) dropNotifier(ctx context.Context, p *engine.Pass, s service) error {
	cred := c.notificationCredential(s)
	if c.Status.Completed[vhostRecord(cred.target)] != engine.Digest(c.notificationsVhost()) || c.brokerGoes() {
		return nil
	}
	if err := c.findBroker(ctx, p); err != nil {
		return c.unlessLoginIsGone(p, err)
	}
	versions, err := c.versionsOf(ctx, p, cred)
	if err != nil {
		return err
	}
	for _, version := range versions {
		if err = cmp.Or(err, c.systems.DropBrokerUser(ctx, c.broker, cred.user(version))); c.isDeleted() {
			err = cmp.Or(err, c.systems.DropVhost(ctx, c.broker, admin.BrokerAccount{Username: cred.user(version), Vhost: c.notificationsVhost()}))
		}
	}
	return outsideError(p, "deletionPolicy is Delete, and removing the broker's user "+cred.target, err)
}
