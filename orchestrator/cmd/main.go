// Command c5c3-operator reconciles ControlPlane resources.
package main

import "github.com/c5c3/c5c3/orchestrator/controller"

func main() { controller.Operator().Main() }
