// Command zaqar-operator reconciles Zaqar resources.
package main

import "github.com/c5c3/c5c3/operators/zaqar/controller"

func main() { controller.Operator().Main() }
