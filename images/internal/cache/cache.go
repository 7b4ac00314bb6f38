// Package cache keeps build results in directories that are either complete or absent.
package cache

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

// Cache is a directory of entries that several processes may share.
type Cache struct{ dir string }

// New returns the cache in dir, which is created on first use.
func New(dir string) *Cache { return &Cache{dir: dir} }

// DefaultDir is where images are cached unless the caller chooses.
func DefaultDir() (string, error) {
	if dir := os.Getenv("C5C3_CACHE"); dir != "" {
		return filepath.Join(dir, "images"), nil
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache directory; set C5C3_CACHE: %w", err)
	}
	return filepath.Join(dir, "c5c3", "images"), nil
}

// Key names an entry after a readable label and everything that its content depends on.
func Key(label string, inputs ...any) (string, error) {
	encoded, err := json.Marshal(inputs)
	if err != nil {
		return "", fmt.Errorf("hashing the inputs of %s: %w", label, err)
	}
	sum := sha256.Sum256(encoded)
	return label + "-" + hex.EncodeToString(sum[:8]), nil
}

// Get returns the entry's directory. When it is absent, one caller fills it and the others wait.
func (c *Cache) Get(ctx context.Context, key string, fill func(dir string) error) (string, error) {
	entry := filepath.Join(c.dir, key)
	if exists(entry) {
		// Records the use for Prune. A cache that we cannot write to still serves.
		_ = os.Chtimes(entry, time.Time{}, time.Now())
		return entry, nil
	}
	unlock, err := Lock(ctx, filepath.Join(c.dir, "locks", key))
	if err != nil {
		return "", err
	}
	defer unlock()
	if exists(entry) {
		return entry, nil
	}

	partial := entry + ".partial"
	if err := os.RemoveAll(partial); err != nil {
		return "", fmt.Errorf("removing an interrupted build: %w", err)
	}
	if err := os.Mkdir(partial, 0o755); err != nil {
		return "", err
	}
	if err := fill(partial); err != nil {
		return "", errors.Join(err, os.RemoveAll(partial))
	}
	// Builds never fsync, so without this a power cut could leave an entry of empty files.
	if err := syncFilesystem(partial); err != nil {
		return "", err
	}
	return entry, os.Rename(partial, entry)
}

// Prune deletes the entries with this label that nobody has asked for within maxAge.
func (c *Cache) Prune(label string, maxAge time.Duration) error {
	entries, err := filepath.Glob(filepath.Join(c.dir, label+"-*"))
	for _, entry := range entries {
		if info, err := os.Stat(entry); err != nil || time.Since(info.ModTime()) < maxAge {
			continue
		}
		// Renaming first keeps a half-deleted entry from being served.
		if os.Rename(entry, entry+".pruned") == nil {
			err = errors.Join(err, os.RemoveAll(entry+".pruned"))
		}
	}
	return err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func syncFilesystem(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	return os.NewSyscallError("syncfs", unix.Syncfs(int(dir.Fd())))
}
