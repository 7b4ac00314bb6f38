//go:build e2e

package suites

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

// awaitMetric is the value of the one series that Ceilometer's Prometheus has for the query.
func awaitMetric(t *testing.T, format string, args ...any) (value float64) {
	t.Helper()
	server, client := secretData(t, fixture.Namespace, "cloud-ceilometer-prometheus"), httpClient(t, fixture.Namespace, fixture.Cloud)
	address, err := url.Parse(server["url"] + "/api/v1/query?query=" + url.QueryEscape(fmt.Sprintf(format, args...)))
	require.NoError(t, err)
	address.User = url.UserPassword(server["username"], server["password"])
	eventually(t, changeTimeout, func(ctx context.Context) error {
		var found struct{ Result []struct{ Value [2]any } }
		if err := getFromPrometheus(ctx, &client, address.String(), &found); err != nil {
			return err
		} else if len(found.Result) != 1 {
			return fmt.Errorf("%d series match %s", len(found.Result), address.Query().Get("query"))
		}
		value, err = strconv.ParseFloat(fmt.Sprint(found.Result[0].Value[1]), 64)
		return err
	})
	return value
}

func cpuTimeReachesPrometheus(t *testing.T) {
	waitTrue(t, fixture.Namespace, "PoolsReady")
	server := demoServer(t, connect(t))
	const cpu = `ceilometer_cpu{resource=%q, project=%q, resource_name="demo", flavor_name="tiny", unit="ns"} > %f`
	first := awaitMetric(t, cpu, server.ID, server.TenantID, 0.0)
	t.Logf("its CPU time went from %.2f s to %.2f s", first/1e9, awaitMetric(t, cpu, server.ID, server.TenantID, first)/1e9)

	// No agent polls these two, so they have come from Nova's and Glance's notifications.
	assert.InDelta(t, 1, awaitMetric(t, `max(last_over_time(ceilometer_vcpus{resource=%q}[1d]))`, server.ID), 0)
	image := shown[struct {
		ID   string
		Size float64
	}](t, "image show tiny")
	assert.InDelta(t, image.Size, awaitMetric(t, `max(last_over_time(ceilometer_image_serve{resource=%q}[1d]))`, image.ID), 0)
	// The central agent has asked Glance.
	assert.InDelta(t, image.Size, awaitMetric(t, `max(ceilometer_image_size{resource=%q} and timestamp(ceilometer_image_size) > %d)`, image.ID, time.Now().Unix()), 0)

	client := httpClient(t, fixture.Namespace, fixture.Cloud)
	assert.ErrorContains(t, getFromPrometheus(t.Context(), &client, secretData(t, fixture.Namespace, "cloud-ceilometer-prometheus")["url"]+"/api/v1/labels", nil), "401")
}

type alarmCall struct {
	Name    string `json:"alarm_name"`
	Current string
}

// webhookAddress is always the same, so that an alarm can outlive a test.
func webhookAddress(t *testing.T) string { return net.JoinHostPort(nodeAddress(t), "9042") }

// startWebhook returns a function that waits until an alarm of this name has fired.
func startWebhook(t *testing.T) (expect func(name string)) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", webhookAddress(t))
	require.NoError(t, err)
	received := make(chan alarmCall, 100)
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var call alarmCall
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&call))
		received <- call
	})}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { assert.NoError(t, server.Close()) })
	return func(name string) {
		select {
		case call := <-received:
			assert.Equal(t, alarmCall{name, "alarm"}, call)
		case <-time.After(changeTimeout):
			require.Fail(t, "the webhook was not called", name)
		}
	}
}

func alarmsCallAWebhook(t *testing.T) {
	webhook, expect := "http://"+webhookAddress(t), startWebhook(t)
	create := func(name, rule string, args ...any) string {
		id := column(t, "alarm_id", "alarm create --name %s --alarm-action %s %s", name, webhook, fmt.Sprintf(rule, args...))
		t.Cleanup(func() { osc(t, "alarm delete %s", id) })
		return id
	}
	const busy = `--type prometheus --query ceilometer_cpu{resource=%q} --comparison-operator gt --threshold 1`
	server := demoServer(t, connect(t))
	stranger := column(t, "id", "project show service")
	assert.Empty(t, python(t, fixture.Namespace, "deployment/cloud-aodh-evaluator", "scope_queries.py", "", server.TenantID, stranger))
	// It is older, so it has been evaluated when the next one fires.
	foreign := create("foreign", busy+" --project-id %s", server.ID, stranger)
	create("new-network", "--type event --event-type network.create.end")
	create("busy", busy, server.ID)
	expect("busy")

	osc(t, "network create alarming")
	t.Cleanup(func() { osc(t, "network delete alarming") })
	expect("new-network")
	assert.Equal(t, "insufficient data", column(t, "state", "alarm show %s", foreign), "another project's alarm")
}

func usageGetsAPrice(t *testing.T) {
	server := demoServer(t, connect(t))
	osc(t, "rating module enable hashmap")
	service := shown[[]map[string]string](t, "rating hashmap service create instance")[0]["Service ID"]
	t.Cleanup(func() { osc(t, "rating hashmap service delete %s", service) })
	field := shown[[]map[string]string](t, "rating hashmap field create %s flavor_name", service)[0]["Field ID"]
	osc(t, "rating hashmap mapping create --field-id %s --value tiny --type flat 0.25", field)

	// It would rate this hour two hours from now.
	changeCloud(t, `services: {cloudkitty: {config: {collect: {wait_periods: 0}}}}`)
	t.Cleanup(func() { changeCloud(t, `services: {cloudkitty: {config: null}}`) })
	eventually(t, cloudTimeout, func(context.Context) error {
		frames := shown[[]struct {
			Resources []struct {
				Rating string
				Desc   map[string]string
			}
		}](t, "rating dataframes get -r instance -p %s", server.TenantID)
		for _, frame := range frames {
			for _, usage := range frame.Resources {
				if usage.Desc["resource"] == server.ID && strings.TrimRight(usage.Rating, "0") == "0.25" {
					return nil
				}
			}
		}
		return fmt.Errorf("the VM has no price of 0.25 in %v", frames)
	})
}
