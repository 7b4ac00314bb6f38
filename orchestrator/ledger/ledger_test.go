package ledger

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/lib-common/testenv/awkward"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

var start = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

func TestEveryStageComesBackFromItsSecret(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // Seeded, so that a failure repeats.
	types := []c5c3v1.RotationType{c5c3v1.RotateApplicationCredential, c5c3v1.RotateServicePassword}
	for _, text := range awkward.Texts(300) {
		data := map[string][]byte{PasswordKey: []byte(text), SecretKey: []byte(text + "s"), "note": []byte("a person's")}
		book, err := Parse(data)
		require.NoError(t, err)
		for range 8 {
			switch {
			case book.Previous != nil:
				book.Previous = nil
			case book.Next != nil:
				book.Promote(start)
			default:
				book.Begin(types[random.IntN(2)], "a", 1)
				book.Answer("a", text)
			}
			data = book.Over(data)
			read, err := Parse(data)
			require.NoError(t, err)
			require.Equal(t, book, read)
		}
		require.Equal(t, "a person's", string(data["note"]))
	}
}

func TestOnlyAnApplicationCredentialKeepsItsUser(t *testing.T) {
	book := Ledger{Current: Version{Password: "p", Secret: "s"}}
	book.Begin(c5c3v1.RotateApplicationCredential, "a", 0)
	assert.Equal(t, Version{Password: "p", Secret: book.Next.Secret}, book.Next.Version)
	assert.NotEqual(t, "s", book.Next.Secret)

	book.Begin(c5c3v1.RotateServicePassword, "a", 0)
	book.Promote(start)
	assert.Equal(t, 1, book.Current.Generation)
	assert.NotContains(t, []string{book.Current.Password, book.Current.Secret}, "p")
	assert.Equal(t, Version{Password: "p", Secret: "s"}, book.Previous.Version)
	assert.Equal(t, start, book.Rotated[c5c3v1.RotateApplicationCredential], "the new user has a new one")
}

func TestTheGracePeriodStartsWhenTheLastConsumerHasLeft(t *testing.T) {
	book := Ledger{Current: Version{Password: "p"}}
	book.Begin(c5c3v1.RotateDatabase, "a", 2)
	book.Promote(start)
	assert.Zero(t, book.Revocation())

	book.Previous.Unused = start.Add(time.Hour)
	assert.Equal(t, start.Add(49*time.Hour), book.Revocation())
	book.Begin(c5c3v1.RotateDatabase, "a", 2)
	assert.Equal(t, start.Add(time.Hour), book.Revocation())
}

func TestADamagedStateIsNamedAndNotQuoted(t *testing.T) {
	for _, state := range []string{`{"next": {"password": hunter2}}`, `{"current": {"generation": -1}}`, `[]`} {
		_, err := Parse(map[string][]byte{StateKey: []byte(state)})
		assert.EqualError(t, err, "its key rotation is damaged: restore it")
	}
}
