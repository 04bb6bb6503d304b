package republic

import "umpire/engine"

// startingGarnets returns what each player has to bid with. In a season that is
// all that they have free, or as much of it as the options give them.
func (g *game) startingGarnets(t *engine.Table) [tableSize]int {
	garnets, limited := g.options.Garnets, g.options.Garnets != [tableSize]int{}
	for p, funds := range t.Funds {
		if !limited || int(funds) < garnets[p] {
			garnets[p] = int(funds)
		}
		g.Accounts[p].Staked = garnets[p]
	}
	return garnets
}

// Staked implements [engine.Payer].
func (g *game) Staked(p engine.Player) int64 { return int64(g.Accounts[p].Staked) }

// Winnings implements [engine.Payer].
func (g *game) Winnings(p engine.Player) int64 { return int64(g.Accounts[p].Garnets) - g.Staked(p) }
