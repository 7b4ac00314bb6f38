// Package workload builds pods and the objects that run them. It is pure: it reads nothing and sends nothing.
package workload

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// The labels that select a component's pods.
const (
	AppLabel       = "app.kubernetes.io/name"
	InstanceLabel  = "app.kubernetes.io/instance"
	ComponentLabel = "app.kubernetes.io/component"
)

const (
	// nobody exists in every base image, so that programs which look their user up find one.
	nobody = 65534
	// inputsAnnotation rolls the pods when something that they mount by a fixed name changes.
	inputsAnnotation = "c5c3.io/inputs"
)

// Component is one kind of pod of a resource.
type Component struct {
	// App is the service, Instance the resource and Name the component, as in keystone, cloud-keystone, api.
	App, Instance, Name string
	Namespace           string

	Image commonv1.Image
	// Pods is what the user asked for. Without resources there, each container requests Memory.
	Pods   commonv1.Pods
	Memory string

	// InitContainers and Containers need no image, resources or security context. Their commands and
	// variables are plain text: Kubernetes expands no $(NAME) in them.
	InitContainers, Containers []corev1.Container
	// Env and Mounts apply to every container.
	Env    []corev1.EnvVar
	Mounts []Mount
	// Inputs is a digest of what the pods mount by a fixed name and do not reload.
	Inputs string
	// SameNode keeps all pods on one node, for a volume that only one node can attach.
	SameNode bool
	// Exclusive stops a Deployment's old pods before its new ones start, for a process that takes its twin's work for abandoned.
	Exclusive bool
	// SharesProcesses leaves process 1 to the pod's sandbox. A program in that place would miss a SIGTERM that comes
	// before its handler is set, and take work until it is killed. It has no effect on a Job.
	SharesProcesses bool
	// ServiceAccount, if set, is the pods' Kubernetes identity. Without it they get no token.
	ServiceAccount string
	// SearchDomain, if set, also resolves short host names, for pods outside their resource's namespace.
	SearchDomain string
}

// ObjectMeta names and labels the object that runs the component.
func (c Component) ObjectMeta() metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: c.Namespace, Name: c.Instance + "-" + c.Name, Labels: c.Selector()}
}

// Selector matches the component's pods and no others.
func (c Component) Selector() map[string]string {
	return map[string]string{AppLabel: c.App, InstanceLabel: c.Instance, ComponentLabel: c.Name}
}

// Template is the component's pod without a security context.
func (c Component) Template() corev1.PodTemplateSpec {
	template := corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: c.Selector()},
		Spec: corev1.PodSpec{
			ServiceAccountName:           c.ServiceAccount,
			AutomountServiceAccountToken: new(c.ServiceAccount != ""),
			EnableServiceLinks:           new(false),
			NodeSelector:                 c.Pods.NodeSelector,
			Tolerations:                  c.Pods.Tolerations,
			PriorityClassName:            c.Pods.PriorityClassName,
		},
	}
	if c.Inputs != "" {
		template.Annotations = map[string]string{inputsAnnotation: c.Inputs}
	}
	spec := &template.Spec
	if c.SharesProcesses {
		spec.ShareProcessNamespace = new(true)
	}
	if c.SearchDomain != "" {
		spec.DNSConfig = &corev1.PodDNSConfig{Searches: []string{c.SearchDomain}}
	}
	for _, secret := range c.Image.PullSecrets {
		spec.ImagePullSecrets = append(spec.ImagePullSecrets, corev1.LocalObjectReference{Name: string(secret.Name)})
	}

	var mounts []corev1.VolumeMount
	for _, mount := range append([]Mount{Scratch("tmp", "/tmp")}, c.Mounts...) {
		mounts = append(mounts, mount.VolumeMount)
		if mount.Source != (corev1.VolumeSource{}) {
			spec.Volumes = append(spec.Volumes, corev1.Volume{Name: mount.Name, VolumeSource: mount.Source})
		}
	}
	for _, container := range c.InitContainers {
		spec.InitContainers = append(spec.InitContainers, c.complete(container, mounts))
	}
	for _, container := range c.Containers {
		spec.Containers = append(spec.Containers, c.complete(container, mounts))
	}
	return *template.DeepCopy()
}

func (c Component) complete(partial corev1.Container, mounts []corev1.VolumeMount) corev1.Container {
	container := *partial.DeepCopy()
	container.Name = cmp.Or(container.Name, c.Name)
	container.Image = c.Image.Reference()
	container.ImagePullPolicy = cmp.Or(corev1.PullPolicy(c.Image.PullPolicy), corev1.PullIfNotPresent)
	container.TerminationMessagePolicy = corev1.TerminationMessageFallbackToLogsOnError
	container.VolumeMounts = mounts
	container.Env = append(append([]corev1.EnvVar{{Name: "HOME", Value: "/tmp"}}, c.Env...), container.Env...)
	for i := range container.Env {
		container.Env[i].Value = literal(container.Env[i].Value)
	}
	for i := range container.Command {
		container.Command[i] = literal(container.Command[i])
	}

	container.Resources.Requests = corev1.ResourceList{
		corev1.ResourceCPU: resource.MustParse("10m"), corev1.ResourceMemory: resource.MustParse(cmp.Or(c.Memory, "192Mi")),
	}
	if c.Pods.Resources != nil {
		container.Resources = *c.Pods.Resources
	}
	return container
}

// literal stops the kubelet from expanding $(NAME) and from folding $$.
func literal(text string) string { return strings.ReplaceAll(text, "$", "$$") }

// restricted is the component's pod under the restricted Pod Security profile, with a read-only root.
func (c Component) restricted() corev1.PodTemplateSpec {
	template := c.Template()
	template.Spec.SecurityContext = &corev1.PodSecurityContext{
		RunAsNonRoot: new(true), RunAsUser: new(int64(nobody)), RunAsGroup: new(int64(nobody)),
		FSGroup: new(int64(nobody)), FSGroupChangePolicy: new(corev1.FSGroupChangeOnRootMismatch),
		SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
	Secure(&template.Spec, Restricted())
	return template
}

// Restricted is the security context of a container without privileges, on a read-only root.
func Restricted() corev1.SecurityContext {
	return corev1.SecurityContext{
		AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
		Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
	}
}

// Secure gives every container of a pod the same security context.
func Secure(pod *corev1.PodSpec, security corev1.SecurityContext) {
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			containers[i].SecurityContext = security.DeepCopy()
		}
	}
}
