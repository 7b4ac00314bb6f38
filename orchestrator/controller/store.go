package controller

import (
	"cmp"
	"context"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// +kubebuilder:rbac:groups=external-secrets.io,resources=pushsecrets;externalsecrets,verbs=get;list;watch;create;patch;delete

const restoreStep = "restore-secrets"

var (
	pushKind    = schema.GroupVersionKind{Group: "external-secrets.io", Version: "v1alpha1", Kind: "PushSecret"}
	restoreKind = schema.GroupVersionKind{Group: "external-secrets.io", Version: "v1", Kind: "ExternalSecret"}
)

// keptSecrets ends the names of the Secrets that are generated once, and from which all others follow.
func (c *cloud) keptSecrets() (suffixes []string) {
	for _, cred := range c.credentials() {
		suffixes = append(suffixes, cred.kept)
	}
	add := func(needed bool, more ...string) {
		if needed {
			suffixes = append(suffixes, more...)
		}
	}
	add(c.needsMariaDB() && c.Spec.Infrastructure.MariaDB.SecretRef == nil, rootSecret)
	add(c.needsCache(), cacheKeySecret)
	add(c.usesTLS(), authorityStep)
	for _, s := range c.enabled() {
		for _, name := range s.Secrets {
			add(!s.isGateway() || name == catalog.Keys, s.Name+"-"+name)
		}
	}
	add(c.service(catalog.Nova.Name).enabled, metadataSecret)
	for _, k := range c.ceph {
		add(k.Provision != nil && k.Provision.AdminSecretRef != nil, k.keySecret())
	}
	return suffixes
}

func (c *cloud) storeRef() fields {
	store := c.Spec.SecretStore
	return fields{"name": store.Name, "kind": store.Kind}
}

func (c *cloud) storeName() string {
	return c.Spec.SecretStore.Kind + " " + string(c.Spec.SecretStore.Name)
}

func (c *cloud) remoteKey(suffix string) string {
	return path.Join(cmp.Or(c.Spec.SecretStore.Prefix, path.Join("c5c3", c.Namespace, c.Name)), suffix)
}

// withStore adds the steps of spec.secretStore. A restore comes before anything could be generated.
func (c *cloud) withStore(list []engine.Step) []engine.Step {
	if c.Spec.SecretStore == nil {
		return list
	}
	list = append(list, engine.Step{Name: "push", Condition: "SecretsPushed", Optional: true, Run: c.push})
	if c.Spec.SecretStore.Restore != "Required" {
		return list
	}
	for i := range list {
		list[i].After = append(slices.Clip(list[i].After), restoreStep)
	}
	return slices.Insert(list, 0, engine.Step{Name: restoreStep, Condition: "SecretsRestored", Run: c.restore})
}

// push has a PushSecret for each content, since one neither watches its Secret nor says which content it has pushed.
func (c *cloud) push(ctx context.Context, p *engine.Pass) error {
	var answers []error
	var wanted []string
	for _, suffix := range c.keptSecrets() {
		secret := steps.NamedSecret(p, c.child(suffix))
		if err := p.Read(ctx, secret); apierrors.IsNotFound(err) {
			answers = append(answers, engine.Waiting("Pending", "Secret %s is not made yet", secret.Name))
			continue
		} else if err != nil {
			return err
		}
		spec := fields{
			"secretStoreRefs": []fields{c.storeRef()}, "selector": fields{"secret": fields{"name": secret.Name}},
			"data": []fields{{"match": fields{"remoteRef": fields{"remoteKey": c.remoteKey(suffix)}}}},
		}
		meta := c.childMeta(suffix + "-" + engine.Digest(secret.Data, spec))
		wanted = append(wanted, meta.Name)
		answers = append(answers, c.applyESO(ctx, p, pushKind, meta, spec, "pushing Secret "+secret.Name+" to "))
	}
	p.Note("to " + c.storeName() + ", below " + c.remoteKey(""))
	return engine.MostUrgent(append(answers, p.DeleteChildren(ctx, pushKind, func(old client.Object) bool { return !slices.Contains(wanted, old.GetName()) }))...)
}

// restore asks only for what is missing, and never touches a Secret that exists.
func (c *cloud) restore(ctx context.Context, p *engine.Pass) error {
	var answers []error
	var missing []string
	for _, suffix := range c.keptSecrets() {
		meta := c.childMeta(suffix)
		if err := p.Read(ctx, steps.NamedSecret(p, meta.Name)); !apierrors.IsNotFound(err) {
			answers = append(answers, err)
			continue
		}
		// Without a template the Secret would get this object's labels, and be pruned with it.
		template := fields{"metadata": fields{"annotations": fields{"c5c3.io/restored-from": c.remoteKey(suffix)}}}
		if suffix == authorityStep {
			template["type"] = corev1.SecretTypeTLS
		}
		missing = append(missing, meta.Name)
		answers = append(answers, cmp.Or(c.applyESO(ctx, p, restoreKind, meta, fields{
			"secretStoreRef": c.storeRef(), "dataFrom": []fields{{"extract": fields{"key": c.remoteKey(suffix)}}},
			"target": fields{"name": meta.Name, "creationPolicy": "Orphan", "template": template},
		}, "restoring Secret "+meta.Name+", which is generated only without spec.secretStore.restore, from "+c.remoteKey(suffix)+" in "),
			engine.Waiting("Restoring", "Secret %s is being restored", meta.Name)))
	}
	return engine.MostUrgent(append(answers, p.DeleteChildren(ctx, restoreKind, func(done client.Object) bool { return !slices.Contains(missing, done.GetName()) }))...)
}

func (c *cloud) applyESO(ctx context.Context, p *engine.Pass, kind schema.GroupVersionKind, meta metav1.ObjectMeta, spec fields, doing string) error {
	object, err := steps.Unstructured(kind, meta, spec)
	if err == nil {
		err = p.Apply(ctx, object)
	}
	if err != nil {
		return err
	}
	switch ready := steps.Condition(object, commonv1.ConditionReady); ready.Status {
	case metav1.ConditionTrue:
		return nil
	case metav1.ConditionFalse:
		return engine.Blocked("StoreFailed", "%s%s: %s", doing, c.storeName(), p.Redact(ready.Message))
	default:
		return engine.Waiting("Syncing", "%s%s: External Secrets has not reported yet", doing, c.storeName())
	}
}
