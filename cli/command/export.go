package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/cli/internal/bundle"
	"github.com/c5c3/c5c3/cli/internal/kube"
)

func (a *app) cloudsCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "clouds [NAME]", Short: "Print the administrator's clouds.yaml, with its CA",
		Long:    "Print the administrator's clouds.yaml. The CA is in the same file, which names itself as cacert.",
		Example: "  c5c3ctl clouds >clouds.yaml && openstack --os-cloud admin server list",
	}
	path := command.Flags().String("path", "clouds.yaml", "Where clients will find the file, or the CA if you keep that apart")
	return a.onCloud(command, func(ctx context.Context, cluster *kube.Cluster, name string) error {
		plane, err := cluster.Cloud(ctx, name)
		if err != nil {
			return err
		}
		var secret corev1.Secret
		if err := cluster.Get(ctx, client.ObjectKey{Namespace: plane.Namespace, Name: plane.Name + "-admin-clouds"}, &secret); apierrors.IsNotFound(err) {
			return fmt.Errorf("%s has no administrator yet: see c5c3ctl status", plane.Name)
		} else if err != nil {
			return err
		}
		var file struct {
			Clouds map[string]map[string]any `json:"clouds"`
			CA     string                    `json:"ca,omitempty"`
		}
		if yaml.Unmarshal(secret.Data["clouds.yaml"], &file) != nil { // Its words could quote the password.
			return fmt.Errorf("the clouds.yaml in Secret %s is damaged", secret.Name)
		}
		maps.DeleteFunc(file.Clouds, func(name string, _ map[string]any) bool { return strings.HasSuffix(name, "-k-orc") })
		// Encoded anew, it holds nothing that could end its quotes.
		authorities, _ := cert.ParseCertsPEM(secret.Data["cacert"])
		ca, err := cert.EncodeCertificates(authorities...)
		for _, cloud := range file.Clouds {
			if len(ca) > 0 {
				cloud["cacert"] = *path
			}
		}
		text, encodeErr := yaml.Marshal(file)
		if err := errors.Join(err, encodeErr); err != nil {
			return err
		}
		if file.CA = string(ca); len(ca) > 0 {
			// TLS libraries pass over all but PEM that starts at the margin, which only a quoted value may.
			text = fmt.Appendf(text, "ca: '\n%s '\n", ca)
		}
		if plane.Status.PublicEndpoint == "" {
			a.notef("This cloud has no public endpoints, so its names resolve only inside the cluster.")
		}
		return a.print(file, func() { _, _ = a.screen.Write(text) })
	})
}

func (a *app) bundleCommand() *cobra.Command {
	command := &cobra.Command{Use: "bundle [NAME | KIND/NAME]", Short: "Write an archive of resources, Events and logs, without secrets"}
	to := command.Flags().String("to", "", "The file, which must not exist, or - for standard output (default c5c3-NAME-TIME.tar.gz)")
	lines := command.Flags().Int64("log-lines", 2000, "How many of each container's last lines it holds")
	return a.onCloud(command, func(ctx context.Context, cluster *kube.Cluster, name string) error {
		object, err := subject(ctx, cluster, name)
		if err != nil {
			return err
		}
		if *lines < 0 {
			return errors.New("--log-lines cannot be negative")
		}
		if *to == "-" {
			_, err := bundle.Write(ctx, a.streams.Out, cluster, object, *lines)
			return err
		}
		path := cmp.Or(*to, fmt.Sprintf("c5c3-%s-%s.tar.gz", object.GetName(), time.Now().UTC().Format("20060102-150405")))
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		gaps, err := bundle.Write(ctx, file, cluster, object, *lines)
		if err := errors.Join(err, file.Close()); err != nil {
			return errors.Join(err, os.Remove(path))
		}
		return a.print(map[string]any{"file": path, "missing": gaps}, func() {
			if a.screen.Linef("Wrote %s.", path); len(gaps) > 0 {
				a.screen.Linef("Its missing.txt lists what could not be read (%d).", len(gaps))
			}
		})
	})
}
