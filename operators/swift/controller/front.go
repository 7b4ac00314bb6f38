package controller

import (
	_ "embed"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// These are where Swift's proxy or Ceph's gateway listens. Neither can choose a certificate by name, nor finish its requests when it is stopped.
const backendHost, backendPort = "127.0.0.1", 8081

//go:embed files/haproxy.cfg
var frontConfig string

// front is the API's pod: HAProxy, with the server behind it.
func (s *store) front(d *service.Descriptor, server ...string) service.Component {
	const file = "haproxy.cfg"
	check, listener := workload.HTTPCheck(catalog.Swift.Port, "/healthcheck"), fmt.Sprint(":", catalog.Swift.Port)
	if s.spec.TLS.On() {
		// The public one is the default, since a client that connects to an IP address sends no name.
		check.HTTPGet.Scheme, listener = corev1.URISchemeHTTPS, listener+" ssl crt "+service.PublicCertPath+" crt "+service.CertPath
	}
	d.Files = map[string]string{file: fmt.Sprintf(frontConfig, listener, backendHost, backendPort)}

	haproxy := workload.Serving(workload.Checked("haproxy", check, "haproxy", "-db", "-f", service.Path(file)), catalog.Swift.Port)
	// This signal has it finish its requests and end, which ends the hook.
	haproxy.Lifecycle.PreStop = &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: []string{"bash", "-c", "sleep 5; kill -USR1 1; sleep infinity"}}}
	return service.Component{
		Name: service.API, Condition: service.APIReady, Server: s.spec.Server, Container: haproxy, FirstProcess: true,
		Sidecars: []corev1.Container{{Name: "server", Command: server}},
	}
}
