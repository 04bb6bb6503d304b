package republic

import (
	"fmt"
	"slices"

	"umpire/engine"
)

// maxDeck bounds a player's deck, whatever the cards gain.
const maxDeck = 200

// An account is all that belongs to one player. Each card is in exactly one of
// Hand, Undrawn and played, which together are the deck.
type account struct {
	CP int `json:"cp"`
	AP int `json:"ap"`
	GP int `json:"gp"`
	// Points are the Glory from effects, which may be below zero.
	Points  int `json:"points,omitempty"`
	Garnets int `json:"garnets,omitempty"`
	// Staked is how many garnets came from a season.
	Staked int `json:"staked,omitempty"`
	Tokens int `json:"tokens,omitempty"`

	Hand    pile `json:"hand,omitempty"`
	Undrawn pile `json:"undrawn,omitempty"`
	// played is empty between deadlines, and so is not saved.
	played pile
	// Drawn are all the cards drawn this round, wherever they are now.
	Drawn pile `json:"drawn,omitempty"`
	// Picks counts this round's random picks among the player's cards.
	Picks int `json:"picks,omitempty"`

	ExtraDraws int  `json:"extra_draws,omitempty"`
	Blocks     int  `json:"blocks,omitempty"`
	Thrifty    bool `json:"thrifty,omitempty"`

	// Resources are all those played so far, and Completed the recipes they made.
	Resources pile `json:"resources,omitempty"`
	Completed pile `json:"completed,omitempty"`
	// Destroyed are the treasures that the player can never have again.
	Destroyed pile `json:"destroyed,omitempty"`

	// Bought and StartingSlot are kept for simulate.
	Bought       pile `json:"bought,omitempty"`
	StartingSlot int  `json:"starting_slot,omitempty"`
}

// A unit is one of a player's figures, as players write it.
type unit string

const (
	cp     unit = "CP"
	ap     unit = "AP"
	gp     unit = "GP"
	points unit = "Glory"
)

func (a *account) figure(u unit) *int {
	switch u {
	case cp:
		return &a.CP
	case ap:
		return &a.AP
	case gp:
		return &a.GP
	}
	return &a.Points
}

// change moves a figure and returns by how much, since currencies stop at 0.
func (a *account) change(u unit, by int) int {
	figure := a.figure(u)
	if u != points {
		by = max(by, -*figure)
	}
	*figure += by
	return by
}

// A zone is a place where cards are found or counted.
type zone string

const (
	inDeck    zone = "deck"
	inHand    zone = "hand"
	inPlayed  zone = "played"
	inDiscard zone = "discard"
)

func (a *account) deck() pile { return slices.Concat(a.Hand, a.Undrawn, a.played) }

// cardsIn returns the hand, or else the whole deck.
func (a *account) cardsIn(z zone) pile {
	if z == inHand {
		return a.Hand
	}
	return a.deck()
}

func (a *account) put(id cardID, z zone) {
	if z == inHand {
		a.Hand.add(id)
	} else {
		a.Undrawn.add(id)
	}
}

// lose takes a card away. From the deck it takes the copy that is missed least.
func (a *account) lose(id cardID, z zone) {
	if z == inHand || !a.played.remove(id) && !a.Undrawn.remove(id) {
		a.Hand.remove(id)
	}
}

// barToHolding says why a player cannot be given a card, or returns "".
func (g *game) barToHolding(a *account, id cardID) reason {
	switch deck := a.deck(); {
	case len(deck) >= maxDeck:
		return deckFull
	case g.cards[id].isUnique() && deck.has(id):
		return alreadyHeld
	case a.Destroyed.has(id):
		return onceDestroyed
	}
	return ""
}

// score is a player's Glory as it would count if the game ended now.
func (g *game) score(a *account) int {
	total := a.Points
	for _, id := range g.cards.matching(a.deck(), filter{Type: glory}) {
		total += g.cards[id].Cost
	}
	return total
}

// pick chooses one of p's cards by the dice. The label counts p's own picks
// only, so the card drawn says nothing of who caused the draw.
func (g *game) pick(t *engine.Table, p engine.Player, among pile) cardID {
	a := &g.Accounts[p]
	a.Picks++
	return engine.Pick(&t.Dice, fmt.Sprintf("round %d, player %d, card %d", g.Round, p+1, a.Picks), among.sorted())
}

// draw moves up to count undrawn cards into p's hand, and returns them.
func (g *game) draw(t *engine.Table, p engine.Player, count int) pile {
	a := &g.Accounts[p]
	var drawn pile
	for range min(count, len(a.Undrawn)) {
		id := g.pick(t, p, a.Undrawn)
		a.Undrawn.remove(id)
		drawn.add(id)
	}
	a.Hand, a.Drawn = append(a.Hand, drawn...), append(a.Drawn, drawn...)
	return drawn
}
