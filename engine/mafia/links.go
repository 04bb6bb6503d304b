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

func (g *game) followLinks(all actions) {
	for _, a := range all.live() {
		if a.Does.crossesLink() {
			a.Target = g.landsOn(a.Target)
		}
	}
}
