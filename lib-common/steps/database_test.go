package steps

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/testenv/awkward"
)

func TestALoginStaysTextInTheClientsOptionFile(t *testing.T) {
	logins := regexp.MustCompile(`(?m)^(?:user|password)=(.*)$`)
	for _, text := range awkward.Texts(300) {
		options := logins.FindAllStringSubmatch(SQLClientFiles(probe.SQLServer{Username: text, Password: text})["client.cnf"], -1)
		require.Len(t, options, 2)
		for _, option := range options {
			// MariaDB reads the escapes of a quoted backslash and quote as Go does.
			read, err := strconv.Unquote(option[1])
			require.NoError(t, err, option[0])
			assert.Equal(t, text, read)
		}
	}
}
