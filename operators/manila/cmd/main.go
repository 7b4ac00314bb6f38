// Command manila-operator reconciles Manila resources.
package main

import "github.com/c5c3/c5c3/operators/manila/controller"

func main() { controller.Operator().Main() }
