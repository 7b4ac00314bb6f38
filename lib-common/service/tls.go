package service

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// CertificateStep reads the certificates that the components serve.
const CertificateStep = "certificate"

// The files of a component that listens, while TLS is on.
const (
	CertPath = workload.TLSDir + "/" + corev1.TLSCertKey
	KeyPath  = workload.TLSDir + "/" + corev1.TLSPrivateKeyKey
	CAPath   = workload.TLSDir + "/" + steps.CAKey
	// PublicCertPath and PublicKeyPath are what clients outside the cluster get: the same, unless a LoadBalancer brings them.
	PublicCertPath = workload.TLSDir + "/public.crt"
	PublicKeyPath  = workload.TLSDir + "/public.key"
)

// readCertificates keeps them out of the configuration, so that a renewal rolls only the pods that listen.
func (plan *Plan) readCertificates(ctx context.Context, p *engine.Pass) (err error) {
	if !plan.Spec.TLS.On() {
		if plan.Spec.TLS.CertSecretRef != nil {
			p.Ignore("spec.tls.certSecretRef", "TLS is off")
		}
		p.Note("TLS is off")
		return nil
	}
	const field = "spec.tls.certSecretRef"
	name := plan.Spec.TLS.CertSecretRef.Name
	if plan.Inputs.Certificate, err = steps.ReadCertificate(ctx, p, field, name, steps.CAKey); err != nil {
		return err
	}
	host := plan.Settings.ServiceHost(plan.ServiceName(API), plan.Resource.GetNamespace())
	if plan.Inputs.Certificate.Leaf.VerifyHostname(host) != nil {
		return engine.Blocked("CertificateInvalid", "Secret %s, named by %s, holds a certificate that is not for %s", name, field, host)
	}

	public := plan.Inputs.Certificate
	if plan.servesPublicCertificate() {
		if public, err = steps.ReadCertificate(ctx, p, "spec.expose.certSecretRef", plan.Spec.Expose.CertSecretRef.Name); err != nil {
			return err
		}
	}
	files := plan.Inputs.Certificate.Data()
	files["public.crt"], files["public.key"] = public.Chain, public.Key
	plan.tlsSecret, err = steps.Files(ctx, p, plan.Resource.GetNamespace(), plan.Resource.GetName()+"-served", files)
	return err
}

func (plan *Plan) tlsMount() workload.Mount {
	return workload.SecretMount("tls", workload.TLSDir, plan.tlsSecret)
}

func (plan *Plan) servesPublicCertificate() bool {
	expose := plan.Spec.Expose
	return plan.Spec.TLS.On() && expose != nil && expose.LoadBalancer != nil && expose.CertSecretRef != nil
}

// listen gives a uWSGI container its socket.
func (plan *Plan) listen(partial corev1.Container, address string) corev1.Container {
	container := *partial.DeepCopy()
	if !plan.Spec.TLS.On() {
		container.Command = append(container.Command, "--http-socket", address)
		return container
	}
	// The public one is the default, since a client that connects to an IP address sends no name.
	if leaf := plan.Inputs.Certificate.Leaf; plan.servesPublicCertificate() && leaf != nil {
		for _, name := range leaf.DNSNames {
			container.Command = append(container.Command, "--sni", name+" "+CertPath+","+KeyPath)
		}
	}
	container.Command = slices.Concat(container.Command, []string{"--https-socket", address + "," + PublicCertPath + "," + PublicKeyPath})
	for _, probe := range []*corev1.Probe{container.StartupProbe, container.ReadinessProbe} {
		probe.HTTPGet.Scheme = corev1.URISchemeHTTPS
	}
	return container
}

// Trust returns the path of a CA, which is among the service's files if any of them names that.
func (plan *Plan) Trust(name, ca string) string {
	plan.authorities[name+"-"+steps.CAKey] = ca
	return Path(name + "-" + steps.CAKey)
}

// TrustIfAny is Trust, or empty without a CA.
func (plan *Plan) TrustIfAny(name, ca string) string {
	if ca == "" {
		return ""
	}
	return plan.Trust(name, ca)
}
