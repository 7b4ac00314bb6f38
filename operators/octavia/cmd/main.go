// Command octavia-operator reconciles Octavia resources.
package main

import "github.com/c5c3/c5c3/operators/octavia/controller"

func main() { controller.Operator().Main() }
