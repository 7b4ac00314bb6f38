package probe

import (
	"encoding/json"
	"net"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// answerOnce returns a remote that gives one reply, or refuses connections if that is empty.
func answerOnce(t *testing.T, reply string) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	if reply == "" {
		require.NoError(t, listener.Close())
	}
	go func() {
		if connection, err := listener.Accept(); err == nil {
			_ = json.NewDecoder(connection).Decode(new(any))
			_, _ = connection.Write([]byte(reply))
			_ = connection.Close()
		}
	}()
	return "tcp:" + listener.Addr().String()
}

func TestTransactAsksTheNextMember(t *testing.T) {
	remotes := answerOnce(t, "") + "," + answerOnce(t, `{"error": "unknown database"}`) + "," +
		answerOnce(t, `{"result": [{"rows": [{"name": "a"}, {"name": "b"}]}]}`)
	names, err := Network{}.Transact(t.Context(), OVSDB{Remotes: remotes}, "OVN_Southbound", Select("Chassis", "name"))
	require.NoError(t, err)
	assert.Equal(t, []Row{{"name": "a"}, {"name": "b"}}, names)
}

func TestTransactNamesTheMemberThatFailed(t *testing.T) {
	remote := answerOnce(t, "")
	_, err := Network{}.Transact(t.Context(), OVSDB{Remotes: remote}, "OVN_Southbound", Select("Chassis", "name"))
	assert.EqualError(t, err, remote+": connect: connection refused")
}
