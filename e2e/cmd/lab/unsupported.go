//go:build !linux

package main

import (
	"fmt"
	"os"
	"runtime"
)

func main() {
	fmt.Fprintf(os.Stderr, "lab: the lab needs Linux on amd64, and this is %s on %s; use a Linux virtual machine\n", runtime.GOOS, runtime.GOARCH)
	os.Exit(1)
}
