package integration

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/jsonpath"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/testenv"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// patience is generous: a test waits this long only when it fails, and the machine may be busy.
const patience = 2 * time.Minute

var (
	controlPlaneKind = testenv.Kind("c5c3.io/v1alpha1", "ControlPlane")
	keystoneKind     = catalog.Keystone.GroupVersionKind()
	glanceKind       = catalog.Glance.GroupVersionKind()
	ovnKind          = catalog.OVN.GroupVersionKind()
	novaKind         = catalog.Nova.GroupVersionKind()
	placementKind    = catalog.Placement.GroupVersionKind()
	podKind          = testenv.Kind("v1", "Pod")
	claimKind        = testenv.Kind("v1", "PersistentVolumeClaim")
	namespaceKind    = testenv.Kind("v1", "Namespace")
)

// space is one test's namespace, which enforces the restricted Pod Security profile.
type space struct {
	*site
	t    *testing.T
	name string
}

func newSpace(t *testing.T) space {
	t.Parallel()
	return shared.space(t)
}

func (s *site) space(t *testing.T) space {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		GenerateName: "test-", Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}}
	require.NoError(t, s.Client.Create(t.Context(), namespace))
	t.Cleanup(func() { s.outside.in(namespace.Name, func(w *world) { w.over = true }) })
	return space{s, t, namespace.Name}
}

func (s space) agents() space { return space{s.site, s.t, s.name + "-agents"} }

func (s space) host(service string) string { return service + "." + s.name + ".svc.cluster.local" }

func (s space) change(do func(*world)) { s.outside.in(s.name, do) }

func (s space) world() (now world) {
	s.change(func(w *world) { now = *w })
	return now
}

func empty(kind schema.GroupVersionKind) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(kind)
	return object
}

// handle names an object, which need not exist.
type handle struct {
	space
	kind schema.GroupVersionKind
	id   string
}

func (s space) object(kind schema.GroupVersionKind, name string) handle { return handle{s, kind, name} }

func (s space) secret(name string) handle { return s.object(steps.SecretKind, name) }

func (s space) deployment(name string) handle { return s.object(steps.DeploymentKind, name) }

func (h handle) named() *unstructured.Unstructured {
	object := empty(h.kind)
	object.SetNamespace(h.name)
	object.SetName(h.id)
	return object
}

// tryApply applies the object with these top-level fields, given as YAML.
func (h handle) tryApply(body string, options ...client.ApplyOption) error {
	h.t.Helper()
	object := h.named()
	require.NoError(h.t, yaml.Unmarshal([]byte(body), &object.Object))
	// The body's metadata has replaced the object's.
	object.SetNamespace(h.name)
	object.SetName(h.id)
	return h.Client.Apply(h.t.Context(), client.ApplyConfigurationFromUnstructured(object), append(options, client.FieldOwner("test"), client.ForceOwnership)...)
}

func (h handle) apply(format string, args ...any) handle {
	h.t.Helper()
	require.NoError(h.t, h.tryApply(fmt.Sprintf(format, args...)))
	return h
}

func (h handle) patch(format string, args ...any) handle {
	h.t.Helper()
	patch, err := yaml.YAMLToJSON(fmt.Appendf(nil, format, args...))
	require.NoError(h.t, err)
	require.NoError(h.t, h.Client.Patch(h.t.Context(), h.named(), client.RawPatch(types.MergePatchType, patch)))
	return h
}

// patchStatus reports on an object as its operator would.
func (h handle) patchStatus(format string, args ...any) handle {
	h.t.Helper()
	patch, err := yaml.YAMLToJSON(fmt.Appendf([]byte("status: "), format, args...))
	require.NoError(h.t, err)
	require.NoError(h.t, h.Client.Status().Patch(h.t.Context(), h.named(), client.RawPatch(types.MergePatchType, patch)))
	return h
}

// poke makes the object's operator look again now, at what it would otherwise poll for.
func (h handle) poke() handle {
	return h.patch(`metadata: {annotations: {poke: "%d"}}`, time.Now().UnixNano())
}

func (h handle) delete() handle {
	h.t.Helper()
	require.NoError(h.t, h.Client.Delete(h.t.Context(), h.named(), client.PropagationPolicy(metav1.DeletePropagationBackground)))
	return h
}

// find returns nil for an object that does not exist.
func (h handle) find() *unstructured.Unstructured {
	h.t.Helper()
	object := h.named()
	err := h.Client.Get(h.t.Context(), client.ObjectKeyFromObject(object), object)
	if apierrors.IsNotFound(err) {
		return nil
	}
	require.NoError(h.t, err)
	return object
}

// field evaluates a JSONPath. It is empty for a field or an object that is absent.
func (h handle) field(path string) string {
	h.t.Helper()
	object, parser := h.find(), jsonpath.New("").AllowMissingKeys(true)
	require.NoError(h.t, parser.Parse("{"+path+"}"))
	var text strings.Builder
	if object != nil {
		require.NoError(h.t, parser.Execute(&text, object.Object))
	}
	return text.String()
}

// value reads a key of a Secret.
func (h handle) value(key string) string {
	h.t.Helper()
	value, err := base64.StdEncoding.DecodeString(h.field(".data." + strings.ReplaceAll(key, ".", `\.`)))
	require.NoError(h.t, err)
	return string(value)
}

// file reads one of the files that a workload's pods get.
func (h handle) file(name string) string {
	h.t.Helper()
	return h.fileIn("files", name)
}

func (h handle) fileIn(volume, name string) string {
	h.t.Helper()
	text := h.secret(h.field(`.spec.template.spec.volumes[?(@.name=="` + volume + `")].secret.secretName`)).value(name)
	require.NotEmpty(h.t, text, "%s of %s", name, h.id)
	return text
}

// until polls on the test's own goroutine, so that check may fail the test.
func (s space) until(check func() (done bool, state string)) {
	s.t.Helper()
	// Asking often would slow down what a long wait is for.
	for start := time.Now(); ; time.Sleep(min(20*time.Millisecond+time.Since(start)/5, 500*time.Millisecond)) {
		done, state := check()
		if done {
			return
		}
		require.Less(s.t, time.Since(start), patience, state)
	}
}

func (h handle) waitField(path, want string) handle {
	h.t.Helper()
	h.until(func() (bool, string) {
		have := h.field(path)
		return have == want, fmt.Sprintf("%s of %s %s is %q, want %q", path, h.kind.Kind, h.id, have, want)
	})
	return h
}

func (h handle) waitGone() {
	h.t.Helper()
	h.until(func() (bool, string) {
		if object := h.find(); object != nil {
			return false, fmt.Sprintf("%s %s is still there: %v", h.kind.Kind, h.id, object.Object["status"])
		}
		return true, ""
	})
}

func (h handle) condition(name string) metav1.Condition {
	h.t.Helper()
	return conditionOf(h.find(), name)
}

func conditionOf(object *unstructured.Unstructured, name string) metav1.Condition {
	if object != nil {
		return steps.Condition(object, name)
	}
	return metav1.Condition{Message: "it does not exist"}
}

// waitFor waits until a condition of the current generation has this reason, and all these words in its message.
func (h handle) waitFor(name, reason string, words ...string) handle {
	h.t.Helper()
	h.until(func() (bool, string) {
		object := h.find()
		have := conditionOf(object, name)
		lacks := slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(have.Message, word) })
		return have.Reason == reason && !lacks, fmt.Sprintf("%s of %s is %s (%s), want %s with %q; Ready says: %s",
			name, h.id, have.Reason, have.Message, reason, words, conditionOf(object, "Ready").Message)
	})
	return h
}

func (h handle) waitReady() handle {
	h.t.Helper()
	return h.waitFor("Ready", "Ready")
}

// waitStalled also checks that the conditions agree with each other.
func (h handle) waitStalled(reason string, words ...string) handle {
	h.t.Helper()
	h.waitFor("Stalled", reason, words...)
	assert.Equal(h.t, metav1.ConditionFalse, h.condition("Ready").Status, "Ready beside Stalled")
	return h
}

func (s space) list(kind schema.GroupVersionKind, options ...client.ListOption) []unstructured.Unstructured {
	s.t.Helper()
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind)
	require.NoError(s.t, s.Client.List(s.t.Context(), list, append(options, client.InNamespace(s.name))...))
	return list.Items
}

func (s space) names(kind schema.GroupVersionKind, options ...client.ListOption) (names []string) {
	s.t.Helper()
	for _, object := range s.list(kind, options...) {
		names = append(names, object.GetName())
	}
	return names
}

func component(name string) client.ListOption {
	return client.MatchingLabels{workload.ComponentLabel: name}
}

// only waits for the one object of a kind that belongs to a component.
func (s space) only(kind schema.GroupVersionKind, name string) handle {
	s.t.Helper()
	var names []string
	s.until(func() (bool, string) {
		names = s.names(kind, component(name))
		return len(names) == 1, fmt.Sprintf("want one %s of %s, have %s", kind.Kind, name, names)
	})
	return s.object(kind, names[0])
}

// writes lists the operators' requests that change something, from the nth request on.
func (s space) writes(from int) []string {
	return slices.DeleteFunc(slices.Clone(s.world().requests[from:]), func(request string) bool { return strings.HasPrefix(request, "GET ") })
}

// pass makes the object's operator run a whole pass that starts after this call.
func (h handle) pass() {
	h.t.Helper()
	// An object's passes never overlap, so the start of a second shows the end of the first.
	for range 2 {
		resource, _ := meta.UnsafeGuessKindToResource(h.kind)
		from, start := len(h.world().requests), "GET "+resource.Resource+"/"+h.id
		h.poke()
		h.until(func() (bool, string) {
			return slices.Contains(h.world().requests[from:], start), "no pass over " + h.id
		})
	}
}

func (s space) databaseSecret(password string) {
	s.secret("database").apply(`stringData: {host: %s, username: service, password: %q}`, s.host("mariadb"), password)
}

// loneKeystone applies a Keystone over an existing database, with more fields in its spec.
func (s space) loneKeystone(more string, args ...any) handle {
	s.databaseSecret("the-databases-password")
	return s.object(keystoneKind, "keystone").apply(`spec: {database: {secretRef: {name: database}}, `+more+`}`, args...)
}

// Services for a ControlPlane that needs less than the whole cloud.
const (
	keystoneOnly = `placement: {enabled: false}, glance: {enabled: false}, neutron: {enabled: false}, nova: {enabled: false}`
	withGlance   = `placement: {enabled: false}, neutron: {enabled: false}, nova: {enabled: false}`
)

func (s space) cloud(spec string, args ...any) handle {
	s.t.Helper()
	return s.object(controlPlaneKind, "cloud").apply("spec: {"+spec+"}", args...)
}
