// Package services lists the service operators, for the programs that link them all.
package services

import (
	"github.com/c5c3/c5c3/lib-common/operator"
	cinder "github.com/c5c3/c5c3/operators/cinder/controller"
	cortex "github.com/c5c3/c5c3/operators/cortex/controller"
	dataplane "github.com/c5c3/c5c3/operators/dataplane/controller"
	glance "github.com/c5c3/c5c3/operators/glance/controller"
	keystone "github.com/c5c3/c5c3/operators/keystone/controller"
	neutron "github.com/c5c3/c5c3/operators/neutron/controller"
	nova "github.com/c5c3/c5c3/operators/nova/controller"
	ovn "github.com/c5c3/c5c3/operators/ovn/controller"
	placement "github.com/c5c3/c5c3/operators/placement/controller"
	tempest "github.com/c5c3/c5c3/operators/tempest/controller"
)

// Operators returns one operator for each service of the catalog.
func Operators() []operator.Operator {
	return []operator.Operator{
		keystone.Operator(), placement.Operator(), glance.Operator(), ovn.Operator(), neutron.Operator(), nova.Operator(),
		cinder.Operator(), dataplane.Operator(), cortex.Operator(), tempest.Operator(),
	}
}
