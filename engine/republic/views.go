package republic

import (
	"time"

	"umpire/engine"
)

type summary struct {
	RoundTime time.Duration
	OwnDeck   bool
	// Cards is set once the card list has been published.
	Cards *cardList
}

func (summary) Template() string { return "republic/rules" }

func (g *game) summary() summary {
	return summary{RoundTime: time.Duration(g.options.RoundTime), OwnDeck: g.options.OwnDeck}
}

func (g *game) Summary(t *engine.Table) engine.Content {
	s := g.summary()
	if cardsKnown(t) {
		s.Cards = new(g.cardList())
	}
	return s
}

type cardList struct{ Groups []cardGroup }

func (cardList) Template() string { return "republic/cards" }

type cardGroup struct {
	Type  cardType
	Cards []cardView
}

type cardView struct {
	Name, Text string
	Cost, Fee  int
	// Copies are those in stock, or in hand.
	Copies int
}

func (g *game) viewCard(id cardID, copies int) cardView {
	c := &g.cards[id]
	return cardView{Name: c.Name, Text: c.text, Cost: c.Cost, Fee: c.fee(), Copies: copies}
}

func (g *game) cardList() cardList {
	var list cardList
	for _, kind := range cardTypes {
		group := cardGroup{Type: kind}
		for id, c := range g.cards {
			if c.Type == kind {
				group.Cards = append(group.Cards, g.viewCard(cardID(id), 0))
			}
		}
		if group.Cards != nil {
			list.Groups = append(list.Groups, group)
		}
	}
	return list
}

type standing struct {
	Phase   string
	Round   int
	Order   []place
	Shops   []shopView
	Discard []string
}

func (standing) Template() string { return "republic/standing" }

type place struct {
	Name string
	Out  bool
}

type shopView struct {
	Round int
	Cards []cardView
}

func (g *game) places(t *engine.Table, players []engine.Player) []place {
	places := make([]place, len(players))
	for i, p := range players {
		places[i] = place{t.Name(p), t.Seats[p].Out}
	}
	return places
}

func (g *game) viewShop(number int) shopView {
	view := shopView{Round: number}
	for _, o := range g.options.Deck.Shops[number] {
		view.Cards = append(view.Cards, g.viewCard(o.Card, o.Stock))
	}
	return view
}

func (g *game) standing(t *engine.Table) standing {
	s := standing{Phase: t.Phase.Name, Round: g.Round, Discard: g.cards.counted(g.Discard)}
	switch s.Phase {
	case phaseBidding:
		s.Order = g.places(t, t.Playing())
		return s
	case phaseDraft:
		s.Order = g.places(t, g.DraftOrder)
	default:
		s.Order = g.places(t, g.Order)
	}
	for number := g.Round; number <= min(rounds, g.Round+shopsAhead); number++ {
		s.Shops = append(s.Shops, g.viewShop(number))
	}
	return s
}

func (g *game) Standing(t *engine.Table) engine.Content {
	if t.Over {
		return g.finalScores(t)
	}
	return g.standing(t)
}

type secrets struct {
	Round     int                      `json:"round"`
	Discard   []string                 `json:"discard"`
	Players   map[string]playerSecrets `json:"players"`
	Candidate string                   `json:"candidate,omitempty"`
}

type playerSecrets struct {
	Slot      int      `json:"slot"`
	CP        int      `json:"cp"`
	AP        int      `json:"ap"`
	GP        int      `json:"gp"`
	Garnets   int      `json:"garnets"`
	Deck      []string `json:"deck"`
	Hand      []string `json:"hand"`
	Glory     int      `json:"glory"`
	Points    int      `json:"glory_points"`
	Resources []string `json:"resources"`
	Blocks    int      `json:"blocks"`
	Tokens    int      `json:"tokens"`
}

func (g *game) Secrets(t *engine.Table) any {
	names := func(p pile) []string { return g.cards.names(p.sorted()) }
	s := secrets{Round: g.Round, Discard: names(g.Discard), Players: map[string]playerSecrets{}}
	for p := range engine.Player(tableSize) {
		a := &g.Accounts[p]
		s.Players[t.Name(p)] = playerSecrets{
			Slot: g.slot(p), CP: a.CP, AP: a.AP, GP: a.GP, Garnets: a.Garnets, Deck: names(a.deck()), Hand: names(a.Hand),
			Glory: g.score(a), Points: a.Points, Resources: names(a.Resources), Blocks: a.Blocks, Tokens: a.Tokens,
		}
	}
	if p := g.candidate(); p != engine.Nobody {
		s.Candidate = t.Name(p)
	}
	return s
}
