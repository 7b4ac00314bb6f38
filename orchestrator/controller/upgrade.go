package controller

import (
	"cmp"
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

const upgradeStep = "upgrade"

// releaseChange is a service that does not run the release that the ControlPlane asks for.
type releaseChange struct {
	service
	to   commonv1.Release
	live observed
	// begun is set once its resource asks for that release too.
	begun bool
}

func (s service) releaseIn(spec fields) (commonv1.Release, error) {
	return s.Release(commonv1.Release(spec.text("release")), spec.text("image", "tag"))
}

// planUpgrade refuses the whole change if any service cannot make it, before the first begins.
func (c *cloud) planUpgrade(ctx context.Context, p *engine.Pass) error {
	for _, s := range c.enabled() {
		live, err := c.observe(ctx, p, s)
		if err != nil {
			return err
		} else if !s.Serves() || live.status.Release == "" {
			continue
		}
		to, err := s.releaseIn(c.specOf(s))
		if err = cmp.Or(err, catalog.CheckUpgrade(live.status.Release, to, live.status.Upgrade)); err != nil {
			return engine.Blocked(engine.ReasonInvalidSpec, "the release of %s, from spec.release or %s: %v", s.Name, s.field, err)
		}
		if to != live.status.Release {
			spec, _ := live.resource.Object["spec"].(map[string]any)
			asked, _ := s.releaseIn(spec)
			c.releaseChanges = append(c.releaseChanges, releaseChange{s, to, live, asked == to})
		}
	}
	c.reportUpgrade()
	return nil
}

func (c *cloud) reportUpgrade() {
	before := c.Status.Upgrade
	c.Status.Upgrade = nil
	if len(c.releaseChanges) == 0 {
		return
	}
	first := c.releaseChanges[0]
	status := &c5c3v1.UpgradeStatus{Service: first.Name, UpgradeStatus: commonv1.UpgradeStatus{
		From: first.live.status.Release, To: first.to, Phase: commonv1.BackingUp, StartedAt: metav1.NewTime(now()),
	}}
	if before != nil && before.To == status.To {
		status.StartedAt, status.Services = before.StartedAt, before.Services
	}
	if own := first.live.status.Upgrade; own != nil {
		status.Phase = own.Phase
	}
	status.Services = max(status.Services, len(c.releaseChanges))
	status.Progress = fmt.Sprintf("%d/%d", status.Services-len(c.releaseChanges), status.Services)
	c.Status.Upgrade = status
}

// awaitUpgradeTurn leaves a service's resource as it is until those before it in the catalog have their release.
func (c *cloud) awaitUpgradeTurn(s service) error {
	for i, change := range c.releaseChanges {
		switch {
		case change.Name != s.Name || change.begun:
		case i > 0:
			return engine.Unknown("UpgradeQueued", "%s is upgraded after %s", s.Name, c.releaseChanges[i-1].Name)
		case c.Spec.Upgrade.Paused:
			return engine.Waiting("UpgradePaused", "%s is upgraded when spec.upgrade.paused is removed", s.Name)
		case c.Spec.Backup != nil && c.Status.Completed[upgradeBackupRecord] != c.upgradeID():
			return engine.Waiting("BackingUp", "the upgrade begins once the cloud is backed up: see the condition %s", backedUp)
		}
	}
	return nil
}

// upgradeID is empty while there is no upgrade.
func (c *cloud) upgradeID() string {
	if c.Status.Upgrade == nil {
		return ""
	}
	return engine.Digest(c.Status.Upgrade.To, c.Status.Upgrade.StartedAt.Unix())
}
