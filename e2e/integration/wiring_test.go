package integration

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/steps"
)

func TestWiringComesAndGoesWithItsService(t *testing.T) {
	s := newSpace(t)
	cloud := s.cloud(`services: {nova: {scheduler: {filters: [{name: nova.scheduler.filters.io_ops_filter.IoOpsFilter}]}}}`).waitReady()
	scheduler, glance := s.deployment("cloud-nova-scheduler"), s.deployment("cloud-glance-api")
	before := scheduler.file("nova.conf") + glance.file("glance-api.conf")

	cloud.patch(`spec: {services: {ceilometer: {}, blazar: {}, watcher: {}}}`).waitReady()
	assert.Contains(t, glance.file("glance-api.conf"), "topics = notifications_ceilometer\n")
	assert.Contains(t, scheduler.file("nova.conf"), "versioned_notifications_topics = notifications_watcher\n")
	for _, filter := range []string{"LeaseFilter", "IoOpsFilter"} {
		assert.Contains(t, s.service(catalog.Nova).field(".spec.scheduler.filters"), filter)
	}
	assert.Contains(t, s.deployment("cloud-watcher-api").file("watcher.conf"), s.secret("cloud-ceilometer-prometheus").value("password"))
	assert.Equal(t, s.secret("cloud-ceilometer-prometheus").value(steps.CAKey), s.deployment("cloud-ceilometer-notification").file("prometheus-ca.crt"))
	agent := s.agents().object(steps.DaemonSetKind, "cloud-ceilometer-compute")
	for _, secret := range []string{"cloud-ceilometer-prometheus", "cloud-notifications-ceilometer-messaging"} {
		require.NotEmpty(t, s.secret(secret).value("password"), secret)
		assert.NotContains(t, agent.file("ceilometer.conf"), s.secret(secret).value("password"), "a hypervisor has the password of %s", secret)
	}

	cloud.patch(`spec: {services: {ceilometer: null, blazar: null}}`).waitFor("WatcherReady", "DependencyMissing", "watcher needs ceilometer").waitReady()
	agent.waitGone()
	assert.Equal(t, before, scheduler.file("nova.conf")+glance.file("glance-api.conf"))
	assert.Contains(t, s.names(claimKind), "cloud-ceilometer-prometheus")
}

func TestCeilometerTakesAnExistingPrometheus(t *testing.T) {
	s := newSpace(t)
	s.secret("login").apply(`stringData: {username: user, password: password}`)
	theirs := s.secret("theirs").apply(`stringData: {url: "https://metrics.example/prefix/", username: user, password: %q}`, `a"b\$c`)
	ceilometer := s.object(catalog.Ceilometer.GroupVersionKind(), "meters").apply(`spec: {prometheus: {secretRef: {name: theirs}},
		messaging: {secretRef: {name: login}, hosts: ["rabbitmq:5672"]}, keystone: {authUrl: "http://keystone:5000/v3", passwordRef: {name: login}}}`).waitReady()
	assert.Empty(t, s.names(claimKind))
	assert.Equal(t, "https://metrics.example/prefix", s.secret("meters-prometheus").value("url"))
	var server struct{ Password string }
	require.NoError(t, json.Unmarshal([]byte(s.deployment("meters-notification").file("prometheus.json")), &server))
	assert.Equal(t, `a"b\$c`, server.Password)

	for _, mistake := range []struct{ data, cause string }{
		{`url: "metrics:9090"`, "not an HTTP or HTTPS address"},
		{`url: "http://me:secret@metrics"`, "put a login in username and password"},
		{`url: "http://metrics", password: ""`, "go together"},
	} {
		theirs.patch(`stringData: {%s}`, mistake.data)
		ceilometer.waitStalled("SecretKeyInvalid", "spec.prometheus.secretRef", mistake.cause)
	}
	assert.Equal(t, "https://metrics.example/prefix", s.secret("meters-prometheus").value("url"))
}
