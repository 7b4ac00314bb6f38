//go:build e2e

package suites

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/lib-common/catalog"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// TestFull runs on docs/examples/full.yaml. What a user has made in the services after Cinder has to outlive a rotation and a restore.
func TestFull(t *testing.T) {
	runInTurn(t, []cloudTest{
		{"a user makes something in each service", makeBelongings},
		{"it works at first", useBelongings},
		{"credentials rotate", laterServicesRotate},
		{"it works with the new credentials", useBelongings},
		{"the cloud is restored", everyServiceIsRestored},
		{"it works in the restored cloud", useBelongings},
	})
}

// laterServicesRotate leaves the core services to the suite rotation.
func laterServicesRotate(t *testing.T) {
	offerEveryRotation(t)
	// Services roll one after another.
	rotate(t, time.Hour, func(spec c5c3v1.CredentialRotationSpec) bool {
		owner, _, _ := strings.Cut(strings.TrimPrefix(string(spec.TargetServiceUser), "notifications-"), "-")
		if spec.RotationType == c5c3v1.RotateApplicationCredential {
			return owner == catalog.Octavia.Name // The others get a new one with their password.
		}
		return spec.TargetServiceUser != "k-orc" && !slices.ContainsFunc(apis, func(core catalog.Service) bool { return core.Name == owner })
	}, logins{
		c5c3v1.RotateApplicationCredential: appCredentialLogin, c5c3v1.RotateServicePassword: passwordLogin,
		c5c3v1.RotateDatabase: databaseLogin, c5c3v1.RotateMessaging: brokerLogin,
	})
}

func everyServiceIsRestored(t *testing.T) {
	patchCloud(t, `backup: {volume: {size: 5Gi}}`)
	backUp(t, fixture.Namespace, fixture.Cloud)
	spec := get[struct{ Spec answer }](t, fixture.Namespace, fixture.ControlPlanes, fixture.Cloud).Spec
	spec["restore"] = answer{}
	text, err := json.Marshal(spec)
	require.NoError(t, err)

	recreateNamespace(t)
	started := time.Now()
	apply(t, fixture.Namespace, `{apiVersion: c5c3.io/v1alpha1, kind: ControlPlane, metadata: {name: %s}, spec: %s}`, fixture.Cloud, text)
	require.NoError(t, fixture.WaitReady(t.Context(), cluster, t.Output(), fixture.ControlPlanes, fixture.Cloud, 2*cloudTimeout))
	t.Logf("the restore took %s", time.Since(started).Round(time.Second))
	require.NoError(t, fixture.AddGateway(t.Context(), cluster, t.Output()))
}
