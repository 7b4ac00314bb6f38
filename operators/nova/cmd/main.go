// Command nova-operator reconciles Nova resources.
package main

import "github.com/c5c3/c5c3/operators/nova/controller"

func main() { controller.Operator().Main() }
