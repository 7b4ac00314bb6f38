package debian

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"strings"

	"github.com/c5c3/c5c3/images/internal/definition"
)

// Everything here goes through os.Root, so that an absolute link in the tree
// (such as /var/run) cannot lead to the host's files.

func relative(inside string) string { return strings.TrimPrefix(inside, "/") }

func removeMatches(dir string, patterns []string) error {
	tree, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer tree.Close()
	for _, pattern := range patterns {
		matches, err := fs.Glob(tree.FS(), relative(pattern))
		if err != nil {
			return fmt.Errorf("remove: %s: %w", pattern, err)
		}
		// Glob follows the link that a plain path names, and misses it if it dangles.
		if _, err := tree.Lstat(relative(pattern)); err == nil {
			matches = append(matches, relative(pattern))
		}
		for _, match := range matches {
			if err := tree.RemoveAll(match); err != nil {
				return fmt.Errorf("remove: %w", err)
			}
		}
	}
	return nil
}

// addFiles applies a definition's directories, copy and files.
func addFiles(dir string, contents *definition.Contents, files map[string]definition.File) error {
	tree, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer tree.Close()
	for _, name := range contents.Directories {
		if err := tree.MkdirAll(relative(name), 0o755); err != nil {
			return fmt.Errorf("directories: %w", err)
		}
		if err := tree.Chmod(relative(name), fs.ModeSticky|0o777); err != nil {
			return fmt.Errorf("directories: %w", err)
		}
	}
	all := map[string]definition.File{}
	for target, source := range contents.Copy {
		content, err := tree.ReadFile(relative(source))
		if err != nil {
			return fmt.Errorf("copy: %w", err)
		}
		all[target] = definition.File{Content: content, Mode: 0o644}
	}
	maps.Copy(all, files)
	for target, file := range all {
		if err := replaceFile(tree, relative(target), file); err != nil {
			return fmt.Errorf("writing %s: %w", target, err)
		}
	}
	return nil
}

func replaceFile(tree *os.Root, name string, file definition.File) error {
	if err := tree.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	if err := tree.RemoveAll(name); err != nil {
		return err
	}
	return tree.WriteFile(name, file.Content, file.Mode)
}
