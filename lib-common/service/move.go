package service

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// Move is a change of the place where a service keeps some of its data.
type Move struct {
	// Field is what asks for the move, and Things what is kept there, as in "volumes".
	Field, Things string
	// From and To read as in "in the pool a". From is empty if there was no place before.
	From, To string
	// Query selects the ID of one thing that would be left behind.
	Query string
	Args  []any
}

// CheckMove refuses a move that would leave something behind. Call it just before the pods roll, and then record the new place:
// until that moment they can add to the old one.
func (plan *Plan) CheckMove(ctx context.Context, p *engine.Pass, move Move) error {
	if move.From == "" || move.From == move.To {
		return nil
	}
	if p.Rehearsing() {
		p.Event(corev1.EventTypeWarning, steps.ReasonDataAtRisk, fmt.Sprintf("the change of %s is refused while any %s are %s", move.Field, move.Things, move.From))
	}
	left, err := plan.Query(ctx, p, move.Query, move.Args...)
	if len(left) > 0 {
		return engine.Blocked(steps.ReasonDataAtRisk, "%s cannot change while %s such as %s are %s: set it back, or move or delete them first",
			move.Field, move.Things, left[0], move.From)
	}
	return err
}

// RecordMove is CheckMove for a place that is kept in the status under the name record. move.From stands in for a missing record.
func (plan *Plan) RecordMove(ctx context.Context, p *engine.Pass, record string, move Move) error {
	move.From = cmp.Or(plan.Status.Completed[record], move.From)
	if err := plan.CheckMove(ctx, p, move); err != nil {
		return err
	}
	plan.Status.Complete(record, move.To)
	return nil
}
