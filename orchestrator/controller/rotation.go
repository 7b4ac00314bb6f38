package controller

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/steps"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
	"github.com/c5c3/c5c3/orchestrator/ledger"
)

// +kubebuilder:rbac:groups=c5c3.io,resources=credentialrotations,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=c5c3.io,resources=credentialrotations/status,verbs=patch;update

var rotationKind = c5c3v1.GroupVersion.WithKind("CredentialRotation")

// rotationSuffixes end the names of a ControlPlane's own CredentialRotations.
var rotationSuffixes = map[c5c3v1.RotationType]string{
	c5c3v1.RotateApplicationCredential: appCredentialSecret, c5c3v1.RotateDatabase: databaseSecret, c5c3v1.RotateMessaging: messagingSecret,
	c5c3v1.RotateServicePassword: "-password", c5c3v1.RotateAdminPassword: "-password",
}

func (c *cloud) applyRotations(ctx context.Context, p *engine.Pass) error {
	spec := c.Spec.Rotation
	for _, cred := range c.credentials() {
		for _, kind := range cred.types {
			if !slices.Contains(spec.Types, kind) {
				continue
			}
			err := p.Apply(ctx, &c5c3v1.CredentialRotation{ObjectMeta: c.childMeta(cred.target + rotationSuffixes[kind]), Spec: c5c3v1.CredentialRotationSpec{
				ControlPlaneRef: &c5c3v1.ControlPlaneRef{Name: commonv1.ObjectName(c.Name)}, TargetServiceUser: commonv1.ObjectName(cred.target),
				RotationType: kind, Schedule: spec.Schedule, GracePeriodDays: spec.GracePeriodDays,
			}})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// rotation is a CredentialRotation during one pass. It only says when: it writes the next version into the
// credential's ledger, and the ControlPlane does the rest, even if this resource is deleted.
type rotation struct {
	*c5c3v1.CredentialRotation
	settings operator.Settings

	cloud      *cloud
	credential credential
	book       *book
}

func (r *rotation) steps() []engine.Step {
	const rotated = "Rotated"
	return []engine.Step{
		{Name: "credential", Condition: rotated, Run: r.findCredential},
		{Name: "begin", Condition: rotated, After: []string{"credential"}, Run: r.begin},
		{Name: "progress", Condition: rotated, After: []string{"begin"}, Run: r.report},
	}
}

func (r *rotation) findControlPlane(ctx context.Context, p *engine.Pass) (*c5c3v1.ControlPlane, error) {
	plane := &c5c3v1.ControlPlane{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace}}
	if ref := r.Spec.ControlPlaneRef; ref != nil {
		plane.Name = string(ref.Name)
	} else {
		var planes c5c3v1.ControlPlaneList
		if err := p.Client().List(ctx, &planes, client.InNamespace(r.Namespace)); err != nil {
			return nil, err
		} else if len(planes.Items) != 1 {
			p.RecheckAfter(refusalRecheck)
			return nil, engine.Blocked("DependencyMissing", "this namespace has %d ControlPlanes: name one in spec.controlPlaneRef", len(planes.Items))
		}
		plane.Name = planes.Items[0].Name
	}
	err := p.ReadSpec(ctx, plane)
	if apierrors.IsNotFound(err) {
		err = engine.Blocked("DependencyMissing", "ControlPlane %s, named by spec.controlPlaneRef, does not exist", plane.Name)
	}
	return plane, err
}

func (r *rotation) findCredential(ctx context.Context, p *engine.Pass) error {
	r.Status = c5c3v1.CredentialRotationStatus{Status: r.Status.Status}
	plane, err := r.findControlPlane(ctx, p)
	if err != nil {
		return err
	}
	r.cloud = newCloud(plane, r.settings, nil)
	target, targets := cmp.Or(string(r.Spec.TargetServiceUser), adminCloud), []string{}
	for _, cred := range r.cloud.credentials() {
		if slices.Contains(cred.types, r.Spec.RotationType) {
			if targets = append(targets, cred.target); cred.target == target {
				r.credential = cred
			}
		}
	}
	if r.credential.target == "" {
		return engine.Blocked(engine.ReasonInvalidSpec, "spec.targetServiceUser: ControlPlane %s provisions no credential of the type %s for %s; it does for %s",
			plane.Name, r.Spec.RotationType, target, cmp.Or(strings.Join(targets, ", "), "no user"))
	}

	secret := steps.NamedSecret(p, r.cloud.child(r.credential.kept))
	if err := p.Read(ctx, secret); client.IgnoreNotFound(err) != nil {
		return err
	}
	if r.book, err = openBook(p, secret); err != nil {
		return err
	}
	if r.book.Current.Password == "" || (slices.Contains(r.credential.types, c5c3v1.RotateApplicationCredential) && r.book.Current.Secret == "") {
		return engine.Waiting("Pending", "ControlPlane %s has not made Secret %s yet", plane.Name, secret.Name)
	}
	return nil
}

func (b *book) born(kind c5c3v1.RotationType) time.Time {
	if rotated, ever := b.Rotated[kind]; ever {
		return rotated
	}
	return b.secret.CreationTimestamp.Time
}

// due is zero without a schedule.
func (r *rotation) due() time.Time {
	schedule := r.Spec.Schedule
	if schedule == nil {
		return time.Time{}
	}
	return r.book.born(r.Spec.RotationType).Add(time.Duration(schedule.IntervalDays-schedule.PreRotationDays) * ledger.Day)
}

func (r *rotation) request() (value string, open bool) {
	value = r.Annotations[commonv1.RotateAnnotation]
	return value, value != "" && value != r.book.Requests[r.Name]
}

func (r *rotation) begin(ctx context.Context, p *engine.Pass) error {
	b, grace := r.book, *r.Spec.GracePeriodDays
	request, asked := r.request()
	// The schedule waits for an earlier grace period, and a person does not.
	scheduled := !r.due().IsZero() && !r.due().After(time.Now()) && b.Previous == nil
	if b.Next == nil && (asked || scheduled) {
		b.Begin(r.Spec.RotationType, r.Name, grace)
		if asked {
			b.Answer(r.Name, request)
		}
		if err := b.save(ctx, p); err != nil {
			return err
		}
		p.Event(corev1.EventTypeNormal, "RotationBegun", "Secret "+b.secret.Name+" holds the next credential")
		return nil
	}
	for _, change := range []*ledger.Change{b.Next, b.Previous} {
		if change != nil && change.By == r.Name && change.GraceDays != grace {
			change.GraceDays = grace
			return b.save(ctx, p)
		}
	}
	return nil
}

func (r *rotation) report(ctx context.Context, p *engine.Pass) error {
	b, status := r.book, &r.Status
	status.LastRequest, status.CurrentCredentialID = b.Requests[r.Name], r.credential.user(b.Current)
	status.LastRotation, status.NextRotation, status.Revocation = timeOf(b.Rotated[r.Spec.RotationType]), timeOf(r.due()), timeOf(b.Revocation())
	if left := time.Until(r.due()); left > 0 {
		p.RecheckAfter(left)
	}
	if r.Spec.RotationType == c5c3v1.RotateApplicationCredential {
		published := steps.NamedSecret(p, r.cloud.child(r.credential.published))
		if err := p.Read(ctx, published); client.IgnoreNotFound(err) != nil {
			return err
		}
		status.CurrentCredentialID = string(published.Data["id"])
	}

	var stage string
	switch {
	case b.Next != nil:
		status.Phase, stage = "Creating", "the new credential is being created"
	case b.Previous == nil:
		status.Phase = "Idle"
		p.Note("no other credential is valid")
		return nil
	case b.Previous.Unused.IsZero():
		status.Phase, stage = "RollingOut", "consumers are moving to the new credential"
	case b.Revocation().After(time.Now()):
		status.Phase = "GracePeriod"
		p.Note("the old credential is revoked at " + b.Revocation().Format(time.RFC3339))
		p.RecheckAfter(time.Until(b.Revocation()))
		return nil
	default:
		status.Phase, stage = "GracePeriod", "the old credential is being revoked"
	}
	// Only now does the ControlPlane's status matter. It reports on all its credentials at once, each after the name of its Secret.
	plane := &c5c3v1.ControlPlane{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: r.cloud.Name}}
	if err := p.Read(ctx, plane); err != nil {
		return err
	}
	for part := range strings.SplitSeq(steps.Condition(plane, credentialsRotated).Message, "; ") {
		if cause, ours := strings.CutPrefix(part, "Secret "+b.secret.Name+": "); ours {
			stage = fmt.Sprintf("%s; ControlPlane %s says: %s", stage, r.cloud.Name, cause)
		}
	}
	return engine.Waiting(status.Phase, "%s", stage)
}

func timeOf(moment time.Time) *metav1.Time {
	if moment.IsZero() {
		return nil
	}
	return &metav1.Time{Time: moment}
}
