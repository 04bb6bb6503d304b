package mafia

import (
	"slices"

	"umpire/engine"
)

var redirectRule = effectRule{
	does: redirect, usual: "Redirector", step: moving, aim: fromOneToAnother, joiner: []string{"to", "onto", "at"},
	help:  "turns what the first player does tonight on the second",
	words: "redirect, divert, send",
}

var swapRule = effectRule{
	does: swap, usual: "Bus Driver", step: moving, aim: atTwo, joiner: []string{"and", "with"},
	help:  "makes what is aimed at either player tonight land on the other",
	words: "swap, switch, bus, drive, bus drive, exchange, transport",
}

// settleMoves redirects, and then swaps. Neither moves what an earlier step or
// this one has settled, so each action moves at most twice and there is no loop.
func (n *resolution) settleMoves() {
	n.turnAway(n.all.in(moving))
	movable := n.all.live().where(func(a *action) bool { return !a.settled && a.rule.step != moving })
	redirects, swaps := n.all.live(redirect), n.all.live(swap)
	for _, r := range redirects {
		if slices.ContainsFunc(redirects.on(r.Target), func(rival *action) bool { return rival.Other != r.Other }) {
			r.Outcome = failed
			n.explain(r, "fails, as another redirect sends %s elsewhere", r.Target)
			continue
		}
		n.explain(r, "works")
		for _, a := range movable.where(func(a *action) bool { return a.By == r.Target }) {
			n.move(a, r.Other)
		}
	}
	opposite := map[engine.Player]engine.Player{}
	for _, s := range swaps {
		if slices.ContainsFunc(swaps, func(rival *action) bool { return rival.aimsAt(s.Target) != rival.aimsAt(s.Other) }) {
			s.Outcome = failed
			n.explain(s, "fails, as another swap takes just one of the two")
			continue
		}
		n.explain(s, "works")
		opposite[s.Target], opposite[s.Other] = s.Other, s.Target
	}
	for _, a := range movable {
		if to, swapped := opposite[a.Target]; swapped {
			n.move(a, to)
		}
	}
}

func (n *resolution) move(a *action, to engine.Player) {
	a.Target = to
	n.explain(a, "moves to %s", to)
}
