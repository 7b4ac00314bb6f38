package controller

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/robfig/cron/v3"

	"github.com/c5c3/c5c3/lib-common/steps"
	keystonev1 "github.com/c5c3/c5c3/operators/keystone/api/v1alpha1"
)

const (
	defaultSchedule = "0 0 * * 0"
	// stagedKey opens tokens and seals none. It becomes the next primary key, the one with the highest number.
	stagedKey = "0"
	// propagation is the least time between rotations. Sooner, one pod could seal tokens with a key that another lacks.
	propagation = steps.Propagation
	maxKeys     = 1000
)

// rotationPolicy says when fernet keys rotate and how many stay.
type rotationPolicy struct {
	schedule cron.Schedule
	keys     int
	// tokenLife is how long after its issue a token may still be presented.
	tokenLife time.Duration
}

func newRotationPolicy(fernet keystonev1.Fernet, override func(section, option string) (any, bool)) (rotationPolicy, error) {
	seconds := func(option string, fallback time.Duration) (time.Duration, error) {
		value, found := override("token", option)
		if !found {
			return fallback, nil
		}
		n, err := strconv.ParseUint(fmt.Sprint(value), 10, 31)
		if err != nil {
			return 0, fmt.Errorf("spec.config: token.%s must be a number of seconds", option)
		}
		return time.Duration(n) * time.Second, nil
	}
	// The fallbacks are Keystone's defaults.
	expiration, err := seconds("expiration", time.Hour)
	if err != nil {
		return rotationPolicy{}, err
	}
	window, err := seconds("allow_expired_window", 48*time.Hour)
	if err != nil {
		return rotationPolicy{}, err
	}

	text := cmp.Or(fernet.RotationSchedule, defaultSchedule)
	schedule, err := cron.ParseStandard(text)
	if err != nil {
		return rotationPolicy{}, fmt.Errorf("spec.fernet.rotationSchedule %q is not a cron schedule: %w", text, err)
	}
	interval := shortestInterval(schedule)
	if interval < propagation {
		return rotationPolicy{}, fmt.Errorf("spec.fernet.rotationSchedule %q must fire, and at most every %s, the time that keys get to reach every pod", text, propagation)
	}

	life := expiration + window
	needed := int((life+interval-1)/interval) + 2
	allowed := int(cmp.Or(fernet.MaxActiveKeys, maxKeys))
	if needed > allowed {
		return rotationPolicy{}, fmt.Errorf("spec.fernet.maxActiveKeys allows %d keys, and live tokens need %d: "+
			"(%s token life + %s expired window) / %s between rotations, rounded up, + 2 for the primary and the staged key",
			allowed, needed, expiration, window, interval)
	}
	return rotationPolicy{schedule, max(needed, int(fernet.MaxActiveKeys)), life}, nil
}

// shortestInterval is zero for a schedule that never fires.
func shortestInterval(schedule cron.Schedule) time.Duration {
	at := schedule.Next(time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC))
	if at.IsZero() {
		return 0
	}
	var gaps []time.Duration
	for range 400 {
		next := schedule.Next(at)
		if next.IsZero() {
			break
		}
		gaps, at = append(gaps, next.Sub(at)), next
	}
	return slices.Min(gaps)
}

// history is stored with the keys, so that one write changes both.
type history struct {
	// Rotated is when the last rotation took place.
	Rotated time.Time `json:"rotated,omitzero"`
	// Request is the value of the rotate annotation that was last acted on.
	Request string `json:"request,omitempty"`
	// Retired is when each former primary key stopped sealing tokens.
	Retired map[string]time.Time `json:"retired,omitempty"`
}

// due is when the keys rotate next.
func (p rotationPolicy) due(h history, created time.Time, request string) time.Time {
	earliest := h.Rotated.Add(propagation)
	if request != "" && request != h.Request {
		return earliest
	}
	scheduled := p.schedule.Next(cmp.Or(h.Rotated, created).UTC())
	if scheduled.Before(earliest) {
		return earliest
	}
	return scheduled
}

// rotate promotes the staged key, stages a new one, and drops surplus keys that no token can need.
func (p rotationPolicy) rotate(keys map[string][]byte, h *history, now time.Time) {
	numbers := sealingKeys(keys)
	if h.Retired == nil {
		h.Retired = map[string]time.Time{}
	}
	for _, number := range numbers {
		// That is the primary key, and any key of unknown age that a user restored.
		if name := strconv.Itoa(number); h.Retired[name].IsZero() {
			h.Retired[name] = now
		}
	}
	keys[strconv.Itoa(slices.Max(numbers)+1)] = keys[stagedKey]
	keys[stagedKey] = newKey()
	h.Rotated = now

	for _, number := range numbers {
		name := strconv.Itoa(number)
		if len(keys) > p.keys && now.Sub(h.Retired[name]) > p.tokenLife+propagation {
			delete(keys, name)
		}
	}
	maps.DeleteFunc(h.Retired, func(name string, _ time.Time) bool { return keys[name] == nil })
}

// sealingKeys lists the numbers of the primary key and its predecessors, oldest first.
func sealingKeys(keys map[string][]byte) []int {
	var numbers []int
	for name := range keys {
		if number, err := strconv.Atoi(name); err == nil && number > 0 {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers
}

func newKeys() map[string][]byte { return map[string][]byte{stagedKey: newKey(), "1": newKey()} }

func newKey() []byte {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // It never fails.
	return base64.URLEncoding.AppendEncode(nil, key)
}
