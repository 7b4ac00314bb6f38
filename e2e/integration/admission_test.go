package integration

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

func TestBadInputIsRefusedAtAdmission(t *testing.T) {
	s := newSpace(t)
	const database = `database: {secretRef: {name: database}}`
	const cinder = database + `, messaging: {secretRef: {name: a}, hosts: ["a:1"]}, keystone: {authUrl: "http://keystone", passwordRef: {name: a}}, `
	for _, test := range []struct {
		kind        schema.GroupVersionKind
		spec, words string
	}{
		{controlPlaneKind, `infrastructure: {mariadb: {replicas: 2}}`, "spec.infrastructure.mariadb.replicas: Invalid value"},
		{controlPlaneKind, `infrastructure: {rabbitmq: {replicas: 3, secretRef: {name: broker}}}`, "secretRef names an existing server"},
		{controlPlaneKind, `infrastructure: {mariadb: {maxScale: {enabled: true}}}`, "maxScale needs a Galera cluster"},
		{controlPlaneKind, `backup: {}`, "exactly one of volume and s3"},
		{controlPlaneKind, `backup: {volume: {claimName: a, size: 1Gi}}`, "claimName names an existing claim"},
		{controlPlaneKind, `backup: {volume: {}, keep: {last: 0}}`, "spec.backup.keep.last"},
		{controlPlaneKind, `backup: {s3: {endpoint: "https://a", bucket: abc, prefix: "../a", secretRef: {name: a}}}`, "spec.backup.s3.prefix"},
		{controlPlaneKind, `restore: {}`, "restore reads from the place in backup"},
		{controlPlaneKind, `restore: {backup: "--help"}, backup: {volume: {}}`, "spec.restore.backup"},
		{controlPlaneKind, `services: {novva: {}}`, "unknown service novva"},
		{controlPlaneKind, `services: {nova: {enabled: "yes"}}`, "enabled"},
		{controlPlaneKind, `release: "2019.1"`, "spec.release"},
		{controlPlaneKind, `deletionPolicy: Maybe`, "spec.deletionPolicy"},
		{controlPlaneKind, `network: {subnet: {cidr: 10.0.0.0/24}}`, "need an externalNetwork"},
		{controlPlaneKind, `network: {externalNetwork: public, subnet: {cidr: 10.0.0.1/24}}`, "spec.network.subnet.cidr"},
		{controlPlaneKind, `network: {externalNetwork: public, subnet: {cidr: 10.0.0.0/24, gateway: 10.0.1.1}}`, "gateway must be an address in cidr"},
		{controlPlaneKind, `network: {externalNetwork: public, subnet: {cidr: 10.0.0.0/24, allocationPools: [{start: 10.0.0.9, end: x}]}}`, "allocationPools must lie in cidr"},
		{controlPlaneKind, `storage: {ceph: {pools: {volumes: a}}}`, "exactly one of secretRef and provision"},
		{controlPlaneKind, `storage: {ceph: {secretRef: {name: a}}}`, "name the existing pools"},
		{controlPlaneKind, `storage: {ceph: {secretRef: {name: a}, pools: {volumes: "a, allow *"}}}`, "spec.storage.ceph.pools.volumes"},
		{cinderKind, cinder + `backends: [{name: default, lvm: {node: a}}]`, "spec.backends[0].name"},
		{cinderKind, cinder + `backends: [{name: a, rbd: {pool: a}}]`, "set cephSecretRef or cephClientRef"},
		{cinderKind, cinder + `volumeTypes: [{name: a, backend: absent}]`, "must be one of backends"},
		{tempestKind, `keystone: {authUrl: "http://keystone", passwordRef: {name: a}}, tests: {timeout: soon}`, "spec.tests.timeout"},
		{keystoneKind, ``, "spec.database: Required"},
		{keystoneKind, database + `, federation: {enabled: true}`, "spec.federation.enabled"},
		{keystoneKind, database + `, autoscaling: {minReplicas: 3, maxReplicas: 2}`, "minReplicas must not exceed"},
		{keystoneKind, "database: {secretRef: {name: database}, database: \"a`; DROP\"}", "spec.database.database"},
		{placementKind, database + `, keystone: {authUrl: "http://keystone"}`, "exactly one of appCredentialRef and passwordRef"},
		{ovnKind, `northbound: {replicas: 2}`, "spec.northbound.replicas"},
		{ovnKind, `bridgeMappings: [{physicalNetwork: a, bridge: "x; reboot"}]`, "spec.bridgeMappings[0].bridge"},
	} {
		assert.ErrorContains(t, s.object(test.kind, "bad").tryApply("spec: {"+test.spec+"}", client.DryRunAll), test.words, test.spec)
	}
}

func TestWhatCannotChangeIsRefused(t *testing.T) {
	s := newSpace(t)
	cloud := s.object(controlPlaneKind, "cloud").apply(`{metadata: {name: cloud, namespace: %s, annotations: {c5c3.io/paused: "true"}},
  spec: {infrastructure: {rabbitmq: {replicas: 3}}}}`, s.name)
	assert.ErrorContains(t, cloud.tryApply(`spec: {}`), "replicas cannot shrink")
	assert.ErrorContains(t, cloud.tryApply(`spec: {infrastructure: {rabbitmq: {replicas: 3}}, global: {region: other}}`), "spec.global.region")
}

func TestLongNamesAreRefused(t *testing.T) {
	s := newSpace(t)
	for kind, spec := range map[schema.GroupVersionKind]string{
		controlPlaneKind: `{}`, ovnKind: `{}`, keystoneKind: `{database: {secretRef: {name: database}}}`,
	} {
		assert.ErrorContains(t, s.object(kind, strings.Repeat("a", 60)).tryApply("spec: "+spec, client.DryRunAll), "metadata.name")
	}
}

func TestTheExamplesAreAccepted(t *testing.T) {
	s := newSpace(t)
	files, err := filepath.Glob("../../docs/examples/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		for document := range strings.SplitSeq(string(text), "\n---\n") {
			object := &unstructured.Unstructured{}
			require.NoError(t, yaml.Unmarshal([]byte(document), object), file)
			object.SetNamespace(s.name)
			assert.NoError(t, s.Client.Create(t.Context(), object, client.DryRunAll, client.FieldValidation("Strict")), file)
		}
	}
}
