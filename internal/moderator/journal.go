package moderator

import (
	"encoding/json"
	"fmt"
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

	Events []referee.Event `json:"events,omitempty"`
	Rolls  []engine.Roll   `json:"rolls,omitempty"`
	// State is the game's whole state after a step that ends a phase.
	State json.RawMessage `json:"state,omitempty"`
	// Posts is how many posts there were before it.
	Posts    int       `json:"posts"`
	Delivery int       `json:"delivery"`
	Undoable bool      `json:"undoable,omitempty"`
	Carried  []carried `json:"carried,omitempty"`
	// Retold is the seat whose whole history went out in this step's delivery.
	Retold *engine.Player `json:"retold,omitempty"`
	// Undoes is the step that an undo went back to before. That one and all
	// between are void, and the undo's events are those of theirs that it kept.
	Undoes int `json:"undoes,omitempty"`
}

// record journals what has happened to the match since the last step, and puts
// its notices in the mailbag.
func (g *game) record(step Step, checkpoint []byte) {
	g.Steps++
	g.dirty = true
	step.N, step.At, step.Posts, step.Delivery, step.Undoable = g.Steps, g.clock(), g.Posts, g.Deliveries+1, checkpoint != nil
	if step.Phase == "" {
		step.Phase = g.phaseTitle()
	}
	if g.match != nil {
		out := g.match.Take()
		step.Events, step.Rolls = out.Events, out.Rolls
		if out.Turned || g.over() && len(out.Events) > 0 {
			step.State = g.encode(g.match.Game.Secrets(g.match.Table))
		}
		g.bag.turned = g.bag.turned || out.Turned
		for _, notice := range out.Notices {
			g.notify(notice)
		}
	}
	g.tx.Append(g.id, step.N, g.encode(step), checkpoint)
}

// undoable makes a change that a host can take back. It is a step and a delivery
// of its own, so that an undo stops nothing else that was said.
func (g *game) undoable(step Step, change func() error) error {
	if g.made.undoable = true; len(g.News) > 0 {
		g.LastNews, g.dirty = zeroTime, true
	}
	g.deliver()
	checkpoint := g.snapshot()
	step.Phase = g.phaseTitle()
	for _, p := range g.Players {
		if len(p.Pending) > 0 {
			step.Carried = append(step.Carried, carried{p.seat, slices.Clone(p.Pending)})
		}
	}
	if err := change(); err != nil && g.blind() {
		return engine.Refuse("The rules do not allow that as things stand. The game is blind, and the reason could tell you a secret.")
	} else if err != nil {
		return err
	}
	g.record(step, checkpoint)
	g.deliver()
	return nil
}

// carried is what was pending for a player before a step, and so may have gone
// into its letter.
type carried struct {
	Seat    engine.Player `json:"seat"`
	Pending []pending     `json:"pending"`
}

func (g *game) journal() []Step {
	var steps []Step
	for _, data := range g.tx.Journal(g.id) {
		var step Step
		if err := json.Unmarshal(data, &step); err != nil {
			g.fail(fmt.Errorf("the journal cannot be read: %w: %w", store.ErrDamaged, err))
		}
		steps = append(steps, step)
	}
	return steps
}

// effective returns the steps that no undo has made void.
func effective(steps []Step) []Step {
	var kept []Step
	for _, step := range steps {
		if step.Undoes > 0 {
			kept = slices.DeleteFunc(kept, func(earlier Step) bool { return earlier.N >= step.Undoes })
		}
		kept = append(kept, step)
	}
	return kept
}
