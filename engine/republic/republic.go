// Package republic is uriquack's seven-player deck-builder, with its cards and
// shops as data. docs/games/republic.md has the rules, and each of their
// headings has a file here.
package republic

import (
	"encoding/json"

	"umpire/engine"
)

// Rules returns the rules of Republic.
func Rules() engine.Rules {
	return engine.Rules{
		Name:      "republic",
		Title:     "Republic",
		Currency:  "garnets",
		Sample:    engine.Sample{Players: tableSize, Options: "garnets: {Alice: 3, Bob: 2, Carol: 2, Dave: 1, Erin: 1}"},
		Options:   optionTable,
		Configure: configure,
		Load:      load,
		NewBot:    newBot,
	}
}

const (
	phaseBidding = "bidding"
	phaseDraft   = "draft"
	phaseRound   = "round"

	tableSize = 7
	rounds    = 7
)

type game struct {
	options options
	cards   catalogue
	// resolving is set while a round's orders are being carried out.
	resolving bool

	Round      int                `json:"round"`
	Accounts   [tableSize]account `json:"accounts"`
	DraftOrder []engine.Player    `json:"draft_order,omitempty"`
	// Order is this round's order of play, from slot 1.
	Order   []engine.Player `json:"order,omitempty"`
	Discard pile            `json:"discard,omitempty"`
	// Ranking runs from the winner to the Elimination Candidate.
	Ranking []engine.Player `json:"ranking,omitempty"`
}

func load(settings engine.Settings) (engine.Game, error) {
	g := &game{}
	if err := json.Unmarshal(settings.Data, &g.options); err != nil {
		return nil, err
	}
	g.cards = g.options.Deck.Cards
	for id, c := range g.cards {
		g.cards[id].text = g.cards.describe(c)
	}
	return g, nil
}

func (g *game) Wake(t *engine.Table, _ string) {
	switch t.Phase.Name {
	case phaseBidding:
		g.settleBids(t)
		g.beginDraft(t)
	case phaseDraft:
		g.settleDraft(t)
		g.beginRound(t)
	case phaseRound:
		g.settleRound(t)
		if g.Round == rounds {
			g.finish(t)
			return
		}
		g.rotateSlots()
		g.beginRound(t)
	}
}

func (g *game) Check(t *engine.Table, m engine.Move) error {
	switch {
	case g.resolving:
		// A plan was checked when it was sent. If one of its cards has been lost
		// since, that card is skipped like any other, not the whole order.
		return nil
	case !m.Ahead.IsZero() && (m.Ahead.Number < 1 || m.Ahead.Number > rounds):
		return engine.Refuse("The rounds are numbered 1 to %d.", rounds)
	case len(listed(m.Order)) > maxPlays:
		return engine.Refuse("A list may name %d cards at most. Send a shorter one.", maxPlays)
	}
	switch m.Verb {
	case verbBid:
		return g.checkBid(m)
	case verbSlots:
		return checkSlots(m)
	case verbPlay, verbPlayAll:
		return g.checkPlay(t, m)
	case verbTake:
		return g.checkTake(m)
	case verbBuy:
		return g.checkBuy(t, m)
	case verbLimitBreak:
		return checkLimitBreak(m)
	case verbGiveToken:
		return g.checkGiveToken(t, m)
	case verbAdjust, verbAdjustCards:
		return g.checkRuling(t, m)
	}
	return nil
}

// Apply carries out what acts at once. All other orders wait for the deadline.
func (g *game) Apply(t *engine.Table, m engine.Move) {
	switch m.Verb {
	case verbGiveToken:
		g.giveToken(t, m)
	case verbAdjust, verbAdjustCards:
		g.rule(t, m)
	}
}

// Remove has nothing to do: the player keeps their slot and is passed over.
func (*game) Remove(*engine.Table, engine.Player) {}

// roundOf returns the round that a move is for, or 0 for the pregame.
func (g *game) roundOf(m engine.Move) int { return max(g.Round, m.Ahead.Number) }
