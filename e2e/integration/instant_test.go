package integration

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	"github.com/cert-manager/cert-manager/pkg/util/pki"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

// readyAtOnce stands in for Kubernetes's controllers and for other projects' operators, and gives each child its final status.
func (s *site) readyAtOnce() error {
	options := testenv.ManagerOptions()
	options.Controller.MaxConcurrentReconciles = 4
	mgr, err := manager.New(s.Config, options)
	if err != nil {
		return err
	}
	kinds := []schema.GroupVersionKind{steps.DeploymentKind, steps.StatefulSetKind, steps.DaemonSetKind, steps.JobKind, certificateKind}
	for _, kind := range append(kinds, upstreamKinds...) {
		err = errors.Join(err, builder.ControllerManagedBy(mgr).For(empty(kind), builder.WithPredicates(predicate.GenerationChangedPredicate{})).
			Complete(reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
				object := empty(kind)
				if err := mgr.GetCache().Get(ctx, request.NamespacedName, object); err != nil {
					return reconcile.Result{}, client.IgnoreNotFound(err)
				}
				return reconcile.Result{}, s.finish(ctx, object)
			})))
	}
	s.Run("children", mgr)
	return err
}

func (s *site) finish(ctx context.Context, object *unstructured.Unstructured) error {
	switch kind := object.GroupVersionKind(); {
	case kind.Group == appsv1.GroupName:
		return s.rollOutAtOnce(ctx, object)
	case kind == steps.JobKind:
		now := metav1.Now()
		return s.report(ctx, object, map[string]any{"succeeded": 1, "startTime": now, "completionTime": now},
			condition("SuccessCriteriaMet", "True", "CompletionsReached"), condition("Complete", "True", "CompletionsReached"))
	case kind == certificateKind:
		if err := s.issueAtOnce(ctx, object); err != nil {
			return err
		}
		ready := condition("Ready", "True", "Ready")
		ready["observedGeneration"] = object.GetGeneration()
		return s.report(ctx, object, map[string]any{}, ready)
	case kind.Group == korcKind("").Group:
		return s.report(ctx, object, map[string]any{"id": string(object.GetUID())}, condition("Available", "True", "Success"), condition("Progressing", "False", "Success"))
	}
	return s.actOn(ctx, object)
}

// rollOutAtOnce makes a pod only for a DaemonSet, since Nova looks for its hypervisors there.
func (s *site) rollOutAtOnce(ctx context.Context, object *unstructured.Unstructured) error {
	var workload struct {
		Spec struct {
			Replicas *int32                 `json:"replicas"`
			Template corev1.PodTemplateSpec `json:"template"`
		} `json:"spec"`
	}
	if err := steps.Convert(object, &workload); err != nil {
		return err
	}
	counts := []string{"replicas", "updatedReplicas", "readyReplicas", "availableReplicas"}
	if object.GroupVersionKind() == steps.DaemonSetKind {
		counts = []string{"desiredNumberScheduled", "currentNumberScheduled", "updatedNumberScheduled", "numberReady", "numberAvailable"}
		pod := &corev1.Pod{ObjectMeta: workload.Spec.Template.ObjectMeta, Spec: workload.Spec.Template.Spec}
		pod.Namespace, pod.Name, pod.Spec.NodeName = object.GetNamespace(), fmt.Sprint(object.GetName(), "-", object.GetGeneration()), testenv.Node
		if err := s.Client.Create(ctx, pod); err != nil {
			return client.IgnoreAlreadyExists(err)
		}
		pod.Status.Phase, pod.Status.Conditions = corev1.PodRunning, []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
		if err := s.Client.Status().Update(ctx, pod); err != nil {
			return err
		}
	}
	status := map[string]any{"observedGeneration": object.GetGeneration()}
	for _, count := range counts {
		status[count] = ptr.Deref(workload.Spec.Replicas, 1)
	}
	return s.report(ctx, object, status)
}

// issueAtOnce signs with cert-manager's own library.
func (s *site) issueAtOnce(ctx context.Context, object *unstructured.Unstructured) error {
	var request certmanagerv1.Certificate
	var issuer certmanagerv1.Issuer
	source := empty(certificateKind.GroupVersion().WithKind(certmanagerv1.IssuerKind))
	if err := steps.Convert(object, &request); err != nil {
		return err
	}
	template, err := pki.CertificateTemplateFromCertificate(&request)
	key, keyErr := pki.GeneratePrivateKeyForCertificate(&request)
	if err := errors.Join(err, keyErr, s.Client.Get(ctx, client.ObjectKey{Namespace: request.Namespace, Name: request.Spec.IssuerRef.Name}, source), steps.Convert(source, &issuer)); err != nil {
		return err
	}
	template.PublicKey = key.Public()
	parent, signer := template, key
	var ca corev1.Secret
	if issuer.Spec.CA != nil {
		if err := s.Client.Get(ctx, client.ObjectKey{Namespace: request.Namespace, Name: issuer.Spec.CA.SecretName}, &ca); err != nil {
			return err
		}
		parent, err = pki.DecodeX509CertificateBytes(ca.Data[corev1.TLSCertKey])
		if signer, keyErr = pki.DecodePrivateKeyBytes(ca.Data[corev1.TLSPrivateKeyKey]); err != nil || keyErr != nil {
			return errors.Join(err, keyErr)
		}
	}
	var signed *x509.Certificate
	issued := &corev1.Secret{Type: corev1.SecretTypeTLS, Data: map[string][]byte{}}
	if issued.Data[corev1.TLSCertKey], signed, err = pki.SignCertificate(template, parent, key.Public(), signer); err != nil {
		return err
	} else if issuer.Spec.CA == nil {
		parent = signed
	}
	issued.Namespace, issued.Name, issued.Labels = request.Namespace, request.Spec.SecretName, request.Spec.SecretTemplate.Labels
	issued.Data[corev1.TLSPrivateKeyKey], keyErr = pki.EncodePrivateKey(key, request.Spec.PrivateKey.Encoding)
	issued.Data[steps.CAKey], err = pki.EncodeX509(parent)
	return errors.Join(err, keyErr, client.IgnoreAlreadyExists(s.Client.Create(ctx, issued)))
}
