package definition

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

var locations = []string{"images/definitions/*.yaml", "operators/*/images/*.yaml"}

// Set holds a workspace's definitions by name.
type Set map[string]*Definition

// Load reads and validates every definition in the workspace.
func Load(workspace string) (Set, error) {
	set := Set{}
	for _, pattern := range locations {
		paths, err := filepath.Glob(filepath.Join(workspace, pattern))
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			def, err := read(workspace, path)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			if other, ok := set[def.Name]; ok {
				return nil, fmt.Errorf("%s: %s is already defined by %s", path, def.Name, other.Path)
			}
			set[def.Name] = def
		}
	}
	if set[Base] == nil {
		return nil, fmt.Errorf("%s is not the root of the repository: images/definitions/%s.yaml is missing", workspace, Base)
	}
	for _, name := range slices.Sorted(maps.Keys(set)) {
		if err := set.checkAncestors(set[name]); err != nil {
			return nil, err
		}
	}
	for _, def := range set {
		if err := set.checkSources(def); err != nil {
			return nil, err
		}
	}
	return set, nil
}

// checkSources allows no chain of takes, and so no cycle.
func (s Set) checkSources(def *Definition) error {
	for _, source := range def.Take {
		name, _, _ := strings.Cut(source, ":")
		giver, ok := s[name]
		if !ok || giver.GoPackage != "" {
			return fmt.Errorf("%s: take: there is no Debian layer named %q", def.Path, name)
		}
		if slices.ContainsFunc(s.Lineage(giver), func(d *Definition) bool { return len(d.Take) > 0 }) {
			return fmt.Errorf("%s: take: %s takes files itself", def.Path, name)
		}
	}
	return nil
}

func read(workspace, path string) (*Definition, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	def := &Definition{Name: strings.TrimSuffix(filepath.Base(path), ".yaml"), Path: path}
	if err := yaml.UnmarshalStrict(text, def); err != nil {
		return nil, err
	}
	if err := def.validate(); err != nil {
		return nil, err
	}
	if def.Chart != "" {
		def.Tag, err = appVersion(filepath.Join(workspace, def.Chart, "Chart.yaml"))
	}
	return def, err
}

func appVersion(chartFile string) (string, error) {
	text, err := os.ReadFile(chartFile)
	if err != nil {
		return "", err
	}
	var chart struct {
		AppVersion string `json:"appVersion"`
	}
	if err := yaml.Unmarshal(text, &chart); err != nil {
		return "", fmt.Errorf("%s: %w", chartFile, err)
	}
	if !imageTag.MatchString(chart.AppVersion) {
		return "", fmt.Errorf("%s: appVersion %q is not a valid tag", chartFile, chart.AppVersion)
	}
	return chart.AppVersion, nil
}

func (s Set) checkAncestors(def *Definition) error {
	seen := []string{def.Name}
	for def.From != "" {
		parent, ok := s[def.From]
		if !ok || parent.GoPackage != "" {
			return fmt.Errorf("%s: from: there is no Debian layer named %q", def.Path, def.From)
		}
		if slices.Contains(seen, parent.Name) {
			return fmt.Errorf("%s: from: %s -> %s is a cycle", def.Path, strings.Join(seen, " -> "), parent.Name)
		}
		seen = append(seen, parent.Name)
		def = parent
	}
	return nil
}

// UseTestingTags leaves a tag only to the images that are built from Debian testing.
func (s Set) UseTestingTags() {
	for _, def := range s {
		def.Tag = def.TestingTag
	}
}

// ImageNames lists the definitions that have a tag, sorted.
func (s Set) ImageNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return s[name].Tag == "" })
}

// Lineage returns def's ancestors and then def, base first.
func (s Set) Lineage(def *Definition) []*Definition {
	if def.From == "" {
		return []*Definition{def}
	}
	return append(s.Lineage(s[def.From]), def)
}

// Runtime returns def's runtime settings, laid over those of its ancestors.
func (s Set) Runtime(def *Definition) Runtime {
	merged := Runtime{Env: map[string]string{}}
	for _, d := range s.Lineage(def) {
		maps.Copy(merged.Env, d.Env)
		if d.User != "" {
			merged.User = d.User
		}
		if d.Entrypoint != nil {
			merged.Entrypoint = d.Entrypoint
		}
	}
	return merged
}
