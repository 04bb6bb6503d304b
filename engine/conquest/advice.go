package conquest

import (
	"slices"

	"umpire/engine"
)

// Advise points out what a receipt's list of orders does not show.
func (g *game) Advise(t *engine.Table, p engine.Player) []string {
	var advice []string
	for _, a := range g.awaiting(p) {
		if g.Owners[a.Targets[0]] != engine.Nobody {
			advice = append(advice, "The battle for "+g.board.Name(a.Targets[0])+" still needs your number.")
		}
	}
	for _, e := range t.Entries {
		if e.By != p || e.Plan == nil || !e.Ahead.IsZero() {
			continue
		}
		for _, test := range tests(e) {
			if at := target(test.Order); g.Players[p].plan(e.Message).Watches[at] == 0 {
				advice = append(advice, "You have no attack on "+g.board.Name(at)+" yet, so your plan waits for your next one there.")
			}
		}
	}
	if t.Phase.Name == daytime && !g.Closing {
		advice = append(advice, "You have "+count(g.Players[p].Turns, "turn", "turns")+" left today, and "+count(g.Players[p].Gil, "gil", "gil")+".")
	}
	return slices.Compact(advice)
}
