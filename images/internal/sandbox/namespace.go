// Package sandbox runs programs on an overlay of root trees, in namespaces that
// leave no mount or process behind however the caller ends.
package sandbox

import (
	"fmt"
	"runtime"

	"golang.org/x/sys/unix"
)

// inMountNamespace runs work on a thread with private mounts. Only that
// goroutine and the processes that it starts see them.
func inMountNamespace(work func() error) error {
	done := make(chan error)
	go func() {
		// Without a matching unlock, the thread and its mounts end with the goroutine.
		runtime.LockOSThread()
		if unix.Gettid() == unix.Getpid() {
			// The main thread never ends. Holding it sends the work to another.
			defer runtime.UnlockOSThread()
			done <- inMountNamespace(work)
			return
		}
		if err := unshareMounts(); err != nil {
			done <- fmt.Errorf("creating a mount namespace: %w", err)
			return
		}
		done <- work()
	}()
	return <-done
}

func unshareMounts() error {
	if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
		return err
	}
	// CLONE_NEWNS gives the thread its own umask too; images must not depend on the caller's.
	unix.Umask(0o022)
	return unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, "")
}
