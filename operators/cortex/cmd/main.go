// Command cortex-operator reconciles Cortex resources.
package main

import "github.com/c5c3/c5c3/operators/cortex/controller"

func main() { controller.Operator().Main() }
