package mafia

import (
	"umpire/engine"
)

// resolveRecruiting returns how many players were won over.
func (g *game) resolveRecruiting(t *engine.Table, all actions) int {
	recruits := 0
	for _, a := range all {
		if a.Does != recruit {
			continue
		}
		if a.Outcome != blocked {
			a.Outcome = failed
		}
		target := g.Players[a.Target]
		if a.Outcome == blocked || target.Out || target.Side != ally || len(all.live(protect, jail).on(a.Target)) > 0 {
			t.Tell(recruitFailed{t.Name(a.Named)}, a.By)
			continue
		}
		a.Outcome = worked
		g.spend(a)
		g.Players[a.Target].Side = enemy
		g.introduce(t, a.Target)
		recruits++
	}
	return recruits
}

// introduce has a new enemy and the others meet.
func (g *game) introduce(t *engine.Table, p engine.Player) {
	team, name := g.comrades(p), g.settings.Setup.Sides.Enemy.Name
	lost := g.converted(p) && len(g.role(p).Abilities) > 0
	t.Tell(joined{You: true, Side: name, Team: t.Names(team), LostPowers: lost}, p)
	if len(team) > 0 {
		t.Tell(joined{Name: t.Name(p), Side: name}, team...)
	}
}
