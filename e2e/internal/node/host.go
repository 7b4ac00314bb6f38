package node

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// HostPackages are the Debian packages of a plain host's root tree.
var HostPackages = []string{"crun", "dbus", "iproute2", "openssh-server", "podman", "procps", "python3", "sudo", "systemd"}

const systemd = "/usr/lib/systemd/systemd"

// mountHost keeps the machine's settings and devices from systemd, which would take charge of them.
func (c config) mountHost(root string) error {
	for _, m := range []struct{ kind, dir, options string }{
		{"proc", "proc", ""}, {"sysfs", "sys", ""}, {"cgroup2", cgroupRoot, ""}, {"tmpfs", "run", "mode=755"},
		{"tmpfs", "dev", "mode=755"}, {"devpts", "dev/pts", "newinstance,ptmxmode=666,mode=620,gid=5"},
	} {
		if err := mountNew(m.kind, filepath.Join(root, m.dir), m.options); err != nil {
			return err
		}
	}
	for _, name := range []string{"full", "kvm", "net/tun", "null", "random", "tty", "urandom", "vhost-net", "zero"} {
		var device unix.Stat_t
		if unix.Stat("/dev/"+name, &device) != nil {
			continue
		}
		path := filepath.Join(root, "dev", name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), unix.Mknod(path, device.Mode, int(device.Rdev)), os.Chmod(path, 0o666)); err != nil {
			return fmt.Errorf("making %s: %w", path, err)
		}
	}
	if err := os.Symlink("pts/ptmx", filepath.Join(root, "dev/ptmx")); err != nil {
		return err
	}
	store := filepath.Join(c.Dir, "containers")
	if err := os.MkdirAll(store, 0o700); err != nil {
		return err
	}
	settings := filepath.Join(root, "proc/sys")
	for _, m := range []struct{ source, target string }{
		{store, filepath.Join(root, "var/lib/containers")}, {c.LogDir, filepath.Join(root, logDirInNode)},
		{settings + "/net", settings + "/net"}, {settings, settings},
	} {
		if err := bind(m.source, m.target); err != nil {
			return err
		}
	}
	for _, dir := range []string{settings, filepath.Join(root, "sys")} {
		if err := unix.Mount("", dir, "", unix.MS_BIND|unix.MS_REMOUNT|unix.MS_RDONLY, ""); err != nil {
			return fmt.Errorf("making %s read-only: %w", dir, err)
		}
	}
	return mountModules(root)
}

// prepareSystemd masks the units that act on the whole machine, or on a terminal.
func prepareSystemd(root string) error {
	for _, unit := range []string{
		"console-getty.service", "getty.target", "proc-sys-fs-binfmt_misc.automount", "systemd-binfmt.service",
		"systemd-modules-load.service", "systemd-pstore.service", "systemd-sysctl.service", "timers.target",
	} {
		if err := os.Symlink(os.DevNull, filepath.Join(root, "etc/systemd/system", unit)); err != nil {
			return err
		}
	}
	return nil
}
