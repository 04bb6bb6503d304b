package conquest

import (
	"fmt"
	"maps"
	"slices"

	"umpire/engine"
	"umpire/internal/spelling"
)

// Advise points out what a receipt's list of orders does not show.
func (g *game) Advise(t *engine.Table, p engine.Player) []string {
	own := &g.Players[p]
	var advice []string
	note := func(format string, args ...any) {
		if line := fmt.Sprintf(format, args...); !slices.Contains(advice, line) {
			advice = append(advice, line)
		}
	}
	for _, a := range g.awaiting(p) {
		if g.Owners[a.Targets[0]] != engine.Nobody {
			note("The battle for %s still needs your number.", g.board.Name(a.Targets[0]))
		}
	}
	for _, at := range slices.Sorted(maps.Keys(own.Early)) {
		note("No battle for %s was waiting for your number, so it is kept for your next one there.", g.board.Name(at))
	}
	for _, e := range t.Entries {
		if e.By != p || e.Plan == nil || !e.Ahead.IsZero() {
			continue
		}
		for _, test := range tests(e) {
			if at := target(test.Order); own.plan(e.Message).Watches[at] == 0 {
				note("You have no attack on %s yet, so your plan waits for your next one there.", g.board.Name(at))
			}
		}
	}
	if t.Phase.Name == daytime && !g.Closing {
		note("You have %s left today, and %d gil.", spelling.Count(own.Turns, "turn", "turns"), own.Gil)
	}
	return advice
}
