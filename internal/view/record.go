package view

import (
	"context"
	"encoding/json"

	"umpire/engine"
	"umpire/internal/journal"
	"umpire/internal/record"
)

// Record returns the record of a finished game.
func (v *View) Record(ctx context.Context, id string) (record.Record, error) {
	return of(ctx, v, id, func(g shown) (r record.Record, err error) {
		if !g.Over() {
			return r, ErrNotOver
		}
		t := g.Match.Table
		r = record.Record{
			Format: record.Format, Warning: record.Warning, Game: g.Config.ID, Title: g.Config.Title, Rules: g.Rules.Name,
			Commitment: engine.Commitment(g.Setup.Seed), Setup: g.Setup, Winners: t.Names(t.Winners),
		}
		if r.State, err = json.Marshal(g.Match.Game.Secrets(t)); err != nil {
			return r, err
		}
		steps, err := journal.Read(g.tx, g.Key, 0)
		for _, step := range steps {
			if step.Undoes > 0 {
				r.Undos = append(r.Undos, record.Undo{At: step.At, Title: step.Title})
			}
		}
		r.Steps = g.recordSteps(journal.Effective(steps))
		return r, err
	})
}

func (g shown) recordSteps(steps []journal.Step) (recorded []record.Step) {
	// checkable is how many corrections there had been at the last place from which a replay can begin.
	checkable := 0
	for _, step := range steps {
		if len(step.Events) == 0 {
			continue
		}
		s := record.Step{Phase: step.Phase, Events: step.Events, Rolls: step.Rolls, State: step.State, Archived: step.Archived, Corrections: step.Corrections}
		if len(recorded) == 0 {
			checkable = step.Corrections
		} else if step.Undoable && step.Corrections > checkable {
			s.Position, checkable = g.tx.Checkpoint(g.Key, step.N), step.Corrections
		}
		recorded = append(recorded, s)
	}
	return recorded
}
