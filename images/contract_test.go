//go:build e2e

package images

import (
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const operatorUser = "999:999"

func debianImages(b *Builder) (names []string) {
	for _, name := range b.Names() {
		if b.definitions[name].GoPackage == "" {
			names = append(names, name)
		}
	}
	return names
}

func TestChecksPassAsAnyUserOnAReadOnlyRoot(t *testing.T) {
	b := realBuilder(t)
	for _, name := range debianImages(b) {
		t.Run(name, func(t *testing.T) {
			require.NotEmpty(t, b.definitions[name].Checks, "the definition has no checks")
			c := newContainer(t, name, anyUser)
			for _, check := range b.definitions[name].Checks {
				_, err := c.run(check...)
				assert.NoError(t, err, "%q", check)
			}
		})
	}
}

func TestImagesHoldNothingOfTheHostAndNoStockSettings(t *testing.T) {
	b := realBuilder(t)
	for _, name := range debianImages(b) {
		t.Run(name, func(t *testing.T) {
			c := newContainer(t, name, anyUser)
			assert.Empty(t, c.output("cat", "/etc/resolv.conf", "/etc/hostname"))
			for _, pattern := range []string{
				"etc/apt/*.list", "etc/machine-id", "etc/ssl/private/*", "usr/local/share/ca-certificates/*",
				"var/lib/mysql/*", "var/lib/rabbitmq/.erlang.cookie", "var/lib/openvswitch/*", "etc/openvswitch/system-id.conf",
				"etc/*/policy.d", "etc/" + name + "/" + name + "*.conf", "etc/libvirt/qemu/networks/*",
			} {
				c.must(func() error {
					matches, err := fs.Glob(os.DirFS(c.root.Dir), pattern)
					assert.Empty(t, matches)
					return err
				})
			}
		})
	}
}

func TestUWSGIServesPythonWithoutAPluginFlag(t *testing.T) {
	c := newContainer(t, "placement", anyUser)
	c.start("uwsgi", "--http-socket", "127.0.0.1:8000", "--master", "--need-app", "--module", "wsgiref.simple_server:demo_app")
	assert.Contains(t, c.exchange("8000", "GET / HTTP/1.0\r\n\r\n"), "Hello world!")
}

func TestABrokenTLSConnectionDoesNotFailAnother(t *testing.T) {
	script, err := os.ReadFile("testdata/broken_neighbour.py")
	require.NoError(t, err)
	assert.Equal(t, "BrokenPipeError\nSSLWantReadError\n", newContainer(t, "placement", anyUser).output("python3", "-c", string(script)))
}

func TestAnRPCCallDoesNotSleepPastAQuickReply(t *testing.T) {
	script, err := os.ReadFile("testdata/first_pause.py")
	require.NoError(t, err)
	milliseconds, err := strconv.Atoi(newContainer(t, "nova", anyUser).output("python3", "-c", string(script)))
	require.NoError(t, err)
	assert.Less(t, milliseconds, 100)
}

func TestMemcachedStoresAValue(t *testing.T) {
	c := newContainer(t, "memcached", anyUser)
	c.start("memcached")
	assert.Contains(t, c.exchange("11211", "set k 0 0 5\r\nhello\r\nget k\r\nquit\r\n"), "VALUE k 0 5\r\nhello")
}

func newMariaDB(t *testing.T, env ...string) (c *container, data string) {
	t.Helper()
	c = newContainer(t, "mariadb", operatorUser)
	c.env = append(c.env, env...)
	c.volume("/run/mysqld", nil)
	c.volume("/etc/mysql/conf.d", map[string]string{"0-default.cnf": "[mariadb]\nskip-name-resolve\nmax_connections = 321\n"})
	return c, c.volume("/var/lib/mysql", nil)
}

// query logs in the way that the operator's probe does.
func query(c *container, clientFlags, statement string) string {
	c.t.Helper()
	return c.output("bash", "-c", `mariadb -u root -p"${MARIADB_ROOT_PASSWORD}" --skip-column-names `+clientFlags+` -e "$0" 2>/dev/null`, statement)
}

func TestMariaDBTakesAnyRootPassword(t *testing.T) {
	for _, password := range []string{"a$b${c}$$", "p@:/#%41,+", "-x", "it's \"q\" \\ `ü`;\nend"} {
		t.Run(fmt.Sprintf("%q", password), func(t *testing.T) {
			c, _ := newMariaDB(t, "MARIADB_ROOT_PASSWORD="+password, "MYSQL_INITDB_SKIP_TZINFO=1")
			server := c.start("docker-entrypoint.sh")
			assert.Equal(t, "root@localhost\t321\n", query(c, "", "SELECT CURRENT_USER(), @@max_connections"))
			assert.Equal(t, "root@%\n", query(c, "-h 127.0.0.1", "SELECT CURRENT_USER()"))
			_, err := c.run("mariadb", "-u", "root", "-h", "127.0.0.1", "-e", "SELECT 1")
			require.ErrorContains(t, err, "Access denied")
			assert.NotContains(t, server.log(), password)
		})
	}
}

func TestMariaDBRedoesAnInterruptedInitialisationAndThenKeepsItsData(t *testing.T) {
	c, data := newMariaDB(t, "MARIADB_ROOT_PASSWORD=secret")
	for _, name := range []string{".initialising", "ibdata1"} {
		require.NoError(t, os.WriteFile(filepath.Join(data, name), []byte("torn"), 0o644))
		require.NoError(t, os.Chown(filepath.Join(data, name), 999, 999))
	}
	server := c.start("docker-entrypoint.sh", "--default-time-zone=Europe/Berlin")
	query(c, "", "CREATE DATABASE kept; SHUTDOWN")
	<-server.exited

	c.start("docker-entrypoint.sh")
	assert.Contains(t, query(c, "", "SHOW DATABASES"), "kept")
}

func TestMariaDBRefusesToStartWithoutARootPassword(t *testing.T) {
	c, _ := newMariaDB(t)
	_, err := c.run("docker-entrypoint.sh")
	assert.ErrorContains(t, err, "MARIADB_ROOT_PASSWORD is not set")
}

func TestRabbitMQAcceptsTheOperatorsSettings(t *testing.T) {
	c := newContainer(t, "rabbitmq", operatorUser)
	c.volume("/var/lib/rabbitmq", nil)
	c.volume("/etc/rabbitmq/conf.d", map[string]string{
		"10-operatorDefaults.conf": "cluster_formation.k8s.host = kubernetes.default\nqueue_master_locator = min-masters\n" +
			"cluster_formation.randomized_startup_delay_range.min            = 0\n" +
			"cluster_formation.randomized_startup_delay_range.max = 60\n",
		"11-default_user.conf": "default_user = admin\ndefault_pass = -x\n",
	})
	c.volume("/tmp/operator", map[string]string{"enabled_plugins": "[rabbitmq_peer_discovery_k8s,rabbitmq_prometheus,rabbitmq_management]."})
	c.env = append(c.env, "RABBITMQ_NODENAME=rabbit@localhost", "RABBITMQ_ENABLED_PLUGINS_FILE=/tmp/operator/enabled_plugins")
	c.start("start-rabbitmq")

	c.dial("5672")
	login := base64.StdEncoding.EncodeToString([]byte("admin:-x"))
	assert.Contains(t, c.exchange("15672", "GET /api/whoami HTTP/1.0\r\nAuthorization: Basic "+login+"\r\n\r\n"), `"administrator"`)
}

func TestGuestBootsOnTheComputeImage(t *testing.T) {
	disk, err := realBuilder(t).Guest(t.Context())
	require.NoError(t, err)
	c := newContainer(t, "nova-compute", anyUser)
	c.must(func() error { return c.root.Bind(filepath.Dir(disk), "/tmp/guest") })
	c.volume("/tmp/drive/openstack/latest", map[string]string{"meta_data.json": `{"uuid": "1", "hostname": "vm1.novalocal", "name": "vm1"}`})
	c.output("genisoimage", "-quiet", "-r", "-V", "config-2", "-o", "/tmp/drive.iso", "/tmp/drive")

	qemu := c.start("qemu-system-x86_64", "-accel", "tcg", "-m", "256", "-display", "none", "-serial", "stdio",
		"-drive", "if=virtio,format=raw,readonly=on,file=/tmp/guest/"+filepath.Base(disk), "-cdrom", "/tmp/drive.iso",
		"-nic", "user,model=virtio,restrict=on,hostfwd=tcp:127.0.0.1:8080-:80", "-monitor", "tcp:127.0.0.1:4444,server,nowait")
	for _, line := range []string{"c5c3-guest: address 10.0.2.15 from DHCP", "c5c3-guest: hostname vm1 from"} {
		require.Eventually(t, func() bool { return strings.Contains(qemu.log(), line) }, startTimeout, pollInterval, line)
	}

	status := c.exchange("8080", "GET / HTTP/1.0\r\n\r\n")
	require.Regexp(t, `boot [0-9a-f-]{36}\nuptime \d+`, status)
	t.Log(status)
	assert.Equal(t, 1, strings.Count(qemu.log(), "c5c3-guest: "+status[strings.Index(status, "boot "):strings.Index(status, "\nuptime")]))

	_, err = io.WriteString(c.dial("4444"), "system_powerdown\n")
	require.NoError(t, err)
	require.Eventually(t, qemu.hasExited, startTimeout, pollInterval)
	assert.Contains(t, qemu.log(), "c5c3-guest: powering off")
}
