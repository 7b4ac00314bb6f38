package lab

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

const cloudTimeout = 20 * time.Minute

func (l *launch) applyCloud(ctx context.Context, log io.Writer) error {
	record, err := l.node.HostPath(fixture.CloudManifest)
	if err != nil {
		return err
	}
	if err := l.clearForOtherStorage(ctx, log, record); err != nil {
		return err
	}
	if err := l.kubectl.Apply(ctx, l.cloud); err != nil {
		return err
	}
	if err := os.WriteFile(record, l.cloud, 0o600); err != nil {
		return err
	}
	err = fixture.WaitReady(ctx, l.kubectl, log, fixture.ControlPlanes, fixture.Cloud, cloudTimeout)
	if err == nil && l.cloud.usesPools() {
		err = fixture.WaitTrue(ctx, l.kubectl, log, fixture.Namespace, fixture.ControlPlanes, fixture.Cloud, "PoolsReady", cloudTimeout)
	}
	if err != nil {
		l.logDiagnosis(ctx, log,
			[]string{"get", "pods", "--namespace", fixture.Namespace},
			[]string{"get", "pods", "--namespace", fixture.AgentsNamespace},
			[]string{"get", fixture.ControlPlanes, fixture.Cloud, "--namespace", fixture.Namespace,
				`--output=jsonpath={range .status.conditions[?(@.status=="False")]}{.type}: {.message}{"\n"}{end}`})
	}
	return err
}

func (l *launch) addGateway(ctx context.Context, log io.Writer) error {
	return fixture.AddGateway(ctx, l.kubectl, log)
}

func (l *launch) bootVM(ctx context.Context, log io.Writer) error {
	cloud, err := demo.Connect(ctx, l.kubectl, l.node.DialContext)
	if errors.Is(err, demo.ErrServiceMissing) {
		note(log, "booting no VM: %v", err)
		return nil
	} else if err != nil {
		return err
	}
	l.vmAddress, err = cloud.Boot(ctx, log, l.guestDisk)
	return err
}
