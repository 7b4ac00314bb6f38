// Command magnum-operator reconciles Magnum resources.
package main

import "github.com/c5c3/c5c3/operators/magnum/controller"

func main() { controller.Operator().Main() }
