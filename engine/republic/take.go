package republic

import "umpire/engine"

func (g *game) checkTake(m engine.Move) error {
	if g.roundOf(m) == 1 {
		return engine.Refuse("Nobody can take from the discard pile in round 1. You can from round 2.")
	}
	return nil
}

// payForTakeFirst charges a take before the shop, although it happens after.
// A plan to take waits for its moment, unless the shop could use up its AP.
func (r *round) payForTakeFirst(p engine.Player) {
	a := &r.Accounts[p]
	if a.AP < takeAP+buyAP {
		r.decided(r.t, p, verbTake)
	}
	if _, ok := r.t.Order(p, verbTake); ok {
		r.turns[p].Take = a.pay(takeAP)
	}
}

func (r *round) take(p engine.Player) {
	a, turn := &r.Accounts[p], &r.turns[p]
	order, ok := r.decided(r.t, p, verbTake)
	switch {
	case ok && !turn.Take.Ordered:
		turn.Take = a.pay(takeAP)
	case !ok && turn.Take.Paid: // a plan has withdrawn it
		a.AP += takeAP
		turn.Take = charge{}
	}
	if !turn.Take.Paid {
		return
	}
	for _, id := range listed(order) {
		s := step{Card: r.cards[id].Name, Skipped: notInPile}
		if r.Discard.has(id) {
			s.Skipped = r.barToHolding(a, id)
		}
		turn.Takes = append(turn.Takes, s)
		if s.Skipped == "" {
			r.Discard.remove(id)
			a.put(id, inDeck)
			return
		}
	}
}
