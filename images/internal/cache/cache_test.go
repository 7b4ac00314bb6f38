package cache

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func writeResult(dir string) error { return os.WriteFile(filepath.Join(dir, "result"), nil, 0o644) }

func TestConcurrentCallersFillAnEntryOnce(t *testing.T) {
	dir := t.TempDir()
	var fills atomic.Int32
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			entry, err := New(dir).Get(t.Context(), "key", func(dir string) error {
				fills.Add(1)
				time.Sleep(20 * time.Millisecond)
				return writeResult(dir)
			})
			assert.NoError(t, err)
			assert.FileExists(t, filepath.Join(entry, "result"))
		})
	}
	callers.Wait()
	assert.EqualValues(t, 1, fills.Load())
}

func TestAFailedFillLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	failure := errors.New("disk on fire")
	_, err := New(dir).Get(t.Context(), "key", func(dir string) error { return errors.Join(writeResult(dir), failure) })
	require.ErrorIs(t, err, failure)
	left, err := filepath.Glob(filepath.Join(dir, "key*"))
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestWhatAKilledProcessLeftIsDiscarded(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "key.partial", "torn"), 0o755))
	entry, err := New(dir).Get(t.Context(), "key", writeResult)
	require.NoError(t, err)
	assert.FileExists(t, filepath.Join(entry, "result"))
	assert.NoDirExists(t, filepath.Join(entry, "torn"))
}

func TestPruneKeepsWhatIsInUseAndOtherLabels(t *testing.T) {
	dir := t.TempDir()
	cache, longAgo := New(dir), time.Now().Add(-2*time.Hour)
	for _, key := range []string{"a-unused", "a-used", "b-unused"} {
		entry, err := cache.Get(t.Context(), key, writeResult)
		require.NoError(t, err)
		require.NoError(t, os.Chtimes(entry, longAgo, longAgo))
	}
	_, err := cache.Get(t.Context(), "a-used", writeResult)
	require.NoError(t, err)

	require.NoError(t, cache.Prune("a", time.Hour))
	left, err := filepath.Glob(filepath.Join(dir, "?-*"))
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join(dir, "a-used"), filepath.Join(dir, "b-unused")}, left)
}

func TestWaitingForALockCanBeCancelled(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	unlock, err := Lock(t.Context(), path)
	require.NoError(t, err)
	defer unlock()
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	_, err = Lock(ctx, path)
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestDefaultDir(t *testing.T) {
	for _, c := range []struct{ cache, xdg, want string }{
		{"/c", "/x", "/c/images"},
		{"", "/x", "/x/c5c3/images"},
		{"", "", "/h/.cache/c5c3/images"},
	} {
		t.Setenv("C5C3_CACHE", c.cache)
		t.Setenv("XDG_CACHE_HOME", c.xdg)
		t.Setenv("HOME", "/h")
		dir, err := DefaultDir()
		require.NoError(t, err)
		assert.Equal(t, c.want, dir)
	}
}
