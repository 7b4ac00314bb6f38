// Package report lets a Job's pod write its result to one Secret.
package report

import (
	"cmp"
	"context"
	_ "embed"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/c5c3/c5c3/lib-common/engine"
)

// +kubebuilder:rbac:groups="",resources=serviceaccounts,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles;rolebindings,verbs=get;list;watch;create;patch;delete

// File is the name that Script must have, for a pod's program to import it.
const File = "secret_client.py"

// Script is the pod's side.
//
//go:embed secret_client.py
var Script string

// Kinds lists what Allow makes, for a controller's Prunes.
func Kinds() []schema.GroupVersionKind {
	return []schema.GroupVersionKind{
		corev1.SchemeGroupVersion.WithKind("ServiceAccount"), rbacv1.SchemeGroupVersion.WithKind("Role"), rbacv1.SchemeGroupVersion.WithKind("RoleBinding"),
	}
}

// Allow makes a ServiceAccount that may change the Secret, and nothing else.
func Allow(ctx context.Context, p *engine.Pass, account, secret string) error {
	name := metav1.ObjectMeta{Namespace: p.Owner.GetNamespace(), Name: account}
	rule := rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"secrets"}, ResourceNames: []string{secret}, Verbs: []string{"patch"}}
	return cmp.Or(p.Apply(ctx, &corev1.ServiceAccount{ObjectMeta: name}), p.Apply(ctx, &rbacv1.Role{ObjectMeta: name, Rules: []rbacv1.PolicyRule{rule}}),
		p.Apply(ctx, &rbacv1.RoleBinding{
			ObjectMeta: name, RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: account},
			Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: name.Namespace, Name: account}},
		}))
}
