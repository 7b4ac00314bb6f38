package controller

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

func (c cluster) readCertificate(ctx context.Context, p *engine.Pass) (err error) {
	if !c.Spec.TLS.On() {
		if c.Spec.TLS.CertSecretRef != nil {
			p.Ignore("spec.tls.certSecretRef", "TLS is off")
		}
		p.Note("TLS is off")
		return nil
	}
	*c.certificate, err = steps.ReadCertificate(ctx, p, "spec.tls.certSecretRef", c.Spec.TLS.CertSecretRef.Name, steps.CAKey)
	return err
}

// scheme starts the address of a database.
func (c cluster) scheme() string {
	if c.Spec.TLS.On() {
		return "ssl"
	}
	return "tcp"
}

// tlsFlags are those of every program of OVN. Each reads the files again when they change.
func (c cluster) tlsFlags() []string {
	if !c.Spec.TLS.On() {
		return nil
	}
	const dir = workload.TLSDir + "/"
	return []string{"--private-key=" + dir + corev1.TLSPrivateKeyKey, "--certificate=" + dir + corev1.TLSCertKey, "--ca-cert=" + dir + steps.CAKey}
}

// tlsVariable hands them to a script.
func (c cluster) tlsVariable() corev1.EnvVar {
	return corev1.EnvVar{Name: "TLS_FLAGS", Value: strings.Join(c.tlsFlags(), " ")}
}

// mountFiles gives a pod its scripts and, with TLS, its certificate.
func (c cluster) mountFiles(ctx context.Context, p *engine.Pass, pod *workload.Component, files map[string]string) error {
	if c.Spec.TLS.On() {
		if err := steps.MountLive(ctx, p, pod, c.certificate.Data()); err != nil {
			return err
		}
	}
	return steps.MountFiles(ctx, p, pod, workload.FilesDir, files)
}

func (d database) probeTarget() probe.OVSDB {
	certificate := d.cluster.certificate
	return probe.OVSDB{Remotes: d.serviceRemote(), Chain: certificate.Chain, Key: certificate.Key, CA: certificate.CA}
}

func (c cluster) fence() engine.Step {
	nb, sb := c.northbound(), c.southbound()
	users := []string{catalog.OVN.Name, catalog.Neutron.Name, catalog.Octavia.Name}
	clients := []workload.Peer{workload.Apps(users...), c.settings.Operators(users...)}
	return steps.FenceApp(catalog.OVN.Name, c.Spec.NetworkPolicy,
		workload.Access{Ports: []int32{nb.port}, From: append(clients, workload.Apps(catalog.BackupApp))},
		workload.Access{Ports: []int32{sb.port}, From: clients, Hypervisors: true},
		workload.Access{Ports: []int32{nb.raftPort, sb.raftPort}, From: []workload.Peer{workload.Apps(catalog.OVN.Name)}},
	)
}
