// Command c5c3-function serves the composition function to Crossplane.
package main

import (
	"flag"
	"fmt"
	"os"

	function "github.com/crossplane/function-sdk-go"

	"github.com/c5c3/c5c3/orchestrator/function/compose"
)

// maxRequest is far above gRPC's default, since a pool's request holds every cloud.
const maxRequest = 128 << 20

func main() {
	address := flag.String("address", function.DefaultAddress, "Where to listen.")
	insecure := flag.Bool("insecure", false, "Serve without TLS, for `crossplane render`.")
	flag.Parse()
	err := function.Serve(compose.Function{}, function.Listen(function.DefaultNetwork, *address), function.MaxRecvMessageSize(maxRequest),
		function.MTLSCertificates(os.Getenv("TLS_SERVER_CERTS_DIR")), function.Insecure(*insecure))
	if err != nil {
		fmt.Fprintln(os.Stderr, "c5c3-function:", err)
		os.Exit(1)
	}
}
