package republic

import (
	"slices"

	"umpire/engine"
)

type brief struct {
	Phase                  string
	Over                   bool
	Round, Slot            int
	Purse                  purse
	Glory, Garnets, Blocks int
	Hand                   []cardView
	Deck, Resources        []string
	DeckSize               int
	Recipes                []recipeView
	Shop                   shopView
	Rivals                 []string
	// MayTarget is set if a card in hand needs a target.
	MayTarget bool

	position position
}

func (brief) Template() string { return "republic/brief" }

// A lead is what a reader must see first of their brief.
type lead brief

func (lead) Template() string { return "republic/lead" }

// Lead implements [engine.Led].
func (b brief) Lead() engine.Content { return lead(b) }

// A recipeView is a treasure that a player has begun to work toward.
type recipeView struct {
	Treasure string
	Missing  []string
}

// A position is what a player may know of the cards, in the form that bots use.
type position struct {
	cards                catalogue
	hand, deck, discard  pile
	resources, completed pile
	forSale              pile
}

func (g *game) Brief(t *engine.Table, p engine.Player) engine.Content {
	a := &g.Accounts[p]
	b := brief{Phase: t.Phase.Name, Over: t.Over, Round: g.Round, Slot: g.slot(p), Purse: a.purse(), Garnets: a.Garnets}
	if !cardsKnown(t) {
		return b
	}
	deck := a.deck().sorted()
	b.Glory, b.Blocks, b.Shop = g.score(a), a.Blocks, g.viewShop(g.Round)
	b.Deck, b.DeckSize, b.Resources = g.cards.counted(deck), len(deck), g.cards.counted(a.Resources)
	b.Rivals = t.Names(slices.DeleteFunc(t.Playing(), func(q engine.Player) bool { return q == p }))
	for _, id := range a.Hand.distinct() {
		b.Hand = append(b.Hand, g.viewCard(id, a.Hand.count(id)))
		b.MayTarget = b.MayTarget || g.cards[id].needsTarget()
	}
	for id := range g.cards {
		c := &g.cards[id]
		if missing := c.Recipe.without(a.Resources); len(missing) > 0 && len(missing) < len(c.Recipe) {
			b.Recipes = append(b.Recipes, recipeView{c.Name, g.cards.counted(missing)})
		}
	}
	b.position = position{
		cards: g.cards, hand: a.Hand.sorted(), deck: deck, discard: g.Discard.sorted(),
		resources: a.Resources.sorted(), completed: a.Completed.sorted(), forSale: g.options.Deck.Shops[g.Round].cards(),
	}
	return b
}
