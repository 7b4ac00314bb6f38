package node

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

const (
	bootStage      = "node-boot"
	superviseStage = "node-supervise"
	selfInNode     = "/usr/local/libexec/lab"
	logDirInNode   = "/var/log/lab"
)

// kubeletTunables are settings of the whole machine that the kubelet changes unless
// they read as it wants. The node sees these values, and the machine keeps its own.
var kubeletTunables = map[string]string{
	"kernel/keys/root_maxbytes": "25000000",
	"kernel/keys/root_maxkeys":  "1000000",
	"kernel/panic":              "10",
	"kernel/panic_on_oops":      "1",
	"vm/overcommit_memory":      "1",
	"vm/panic_on_oom":           "0",
}

// RunStage takes over if Start ran this process, and returns at once otherwise.
// A program that starts nodes calls it first thing in main.
func RunStage() {
	stages := map[string]func(config) error{bootStage: boot, superviseStage: supervise}
	if len(os.Args) != 3 || stages[os.Args[1]] == nil {
		return
	}
	// Anywhere else, a stage would rearrange the machine's own mounts and network.
	if os.Getpid() != 1 && (os.Getppid() != 1 || os.Args[0] != selfInNode) {
		log.Fatalf("%s is a stage of a starting node, not a command", os.Args[1])
	}
	var c config
	if err := json.Unmarshal([]byte(os.Args[2]), &c); err != nil {
		log.Fatal(err)
	}
	log.Fatal(stages[os.Args[1]](c))
}

// boot runs as the first process of the new namespaces, and becomes the node's init.
func boot(c config) error {
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return fmt.Errorf("detaching from the machine's mounts: %w", err)
	}
	if err := enterCgroups(c.Cgroups); err != nil {
		return err
	}
	if err := unix.Sethostname([]byte(c.Name)); err != nil {
		return err
	}
	unix.Umask(0o022)
	root := c.runPath("root")
	stages := []func(root string) error{c.mountRoot, c.mountKernel, c.mountState, c.addPrograms, c.writeFiles, c.joinCluster, pivotTo}
	program := []string{InitProgram, "--", selfInNode, superviseStage, os.Args[2]}
	if c.Plain {
		stages, program = []func(root string) error{c.mountRoot, c.mountHost, c.writeFiles, prepareSystemd, pivotTo}, []string{systemd}
	}
	for _, prepare := range stages {
		if err := prepare(root); err != nil {
			return err
		}
	}
	if err := setUpNetwork(context.Background()); err != nil {
		return err
	}
	// The variable tells systemd that the kernel and the devices are not its own.
	return unix.Exec(program[0], program, append(environment(), "container=lab"))
}

func (c config) mountRoot(root string) error {
	// Short relative names, since the options of an overlay cannot hold every path.
	if err := os.Chdir(c.runPath("")); err != nil {
		return err
	}
	if err := bind(c.RootTree, "lower"); err != nil {
		return err
	}
	for _, dir := range []string{"upper", "work"} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
	}
	return mountNew("overlay", root, "lowerdir=lower,upperdir=upper,workdir=work")
}

func (c config) mountKernel(root string) error {
	for _, m := range []struct{ kind, dir, options string }{
		{"proc", "proc", ""}, {"sysfs", "sys", ""}, {"tmpfs", "run", "mode=755"},
	} {
		if err := mountNew(m.kind, filepath.Join(root, m.dir), m.options); err != nil {
			return err
		}
	}
	if err := bind("/dev", filepath.Join(root, "dev")); err != nil {
		return err
	}
	if err := mountNew("tmpfs", filepath.Join(root, "dev/shm"), ""); err != nil {
		return err
	}
	for name, value := range kubeletTunables {
		mask := c.runPath(filepath.Base(name))
		if err := os.WriteFile(mask, []byte(value+"\n"), 0o644); err != nil {
			return err
		}
		if err := bind(mask, filepath.Join(root, "proc/sys", name)); err != nil {
			return err
		}
	}
	if err := mountModules(root); err != nil {
		return err
	}
	return mountCgroups(c.Cgroups, filepath.Join(root, cgroupRoot))
}

func mountModules(root string) error {
	modules := filepath.Join(root, "usr/lib/modules")
	if _, err := os.Stat("/lib/modules"); err == nil {
		return bind("/lib/modules", modules)
	}
	return os.MkdirAll(modules, 0o755)
}

// mountState gives the node plain directories where an overlay will not do, or where data outlives it.
func (c config) mountState(root string) error {
	for _, m := range []struct{ source, target string }{
		{c.runPath("var-lib"), "var/lib"},
		{filepath.Join(c.Dir, "containerd"), "var/lib/containerd"},
		{c.LogDir, logDirInNode},
	} {
		if err := os.MkdirAll(m.source, 0o755); err != nil {
			return err
		}
		if err := bind(m.source, filepath.Join(root, m.target)); err != nil {
			return err
		}
	}
	for _, dir := range []string{"run/lab", "run/netns", "var/lib/lab"} {
		if err := os.MkdirAll(filepath.Join(root, dir), 0o755); err != nil {
			return err
		}
	}
	return nil
}

func (c config) addPrograms(root string) error {
	for _, tool := range Tools {
		if err := bind(filepath.Join(c.ToolsDir, tool), filepath.Join(root, "usr/local/bin", tool)); err != nil {
			return err
		}
	}
	// A copy, so that the checkout can be rebuilt or removed under a running lab.
	return copyFile("/proc/self/exe", filepath.Join(root, selfInNode), 0o755)
}

func pivotTo(root string) error {
	if err := os.Chdir(root); err != nil {
		return err
	}
	// With both arguments the same, the old root lies on top of the new one until it is unmounted.
	if err := unix.PivotRoot(".", "."); err != nil {
		return fmt.Errorf("pivot_root: %w", err)
	}
	if err := unix.Unmount(".", unix.MNT_DETACH); err != nil {
		return fmt.Errorf("unmounting the machine's root: %w", err)
	}
	if err := os.Chdir("/"); err != nil {
		return err
	}
	// Pods with bidirectional mount propagation need this.
	return unix.Mount("", "/", "", unix.MS_REC|unix.MS_SHARED, "")
}

func mountNew(kind, dir, options string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := unix.Mount(kind, dir, kind, 0, options); err != nil {
		return fmt.Errorf("mounting %s on %s: %w", kind, dir, err)
	}
	return nil
}

// bind mounts a file or a directory on target, which it creates if need be.
func bind(source, target string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if _, missing := os.Stat(target); missing != nil {
		if info.IsDir() {
			err = os.MkdirAll(target, 0o755)
		} else {
			err = writeFile(target, nil, 0o644)
		}
		if err != nil {
			return err
		}
	}
	if err := unix.Mount(source, target, "", unix.MS_BIND|unix.MS_REC, ""); err != nil {
		return fmt.Errorf("mounting %s on %s: %w", source, target, err)
	}
	return nil
}

func copyFile(source, target string, mode fs.FileMode) error {
	content, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	return writeFile(target, content, mode)
}

func writeFile(path string, content []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, mode)
}
