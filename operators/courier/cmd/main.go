// Command courier-operator reconciles SecretDelivery resources.
package main

import "github.com/c5c3/c5c3/operators/courier/controller"

func main() { controller.Operator().Main() }
