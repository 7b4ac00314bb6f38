// Command swift-operator reconciles Swift resources.
package main

import "github.com/c5c3/c5c3/operators/swift/controller"

func main() { controller.Operator().Main() }
