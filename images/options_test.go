//go:build e2e

package images

import (
	_ "embed"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "Rewrite the services' lists of options.")

//go:embed testdata/list_options.py
var listOptions string

func TestOptionListsAreThoseOfTheImages(t *testing.T) {
	services := []string{
		"aodh", "barbican", "blazar", "ceilometer", "cinder", "cloudkitty", "cyborg", "designate", "glance", "heat", "ironic", "keystone",
		"magnum", "manila", "masakari", "mistral", "neutron", "nova", "octavia", "placement", "trove", "vitrage", "watcher", "zaqar",
	}
	for i, service := range services {
		t.Run(service, func(t *testing.T) {
			image := service
			if service == "nova" {
				image = "nova-compute" // It holds the other's packages too.
			}
			c := newContainer(t, image, anyUser)
			dir := c.volume("/tmp", map[string]string{"list_options.py": listOptions})
			_, err := c.run(slices.Concat([]string{"python3", "/tmp/list_options.py", service, "/tmp/list.json"}, services[:i], services[i+1:])...)
			require.NoError(t, err)
			generated, err := os.ReadFile(filepath.Join(dir, "list.json"))
			require.NoError(t, err)

			path := filepath.Join("..", "lib-common", "osloconf", "lists", service+".json")
			if *update {
				require.NoError(t, os.WriteFile(path, generated, 0o644))
			}
			kept, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Equal(t, string(generated), string(kept), "run make options")
		})
	}
}
