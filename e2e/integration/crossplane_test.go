package integration

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/flux/tree"
	"github.com/c5c3/c5c3/lib-common/testenv"
	"github.com/c5c3/c5c3/orchestrator/function/compose"
)

var (
	cloudClaim        = testenv.Kind("c5c3.io/v1alpha1", "OpenStackCluster")
	controlPlaneClaim = testenv.Kind("crossplane.c5c3.io/v1alpha1", "ControlPlaneCluster")
	hypervisorClaim   = controlPlaneClaim.GroupVersion().WithKind("HypervisorCluster")
	storageClaim      = controlPlaneClaim.GroupVersion().WithKind("StorageCluster")
	claimKinds        = []schema.GroupVersionKind{controlPlaneClaim, hypervisorClaim, storageClaim, cloudClaim}

	compositionKind = testenv.Kind("apiextensions.crossplane.io/v1", "Composition")
	xrdKind         = compositionKind.GroupVersion().WithKind("CompositeResourceDefinition")
)

// crossplane simulates its claim and composite controllers around the real function, one round at a time.
// Every object goes through the API server, and so through the CRDs that flux/ installs.
type crossplane struct {
	space
	provider *provider
	// management and storage are what Flux has put in the two clusters.
	management, storage *installation
	// old speaks as Crossplane 1.20 does.
	old bool
	// composites are by their claim's UID.
	composites map[string]*composite
	// defaults names the Composition of each kind of composite.
	defaults map[string]string
}

type composite struct {
	handle
	claim     handle
	resources map[string]handle
	// applied saves writing what has not changed.
	applied map[string]string
	login   map[string][]byte
}

// newCrossplane installs the management cluster's tree, without its example claims. Gardener gives every pool the second cluster.
func newCrossplane(t *testing.T, s, pools *site, module string) *crossplane {
	f := newInstallation(t, s, "management", module)
	f.install(func(path string) bool { return !isExample(path) })
	storage := newInstallation(t, pools, "storage", "")
	storage.install(everything)
	x := &crossplane{
		space: f.space, provider: newProvider(f.space, space{pools, t, ""}), old: module == oldCrossplane,
		management: f, storage: storage, composites: map[string]*composite{}, defaults: map[string]string{},
	}
	for _, xrd := range x.list(xrdKind) {
		x.defaults[tree.Text(&xrd, "spec", "names", "kind")] = tree.Text(&xrd, "spec", "defaultCompositionRef", "name")
	}
	return x
}

func (x *crossplane) in(namespace string) space {
	x.object(namespaceKind, namespace).apply(`{}`)
	return space{x.site, x.t, namespace}
}

func (x *crossplane) round() {
	claimed := map[string]bool{}
	for _, kind := range claimKinds {
		for _, claim := range x.list(kind) {
			claimed[string(claim.GetUID())] = true
			x.compose(x.bind(&claim))
		}
	}
	for uid, c := range x.composites {
		if !claimed[uid] && x.release(c, slices.Collect(maps.Keys(c.resources))) {
			c.patchStatus(`null`).delete()
			delete(x.composites, uid)
		}
	}
}

// await runs rounds until the claim is in this phase, with these words in its message.
func (x *crossplane) await(claim handle, phase string, words ...string) handle {
	x.t.Helper()
	x.until(func() (bool, string) {
		x.round()
		return claim.isIn(phase, words...)
	})
	return claim
}

func (h handle) isIn(phase string, words ...string) (bool, string) {
	have, message := h.field(".status.phase"), h.field(".status.message")
	return have == phase && !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(message, word) }),
		fmt.Sprintf("%s is %s (%s), want %s with %q", h.id, have, message, phase, words)
}

func (x *crossplane) remove(claim handle) {
	uid := claim.field(".metadata.uid")
	claim.delete()
	x.until(func() (bool, string) {
		x.round()
		return x.composites[uid] == nil, "what " + claim.id + " composed is still there"
	})
}

func (x *crossplane) of(claim handle) *composite { return x.composites[claim.field(".metadata.uid")] }

// bind gives a composite a random name, as Crossplane does.
func (x *crossplane) bind(claim *unstructured.Unstructured) *composite {
	uid, kind := string(claim.GetUID()), claim.GroupVersionKind()
	if x.composites[uid] == nil {
		x.composites[uid] = &composite{
			handle: x.object(kind.GroupVersion().WithKind("X"+kind.Kind), claim.GetName()[:min(len(claim.GetName()), 50)]+"-"+uid[:5]),
			claim:  space{x.site, x.t, claim.GetNamespace()}.object(kind, claim.GetName()), resources: map[string]handle{}, applied: map[string]string{},
		}
	}
	c, spec := x.composites[uid], claim.Object["spec"].(object)
	delete(spec, "compositeDeletePolicy")
	delete(spec, "writeConnectionSecretToRef")
	spec["claimRef"] = object{"apiVersion": claim.GetAPIVersion(), "kind": kind.Kind, "namespace": claim.GetNamespace(), "name": claim.GetName()}
	bound := c.named()
	bound.Object["spec"] = spec
	c.write("spec", bound, func() error { return applyWith(x.t, x.Client, bound, "claim") })
	return c
}

func (c *composite) write(key string, content *unstructured.Unstructured, do func() error) {
	if now := fmt.Sprint(content.Object); c.applied[key] != now {
		require.NoError(c.t, do(), "%s of %s", key, c.claim.id)
		c.applied[key] = now
	}
}

func (x *crossplane) asStruct(content object) *structpb.Struct {
	result, err := structpb.NewStruct(content)
	require.NoError(x.t, err)
	return result
}

func (x *crossplane) request(c *composite) *fnv1.RunFunctionRequest {
	live := c.find()
	composition := x.object(compositionKind, cmp.Or(tree.Text(live, "spec", "compositionRef", "name"), x.defaults[c.kind.Kind])).find()
	require.NotNil(x.t, composition)
	require.Equal(x.t, c.kind.Kind, tree.Text(composition, "spec", "compositeTypeRef", "kind"))
	pipeline, _, _ := unstructured.NestedSlice(composition.Object, "spec", "pipeline")

	request := &fnv1.RunFunctionRequest{
		Meta: &fnv1.RequestMeta{}, Input: x.asStruct(pipeline[0].(object)["input"].(object)),
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: x.asStruct(live.Object)}, Resources: map[string]*fnv1.Resource{}},
	}
	if !x.old {
		request.Meta.Capabilities = []fnv1.Capability{fnv1.Capability_CAPABILITY_CAPABILITIES, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES}
	}
	for name, resource := range c.resources {
		seen, details := x.provider.reconcile(resource.find())
		request.Observed.Resources[name] = &fnv1.Resource{Resource: x.asStruct(seen.Object), ConnectionDetails: details}
	}
	return request
}

//nolint:staticcheck // Crossplane 1.20 has only the deprecated fields.
func (x *crossplane) run(request *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	answer, err := compose.Function{}.RunFunction(x.t.Context(), request)
	require.NoError(x.t, err)
	require.Len(x.t, answer.GetDesired().GetResources(), len(request.Observed.Resources), "what the first answer keeps: %v", answer.GetResults())
	found, selectors := map[string]*fnv1.Resources{}, answer.GetRequirements().GetResources()
	if request.RequiredResources = found; x.old {
		request.RequiredResources, request.ExtraResources, selectors = nil, found, answer.GetRequirements().GetExtraResources()
	}
	for key, selector := range selectors {
		found[key] = &fnv1.Resources{}
		for _, item := range x.list(testenv.Kind(selector.GetApiVersion(), selector.GetKind())) {
			found[key].Items = append(found[key].Items, &fnv1.Resource{Resource: x.asStruct(item.Object)})
		}
	}
	answer, err = compose.Function{}.RunFunction(x.t.Context(), request)
	require.NoError(x.t, err)
	require.Empty(x.t, answer.GetResults())
	return answer
}

func (x *crossplane) compose(c *composite) {
	desired := x.run(x.request(c)).GetDesired()
	for name, resource := range desired.GetResources() {
		wanted := &unstructured.Unstructured{Object: resource.GetResource().AsMap()}
		require.Empty(x.t, wanted.GetNamespace(), "Crossplane 1.20 cannot refer to %s", name)
		c.resources[name] = x.object(wanted.GroupVersionKind(), wanted.GetName())
		c.write("resource "+name, wanted, func() error { return applyWith(x.t, x.Client, wanted, c.id) })
	}
	x.release(c, slices.DeleteFunc(slices.Collect(maps.Keys(c.resources)), func(name string) bool { return desired.GetResources()[name] != nil }))

	c.login = desired.GetComposite().GetConnectionDetails()
	status := desired.GetComposite().GetResource().AsMap()["status"].(object)
	require.Equal(x.t, status["phase"] == "Ready", desired.GetComposite().GetReady() == fnv1.Ready_READY_TRUE, "the readiness of %s", c.claim.id)
	for _, h := range []handle{c.handle, c.claim} {
		reported := h.named()
		reported.Object["status"] = status
		c.write("status of "+h.kind.Kind, reported, func() error {
			return x.Client.Status().Apply(x.t.Context(), client.ApplyConfigurationFromUnstructured(reported), client.FieldOwner("composite"), client.ForceOwnership)
		})
	}
}

// release deletes composed resources in any order that their Usages allow, and reports whether all are gone.
func (x *crossplane) release(c *composite, names []string) (gone bool) {
	held := map[string]bool{}
	for _, usage := range c.resources {
		if usage.kind.Kind == "Usage" && x.object(objectKind, usage.field(".spec.by.resourceRef.name")).find() != nil {
			held[usage.field(".spec.of.resourceRef.name")] = true
		}
	}
	gone = true
	for _, name := range names {
		if resource := c.resources[name]; held[resource.id] && c.claim.find() == nil || !x.provider.finalize(resource.find()) {
			gone = false
		} else {
			resource.delete()
			delete(c.resources, name)
			delete(c.applied, "resource "+name)
		}
	}
	return gone
}
