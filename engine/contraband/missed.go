package contraband

import "umpire/engine"

const (
	// missedRoundPenalty is for missing both phases of one round.
	missedRoundPenalty = 50 * million
	// missesToRevival is how many missed phases send a player to the revival round.
	missesToRevival = 6
)

func (g *game) countMissedSmuggling(t *engine.Table) {
	for p := range engine.Player(tableSize) {
		if g.Runs[p].Missed = !t.HasActed(p); g.Runs[p].Missed {
			g.miss(t, p, 0)
		}
	}
}

func (g *game) countMissedInspections(t *engine.Table) {
	for p := range engine.Player(tableSize) {
		switch {
		case t.HasActed(p):
		case g.Runs[p].Missed:
			g.miss(t, p, missedRoundPenalty)
		default:
			g.miss(t, p, 0)
		}
	}
}

func (g *game) miss(t *engine.Table, p engine.Player, penalty yen) {
	account := &g.Accounts[p]
	account.Missed++
	account.Penalties += penalty
	if !t.Seats[p].Out {
		t.Tell(missedPhase{Inspection: t.Phase.Name == inspection, Missed: account.Missed, Limit: missesToRevival, Penalty: penalty}, p)
	}
}
