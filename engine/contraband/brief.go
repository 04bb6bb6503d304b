package contraband

import "umpire/engine"

// A brief is all that one player knows and can do.
type brief struct {
	Phase            string
	Round            int
	Team             string
	Teammates        []string
	Rivals           []string
	Opponent         string
	Swiss, Reserve   yen
	Vaults           []vaultView
	Switcheroos      int
	Missed, Treasons int

	// For the smuggling phase.
	Runs            []runChoice
	Informable      []string
	MayOfferTreason bool
	MayGiveCard     bool

	// For the inspection phase.
	Carrying         yen
	Notices          []noticeView
	OpponentInactive bool
	Offers           []string
	Doubts           []doubtChoice
}

func (brief) Template() string { return "contraband/brief" }

// A lead is what a reader must see first of their brief.
type lead brief

func (lead) Template() string { return "contraband/lead" }

// Lead implements [engine.Led].
func (b brief) Lead() engine.Content { return lead(b) }

type vaultView struct {
	Owner   string
	Own     bool
	Balance yen
}

type runChoice struct {
	Order                    string
	Carried, Reserve         yen
	InformsOne, InformsWhole bool
}

type noticeView struct {
	Smuggler string
	Amount   yen
	From     []string
}

type doubtChoice struct {
	Order string
	Stake yen
}

func (g *game) Brief(t *engine.Table, p engine.Player) engine.Content {
	account := g.Accounts[p]
	b := brief{
		Phase: t.Phase.Name, Round: g.Round, Team: g.options.Teams[teamOf(p)],
		Teammates: t.Names(teammates(p)), Rivals: t.Names(teamOf(p).other().members()),
		Swiss: account.Swiss, Reserve: g.Runs[p].Reserve,
		Switcheroos: account.Switcheroos, Missed: account.Missed, Treasons: account.Treasons,
	}
	for _, owner := range g.cardsOf(p) {
		b.Vaults = append(b.Vaults, vaultView{t.Name(owner), owner == p, g.Accounts[owner].Vault})
	}
	switch t.Phase.Name {
	case smuggling:
		g.briefSmuggler(t, p, &b)
	case inspection:
		g.briefInspector(t, p, &b)
	}
	return b
}

func (g *game) briefSmuggler(t *engine.Table, p engine.Player, b *brief) {
	b.Opponent, b.Informable = t.Name(g.opponent(p)), t.Names(g.informable(p))
	b.MayOfferTreason = b.Treasons < mostTreasons
	b.MayGiveCard = g.options.CardTrading && g.Accounts[p].CardHolder == p
	for _, owner := range g.cardsOf(p) {
		for _, load := range loads {
			if g.checkMeans(t, p, owner, load) != nil {
				continue
			}
			order := "smuggle " + load.millions()
			if load == medium {
				order += " inform " + b.Informable[0]
			}
			if owner != p {
				order += " from " + t.Name(owner)
			}
			b.Runs = append(b.Runs, runChoice{order, min(load, g.Accounts[owner].Vault), reserveFor(load), load == medium, load == large})
		}
	}
}

func (g *game) briefInspector(t *engine.Table, p engine.Player, b *brief) {
	opponent := g.opponent(p)
	b.Opponent, b.OpponentInactive = t.Name(opponent), g.Runs[opponent].Missed
	b.Carrying, b.Offers = g.Runs[p].Carried, t.Names(g.offersTo(teamOf(p)))
	for _, n := range g.Notices {
		if n.To == p {
			b.Notices = append(b.Notices, noticeView{t.Name(n.Smuggler), n.Amount, t.Names(n.From)})
		}
	}
	for _, call := range loads {
		if g.free(p) >= call/2 {
			b.Doubts = append(b.Doubts, doubtChoice{"doubt " + call.millions(), call / 2})
		}
	}
}
