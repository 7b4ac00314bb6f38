//go:build e2e

package suites

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/e2e/internal/demo"
)

func barbicanKeepsSecrets(t *testing.T) {
	payload := rand.Text()
	reference := column(t, "Secret_href", "secret store --payload %s", payload)
	assert.Equal(t, payload, osc(t, "secret get --payload --format=value %s", reference))
	assert.NotContains(t, sql(t, "SELECT cypher_text FROM barbican.encrypted_data"), payload)

	order := column(t, "Order_href", "secret order create --algorithm aes --bit-length 256 key")
	awaitColumn(t, "Status", "ACTIVE", "secret order get %s", order)

	project := column(t, "id", "project create passing")
	osc(t, "role add --user admin --project passing member")
	osc(t, "--os-project-name passing secret store --payload %s", payload)
	const kept = "SELECT COUNT(*) FROM barbican.secrets s JOIN barbican.projects p ON p.id = s.project_id WHERE NOT s.deleted AND p.external_id = '%s'"
	require.Equal(t, "1", sql(t, kept, project))
	osc(t, "project delete passing")
	eventually(t, time.Minute, func(context.Context) error {
		if sql(t, kept, project) != "0" {
			return errors.New("the deleted project's secret is still there")
		}
		return nil
	})
}

// encryptedVolumeIsAttached has Cinder order the key, and Nova read it.
func encryptedVolumeIsAttached(t *testing.T) {
	osc(t, "volume type create --encryption-provider luks --encryption-cipher aes-xts-plain64 --encryption-key-size 256 --encryption-control-location front-end luks")
	t.Cleanup(func() { osc(t, "volume type delete luks") })
	id := column(t, "id", "volume create --type luks --size 1 sealed")
	t.Cleanup(func() {
		osc(t, "volume delete sealed")
		eventually(t, time.Minute, func(context.Context) error {
			if strings.Contains(column(t, "ID", "volume list"), id) {
				return errors.New("the volume is still there")
			}
			return nil
		})
	})
	awaitColumn(t, "status", "available", "volume show sealed")
	assert.Contains(t, column(t, "Secret_href", "secret list --limit 100"), sql(t, "SELECT encryption_key_id FROM cinder.volumes WHERE id = '%s'", id))

	osc(t, "server add volume %s sealed", demo.Name)
	awaitColumn(t, "status", "in-use", "volume show sealed")
	osc(t, "server remove volume %s sealed", demo.Name)
	awaitColumn(t, "status", "available", "volume show sealed")
}
