// Command cmd writes what follows from the charts and the claims' Go types: HelmReleases, the umbrella chart and XRDs.
// `make generate` runs it at the root of the repository.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/yaml"

	"github.com/c5c3/c5c3/charts"
)

const header = "# Written by `make generate`.\n"

type fields = map[string]any

func main() {
	claims := flag.String("claims", "", "`directory` with the claims as CRDs")
	flag.Parse()
	all, err := charts.List("charts")
	if err == nil {
		err = errors.Join(writeReleases(all), writeUmbrella(all), writeXRDs(*claims))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// writeDirectory replaces dir with a Kustomization of these files.
func writeDirectory(dir string, files map[string][]any) error {
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	for name, objects := range files {
		if err := write(filepath.Join(dir, name), header, objects...); err != nil {
			return err
		}
	}
	return write(filepath.Join(dir, "kustomization.yaml"), header, fields{
		"apiVersion": "kustomize.config.k8s.io/v1beta1", "kind": "Kustomization", "resources": slices.Sorted(maps.Keys(files)),
	})
}

func write(file, comment string, objects ...any) error {
	var documents [][]byte
	for _, object := range objects {
		document, err := yaml.Marshal(object)
		if err != nil {
			return err
		}
		documents = append(documents, bytes.TrimSuffix(document, []byte("status: {}\n")))
	}
	return os.WriteFile(file, append([]byte(comment), bytes.Join(documents, []byte("---\n"))...), 0o644)
}
