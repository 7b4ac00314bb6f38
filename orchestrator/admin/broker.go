package admin

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	rabbithole "github.com/michaelklishin/rabbit-hole/v3"
	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/c5c3/c5c3/lib-common/probe"
)

// Broker is RabbitMQ's management API, with an administrator's login.
type Broker struct {
	// Addresses are those of its nodes. The first that answers is used.
	Addresses []string
	// Nodes are the same nodes' addresses for AMQP.
	Nodes []string
	// CA, if set, makes both use TLS.
	CA                 string
	Username, Password string
	SearchDomain       string
}

// BrokerAccount is a service's login and the virtual host that it owns.
type BrokerAccount struct {
	Username, Password, Vhost string
	// MessageLife, if set, ends the messages that nobody reads. Any other policy goes first.
	MessageLife time.Duration
}

// EnsureVhost implements Systems.
func (Network) EnsureVhost(_ context.Context, broker Broker, account BrokerAccount) error {
	return broker.manage(func(api *rabbithole.Client) error {
		user, err := api.GetUser(account.Username)
		if isNotFound(err) || (err == nil && !hashMatches(user.PasswordHash, account.Password)) {
			err = closed(api.PutUser(account.Username, rabbithole.UserSettings{
				PasswordHash: rabbithole.Base64EncodedSaltedPasswordHashSHA256(account.Password), HashingAlgorithm: rabbithole.HashingAlgorithmSHA256,
				Tags: rabbithole.UserTags{},
			}))
		}
		if err != nil {
			return err
		}

		all := rabbithole.Permissions{Configure: ".*", Write: ".*", Read: ".*"}
		have, err := api.GetPermissionsIn(account.Vhost, account.Username)
		if !isNotFound(err) && (err != nil || (rabbithole.Permissions{Configure: have.Configure, Write: have.Write, Read: have.Read}) == all) {
			return err
		}
		if err := closed(api.PutVhost(account.Vhost, rabbithole.VhostSettings{})); err != nil {
			return err
		}
		if account.MessageLife > 0 {
			expiry := rabbithole.Policy{Pattern: ".*", ApplyTo: "queues", Priority: -1, Definition: rabbithole.PolicyDefinition{"message-ttl": account.MessageLife.Milliseconds()}}
			if err := closed(api.PutPolicy(account.Vhost, "message-life", expiry)); err != nil {
				return err
			}
		}
		return closed(api.UpdatePermissionsIn(account.Vhost, account.Username, all))
	})
}

// DropVhost implements Systems.
func (Network) DropVhost(_ context.Context, broker Broker, account BrokerAccount) error {
	return broker.manage(func(api *rabbithole.Client) error {
		return errors.Join(closed(api.DeleteUser(account.Username)), closed(api.DeleteVhost(account.Vhost)))
	})
}

// DropBrokerUser implements Systems.
func (Network) DropBrokerUser(_ context.Context, broker Broker, user string) error {
	return broker.manage(func(api *rabbithole.Client) error { return closed(api.DeleteUser(user)) })
}

// ReplicateQueues implements Systems. RabbitMQ grows quorum queues by itself, and has no call for growing a stream.
// oslo.messaging's streams carry only announcements, which are repeated.
func (Network) ReplicateQueues(_ context.Context, broker Broker, replicas int) error {
	return broker.manage(func(api *rabbithole.Client) (pending error) {
		queues, err := api.ListQueues()
		for _, queue := range queues {
			if err != nil || len(queue.Members) >= replicas || (queue.Type != "quorum" && queue.Type != "stream") {
				continue
			}
			// A queue that has not reported yet has no members.
			if queue.Type == "stream" && len(queue.Members) > 0 {
				err = closed(api.DeleteQueue(queue.Vhost, queue.Name))
			}
			pending = errors.New("some queues do not have them yet")
		}
		return cmp.Or(err, pending)
	})
}

// OpenVhost implements Systems.
func (Network) OpenVhost(ctx context.Context, broker Broker, account BrokerAccount) (err error) {
	for _, node := range broker.Nodes {
		var connection *amqp.Connection
		connection, err = amqp.DialConfig(broker.scheme("amqp")+node, amqp.Config{
			SASL:  []amqp.Authentication{&amqp.PlainAuth{Username: account.Username, Password: account.Password}},
			Vhost: account.Vhost, TLSClientConfig: probe.Trusting(broker.CA),
			Dial: func(network, address string) (net.Conn, error) {
				ctx, cancel := context.WithTimeout(ctx, probe.Timeout)
				defer cancel()
				socket, err := probe.Dialer(broker.SearchDomain)(ctx, network, address)
				if err != nil {
					return nil, err
				}
				return socket, socket.SetDeadline(time.Now().Add(timeout))
			},
		})
		if err == nil {
			return connection.Close()
		}
		if errors.Is(err, amqp.ErrCredentials) || errors.Is(err, amqp.ErrVhost) {
			return &Refusal{err.Error()}
		}
	}
	return probe.Steady(err)
}

func (b Broker) scheme(plain string) string {
	if b.CA != "" {
		return plain + "s://"
	}
	return plain + "://"
}

func (b Broker) manage(change func(*rabbithole.Client) error) (err error) {
	for _, address := range b.Addresses {
		var api *rabbithole.Client
		if api, err = rabbithole.NewTLSClient(b.scheme("http")+address, b.Username, b.Password, probe.Network{}.Transport(b.SearchDomain, b.CA)); err != nil {
			return err
		}
		api.SetTimeout(2 * probe.Timeout)
		if err = change(api); err == nil {
			return nil
		}
		// The library has no type for this one.
		if strings.Contains(err.Error(), "401 Unauthorized") {
			return &Refusal{"it does not take " + b.Username + " as an administrator"}
		}
	}
	return probe.Steady(err)
}

// hashMatches checks a password against RabbitMQ's hash: four bytes of salt, then the SHA-256 of salt and password.
func hashMatches(hash, password string) bool {
	const saltBytes = 4
	raw, err := base64.StdEncoding.DecodeString(hash)
	if err != nil || len(raw) < saltBytes {
		return false
	}
	sum := sha256.Sum256(append(raw[:saltBytes:saltBytes], password...))
	return bytes.Equal(raw[saltBytes:], sum[:])
}

func isNotFound(err error) bool {
	answer, ok := errors.AsType[rabbithole.ErrorResponse](err)
	return ok && answer.StatusCode == http.StatusNotFound
}

func closed(response *http.Response, err error) error {
	if err != nil {
		return err
	}
	return response.Body.Close()
}
