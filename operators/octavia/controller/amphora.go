package controller

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	_ "embed"
	"errors"
	"maps"
	"net"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	workersReady = "WorkersReady"
	// The first CA signs the amphorae's certificates. The workers' own is its own CA.
	serverCA, serverKey, clientCertificate, clientKey = "server-ca.crt", "server-ca.key", "client.crt", "client.key"
	passphraseKey, heartbeatKey                       = "server_certs_key_passphrase", "heartbeat_key"

	liveAmphorae = "SELECT id FROM amphora WHERE status <> 'DELETED' LIMIT 1"
	amphoraFile  = "amphora.ini"
	pluggedFile  = "/tmp/plugged"
)

//go:embed files/plug.sh
var plugScript string

func amphoraKeys() *service.Keys {
	return &service.Keys{
		Names: []string{serverCA, serverKey, clientCertificate, clientKey, passphraseKey, heartbeatKey},
		Loss:  "have to fail every amphora over", InUse: liveAmphorae,
		Generate: func() (keys map[string]string, err error) {
			keys = map[string]string{passphraseKey: service.RandomKey(24), heartbeatKey: service.RandomKey(24)}
			if keys[serverCA], keys[serverKey], err = newAuthority("Octavia's amphorae"); err == nil {
				keys[clientCertificate], keys[clientKey], err = newAuthority("Octavia's workers")
			}
			return keys, err
		},
	}
}

// newAuthority lasts ten years.
func newAuthority(name string) (certificate, key string, err error) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return "", "", err
	}
	signed, err := cert.NewSelfSignedCACert(cert.Config{CommonName: name}, private)
	if err != nil {
		return "", "", err
	}
	certificatePEM, err := cert.EncodeCertificates(signed)
	keyPEM, keyErr := keyutil.MarshalPrivateKeyToPEM(private)
	return string(certificatePEM), string(keyPEM), errors.Join(err, keyErr)
}

// guardAmphorae keeps the provider while it has load balancers, which could then not even be deleted.
func (b *balancers) guardAmphorae(ctx context.Context, p *engine.Pass) error {
	move := service.Move{Field: "spec.amphora", Things: "amphorae", Query: liveAmphorae}
	if b.spec.Amphora != nil {
		move.To = "on the network " + b.spec.Amphora.CIDR
	}
	return b.RecordMove(ctx, p, "amphorae", move)
}

func (b *balancers) amphoraComponents() (components []service.Component) {
	if b.spec.Amphora == nil {
		return nil
	}
	for _, node := range b.spec.Amphora.Nodes {
		name := "amphora-" + engine.Digest(node)
		components = append(components, service.Component{
			Name: name, Condition: workersReady, Server: commonv1.Server{Workers: 4},
			Run: func(ctx context.Context, p *engine.Pass) error { return b.runControllers(ctx, p, name, node) },
		})
	}
	components[0].Prepare = []engine.Step{{Name: "management", Condition: "ManagementNetworkReady", After: []string{service.ConfigStep}, Run: b.ensureManagement}}
	for i := range components[1:] {
		components[i+1].After = []string{"management"}
	}
	return components
}

func (b *balancers) runControllers(ctx context.Context, p *engine.Pass, name string, node commonv1.NodeName) error {
	files, err := b.Render()
	if err != nil {
		return err
	}
	keys, own := b.Inputs.Keys, b.management.ports[node]
	var managers osloconf.List
	for _, other := range b.spec.Amphora.Nodes {
		managers = append(managers, net.JoinHostPort(b.management.ports[other].address(), strconv.Itoa(heartbeatPort)))
	}
	files[amphoraFile], err = osloconf.File{
		"certificates":    {"ca_certificate": service.Path(serverCA), "ca_private_key": service.Path(serverKey)},
		"haproxy_amphora": {"client_cert": service.Path("client.pem"), "server_ca": service.Path(serverCA)},
		"health_manager":  {"bind_ip": own.address(), "controller_ip_port_list": managers, heartbeatKey: keys[heartbeatKey], "health_update_threads": 2, "stats_update_threads": 2},
		"controller_worker": {
			"client_ca": service.Path(clientCertificate), "amp_flavor_id": flavorID, "amp_image_tag": "amphora", "amp_image_owner_id": b.management.project,
			"amp_boot_network_list": b.management.network.ID, "amp_secgroup_list": b.management.amphoraGroup,
		},
	}.Render()
	if err != nil {
		return err
	}
	maps.Copy(files, map[string]string{
		serverCA: keys[serverCA], serverKey: keys[serverKey], clientCertificate: keys[clientCertificate], "client.pem": keys[clientCertificate] + keys[clientKey], "plug.sh": plugScript,
	})

	// The main file comes last, so that the user's overrides win.
	daemon := func(name string) corev1.Container {
		return corev1.Container{Name: name, Command: []string{"octavia-" + name, "--config-file", service.Path(amphoraFile), "--config-file", service.Path(configFile)}}
	}
	_, prefix, _ := strings.Cut(b.spec.Amphora.CIDR, "/")
	plug := workload.Checked("port", workload.CommandCheck("test", "-e", pluggedFile),
		"bash", service.Path("plug.sh"), own.ID, own.MAC, own.address()+"/"+prefix, strconv.Itoa(b.management.network.MTU), pluggedFile)
	plug.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)

	pod := b.Component(name)
	pod.Pods, pod.Mounts, pod.InitContainers = b.spec.Amphora.Pods, []workload.Mount{agents.OVSMount()}, []corev1.Container{plug}
	pod.Containers = []corev1.Container{
		workload.Checked("worker", workload.ConnectedCheck(b.spec.Messaging.Hosts...), daemon("worker").Command...), daemon("health-manager"), daemon("housekeeping"),
	}
	// A worker that is stopped in the middle of a change leaves its load balancer pending for good.
	return agents.Agent{Component: pod, Files: files, Node: string(node), StopSeconds: new(int64(600))}.Run(ctx, p, agents.Local(p, b.Settings))
}
