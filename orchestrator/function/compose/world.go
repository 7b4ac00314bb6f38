package compose

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/request"
	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	cloudv1 "github.com/c5c3/c5c3/orchestrator/function/api/cloud/v1alpha1"
	poolsv1 "github.com/c5c3/c5c3/orchestrator/function/api/pools/v1alpha1"
)

// The claims' kinds. A composite's has an X in front.
const cloudKind, controlPlaneKind, hypervisorKind, storageKind = "OpenStackCluster", "ControlPlaneCluster", "HypervisorCluster", "StorageCluster"

// claim is who a composite stands for. One without a claim has no namespace, and its own name.
type claim struct {
	kind, namespace, name string
	created               metav1.Time
	deleted               bool
	progress              poolsv1.Progress
}

func readClaim(composite *structpb.Struct) (claim, error) {
	var read struct {
		Kind     string
		Metadata metav1.ObjectMeta
		// Not the labels that name the claim, which its owner can set.
		Spec struct {
			ClaimRef struct{ Namespace, Name string }
		}
		Status poolsv1.Progress
	}
	err := convert(composite, &read)
	return claim{
		kind: strings.TrimPrefix(read.Kind, "X"), namespace: read.Spec.ClaimRef.Namespace, name: cmp.Or(read.Spec.ClaimRef.Name, read.Metadata.Name),
		created: read.Metadata.CreationTimestamp, deleted: read.Metadata.DeletionTimestamp != nil, progress: read.Status,
	}, err
}

func (c claim) String() string { return c.kind + " " + strings.TrimPrefix(c.namespace+"/"+c.name, "/") }

// id starts the names of what a claim composes. It is the same whenever the claim is made again, and no tenant can choose another's.
// With openstack- in front and -agents behind it is still a namespace's name.
func (c claim) id() string { return shortened(c.namespace+"-"+c.name, 46, c.String(), 12) }

func (c claim) compare(other claim) int {
	return cmp.Or(c.created.Compare(other.created.Time), cmp.Compare(c.String(), other.String()))
}

type cloud struct {
	claim
	Spec   cloudv1.OpenStackClusterSpec
	Status cloudv1.OpenStackClusterStatus
}

func (c cloud) homeNamespace() string { return "openstack-" + c.id() }

// pool has the fields of the three kinds that other claims look at.
type pool struct {
	claim
	Spec struct {
		poolsv1.Cluster
		ControlPlaneCluster poolsv1.Name
		Workers             int32
		Labels              map[string]string
	}
	Status struct {
		UsedBy   []string
		Capacity poolsv1.StorageCapacity
	}
}

func (p pool) poolName() poolsv1.Name { return cmp.Or(p.Spec.Name, poolsv1.Name(p.name)) }

func readCloud(composite *structpb.Struct) (c cloud, err error) {
	c.claim, err = readClaim(composite)
	return c, errors.Join(err, convert(composite, &c))
}

func readPool(composite *structpb.Struct) (p pool, err error) {
	p.claim, err = readClaim(composite)
	return p, errors.Join(err, convert(composite, &p))
}

// world is the other claims, oldest first.
type world struct {
	clouds []cloud
	pools  []pool
}

// pool returns the one that owns a name, which is the oldest.
func (w world) pool(name poolsv1.Name) (pool, bool) {
	if i := slices.IndexFunc(w.pools, func(p pool) bool { return p.poolName() == name }); i >= 0 {
		return w.pools[i], true
	}
	return pool{}, false
}

// requireWorld asks Crossplane for the other claims, and reports whether this request has them.
func requireWorld(req *fnv1.RunFunctionRequest, answer *fnv1.RunFunctionResponse, own string) (w world, fetched bool, err error) {
	versions := map[string]string{controlPlaneKind: poolsVersion, hypervisorKind: poolsVersion, storageKind: poolsVersion}
	if own != cloudKind {
		versions[cloudKind] = cloudVersion
	}
	selectors := map[string]*fnv1.ResourceSelector{}
	for kind, version := range versions {
		selectors[kind] = &fnv1.ResourceSelector{ApiVersion: version, Kind: "X" + kind, Match: &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{}}}
	}
	found := req.GetRequiredResources()
	answer.Requirements = &fnv1.Requirements{Resources: selectors}
	if !request.HasCapability(req, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES) {
		found, answer.Requirements = req.GetExtraResources(), &fnv1.Requirements{ExtraResources: selectors} //nolint:staticcheck // Crossplane 1.20 knows no other.
	}

	for kind := range versions {
		if _, answered := found[kind]; !answered {
			return w, false, nil
		}
		for _, item := range found[kind].GetItems() {
			if err := w.add(kind, item.GetResource()); err != nil {
				return w, false, fmt.Errorf("reading an X%s: %w", kind, err)
			}
		}
	}
	slices.SortFunc(w.clouds, func(a, b cloud) int { return a.compare(b.claim) })
	slices.SortFunc(w.pools, func(a, b pool) int { return a.compare(b.claim) })
	return w, true, nil
}

const cloudVersion, poolsVersion = "c5c3.io/v1alpha1", "crossplane.c5c3.io/v1alpha1"

func (w *world) add(kind string, composite *structpb.Struct) error {
	if kind == cloudKind {
		c, err := readCloud(composite)
		w.clouds = append(w.clouds, c)
		return err
	}
	p, err := readPool(composite)
	w.pools = append(w.pools, p)
	return err
}
