package mafia

import (
	"fmt"
	"strings"

	"umpire/engine"
)

// mask stands for the role's code in a public ID.
const mask = "???"

func (g *game) raiseClearance(levels int) {
	if levels == 0 {
		return
	}
	for _, p := range g.living(everyone) {
		g.Players[p].Clearance = min(g.Players[p].Clearance+levels, len(g.settings.Setup.Clearances)-1)
	}
}

func (g *game) clearance(p engine.Player) string {
	if levels := g.settings.Setup.Clearances; len(levels) > 0 {
		return levels[g.Players[p].Clearance]
	}
	return ""
}

// id returns a name such as Alice-R-LOY-1, whose number counts the clones used.
// In a set-up without clearances it is the bare name.
func (g *game) id(t *engine.Table, p engine.Player, shown code) string {
	level := []rune(g.clearance(p))
	if len(level) == 0 {
		return t.Name(p)
	}
	clone := max(1, 1+g.settings.Setup.Clones-g.Players[p].Clones)
	return fmt.Sprintf("%s-%s-%s-%d", t.Name(p), strings.ToUpper(string(level[0])), shown, clone)
}

// badges returns the public IDs of the living.
func (g *game) badges(t *engine.Table) []string {
	var ids []string
	for _, p := range g.living(everyone) {
		ids = append(ids, g.id(t, p, mask))
	}
	return ids
}

func (g *game) checkMurder(t *engine.Table, victim, killer engine.Player) error {
	if victim == killer {
		return engine.Refuse("That is the same player twice. For an accident, send “murder %s”.", t.Name(victim))
	}
	for _, p := range []engine.Player{victim, killer} {
		if p != engine.Nobody && g.Players[p].Out {
			return engine.Refuse("%s is out of the game.", t.Name(p))
		}
	}
	return nil
}

func (g *game) murder(t *engine.Table, victim, killer engine.Player) {
	news := murder{voice: g.voice(), Victim: t.Name(victim)}
	concerned := []engine.Player{victim}
	if killer != engine.Nobody {
		demoted := g.punish(killer)
		news.Killer = &punishment{t.Name(killer), g.Players[killer].Clones, g.clearance(killer), demoted}
		concerned = append(concerned, killer)
	}
	if g.Players[victim].Clones == 0 {
		news.Toll = g.eliminate(t, []fall{{Player: victim, Cause: murdered}})
		t.Publish(news)
		g.goOnWithout(t, news.Toll)
		return
	}
	g.Players[victim].Clones--
	news.Clones = g.Players[victim].Clones
	t.Notify(engine.Notice{Content: news, Public: true, Pace: engine.Quiet})
	t.Tell(news, concerned...)
}

// punish takes a clone and a level from a killer, or two clones at the lowest level.
func (g *game) punish(p engine.Player) (demoted bool) {
	killer, fine := &g.Players[p], 2
	if demoted = killer.Clearance > 0; demoted {
		killer.Clearance, fine = killer.Clearance-1, 1
	}
	killer.Clones = max(0, killer.Clones-fine)
	return demoted
}
