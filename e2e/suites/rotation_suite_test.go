//go:build e2e

package suites

import (
	"context"
	"crypto/tls"
	"fmt"
	"maps"
	"net"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/openstack"
	"github.com/gophercloud/gophercloud/v2/openstack/config/clouds"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/e2e/internal/kubectl"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/orchestrator/admin"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

const rotations = "credentialrotations.c5c3.io"

var apis = []catalog.Service{catalog.Keystone, catalog.Placement, catalog.Glance, catalog.Neutron, catalog.Cinder, catalog.Nova}

func TestRotation(t *testing.T) {
	offerEveryRotation(t)
	user := startTraffic(t, busyMember)
	t.Run("application credentials, databases and messaging", user.undisturbed(func(t *testing.T) {
		rotate(t, cloudTimeout, everyUser, logins{c5c3v1.RotateApplicationCredential: appCredentialLogin, c5c3v1.RotateDatabase: databaseLogin, c5c3v1.RotateMessaging: brokerLogin})
	}))
	t.Run("the services' and the administrator's passwords", user.undisturbed(func(t *testing.T) {
		rotate(t, cloudTimeout, everyUser, logins{c5c3v1.RotateServicePassword: passwordLogin, c5c3v1.RotateAdminPassword: adminLogin})
	}))
	t.Run("fernet keys", user.undisturbed(rotationKeepsTokens))
	t.Run("API certificates", user.undisturbed(apiCertificatesRenew))
}

// offerEveryRotation has the ControlPlane make a CredentialRotation for each credential, until the test ends.
func offerEveryRotation(t *testing.T) {
	t.Cleanup(func() { patchCloud(t, `rotation: null`) })
	changeCloud(t, `rotation: {types: [applicationCredential, database, messaging, servicePassword, adminPassword], gracePeriodDays: 0}`)
	run(t, "kubectl", "wait", rotations, "--all", "--namespace", fixture.Namespace, "--for=jsonpath={.status.phase}=Idle", "--timeout="+cloudTimeout.String())
}

// logins read the credential that a user has now. The result tries it, and reports whether it was refused.
type logins map[c5c3v1.RotationType]func(t *testing.T, user string) (try func() (refused bool))

func everyUser(c5c3v1.CredentialRotationSpec) bool { return true }

// rotate asks for the picked credentials of some types at once, and kills the orchestrator in each phase.
func rotate(t *testing.T, limit time.Duration, picks func(c5c3v1.CredentialRotationSpec) bool, types logins) {
	before, old, unseen := map[string]c5c3v1.CredentialRotation{}, map[string]func() bool{}, maps.Clone(types)
	for _, rotation := range get[c5c3v1.CredentialRotationList](t, fixture.Namespace, rotations).Items {
		if login := types[rotation.Spec.RotationType]; login != nil && picks(rotation.Spec) {
			before[rotation.Name], old[rotation.Name] = rotation, login(t, string(rotation.Spec.TargetServiceUser))
			require.False(t, old[rotation.Name](), "%s is refused before its rotation", rotation.Name)
			delete(unseen, rotation.Spec.RotationType)
		}
	}
	require.Empty(t, unseen)
	request, annotate := time.Now().Format(time.RFC3339), []string{"kubectl", "annotate", "--overwrite", "--namespace", fixture.Namespace, rotations}
	for name := range before {
		annotate = append(annotate, name)
	}
	run(t, append(annotate, "c5c3.io/rotate="+request)...)

	killedIn := map[string]bool{"Idle": true, "": true}
	eventually(t, limit, func(ctx context.Context) error {
		time.Sleep(3 * time.Second) // The cloud needs the processors more.
		list, err := kubectl.Get[c5c3v1.CredentialRotationList](ctx, cluster, rotations, "--namespace", fixture.Namespace)
		for _, rotation := range list.Items {
			status := rotation.Status
			if _, ours := before[rotation.Name]; !ours || (status.LastRequest == request && status.Phase == "Idle") {
				continue
			}
			if !killedIn[status.Phase] {
				killedIn[status.Phase] = true
				t.Logf("killing the orchestrator while %s is %s", rotation.Name, status.Phase)
				run(t, "kubectl", "delete", "pods", "--namespace", fixture.OperatorNamespace, "--selector=app.kubernetes.io/name=c5c3-operator", "--grace-period=1", "--wait=false")
			}
			err = fmt.Errorf("%s is %s: %v", rotation.Name, status.Phase, status.Conditions)
		}
		return err
	})
	waitCloudReady(t)

	for name, was := range before {
		is := get[c5c3v1.CredentialRotation](t, fixture.Namespace, rotations, name).Status
		assert.True(t, old[name](), "the old credential of %s is refused", name)
		assert.False(t, types[was.Spec.RotationType](t, string(was.Spec.TargetServiceUser))(), "the new credential of %s is refused", name)
		assert.WithinDuration(t, is.LastRotation.AddDate(0, 0, 83), is.NextRotation.Time, time.Hour)
		if was.Spec.RotationType != c5c3v1.RotateAdminPassword {
			assert.NotEqual(t, was.Status.CurrentCredentialID, is.CurrentCredentialID)
		}
		t.Logf("%s: %s, then %s", name, was.Status.CurrentCredentialID, is.CurrentCredentialID)
	}
}

func keystoneLogin(t *testing.T, auth gophercloud.AuthOptions) func() bool {
	return func() bool {
		provider, err := openstack.NewClient(serviceURL(catalog.Keystone))
		require.NoError(t, err)
		provider.HTTPClient = httpClient(t, fixture.Namespace, fixture.Cloud)
		if err = openstack.Authenticate(t.Context(), provider, auth); gophercloud.ResponseCodeIs(err, http.StatusUnauthorized) || gophercloud.ResponseCodeIs(err, http.StatusNotFound) {
			return true
		}
		require.NoError(t, err)
		return false
	}
}

func appCredentialLogin(t *testing.T, user string) func() bool {
	data := secretData(t, fixture.Namespace, "cloud-"+user+"-app-credential")
	return keystoneLogin(t, gophercloud.AuthOptions{ApplicationCredentialID: data["id"], ApplicationCredentialSecret: data["secret"]})
}

func passwordLogin(t *testing.T, user string) func() bool {
	name := get[c5c3v1.CredentialRotation](t, fixture.Namespace, rotations, "cloud-"+user+"-password").Status.CurrentCredentialID
	password := secretData(t, fixture.Namespace, "cloud-"+user+"-user-password")["password"]
	if domain, administers := strings.CutSuffix(user, "-domain"); administers {
		return keystoneLogin(t, gophercloud.AuthOptions{Username: name, Password: password, DomainName: domain, Scope: &gophercloud.AuthScope{DomainName: domain}})
	}
	return keystoneLogin(t, gophercloud.AuthOptions{Username: name, Password: password, DomainID: "default", TenantName: "service"})
}

func adminLogin(t *testing.T, _ string) func() bool {
	file := strings.NewReader(secretData(t, fixture.Namespace, fixture.AdminClouds)["clouds.yaml"])
	auth, _, _, err := clouds.Parse(clouds.WithCloudsYAML(file), clouds.WithCloudName("admin-internal"))
	require.NoError(t, err)
	return keystoneLogin(t, auth)
}

func sqlServer(t *testing.T, service string) probe.SQLServer {
	data := secretData(t, fixture.Namespace, "cloud-"+service+"-database")
	return probe.SQLServer{Host: data["host"], Port: 3306, Username: data["username"], Password: data["password"], CA: data["ca.crt"]}
}

func databaseLogin(t *testing.T, service string) func() bool {
	server := sqlServer(t, service)
	return func() bool {
		_, err := probe.Network{}.Query(t.Context(), server, service, "SELECT 1")
		require.True(t, err == nil || probe.IsRefusal(err), "%v", err)
		return err != nil
	}
}

func brokerLogin(t *testing.T, service string) func() bool {
	data := secretData(t, fixture.Namespace, "cloud-"+service+"-messaging")
	return func() bool {
		err := admin.Network{}.OpenVhost(t.Context(), admin.Broker{Nodes: []string{serviceHost("rabbitmq") + ":5671"}, CA: data["ca.crt"]},
			admin.BrokerAccount{Username: data["username"], Password: data["password"], Vhost: data["vhost"]})
		if err != nil {
			require.ErrorAs(t, err, new(*admin.Refusal))
		}
		return err != nil
	}
}

func serviceHost(name string) string {
	return "cloud-" + name + "." + fixture.Namespace + ".svc.cluster.local"
}

func serviceAddress(s catalog.Service) string {
	return net.JoinHostPort(serviceHost(s.Name), strconv.Itoa(int(s.Port)))
}

func serviceURL(s catalog.Service) string { return "https://" + serviceAddress(s) + s.Path + "/" }

// renew asks cert-manager for a new certificate, as cmctl does.
func renew(t *testing.T, certificate string) {
	t.Helper()
	run(t, "kubectl", "patch", "certificates.cert-manager.io", certificate, "--namespace", fixture.Namespace, "--subresource=status", "--type=json",
		`--patch=[{"op": "add", "path": "/status/conditions/-", "value": {"type": "Issuing", "status": "True", "reason": "ManuallyTriggered"}}]`)
}

func apiCertificatesRenew(t *testing.T) {
	serial := func(ctx context.Context, s catalog.Service) (string, error) {
		connection, err := (&tls.Dialer{Config: probe.Trusting(bundle(t))}).DialContext(ctx, "tcp", serviceAddress(s))
		require.NoError(t, err)
		return connection.(*tls.Conn).ConnectionState().PeerCertificates[0].SerialNumber.String(), connection.Close()
	}
	const workers = "--selector=app.kubernetes.io/component notin (api,metadata,console-proxy)"
	others, agents := podLives(t, fixture.Namespace, workers), podLives(t, fixture.AgentsNamespace)
	old := map[string]string{}
	for _, s := range apis {
		old[s.Name], _ = serial(t.Context(), s)
		renew(t, "cloud-"+s.Name)
	}
	for _, s := range apis {
		eventually(t, changeTimeout, func(ctx context.Context) error {
			if now, _ := serial(ctx, s); now == old[s.Name] {
				return fmt.Errorf("%s still serves the serial %s", s.Name, now)
			}
			return nil
		})
	}
	waitCloudReady(t)
	assert.Equal(t, others, podLives(t, fixture.Namespace, workers))
	assert.Equal(t, agents, podLives(t, fixture.AgentsNamespace))
}
