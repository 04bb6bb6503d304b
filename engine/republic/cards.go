package republic

import (
	"slices"
	"strconv"

	"umpire/engine"
)

// A cardID is a card's place in the deck file.
type cardID int

type cardType string

const (
	currency cardType = "currency"
	glory    cardType = "glory"
	resource cardType = "resource"
	action   cardType = "action"
	treasure cardType = "treasure"
)

var cardTypes = []cardType{currency, glory, resource, action, treasure}

type card struct {
	Name       string   `json:"name"`
	Type       cardType `json:"type"`
	Cost       int      `json:"cost,omitempty"`
	Contraband bool     `json:"contraband,omitempty"`
	Stackable  bool     `json:"stackable,omitempty"`
	Recipe     pile     `json:"recipe,omitempty"`
	Play       []effect `json:"play,omitempty"`
	Passive    []effect `json:"passive,omitempty"`

	text string
}

// fee is the GP that playing the card costs.
func (c *card) fee() int {
	if c.Type == action || c.Type == resource {
		return c.Cost
	}
	return 0
}

// income is the GP that playing a currency card adds.
func (c *card) income() int {
	switch {
	case c.Type != currency:
		return 0
	case c.Contraband:
		return 2 * c.Cost
	}
	return c.Cost
}

func (c *card) needsTarget() bool {
	return slices.ContainsFunc(c.Play, func(e effect) bool { return e.Who == target })
}

// isUnique reports whether a player may hold only one copy.
func (c *card) isUnique() bool { return c.Type == treasure && !c.Stackable }

// A catalogue is the card list, indexed by cardID. It never changes in play.
type catalogue []card

func (cs catalogue) names(p pile) []string {
	names := make([]string, len(p))
	for i, id := range p {
		names[i] = cs[id].Name
	}
	return names
}

// counted names the cards of a pile in the card list's order, as in "2x Copper",
// which hides the order in which they came.
func (cs catalogue) counted(p pile) []string {
	var names []string
	for _, id := range p.distinct() {
		names = append(names, copiesOf(cs[id].Name, p.count(id)))
	}
	return names
}

func copiesOf(name string, copies int) string {
	if copies == 1 {
		return name
	}
	return strconv.Itoa(copies) + "x " + name
}

func (cs catalogue) matching(p pile, f filter) pile {
	var found pile
	for _, id := range p {
		if f.admits(id, &cs[id]) {
			found = append(found, id)
		}
	}
	return found
}

// A filter picks out cards. The zero filter admits any card.
type filter struct {
	Card       *cardID  `json:"card,omitempty"`
	Type       cardType `json:"type,omitempty"`
	Contraband bool     `json:"contraband,omitempty"`
}

func (f filter) admits(id cardID, c *card) bool {
	return (f.Card == nil || *f.Card == id) && (f.Type == "" || f.Type == c.Type) && (!f.Contraband || c.Contraband)
}

// A pile is some cards, copies included.
type pile []cardID

func (p pile) has(id cardID) bool { return slices.Contains(p, id) }

func (p pile) count(id cardID) (copies int) {
	for _, other := range p {
		if other == id {
			copies++
		}
	}
	return copies
}

func (p pile) sorted() pile {
	p = slices.Clone(p)
	slices.Sort(p)
	return p
}

func (p pile) distinct() pile { return slices.Compact(p.sorted()) }

// without returns p less one copy for each card of other.
func (p pile) without(other pile) pile {
	rest := slices.Clone(p)
	for _, id := range other {
		rest.remove(id)
	}
	return rest
}

func (p *pile) add(id cardID) { *p = append(*p, id) }

// remove takes out one copy, and reports whether there was one.
func (p *pile) remove(id cardID) bool {
	i := slices.Index(*p, id)
	if i >= 0 {
		*p = slices.Delete(*p, i, i+1)
	}
	return i >= 0
}

func cardOf(o engine.Order) cardID { return cardID(o.Number("card")) }

// listed returns the cards that an order names, in its order.
func listed(o engine.Order) pile {
	var cards pile
	for _, arg := range o.Args {
		if arg.Slot == "card" {
			cards.add(cardID(arg.Number))
		}
	}
	return cards
}
