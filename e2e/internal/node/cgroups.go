package node

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

const cgroupRoot = "/sys/fs/cgroup"

// cgroup is the node's group in one hierarchy. The node sees it as that
// hierarchy's root, so whatever a pod creates is found and removed below it.
type cgroup struct {
	// Controllers is empty on cgroup v2.
	Controllers string
	Path        string
}

func (n Node) planCgroups() ([]cgroup, error) {
	id := sha256.Sum256([]byte(n.Dir))
	name := fmt.Sprintf("c5c3-%s-%x", n.Name, id[:4])
	var root unix.Statfs_t
	if err := unix.Statfs(cgroupRoot, &root); err != nil {
		return nil, fmt.Errorf("%s: %w", cgroupRoot, err)
	}
	if root.Type == unix.CGROUP2_SUPER_MAGIC {
		// The caller's own group has processes, so on v2 it cannot pass controllers on.
		return []cgroup{{Path: filepath.Join(cgroupRoot, name)}}, nil
	}
	if n.Plain {
		// systemd runs on v2 alone, and can do without controllers.
		const unified = cgroupRoot + "/unified"
		if unix.Statfs(unified, &root) != nil || root.Type != unix.CGROUP2_SUPER_MAGIC {
			return nil, fmt.Errorf("a host with systemd needs cgroup v2 at %s or %s", cgroupRoot, unified)
		}
		return []cgroup{{Path: filepath.Join(unified, name)}}, nil
	}
	membership, err := os.ReadFile("/proc/self/cgroup")
	if err != nil {
		return nil, err
	}
	return v1Cgroups(cgroupRoot, string(membership), name), nil
}

// v1Cgroups places a group below the caller's own in every mounted hierarchy, so that the caller's limits hold.
func v1Cgroups(root, membership, name string) []cgroup {
	var groups []cgroup
	for line := range strings.Lines(membership) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) != 3 || fields[1] == "" {
			continue
		}
		group := cgroup{Controllers: fields[1]}
		hierarchy := filepath.Join(root, group.dirName())
		// A container may have its own group mounted as the root.
		for _, parent := range []string{filepath.Join(hierarchy, fields[2]), hierarchy} {
			if _, err := os.Stat(parent); err == nil {
				group.Path = filepath.Join(parent, name)
				groups = append(groups, group)
				break
			}
		}
	}
	return groups
}

func (g cgroup) isV2() bool {
	return g.Controllers == ""
}

func (g cgroup) has(controller string) bool {
	return slices.Contains(strings.Split(g.Controllers, ","), controller)
}

func (g cgroup) dirName() string {
	return strings.TrimPrefix(g.Controllers, "name=")
}

// createAndJoin makes dir, which is the group or one below it, and moves this process there.
func (g cgroup) createAndJoin(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if g.has("cpuset") {
		// A new v1 cpuset is empty, and takes no process until it is filled.
		for _, file := range []string{"cpuset.cpus", "cpuset.mems"} {
			if err := copyFile(filepath.Join(dir, "..", file), filepath.Join(dir, file), 0o644); err != nil {
				return err
			}
		}
	}
	return os.WriteFile(filepath.Join(dir, "cgroup.procs"), []byte("0"), 0o644)
}

// enterCgroups gives the calling thread a cgroup namespace whose roots are the groups.
func enterCgroups(groups []cgroup) error {
	for _, g := range groups {
		if err := g.createAndJoin(g.Path); err != nil {
			return err
		}
	}
	if err := unix.Unshare(unix.CLONE_NEWCGROUP); err != nil {
		return fmt.Errorf("creating a cgroup namespace: %w", err)
	}
	for _, g := range groups {
		// On v2, a group that passes controllers on may hold no process itself.
		if err := g.createAndJoin(filepath.Join(g.Path, "daemons")); err != nil {
			return err
		}
		if err := g.configure(); err != nil {
			return err
		}
	}
	return nil
}

// configure weighs the node as eight processes: as one, a compiler beside it would make its probes fail.
func (g cgroup) configure() error {
	if g.has("cpu") {
		return os.WriteFile(filepath.Join(g.Path, "cpu.shares"), []byte("8192"), 0o644)
	}
	if !g.isV2() {
		return nil
	}
	for _, dir := range []string{filepath.Dir(g.Path), g.Path} {
		available, err := os.ReadFile(filepath.Join(dir, "cgroup.controllers"))
		if err != nil {
			return err
		}
		for controller := range strings.FieldsSeq(string(available)) {
			if err := os.WriteFile(filepath.Join(dir, "cgroup.subtree_control"), []byte("+"+controller), 0o644); err != nil {
				return fmt.Errorf("enabling the %s controller: %w", controller, err)
			}
		}
	}
	weight := filepath.Join(g.Path, "cpu.weight")
	if _, err := os.Stat(weight); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return os.WriteFile(weight, []byte("800"), 0o644)
}

// mountCgroups mounts the hierarchies at dir, as the cgroup namespace shows them.
func mountCgroups(groups []cgroup, dir string) error {
	if len(groups) == 1 && groups[0].isV2() {
		return mountNew("cgroup2", dir, "")
	}
	if err := mountNew("tmpfs", dir, "mode=755"); err != nil {
		return err
	}
	for _, g := range groups {
		options := g.Controllers
		if strings.HasPrefix(options, "name=") {
			options = "none," + options
		}
		if err := mountNew("cgroup", filepath.Join(dir, g.dirName()), options); err != nil {
			return err
		}
		if controllers := strings.Split(g.dirName(), ","); len(controllers) > 1 {
			for _, controller := range controllers {
				if err := os.Symlink(g.dirName(), filepath.Join(dir, controller)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func removeCgroups(groups []cgroup) error {
	var errs []error
	for _, g := range groups {
		errs = append(errs, removeCgroupTree(g.Path))
	}
	return errors.Join(errs...)
}

// removeCgroupTree removes directories only: a group's files cannot be unlinked, and go with it.
func removeCgroupTree(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.IsDir() {
			if err := removeCgroupTree(filepath.Join(dir, entry.Name())); err != nil {
				return err
			}
		}
	}
	return os.Remove(dir)
}
