// Command ironic-operator reconciles Ironic resources.
package main

import "github.com/c5c3/c5c3/operators/ironic/controller"

func main() { controller.Operator().Main() }
