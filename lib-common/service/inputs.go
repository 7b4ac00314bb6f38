package service

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// Inputs is what the Secrets in a spec hold. The configuration is a pure function of the spec and these.
type Inputs struct {
	Database     probe.SQLServer
	TransportURL string
	// NotificationsURL is that of the virtual host for notifications.
	NotificationsURL string
	// Keys is known once KeysStep is done.
	Keys       map[string]string
	Valkey     steps.Valkey
	Login      steps.Login
	Prometheus steps.Prometheus
	// Certificate is known once CertificateStep is done, which the configuration does not wait for.
	Certificate steps.Certificate

	brokerCA     string
	cache        map[string]string
	extraVolumes []any
}

func (plan *Plan) readInputs(ctx context.Context, p *engine.Pass) (err error) {
	if plan.Messaging != nil {
		if plan.Inputs.TransportURL, plan.Inputs.brokerCA, err = ReadTransport(ctx, p, "spec.messaging.secretRef", *plan.Messaging); err != nil {
			return err
		}
	}
	if err := plan.readNotifications(ctx, p); err != nil {
		return err
	}
	if plan.Coordination != nil {
		if plan.Inputs.Valkey, err = steps.ReadValkey(ctx, p, "spec.coordination.secretRef", plan.Coordination.SecretRef.Name); err != nil {
			return err
		}
		p.Conceal(escapeURL(plan.Inputs.Valkey.Password))
	}
	if plan.Prometheus != nil {
		if plan.Inputs.Prometheus, err = steps.ReadPrometheus(ctx, p, "spec.prometheus.secretRef", plan.Prometheus.SecretRef.Name); err != nil {
			return err
		}
	}
	if plan.Keystone != nil {
		if plan.Inputs.Login, err = steps.ReadLogin(ctx, p, "spec.keystone", *plan.Keystone); err != nil {
			return err
		}
	}
	for _, volume := range plan.Spec.ExtraVolumes {
		content, err := readExtraVolume(ctx, p, volume)
		if err != nil {
			return err
		}
		plan.Inputs.extraVolumes = append(plan.Inputs.extraVolumes, content)
	}
	return plan.readCache(ctx, p)
}

func (plan *Plan) readNotifications(ctx context.Context, p *engine.Pass) error {
	if plan.Notifications == nil {
		return nil
	}
	const field = "spec.notifications.secretRef"
	in := &plan.Inputs
	transport, ca, err := ReadTransport(ctx, p, field, plan.Notifications.Messaging)
	in.NotificationsURL = transport
	switch {
	case err != nil:
		return err
	case plan.Messaging != nil && (ca == "") != (in.brokerCA == ""):
		return engine.Blocked(engine.ReasonNotSupported, "the Secrets of %s and spec.messaging.secretRef must both have a %s, or neither", field, steps.CAKey)
	case ca != in.brokerCA:
		in.brokerCA = strings.TrimPrefix(in.brokerCA+"\n"+ca, "\n")
	}
	return nil
}

// ReadTransport returns oslo.messaging's URL for a virtual host, and the broker's CA.
func ReadTransport(ctx context.Context, p *engine.Pass, field string, messaging commonv1.Messaging) (transport, ca string, err error) {
	data, err := steps.ReadCredential(ctx, p, field, messaging.SecretRef.Name, "username", "password")
	p.Conceal(escapeURL(data["password"]))
	return transportURL(messaging.Hosts, data["username"], data["password"], cmp.Or(data["vhost"], "/")), data[steps.CAKey], err
}

func readExtraVolume(ctx context.Context, p *engine.Pass, volume commonv1.ExtraVolume) (any, error) {
	field := fmt.Sprintf("spec.extraVolumes[%s]", volume.Name)
	switch {
	case volume.SecretName != "":
		data, err := steps.ReadSecret(ctx, p, field, volume.SecretName)
		return steps.Bytes(data), err
	case volume.ConfigMapName != "":
		configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: p.Owner.GetNamespace(), Name: string(volume.ConfigMapName)}}
		err := p.Read(ctx, configMap)
		if apierrors.IsNotFound(err) {
			err = engine.Blocked("ConfigMapMissing", "ConfigMap %s, named by %s, does not exist: create it", volume.ConfigMapName, field)
		}
		return []any{configMap.Data, configMap.BinaryData}, err
	default:
		return volume.ClaimName, nil
	}
}

func transportURL(hosts []commonv1.HostPort, username, password, vhost string) string {
	nodes := make([]string, len(hosts))
	for i, host := range hosts {
		nodes[i] = escapeURL(username) + ":" + escapeURL(password) + "@" + string(host)
	}
	return "rabbit://" + strings.Join(nodes, ",") + "/" + escapeURL(vhost)
}

// coordinationURL is for tooz.
func coordinationURL(valkey steps.Valkey, caPath string) string {
	var options []string
	if valkey.PrimaryName != "" {
		options = append(options, "sentinel="+escapeURL(valkey.PrimaryName), "sentinel_password="+escapeURL(valkey.Password))
	}
	if caPath != "" {
		options = append(options, "ssl=true", "ssl_ca_certs="+caPath)
		if valkey.PrimaryName != "" {
			options = append(options, "sentinel_ssl=true")
		}
	}
	address := "redis://:" + escapeURL(valkey.Password) + "@" + net.JoinHostPort(valkey.Host, strconv.Itoa(valkey.Port))
	return strings.TrimSuffix(address+"?"+strings.Join(options, "&"), "?")
}

// escapeURL escapes more than url.UserPassword, since oslo.messaging also splits at commas.
func escapeURL(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
