package mafia

import (
	"slices"
	"time"

	"umpire/engine"
)

// A day that has ended on the wrong player cannot be played again. So a ballot in
// doubt counts, but is left out of the majority that ends a day early.

// mostMissed bounds the votes for unknown names that a day keeps.
const mostMissed = 200

// Missed implements [engine.MissTaker].
func (g *game) Missed(t *engine.Table, p engine.Player, written time.Time) {
	if t.Phase.Name != day || !g.settings.MajorityEndsDay || written.Before(t.Phase.Opened) || len(g.Poll.Missed) >= mostMissed {
		return
	}
	g.Poll.Missed = append(g.Poll.Missed, ballot{By: p, At: written})
	if deadline := t.Timer(engine.Deadline); deadline != nil && deadline.Called {
		g.callOnMajority(t)
	}
}

// A habit is how one player has voted today.
type habit struct {
	last ballot
	// marks is set once they have used bold, and unmarked while their ballot has been given only without it.
	marks, unmarked bool
}

func (h habit) after(b ballot) habit {
	isNew := b.Mark != h.last.Mark || b.For != h.last.For
	unmarked := b.Post != nil && b.Post.Unmarked
	return habit{last: b, marks: h.marks || b.Post != nil && !unmarked, unmarked: unmarked && (isNew || h.unmarked)}
}

// isInDoubt finds a ballot without bold from a voter who has used it, which is how
// a vote is faked, and one whose voter has tried to move it by a time.
func (g *game) isInDoubt(h habit, at time.Time) bool {
	return h.marks && h.unmarked || slices.ContainsFunc(g.Poll.Missed, func(miss ballot) bool {
		return miss.By == h.last.By && miss.At.After(h.last.At) && !miss.At.After(at)
	})
}
