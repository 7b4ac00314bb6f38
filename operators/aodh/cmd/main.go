// Command aodh-operator reconciles Aodh resources.
package main

import "github.com/c5c3/c5c3/operators/aodh/controller"

func main() { controller.Operator().Main() }
