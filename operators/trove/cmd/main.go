// Command trove-operator reconciles Trove resources.
package main

import "github.com/c5c3/c5c3/operators/trove/controller"

func main() { controller.Operator().Main() }
