// Command keystone-operator reconciles Keystone resources.
package main

import "github.com/c5c3/c5c3/operators/keystone/controller"

func main() { controller.Operator().Main() }
