// Command cinder-operator reconciles Cinder resources.
package main

import "github.com/c5c3/c5c3/operators/cinder/controller"

func main() { controller.Operator().Main() }
