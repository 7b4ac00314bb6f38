package controller

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

var (
	//go:embed files/libvirt.sh
	libvirtScript string
	//go:embed files/renew.sh
	renewScript string
	//go:embed files/libvirtd.conf
	libvirtdConfig string
	//go:embed files/qemu.conf
	qemuConfig string
)

const qemuTLSConfig = `default_tls_x509_cert_dir = "/etc/libvirt/pki"
default_tls_x509_verify = 1
vnc_tls = 1
migrate_tls_force = 1
`

func (c *cloud) libvirtComponent(name string) workload.Component {
	libvirt := c.hypervisorComponent(name)
	libvirt.Pods, libvirt.Memory = commonv1.Pods{Scheduling: libvirt.Pods.Scheduling}, "64Mi"
	libvirt.Mounts = append(libvirt.Mounts,
		workload.HostMount("libvirt-state", "/var/lib/libvirt"), workload.HostMount("libvirt-logs", "/var/log/libvirt"),
		workload.HostMount("libvirt-domains", "/var/lib/c5c3/libvirt").At("/etc/libvirt"),
		workload.HostMount("cgroups", "/sys/fs/cgroup"),
	)
	return libvirt
}

// runLibvirt takes nothing from Nova's configuration, so that only a new image or new scheduling replaces the pod.
func (c *cloud) runLibvirt(ctx context.Context, p *engine.Pass, s *site) error {
	libvirt := c.libvirtComponent("libvirt")
	libvirt.Containers = []corev1.Container{workload.Checked("",
		workload.CommandCheck("virsh", "--connect", "qemu:///system", "uri"), "bash", service.Path("libvirt.sh"))}
	if s.Name != "" {
		libvirt.Env = []corev1.EnvVar{{Name: "CLOUD", Value: c.nova.Namespace}}
	}
	agent := agents.Agent{
		Component: libvirt,
		HostPID:   true, // A process namespace of its own would end with the pod, and the guests in it.
		Files:     map[string]string{"libvirt.sh": libvirtScript, "libvirtd.conf": libvirtdConfig, "qemu.conf": qemuConfig},
	}
	if ref := c.nova.Spec.Compute.CertSecretRef; ref != nil {
		if err := addCertificate(ctx, p, &agent, ref.Name); err != nil {
			return err
		}
	}
	return agent.Run(ctx, p, s.Site)
}

// addCertificate opens libvirt to other hypervisors, and to no other holder of a certificate: its clients are root on the node.
func addCertificate(ctx context.Context, p *engine.Pass, agent *agents.Agent, secret commonv1.ObjectName) error {
	const field = "spec.compute.certSecretRef"
	certificate, err := steps.ReadCertificate(ctx, p, field, secret, steps.CAKey)
	if err != nil {
		return err
	}
	name := certificate.Leaf.Subject.CommonName
	if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_") != "" {
		return engine.Blocked("CertificateInvalid", "Secret %s, named by %s, needs a certificate whose common name has only letters, digits and .-_, "+
			"by which hypervisors know each other", secret, field)
	}
	agent.Live = certificate.Data()
	agent.Files["renew.sh"] = renewScript
	agent.Files["qemu.conf"] += qemuTLSConfig
	agent.Files["libvirtd.conf"] += fmt.Sprintf(`tls_allowed_dn_list = ["CN=%[1]s", "CN=%[1]s,*", "*,CN=%[1]s", "*,CN=%[1]s,*"]`+"\n", name)
	agent.Containers = append(agent.Containers, corev1.Container{Name: "renew", Command: []string{"bash", service.Path("renew.sh"), "--follow"}})
	return nil
}
