package service

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
)

// Controller is the operator of a service whose resource, R, expands to a Plan.
type Controller[R engine.Resource] struct {
	Plan func(R, operator.Settings) (*Plan, error)
	// Teardown may be nil.
	Teardown func(R, operator.Settings) []engine.Step
	// Prunes lists the kinds that its own steps make.
	Prunes []schema.GroupVersionKind
}

// Operator names it after the service.
func (c Controller[R]) Operator(service catalog.Service, addToScheme func(*runtime.Scheme) error) operator.Operator {
	return operator.For(service.Name+"-operator", addToScheme, func(settings operator.Settings) engine.Controller[R] {
		controller := engine.Controller[R]{
			Steps: func(resource R) ([]engine.Step, error) {
				plan, err := c.Plan(resource, settings)
				if err != nil {
					return nil, err
				}
				return plan.Steps(), nil
			},
			Prunes: Kinds(c.Prunes...),
		}
		if c.Teardown != nil {
			controller.Teardown = func(resource R) []engine.Step { return c.Teardown(resource, settings) }
		}
		return controller
	})
}
