package republic

import (
	"cmp"
	"slices"

	"umpire/engine"
)

const (
	winnersTokens      = 2
	treasuresPerGarnet = 2
)

func (g *game) finish(t *engine.Table) {
	g.Ranking = t.Playing()
	engine.Shuffle(&t.Dice, "ties in the final scores", g.Ranking)
	slices.SortStableFunc(g.Ranking, func(p, q engine.Player) int {
		order, _ := g.compare(p, q)
		return order
	})
	for _, p := range g.Ranking {
		a := &g.Accounts[p]
		a.Garnets += g.held(p, filter{Type: treasure}) / treasuresPerGarnet
		t.Tell(ownScore{Glory: g.score(a), Points: a.Points, Garnets: a.Garnets, Deck: g.cards.counted(a.deck())}, p)
	}
	winners := g.Ranking[:min(1, len(g.Ranking))]
	for _, p := range winners {
		g.Accounts[p].Tokens = winnersTokens
	}
	t.Finish(winners...)
	t.Publish(g.finalScores(t))
}

func (g *game) held(p engine.Player, f filter) int {
	return len(g.cards.matching(g.Accounts[p].deck(), f))
}

// compare is negative if p ranks above q, and says what decides it.
func (g *game) compare(p, q engine.Player) (order int, by string) {
	contraband, treasures := filter{Contraband: true}, filter{Type: treasure}
	for _, test := range []struct {
		by    string
		order int
	}{
		{"", cmp.Compare(g.score(&g.Accounts[q]), g.score(&g.Accounts[p]))},
		{"contraband", cmp.Compare(g.held(p, contraband), g.held(q, contraband))},
		{"treasures", cmp.Compare(g.held(q, treasures), g.held(p, treasures))},
		{"season", cmp.Compare(g.seasonPlace(p), g.seasonPlace(q))},
	} {
		if test.order != 0 {
			return test.order, test.by
		}
	}
	return 0, "dice"
}

// seasonPlace puts those whom the tiebreak option leaves out after the rest.
func (g *game) seasonPlace(p engine.Player) int {
	if i := slices.Index(g.options.Tiebreak, p); i >= 0 {
		return i
	}
	return tableSize
}

// candidate returns the Elimination Candidate, or Nobody if there is none yet.
func (g *game) candidate() engine.Player {
	if len(g.Ranking) < 2 {
		return engine.Nobody
	}
	return g.Ranking[len(g.Ranking)-1]
}

func (g *game) finalScores(t *engine.Table) finalScores {
	f := finalScores{Discard: g.cards.counted(g.Discard)}
	for i, p := range g.Ranking {
		treasures := g.held(p, filter{Type: treasure})
		f.Scores = append(f.Scores, finalScore{t.Name(p), g.score(&g.Accounts[p]), treasures, treasures / treasuresPerGarnet})
		if i == 0 {
			f.Winner = t.Name(p)
			continue
		}
		if _, by := g.compare(g.Ranking[i-1], p); by != "" {
			f.Ties = append(f.Ties, tie{t.Name(g.Ranking[i-1]), t.Name(p), by})
		}
		if g.Accounts[p].Tokens > 0 {
			f.TokenGivenTo = t.Name(p)
		}
	}
	if p := g.candidate(); p != engine.Nobody {
		f.Candidate = t.Name(p)
	}
	return f
}

func (g *game) checkGiveToken(t *engine.Table, m engine.Move) error {
	switch to := m.Player("player"); {
	case !slices.Contains(t.Winners, m.By):
		return engine.Refuse("Only the winner has a Token of Life to give.")
	case g.Accounts[m.By].Tokens < winnersTokens:
		return engine.Refuse("You have already given your second Token of Life.")
	case to == m.By:
		return engine.Refuse("One token is already yours. Name another player for the second.")
	case t.Seats[to].Out:
		return engine.Refuse("%s is out of the game. Name another player.", t.Name(to))
	}
	return nil
}

func (g *game) giveToken(t *engine.Table, m engine.Move) {
	to := m.Player("player")
	g.Accounts[m.By].Tokens--
	g.Accounts[to].Tokens++
	t.Publish(tokenGiven{From: t.Name(m.By), To: t.Name(to)})
}
