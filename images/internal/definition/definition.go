// Package definition reads the YAML files that describe images.
package definition

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Base is the definition that every Debian image starts from.
const Base = "base"

// Definition is one YAML file. The file's name is the image's name.
type Definition struct {
	Name string `json:"-"`
	Path string `json:"-"`

	// Tag makes this an image. Without one it is only a layer for others.
	Tag string `json:"tag,omitempty"`
	// TestingTag is the tag of the same image when it is built from Debian testing. Without one it is not built there.
	TestingTag string `json:"testingTag,omitempty"`
	// From names the parent definition.
	From string `json:"from,omitempty"`
	Contents
	Runtime
	// Checks are commands that must succeed as UID 65534 on a read-only root.
	Checks [][]string `json:"checks,omitempty"`

	// GoPackage makes this an image around a main package, relative to the workspace.
	GoPackage string `json:"goPackage,omitempty"`
	// Chart is the directory of the Helm chart whose appVersion is the tag.
	Chart string `json:"chart,omitempty"`
}

// Contents is what a layer adds to its parent, in the order that it is applied.
type Contents struct {
	// Users maps system users to the UID and GID that packages must find them under.
	Users map[string]int `json:"users,omitempty"`
	// Omit lists dependencies to treat as installed, here and in child layers.
	Omit []string `json:"omit,omitempty"`
	// Packages are installed with their dependencies.
	Packages []string `json:"packages,omitempty"`
	// Extract lists packages to unpack without dependencies or maintainer scripts.
	Extract []string `json:"extract,omitempty"`
	// Remove lists glob patterns to delete.
	Remove []string `json:"remove,omitempty"`
	// Directories are created writable for every UID.
	Directories []string `json:"directories,omitempty"`
	// Copy maps a new path to a file that the image already holds.
	Copy map[string]string `json:"copy,omitempty"`
	// Files maps a new path to a file relative to the definition.
	Files map[string]string `json:"files,omitempty"`
	// Take maps a new path to a file of another definition's own layer, as in guest:/tiny.raw.
	Take map[string]string `json:"take,omitempty"`
	// Run is a command to run last, inside the image and without a network.
	Run []string `json:"run,omitempty"`
}

// Runtime is how a container starts. Children inherit what they do not set.
type Runtime struct {
	User       string            `json:"user,omitempty"`
	Env        map[string]string `json:"env,omitempty"`
	Entrypoint []string          `json:"entrypoint,omitempty"`
}

// Environ returns Env as sorted NAME=value pairs.
func (r Runtime) Environ() []string {
	environ := make([]string, 0, len(r.Env))
	for _, name := range slices.Sorted(maps.Keys(r.Env)) {
		environ = append(environ, name+"="+r.Env[name])
	}
	return environ
}

var (
	imageName   = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	imageTag    = regexp.MustCompile(`^\w[\w.-]{0,127}$`)
	packageName = regexp.MustCompile(`^[a-z0-9][a-z0-9+.-]+$`)
)

func (d *Definition) validate() error {
	switch {
	case !imageName.MatchString(d.Name):
		return fmt.Errorf("%q is not an image name: use lower-case letters, digits and dashes", d.Name)
	case d.Tag != "" && !imageTag.MatchString(d.Tag):
		return fmt.Errorf("%q is not a valid tag", d.Tag)
	case d.TestingTag != "" && !imageTag.MatchString(d.TestingTag):
		return fmt.Errorf("%q is not a valid tag", d.TestingTag)
	case d.GoPackage != "" || d.Chart != "":
		if d.GoPackage == "" || (d.Chart == "") == (d.Tag == "") {
			return errors.New("goPackage and one of chart and tag must be set together")
		}
		if !reflect.DeepEqual(*d, Definition{Name: d.Name, Path: d.Path, GoPackage: d.GoPackage, Chart: d.Chart, Tag: d.Tag, Contents: Contents{Files: d.Files}}) {
			return errors.New("goPackage goes with chart or tag, with files, and with no other field")
		}
	case d.Name == Base:
		if d.From != "" || !reflect.DeepEqual(d.Contents, Contents{Packages: d.Packages}) {
			return errors.New("the base layer has no from, and takes its contents only from packages")
		}
	case d.From == "":
		return errors.New("one of from and goPackage is required")
	}
	return d.Validate()
}

// Validate refuses malformed package names and paths that leave the image.
func (c *Contents) Validate() error {
	for _, name := range slices.Concat(c.Omit, c.Packages, c.Extract) {
		if !packageName.MatchString(name) {
			return fmt.Errorf("%q is not a Debian package name", name)
		}
	}
	paths := slices.Concat(c.Remove, c.Directories, slices.Collect(maps.Keys(c.Files)))
	for target, source := range c.Copy {
		paths = append(paths, target, source)
	}
	for target, source := range c.Take {
		_, file, _ := strings.Cut(source, ":")
		paths = append(paths, target, file)
	}
	for _, p := range paths {
		if !path.IsAbs(p) || path.Clean(p) != p || p == "/" {
			return fmt.Errorf("%q is not a clean absolute path below /", p)
		}
	}
	return nil
}
