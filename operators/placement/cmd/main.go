// Command placement-operator reconciles Placement resources.
package main

import "github.com/c5c3/c5c3/operators/placement/controller"

func main() { controller.Operator().Main() }
