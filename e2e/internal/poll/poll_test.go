package poll

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTimeoutReportsTheLastRealAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		answered := false
		err := Until(t.Context(), time.Second, time.Minute, func(ctx context.Context) error {
			if answered {
				<-ctx.Done()
				return ctx.Err()
			}
			answered = true
			return errors.New("waiting for MariaDB")
		})
		assert.EqualError(t, err, "gave up after 1m0s: waiting for MariaDB")
	})
}

func TestFinalErrorEndsTheWait(t *testing.T) {
	cause := errors.New("the VM is in ERROR")
	err := Until(t.Context(), time.Hour, time.Hour, func(context.Context) error { return Final(cause) })
	assert.Equal(t, cause, err)
}
