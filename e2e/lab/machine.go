package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/c5c3/c5c3/e2e/internal/command"
)

const (
	gib = 1 << 30
	// minMemory is a little under 8 GiB, of which the kernel keeps some for itself.
	minMemory   = 7 * gib
	minDiskCold = 15 * gib
	minDiskWarm = 4 * gib
)

// machine is what the lab asks about the computer that it runs on.
type machine struct {
	arch     string
	memory   uint64
	freeDisk uint64
	// dir is where the lab keeps its files.
	dir          string
	dirOnOverlay bool
	// warm means that an earlier run has left its images.
	warm bool
}

func requireRoot() error {
	if os.Geteuid() != 0 {
		return errors.New(`the lab needs root, to create namespaces and mounts; run it with: sudo env "PATH=$PATH" COMMAND`)
	}
	return nil
}

func (l *Lab) checkMachine() error {
	var system unix.Sysinfo_t
	if err := unix.Sysinfo(&system); err != nil {
		return err
	}
	var disk unix.Statfs_t
	if err := unix.Statfs(l.dir, &disk); err != nil {
		return fmt.Errorf("%s: %w", l.dir, err)
	}
	_, cold := os.Stat(filepath.Join(l.node.Dir, "containerd"))
	return machine{
		arch:         runtime.GOARCH,
		memory:       system.Totalram * uint64(system.Unit),
		freeDisk:     disk.Bavail * uint64(disk.Bsize),
		dir:          l.dir,
		dirOnOverlay: disk.Type == unix.OVERLAYFS_SUPER_MAGIC,
		warm:         cold == nil,
	}.check()
}

// check names everything that the machine lacks.
func (m machine) check() error {
	var lacks []string
	if m.arch != "amd64" {
		lacks = append(lacks, "it needs an amd64 processor, and this one is "+m.arch)
	}
	if m.memory < minMemory {
		lacks = append(lacks, fmt.Sprintf("it needs 8 GiB of memory, and there are %.1f", float64(m.memory)/gib))
	}
	minDisk := uint64(minDiskCold)
	if m.warm {
		minDisk = minDiskWarm
	}
	if m.freeDisk < minDisk {
		lacks = append(lacks, fmt.Sprintf("it needs %d GiB free in %s, and there are %.1f; free some, or set C5C3_CACHE to another directory",
			minDisk/gib, m.dir, float64(m.freeDisk)/gib))
	}
	if m.dirOnOverlay {
		lacks = append(lacks, m.dir+" is on overlayfs, which cannot hold containers; set C5C3_CACHE to a directory on a disk or a volume")
	}
	if len(lacks) == 0 {
		return nil
	}
	return fmt.Errorf("this machine cannot run the lab:\n  - %s", strings.Join(lacks, "\n  - "))
}

// prepareMachine installs the packages and loads the kernel modules that the machine lacks.
func prepareMachine(ctx context.Context, log io.Writer) error {
	for _, module := range []string{"br_netfilter", "overlay", "tun"} {
		// A kernel with these built in may have no modprobe. One that lacks them fails later, by name.
		if _, err := command.Output(ctx, command.Local{}, command.New("modprobe", module)); err != nil {
			note(log, "not loading %s: %v", module, err)
		}
	}

	var missing []string
	if _, err := exec.LookPath("mmdebstrap"); err != nil {
		missing = append(missing, "mmdebstrap")
	}
	if keyrings, _ := filepath.Glob("/usr/share/keyrings/debian-archive-keyring.*"); len(keyrings) == 0 {
		missing = append(missing, "debian-archive-keyring")
	}
	return installPackages(ctx, log, missing...)
}

func installBrowser(ctx context.Context, log io.Writer) error {
	if _, err := exec.LookPath("chromium"); err == nil {
		return nil
	}
	return installPackages(ctx, log, "chromium", "fonts-dejavu-core")
}

func installPackages(ctx context.Context, log io.Writer, missing ...string) error {
	if len(missing) == 0 {
		return nil
	}
	if _, err := exec.LookPath("apt-get"); err != nil {
		return fmt.Errorf("the lab needs Debian packages; install apt and %s", strings.Join(missing, " and "))
	}
	// One broken source fails the update, although the packages may be there to install.
	if err := command.Logged(ctx, command.Local{}, log, command.New("apt-get", "update")); err != nil {
		note(log, "%v", err)
	}
	return command.Logged(ctx, command.Local{}, log, command.Command{
		Args: append([]string{"apt-get", "install", "--yes", "--no-install-recommends"}, missing...),
		Env:  []string{"DEBIAN_FRONTEND=noninteractive"},
	})
}
