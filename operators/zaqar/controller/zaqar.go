// Package controller runs Zaqar.
package controller

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	zaqarv1 "github.com/c5c3/c5c3/operators/zaqar/api/v1alpha1"
)

// +kubebuilder:rbac:groups=zaqar.openstack.c5c3.io,resources=zaqars,verbs=patch
// +kubebuilder:rbac:groups=zaqar.openstack.c5c3.io,resources=zaqars/status;zaqars/finalizers,verbs=patch;update

const (
	configFile = "zaqar.conf"
	valkey     = "valkey"
	valkeyTag  = "8.1"
	// signingKey signs URLs, and passwordKey opens the operator's own Valkey.
	signingKey, passwordKey = "secret_key", "password"
	// At relayPort the API hands a message to the pod that has its subscriber's WebSocket.
	webSocketPort, relayPort, valkeyPort = 9000, 9001, 6379
)

var (
	//go:embed adjust.py
	adjustScript string
	//go:embed index_messages.lua
	indexScript string
	//go:embed claim_messages.lua
	claimScript string
)

// Operator is the zaqar operator.
func Operator() operator.Operator {
	return service.Controller[*zaqarv1.Zaqar]{Plan: Plan, Teardown: teardown}.Operator(catalog.Zaqar, zaqarv1.AddToScheme)
}

func teardown(zaqar *zaqarv1.Zaqar, _ operator.Settings) []engine.Step {
	return steps.DeleteData(zaqar.Spec.DeletionPolicy, steps.ClaimKind)
}

// queues is a Zaqar resource during one pass.
type queues struct {
	*service.Plan
	spec    zaqarv1.ZaqarSpec
	valkey  steps.Valkey
	trustee steps.Login
}

// Plan says what a Zaqar resource consists of.
func Plan(zaqar *zaqarv1.Zaqar, settings operator.Settings) (plan *service.Plan, err error) {
	spec := zaqar.Spec
	q, files := &queues{spec: spec}, service.LaunchFiles(adjustScript)
	files["index_messages.lua"], files["claim_messages.lua"] = indexScript, claimScript
	api := service.WSGI{
		Module: "zaqar.transport.wsgi.app:application", Port: catalog.Zaqar.Port, HealthPath: "/",
		// A queue keeps the IDs of messages that have expired.
		Flags: []string{"--unique-cron", "-30 -1 -1 -1 -1 " + strings.Join(service.Launch("zaqar-gc"), " ")},
	}
	webSocket := workload.Serving(workload.Checked("", workload.TCPCheck(webSocketPort), service.Launch("zaqar-server")...), webSocketPort)
	webSocket.Env = []corev1.EnvVar{workload.FieldEnv("POD_IP", "status.podIP")}

	q.Plan, err = service.Descriptor{
		Service: catalog.Zaqar, Settings: settings, Resource: zaqar, Spec: spec.ServiceSpec, Status: &zaqar.Status,
		Database: spec.Database, Keystone: &spec.Keystone, Keys: service.RandomKeys(30, "", "", signingKey, passwordKey),

		Prepare:    []engine.Step{service.StoreStep(q.provideValkey), {Name: "trustee", Condition: service.ConfigReady, Run: q.readTrustee}},
		ConfigFile: configFile, StockPath: true, Configure: q.configure, Files: files, Derive: q.addValkey,
		Accesses: []workload.Access{{Ports: []int32{relayPort, valkeyPort}, From: []workload.Peer{workload.Apps(catalog.Zaqar.Name)}}},

		Jobs:    []service.Job{service.Migration("zaqar-sql-db-manage", "upgrade", "head")},
		Upgrade: service.Upgrade{Check: service.UpgradeCheck("zaqar-status", configFile)},
		Components: []service.Component{
			api.Launched().Component(service.API, service.APIReady, spec.API),
			{Name: "websocket", Condition: "WebSocketReady", Server: commonv1.Server{Workload: spec.WebSocket}, Container: webSocket, Public: true},
		},
	}.Plan()
	return q.Plan, err
}

func (q *queues) readTrustee(ctx context.Context, p *engine.Pass) (err error) {
	q.trustee, err = steps.ReadPassword(ctx, p, "spec.trustee", q.Keystone.AuthURL, q.spec.Trustee)
	return err
}

func (q *queues) provideValkey(ctx context.Context, p *engine.Pass) (err error) {
	if ref := q.spec.Valkey.SecretRef; ref != nil {
		q.valkey, err = steps.ReadValkey(ctx, p, "spec.valkey.secretRef", ref.Name)
		return err
	}
	name := q.ServiceName(valkey)
	q.valkey = steps.Valkey{Host: q.Settings.ServiceHost(name, q.Resource.GetNamespace()), Port: valkeyPort, Password: q.Inputs.Keys[passwordKey], CA: q.Inputs.Certificate.CA}
	conf := fmt.Sprintf("dir %s\nappendonly yes\nuser default on #%x ~* &* +@all\n", service.StoreDir, sha256.Sum256([]byte(q.valkey.Password)))
	if q.Spec.TLS.On() {
		conf += fmt.Sprintf("port 0\ntls-port %d\ntls-cert-file %s\ntls-key-file %s\ntls-auth-clients no\n", valkeyPort, service.CertPath, service.KeyPath)
	}
	return q.RunStore(ctx, p, service.Store{
		Name: valkey, Tag: valkeyTag, Spec: q.spec.Valkey, Service: name, Port: valkeyPort,
		Command: []string{"valkey-server", service.Path("valkey.conf")}, Files: map[string]string{"valkey.conf": conf},
	})
}

func (q *queues) addValkey(files map[string]string, _ service.Inputs) error {
	server := q.valkey.Data()
	server[steps.CAKey] = q.TrustIfAny(valkey, q.valkey.CA)
	text, err := json.Marshal(server)
	files["valkey.json"] = string(text)
	return err
}

func (q *queues) configure(conf osloconf.File, in service.Inputs) {
	conf.Set(osloconf.Default, osloconf.Options{"auth_strategy": "keystone"})
	conf.Set("drivers", osloconf.Options{"message_store": "redis", "management_store": "sqlalchemy", "transport": "websocket"}) // The API knows its own.
	conf.Set("drivers:management_store:sqlalchemy", osloconf.Options{"uri": in.DatabaseURL(q.Database.Database)})
	conf.Set("drivers:transport:websocket", osloconf.Options{"port": webSocketPort, "notification_port": relayPort})
	conf.Set("storage", osloconf.Options{"message_pipeline": "zaqar.notification.notifier"})
	conf.Set("signed_url", osloconf.Options{signingKey: in.Keys[signingKey]})
	conf.Set("trustee", q.trustee.Unscoped())
}
