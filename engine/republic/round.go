package republic

import (
	"fmt"
	"slices"
	"time"

	"umpire/engine"
)

const (
	roundCP     = 12
	roundAP     = 5
	thriftBonus = 4

	playAP = 3
	takeAP = 1
	buyAP  = 1

	// shopsAhead is how many rounds before its own a shop is published.
	shopsAhead = 2
)

func handSize(round int) int { return 5 + round/2 }

// A round is the work of opening or settling one, with what each player is to be told.
type round struct {
	*game
	t     *engine.Table
	turns [tableSize]turn
}

// A turn is one player's part in a round.
type turn struct {
	report
	// played includes the resources, which have left the deck.
	played            pile
	passiveBlocksUsed int
}

// slot returns p's place in the order of play, or 0 before the draft is settled.
func (g *game) slot(p engine.Player) int { return slices.Index(g.Order, p) + 1 }

func (g *game) rotateSlots() {
	g.Order = slices.Concat(g.Order[tableSize-1:], g.Order[:tableSize-1])
}

// inSlotOrder returns those still playing, from slot 1 up.
func (r *round) inSlotOrder() []engine.Player {
	return slices.DeleteFunc(slices.Clone(r.Order), func(p engine.Player) bool { return r.t.Seats[p].Out })
}

func (g *game) beginRound(t *engine.Table) {
	g.Round++
	t.Begin(engine.Phase{
		When:  engine.When{Name: phaseRound, Number: g.Round},
		Title: fmt.Sprintf("Round %d", g.Round),
		Needs: []string{verbPlay, verbTake, verbBuy, verbLimitBreak},
	}, t.EndAfter(time.Duration(g.options.RoundTime)), t.Playing())

	r := &round{game: g, t: t}
	var starts [tableSize]roundStart
	for _, p := range r.inSlotOrder() {
		starts[p] = r.deal(p)
	}
	r.applyPassives(&starts)
	for _, p := range r.inSlotOrder() {
		start := starts[p]
		if start.Hits = sortHits(r.turns[p].Hits); start.Bonus != 0 || start.ExtraDraws != 0 || len(start.Passives)+len(start.Hits) > 0 {
			t.Tell(start, p)
		}
	}
	t.Publish(g.standing(t))
}

// deal gives p the round's currencies and a hand from the whole deck.
func (r *round) deal(p engine.Player) roundStart {
	a := &r.Accounts[p]
	start := roundStart{Round: r.Round, ExtraDraws: a.ExtraDraws}
	if a.Thrifty {
		start.Bonus = thriftBonus
	}
	a.CP, a.AP, a.ExtraDraws, a.Thrifty = roundCP+start.Bonus, roundAP, 0, false
	r.draw(r.t, p, handSize(r.Round)+start.ExtraDraws)
	return start
}

func (g *game) settleRound(t *engine.Table) {
	g.resolving = true
	defer func() { g.resolving = false }()

	r := &round{game: g, t: t}
	players := r.inSlotOrder()
	for _, p := range players {
		r.play(p)
	}
	stock := g.options.Deck.Shops[g.Round].stock()
	for _, p := range players {
		r.shop(p, stock)
	}
	for _, p := range slices.Backward(players) {
		r.take(p)
	}
	for _, p := range players {
		r.limitBreak(p)
		r.awardTreasures(p)
		a, report := &g.Accounts[p], r.turns[p].report
		report.Round, report.Slot, report.End, report.Hits = g.Round, g.slot(p), a.purse(), sortHits(report.Hits)
		t.Tell(report, p)
	}
	for p := range g.Accounts {
		a := &g.Accounts[p]
		a.Undrawn, a.Hand, a.played, a.Drawn, a.Picks = a.deck().sorted(), nil, nil, nil, 0
		a.CP, a.AP = 0, 0
	}
}

// pay charges an action's AP, unless the player has too little.
func (a *account) pay(cost int) charge {
	c := charge{Ordered: true, Cost: cost, Had: a.AP, Paid: a.AP >= cost}
	if c.Paid {
		a.AP -= cost
	}
	return c
}

func checkLimitBreak(m engine.Move) error {
	if m.Number("number") < 0 {
		return engine.Refuse("A limit break cannot be below 0. Say how many more cards you want, as in “limit break 1”.")
	}
	return nil
}

func (r *round) limitBreak(p engine.Player) {
	order, _ := r.decided(r.t, p, verbLimitBreak)
	a, turn := &r.Accounts[p], &r.turns[p]
	turn.BreakAsked = order.Number("number")
	turn.BreakPaid = min(turn.BreakAsked, a.AP)
	a.AP -= turn.BreakPaid
	a.ExtraDraws += turn.BreakPaid
}
