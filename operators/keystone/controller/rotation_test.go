package controller

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	keystonev1 "github.com/c5c3/c5c3/operators/keystone/api/v1alpha1"
)

func dayLongTokens(_, option string) (any, bool) { return 86400, option == "expiration" }

func TestEnoughKeysAreKeptByDefault(t *testing.T) {
	policy, err := newRotationPolicy(keystonev1.Fernet{RotationSchedule: "0 */8 * * *"}, dayLongTokens)
	require.NoError(t, err)
	assert.Equal(t, (24+48)/8+2, policy.keys)
}

func TestBadSchedulesAreRefused(t *testing.T) {
	for schedule, want := range map[string]string{
		"every day": "not a cron schedule", "0 0 30 2 *": "must fire", "* * * * *": "at most every 5m", "0,1 0 * * *": "at most every 5m",
	} {
		_, err := newRotationPolicy(keystonev1.Fernet{RotationSchedule: schedule}, dayLongTokens)
		assert.ErrorContains(t, err, want, schedule)
	}
}

func TestNoRotationInvalidatesALiveToken(t *testing.T) {
	policy, err := newRotationPolicy(keystonev1.Fernet{RotationSchedule: "0 */8 * * *"}, dayLongTokens)
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(7, 11))
	created := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	keys, past, now := newKeys(), history{}, created
	lastSealed := map[string]time.Time{}

	for turn := range 500 {
		// Some rotations are asked for, in bursts; the last ones follow the schedule.
		request := ""
		if turn < 450 && random.IntN(3) == 0 {
			request = strconv.Itoa(turn)
		}
		due := policy.due(past, created, request)
		require.False(t, due.Before(past.Rotated.Add(propagation)), "a pod may lack the staged key")
		if due.After(now) {
			now = due
		}

		primary, staged := keys[strconv.Itoa(slices.Max(sealingKeys(keys)))], keys[stagedKey]
		lastSealed[string(primary)] = now.Add(propagation)
		policy.rotate(keys, &past, now)
		require.Equal(t, staged, keys[strconv.Itoa(slices.Max(sealingKeys(keys)))], "the new primary key is one that every pod has")

		for key, sealed := range lastSealed {
			held := slices.ContainsFunc(slices.Collect(maps.Values(keys)), func(k []byte) bool { return string(k) == key })
			require.True(t, held || now.Sub(sealed) > policy.tokenLife, "turn %d dropped the key of a live token", turn)
		}
	}
	assert.LessOrEqual(t, len(keys), policy.keys+1, "old keys are dropped")
}
