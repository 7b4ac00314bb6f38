package workload

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// FilesDir is where a pod finds its configuration and scripts.
const FilesDir = "/etc/c5c3"

// TLSDir is where a pod finds its certificate.
const TLSDir = "/etc/c5c3-tls"

// Mount is a volume and its place in each container. Without a Source it is a StatefulSet's claim, or the volume of an earlier one.
type Mount struct {
	corev1.VolumeMount
	Source corev1.VolumeSource
}

func mount(name, path string, readOnly bool, source corev1.VolumeSource) Mount {
	return Mount{corev1.VolumeMount{Name: name, MountPath: path, ReadOnly: readOnly}, source}
}

// Scratch is an empty directory that lasts as long as the pod.
func Scratch(name, path string) Mount {
	return mount(name, path, false, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
}

// SecretMount mounts a Secret. The kubelet updates its files in running pods.
func SecretMount(name, path, secret string) Mount {
	return mount(name, path, true, corev1.VolumeSource{
		Secret: &corev1.SecretVolumeSource{SecretName: secret, DefaultMode: new(int32(0o440))},
	})
}

// FilesMount mounts a Secret at FilesDir.
func FilesMount(secret string) Mount { return SecretMount("files", FilesDir, secret) }

// FileMount shows one file of FilesMount in another directory, beside what the image has there.
func FileMount(file, directory string) Mount {
	return Mount{VolumeMount: corev1.VolumeMount{Name: "files", SubPath: file, MountPath: directory + "/" + file, ReadOnly: true}}
}

// ConfigMapMount mounts a ConfigMap.
func ConfigMapMount(name, path, configMap string) Mount {
	return mount(name, path, true, corev1.VolumeSource{
		ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: configMap}},
	})
}

// ClaimMount mounts a PersistentVolumeClaim.
func ClaimMount(name, path, claim string) Mount {
	return mount(name, path, false, corev1.VolumeSource{
		PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim},
	})
}

// HostMount mounts a directory of the node at the same path, and creates it if need be.
func HostMount(name, path string) Mount {
	return mount(name, path, false, corev1.VolumeSource{
		HostPath: &corev1.HostPathVolumeSource{Path: path, Type: new(corev1.HostPathDirectoryOrCreate)},
	})
}

// At returns the mount at another path in the container.
func (m Mount) At(path string) Mount {
	m.MountPath = path
	return m
}

// FieldEnv is a variable that holds a field of the pod, such as spec.nodeName.
func FieldEnv(name, field string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: field}}}
}

// HTTPCheck asks for a path.
func HTTPCheck(port int32, path string) corev1.ProbeHandler {
	return corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Port: intstr.FromInt32(port), Path: path}}
}

// TCPCheck opens a connection.
func TCPCheck(port int32) corev1.ProbeHandler {
	return corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(port)}}
}

// CommandCheck runs a command.
func CommandCheck(command ...string) corev1.ProbeHandler {
	return corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: command}}
}

// Checked is a container that turns ready as soon as its check passes. It has no liveness probe,
// since restarting a process because it is busy or its peer is down makes an outage worse.
func Checked(name string, check corev1.ProbeHandler, command ...string) corev1.Container {
	period := int32(1)
	if check.Exec != nil {
		period = 3 // A command every second would slow the start that it waits for.
	}
	return corev1.Container{
		Name: name, Command: command,
		StartupProbe:   &corev1.Probe{ProbeHandler: check, PeriodSeconds: period, TimeoutSeconds: 10, FailureThreshold: 600 / period},
		ReadinessProbe: &corev1.Probe{ProbeHandler: check, PeriodSeconds: 10, TimeoutSeconds: 10, FailureThreshold: 3},
	}
}

// UnderInit runs a command below a shell, which reaps orphans and ends the container on SIGTERM.
// As process 1, a program with no handler for that signal would ignore it.
func UnderInit(command ...string) []string {
	return append([]string{"bash", "-c", `trap 'exit 0' TERM; "$@" & wait $!`, "-"}, command...)
}

// Serving adds a port, and keeps the container serving until proxies have stopped sending it requests.
func Serving(container corev1.Container, port int32) corev1.Container {
	container.Ports = []corev1.ContainerPort{{ContainerPort: port, Protocol: corev1.ProtocolTCP}}
	container.Lifecycle = &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Sleep: &corev1.SleepAction{Seconds: 5}}}
	return container
}
