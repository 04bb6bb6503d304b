package republic

import (
	"fmt"
	"slices"

	"umpire/engine"
	"umpire/internal/spelling"
)

// Advise warns of what must fail unless a rival's card changes things. It reads
// only p's own account and orders, and what is public.
func (g *game) Advise(t *engine.Table, p engine.Player) []string {
	f := forecast{game: g, t: t, player: p, best: g.Accounts[p]}
	switch t.Phase.Name {
	case phaseDraft:
		f.startingDeck()
	case phaseRound:
		f.actionPoints()
		f.plays()
		f.takes()
		f.purchases()
	}
	return f.warnings
}

// A forecast follows a player's orders with every unknown going their way.
type forecast struct {
	*game
	t      *engine.Table
	player engine.Player
	// best is a copy of the account, with the most that each figure could be.
	best     account
	warnings []string
}

// plenty stands for an amount that cannot be known beforehand.
const plenty = 1_000_000

func (f *forecast) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(f.warnings, warning) {
		f.warnings = append(f.warnings, warning)
	}
}

func (f *forecast) order(kind string) (engine.Order, bool) {
	e, ok := f.t.Order(f.player, kind)
	return e.Order, ok
}

func (f *forecast) planned(kind string) bool {
	return slices.ContainsFunc(f.t.Entries, func(e engine.Entry) bool {
		return e.By == f.player && e.Plan != nil && e.Ahead.IsZero() && e.Concerns(kind)
	})
}

func (f *forecast) startingDeck() {
	list, ok := f.order(verbBuy)
	if !ok {
		if !f.planned(verbBuy) {
			f.warn("You have no shopping list yet, and without one you start with no cards.")
		}
		return
	}
	trial := account{CP: f.best.CP}
	for _, s := range f.buyDown(&trial, listed(list), nil) {
		if s.Skipped != "" {
			f.warn("%s will be skipped: it costs %d CP, and you will have %d left by then.", s.Card, s.Cost, s.Left)
		}
	}
	if trial.CP > 0 {
		f.warn("Your list leaves %d CP unspent, which will be lost.", trial.CP)
	}
}

func (f *forecast) actionPoints() {
	total := 0
	for kind, cost := range map[string]int{verbPlay: playAP, verbTake: takeAP, verbBuy: buyAP} {
		if order, ok := f.order(kind); ok && order.Verb != verbPlayNothing {
			total += cost
		}
	}
	limitBreak, _ := f.order(verbLimitBreak)
	if total += limitBreak.Number("number"); total > f.best.AP {
		f.warn("Your orders cost %d AP and you have %d. AP is charged for play, take, buy and limit break, in that order. "+
			"Unless your cards add more, an action that cannot be paid is skipped, and a limit break shrinks.", total, f.best.AP)
	}
	if limitBreak.Number("number") > 0 && f.Round == rounds {
		f.warn("This is the last round, so a limit break will draw you nothing.")
	}
}

func (f *forecast) plays() {
	order, _ := f.order(verbPlay)
	if order.Verb == verbPlayAll && !order.Has("target") {
		for _, id := range f.best.Hand {
			if c := &f.cards[id]; c.needsTarget() {
				f.warn("%s will be skipped: it needs a target. Write “play all on NAME”, or list your cards.", c.Name)
			}
		}
	}
	f.playList(listed(order))
	if order.Verb == verbPlayAll || f.planned(verbPlay) {
		for _, id := range f.best.deck() {
			f.credit(&f.cards[id])
		}
	}
}

func (f *forecast) playList(list pile) {
	hand, undrawn := slices.Clone(f.best.Hand), slices.Clone(f.best.Undrawn)
	// Once chance or a rival's purse comes into it, a card may be skipped unforeseen
	// and its fee saved, so fees are deducted only while the forecast is exact.
	exact, mayDraw, mayGain := true, false, false
	for _, id := range list {
		c := &f.cards[id]
		switch {
		case c.Type == glory:
			f.warn("%s will be skipped: glory cards cannot be played.", c.Name)
			continue
		case !hand.has(id) && !mayGain && (!mayDraw || !undrawn.has(id)):
			f.warnNotInHand(id)
			continue
		case c.fee() > f.best.GP:
			f.warn("%s will be skipped: it costs %d GP, and you will have at most %d by then.", c.Name, c.fee(), f.best.GP)
			continue
		case exact:
			f.best.GP -= c.fee()
			hand.remove(id)
		}
		f.credit(c)
		for _, e := range c.Play {
			mayDraw = mayDraw || e.Kind == draw && e.Who == self
			mayGain = mayGain || e.Kind == steal || e.Kind == gain && e.Who == self
			exact = exact && !mayDraw && !mayGain && e.Kind != stealFigure && e.Unit != gp && e.From != inHand
		}
	}
}

func (f *forecast) warnNotInHand(id cardID) {
	if name := f.cards[id].Name; f.best.Hand.has(id) {
		f.warn("You list %s more often than you can have it in hand, so the extra copies will be skipped.", name)
	} else {
		f.warn("%s will be skipped: it is not in your hand, and nothing before it can draw it.", name)
	}
}

// credit adds the most that playing a card could bring in.
func (f *forecast) credit(c *card) {
	f.best.GP += c.income()
	for _, e := range c.Play {
		switch {
		case e.Amount <= 0 || e.Kind != stealFigure && (e.Kind != change || e.Who != self):
		case e.Per != nil || e.Who == others:
			f.best.change(e.Unit, plenty)
		default:
			f.best.change(e.Unit, e.Amount)
		}
	}
}

func (f *forecast) takes() {
	order, _ := f.order(verbTake)
	for _, id := range listed(order) {
		switch c := &f.cards[id]; {
		case f.best.Destroyed.has(id):
			f.warn("You cannot take %s: yours was destroyed, and can never be regained.", c.Name)
		case !f.Discard.has(id) && !f.cards.canBeDiscarded(id):
			f.warn("You cannot take %s: it is not in the discard pile, and no card can put it there.", c.Name)
		}
	}
}

func (cs catalogue) canBeDiscarded(id cardID) bool {
	discards := func(e effect) bool { return e.Kind == discard && e.Cards.admits(id, &cs[id]) }
	return cs[id].Type == resource || slices.ContainsFunc(cs, func(c card) bool {
		return slices.ContainsFunc(c.Play, discards) || slices.ContainsFunc(c.Passive, discards)
	})
}

func (f *forecast) purchases() {
	order, _ := f.order(verbBuy)
	list, total := listed(order), 0
	var repeated pile
	for _, id := range list.distinct() {
		if c := &f.cards[id]; c.Cost > f.best.CP {
			f.warn("%s will be skipped: it costs %d CP, and you will have at most %d.", c.Name, c.Cost, f.best.CP)
		} else {
			total += c.Cost
		}
		if list.count(id) > 1 {
			repeated.add(id)
		}
	}
	if repeated != nil {
		f.warn("You can buy only one copy of a card in a round, so the extra %s will be skipped.", spelling.List(f.cards.names(repeated), "and"))
	}
	if total > f.best.CP {
		f.warn("You will have at most %d CP, which cannot buy your whole list. Earlier cards come first.", f.best.CP)
	}
}
