package controller

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"time"

	mariadbv1 "github.com/mariadb-operator/mariadb-operator/api/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups=k8s.mariadb.com,resources=mariadbs/status,verbs=patch

// growingAnnotation tells our choice of the founding member from a person's.
const growingAnnotation = "c5c3.io/growing"

//go:embed galera.sh
var galeraScript string

func (c *cloud) usesGalera() bool {
	return c.needsMariaDB() && c.Spec.Infrastructure.MariaDB.Replicas > 1
}

func (c *cloud) mariadbPods() map[string]string {
	return map[string]string{workload.AppLabel: "mariadb", workload.InstanceLabel: c.child(mariadbStep)}
}

func (c *cloud) galeraMember(ordinal int) string {
	return c.child(mariadbStep + "-" + strconv.Itoa(ordinal))
}

// addGalera turns the spec of one server into that of a cluster. live is empty for a new one.
func (c *cloud) addGalera(ctx context.Context, p *engine.Pass, server, live *mariadbv1.MariaDB) error {
	spec := &server.Spec
	spec.UpdateStrategy.Type = mariadbv1.ReplicasFirstPrimaryLastUpdateType
	spec.Command = []string{"bash", "-c", galeraScript, "galera.sh"}
	// Its checks give the server one second to answer. Neither a restart nor another primary helps one that is busy.
	spec.LivenessProbe, spec.ReadinessProbe.FailureThreshold = &mariadbv1.Probe{FailureThreshold: 12}, 6
	spec.PodMetadata = &mariadbv1.Metadata{Labels: p.Labels()}
	spec.Affinity = mariadbSpread(c.mariadbPods())

	galera := &mariadbv1.Galera{Enabled: true}
	spec.Galera, galera.Recovery = galera, &mariadbv1.GaleraRecovery{Enabled: true}
	// On one volume with the settings, the data would be in another directory than a lone server's.
	galera.Config.SetDefaults()
	if class := spec.Storage.StorageClassName; class != "" {
		galera.Config.VolumeClaimTemplate.StorageClassName = &class
	}
	// The primary may be chosen to send a member its data, and serves meanwhile.
	galera.AvailableWhenDonor = new(true)
	galera.Agent.SecurityContext = spec.SecurityContext
	// mariadb-operator names this image only while nothing else is said of the container.
	if live.Spec.Galera != nil && live.Spec.Galera.InitContainer.Image != "" {
		galera.InitContainer.Image, galera.InitContainer.SecurityContext = live.Spec.Galera.InitContainer.Image, spec.SecurityContext
	}

	growing, err := c.isGrowing(ctx, p, live)
	if growing {
		galera.Recovery.ForceClusterBootstrapInPod, server.Annotations[growingAnnotation] = new(c.galeraMember(0)), "true"
	}
	return cmp.Or(err, c.switchGaleraTLS(p, server, live))
}

// isGrowing reports whether the cluster has yet to be founded on a lone server's volume.
// Any later, starting from the first member could lose what only the others have.
func (c *cloud) isGrowing(ctx context.Context, p *engine.Pass, live *mariadbv1.MariaDB) (bool, error) {
	if live.IsGaleraEnabled() {
		return live.Annotations[growingAnnotation] != "" && !live.HasGaleraReadyCondition(), nil
	}
	has := func(volume string) (bool, error) {
		err := p.Client().Get(ctx, client.ObjectKey{Namespace: c.Namespace, Name: volume + "-" + c.galeraMember(0)}, &corev1.PersistentVolumeClaim{})
		return err == nil, client.IgnoreNotFound(err)
	}
	data, err := has("storage")
	settings, settingsErr := has("galera")
	return data && !settings, cmp.Or(err, settingsErr)
}

// replaceLoneServer keeps its volume. Its StatefulSet cannot get a second one in place.
func replaceLoneServer(ctx context.Context, p *engine.Pass, live *mariadbv1.MariaDB) error {
	return engine.MostUrgent(p.Delete(ctx, live, client.PropagationPolicy(metav1.DeletePropagationForeground)),
		engine.Waiting("Replacing", "MariaDB %s stops, and comes back as the first member of a Galera cluster", live.Name))
}

// switchGaleraTLS goes by way of optional TLS, since a member that insists on one mode cannot join members in the other.
// The server's status has no generation, so that stage also lasts a minute.
func (c *cloud) switchGaleraTLS(p *engine.Pass, server, live *mariadbv1.MariaDB) error {
	if live.Spec.Replicas <= 1 || (live.IsTLSEnabled() == c.usesTLS() && live.IsTLSRequired() == c.usesTLS()) {
		return nil
	}
	since, err := time.Parse(time.RFC3339, live.Annotations[sinceAnnotation])
	if err != nil {
		since = now()
	}
	ready := steps.Condition(live, commonv1.ConditionReady)
	if time.Since(since) > time.Minute && ready.Reason == mariadbv1.ConditionReasonStatefulSetReady {
		return nil
	}
	server.Spec.TLS, server.Annotations[sinceAnnotation] = c.mariadbTLS(false), since.Format(time.RFC3339)
	p.RecheckAfter(probe.WhileHealthy)
	return engine.Waiting("ChildNotReady", "MariaDB %s first restarts with optional TLS", server.Name)
}

// handOverPrimary moves the writes off a member that is about to stop. mariadb-operator waits until it has stopped,
// and during an update of its own moves neither the primary nor the Service.
func (c *cloud) handOverPrimary(ctx context.Context, p *engine.Pass) error {
	pods, err := engine.ChildrenOf[corev1.Pod](ctx, p, c.mariadbPods())
	if err != nil || !slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil }) {
		return err
	}
	named := func(name string) *corev1.Pod {
		if i := slices.IndexFunc(pods, func(pod *corev1.Pod) bool { return pod.Name == name }); i >= 0 {
			return pods[i]
		}
		return nil
	}
	service := &corev1.Service{ObjectMeta: c.childMeta(mariadbStep + "-primary")}
	if err := p.Read(ctx, service); err != nil {
		return client.IgnoreNotFound(err)
	}
	if primary := named(service.Spec.Selector[appsv1.StatefulSetPodNameLabel]); primary == nil || primary.DeletionTimestamp == nil {
		return nil
	}
	for ordinal := range int(c.Spec.Infrastructure.MariaDB.Replicas) {
		if steps.IsReady(named(c.galeraMember(ordinal))) {
			return c.makePrimary(ctx, p, service, ordinal)
		}
	}
	return nil
}

func (c *cloud) makePrimary(ctx context.Context, p *engine.Pass, service *corev1.Service, ordinal int) error {
	patch := func(format string, args ...any) client.Patch {
		return client.RawPatch(types.MergePatchType, fmt.Appendf(nil, format, args...))
	}
	server, member := &mariadbv1.MariaDB{ObjectMeta: c.childMeta(mariadbStep)}, c.galeraMember(ordinal)
	err := p.Client().Patch(ctx, server, patch(`{"spec": {"galera": {"primary": {"podIndex": %d}}}}`, ordinal))
	if err == nil {
		err = p.Client().Status().Patch(ctx, server, patch(`{"status": {"currentPrimaryPodIndex": %d, "currentPrimary": %q}}`, ordinal, member))
	}
	if err == nil {
		err = p.Client().Patch(ctx, service, patch(`{"spec": {"selector": {%q: %q}}}`, appsv1.StatefulSetPodNameLabel, member))
	}
	if err == nil {
		p.Event(corev1.EventTypeNormal, "PrimaryMoved", "the database's primary is stopping, and "+member+" takes the writes")
	} else if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

// mariadbSpread is workload.Spread in mariadb-operator's own types.
func mariadbSpread(pods map[string]string) *mariadbv1.AffinityConfig {
	spread := &mariadbv1.PodAntiAffinity{}
	for _, term := range workload.Spread(pods).PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution {
		spread.PreferredDuringSchedulingIgnoredDuringExecution = append(spread.PreferredDuringSchedulingIgnoredDuringExecution, mariadbv1.WeightedPodAffinityTerm{
			Weight: term.Weight, PodAffinityTerm: mariadbv1.PodAffinityTerm{LabelSelector: &mariadbv1.LabelSelector{MatchLabels: pods}, TopologyKey: term.PodAffinityTerm.TopologyKey},
		})
	}
	return &mariadbv1.AffinityConfig{Affinity: mariadbv1.Affinity{PodAntiAffinity: spread}}
}
