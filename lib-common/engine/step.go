// Package engine reconciles a resource by running a list of steps.
//
// The engine owns fetching, pausing, the finalizer, watches, pruning and the single status write.
// A step only reads, applies and answers.
package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Step is one piece of a resource's work.
type Step struct {
	// Name is unique in the list.
	Name string
	// Condition is the condition that reports the step. Several steps may share one.
	Condition string
	// After names earlier steps that must be done before this one runs.
	After []string
	// Optional steps speak through their own condition alone: the resource is Ready without them.
	Optional bool
	// Outside marks a step that only follows a system outside Kubernetes. A rehearsal takes it for done.
	Outside bool
	// Run returns nil when the step is done, or Waiting, Blocked or any other error, which is retried.
	Run func(context.Context, *Pass) error
}

// Names lists the names of steps, for the After of another.
func Names(steps ...Step) []string {
	names := make([]string, len(steps))
	for i, step := range steps {
		names[i] = step.Name
	}
	return names
}

// InTurn has each step wait for the one before it, and the first for the named ones.
func InTurn(after []string, steps ...Step) []Step {
	for i := range steps {
		steps[i].After, after = slices.Concat(steps[i].After, after), []string{steps[i].Name}
	}
	return steps
}

// Required lists the names of the steps that are not optional.
func Required(steps ...Step) []string {
	return Names(slices.DeleteFunc(slices.Clone(steps), func(step Step) bool { return step.Optional })...)
}

// State says why a step is not done, from the least to the most urgent.
type State int

// The states of a step that is not done.
const (
	// StateSkipped is a step that did not run, because one before it is not done.
	StateSkipped State = iota
	// StateWaiting is a step that a watch or a deadline will wake.
	StateWaiting
	// StateFailed is a step that is retried with back-off.
	StateFailed
	// StateBlocked is a step that needs a person.
	StateBlocked
)

// Reasons that several operators give.
const (
	ReasonInvalidSpec  = "InvalidSpec"
	ReasonNotSupported = "NotSupported"
	ReasonUnreachable  = "Unreachable"
	ReasonCRDMissing   = "CRDMissing"
)

// Outcome is the answer of a step that is not done.
type Outcome struct {
	State   State
	Reason  string
	Message string
}

func (o *Outcome) Error() string { return o.Message }

// Waiting answers that the step will go on by itself. The message says what it waits for.
func Waiting(reason, format string, args ...any) error {
	return &Outcome{StateWaiting, reason, fmt.Sprintf(format, args...)}
}

// Unknown answers that there is nothing to report yet.
func Unknown(reason, format string, args ...any) error {
	return &Outcome{StateSkipped, reason, fmt.Sprintf(format, args...)}
}

// Blocked answers that a person has to act. The message names the object, the cause and what to do.
func Blocked(reason, format string, args ...any) error {
	return &Outcome{StateBlocked, reason, fmt.Sprintf(format, args...)}
}

// OutcomeOf classifies a step's error, keeping what was wrapped around an Outcome. It is nil for nil.
func OutcomeOf(err error) *Outcome {
	if err == nil {
		return nil
	}
	if outcome, ok := errors.AsType[*Outcome](err); ok {
		return &Outcome{outcome.State, outcome.Reason, err.Error()}
	}
	return &Outcome{StateFailed, "Failed", err.Error()}
}

// MostUrgent picks one answer from pieces of work that were all given their turn.
func MostUrgent(errs ...error) (worst error) {
	for _, err := range errs {
		if err != nil && (worst == nil || OutcomeOf(err).State > OutcomeOf(worst).State) {
			worst = err
		}
	}
	return worst
}

type result struct {
	step    Step
	outcome *Outcome // nil when done
	note    string
}

// run gives each step whose predecessors are done its turn, so that one stuck step holds up only its own successors.
func run(ctx context.Context, pass *Pass, steps []Step) []result {
	results := make([]result, 0, len(steps))
	// For each step so far: the step that it is stuck on, or "" when it is done.
	stuckOn := make(map[string]string, len(steps))
	for _, step := range steps {
		pass.step, pass.note = step.Name, ""
		cause, err := firstStuck(step, stuckOn)
		switch {
		case err != nil:
			cause = step.Name
		case cause != "":
			err = &Outcome{StateSkipped, "Pending", "waits for the step " + cause}
		case step.Outside && pass.Rehearsing():
			pass.SpareAll()
		default:
			if err = step.Run(ctx, pass); err != nil {
				cause = step.Name
			}
		}
		stuckOn[step.Name] = cause
		results = append(results, result{step, OutcomeOf(err), pass.note})
	}
	return results
}

func firstStuck(step Step, stuckOn map[string]string) (string, error) {
	if _, taken := stuckOn[step.Name]; taken {
		return "", fmt.Errorf("operator bug: two steps are named %s", step.Name)
	}
	for _, name := range step.After {
		cause, known := stuckOn[name]
		if !known {
			return "", fmt.Errorf("operator bug: step %s comes after %s, which is not an earlier step", step.Name, name)
		}
		if cause != "" {
			return cause, nil
		}
	}
	return "", nil
}

// required leaves out the optional steps.
func required(results []result) []result {
	return filter(results, func(r result) bool { return !r.step.Optional })
}

func allDone(results []result) bool {
	for _, r := range results {
		if r.outcome != nil {
			return false
		}
	}
	return true
}
