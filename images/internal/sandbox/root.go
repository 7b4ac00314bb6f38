package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// Root is a mounted overlay with an empty /tmp. It may be used only on the
// goroutine that Enter hands it to.
type Root struct {
	// Dir is where the overlay is mounted.
	Dir string
	// Scratch is a directory outside the overlay that is deleted with it.
	Scratch string
}

// Enter mounts upper over the lower trees, given base first, and calls work.
// What work changes stays in upper.
func Enter(lower []string, upper string, work func(*Root) error) error {
	scratch := upper + ".scratch"
	root := &Root{Dir: filepath.Join(scratch, "root"), Scratch: scratch}
	err := inMountNamespace(func() error {
		if err := root.mountOverlay(lower, upper); err != nil {
			return err
		}
		err := unix.Mount("tmpfs", root.Path("/tmp"), "tmpfs", 0, "mode=1777")
		if err == nil {
			err = work(root)
		}
		return errors.Join(err, os.NewSyscallError("umount", unix.Unmount(root.Dir, unix.MNT_DETACH)))
	})
	return errors.Join(err, os.RemoveAll(scratch))
}

func (r *Root) mountOverlay(lower []string, upper string) error {
	work := filepath.Join(r.Scratch, "work")
	for _, dir := range []string{upper, work, r.Dir} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
	}
	escape := strings.NewReplacer(`\`, `\\`, ",", `\,`, ":", `\:`).Replace
	var topFirst []string
	for _, dir := range slices.Backward(lower) {
		topFirst = append(topFirst, escape(dir))
	}
	// Redirects and metadata-only copies have no form in an image layer.
	options := fmt.Sprintf("lowerdir=%s,upperdir=%s,workdir=%s,index=off,redirect_dir=off,metacopy=off,volatile",
		strings.Join(topFirst, ":"), escape(upper), escape(work))
	if err := unix.Mount("overlay", r.Dir, "overlay", 0, options); err != nil {
		return fmt.Errorf("mounting an overlay on %s (set C5C3_CACHE to a directory on ext4, XFS or Btrfs): %w", upper, err)
	}
	return nil
}

// Path returns where a path of the image is on the host.
func (r *Root) Path(inside string) string { return filepath.Join(r.Dir, inside) }

// Bind makes a host directory appear inside the root.
func (r *Root) Bind(source, inside string) error {
	if err := os.MkdirAll(r.Path(inside), 0o755); err != nil {
		return err
	}
	return os.NewSyscallError("mount "+inside, unix.Mount(source, r.Path(inside), "", unix.MS_BIND, ""))
}

// MakeReadOnly leaves only /tmp and what was bound writable.
func (r *Root) MakeReadOnly() error {
	return os.NewSyscallError("remount", unix.Mount("", r.Dir, "", unix.MS_REMOUNT|unix.MS_BIND|unix.MS_RDONLY, ""))
}

// Command runs a program of the image as user ("UID:GID"), without a network.
func (r *Root) Command(ctx context.Context, user string, args ...string) *exec.Cmd {
	chroot := []string{"chroot", "--userspec=" + user, r.Dir}
	return isolated(ctx, []string{"--net", "--mount-proc=" + r.Path("/proc")}, slices.Concat(chroot, args))
}

// HostCommand runs a program of the host that enters the root by itself.
func (r *Root) HostCommand(ctx context.Context, args ...string) *exec.Cmd {
	return isolated(ctx, []string{"--mount-proc=" + r.Path("/proc")}, args)
}
