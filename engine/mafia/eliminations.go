package mafia

import (
	"cmp"
	"fmt"
	"slices"

	"umpire/engine"
)

type cause string

const (
	votedOut    cause = "voted out"
	killed      cause = "killed"
	heartbroken cause = "died with their lover"
	murdered    cause = "out of clones"
	removed     cause = "removed"
	defeated    cause = "defeated"
)

type fall struct {
	Player engine.Player `json:"player"`
	Cause  cause         `json:"cause"`
	// Teams are those whose kills hit.
	Teams []team `json:"teams,omitempty"`
}

// An exit is an elimination. Its cause is secret until the game is over.
type exit struct {
	When  engine.When `json:"when"`
	Cause cause       `json:"cause"`
	// ShownAs, Side and Team are what was published, and are empty for what was not.
	ShownAs code `json:"shown_as"`
	Side    side `json:"side"`
	Team    team `json:"team,omitempty"`
}

// A toll is what the public learns of one step's eliminations.
type toll struct {
	Fallen []reveal
	// Raised is the number of levels that everyone still in has gained.
	Raised int

	players []engine.Player
}

// A reveal has no Role and Code if roles are not published, and no Side if sides are not.
type reveal struct {
	Name, Role, Code, Side string
	// Team is set where the enemies have teams with names.
	Team string
	// When is the phase, as in "night 2".
	When string
	// Killers are the teams that made the kill, where that is published.
	Killers []string
}

// eliminate puts players out all at once. The toll is in seat order, which
// tells nothing of how each of them fell.
func (g *game) eliminate(t *engine.Table, falls []fall) toll {
	falls = g.withFollowers(falls)
	slices.SortStableFunc(falls, func(a, b fall) int { return cmp.Compare(a.Player, b.Player) })
	waiting := g.living(func(p engine.Player) bool { return g.role(p).BackupOf != "" && !g.hasSteppedIn(p) })
	var result toll
	for _, f := range falls {
		if g.Players[f.Player].Out {
			continue
		}
		g.putOut(t, f)
		shown := g.revealOf(t, f.Player)
		t.Tell(farewell{g.voice(), shown, g.settings.DeadChat}, f.Player)
		for _, name := range f.Teams {
			if g.settings.NameKillers {
				shown.Killers = append(shown.Killers, g.teamName(enemy, name))
			}
		}
		result.Fallen, result.players = append(result.Fallen, shown), append(result.players, f.Player)
		if f.Cause == votedOut || f.Cause == killed || f.Cause == heartbroken {
			g.scheduleReturn(t, f.Player)
		}
		if side(shown.Side) == enemy && len(g.settings.Setup.Clearances) > 0 {
			result.Raised++
		}
	}
	g.raiseClearance(result.Raised)
	for _, p := range waiting {
		if !g.Players[p].Out && !g.converted(p) && g.hasSteppedIn(p) {
			tellFirst(t, steppedIn{g.settings.Setup.role(g.role(p).BackupOf).Name}, p)
		}
	}
	return result
}

// withFollowers adds those who go because others do: a lover, and the team of a vital role that is voted out.
func (g *game) withFollowers(falls []fall) []fall {
	falls = slices.Clone(falls)
	follow := func(p engine.Player, why cause) {
		if !slices.ContainsFunc(falls, func(f fall) bool { return f.Player == p }) {
			falls = append(falls, fall{Player: p, Cause: why})
		}
	}
	for done := 0; done != len(falls); done++ { // followers can have followers
		p := falls[done].Player
		if g.Players[p].Out {
			continue
		}
		if other := g.loverOf(p); other != engine.Nobody {
			follow(other, heartbroken)
		}
		if falls[done].Cause == votedOut && g.role(p).has(vital) {
			for _, comrade := range g.comrades(p) {
				follow(comrade, defeated)
			}
		}
	}
	return falls
}

func (g *game) putOut(t *engine.Table, f fall) {
	p, shown := &g.Players[f.Player], &exit{When: g.when(t), Cause: f.Cause}
	if g.settings.Reveal != revealsNothing {
		if shown.Side = p.Side; p.Side == enemy {
			shown.Team = p.Team
		}
	}
	if g.settings.Reveal == revealsRole {
		shown.ShownAs = g.shownAs(f.Player)
	}
	p.Out, p.Exit = true, shown
	t.Eliminate(f.Player)
}

func (g *game) shownAs(p engine.Player) code {
	r := g.role(p)
	if g.converted(p) && g.isEnemy(p) && !r.has(linked) {
		return cmp.Or(g.settings.Setup.RecruitsShownAs, r.ShownAs, r.Code)
	}
	return cmp.Or(r.ShownAs, r.Code)
}

func (g *game) revealOf(t *engine.Table, p engine.Player) reveal {
	exit := g.Players[p].Exit
	shown := reveal{Name: t.Name(p), Code: string(exit.ShownAs), Side: string(exit.Side), When: fmt.Sprintf("%s %d", exit.When.Name, exit.When.Number)}
	if exit.ShownAs != "" {
		shown.Role = g.settings.Setup.role(exit.ShownAs).Name
	}
	if exit.Team != "" {
		shown.Team = g.teamName(enemy, exit.Team)
	}
	return shown
}

// Remove is an elimination that nothing softens, and it ends any wait to return.
func (g *game) Remove(t *engine.Table, p engine.Player) {
	t.StopTimer(returnTimer(p))
	if !t.Over && !g.Players[p].Out {
		result := g.eliminate(t, []fall{{Player: p, Cause: removed}})
		t.Publish(removal{g.voice(), result})
		g.goOnWithout(t, result)
	}
}

// goOnWithout follows the post of an elimination in mid-phase.
func (g *game) goOnWithout(t *engine.Table, result toll) {
	g.tellScenes(t, result)
	if !g.finishIfOver(t) {
		g.dropVoters(t, result.players)
	}
}

type steppedIn struct{ Role string }

func (steppedIn) Template() string { return "mafia/stepped-in" }
