package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/images"
)

const (
	// unavailableImage stands where an operator insists on an image for a feature that the lab lacks.
	unavailableImage = "unavailable.invalid/not-in-the-lab:0"
)

// upstreamBuildFlags trade the speed of mostly idle programs for a shorter first build.
// The standard library keeps its flags, and so is shared with every other build.
var upstreamBuildFlags = []string{"-gcflags=all=-N -l -dwarf=false", "-gcflags=std=", "-ldflags=-s -w"}

// upstreamOperator is someone else's operator, which the lab builds from its Go module.
type upstreamOperator struct {
	name string
	// pinDir is the directory in e2e/upstream whose go.mod pins the version.
	pinDir  string
	module  string
	mainDir string
	// port opens once the operator has started.
	port int
	env  func(ownImage string) map[string]string
}

type builtUpstream struct {
	upstreamOperator
	image     images.Image
	moduleDir string
}

var upstreamOperators = []upstreamOperator{
	{
		name:    "mariadb-operator",
		pinDir:  "korc-mariadb",
		module:  "github.com/mariadb-operator/mariadb-operator",
		mainDir: "/cmd/controller",
		port:    8080,
		env: func(ownImage string) map[string]string {
			return map[string]string{
				"MARIADB_DEFAULT_VERSION":         "11.8",
				"MARIADB_GALERA_LIB_PATH":         "/usr/lib/galera/libgalera_smm.so",
				"MARIADB_OPERATOR_IMAGE":          ownImage,
				"MARIADB_OPERATOR_NAME":           "mariadb-operator",
				"MARIADB_OPERATOR_NAMESPACE":      fixture.UpstreamNamespace,
				"MARIADB_OPERATOR_SA_PATH":        "/var/run/secrets/kubernetes.io/serviceaccount/token",
				"RELATED_IMAGE_EXPORTER":          unavailableImage,
				"RELATED_IMAGE_EXPORTER_MAXSCALE": unavailableImage,
				"RELATED_IMAGE_MARIADB":           images.DefaultRegistry + "/mariadb:11.8",
				"RELATED_IMAGE_MAXSCALE":          unavailableImage,
			}
		},
	},
	{
		name:    "k-orc",
		pinDir:  "korc-mariadb",
		module:  "github.com/k-orc/openstack-resource-controller/v2",
		mainDir: "/cmd/manager",
		port:    8081,
		env:     func(string) map[string]string { return nil },
	},
	{
		name:   "rabbitmq-cluster-operator",
		pinDir: "rabbitmq",
		module: "github.com/rabbitmq/cluster-operator",
		port:   9782,
		env: func(string) map[string]string {
			return map[string]string{
				"DEFAULT_RABBITMQ_IMAGE": images.DefaultRegistry + "/rabbitmq:4.0",
				"OPERATOR_NAMESPACE":     fixture.UpstreamNamespace,
				// Its leader election cannot be turned off, and the default lease is lost on a busy machine.
				"LEASE_DURATION": "60",
				"RENEW_DEADLINE": "50",
				"RETRY_PERIOD":   "10",
			}
		},
	},
}

// buildUpstream builds one operator after another, since each build fills the processors and the next reuses its packages.
func (l *launch) buildUpstream(ctx context.Context, log io.Writer) error {
	builder, err := l.imageBuilder(log)
	if err != nil {
		return err
	}
	for _, operator := range upstreamOperators {
		pinDir := filepath.Join(l.workspace, "e2e", "upstream", operator.pinDir)
		tag, err := fingerprint(strings.Join(upstreamBuildFlags, " "), filepath.Join(pinDir, "go.mod"))
		if err != nil {
			return err
		}
		binary := filepath.Join(l.dir, "bin", operator.name+"-"+tag)
		if err := operator.compile(ctx, log, pinDir, binary); err != nil {
			return err
		}
		built := builtUpstream{upstreamOperator: operator}
		if built.moduleDir, err = operator.download(ctx, pinDir); err != nil {
			return err
		}
		if built.image, err = builder.FromBinary(ctx, "upstream/"+operator.name, tag, binary); err != nil {
			return err
		}
		l.upstream = append(l.upstream, built)
	}
	return nil
}

func (o upstreamOperator) compile(ctx context.Context, log io.Writer, pinDir, binary string) error {
	if _, err := os.Stat(binary); err == nil {
		return nil
	}
	note(log, "compiling %s, which takes minutes the first time", o.name)
	build := goCommand(pinDir, "build", append([]string{"-v", "-o", binary + ".part"}, upstreamBuildFlags...)...)
	build.Args = append(build.Args, o.module+o.mainDir)
	build.Env = append(build.Env, "GOWORK=off")
	if err := command.Logged(ctx, command.Local{}, log, build); err != nil {
		return err
	}
	return os.Rename(binary+".part", binary)
}

// download returns the module's directory, which holds its CRDs and roles.
func (o upstreamOperator) download(ctx context.Context, pinDir string) (string, error) {
	out, err := command.Output(ctx, command.Local{}, command.Command{
		Args: []string{"go", "mod", "download", "-json", o.module}, Dir: pinDir, Env: []string{"GOWORK=off"},
	})
	if err != nil {
		return "", err
	}
	var module struct{ Dir string }
	err = json.Unmarshal([]byte(out), &module)
	return module.Dir, err
}

func (l *launch) installUpstream(ctx context.Context, log io.Writer) error {
	for _, operator := range l.upstream {
		note(log, "installing %s", operator.name)
		if err := l.load(ctx, log, operator.image); err != nil {
			return err
		}
		crds := filepath.Join(operator.moduleDir, "config", "crd", "bases")
		apply := command.New("kubectl", "apply", "--server-side", "--force-conflicts", "--filename", crds)
		if err := command.Logged(ctx, l.node.Sharing(crds), log, apply); err != nil {
			return err
		}
		manifests, err := operator.manifests()
		if err != nil {
			return err
		}
		if err := l.kubectl.Apply(ctx, manifests); err != nil {
			return err
		}
	}
	return l.waitForDeployments(ctx, log, fixture.UpstreamNamespace)
}

func (o builtUpstream) manifests() ([]byte, error) {
	var rules []any
	for _, file := range []string{"role.yaml", "leader_election_role.yaml"} {
		path := filepath.Join(o.moduleDir, "config", "rbac", file)
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		var role struct{ Rules []any }
		if err := yaml.Unmarshal(content, &role); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		rules = append(rules, role.Rules...)
	}
	image := o.image.Reference.Name()
	return render("upstream.yaml", map[string]any{
		"Name": o.name, "Namespace": fixture.UpstreamNamespace, "Image": image, "Env": o.env(image), "Port": o.port, "Rules": rules,
	})
}
