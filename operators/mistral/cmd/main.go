// Command mistral-operator reconciles Mistral resources.
package main

import "github.com/c5c3/c5c3/operators/mistral/controller"

func main() { controller.Operator().Main() }
