// Command ovn-operator reconciles OVNCluster resources.
package main

import "github.com/c5c3/c5c3/operators/ovn/controller"

func main() { controller.Operator().Main() }
