// Package debian installs Debian packages into root trees. The host's apt does
// the downloading, so a tree never sees the host's network settings.
package debian

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"github.com/c5c3/c5c3/images/internal/cache"
	"github.com/c5c3/c5c3/images/internal/sandbox"
)

// The suites that images are built from.
const (
	Stable  = "trixie"
	Testing = "forky"
)

const (
	keyring = "/usr/share/keyrings/debian-archive-keyring.gpg"
	// recipeRevision must rise with every change to what this package puts in a tree.
	recipeRevision = 1
)

// Archive is Debian's package archive, with local copies of its indexes and packages.
type Archive struct {
	dir, suite, mirror string
	// updated records that this process has fetched the indexes.
	updated atomic.Bool
}

// NewArchive keeps downloads in dir. An empty mirror leaves the choice to mmdebstrap.
func NewArchive(dir, suite, mirror string) *Archive {
	return &Archive{dir: filepath.Join(dir, suite), suite: suite, mirror: mirror}
}

// Identity is what a tree depends on besides its definition.
func (a *Archive) Identity() []any { return []any{a.suite, runtime.GOARCH, a.mirror, recipeRevision} }

// CheckHost says what this machine lacks for building a tree.
func CheckHost() error {
	if os.Geteuid() != 0 {
		return errors.New("building a Debian layer needs root")
	}
	const hint = "run: apt-get install mmdebstrap debian-archive-keyring"
	for _, program := range []string{"mmdebstrap", "apt-get", "dpkg-deb", "unshare"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("%s is not installed; %s", program, hint)
		}
	}
	if _, err := os.Stat(keyring); err != nil {
		return fmt.Errorf("%s is missing; %s", keyring, hint)
	}
	return nil
}

// hostExpiry is the host's own line on expired indexes, if it has one, as a machine behind a snapshot of the archive does.
func hostExpiry(ctx context.Context) (string, error) {
	return sandbox.Output("reading apt's settings", sandbox.Command(ctx, "apt-config", "dump", "Acquire::Check-Valid-Until"))
}

// apt is the host's apt, pointed at one root.
type apt struct {
	archive *Archive
	root    *sandbox.Root
	config  string
}

// packagesDir is where dpkg finds the shared downloads from inside the root.
const packagesDir = "/tmp/packages"

const aptConfig = `
Dir "%[1]s/";
Dir::Etc "%[2]s";
Dir::Etc::SourceList "%[4]s";
Dir::Etc::Trusted "` + keyring + `";
Dir::Log "%[2]s";
Dir::State "%[2]s";
Dir::State::status "%[1]s/var/lib/dpkg/status";
Dir::State::lists "%[3]s/lists";
Dir::Cache "%[2]s";
Dir::Cache::srcpkgcache "%[3]s/srcpkgcache.bin";
Dir::Cache::archives "%[1]s` + packagesDir + `";
DPkg::Chroot-Directory "%[1]s";
DPkg::Use-Pty "false";
APT::Install-Recommends "false";
APT::Sandbox::User "root";
APT::Update::Error-Mode "any";
Acquire::Languages "none";
Acquire::Retries "3";
Debug::NoLocking "true";
`

func (a *Archive) open(ctx context.Context, root *sandbox.Root, sources string) (*apt, error) {
	state := filepath.Join(root.Scratch, "apt")
	for _, dir := range []string{
		filepath.Join(a.dir, "lists", "partial"), filepath.Join(a.dir, "packages", "partial"),
		filepath.Join(state, "apt.conf.d"), filepath.Join(state, "preferences.d"),
	} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return nil, err
		}
	}
	if err := root.Bind(filepath.Join(a.dir, "packages"), packagesDir); err != nil {
		return nil, err
	}
	client := &apt{archive: a, root: root, config: filepath.Join(state, "config")}
	expiry, err := hostExpiry(ctx)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(client.config, append(fmt.Appendf(nil, aptConfig, root.Dir, state, a.dir, sources), expiry...), 0o644); err != nil {
		return nil, err
	}
	return client, client.exclusively(ctx, func() error {
		if a.updated.Load() {
			return nil
		}
		err := sandbox.Run("fetching Debian's package lists", client.command(ctx, "apt-get", "update"))
		a.updated.Store(err == nil)
		return err
	})
}

func (a *apt) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := a.root.HostCommand(ctx, args...)
	cmd.Env = append(cmd.Env, "APT_CONFIG="+a.config)
	return cmd
}

// exclusively guards writes to the shared downloads. Apt's own lock would fail
// instead of waiting, and would be held through whole installations.
func (a *apt) exclusively(ctx context.Context, work func() error) error {
	unlock, err := cache.Lock(ctx, filepath.Join(a.archive.dir, "lock"))
	if err != nil {
		return err
	}
	defer unlock()
	return work()
}
