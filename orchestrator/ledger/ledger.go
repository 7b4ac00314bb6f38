// Package ledger keeps a credential, its successor and its predecessor in one Secret. Each stage of a rotation
// is then a single write, so an operator that is killed, or a Secret that is restored, goes on where it was.
package ledger

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"time"

	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
)

// The keys of the Secret.
const (
	PasswordKey = "password"
	SecretKey   = "applicationCredentialSecret"
	StateKey    = "rotation"
)

// Day is the unit of schedules and grace periods.
const Day = 24 * time.Hour

// Version is one set of a credential's values.
type Version struct {
	// Generation counts the users that have held it, and so names the user.
	Generation int    `json:"generation"`
	Password   string `json:"password,omitempty"`
	// Secret is that of the user's application credential, if it has one.
	Secret string `json:"secret,omitempty"`
}

// Change is a version on its way in or out.
type Change struct {
	Version
	Type c5c3v1.RotationType `json:"type"`
	// By names the CredentialRotation that began it.
	By        string `json:"by"`
	GraceDays int32  `json:"graceDays"`
	// Unused is when the last consumer had left a version that is on its way out.
	Unused time.Time `json:"unused,omitzero"`
}

// Ledger is the content of the Secret.
type Ledger struct {
	// Current is what consumers get. Its values stand under keys of their own, where a person can choose them.
	Current Version `json:"current"`
	// Next is being created, and Previous is not revoked yet.
	Next     *Change `json:"next,omitempty"`
	Previous *Change `json:"previous,omitempty"`

	Rotated map[c5c3v1.RotationType]time.Time `json:"rotated,omitempty"`
	// Requests holds the last value of each CredentialRotation's annotation that was acted on.
	Requests map[string]string `json:"requests,omitempty"`
}

// Parse reads a Secret's data.
func Parse(data map[string][]byte) (l Ledger, err error) {
	if text := data[StateKey]; len(text) > 0 {
		// The decoder's own words could quote a password.
		if json.Unmarshal(text, &l) != nil || l.Current.Generation < 0 {
			return Ledger{}, errors.New("its key " + StateKey + " is damaged: restore it")
		}
	}
	l.Current.Password, l.Current.Secret = string(data[PasswordKey]), string(data[SecretKey])
	return l, nil
}

// Over returns a Secret's data with the ledger in it, and any other keys as they were.
func (l Ledger) Over(data map[string][]byte) map[string][]byte {
	merged := map[string][]byte{}
	maps.Copy(merged, data)
	merged[PasswordKey] = []byte(l.Current.Password)
	if l.Current.Secret != "" {
		merged[SecretKey] = []byte(l.Current.Secret)
	}
	l.Current.Password, l.Current.Secret = "", ""
	merged[StateKey], _ = json.Marshal(l) // Texts, numbers, and times of this era.
	return merged
}

// Begin makes the next version. Only a new application credential can do without a new user.
func (l *Ledger) Begin(rotation c5c3v1.RotationType, by string, graceDays int32) {
	next := l.Current
	if rotation != c5c3v1.RotateApplicationCredential {
		next.Generation, next.Password = next.Generation+1, rand.Text()
	}
	if next.Secret != "" {
		next.Secret = rand.Text()
	}
	l.Next = &Change{Version: next, Type: rotation, By: by, GraceDays: graceDays}
}

// Promote hands the next version to the consumers. There must be no previous one.
func (l *Ledger) Promote(now time.Time) {
	old := *l.Next
	old.Version, l.Current = l.Current, old.Version
	l.Next, l.Previous = nil, &old

	if l.Rotated == nil {
		l.Rotated = map[c5c3v1.RotationType]time.Time{}
	}
	l.Rotated[old.Type] = now
	if l.Current.Secret != "" {
		l.Rotated[c5c3v1.RotateApplicationCredential] = now
	}
}

// Revocation is when the previous version may go. A further rotation ends its grace period, since it may need its user.
// The time is zero while a consumer may still have that version.
func (l Ledger) Revocation() time.Time {
	switch {
	case l.Previous == nil:
		return time.Time{}
	case l.Next != nil || l.Previous.Unused.IsZero():
		return l.Previous.Unused
	}
	return l.Previous.Unused.Add(time.Duration(l.Previous.GraceDays) * Day)
}

// Versions lists each version that may be valid.
func (l Ledger) Versions() []Version {
	versions := []Version{l.Current}
	for _, change := range []*Change{l.Next, l.Previous} {
		if change != nil {
			versions = append(versions, change.Version)
		}
	}
	return versions
}

// Answer records that a CredentialRotation's request was acted on.
func (l *Ledger) Answer(rotation, request string) {
	if l.Requests == nil {
		l.Requests = map[string]string{}
	}
	l.Requests[rotation] = request
}
