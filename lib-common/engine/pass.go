package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// Pass is a step's way to Kubernetes during one run of a resource's steps.
type Pass struct {
	// Owner is the resource. Steps may change its status, which the engine writes at the end.
	Owner Resource

	cluster *cluster
	key     types.NamespacedName

	*notes

	// owners has the first step that applied each child. It keeps the child, or two steps would write it in turn.
	owners              map[ref]string
	read, wanted        sets.Set[ref]
	settled, wasSettled map[ref]string
}

// notes are what a pass has in common across clusters.
type notes struct {
	step, note string
	warnings   []warning
	measures   map[string][]func(Set)
	secrets    []string
	recheck    time.Duration

	inUse   map[string]string
	keeping sets.Set[string]

	// using has the digest of each kubeconfig that a step asked for, and entered the pass in each cluster that answered.
	using   sets.Set[string]
	entered map[string]*Pass
}

func (c *cluster) newPass(owner Resource) *Pass {
	pass := &Pass{
		Owner: owner, cluster: c, key: client.ObjectKeyFromObject(owner),
		read: sets.New[ref](), wanted: sets.New[ref](), settled: map[ref]string{}, owners: map[ref]string{},
		notes: &notes{
			inUse: map[string]string{}, measures: map[string][]func(Set){},
			keeping: sets.New[string](), using: sets.New[string](), entered: map[string]*Pass{},
		},
	}
	if last, found := c.settled.Load(pass.key); found {
		pass.wasSettled = last.(map[ref]string)
	}
	return pass
}

func (p *Pass) close() {
	for _, pass := range append(slices.Collect(maps.Values(p.entered)), p) {
		pass.cluster.watches.keepOnly(p.key, pass.read)
		pass.cluster.settled.Store(p.key, pass.settled)
	}
	p.cluster.remotes.keepOnly(p.key, p.using)
}

// Client is an uncached client, for writes that Apply, Ensure and Delete do not cover.
func (p *Pass) Client() client.Client { return p.cluster.client }

// Labels are the labels that make an object, such as a pod, one of the owner's children.
func (p *Pass) Labels() map[string]string {
	return map[string]string{
		ManagedByLabel: p.cluster.operator, OwnerKindLabel: p.cluster.kind.Kind,
		OwnerNamespaceLabel: p.key.Namespace, OwnerNameLabel: p.key.Name,
	}
}

// Note sets the message of the step's condition for when it is done.
func (p *Pass) Note(message string) { p.note = message }

// Ignore reports that a field is set and has no effect. The resource can still be Ready.
func (p *Pass) Ignore(field, why string) {
	p.Warn(commonv1.ConditionFieldsIgnored, "NoEffect", field+" has no effect: "+why)
}

// Warn adds to a condition that is present, and true, only while there is something to say. The resource can still be Ready.
func (p *Pass) Warn(condition, reason, message string) {
	p.warnings = append(p.warnings, warning{condition, reason, message})
}

type warning struct{ condition, reason, message string }

// RecheckAfter asks for another pass within this time, for a deadline or a system that cannot be watched.
func (p *Pass) RecheckAfter(delay time.Duration) {
	delay = max(delay, time.Millisecond)
	if p.recheck == 0 || delay < p.recheck {
		p.recheck = delay
	}
}

// Event marks a change that no condition shows.
func (p *Pass) Event(eventType, reason, note string) {
	p.cluster.event(p.Owner, eventType, reason, note)
}

// Use notes a Secret's content, which the status reports as in use once every required step is done.
func (p *Pass) Use(secret *corev1.Secret) { p.inUse[secret.Name] = Digest(secret.Data) }

// Conceal names secret values that Redact hides.
func (p *Pass) Conceal(values ...string) { p.secrets = append(p.secrets, values...) }

// Redact hides the concealed values in text from outside, such as a pod's log.
func (p *Pass) Redact(text string) string {
	// Longest first, or a secret that contains another would be shown in part.
	slices.SortFunc(p.secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, secret := range p.secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "***")
		}
	}
	return text
}
