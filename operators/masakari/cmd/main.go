// Command masakari-operator reconciles Masakari resources.
package main

import "github.com/c5c3/c5c3/operators/masakari/controller"

func main() { controller.Operator().Main() }
