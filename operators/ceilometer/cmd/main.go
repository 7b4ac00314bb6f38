// Command ceilometer-operator reconciles Ceilometer resources.
package main

import "github.com/c5c3/c5c3/operators/ceilometer/controller"

func main() { controller.Operator().Main() }
