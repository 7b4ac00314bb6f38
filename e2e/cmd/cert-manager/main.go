// Command cert-manager is the lab's cert-manager.
package main

import (
	"fmt"
	"os"

	"sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"github.com/c5c3/c5c3/e2e/internal/certmanager"
)

func main() {
	if err := certmanager.Run(signals.SetupSignalHandler(), ""); err != nil {
		fmt.Fprintln(os.Stderr, "cert-manager:", err)
		os.Exit(1)
	}
}
