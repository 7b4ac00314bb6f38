// Command vitrage-operator reconciles Vitrage resources.
package main

import "github.com/c5c3/c5c3/operators/vitrage/controller"

func main() { controller.Operator().Main() }
