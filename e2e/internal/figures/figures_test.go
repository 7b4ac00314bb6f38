package figures

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheMedianIsWrittenAndJudged(t *testing.T) {
	dir := Dir(filepath.Join(t.TempDir(), "bin"))
	for _, seconds := range []float64{9, 0.504, 0.1} {
		require.NoError(t, dir.Record("keystone_seconds", seconds))
	}
	require.NoError(t, dir.Record("settled_writes", 1))

	text, err := os.ReadFile(filepath.Join(string(dir), "bench.json"))
	require.NoError(t, err)
	assert.JSONEq(t, `{"keystone_seconds": 0.5, "settled_writes": 1}`, string(text))
	var table strings.Builder
	require.NoError(t, dir.Print(&table))
	assert.Regexp(t, `keystone_seconds +0.5 +1 +true +\[9 0.5 0.1]`, table.String())
	assert.Regexp(t, `settled_writes +1 +0 +false`, table.String())
	assert.Regexp(t, `drift_ms +500 +none`, table.String())
}

func TestPercentile(t *testing.T) {
	var values []float64
	for i := 100; i > 0; i-- {
		values = append(values, float64(i))
	}
	assert.InDelta(t, 95, Percentile(values, 95), 0)
	assert.InDelta(t, 100, Percentile(values[:1], 95), 0)
}
