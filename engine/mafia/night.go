package mafia

import (
	"time"

	"umpire/engine"
)

// beginNight expects everyone and needs nothing, so that reminders and the
// night's length treat those who have orders to give like those who have none.
func (g *game) beginNight(t *engine.Table) {
	g.begin(t, engine.Phase{When: engine.When{Name: night}, Secret: true}, "Night", time.Duration(g.settings.NightTime))
	t.Publish(nightOpens{g.voice(), g.Day})
}

// endNight is the order of resolution.
func (g *game) endNight(t *engine.Table) {
	t.DecidePlans(g, everyPlan)
	all := g.gatherActions(t)
	resolveBlocks(all)
	resolveRedirects(all)
	g.chooseTeamKill(t, all)
	g.resolveInquiries(t, all)
	g.followLinks(all)

	news := nightEnds{voice: g.voice(), Night: g.Day, Enemies: g.settings.Setup.Sides.Enemy.Name}
	news.Toll = g.eliminate(t, g.resolveKills(all))
	if _, over := g.census().verdict(); !over {
		news.Recruits = g.resolveRecruiting(t, all)
	}
	g.remember(all)
	t.Publish(news)
	if !g.finishIfOver(t) {
		g.beginDay(t)
	}
}
