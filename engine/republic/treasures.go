package republic

import "umpire/engine"

// awardTreasures gives p the treasure of each recipe that is newly complete.
func (r *round) awardTreasures(p engine.Player) {
	a, turn := &r.Accounts[p], &r.turns[p]
	for i := range r.cards {
		id, c := cardID(i), &r.cards[i]
		if len(c.Recipe) == 0 || a.Completed.has(id) || len(c.Recipe.without(a.Resources)) > 0 {
			continue
		}
		a.Completed.add(id)
		s := step{Card: c.Name, Skipped: r.barToHolding(a, id)}
		if s.Skipped == "" {
			a.put(id, inDeck)
		}
		turn.Treasures = append(turn.Treasures, s)
	}
}

// applyPassives has the treasures in every deck act as a round opens. All gains
// come before any loss, so that the order of the card list does not decide how
// much is lost where a currency stops at 0.
func (r *round) applyPassives(starts *[tableSize]roundStart) {
	var held [tableSize]pile
	for p := range held {
		held[p] = r.cards.matching(r.Accounts[p].deck(), filter{Type: treasure}).sorted()
	}
	for _, losses := range []bool{false, true} {
		for _, p := range r.inSlotOrder() {
			for _, id := range held[p] {
				if effects := r.cards[id].openingEffects(losses); effects != nil {
					outcomes := r.carryOut(id, effects, p, engine.Nobody)
					starts[p].Passives = append(starts[p].Passives, step{Card: r.cards[id].Name, Outcomes: outcomes})
				}
			}
		}
	}
}

// openingEffects returns a card's passive losses, or all the rest. Blocks are
// left out, since they act when a card is aimed at the holder.
func (c *card) openingEffects(losses bool) (effects []effect) {
	for _, e := range c.Passive {
		if e.Kind != block && (e.Amount < 0) == losses {
			effects = append(effects, e)
		}
	}
	return effects
}
