package integration

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/cli/operators"
	"github.com/c5c3/c5c3/e2e/internal/certmanager"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/testenv"
	orchestrator "github.com/c5c3/c5c3/orchestrator/controller"
)

const (
	charts        = "../../charts"
	homeNamespace = "default"
)

// shared is the one cluster of all tests that need no other. Each has a namespace of its own there.
var shared *site

func TestMain(m *testing.M) {
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	// The benchmarks have clusters of their own, and need the processors.
	if flag.Parse(); flag.Lookup("test.run").Value.String() == "^$" {
		os.Exit(m.Run())
	}
	code := 1
	upstream, err := pinnedCRDs()
	// Many servers run at once, and each wastes time waking its threads if it counts on every processor.
	if err = errors.Join(err, os.Setenv("GOMAXPROCS", strconv.Itoa(max(1, runtime.GOMAXPROCS(0)/2)))); err == nil {
		if shared, err = startSite(append(upstream, "testdata/schemaless-crds.yaml")...); err == nil {
			code = m.Run()
		}
		err = errors.Join(err, shared.Stop())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// site is a cluster with our operators, and the simulated systems around it.
type site struct {
	*testenv.Cluster
	outside       outside
	stopOperators []func()
}

func ourCRDs() ([]string, error) { return filepath.Glob(charts + "/*-operator/generated/crds") }

func startSite(upstreamCRDs ...string) (*site, error) {
	ours, err := ourCRDs()
	s := &site{}
	if err == nil {
		s.Cluster, err = testenv.Start(append(ours, upstreamCRDs...)...)
	}
	for _, o := range s.operators() {
		if err == nil {
			err = s.grantRole(o.Name)
		}
	}
	if err == nil && len(upstreamCRDs) > 0 {
		err = errors.Join(s.simulateUpstream(), s.startCertManager())
	}
	if err == nil {
		err = s.startOperators()
	}
	return s, err
}

func (s *site) operators() []operator.Operator {
	return append(operators.OfServices(), orchestrator.OperatorWith(&s.outside))
}

func (s *site) grantRole(name string) error {
	text, err := os.ReadFile(filepath.Join(charts, name, "generated", "role.yaml"))
	if err != nil {
		return err
	}
	var role rbacv1.ClusterRole
	if err := yaml.Unmarshal(text, &role); err != nil {
		return err
	}
	binding := rbacv1.ClusterRoleBinding{
		ObjectMeta: *role.ObjectMeta.DeepCopy(), RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: role.Name},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: name}},
	}
	return errors.Join(s.Client.Create(context.Background(), &role), s.Client.Create(context.Background(), &binding))
}

func (s *site) startOperators() error {
	settings := operator.DefaultSettings()
	settings.Probes, settings.HomeNamespace = &s.outside, homeNamespace
	for _, o := range s.operators() {
		config := rest.CopyConfig(s.Config)
		config.Impersonate.UserName = o.Name
		config.Wrap(func(next http.RoundTripper) http.RoundTripper { return recorder{o.Name, next, &s.outside} })
		mgr, err := o.NewManager(config, testenv.ManagerOptions(), settings)
		if err != nil {
			return err
		}
		s.stopOperators = append(s.stopOperators, s.Run(o.Name, mgr))
	}
	return nil
}

func (s *site) restartOperators() error {
	for _, stop := range s.stopOperators {
		stop()
	}
	s.stopOperators = nil
	return s.startOperators()
}

// recorder notes each request of an operator under the namespace that it concerns.
type recorder struct {
	operator string
	next     http.RoundTripper
	outside  *outside
}

func (r recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	const lostBefore, lostAfter, outOf, gone = 1, 2, 6, -1
	fate := 0
	if request.Method != http.MethodGet {
		r.outside.writes.Add(1)
	}
	if _, rest, found := strings.Cut(request.URL.Path, "/namespaces/"); found {
		namespace, path, _ := strings.Cut(rest, "/")
		r.outside.in(strings.TrimSuffix(namespace, "-agents"), func(w *world) {
			w.requests = append(w.requests, request.Method+" "+path)
			// A lost Event would be sent again much later, which a killed operator does not do.
			if w.losesWrites && r.operator == "c5c3-operator" && request.Method != http.MethodGet && !strings.HasPrefix(path, "events") {
				fate = len(w.requests) % outOf
			}
			if w.over {
				fate = gone
			}
		})
	}
	switch fate {
	case gone:
		return &http.Response{StatusCode: http.StatusNotFound, Body: http.NoBody, Request: request}, nil
	case lostBefore:
		return nil, errors.New("the request was lost")
	}
	response, err := r.next.RoundTrip(request)
	if err == nil && fate == lostAfter {
		return nil, errors.Join(errors.New("the answer was lost"), response.Body.Close())
	}
	return response, err
}

func moduleDir(module string) (string, error) {
	directory, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module).Output()
	if err != nil {
		return "", fmt.Errorf("finding %s: %w", module, err)
	}
	return strings.TrimSpace(string(directory)), nil
}

// startCertManager runs its real controllers, and installs the Gateway API's CRDs beside its own.
func (s *site) startCertManager() error {
	own, err := moduleDir("github.com/cert-manager/cert-manager")
	gateway, gatewayErr := moduleDir("sigs.k8s.io/gateway-api")
	gateway += "/config/crd/standard/gateway.networking.k8s.io_"
	if err = errors.Join(err, gatewayErr); err == nil {
		err = s.InstallCRDs(own+"/deploy/crds", gateway+"httproutes.yaml", gateway+"backendtlspolicies.yaml")
	}
	if err == nil {
		s.Run("cert-manager", manager.RunnableFunc(func(ctx context.Context) error {
			// It takes a stop during its start for a failure.
			if err := certmanager.Run(ctx, s.ControllersKubeconfig); ctx.Err() == nil {
				return err
			}
			return nil
		}))
	}
	return err
}

// pinnedCRDs lists the CRDs of the upstream versions whose Go types we use.
func pinnedCRDs() ([]string, error) {
	modules := map[string]string{
		"k8s.mariadb.com":       "github.com/mariadb-operator/mariadb-operator",
		"rabbitmq.com":          "github.com/rabbitmq/cluster-operator",
		"openstack.k-orc.cloud": "github.com/k-orc/openstack-resource-controller/v2",
	}
	for group, module := range modules {
		directory, err := moduleDir(module)
		if err != nil {
			return nil, err
		}
		modules[group] = filepath.Join(directory, "config", "crd", "bases")
	}
	return crdFiles(modules), nil
}

// crdFiles lists the files of the upstream kinds that we create, given each group's directory.
func crdFiles(directories map[string]string) (files []string) {
	for _, kind := range append(upstreamKinds, maxScaleKind) {
		files = append(files, filepath.Join(directories[kind.Group], kind.Group+"_"+strings.ToLower(kind.Kind)+"s.yaml"))
	}
	return files
}
