package mafia

import "umpire/engine"

// landsOn returns who is hit by what is aimed at p: the other of a linked pair,
// while both are in.
func (g *game) landsOn(p engine.Player) engine.Player {
	if g.role(p).has(linked) && !g.Players[p].Out {
		if fellows := g.fellows(p); len(fellows) > 0 {
			return fellows[0]
		}
	}
	return p
}

// followLinks lets an action be stopped at either of the pair.
func (n *resolution) followLinks() {
	crossing := n.all.where(func(a *action) bool { return a.rule.crossesLink })
	n.turnAway(crossing.live())
	for _, a := range crossing.live() {
		if to := n.landsOn(a.Target); to != a.Target {
			n.move(a, to)
			n.turnAway(actions{a})
		}
	}
}

// loverOf returns whom p cannot outlive, or Nobody. Two lovers are a pair whatever
// their roles, and more are paired by role.
func (g *game) loverOf(p engine.Player) engine.Player {
	if !g.role(p).has(lover) {
		return engine.Nobody
	}
	var lovers []engine.Player
	for q := range engine.Player(len(g.Players)) {
		if q != p && g.role(q).has(lover) {
			lovers = append(lovers, q)
		}
	}
	for _, q := range lovers {
		if len(lovers) == 1 || g.Players[q].Role == g.Players[p].Role {
			return q
		}
	}
	return engine.Nobody
}
