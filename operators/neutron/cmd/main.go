// Command neutron-operator reconciles Neutron resources.
package main

import "github.com/c5c3/c5c3/operators/neutron/controller"

func main() { controller.Operator().Main() }
