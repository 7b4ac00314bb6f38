package debian

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/c5c3/c5c3/images/internal/sandbox"
)

const placeholderControl = `Package: c5c3-omitted-%s
Version: 1
Architecture: %s
Multi-Arch: allowed
Maintainer: c5c3
Provides: %s
Description: Stands in for dependencies that this image never uses
`

// omit installs an empty package that provides the named ones, so that apt skips them.
func (a *apt) omit(ctx context.Context, layer string, packages []string) error {
	if len(packages) == 0 {
		return nil
	}
	show := append([]string{"apt-cache", "show", "--no-all-versions"}, packages...)
	records, err := sandbox.Output("looking up omitted packages", a.command(ctx, show...))
	if err != nil {
		return err
	}
	provided, err := provides(packages, records)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(a.root.Path("/tmp/omitted/DEBIAN"), 0o755); err != nil {
		return err
	}
	control := fmt.Appendf(nil, placeholderControl, layer, runtime.GOARCH, provided)
	if err := os.WriteFile(a.root.Path("/tmp/omitted/DEBIAN/control"), control, 0o644); err != nil {
		return err
	}
	if err := runInside(ctx, a.root, []string{"dpkg-deb", "--build", "/tmp/omitted"}); err != nil {
		return err
	}
	return runInside(ctx, a.root, []string{"dpkg", "--install", "/tmp/omitted.deb"})
}

// provides writes a Provides field from apt's records. It carries the archive's
// versions, because many dependencies ask for an exact one.
func provides(packages []string, records string) (string, error) {
	versions := map[string]string{}
	var current string
	for line := range strings.SplitSeq(records, "\n") {
		if name, ok := strings.CutPrefix(line, "Package: "); ok {
			current = name
		} else if version, ok := strings.CutPrefix(line, "Version: "); ok {
			versions[current] = version
		}
	}
	entries := make([]string, len(packages))
	for i, name := range packages {
		if versions[name] == "" {
			return "", fmt.Errorf("omit: Debian has no package %q", name)
		}
		entries[i] = fmt.Sprintf("%s (= %s)", name, versions[name])
	}
	return strings.Join(entries, ", "), nil
}
