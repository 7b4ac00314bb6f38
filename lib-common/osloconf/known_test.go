package osloconf

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCheck(t *testing.T) {
	for _, test := range []struct {
		service, section, option string
		value                    any
		want                     string
	}{
		{"nova", "DEFAULT", "cpu_allocation_ratio", 8.5, ""},
		{"nova", "DEFAULT", "cpu_allocation_ratio", "", ""},
		{"nova", "DEFAULT", "debug", "Yes", ""},
		{"nova", "neutron", "application_credential_id", "a", ""},
		{"cinder", "a-back-end", "rbd_pool", "a", ""},
		{"horizon", "any", "thing", "a", ""},
		{"nova", "DEFAULT", "cpu_alocation_ratio", 8, "DEFAULT.cpu_alocation_ratio: unknown option; did you mean cpu_allocation_ratio?"},
		{"nova", "DEFAULT", "virt_type", "kvm", "DEFAULT.virt_type: unknown option; did you mean libvirt.virt_type?"},
		{"nova", "libvrt", "virt_type", "kvm", "libvrt: unknown section; did you mean libvirt?"},
		{"nova", "DEFAULT", "cpu_allocation_ratio", "a lot", "DEFAULT.cpu_allocation_ratio: must be a number"},
		{"nova", "DEFAULT", "cpu_allocation_ratio", -1, "DEFAULT.cpu_allocation_ratio: must be at least 0"},
		{"nova", "DEFAULT", "debug", "perhaps", "DEFAULT.debug: must be true or false"},
		{"nova", "database", "max_pool_size", 1.5, "database.max_pool_size: must be a whole number"},
		{"nova", "vnc", "novncproxy_port", 70000, "vnc.novncproxy_port: must be at most 65535"},
		{"nova", "libvirt", "virt_type", "xen", "libvirt.virt_type: must be one of kvm, lxc, parallels, qemu"},
	} {
		var found []string
		for _, finding := range KnownTo(test.service).Check(File{test.section: {test.option: test.value}}) {
			found = append(found, finding.String())
		}
		assert.Equal(t, test.want, strings.Join(found, "\n"), "%+v", test)
	}
}

func TestAnOldNameStillWorks(t *testing.T) {
	assert.Equal(t, []Finding{{Section: "DEFAULT", Option: "logfile", Message: "an old name: use DEFAULT.log_file", Deprecated: true}},
		KnownTo("keystone").Check(File{"DEFAULT": {"logfile": "a"}}))
}

func TestSecretOptionsAreKnown(t *testing.T) {
	assert.True(t, KnownTo("nova").IsSecret("database", "connection"))
	assert.True(t, KnownTo("nova").IsSecret("neutron", "password"))
	assert.False(t, KnownTo("nova").IsSecret("DEFAULT", "debug"))
}
