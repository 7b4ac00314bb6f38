// Command barbican-operator reconciles Barbican resources.
package main

import "github.com/c5c3/c5c3/operators/barbican/controller"

func main() { controller.Operator().Main() }
