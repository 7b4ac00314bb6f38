// Command dataplane-operator reconciles OpenStackDataPlane resources.
package main

import "github.com/c5c3/c5c3/operators/dataplane/controller"

func main() { controller.Operator().Main() }
