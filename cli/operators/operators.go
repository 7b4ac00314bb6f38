// Package operators lists the service operators, for the programs that link them all.
package operators

import (
	"github.com/c5c3/c5c3/lib-common/operator"
	aodh "github.com/c5c3/c5c3/operators/aodh/controller"
	barbican "github.com/c5c3/c5c3/operators/barbican/controller"
	blazar "github.com/c5c3/c5c3/operators/blazar/controller"
	ceilometer "github.com/c5c3/c5c3/operators/ceilometer/controller"
	cinder "github.com/c5c3/c5c3/operators/cinder/controller"
	cloudkitty "github.com/c5c3/c5c3/operators/cloudkitty/controller"
	cortex "github.com/c5c3/c5c3/operators/cortex/controller"
	cyborg "github.com/c5c3/c5c3/operators/cyborg/controller"
	dataplane "github.com/c5c3/c5c3/operators/dataplane/controller"
	designate "github.com/c5c3/c5c3/operators/designate/controller"
	glance "github.com/c5c3/c5c3/operators/glance/controller"
	heat "github.com/c5c3/c5c3/operators/heat/controller"
	horizon "github.com/c5c3/c5c3/operators/horizon/controller"
	ironic "github.com/c5c3/c5c3/operators/ironic/controller"
	keystone "github.com/c5c3/c5c3/operators/keystone/controller"
	magnum "github.com/c5c3/c5c3/operators/magnum/controller"
	manila "github.com/c5c3/c5c3/operators/manila/controller"
	masakari "github.com/c5c3/c5c3/operators/masakari/controller"
	mistral "github.com/c5c3/c5c3/operators/mistral/controller"
	neutron "github.com/c5c3/c5c3/operators/neutron/controller"
	nova "github.com/c5c3/c5c3/operators/nova/controller"
	octavia "github.com/c5c3/c5c3/operators/octavia/controller"
	ovn "github.com/c5c3/c5c3/operators/ovn/controller"
	placement "github.com/c5c3/c5c3/operators/placement/controller"
	swift "github.com/c5c3/c5c3/operators/swift/controller"
	tempest "github.com/c5c3/c5c3/operators/tempest/controller"
	trove "github.com/c5c3/c5c3/operators/trove/controller"
	vitrage "github.com/c5c3/c5c3/operators/vitrage/controller"
	watcher "github.com/c5c3/c5c3/operators/watcher/controller"
	zaqar "github.com/c5c3/c5c3/operators/zaqar/controller"
)

// OfServices returns one operator for each service of the catalog.
func OfServices() []operator.Operator {
	return []operator.Operator{
		keystone.Operator(), placement.Operator(), glance.Operator(), ovn.Operator(), neutron.Operator(), nova.Operator(),
		cinder.Operator(), dataplane.Operator(), cortex.Operator(), tempest.Operator(),
		barbican.Operator(), swift.Operator(), heat.Operator(), designate.Operator(), octavia.Operator(),
		manila.Operator(), ironic.Operator(), magnum.Operator(), horizon.Operator(),
		ceilometer.Operator(), aodh.Operator(), cloudkitty.Operator(), mistral.Operator(), zaqar.Operator(), masakari.Operator(),
		blazar.Operator(), watcher.Operator(), cyborg.Operator(), vitrage.Operator(), trove.Operator(),
	}
}
