// Command watcher-operator reconciles Watcher resources.
package main

import "github.com/c5c3/c5c3/operators/watcher/controller"

func main() { controller.Operator().Main() }
