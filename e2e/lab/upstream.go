package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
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

// upstreamProgram is someone else's program, which the lab builds from its Go module.
type upstreamProgram struct {
	name, module string
	// pinDir is the directory whose go.mod pins the version, and main the package to build from there.
	pinDir, main string
	// crdDir is in the module.
	crdDir string
	// replaced, if set, has main built in a copy of the module, with these files in place of its own.
	replaced map[string]string
	// versionVariable, if set, gets the module's version from the linker.
	versionVariable string
}

// upstreamOperator is one that runs as a pod.
type upstreamOperator struct {
	upstreamProgram
	// port, if it has one, opens once it has started.
	port int
	env  func(ownImage string) map[string]string
	// rules is set if its module has no config/rbac.
	rules []any
}

// released is a program with a main package of its own.
func released(name, module, mainDir, pinDir string) upstreamProgram {
	return upstreamProgram{name: name, module: module, pinDir: "e2e/upstream/" + pinDir, main: module + mainDir, crdDir: "config/crd/bases"}
}

type builtUpstream struct {
	upstreamOperator
	image     images.Image
	moduleDir string
}

var upstreamOperators = []upstreamOperator{
	{
		upstreamProgram: released("mariadb-operator", "github.com/mariadb-operator/mariadb-operator", "/cmd/controller", "korc-mariadb"),
		port:            8080,
		env: func(ownImage string) map[string]string {
			return map[string]string{
				"MARIADB_DEFAULT_VERSION":         "11.8",
				"MARIADB_GALERA_LIB_PATH":         "/usr/lib/galera/libgalera_smm.so",
				"MARIADB_OPERATOR_IMAGE":          ownImage,
				"MARIADB_OPERATOR_NAME":           "mariadb-operator",
				"MARIADB_OPERATOR_NAMESPACE":      fixture.UpstreamNamespace,
				"MARIADB_OPERATOR_SA_PATH":        "/var/run/secrets/kubernetes.io/serviceaccount/token",
				"RELATED_IMAGE_EXPORTER":          images.DefaultRegistry + "/mysqld-exporter:0.17",
				"RELATED_IMAGE_EXPORTER_MAXSCALE": unavailableImage,
				"RELATED_IMAGE_MARIADB":           images.DefaultRegistry + "/mariadb:11.8",
				"RELATED_IMAGE_MAXSCALE":          unavailableImage,
			}
		},
	},
	{
		upstreamProgram: released("k-orc", "github.com/k-orc/openstack-resource-controller/v2", "/cmd/manager", "korc-mariadb"),
		port:            8081,
		env:             func(string) map[string]string { return nil },
	},
	{
		upstreamProgram: released("rabbitmq-cluster-operator", "github.com/rabbitmq/cluster-operator", "", "rabbitmq"),
		port:            9782,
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
	{
		upstreamProgram: upstreamProgram{name: "cert-manager", module: "github.com/cert-manager/cert-manager", pinDir: "e2e", main: "./cmd/cert-manager", crdDir: "deploy/crds"},
		env:             func(string) map[string]string { return nil },
		rules: []any{
			map[string][]string{"apiGroups": {"cert-manager.io"}, "resources": {"*"}, "verbs": {"*"}},
			map[string][]string{"apiGroups": {""}, "resources": {"secrets", "events"}, "verbs": {"*"}},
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
		built, err := l.buildUpstreamImage(ctx, log, builder, operator)
		if err != nil {
			return err
		}
		l.upstream = append(l.upstream, built)
	}
	return nil
}

func (l *Lab) buildUpstreamImage(ctx context.Context, log io.Writer, builder *images.Builder, operator upstreamOperator) (builtUpstream, error) {
	binary, moduleDir, err := l.buildProgram(ctx, log, operator.upstreamProgram)
	built := builtUpstream{upstreamOperator: operator, moduleDir: moduleDir}
	if err == nil {
		built.image, err = builder.FromBinary(ctx, "upstream/"+operator.name, strings.TrimPrefix(filepath.Base(binary), operator.name+"-"), binary)
	}
	return built, err
}

// buildProgram returns the binary, whose name ends in a fingerprint of its source, and its module's directory.
func (l *Lab) buildProgram(ctx context.Context, log io.Writer, program upstreamProgram) (binary, moduleDir string, err error) {
	pinDir := filepath.Join(l.workspace, program.pinDir)
	if moduleDir, err = download(ctx, pinDir, program.module); err != nil {
		return "", "", err
	}
	flags, sources := upstreamBuildFlags, []string{filepath.Join(pinDir, "go.mod")}
	if program.pinDir == "e2e" {
		// The main package is ours, and shares most of its packages with our operators.
		flags, sources = []string{"-ldflags=-s -w"}, append(sources, filepath.Join(pinDir, "internal", "certmanager", "certmanager.go"))
	}
	if program.versionVariable != "" {
		flags = append(slices.Clone(flags), "-ldflags=-s -w -X="+program.versionVariable+"="+versionOf(moduleDir))
	}
	tag, err := fingerprint(strings.Join(slices.Concat(flags, slices.Sorted(maps.Values(program.replaced))), " "), sources...)
	if err != nil {
		return "", "", err
	}
	binary = filepath.Join(l.dir, "bin", program.name+"-"+tag)
	if _, err := os.Stat(binary); err == nil {
		return binary, moduleDir, nil
	}

	note(log, "compiling %s, which takes minutes the first time", program.name)
	if program.replaced != nil {
		pinDir = binary + ".source"
		defer func() { _ = os.RemoveAll(pinDir) }()
		if err := copyWith(pinDir, moduleDir, program.replaced); err != nil {
			return "", "", err
		}
	}
	build := goCommand(pinDir, "build", slices.Concat([]string{"-v", "-o", binary + ".part"}, flags, []string{program.main})...)
	build.Env = append(build.Env, "GOWORK=off")
	if err := command.Logged(ctx, command.Local{}, log, build); err != nil {
		return "", "", err
	}
	return binary, moduleDir, os.Rename(binary+".part", binary)
}

func (l *Lab) applyCRDs(ctx context.Context, log io.Writer, dir string, files ...string) error {
	apply := command.New("kubectl", "apply", "--server-side", "--force-conflicts")
	for _, file := range files {
		apply.Args = append(apply.Args, "--filename", filepath.Join(dir, file))
	}
	return command.Logged(ctx, l.node.Sharing(dir), log, apply)
}

// download returns the module's directory, which holds its CRDs and roles.
func download(ctx context.Context, pinDir, path string) (string, error) {
	out, err := command.Output(ctx, command.Local{}, command.Command{
		Args: []string{"go", "mod", "download", "-json", path}, Dir: pinDir, Env: []string{"GOWORK=off"},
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
		if err := l.installUpstreamOperator(ctx, log, operator); err != nil {
			return err
		}
	}
	return l.waitForDeployments(ctx, log, fixture.UpstreamNamespace)
}

func (l *Lab) installUpstreamOperator(ctx context.Context, log io.Writer, operator builtUpstream) error {
	note(log, "installing %s", operator.name)
	if err := loadInto(ctx, log, l.node, operator.image); err != nil {
		return err
	}
	if err := l.applyCRDs(ctx, log, operator.moduleDir, operator.crdDir); err != nil {
		return err
	}
	manifests, err := operator.manifests()
	if err != nil {
		return err
	}
	return l.kubectl.Apply(ctx, manifests)
}

func (o builtUpstream) manifests() ([]byte, error) {
	rules := o.rules
	for _, file := range []string{"role.yaml", "leader_election_role.yaml"} {
		if o.rules != nil {
			break
		}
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
