// Package journal is the list of all that has happened in a game. It only grows:
// an undo is one more step.
package journal

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/internal/store"
)

// A Step is one entry in a game's journal.
type Step struct {
	N     int       `json:"n"`
	At    time.Time `json:"at"`
	Phase string    `json:"phase"`
	// Who sent the message, or "" for the clock.
	Who string `json:"who,omitempty"`
	// Title names a resolution or a ruling.
	Title string `json:"title,omitempty"`

	Written  time.Time        `json:"written,omitzero"`
	Via      string           `json:"via,omitempty"`
	Received string           `json:"received,omitempty"`
	Receipt  *referee.Receipt `json:"receipt,omitempty"`
	// Queued is set if what the receipt accepts only waits to be played.
	Queued bool `json:"queued,omitempty"`

	Events []referee.Event `json:"events,omitempty"`
	Rolls  []engine.Roll   `json:"rolls,omitempty"`
	// Corrections is how many corrections the rules had had when it was played.
	Corrections int `json:"corrections,omitempty"`
	// State is the game's state after a step that ends a phase, less what earlier steps have archived.
	State json.RawMessage `json:"state,omitempty"`
	// Archived is set if old facts were then moved from the match to the store's archive.
	Archived bool `json:"archived,omitempty"`
	// Posts is how many posts there were before it, and Delivery the round of letters that told of it.
	Posts    int  `json:"posts"`
	Delivery int  `json:"delivery"`
	Undoable bool `json:"undoable,omitempty"`
	// Undoes is the step that an undo went back to before. That one and all
	// between are void, and the undo's events are those of theirs that it kept.
	Undoes int `json:"undoes,omitempty"`
}

// ResultOf begins the title of a step that ends a phase.
const ResultOf = "the result of "

// Read returns a game's steps from one on, void ones included.
func Read(tx *store.Tx, game string, from int) ([]Step, error) {
	var steps []Step
	for _, data := range tx.Journal(game, from) {
		var step Step
		if err := json.Unmarshal(data, &step); err != nil {
			return nil, fmt.Errorf("the journal cannot be read: %w: %w", store.ErrDamaged, err)
		}
		steps = append(steps, step)
	}
	return steps, tx.Err()
}

// Effective returns the steps that no undo has made void.
func Effective(steps []Step) []Step {
	var kept []Step
	for _, step := range steps {
		if step.Undoes > 0 {
			kept = slices.DeleteFunc(kept, func(earlier Step) bool { return earlier.N >= step.Undoes })
		}
		kept = append(kept, step)
	}
	return kept
}

// SinceUndoable returns the last resolution or ruling that stands before a step,
// and then all the steps that stand after it. With before 0 it is the last of all.
// It reads no more of the journal than it returns, but for void steps.
func SinceUndoable(tx *store.Tx, game string, before int) ([]Step, error) {
	if before == 0 {
		before = math.MaxInt
	}
	for n := tx.LastCheckpoint(game, before); n > 0; n = tx.LastCheckpoint(game, n) {
		steps, err := Read(tx, game, n)
		if steps = Effective(steps); err != nil || steps[0].N == n {
			return steps, err
		}
		n = min(n, steps[0].Undoes)
	}
	return nil, nil
}
