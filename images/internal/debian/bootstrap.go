package debian

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/c5c3/c5c3/images/internal/sandbox"
)

var dpkgOptions = []string{
	"force-unsafe-io",
	"path-exclude=/usr/share/doc/*",
	"path-include=/usr/share/doc/*/copyright",
	"path-exclude=/usr/share/info/*",
	"path-exclude=/usr/share/lintian/*",
	"path-exclude=/usr/share/locale/*",
	"path-exclude=/usr/share/man/*/*",
	"path-exclude=/usr/lib/python3/dist-packages/*/locale/*",
	"path-exclude=/usr/lib/python3/dist-packages/*/tests/*",
}

// Bootstrap creates a tree of Debian's essential packages and the given ones.
// It moves the tree's apt sources to the file sources, for Install.
func (a *Archive) Bootstrap(ctx context.Context, tree, sources string, packages []string) error {
	args := []string{
		"mmdebstrap", "--mode=root", "--variant=essential", "--format=directory",
		"--include=" + strings.Join(packages, ","),
		`--aptopt=Acquire::Retries "3"`,
		// Python's packages would start one compiler each; Install compiles once.
		`--customize-hook=chroot "$1" dpkg-divert --local --no-rename /usr/bin/py3compile`,
		`--customize-hook=ln -s true "$1/usr/bin/py3compile"`,
	}
	for _, option := range dpkgOptions {
		args = append(args, "--dpkgopt="+option)
	}
	if expiry, err := hostExpiry(ctx); err != nil {
		return err
	} else if expiry != "" {
		args = append(args, "--aptopt="+strings.TrimSpace(expiry))
	}
	args = append(args, a.suite, tree)
	if a.mirror != "" {
		args = append(args, a.mirror)
	}
	if err := sandbox.Run("mmdebstrap", sandbox.Command(ctx, args...)); err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(tree, "etc/apt/sources.list"), sources); err != nil {
		return err
	}
	// mmdebstrap copies these from the host. Container runtimes mount their own over them.
	for _, name := range []string{"etc/hostname", "etc/resolv.conf"} {
		if err := os.RemoveAll(filepath.Join(tree, name)); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(tree, name), nil, 0o644); err != nil {
			return err
		}
	}
	// Exit status 101 tells maintainer scripts not to start their daemons.
	if err := os.WriteFile(filepath.Join(tree, "usr/sbin/policy-rc.d"), []byte("#!/bin/sh\nexit 101\n"), 0o755); err != nil {
		return err
	}
	return removeMatches(tree, append([]string{"/etc/apt"}, leftovers...))
}
