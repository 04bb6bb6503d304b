package republic

import (
	"slices"

	"umpire/engine"
)

type effectKind string

const (
	change      effectKind = "change"
	draw        effectKind = "draw"
	drawNext    effectKind = "draw_next"
	gain        effectKind = "gain"
	destroy     effectKind = "destroy"
	discard     effectKind = "discard"
	steal       effectKind = "steal"
	stealFigure effectKind = "steal_figure"
	look        effectKind = "look"
	block       effectKind = "block"
)

// A reach says whom an effect is for. The zero value is the card's player.
type reach string

const (
	self   reach = ""
	target reach = "target"
	others reach = "others"
)

// maxCardsMoved bounds the cards that one effect gains, however it scales.
const maxCardsMoved = 20

// An effect is one thing that a card does. None plays a card or sets off
// another effect, so there are no chains to run away.
type effect struct {
	Kind   effectKind `json:"kind"`
	Amount int        `json:"amount,omitempty"`
	Unit   unit       `json:"unit,omitempty"`
	Cards  filter     `json:"cards,omitzero"`
	From   zone       `json:"from,omitempty"`
	To     zone       `json:"to,omitempty"`
	Who    reach      `json:"who,omitempty"`
	Per    *scale     `json:"per,omitempty"`
}

// A scale multiplies an amount by a count of cards.
type scale struct {
	Cards filter `json:"cards,omitzero"`
	In    zone   `json:"in"`
	Every int    `json:"every"`
}

// amount returns an effect's amount, scaled by the cards of its player.
func (r *round) amount(e effect, by engine.Player) int {
	if e.Per == nil {
		return e.Amount
	}
	var counted pile
	switch e.Per.In {
	case inDiscard:
		counted = r.Discard
	case inPlayed:
		counted = r.turns[by].played
	default:
		counted = r.Accounts[by].cardsIn(e.Per.In)
	}
	return e.Amount * (len(r.cards.matching(counted, e.Per.Cards)) / e.Per.Every)
}

// carryOut applies effects of a card, tells those whom it hits, and returns what
// its player learns.
func (r *round) carryOut(id cardID, effects []effect, by, aim engine.Player) []outcome {
	var seen []outcome
	var felt [tableSize][]outcome
	blocked := aim != engine.Nobody && r.useBlock(aim)
	switch {
	case blocked:
		seen = append(seen, outcome{Kind: wasBlocked, Who: r.t.Name(aim)})
		r.turns[aim].Hits = append(r.turns[aim].Hits, hit{Card: r.cards[id].Name, Blocked: true})
	case aim != engine.Nobody:
		seen = append(seen, outcome{Kind: landed, Who: r.t.Name(aim)})
	}
	if slices.ContainsFunc(effects, func(e effect) bool { return e.Who == others }) {
		seen = append(seen, outcome{Kind: landed})
	}
	for _, e := range effects {
		e.Amount = r.amount(e, by)
		for _, p := range r.reached(e.Who, by, aim) {
			if blocked && e.Who == target {
				continue
			}
			o := r.affect(e, by, p)
			if p == by {
				seen = append(seen, o)
				continue
			}
			if e.Kind == steal || e.Kind == stealFigure || e.Kind == look {
				learnt := o
				learnt.Who = r.t.Name(p)
				seen = append(seen, learnt)
			}
			felt[p] = append(felt[p], o)
		}
	}
	for p, outcomes := range felt {
		if outcomes != nil {
			r.turns[p].Hits = append(r.turns[p].Hits, hit{Card: r.cards[id].Name, Outcomes: outcomes})
		}
	}
	return seen
}

func (r *round) reached(who reach, by, aim engine.Player) []engine.Player {
	switch who {
	case target:
		return []engine.Player{aim}
	case others:
		return slices.DeleteFunc(r.inSlotOrder(), func(p engine.Player) bool { return p == by })
	}
	return []engine.Player{by}
}

// useBlock spends one of p's blocks, if there is one. Those of treasures go
// first, since they come back each round.
func (r *round) useBlock(p engine.Player) bool {
	a, turn := &r.Accounts[p], &r.turns[p]
	passive := 0
	for _, id := range a.deck() {
		for _, e := range r.cards[id].Passive {
			if e.Kind == block {
				passive += r.amount(e, p)
			}
		}
	}
	switch {
	case turn.passiveBlocksUsed < passive:
		turn.passiveBlocksUsed++
	case a.Blocks > 0:
		a.Blocks--
	default:
		return false
	}
	return true
}

// affect applies one effect, already scaled, to p.
func (r *round) affect(e effect, by, p engine.Player) outcome {
	a := &r.Accounts[p]
	o := outcome{Kind: e.Kind, Amount: e.Amount, Unit: e.Unit, Zone: e.From}
	switch e.Kind {
	case change:
		o.Amount = a.change(e.Unit, e.Amount)
	case stealFigure:
		o.Amount = r.Accounts[by].change(e.Unit, -a.change(e.Unit, -e.Amount))
	case draw:
		o.Cards = r.cards.counted(r.draw(r.t, p, e.Amount))
	case drawNext:
		a.ExtraDraws += e.Amount
	case block:
		a.Blocks += e.Amount
	case look:
		o.Cards = r.cards.counted(a.cardsIn(e.From))
	case gain:
		o.Cards, o.Zone = r.cards.counted(r.gainCards(e, a)), e.To
	case destroy, discard, steal:
		o.Cards = r.cards.counted(r.removeCards(e, by, p))
	}
	return o
}

func (r *round) gainCards(e effect, a *account) (gained pile) {
	id := *e.Cards.Card
	for len(gained) < min(e.Amount, maxCardsMoved) && r.barToHolding(a, id) == "" {
		a.put(id, e.To)
		gained.add(id)
	}
	return gained
}

// removeCards destroys, discards or steals cards of p's, picked by the dice.
func (r *round) removeCards(e effect, by, p engine.Player) (removed pile) {
	a, thief := &r.Accounts[p], &r.Accounts[by]
	for range min(e.Amount, maxCardsMoved) {
		among := r.cards.matching(a.cardsIn(e.From), e.Cards)
		if e.Kind == steal {
			among = slices.DeleteFunc(among, func(id cardID) bool { return r.barToHolding(thief, id) != "" })
		}
		if len(among) == 0 {
			break
		}
		id := r.pick(r.t, p, among)
		a.lose(id, e.From)
		removed.add(id)
		switch {
		case e.Kind == steal:
			thief.put(id, e.To)
		case e.Kind == discard:
			r.Discard.add(id)
		case r.cards[id].isUnique():
			a.Destroyed.add(id)
		}
	}
	return removed
}
