package lab

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/e2e/internal/command"
	"github.com/c5c3/c5c3/e2e/internal/fixture"
	"github.com/c5c3/c5c3/images"
)

func prometheusProgram(name, mainDir string) upstreamProgram {
	program := released(name, "github.com/prometheus-operator/prometheus-operator", mainDir, "prometheus-operator")
	program.crdDir = "example/prometheus-operator-crd"
	return program
}

// startPrometheus has the real Prometheus Operator run a Prometheus, which takes every rule and ServiceMonitor.
func (l *launch) startPrometheus(ctx context.Context, log io.Writer) error {
	builder, err := l.imageBuilder(log)
	if err != nil {
		return err
	}
	operator, err := l.buildUpstreamImage(ctx, log, builder, upstreamOperator{upstreamProgram: prometheusProgram("prometheus-operator", "/cmd/operator"), port: 8080})
	if err != nil {
		return err
	}
	reloader, err := l.buildUpstreamImage(ctx, log, builder, upstreamOperator{upstreamProgram: prometheusProgram("prometheus-reloader", "/cmd/prometheus-config-reloader")})
	if err != nil {
		return err
	}
	built, err := builder.Build(ctx, "prometheus", exporterImage)
	if err != nil {
		return err
	}
	if err := loadInto(ctx, log, l.node, append(built, reloader.image)...); err != nil {
		return err
	}

	var role struct{ Rules []any }
	text, err := os.ReadFile(filepath.Join(operator.moduleDir, "example/rbac/prometheus-operator/prometheus-operator-cluster-role.yaml"))
	if err == nil {
		err = yaml.Unmarshal(text, &role)
	}
	if err != nil {
		return err
	}
	operator.rules, operator.env = role.Rules, func(string) map[string]string { return nil }
	if err := l.installUpstreamOperator(ctx, log, operator); err != nil {
		return err
	}
	server := built[slices.IndexFunc(built, func(image images.Image) bool {
		return strings.HasSuffix(image.Reference.RepositoryStr(), "/prometheus")
	})]
	manifests, err := render("prometheus.yaml", map[string]any{
		"Namespace": fixture.UpstreamNamespace, "Image": server.Reference.Name(), "Version": server.Reference.TagStr(), "Reloader": reloader.image.Reference.Name(),
	})
	if err != nil {
		return err
	}
	if err := l.kubectl.Apply(ctx, manifests); err != nil {
		return err
	}
	for _, chart := range []string{"c5c3-operator", "tempest-operator"} {
		upgrade := command.New("helm", "upgrade", chart, filepath.Join(fixture.ChartsDir, chart), "--namespace", fixture.OperatorNamespace, "--force-conflicts",
			"--reuse-values", "--set", "metrics.serviceMonitor.enabled=true,metrics.serviceMonitor.interval=10s")
		if err := command.Logged(ctx, l.node, log, upgrade); err != nil {
			return err
		}
	}
	return nil
}
