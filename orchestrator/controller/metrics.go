package controller

import (
	"context"
	"net/http"
	"time"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
)

var (
	apiUp       = engine.NewGauge("api_up", "1 if a service's API answered this scrape with a status below 500.", "service")
	apiDuration = engine.NewGauge("api_duration_seconds", "How long it took, with the connection.", "service")

	credentialIssued  = engine.NewGauge("credential_issued_timestamp_seconds", "When a credential was made or last rotated.", "credential", "type")
	certificateIssued = engine.NewGauge("certificate_issued_timestamp_seconds", "When a certificate became valid.", "certificate")
	certificateExpiry = engine.NewGauge("certificate_expiry_timestamp_seconds", "When a certificate expires.", "certificate")
	backupTime        = engine.NewGauge("backup_timestamp_seconds", "When the newest backup was made.")
)

// measureAPIs asks at each scrape, so the figures go on while the ControlPlane is paused or stuck.
func (c *cloud) measureAPIs(_ context.Context, p *engine.Pass) error {
	client := &http.Client{
		Timeout: probe.Timeout, Transport: c.settings.Probes.Transport(c.settings.SearchDomain(c.Namespace), c.bundle),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	for _, s := range c.enabled() {
		if !s.HasAPI() {
			continue
		}
		name, address := s.Name, c.settings.ServiceURL(c.child(s.Name), c.Namespace, s.Port, c.usesTLS())
		p.Measure(func(set engine.Set) {
			started := time.Now()
			answer, err := client.Get(address)
			if err == nil {
				set(apiDuration, time.Since(started).Seconds(), name)
				_ = answer.Body.Close()
			}
			set(apiUp, engine.Truth(err == nil && answer.StatusCode < http.StatusInternalServerError), name)
		})
	}
	return nil
}

// measureAges takes what the steps before it have read.
func (c *cloud) measureAges(_ context.Context, p *engine.Pass) error {
	at := func(gauge engine.Gauge, moment time.Time, labels ...string) {
		p.Measure(func(set engine.Set) { set(gauge, float64(moment.Unix()), labels...) })
	}
	for _, cred := range c.credentials() {
		for _, kind := range cred.types {
			if b := c.books[cred.kept]; b != nil && !b.born(kind).IsZero() {
				at(credentialIssued, b.born(kind), cred.target, string(kind))
			}
		}
	}
	for name, certificate := range c.certificates {
		at(certificateIssued, certificate.Leaf.NotBefore, name)
		at(certificateExpiry, certificate.Leaf.NotAfter, name)
	}
	if backup := c.Status.Backup; backup != nil && backup.Last != nil {
		at(backupTime, backup.Last.Time.Time)
	}
	return nil
}
