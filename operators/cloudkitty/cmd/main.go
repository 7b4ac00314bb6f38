// Command cloudkitty-operator reconciles CloudKitty resources.
package main

import "github.com/c5c3/c5c3/operators/cloudkitty/controller"

func main() { controller.Operator().Main() }
