package workload

import (
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

const (
	// JobRetries is how often a failed Job's pod is started again.
	JobRetries = 4
	// drainSeconds is how long a stopping pod has for its last requests.
	drainSeconds = 90
)

// LabelSelector is Selector for a workload's spec.
func (c Component) LabelSelector() *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: c.Selector()}
}

// Deployment runs the component so that a new pod serves before an old one stops, unless it is Exclusive.
func (c Component) Deployment(replicas int32) *appsv1.Deployment {
	deployment := &appsv1.Deployment{
		ObjectMeta: c.ObjectMeta(),
		Spec: appsv1.DeploymentSpec{
			Replicas: &replicas, Selector: c.LabelSelector(), Template: c.replicated(),
			// Older revisions could not start: their configuration is pruned.
			RevisionHistoryLimit: new(int32(0)),
			Strategy: appsv1.DeploymentStrategy{
				Type: appsv1.RollingUpdateDeploymentStrategyType,
				RollingUpdate: &appsv1.RollingUpdateDeployment{
					MaxUnavailable: new(intstr.FromInt32(0)), MaxSurge: new(intstr.FromString("25%")),
				},
			},
		},
	}
	if c.Exclusive {
		deployment.Spec.Strategy = appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}
	}
	return deployment
}

// StatefulSet runs the component with stable names below the Service from Headless.
// Members start together, since a quorum cannot form one ready pod at a time.
func (c Component) StatefulSet(replicas int32) *appsv1.StatefulSet {
	return &appsv1.StatefulSet{
		ObjectMeta: c.ObjectMeta(),
		Spec: appsv1.StatefulSetSpec{
			Replicas: &replicas, Selector: c.LabelSelector(), Template: c.replicated(),
			ServiceName: c.headlessName(), PodManagementPolicy: appsv1.ParallelPodManagement,
		},
	}
}

func (c Component) replicated() corev1.PodTemplateSpec {
	template := c.restricted()
	template.Spec.TerminationGracePeriodSeconds = new(int64(drainSeconds))
	if c.SameNode {
		template.Spec.Affinity = Beside(c.Selector())
		return template
	}
	template.Spec.Affinity = Spread(c.Selector())
	return template
}

// Beside needs a node with a pod of these labels.
func Beside(pods map[string]string) *corev1.Affinity {
	return &corev1.Affinity{PodAffinity: &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{
		{LabelSelector: &metav1.LabelSelector{MatchLabels: pods}, TopologyKey: corev1.LabelHostname},
	}}}
}

// Spread prefers nodes and zones without a pod of these labels. It is anti-affinity, since a spread constraint
// ignores nodes that lack any one of its keys.
func Spread(pods map[string]string) *corev1.Affinity {
	spread := &corev1.PodAntiAffinity{}
	for _, key := range []string{corev1.LabelHostname, corev1.LabelTopologyZone} {
		spread.PreferredDuringSchedulingIgnoredDuringExecution = append(spread.PreferredDuringSchedulingIgnoredDuringExecution,
			corev1.WeightedPodAffinityTerm{
				Weight: 100, PodAffinityTerm: corev1.PodAffinityTerm{LabelSelector: &metav1.LabelSelector{MatchLabels: pods}, TopologyKey: key},
			})
	}
	return &corev1.Affinity{PodAntiAffinity: spread}
}

// OneAtATime is how many pods of a workload may be evicted.
func OneAtATime() *intstr.IntOrString { return new(intstr.FromInt32(1)) }

// Budget lets the pods with these labels be evicted one at a time. One that does not serve holds up no drain.
func Budget(name metav1.ObjectMeta, pods map[string]string) *policyv1.PodDisruptionBudget {
	return &policyv1.PodDisruptionBudget{ObjectMeta: name, Spec: policyv1.PodDisruptionBudgetSpec{
		Selector: &metav1.LabelSelector{MatchLabels: pods}, MaxUnavailable: OneAtATime(), UnhealthyPodEvictionPolicy: new(policyv1.AlwaysAllow),
	}}
}

// Job runs the component to completion, one pod at a time.
func (c Component) Job() *batchv1.Job {
	c.SharesProcesses = false // A migration had better use its grace period than end halfway.
	template := c.restricted()
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	return &batchv1.Job{
		ObjectMeta: c.ObjectMeta(),
		Spec: batchv1.JobSpec{
			Template: template, BackoffLimit: new(int32(JobRetries)), PodReplacementPolicy: new(batchv1.Failed),
		},
	}
}

// Service exposes a port of the component's ready pods.
func (c Component) Service(name string, port, targetPort int32) *corev1.Service {
	service := &corev1.Service{
		ObjectMeta: c.ObjectMeta(),
		Spec: corev1.ServiceSpec{
			Selector: c.Selector(),
			Ports: []corev1.ServicePort{
				{Name: "main", Protocol: corev1.ProtocolTCP, Port: port, TargetPort: intstr.FromInt32(targetPort)},
			},
		},
	}
	service.Name = name
	return service
}

// Headless gives each member of the StatefulSet a name that resolves before it is ready.
func (c Component) Headless(port int32) *corev1.Service {
	service := c.Service(c.headlessName(), port, port)
	service.Spec.ClusterIP, service.Spec.PublishNotReadyAddresses = corev1.ClusterIPNone, true
	return service
}

// Member is the host name, within the namespace, of one pod of the StatefulSet.
func (c Component) Member(ordinal int32) string {
	return c.ObjectMeta().Name + "-" + strconv.Itoa(int(ordinal)) + "." + c.headlessName()
}

func (c Component) headlessName() string { return c.ObjectMeta().Name + "-members" }

// Autoscaler scales the component's Deployment. The workload must have autoscaling.
func (c Component) Autoscaler(workload commonv1.Workload) *autoscalingv2.HorizontalPodAutoscaler {
	return &autoscalingv2.HorizontalPodAutoscaler{
		ObjectMeta: c.ObjectMeta(),
		Spec: autoscalingv2.HorizontalPodAutoscalerSpec{
			ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: c.ObjectMeta().Name},
			MinReplicas:    new(workload.MinReplicas()), MaxReplicas: workload.MaxReplicas(),
			Metrics: []autoscalingv2.MetricSpec{{
				Type: autoscalingv2.ResourceMetricSourceType,
				Resource: &autoscalingv2.ResourceMetricSource{Name: corev1.ResourceCPU, Target: autoscalingv2.MetricTarget{
					Type: autoscalingv2.UtilizationMetricType, AverageUtilization: &workload.Autoscaling.TargetCPUUtilization,
				}},
			}},
		},
	}
}

// Claim asks for a volume.
func Claim(namespace, name string, volume commonv1.Volume, mode corev1.PersistentVolumeAccessMode) *corev1.PersistentVolumeClaim {
	size := resource.MustParse("10Gi")
	if volume.Size != nil {
		size = *volume.Size
	}
	claim := &corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{mode},
			Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: size}},
		},
	}
	if volume.StorageClass != "" {
		claim.Spec.StorageClassName = new(string(volume.StorageClass))
	}
	return claim
}
