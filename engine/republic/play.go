package republic

import (
	"cmp"
	"slices"

	"umpire/engine"
	"umpire/internal/spelling"
)

// maxPlays bounds a list of cards, and so too a "play all" that keeps gaining
// cards to play.
const maxPlays = 100

func (g *game) checkPlay(t *engine.Table, m engine.Move) error {
	for _, item := range m.Items("target") {
		switch aim := item.Player("target"); {
		case aim == m.By:
			return engine.Refuse("You cannot be your own target. Name another player.")
		case t.Seats[aim].Out:
			return engine.Refuse("%s is out of the game. Name another target.", t.Name(aim))
		}
	}
	if !cardsKnown(t) {
		return nil
	}
	owned := g.Accounts[m.By].deck()
	for _, item := range m.Items("card") {
		id := cardOf(item)
		switch c := &g.cards[id]; {
		case m.Ahead.IsZero() && !owned.has(id):
			return engine.Refuse("You do not own %s. %s", c.Name, g.suggest(id, owned, "You own"))
		case c.needsTarget() && !item.Has("target"):
			return engine.Refuse("%s needs a target. Write “%s on NAME”.", c.Name, c.Name)
		case !c.needsTarget() && item.Has("target"):
			return engine.Refuse("%s takes no target. Leave out “on %s”.", c.Name, item.Name("target"))
		}
		owned = append(owned, g.cards[id].gives()...)
	}
	return nil
}

// gives returns the cards that playing c is known to gain its player.
func (c *card) gives() (cards pile) {
	for _, e := range c.Play {
		if e.Kind == gain && e.Who == self || e.Kind == steal && e.Cards.Card != nil {
			cards.add(*e.Cards.Card)
		}
	}
	return cards
}

// suggest names the choices that are nearest to a card, or else all of them.
func (g *game) suggest(id cardID, choices pile, lead string) string {
	names := g.cards.names(choices.distinct())
	if len(names) == 0 {
		return lead + " no cards."
	}
	if near := spelling.Nearest(g.cards[id].Name, names); len(near) > 0 {
		return "Did you mean " + spelling.List(near, "or") + "?"
	}
	return lead + " " + spelling.List(names, "and") + "."
}

func (r *round) play(p engine.Player) {
	order, ok := r.decided(r.t, p, verbPlay)
	a, turn := &r.Accounts[p], &r.turns[p]
	if !ok || order.Verb == verbPlayNothing {
		return
	}
	turn.Start = a.purse()
	if turn.Play = a.pay(playAP); !turn.Play.Paid {
		return
	}
	if order.Verb == verbPlayAll {
		r.playAll(p, order.Player("target"))
	}
	for _, item := range order.Items("card") {
		r.playCard(p, cardOf(item), item.Player("target"))
	}
}

// playAll plays the first card that can be played, for as long as there is one,
// and then reports why the rest could not be.
func (r *round) playAll(p, aim engine.Player) {
	a := &r.Accounts[p]
	for range maxPlays {
		hand := r.cards.playAllOrder(a.Hand)
		i := slices.IndexFunc(hand, func(id cardID) bool { return r.barToPlaying(a, id, aim) == "" })
		if i < 0 {
			for _, id := range hand {
				r.playCard(p, id, aim)
			}
			return
		}
		r.playCard(p, hand[i], aim)
	}
	r.turns[p].CutShort = maxPlays
}

// playAllOrder sorts the cards that do something when played, earners first.
func (cs catalogue) playAllOrder(hand pile) pile {
	types := []cardType{currency, treasure, action, resource}
	hand = slices.DeleteFunc(hand.sorted(), func(id cardID) bool {
		return cs[id].Type == glory || cs[id].Type == treasure && len(cs[id].Play) == 0
	})
	slices.SortStableFunc(hand, func(a, b cardID) int {
		return cmp.Compare(slices.Index(types, cs[a].Type), slices.Index(types, cs[b].Type))
	})
	return hand
}

func (r *round) barToPlaying(a *account, id cardID, aim engine.Player) reason {
	switch c := &r.cards[id]; {
	case c.Type == glory:
		return unplayable
	case !a.Hand.has(id):
		return notInHand
	case c.needsTarget() && aim == engine.Nobody:
		return noTarget
	case c.needsTarget() && r.t.Seats[aim].Out:
		return targetOut
	case c.fee() > a.GP:
		return tooLittleGP
	}
	return ""
}

func (r *round) playCard(p engine.Player, id cardID, aim engine.Player) {
	a, turn, c := &r.Accounts[p], &r.turns[p], &r.cards[id]
	s := step{Card: c.Name, Cost: c.fee(), Skipped: r.barToPlaying(a, id, aim)}
	if s.Skipped == "" {
		a.Hand.remove(id)
		turn.played.add(id)
		a.GP += c.income() - c.fee()
		s.Outcomes = r.resolveCard(p, id, aim)
	}
	s.Left = a.GP
	turn.Steps = append(turn.Steps, s)
}

// resolveCard puts a card that has been paid for in its place, and has it act.
func (r *round) resolveCard(p engine.Player, id cardID, aim engine.Player) []outcome {
	a, c := &r.Accounts[p], &r.cards[id]
	if c.Type == resource {
		a.Resources.add(id)
		r.Discard.add(id)
		return []outcome{{Kind: contributed}}
	}
	a.played.add(id)
	if c.Type == currency {
		return []outcome{{Kind: change, Unit: gp, Amount: c.income()}}
	}
	if !c.needsTarget() {
		aim = engine.Nobody
	}
	return r.carryOut(id, c.Play, p, aim)
}
