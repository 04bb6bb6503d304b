package mafia

import "slices"

var commuteRule = effectRule{
	does: commute, usual: "Commuter", step: leaving, aim: atNobody,
	help:  "makes everything that is aimed at you tonight fail",
	words: "commute, leave town, skip town, out of town, go away, take * train",
	act:   func(n *resolution, a *action) { n.explain(a, "works") },
	stops: func(_ *resolution, shield, a *action) bool { return a.aimsAt(shield.By) },
}

var hideRule = effectRule{
	does: hide, usual: "Weak Hider", step: covering,
	help:  "makes kills aimed at you fail tonight, but you die if that player is killed",
	words: "hide, hide behind|with, shelter, take cover",
	act:   func(n *resolution, a *action) { n.explain(a, "hides them behind %s", a.Target) },
	stops: func(_ *resolution, shield, a *action) bool { return a.Does == kill && a.Target == shield.By },
}

// turnAway stops those of some actions that cannot reach their target.
func (n *resolution) turnAway(some actions) {
	shields := n.all.live().where(func(a *action) bool { return a.settled && a.rule.stops != nil })
	for _, a := range some {
		if i := slices.IndexFunc(shields, func(shield *action) bool { return shield.rule.stops(n, shield, a) }); i >= 0 {
			n.cancel(a, shields[i])
		} else if a.Does != kill && (a.aimsAt(a.Target) && n.role(a.Target).has(ascetic) || a.rule.aim == atTwo && n.role(a.Other).has(ascetic)) {
			a.Outcome = stopped
			n.explain(a, "fails on an ascetic")
		}
	}
}

func (n *resolution) turnAwayAll() {
	n.turnAway(n.all.live().where(func(a *action) bool { return !a.settled }))
}

// exposeHiders follows the kills. A hider's own death can bring down one who hid behind them.
func (n *resolution) exposeHiders() {
	for again := true; again; {
		again = false
		for _, a := range n.all.live(hide) {
			switch {
			case n.isFalling(a.By):
				continue
			case n.isFalling(a.Target):
				n.explainFate(a.By, "hid behind %s, who is killed", a.Target)
			case !a.ability.Sturdy && n.isEnemy(a.Target):
				n.explainFate(a.By, "hid behind %s, who is an enemy", a.Target)
			default:
				continue
			}
			n.falls, again = append(n.falls, fall{Player: a.By, Cause: killed}), true
		}
	}
}
