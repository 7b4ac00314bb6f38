package charts

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnAssembledChartHoldsTheCurrentLibraryOnly(t *testing.T) {
	dir, target := t.TempDir(), t.TempDir()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS{
		"nova-operator/Chart.yaml":                    {Data: []byte("{name: nova-operator, dependencies: [{name: c5c3-library}]}")},
		"nova-operator/charts/c5c3-library-0.0.1.tgz": {},
		"c5c3-library/Chart.yaml":                     {Data: []byte("{name: c5c3-library}")},
	}))
	for range 2 {
		require.NoError(t, Assemble(dir, "nova-operator", target))
	}
	assert.FileExists(t, filepath.Join(target, "charts/c5c3-library/Chart.yaml"))
	assert.NoFileExists(t, filepath.Join(target, "charts/c5c3-library-0.0.1.tgz"))
}
