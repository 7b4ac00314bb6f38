package lab

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/c5c3/c5c3/e2e/internal/command"
)

func findWorkspace() (string, error) {
	// Either may fail, and then yields a path in which nothing is found.
	executable, _ := os.Executable()
	workDir, _ := os.Getwd()
	for _, dir := range []string{filepath.Dir(executable), workDir} {
		for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, err := os.Stat(filepath.Join(dir, "e2e", "upstream")); err == nil {
				return dir, nil
			}
		}
	}
	return "", errors.New("neither this program nor the working directory is in a checkout of c5c3")
}

func cacheDir() (string, error) {
	if dir := os.Getenv("C5C3_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("set C5C3_CACHE to a directory for the lab's files: %w", err)
	}
	return filepath.Join(dir, "c5c3"), nil
}

// forwardedEnv picks the caller's variables that mean the same inside the lab.
func forwardedEnv(environ []string) []string {
	return slices.DeleteFunc(environ, func(variable string) bool {
		return !strings.HasPrefix(variable, "OS_") && !strings.HasPrefix(variable, "TERM=")
	})
}

// goCommand runs go with the settings of every other build here, so that all share one build cache.
func goCommand(dir, verb string, args ...string) command.Command {
	return command.Command{
		Args: append([]string{"go", verb, "-trimpath", "-buildvcs=false"}, args...),
		Dir:  dir,
		Env:  []string{"CGO_ENABLED=0"},
	}
}
