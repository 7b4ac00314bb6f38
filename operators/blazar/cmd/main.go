// Command blazar-operator reconciles Blazar resources.
package main

import "github.com/c5c3/c5c3/operators/blazar/controller"

func main() { controller.Operator().Main() }
