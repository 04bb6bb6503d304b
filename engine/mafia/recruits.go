package mafia

import (
	"umpire/engine"
)

var recruitRule = effectRule{
	does: recruit, usual: "Recruiter", step: recruiting, crossesLink: true,
	help:  "brings a player over to your side",
	words: "recruit, recruitment, convert, conversion, indoctrinate, indoctrination, turn, flip, brainwash, bring * over|in|into|aboard, win * over, enlist, cult",
}

func (n *resolution) settleRecruiting() {
	if _, over := n.census().verdict(); over {
		return
	}
	for _, a := range n.all.where(func(a *action) bool { return a.Does == recruit }) {
		if !a.cancelled() {
			n.tryToRecruit(a)
		}
		if a.Outcome != worked {
			tellFirst(n.t, recruitFailed{n.t.Name(a.Named)}, a.By)
		}
	}
}

// tryToRecruit lets a player whom two teams want join neither, so that no seat comes first.
func (n *resolution) tryToRecruit(a *action) {
	target := &n.Players[a.Target]
	rivals := n.all.live(recruit).on(a.Target).where(func(b *action) bool { return b.team != a.team })
	switch a.Outcome = failed; {
	case target.Out:
		n.explain(a, "fails, as %s has died", a.Target)
	case target.Side != ally:
		n.explain(a, "fails, as %s is not an ally", a.Target)
	case len(n.protectors(a.Target, protect, jail)) > 0:
		n.explain(a, "fails, as %s is protected", a.Target)
	case len(rivals) > 0:
		n.explain(a, "fails, as another team wants %s too", a.Target)
	default:
		a.Outcome, target.Side, target.Team = worked, enemy, a.team
		n.explain(a, "wins %s over", a.Target)
		n.spend(a)
		n.introduce(n.t, a.Target)
		n.recruits++
	}
}

// introduce has a new enemy and the others meet.
func (g *game) introduce(t *engine.Table, p engine.Player) {
	team, name := g.comrades(p), g.teamName(enemy, g.Players[p].Team)
	lost := g.converted(p) && len(g.role(p).Abilities) > 0
	tellFirst(t, joined{You: true, Side: name, Team: t.Names(team), LostPowers: lost}, p)
	if len(team) > 0 {
		t.Tell(joined{Name: t.Name(p), Side: name}, team...)
	}
}
