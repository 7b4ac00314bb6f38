package node

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/command"
)

func TestV1CgroupsNestBelowTheCallersOwn(t *testing.T) {
	root := t.TempDir()
	for _, dir := range []string{"memory/user.slice", "cpu,cpuacct", "systemd"} {
		require.NoError(t, os.MkdirAll(filepath.Join(root, dir), 0o755))
	}
	membership := "4:memory:/user.slice\n3:cpu,cpuacct:/docker/abc\n2:rdma:/\n1:name=systemd:/\n0::/\n"

	assert.Equal(t, []cgroup{
		{Controllers: "memory", Path: root + "/memory/user.slice/lab"},
		{Controllers: "cpu,cpuacct", Path: root + "/cpu,cpuacct/lab"},
		{Controllers: "name=systemd", Path: root + "/systemd/lab"},
	}, v1Cgroups(root, membership, "lab"))
}

func TestRemovingCgroupsTakesWhatPodsCreated(t *testing.T) {
	group := filepath.Join(t.TempDir(), "lab")
	require.NoError(t, os.MkdirAll(filepath.Join(group, "c5c3-guests", "qemu"), 0o755))

	require.NoError(t, removeCgroups([]cgroup{{Path: group}, {Path: group + "-never-made"}}))
	assert.NoDirExists(t, group)
}

func TestReusedProcessNumberIsNotTheNode(t *testing.T) {
	n := Node{Dir: t.TempDir()}
	identity, err := processIdentity(os.Getpid())
	require.NoError(t, err)
	require.NoError(t, writeFile(n.runPath("init"), []byte(identity), 0o600))
	assert.True(t, n.Running())

	fields := strings.SplitN(identity, " ", 3)
	fields[1] += "0"
	require.NoError(t, writeFile(n.runPath("init"), []byte(strings.Join(fields, " ")), 0o600))
	assert.False(t, n.Running())
}

func TestCommandNeverRunsOutsideAStoppedNode(t *testing.T) {
	trace := filepath.Join(t.TempDir(), "ran")
	err := Node{Dir: t.TempDir()}.Run(t.Context(), command.New("touch", trace))
	require.Error(t, err)
	assert.NoFileExists(t, trace)
}

func TestSharedDirectoriesNeverHideTheNodesOwn(t *testing.T) {
	for _, dir := range []string{"/", "/etc", "/usr", "/usr/local", "/var/lib"} {
		assert.True(t, hidesNodeFiles(dir), dir)
	}
	for _, dir := range []string{"/tmp", "/root", "/home/me/c5c3", "/usr/local/src/c5c3", "/var/lib/l"} {
		assert.False(t, hidesNodeFiles(dir), dir)
	}
}

func TestFilesAreWrittenInsideTheRoot(t *testing.T) {
	root, outside := t.TempDir(), filepath.Join(t.TempDir(), "resolv.conf")
	require.NoError(t, os.Mkdir(filepath.Join(root, "etc"), 0o755))
	require.NoError(t, os.Symlink(outside, filepath.Join(root, "etc", "resolv.conf")))

	require.NoError(t, config{Node: Node{Name: "node2", Address: "10.200.0.2"}}.writeFiles(root))

	assert.NoFileExists(t, outside)
	resolver, err := os.ReadFile(filepath.Join(root, "etc", "resolv.conf"))
	require.NoError(t, err)
	assert.Contains(t, string(resolver), "nameserver 10.200.0.2\n")
}
