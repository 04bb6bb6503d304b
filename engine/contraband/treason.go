package contraband

import (
	"slices"

	"umpire/engine"
	"umpire/internal/spelling"
)

const (
	votesToElect = 3
	mostTreasons = 2
	treasonLoan  = 25 * million
	// treasonPrice is what each teammate pays the traitor in the end.
	treasonPrice = 25 * million
)

func (g *game) checkTreason(m engine.Move) error {
	if g.Accounts[m.By].Treasons >= mostTreasons {
		return engine.Refuse("You have been elected traitor twice, and cannot offer treason again.")
	}
	return nil
}

func (g *game) collectOffers(t *engine.Table) {
	for p := range engine.Player(tableSize) {
		if _, offered := t.Order(p, "treason"); offered && g.Accounts[p].Treasons < mostTreasons {
			g.Offers = append(g.Offers, p)
		}
	}
}

// offersTo returns the other team's players who offer treason to this one.
func (g *game) offersTo(voters team) []engine.Player {
	return slices.DeleteFunc(slices.Clone(g.Offers), func(p engine.Player) bool { return teamOf(p) == voters })
}

func (g *game) checkVote(t *engine.Table, m engine.Move) error {
	candidate, offers := m.Player("player"), g.offersTo(teamOf(m.By))
	switch {
	case teamOf(candidate) == teamOf(m.By):
		return engine.Refuse("%s is on your team. You vote among the other team's would-be traitors.", t.Name(candidate))
	case !m.Certain() || slices.Contains(offers, candidate):
		return nil
	case len(offers) == 0:
		return engine.Refuse("Nobody on the other team has offered treason this round.")
	}
	return engine.Refuse("%s has not offered treason. You can vote for %s, or abstain.", t.Name(candidate), spelling.List(t.Names(offers), "or"))
}

func (g *game) electTraitors(t *engine.Table) {
	var votes [tableSize]int
	for _, ballot := range t.Orders(kindVote) {
		if ballot.Verb == "vote" {
			votes[ballot.Player("player")]++
		}
	}
	for _, traitor := range g.Offers {
		if votes[traitor] < votesToElect {
			continue
		}
		g.Accounts[traitor].Treasons++
		voters := teamOf(traitor).other().members()
		for _, p := range voters {
			g.Accounts[p].Swiss += treasonLoan
			g.Accounts[p].Loans += treasonLoan
		}
		// No mail at the end names a traitor, so the last election shows only in the payouts.
		if g.Round < rounds {
			t.Tell(elected{Round: g.Round, Traitor: t.Name(traitor), Loan: treasonLoan}, voters...)
			t.Tell(elected{Round: g.Round, You: true, Price: treasonPrice}, traitor)
		}
	}
}

// suffered counts the rounds in which a team was betrayed.
func (g *game) suffered(tm team) int {
	count := 0
	for _, p := range tm.members() {
		count += g.Accounts[p].Treasons
	}
	return count
}
