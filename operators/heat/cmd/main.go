// Command heat-operator reconciles Heat resources.
package main

import "github.com/c5c3/c5c3/operators/heat/controller"

func main() { controller.Operator().Main() }
