// Package poll waits for things that cannot be watched.
package poll

import (
	"context"
	"errors"
	"fmt"
	"time"
)

type finalError struct{ error }

// Final marks an error that more waiting cannot cure.
func Final(err error) error {
	return finalError{err}
}

// Until calls check until it returns nil or a Final error. After the timeout it reports check's last answer.
func Until(ctx context.Context, interval, timeout time.Duration, check func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var last error
	for {
		err := check(limited)
		if err == nil {
			return nil
		}
		if final, ok := errors.AsType[finalError](err); ok {
			return final.error
		}
		// A check that the deadline cut short says less than the one before it.
		if last == nil || limited.Err() == nil {
			last = err
		}
		select {
		case <-time.After(interval):
		case <-limited.Done():
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return fmt.Errorf("gave up after %s: %w", timeout, last)
		}
	}
}
