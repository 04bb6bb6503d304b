package delivery

import (
	"slices"

	"umpire/engine"
	"umpire/internal/roster"
	"umpire/internal/store"
	"umpire/templates"
)

// An Undo is a step that has been taken back. The game is already as it is afterwards.
type Undo struct {
	// Delivery is the one that told of the step.
	Delivery int
	// All is set if nothing that followed from the play since still holds for sure.
	All bool
	// Replayed are the notices of what was played again without the step.
	Replayed []engine.Notice
}

// Effect is what an undo has done to one player's letters.
type Effect struct {
	// Told is set if they had heard of the step, and Stopped if they were about to.
	Told, Stopped bool
}

// TakeBack stops all that has not gone out and no longer holds. Whatever else was
// in a stopped letter goes with its reader's next one. It returns the effect on each seat.
func (o *Outgoing) TakeBack(u Undo) []Effect {
	g, s := o.game(), &o.state.s
	o.changed = true
	public := o.stillHolds(u, roster.Person{Seat: engine.Nobody})
	s.News = slices.DeleteFunc(s.News, func(it item) bool { return !public(it) })
	letters := o.tx.Letters(g.Key, u.Delivery)
	for _, letter := range letters {
		if letter.Post != 0 && letter.Delivery == u.Delivery {
			StopPost(o.tx, g.Key, letter.Post)
		}
	}
	var effects []Effect
	for _, p := range g.Roster.Players() {
		holders := g.Roster.Holders(p)
		effects = append(effects, o.takeBackFrom(p, u, slices.DeleteFunc(slices.Clone(letters), func(l store.Letter) bool {
			return !slices.Contains(holders, roster.ID(l.Person)) || l.ToName == "" || l.State == store.Withdrawn
		})))
	}
	return effects
}

func (o *Outgoing) takeBackFrom(p roster.Person, u Undo, letters []store.Letter) (effect Effect) {
	g, holds := o.game(), o.stillHolds(u, p)
	// A letter that was retold has been seen if the retelling has.
	retold := slices.ContainsFunc(letters, func(l store.Letter) bool { return l.History != nil && l.State == store.Sent })
	var kept []item
	var retelling *store.History
	stoppedAny := false
	for i, letter := range letters {
		unsent := letter.State == store.Waiting || letter.State == store.Retold && !retold
		if letter.Delivery == u.Delivery {
			// A letter that was mailed to the hosts may have been pasted since.
			effect.Told = !unsent || effect.Told && isCopy(letters, i) || letter.Sink == store.PasteSink && g.Mailbox != ""
			effect.Stopped = !effect.Told
		}
		parts := partsOf(letter)
		holding := slices.DeleteFunc(slices.Clone(parts), func(it item) bool { return !holds(it) })
		// A letter also shows where its reader stands, which the step may have changed.
		stale := u.All || effect != Effect{} || len(holding) < len(parts) || stoppedAny && letter.History != nil
		if !unsent || !stale {
			continue
		}
		if letter.History != nil {
			retelling = letter.History
		}
		// Copies go out in order, so the last one waits if any does.
		if i+1 == len(letters) || !isCopy(letters, i+1) {
			kept = append(kept, holding...)
		}
		letter.State, stoppedAny = store.Withdrawn, true
		o.tx.UpdateLetter(letter)
	}
	r := o.reader(p.ID)
	r.Pending = slices.Concat(kept, slices.DeleteFunc(r.Pending, func(it item) bool { return !holds(it) }))
	if retelling != nil {
		o.retell(p, retelling.Replaces, o.tx.Letters(g.Key, 0))
	} else if len(kept) > 0 {
		o.draft(p, store.Receipt)
	}
	return effect
}

func partsOf(letter store.Letter) (items []item) {
	for _, part := range letter.Parts {
		items = append(items, item{letter.Body[part.From:part.To], part.Cause})
	}
	return items
}

// stillHolds returns the test of whether wording that waits may go to p after an undo.
func (o *Outgoing) stillHolds(u Undo, p roster.Person) func(item) bool {
	g := o.game()
	var replayed []templates.Markdown
	for _, n := range u.Replayed {
		if n.Public || slices.Contains(n.To, p.Seat) {
			replayed = append(replayed, o.Write(g.ZoneOf(p), n.Content))
		}
	}
	return func(it item) bool {
		switch {
		case it.Delivery <= u.Delivery:
			return it.Delivery < u.Delivery
		case it.TeamOf != nil:
			return g.Match.WouldHear(*it.TeamOf, it.Channel, p.Seat)
		}
		return it.Lasting || slices.Contains(replayed, it.Text)
	}
}

// Correct tells a player of an undo, and where they now stand. posted is set if the thread says all that they need.
func (o *Outgoing) Correct(p roster.Person, content engine.Content, posted bool) {
	n := o.own(content)
	n.posted = posted
	o.tell(p, n).brief = true
	o.reader(p.ID).KnowsOut = o.game().isOut(p)
}
