// Package compose turns claims into the objects of other clusters, as a Crossplane composition function.
//
// Each run is a pure function of the claim, of what it has composed before, and of the other claims.
package compose

import (
	"context"
	"fmt"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
)

// recheck is for Crossplane 1.20, which does not watch the other claims.
const recheck = time.Minute

// Function composes all four kinds of claim.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
}

// RunFunction answers with a fatal result only for a request that it cannot read. Crossplane then changes nothing.
func (Function) RunFunction(_ context.Context, request *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	answer := response.To(request, recheck)
	if err := run(request, answer); err != nil {
		response.Fatal(answer, err)
		response.ConditionFalse(answer, conditionProvisioned, "CompositionInvalid").WithMessage(err.Error()).TargetCompositeAndClaim()
	}
	return answer, nil
}

func run(request *fnv1.RunFunctionRequest, answer *fnv1.RunFunctionResponse) error {
	c, err := newComposition(request)
	if err != nil {
		return err
	}
	composeKind, known := map[string]func(*composition, world) (status, error){
		cloudKind: composeCloud, controlPlaneKind: composeControlPlaneCluster, hypervisorKind: composeHypervisorCluster, storageKind: composeStorageCluster,
	}[c.kind]
	if !known {
		return fmt.Errorf("this function does not compose the kind X%s", c.kind)
	}
	others, fetched, err := requireWorld(request, answer, c.kind)
	if err != nil {
		return err
	}
	if !fetched {
		// Crossplane calls again at once. Should it ever act on this answer, that must delete nothing.
		c.keepAll()
		return c.answer(answer, nil)
	}
	result, err := composeKind(c, others)
	if err != nil {
		return err
	}
	c.retire()
	return c.answer(answer, result)
}
