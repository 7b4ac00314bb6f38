package steps

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestIndependentStepsOverlapAndOthersWait(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	var mu sync.Mutex
	var order []string
	finish := func(name string) error {
		mu.Lock()
		defer mu.Unlock()
		order = append(order, name)
		return nil
	}
	// Neither side of this channel gets on unless both run at once.
	meet := make(chan struct{})
	side := func(ctx context.Context, _ io.Writer) error {
		select {
		case meet <- struct{}{}:
		case <-meet:
		case <-ctx.Done():
			return ctx.Err()
		}
		return finish("side")
	}
	var out bytes.Buffer
	require.NoError(t, Plan{
		{Name: "left", Run: side},
		{Name: "right", Run: side},
		{Name: "last", Needs: []string{"left", "right"}, Run: func(context.Context, io.Writer) error { return finish("last") }},
	}.Run(ctx, t.TempDir(), &out))

	assert.Equal(t, []string{"side", "side", "last"}, order)
	assert.Regexp(t, `done +last +\d+s`, out.String())
}

func TestFailureNamesItsStepQuotesItsLogAndStopsTheRest(t *testing.T) {
	cause := errors.New("no space left")
	var out bytes.Buffer
	err := Plan{
		{Name: "slow", Run: func(ctx context.Context, _ io.Writer) error {
			<-ctx.Done()
			return errors.New("killed")
		}},
		{Name: "broken", Run: func(_ context.Context, log io.Writer) error {
			for line := range 100 {
				_, _ = fmt.Fprintf(log, "line %d.\n", line)
			}
			return cause
		}},
		{Name: "later", Needs: []string{"broken"}, Run: func(context.Context, io.Writer) error { return nil }},
	}.Run(t.Context(), t.TempDir(), &out)

	require.ErrorIs(t, err, cause)
	assert.ErrorContains(t, err, "step broken failed")
	assert.ErrorContains(t, err, "line 99.")
	assert.NotContains(t, err.Error(), "line 0.")
	assert.Regexp(t, `stopped +slow`, out.String())
	assert.NotContains(t, out.String(), "later")
}

func TestNeedThatComesLaterIsRefused(t *testing.T) {
	err := Plan{{Name: "a", Needs: []string{"b"}}, {Name: "b"}}.Run(t.Context(), t.TempDir(), io.Discard)
	assert.ErrorContains(t, err, "step a needs b")
}

func TestUntil(t *testing.T) {
	plan := Plan{{Name: "a"}, {Name: "b"}, {Name: "c"}}
	short, err := plan.Until("b")
	require.NoError(t, err)
	assert.Equal(t, []string{"a", "b"}, short.Names())

	_, err = plan.Until("z")
	assert.EqualError(t, err, `unknown step "z"; the steps are a, b, c`)
}

func TestWithoutDropsDependantsToo(t *testing.T) {
	plan := Plan{{Name: "a"}, {Name: "b", Needs: []string{"a"}}, {Name: "c", Needs: []string{"a", "b"}}, {Name: "d", Needs: []string{"c"}}, {Name: "e", Needs: []string{"a"}}}
	assert.Equal(t, []string{"a", "e"}, plan.Without("b").Names())
}

func TestTerminalShowsEachStepsLastLineInPlace(t *testing.T) {
	var out bytes.Buffer
	d := &display{out: &out, width: 50}
	_, _ = fmt.Fprint(d.begin("cloud"), "earlier\nwaiting for a long list of things\n")
	d.refresh()
	assert.Regexp(t, `^\.\.\. +cloud +\d+s  waiting for a lo\n$`, out.String())

	d.refresh()
	assert.Contains(t, out.String(), "\x1b[1A\x1b[J")
}
