//go:build e2e

package suites

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/gophercloud/gophercloud/v2/openstack/identity/v3/tokens"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/e2e/internal/fixture"
)

func rotationKeepsTokens(t *testing.T) {
	const keystone = fixture.Cloud + "-keystone"
	api := component("keystone", "api")
	pods := podLives(t, fixture.Namespace, api)
	earlier := connect(t).Identity.Token()
	oldKey := signingKey(t, keystone, earlier)

	run(t, "kubectl", "annotate", keystones, keystone, "--namespace", fixture.Namespace, "--overwrite",
		"c5c3.io/rotate="+time.Now().Format(time.RFC3339))

	eventually(t, changeTimeout, func(context.Context) error {
		if signedWith(connect(t).Identity.Token(), oldKey) {
			return errors.New("new tokens are still signed with the old key")
		}
		return nil
	})
	valid, err := tokens.Validate(t.Context(), connect(t).Identity, earlier)
	require.NoError(t, err)
	assert.True(t, valid, "the token from before the rotation")
	// Keystone may have answered from its cache, so the key has to be there as well.
	signingKey(t, keystone, earlier)
	assert.Equal(t, pods, podLives(t, fixture.Namespace, api))
}

// signingKey returns the key that signed the token, from among the Keystone's Secrets.
func signingKey(t *testing.T, keystone, token string) []byte {
	t.Helper()
	for _, secret := range get[corev1.SecretList](t, fixture.Namespace, "secrets").Items {
		for _, value := range secret.Data {
			if strings.HasPrefix(secret.Name, keystone) && signedWith(token, value) {
				return value
			}
		}
	}
	require.FailNow(t, "no key in the Secrets of "+keystone+" signed the token")
	return nil
}

// signedWith checks a fernet token's HMAC, which uses the first half of the key.
func signedWith(token string, encodedKey []byte) bool {
	key, err := base64.URLEncoding.DecodeString(string(encodedKey))
	if err != nil || len(key) != 32 {
		return false
	}
	raw, err := base64.RawURLEncoding.DecodeString(token)
	if err != nil || len(raw) < sha256.Size {
		return false
	}
	signed, signature := raw[:len(raw)-sha256.Size], raw[len(raw)-sha256.Size:]
	mac := hmac.New(sha256.New, key[:16])
	mac.Write(signed)
	return hmac.Equal(mac.Sum(nil), signature)
}

func tokenLifetime(t *testing.T) time.Duration {
	t.Helper()
	login, ok := connect(t).Identity.GetAuthResult().(tokens.CreateResult)
	require.True(t, ok, "the login made a token")
	var token struct {
		IssuedAt  time.Time `json:"issued_at"`
		ExpiresAt time.Time `json:"expires_at"`
	}
	require.NoError(t, login.ExtractInto(&token))
	// Keystone reads its clock twice and drops the fractions, so the two may be a second apart.
	return token.ExpiresAt.Sub(token.IssuedAt).Round(5 * time.Second)
}
