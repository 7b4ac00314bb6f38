package debian

import (
	"context"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/c5c3/c5c3/images/internal/definition"
	"github.com/c5c3/c5c3/images/internal/sandbox"
)

const superuser = "0:0"

// leftovers are of no use in an image. Some identify the build or hold generated secrets.
var leftovers = []string{
	"/etc/machine-id", "/var/lib/dbus/machine-id", "/etc/ssh/ssh_host_*", "/etc/ssl/private/*",
	"/var/cache/debconf/*-old", "/var/cache/ldconfig/aux-cache", "/var/lib/dpkg/*-old", "/var/log/*.log",
}

// Install applies a definition to root. Sources is the file that Bootstrap wrote.
func (a *Archive) Install(ctx context.Context, root *sandbox.Root, sources string, def *definition.Definition, files map[string]definition.File) error {
	client, err := a.open(ctx, root, sources)
	if err != nil {
		return err
	}
	for _, step := range []func() error{
		func() error { return addUsers(ctx, root, def.Users) },
		func() error { return client.omit(ctx, def.Name, def.Omit) },
		func() error { return client.install(ctx, def.Packages) },
		func() error { return client.extract(ctx, def.Extract) },
		func() error { return removeMatches(root.Dir, slices.Concat(leftovers, def.Remove)) },
		func() error { return addFiles(root.Dir, &def.Contents, files) },
		func() error { return runInside(ctx, root, def.Run) },
		func() error { return compilePython(ctx, root) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func addUsers(ctx context.Context, root *sandbox.Root, users map[string]int) error {
	for _, name := range slices.Sorted(maps.Keys(users)) {
		id := strconv.Itoa(users[name])
		if err := runInside(ctx, root, []string{"groupadd", "--system", "--gid", id, name}); err != nil {
			return err
		}
		useradd := []string{"useradd", "--system", "--uid", id, "--gid", id, "--home-dir", "/var/lib/" + name, "--shell", "/usr/sbin/nologin", name}
		if err := runInside(ctx, root, useradd); err != nil {
			return err
		}
	}
	return nil
}

func (a *apt) install(ctx context.Context, packages []string) error {
	if len(packages) == 0 {
		return nil
	}
	install := append([]string{"apt-get", "install", "--yes", "--quiet"}, packages...)
	err := a.exclusively(ctx, func() error {
		return sandbox.Run("downloading packages", a.command(ctx, slices.Concat(install, []string{"--download-only"})...))
	})
	if err != nil {
		return err
	}
	return sandbox.Run("installing packages", a.command(ctx, install...))
}

// compilePython writes the .pyc files that a read-only container could not.
func compilePython(ctx context.Context, root *sandbox.Root) error {
	if _, err := os.Lstat(root.Path("/usr/bin/python3")); os.IsNotExist(err) {
		return nil
	}
	return runInside(ctx, root, []string{"python3", "-W", "ignore", "-m", "compileall", "-q", "/usr/lib/python3/dist-packages"})
}

func runInside(ctx context.Context, root *sandbox.Root, args []string) error {
	if len(args) == 0 {
		return nil
	}
	return sandbox.Run("running "+args[0], root.Command(ctx, superuser, args...))
}
