package lab

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"reflect"

	"github.com/c5c3/c5c3/e2e/internal/demo"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/images"
)

// startCeph runs a Ceph for a cloud that has storage, and hands that cloud the administrator's key.
func (l *launch) startCeph(ctx context.Context, log io.Writer) error {
	if l.cloud.storage() == nil {
		return nil
	}
	manifests, err := render("ceph.yaml", map[string]string{"Image": images.DefaultRegistry + "/ceph:18.2"})
	if err != nil {
		return err
	}
	if err := l.kubectl.Apply(ctx, manifests); err != nil {
		return err
	}
	if err := l.waitForDeployments(ctx, log, fixture.CephNamespace); err != nil {
		return err
	}
	// The image leaves out manager modules that Ceph takes for granted.
	if _, err := l.kubectl.Output(ctx, fixture.InCeph("ceph", "health", "mute", "MGR_MODULE_ERROR", "--sticky")...); err != nil {
		return err
	}
	if name, wanted := l.cloud.spec("storage", "ceph", "filesystem", "name").(string); wanted {
		for _, command := range [][]string{{"osd", "pool", "create", name + ".meta"}, {"osd", "pool", "create", name + ".data"}, {"fs", "new", name, name + ".meta", name + ".data"}} {
			if _, err := l.kubectl.Output(ctx, fixture.InCeph(append([]string{"ceph"}, command...)...)...); err != nil {
				return err
			}
		}
	}
	key, err := l.kubectl.Output(ctx, fixture.InCeph("ceph", "auth", "get-key", "client.admin")...)
	if err != nil {
		return err
	}
	secret, err := json.Marshal(map[string]any{
		"apiVersion": "v1", "kind": "Secret", "stringData": map[string]string{"userKey": key},
		"metadata": map[string]string{"namespace": fixture.Namespace, "name": "ceph-admin"},
	})
	if err != nil {
		return err
	}
	return l.kubectl.Apply(ctx, secret)
}

// clearForOtherStorage deletes the lab's own VM and image, for whose sake the operators would refuse another back end.
func (l *launch) clearForOtherStorage(ctx context.Context, log io.Writer, record string) error {
	applied, err := os.ReadFile(record)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && reflect.DeepEqual(cloudFile(applied).storage(), l.cloud.storage())) {
		return nil
	} else if err != nil {
		return err
	}
	note(log, "the storage changes: deleting the VM %s and the image %s", demo.Name, demo.GuestName)
	cloud, err := demo.Connect(ctx, l.kubectl, l.node.DialContext)
	if err == nil {
		err = cloud.Clear(ctx)
	}
	if err != nil {
		note(log, "going on without: %v", err) // The cloud may be one that never started.
	}
	return nil
}
