package v1alpha1

import corev1 "k8s.io/api/core/v1"

// Scheduling says where pods run.
type Scheduling struct {
	// NodeSelector limits the pods to nodes with these labels.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Tolerations let the pods run on tainted nodes.
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// PriorityClassName is the pods' priority class.
	// +optional
	PriorityClassName string `json:"priorityClassName,omitempty"`
}

// Pods holds the settings of one component's pods.
type Pods struct {
	// Resources replaces the default requests of the component's containers.
	// +optional
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`

	Scheduling `json:",inline"`
}

// Workload holds the settings of a component whose pods are interchangeable.
type Workload struct {
	// Replicas is 1 unless set. With autoscaling it is the default of minReplicas.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000
	// +optional
	Replicas *int32 `json:"replicas,omitempty"`

	// Autoscaling hands the number of replicas to a HorizontalPodAutoscaler.
	// +optional
	Autoscaling *Autoscaling `json:"autoscaling,omitempty"`

	Pods `json:",inline"`
}

// MinReplicas is the fewest pods that the workload runs.
func (w Workload) MinReplicas() int32 {
	replicas := int32(1)
	if w.Replicas != nil {
		replicas = *w.Replicas
	}
	switch {
	case w.Autoscaling == nil:
		return replicas
	case w.Autoscaling.MinReplicas != nil:
		return *w.Autoscaling.MinReplicas
	default:
		return min(max(replicas, 1), w.Autoscaling.MaxReplicas)
	}
}

// MaxReplicas is the most pods that the workload runs outside a rollout.
func (w Workload) MaxReplicas() int32 {
	if w.Autoscaling != nil {
		return w.Autoscaling.MaxReplicas
	}
	return w.MinReplicas()
}

// Server holds the settings of a component that runs several worker processes in a pod.
type Server struct {
	Workload `json:",inline"`

	// Workers is the number of processes in each pod. The default is 1.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=128
	// +optional
	Workers int32 `json:"workers,omitempty"`
}

// Processes is the number of worker processes in each pod.
func (s Server) Processes() int32 { return max(s.Workers, 1) }

// Autoscaling scales a component on its CPU use.
// +kubebuilder:validation:XValidation:rule="!has(self.minReplicas) || self.minReplicas <= self.maxReplicas",message="minReplicas must not exceed maxReplicas"
type Autoscaling struct {
	// MinReplicas is the component's replicas unless set.
	// +kubebuilder:validation:Minimum=1
	// +optional
	MinReplicas *int32 `json:"minReplicas,omitempty"`

	// MaxReplicas is the upper limit.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	MaxReplicas int32 `json:"maxReplicas"`

	// TargetCPUUtilization is the percentage of the CPU request to aim for.
	// +kubebuilder:default=80
	// +kubebuilder:validation:Minimum=1
	// +optional
	TargetCPUUtilization int32 `json:"targetCPUUtilization,omitempty"`
}

// Agent holds the settings of a service's pod on each hypervisor.
type Agent struct {
	// Keystone is the hypervisors' own login. Unset, they get the one in spec.keystone.
	// +optional
	Keystone *KeystoneLogin `json:"keystone,omitempty"`

	Pods `json:",inline"`
}
