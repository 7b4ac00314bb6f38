// Command horizon-operator reconciles Horizon resources.
package main

import "github.com/c5c3/c5c3/operators/horizon/controller"

func main() { controller.Operator().Main() }
