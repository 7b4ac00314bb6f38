package workload

import (
	_ "embed"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// ConnectedFile is the name that ConnectedScript must have in FilesDir.
const ConnectedFile = "connected.py"

// ConnectedScript is the program behind ConnectedCheck.
//
//go:embed connected.py
var ConnectedScript string

// ConnectedCheck is for workers that listen on no port. It passes while the container holds a connection
// to the port of one of these addresses, or to any port if there are none.
func ConnectedCheck[S ~string](addresses ...S) corev1.ProbeHandler {
	var ports []string
	for _, address := range addresses {
		ports = append(ports, string(address[strings.LastIndex(string(address), ":")+1:]))
	}
	slices.Sort(ports)
	return CommandCheck(append([]string{"python3", "-I", "-S", FilesDir + "/" + ConnectedFile}, slices.Compact(ports)...)...)
}
