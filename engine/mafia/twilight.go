package mafia

import (
	"cmp"
	"slices"
	"time"

	"umpire/engine"
)

var avengeRule = effectRule{
	does: avenge, usual: "Vengeful",
	help:  "takes a player with you, whatever protects them",
	words: "avenge, venge, vengekill, vengeance, revenge, shoot, kill, take * down|with|along",
}

// A pause is the twilight between a day's deciding vote and its reveal.
type pause struct {
	// Condemned is on whom the vote has landed. They are among the Falls, and still in.
	Condemned engine.Player `json:"condemned"`
	Falls     []fall        `json:"falls"`
}

// mayBeAvenged goes by the roles that could be in the game, so that a pause tells
// nothing of whom the vote picked. Only a ruling can give the ability to another.
func (g *game) mayBeAvenged() bool {
	today := func(a ability) bool { return a.Does == avenge && a.inSeason(twilight, g.Day) }
	return slices.ContainsFunc(g.publicRoles(), func(r role) bool { return slices.ContainsFunc(r.Abilities, today) }) ||
		len(g.living(func(p engine.Player) bool { return slices.ContainsFunc(g.abilities(p), today) })) > 0
}

func (s *fixed) twilightTime() time.Duration { return time.Duration(cmp.Or(s.Twilight, s.NightTime)) }

// beginTwilight keeps to its length whatever the hour at which phases end. It waits
// for the condemned player, if the public knows that they could have something to send.
func (g *game) beginTwilight(t *engine.Table, condemned engine.Player, falls []fall) {
	g.Pause = &pause{condemned, falls}
	var expected []engine.Player
	if g.settings.Known != closed && g.mayBeAvenged() {
		expected = append(expected, condemned)
	}
	g.begin(t, engine.Phase{When: engine.When{Name: twilight}, Secret: true}, "Twilight", t.Announced.Add(g.settings.twilightTime()), expected)
}

func (g *game) endTwilight(t *engine.Table) {
	t.DecidePlans(g, everyPlan)
	falls, shots := g.Pause.Falls, g.gatherActions(t)
	for _, a := range shots {
		a.Target, a.Outcome = g.landsOn(a.Target), worked
		g.spend(a)
		falls = append(falls, fall{Player: a.Target, Cause: killed})
	}
	g.remember(shots)
	g.Pause = nil
	toll := g.eliminate(t, falls)
	t.Publish(twilightEnds{g.Day, toll})
	g.narrate(t, toll)
	if !g.finishIfOver(t) {
		g.beginAfterDay(t)
	}
}

type twilightEnds struct {
	Day  int
	Toll toll
}

func (twilightEnds) Template() string { return "mafia/twilight" }
