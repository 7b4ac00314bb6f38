package integration

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/c5c3/c5c3/cli/command"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
)

// tryCtl runs c5c3ctl. Its standard error is in the output only if it fails.
func (s space) tryCtl(input string, args ...string) (output string, succeeded bool) {
	var out, notes bytes.Buffer
	args = append([]string{"c5c3ctl", "--kubeconfig", s.Kubeconfig, "--namespace", s.name}, args...)
	if command.Run(s.t.Context(), args, genericiooptions.IOStreams{In: strings.NewReader(input), Out: &out, ErrOut: &notes}) != 0 {
		return out.String() + notes.String(), false
	}
	return out.String(), true
}

func (s space) ctl(input string, args ...string) string {
	s.t.Helper()
	output, succeeded := s.tryCtl(input, args...)
	require.True(s.t, succeeded, output)
	return output
}

func (s space) ctlFails(input string, args ...string) string {
	s.t.Helper()
	output, succeeded := s.tryCtl(input, args...)
	require.False(s.t, succeeded, output)
	return output
}

func cloudFile(spec string, args ...any) string {
	return fmt.Sprintf("{apiVersion: c5c3.io/v1alpha1, kind: ControlPlane, metadata: {name: cloud}, spec: {"+spec+"}}", args...)
}

// asReader is the flag for a user who may read everything, and write nothing.
func (s space) asReader() string {
	named := metav1.ObjectMeta{Name: s.name}
	require.NoError(s.t, s.Client.Create(s.t.Context(), &rbacv1.ClusterRole{
		ObjectMeta: named, Rules: []rbacv1.PolicyRule{{APIGroups: []string{"*"}, Resources: []string{"*"}, Verbs: []string{"get", "list"}}},
	}))
	require.NoError(s.t, s.Client.Create(s.t.Context(), &rbacv1.ClusterRoleBinding{
		ObjectMeta: named, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: s.name}, Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: s.name}},
	}))
	s.until(func() (bool, string) {
		output, _ := s.tryCtl("", "status", "--as", s.name)
		return !strings.Contains(output, "forbidden"), output
	})
	return "--as=" + s.name
}

func TestAPlanOfANewCloudListsWhatIsThenCreated(t *testing.T) {
	s := newSpace(t)
	const spec = `services: {barbican: {}, designate: {}, heat: {}, horizon: {}, ironic: {}, magnum: {}, octavia: {}, cinder: {},
    aodh: {}, blazar: {}, ceilometer: {}, cloudkitty: {}, cyborg: {}, masakari: {}, mistral: {}, trove: {}, vitrage: {}, watcher: {}, zaqar: {}}`
	var plan struct {
		Objects []struct{ Action, Group, Kind, Name string }
		Notes   []string
	}
	require.NoError(t, json.Unmarshal([]byte(s.ctl(cloudFile(spec), "plan", "-f", "-", "-o", "json", s.asReader())), &plan))
	assert.Len(t, plan.Notes, 1, "only that the operators have no Deployments")
	planned := map[schema.GroupKind][]string{}
	for _, change := range plan.Objects {
		assert.Equal(t, "create", change.Action, change.Name)
		kind := schema.GroupKind{Group: change.Group, Kind: change.Kind}
		planned[kind] = append(planned[kind], change.Name)
	}
	// An application credential is named after its secret, which is random.
	stems := func(names []string) []string {
		return strings.Fields(regexp.MustCompile(`-[0-9a-f]{10}\b`).ReplaceAllString(strings.Join(names, " "), ""))
	}

	s.cloud(spec).waitReady()
	for _, kind := range append([]schema.GroupVersionKind{steps.DeploymentKind, steps.StatefulSetKind, steps.DaemonSetKind, steps.ServiceKind}, upstreamKinds...) {
		assert.ElementsMatch(t, stems(append(s.names(kind), s.agents().names(kind)...)), stems(planned[kind.GroupKind()]), kind.Kind)
	}
	s.passOverAll()
	assert.Contains(t, s.ctl(cloudFile(spec), "plan", "-f", "-"), "0 to create, 0 to update, 0 to delete. Restarts: 0. Jobs: 0.")
	s.assertOptionsAreCurrent()
}

func TestAPlanShowsWhatIsAtStake(t *testing.T) {
	s := newSpace(t)
	s.cloud(`services: {%s}`, withGlance).waitReady()
	args := []string{"plan", "-f", "-", s.asReader()}

	plan := s.ctl(cloudFile(`services: {glance: {config: {DEFAULT: {debug: true}, profiler: {hmac_keys: in-the-spec}}}, %s}`, withGlance), args...)
	assert.Contains(t, plan, "+debug = true\n")
	assert.Contains(t, plan, "+hmac_keys = ***\n")
	assert.Contains(t, plan, "Pods that restart\n  Deployment cloud-glance-api\n\n")
	assert.NotContains(t, plan, "in-the-spec")

	plan = s.ctl(cloudFile(`services: {%s}`, withGlance)+"\n---\n{apiVersion: v1, kind: Secret, metadata: {name: cloud-glance-database-password}, stringData: {password: a-new-one-1}}", args...)
	assert.Contains(t, plan, "Deployment cloud-glance-api")
	for value := range s.generatedSecrets() {
		assert.NotContains(t, plan, value)
	}
	assert.NotContains(t, plan, "a-new-one-1")

	assert.NotContains(t, s.ctl(cloudFile(`services: {%s}`, keystoneOnly), args...), "Data at risk")
	_, risks, _ := strings.Cut(s.ctl(cloudFile(`deletionPolicy: Delete, services: {%s}`, keystoneOnly), args...), "Data at risk")
	assert.Contains(t, risks, "cloud-glance-images is deleted")
	assert.Contains(t, risks, "databases are dropped: glance")

	assert.Regexp(t, `Would stall\n.*Secret absent`, s.ctlFails(cloudFile(`services: {glance: {database: {secretRef: {name: absent}}}, %s}`, withGlance), args...))
}

func TestPauseAndResume(t *testing.T) {
	s := newSpace(t)
	cloud, timeout := s.cloud(`services: {%s}`, keystoneOnly).waitReady(), "--timeout="+patience.String()
	assert.Equal(t, "Paused ControlPlane cloud and its services.\n", s.ctl("", "pause", timeout))
	s.object(keystoneKind, "cloud-keystone").waitFor("Paused", "Paused")
	assert.Contains(t, s.ctlFails("", "status"), "c5c3ctl resume")
	assert.Contains(t, s.ctlFails("", "rotate", "--type=adminPassword"), "cloud is paused")

	s.ctl("", "resume", timeout)
	s.ctl("", "status", "--until=Ready", timeout)
	assert.Contains(t, s.ctlFails("", "upgrade", "--to=2024.1"), "the releases are")
	assert.Contains(t, s.ctlFails("", "backup"), "set spec.backup")
	assert.Equal(t, "1", cloud.field(".metadata.generation"))
}

// namesTheHelmRelease needs a cloud that waits for cert-manager's kinds.
func (s space) namesTheHelmRelease() {
	assert.Contains(s.t, s.ctlFails("", "status"), "Install cert-manager")
	(&installation{space: s, definedBy: map[string]string{}}).installFlux()
	s.object(testenv.Kind("helm.toolkit.fluxcd.io/v2", "HelmRelease"), "cert-manager").apply(`spec: {interval: 1h, chartRef: {kind: OCIRepository, name: a}}`).
		patchStatus(`{conditions: [{type: Ready, status: "False", reason: InstallFailed, message: no such chart, lastTransitionTime: "2026-01-01T00:00:00Z"}]}`)
	for _, command := range []string{"status", "doctor"} {
		assert.Contains(s.t, s.ctlFails("", command), "HelmRelease "+s.name+"/cert-manager: InstallFailed: no such chart", command)
	}
}
