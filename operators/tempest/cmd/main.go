// Command tempest-operator reconciles Tempest resources.
package main

import "github.com/c5c3/c5c3/operators/tempest/controller"

func main() { controller.Operator().Main() }
