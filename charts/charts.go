// Package charts reads and assembles the Helm charts in this directory.
package charts

import (
	"fmt"
	"os"
	"path/filepath"

	"sigs.k8s.io/yaml"
)

// Umbrella is the chart that installs the others.
const Umbrella = "c5c3"

// ControlPlaneCluster is where a chart belongs unless it names another cluster.
const ControlPlaneCluster = "control-plane"

// Chart is a Chart.yaml.
type Chart struct {
	APIVersion   string            `json:"apiVersion"`
	Name         string            `json:"name"`
	Description  string            `json:"description"`
	Type         string            `json:"type"`
	Version      string            `json:"version"`
	AppVersion   string            `json:"appVersion,omitempty"`
	Annotations  map[string]string `json:"annotations,omitempty"`
	Dependencies []Dependency      `json:"dependencies,omitempty"`
}

// Dependency is another chart of this directory.
type Dependency struct {
	Name       string `json:"name"`
	Version    string `json:"version"`
	Repository string `json:"repository"`
	Condition  string `json:"condition,omitempty"`
}

// Cluster is the kind of cluster that the chart is for: management, control-plane or hypervisor.
func (c Chart) Cluster() string {
	if cluster := c.Annotations["c5c3.io/cluster"]; cluster != "" {
		return cluster
	}
	return ControlPlaneCluster
}

// Read reads the named chart in dir.
func Read(dir, name string) (chart Chart, err error) {
	file := filepath.Join(dir, name, "Chart.yaml")
	text, err := os.ReadFile(file)
	if err != nil {
		return chart, err
	}
	if err := yaml.Unmarshal(text, &chart); err != nil {
		return chart, fmt.Errorf("%s: %w", file, err)
	}
	return chart, nil
}

// List returns the charts that each install one program, by name.
func List(dir string) (list []Chart, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !entry.IsDir() || entry.Name() == Umbrella || entry.Name() == "testdata" {
			continue
		}
		chart, err := Read(dir, entry.Name())
		if err != nil {
			return nil, err
		}
		if chart.Type == "application" {
			list = append(list, chart)
		}
	}
	return list, nil
}

// Assemble replaces target with a copy of a chart that holds its dependencies. Unlike `helm dependency update`, it leaves dir alone.
func Assemble(dir, name, target string) error {
	chart, err := Read(dir, name)
	if err != nil {
		return err
	}
	if err := os.RemoveAll(target); err != nil {
		return err
	}
	if err := os.CopyFS(target, os.DirFS(filepath.Join(dir, name))); err != nil {
		return err
	}
	for _, stale := range []string{"charts", "Chart.lock"} {
		if err := os.RemoveAll(filepath.Join(target, stale)); err != nil {
			return err
		}
	}
	for _, dependency := range chart.Dependencies {
		if err := Assemble(dir, dependency.Name, filepath.Join(target, "charts", dependency.Name)); err != nil {
			return err
		}
	}
	return nil
}
