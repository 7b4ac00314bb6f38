package debian

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/c5c3/c5c3/images/internal/sandbox"
)

// extractedRecords is where vulnerability scanners look for packages that dpkg did not install.
const extractedRecords = "/var/lib/dpkg/status.d"

// extract unpacks packages without their dependencies or maintainer scripts.
func (a *apt) extract(ctx context.Context, packages []string) error {
	if len(packages) == 0 {
		return nil
	}
	download := a.command(ctx, append([]string{"apt-get", "download", "--quiet"}, packages...)...)
	download.Dir = a.root.Scratch
	if err := sandbox.Run("downloading packages to extract", download); err != nil {
		return err
	}
	debs, err := filepath.Glob(filepath.Join(a.root.Scratch, "*.deb"))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(a.root.Path(extractedRecords), 0o755); err != nil {
		return err
	}
	for _, deb := range debs {
		name, _, _ := strings.Cut(filepath.Base(deb), "_")
		if err := sandbox.Run("extracting "+name, a.command(ctx, "dpkg-deb", "--extract", deb, a.root.Dir)); err != nil {
			return err
		}
		record, err := sandbox.Output("reading "+name, a.command(ctx, "dpkg-deb", "--field", deb))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(a.root.Path(extractedRecords), name), []byte(record), 0o644); err != nil {
			return err
		}
	}
	return removeMatches(a.root.Dir, []string{"/usr/share/man/*/*", "/usr/share/doc/*/*.gz"})
}
