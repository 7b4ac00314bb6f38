package steps

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
)

// Prometheus is a server with its login, if it has one.
type Prometheus struct {
	// URL lacks /api/v1.
	URL                    *url.URL
	Username, Password, CA string
}

// ReadPrometheus reads a Secret with url, username, password and ca.crt.
func ReadPrometheus(ctx context.Context, p *engine.Pass, field string, name commonv1.ObjectName) (Prometheus, error) {
	data, err := ReadCredential(ctx, p, field, name, "url")
	if err != nil {
		return Prometheus{}, err
	}
	address, err := url.Parse(strings.TrimRight(data["url"], "/"))
	switch {
	case err != nil || (address.Scheme != "http" && address.Scheme != "https") || !IsAddress(address.Host):
		err = invalidKey(field, name, "url", "is not an HTTP or HTTPS address")
	case address.User != nil || strings.ContainsAny(data["url"], "?#"):
		err = invalidKey(field, name, "url", "may hold only a host, a port and a path: put a login in username and password")
	case (data["username"] == "") != (data["password"] == ""):
		err = invalidKey(field, name, "username", "and the key password go together")
	case address.Scheme == "http":
		err = RefuseCA(field, name, data, "its url is one for plain HTTP")
	}
	return Prometheus{address, data["username"], data["password"], data[CAKey]}, err
}

// PortOf is an HTTP or HTTPS address's port, for a service that takes the parts one by one.
func PortOf(address *url.URL) string {
	return cmp.Or(address.Port(), map[string]string{"http": "80", "https": "443"}[address.Scheme])
}

// Data is the server as such a Secret holds it.
func (s Prometheus) Data() map[string]string {
	return WithCA(map[string]string{"url": s.URL.String(), "username": s.Username, "password": s.Password}, s.CA)
}
