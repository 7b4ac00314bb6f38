// Command operators is all the operators in one binary, which saves the lab a run of the linker for each.
// It runs the one that C5C3_OPERATOR names.
package main

import (
	"fmt"
	"os"

	"github.com/c5c3/c5c3/cli/operators"
	orchestrator "github.com/c5c3/c5c3/orchestrator/controller"
)

func main() {
	name := os.Getenv("C5C3_OPERATOR")
	for _, operator := range append(operators.OfServices(), orchestrator.Operator()) {
		if operator.Name == name {
			operator.Main()
			return
		}
	}
	fmt.Fprintf(os.Stderr, "C5C3_OPERATOR is %q, which is not the name of an operator\n", name)
	os.Exit(1)
}
