// Command designate-operator reconciles Designate resources.
package main

import "github.com/c5c3/c5c3/operators/designate/controller"

func main() { controller.Operator().Main() }
