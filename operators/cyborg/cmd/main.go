// Command cyborg-operator reconciles Cyborg resources.
package main

import "github.com/c5c3/c5c3/operators/cyborg/controller"

func main() { controller.Operator().Main() }
