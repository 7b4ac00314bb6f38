package controller

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/base64"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/yaml"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	designatev1 "github.com/c5c3/c5c3/operators/designate/api/v1alpha1"
)

// +kubebuilder:rbac:groups=apps,resources=statefulsets,verbs=get;list;watch;create;patch;delete

const (
	nameserver, nameserversReady = "nameserver", "NameserversReady"
	// named.conf has the first two as well.
	dnsPort, rndcPort, mdnsPort = 5353, 9953, 5354
	publicPort                  = 53

	rndcKey, poolsFile = "rndc.key", "pools.yaml"
	zonesVolume        = "zones"
)

//go:embed files/named.conf
var namedConf string

func addRNDCKey(files map[string]string, in service.Inputs) error {
	key, err := base64.URLEncoding.DecodeString(in.Keys[rndcKey])
	if err != nil {
		return engine.Blocked("SecretKeyInvalid", "the generated %s is damaged: delete its Secret", rndcKey)
	}
	files[rndcKey] = fmt.Sprintf("key \"rndc-key\" {\n\talgorithm hmac-sha256;\n\tsecret %q;\n};\n", base64.StdEncoding.EncodeToString(key))
	return nil
}

// dnsService has a port for both protocols.
func (z *zones) dnsService(component, name string, port, target int32, reach designatev1.Reach) *corev1.Service {
	exposed := z.Component(component).Service(z.ServiceName(name), port, target)
	udp := exposed.Spec.Ports[0]
	udp.Name, udp.Protocol = "udp", corev1.ProtocolUDP
	exposed.Annotations, exposed.Spec.Type, exposed.Spec.Ports = reach.Annotations, corev1.ServiceType(reach.Type), append(exposed.Spec.Ports, udp)
	return exposed
}

func (z *zones) exposePrimary(ctx context.Context, p *engine.Pass) error {
	exposed := z.dnsService(mdns, mdns, mdnsPort, mdnsPort, z.spec.MDNS.Service)
	err := p.Apply(ctx, exposed)
	z.primary = exposed.Spec.ClusterIP
	return err
}

// exposeSecondaries gives each BIND an address that outlasts its pod.
func (z *zones) exposeSecondaries(ctx context.Context, p *engine.Pass) error {
	for ordinal := range z.nameserverCount() {
		exposed := z.dnsService(nameserver, fmt.Sprintf("%s-%d", nameserver, ordinal), dnsPort, dnsPort, designatev1.Reach{})
		exposed.Spec.Selector[appsv1.StatefulSetPodNameLabel] = exposed.Name
		exposed.Spec.Ports = append(exposed.Spec.Ports, corev1.ServicePort{Name: "rndc", Protocol: corev1.ProtocolTCP, Port: rndcPort, TargetPort: intstr.FromInt32(rndcPort)})
		if err := p.Apply(ctx, exposed); err != nil {
			return err
		}
		z.secondaries = append(z.secondaries, exposed.Spec.ClusterIP)
	}
	return nil
}

func (z *zones) nameserverCount() int32 { return max(z.spec.Nameservers.Replicas, 1) }

func (z *zones) runNameservers(ctx context.Context, p *engine.Pass) error {
	spec, server, files := z.spec.Nameservers, z.Component(nameserver), map[string]string{"named.conf": namedConf}
	server.Pods, server.Memory = spec.Pods, "64Mi"
	server.Containers = []corev1.Container{workload.Serving(workload.Checked("", workload.TCPCheck(dnsPort), "named", "-g", "-c", service.Path("named.conf")), dnsPort)}
	server.Mounts = []workload.Mount{{VolumeMount: corev1.VolumeMount{Name: zonesVolume, MountPath: "/var/lib/bind"}}}
	err := cmp.Or(addRNDCKey(files, z.Inputs), steps.MountFiles(ctx, p, &server, workload.FilesDir, files),
		z.exposeSecondaries(ctx, p), p.Apply(ctx, z.dnsService(nameserver, "dns", publicPort, dnsPort, spec.Service)))
	if err != nil {
		return err
	}

	set := server.StatefulSet(z.nameserverCount())
	set.Spec.VolumeClaimTemplates = []corev1.PersistentVolumeClaim{*workload.Claim("", zonesVolume, spec.Storage, corev1.ReadWriteOnce)}
	// A copy that was kept would go on answering for zones that were deleted meanwhile.
	const remove = appsv1.DeletePersistentVolumeClaimRetentionPolicyType
	set.Spec.PersistentVolumeClaimRetentionPolicy = &appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{WhenDeleted: remove, WhenScaled: remove}
	if err := steps.RollOutStatefulSet(ctx, p, set); err != nil {
		return err
	}
	for ordinal := range z.nameserverCount() {
		claim := &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: set.Namespace, Name: fmt.Sprintf("%s-%s-%d", zonesVolume, set.Name, ordinal)}}
		if err := p.Read(ctx, claim); err != nil {
			return err
		}
		z.volumes = append(z.volumes, claim.UID)
	}
	return nil
}

// ownPool lists each BIND server.
func (z *zones) ownPool() (string, error) {
	type object = map[string]any
	hostnames := osloconf.ListOf(z.spec.Nameservers.Hostnames)
	if len(hostnames) == 0 {
		hostnames = osloconf.List{z.Settings.ServiceHost(z.ServiceName("dns"), z.Resource.GetNamespace()) + "."}
	}
	var records, servers, targets []object
	for i, name := range hostnames {
		records = append(records, object{"hostname": name, "priority": i + 1})
	}
	for ordinal, member := range z.secondaries {
		servers = append(servers, object{"host": member, "port": dnsPort})
		targets = append(targets, object{
			"type": "bind9", "description": fmt.Sprint("BIND ", ordinal), "masters": []object{{"host": z.primary, "port": mdnsPort}},
			"options": object{"host": member, "port": dnsPort, "rndc_host": member, "rndc_port": rndcPort, "rndc_key_file": service.Path(rndcKey), "clean_zonefile": "true"},
		})
	}
	text, err := yaml.Marshal([]object{{"name": "default", "attributes": object{}, "ns_records": records, "nameservers": servers, "targets": targets}})
	return string(text), err
}

// updatePools also has each server add the zones that it lacks.
func (z *zones) updatePools(ctx context.Context, p *engine.Pass) (err error) {
	const directory = "/etc/c5c3-pools"
	files := map[string]string{}
	if ref := z.spec.PoolsSecretRef; ref != nil {
		files, err = steps.ReadSecret(ctx, p, "spec.poolsSecretRef", ref.Name, poolsFile)
	} else {
		files[poolsFile], err = z.ownPool()
	}
	if err != nil {
		return err
	}
	job := z.Workload(service.Component{Name: "pools", Container: corev1.Container{Command: []string{"designate-manage", "pool", "update", "--file", directory + "/" + poolsFile}}})
	job.Pods = z.spec.API.Pods
	if err := steps.MountFiles(ctx, p, &job, directory, files); err != nil {
		return err
	}
	return steps.RunJob(ctx, p, job, engine.Digest(files, z.volumes, z.Status.Completed[commonv1.CompletedDatabase]))
}
