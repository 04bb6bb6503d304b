package republic

import "umpire/engine"

// A shop is what is for sale in one round.
type shop []offer

type offer struct {
	Card  cardID `json:"card"`
	Stock int    `json:"stock,omitempty"`
}

func (s shop) cards() pile {
	cards := make(pile, len(s))
	for i, o := range s {
		cards[i] = o.Card
	}
	return cards
}

func (s shop) stock() map[cardID]int {
	stock := make(map[cardID]int, len(s))
	for _, o := range s {
		stock[o.Card] = o.Stock
	}
	return stock
}

func (g *game) checkBuy(t *engine.Table, m engine.Move) error {
	number := g.roundOf(m)
	// A refusal must not tell what an unpublished shop holds.
	if !cardsKnown(t) || number > g.Round+shopsAhead {
		return nil
	}
	forSale := g.options.Deck.Shops[number].cards()
	for _, id := range listed(m.Order) {
		switch c := &g.cards[id]; {
		case c.Type == treasure:
			return engine.Refuse("%s is a treasure, and treasures are never sold. %s", c.Name, g.suggest(id, forSale, "The shop has"))
		case !forSale.has(id):
			return engine.Refuse("%s is not in the shop of %s. %s", c.Name, shopTitle(number), g.suggest(id, forSale, "It has"))
		}
	}
	return nil
}

func (r *round) shop(p engine.Player, stock map[cardID]int) {
	a, turn := &r.Accounts[p], &r.turns[p]
	r.payForTakeFirst(p)
	order, ok := r.decided(r.t, p, verbBuy)
	turn.Budget = a.CP
	if ok {
		turn.Buy = a.pay(buyAP)
	}
	if turn.Buy.Paid {
		turn.Purchases = r.buyDown(a, listed(order), stock)
	}
	a.Thrifty = a.CP == turn.Budget
}

// buyDown buys what it can of a list. A nil stock is the pregame's, which has no limits.
func (g *game) buyDown(a *account, list pile, stock map[cardID]int) []step {
	var steps []step
	var bought pile
	for _, id := range list {
		s := step{Card: g.cards[id].Name, Cost: g.cards[id].Cost}
		switch {
		case stock != nil && bought.has(id):
			s.Skipped = oneCopy
		case stock != nil && stock[id] == 0:
			s.Skipped = soldOut
		case s.Cost > a.CP:
			s.Skipped = tooDear
		default:
			s.Skipped = g.barToHolding(a, id)
		}
		if s.Skipped == "" {
			a.CP -= s.Cost
			a.put(id, inDeck)
			bought.add(id)
			if stock != nil {
				stock[id]--
			}
		}
		s.Left = a.CP
		steps = append(steps, s)
	}
	a.Bought = append(a.Bought, bought...)
	return steps
}
