package republic

import (
	"cmp"
	"slices"
	"time"

	"umpire/engine"
)

const (
	pregameTime = 24 * time.Hour
	pregameCP   = 20
)

func (g *game) Open(t *engine.Table) {
	var bidders []engine.Player
	for p, garnets := range g.startingGarnets(t) {
		if g.Accounts[p].Garnets = garnets; garnets > 0 {
			bidders = append(bidders, engine.Player(p))
		}
	}
	phase := engine.Phase{When: engine.When{Name: phaseBidding}, Title: "Bidding", Needs: []string{verbBid}}
	t.Begin(phase, t.EndAfter(pregameTime), bidders)
	t.Publish(opening{Players: t.Names(t.Playing()), Rules: g.summary()})
}

func (g *game) checkBid(m engine.Move) error {
	if bid, owned := m.Number("number"), g.Accounts[m.By].Garnets; bid < 0 || bid > owned {
		return engine.Refuse("A bid is from 0 up to the garnets that you own, and you own %d.", owned)
	}
	return nil
}

func (g *game) settleBids(t *engine.Table) {
	var bids [tableSize]int
	g.DraftOrder = t.Playing()
	for _, p := range g.DraftOrder {
		a := &g.Accounts[p]
		bid, _ := g.decided(t, p, verbBid)
		// The host may have taken garnets away since the bid was sent.
		bids[p] = min(bid.Number("number"), a.Garnets)
		a.Garnets -= bids[p]
	}
	engine.Shuffle(&t.Dice, "ties in the bidding", g.DraftOrder)
	slices.SortStableFunc(g.DraftOrder, func(p, q engine.Player) int { return cmp.Compare(bids[q], bids[p]) })
	for i, p := range g.DraftOrder {
		t.Tell(bidResult{Bid: bids[p], Place: i + 1}, p)
	}
}

func (g *game) beginDraft(t *engine.Table) {
	for p := range g.Accounts {
		g.Accounts[p].CP = pregameCP
	}
	phase := engine.Phase{When: engine.When{Name: phaseDraft}, Title: "Draft", Needs: []string{verbBuy}}
	t.Begin(phase, t.EndAfter(pregameTime), t.Playing())
	t.Publish(g.standing(t))
	t.Publish(g.cardList())
}

// cardsKnown reports whether the card list has been published.
func cardsKnown(t *engine.Table) bool { return t.Phase.Name != phaseBidding }

func checkSlots(m engine.Move) error {
	var seen [tableSize + 1]bool
	for _, slot := range m.Args {
		switch {
		case slot.Number < 1 || slot.Number > tableSize:
			return engine.Refuse("The slots are numbered 1 to %d.", tableSize)
		case seen[slot.Number]:
			return engine.Refuse("Slot %d is in your list twice. Name each slot once, best first.", slot.Number)
		}
		seen[slot.Number] = true
	}
	return nil
}

func (g *game) settleDraft(t *engine.Table) {
	g.Order = slices.Repeat([]engine.Player{engine.Nobody}, tableSize)
	for _, p := range g.DraftOrder {
		if t.Seats[p].Out {
			continue
		}
		wishes, _ := g.decided(t, p, verbSlots)
		result := g.seat(p, wishes)
		list, _ := g.decided(t, p, verbBuy)
		a := &g.Accounts[p]
		result.Purchases = g.buyDown(a, listed(list), nil)
		result.Unspent = a.CP
		t.Tell(result, p)
	}
	for p := range engine.Player(tableSize) {
		if !slices.Contains(g.Order, p) {
			g.seat(p, engine.Order{})
		}
	}
}

// seat gives p the best free slot that they asked for, or else the lowest.
func (g *game) seat(p engine.Player, wishes engine.Order) draftResult {
	result := draftResult{Slot: slices.Index(g.Order, engine.Nobody) + 1, ByDefault: true}
	for _, wish := range wishes.Args {
		if g.Order[wish.Number-1] == engine.Nobody {
			result.Slot, result.ByDefault = int(wish.Number), false
			break
		}
		result.Taken = append(result.Taken, wish.Text)
	}
	g.Order[result.Slot-1], g.Accounts[p].StartingSlot = p, result.Slot
	return result
}
