// Command glance-operator reconciles Glance resources.
package main

import "github.com/c5c3/c5c3/operators/glance/controller"

func main() { controller.Operator().Main() }
