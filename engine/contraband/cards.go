package contraband

import "umpire/engine"

// cardsOf returns the owners of the vaults that p can open.
func (g *game) cardsOf(p engine.Player) []engine.Player {
	var owners []engine.Player
	for owner, account := range g.Accounts {
		if account.CardHolder == p {
			owners = append(owners, engine.Player(owner))
		}
	}
	return owners
}

// cardGiven returns whose card an order gives: the one named, or else the only
// one that the giver holds, or else the giver's own.
func (g *game) cardGiven(o engine.Order, by engine.Player) engine.Player {
	if held := g.cardsOf(by); !o.Has("owner") && len(held) == 1 {
		return held[0]
	}
	return vaultOf(o, by)
}

func (g *game) checkGiveCard(t *engine.Table, m engine.Move) error {
	switch owner := g.cardGiven(m.Order, m.By); {
	case !g.options.CardTrading:
		return engine.Refuse("Cards cannot be traded in this game.")
	case m.Player("player") == m.By:
		return engine.Refuse("That is you. Name another player.")
	case m.Certain() && g.Accounts[owner].CardHolder != m.By:
		return engine.Refuse("You do not hold the card of %s's vault.", t.Name(owner))
	}
	return nil
}

// keepLatestGift lets one gift of a card replace another, although only one of
// the two names the card's owner.
func (g *game) keepLatestGift(t *engine.Table, m engine.Move) {
	sameCard := func(e engine.Entry) bool {
		return e.By == m.By && e.Kind == kindGift && e.Plan == nil && e.Ahead.IsZero() &&
			g.cardGiven(e.Order, e.By) == g.cardGiven(m.Order, m.By)
	}
	gifts := t.Withdraw(sameCard)
	t.Enter(gifts[len(gifts)-1])
}

// handOverCards moves all cards at once, so none changes hands twice in a phase.
func (g *game) handOverCards(t *engine.Table) {
	gifts := map[engine.Player]engine.Player{}
	for _, gift := range t.Orders(kindGift) {
		if g.stillLegal(t, gift) {
			gifts[g.cardGiven(gift.Order, gift.By)] = gift.Player("player")
		}
	}
	for owner := range engine.Player(tableSize) {
		if to, given := gifts[owner]; given {
			g.moveCard(t, owner, to)
		}
	}
}

func (g *game) moveCard(t *engine.Table, owner, to engine.Player) {
	from := g.Accounts[owner].CardHolder
	g.Accounts[owner].CardHolder = to
	t.Tell(cardMoved{Owner: t.Name(owner), From: t.Name(from), To: t.Name(to)}, from, to)
}
