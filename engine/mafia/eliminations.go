package mafia

import (
	"cmp"
	"slices"

	"umpire/engine"
)

type cause string

const (
	votedOut cause = "voted out"
	killed   cause = "killed"
	murdered cause = "out of clones"
	removed  cause = "removed"
	defeated cause = "defeated"
)

type fall struct {
	player engine.Player
	cause  cause
}

// An exit is an elimination. Its cause is secret until the game is over.
type exit struct {
	When    engine.When `json:"when"`
	Cause   cause       `json:"cause"`
	ShownAs code        `json:"shown_as"`
	Side    side        `json:"side"`
}

// A toll is what the public learns of one step's eliminations.
type toll struct {
	Fallen []reveal
	// Raised is the number of levels that everyone still in has gained.
	Raised int
}

type reveal struct {
	Name, Role, Code, Side string
}

// eliminate puts players out all at once. The toll is in seat order, which
// tells nothing of how each of them fell.
func (g *game) eliminate(t *engine.Table, falls []fall) toll {
	slices.SortStableFunc(falls, func(a, b fall) int { return cmp.Compare(a.player, b.player) })
	var result toll
	for _, f := range falls {
		if g.Players[f.player].Out {
			continue
		}
		g.putOut(t, f)
		shown := g.revealOf(t, f.player)
		result.Fallen = append(result.Fallen, shown)
		t.Tell(farewell{g.voice(), shown}, f.player)
		if f.cause == votedOut || f.cause == killed {
			g.scheduleReturn(t, f.player)
		}
		if g.isEnemy(f.player) && len(g.settings.Setup.Clearances) > 0 {
			result.Raised++
		}
	}
	g.raiseClearance(result.Raised)
	return result
}

func (g *game) putOut(t *engine.Table, f fall) {
	p := &g.Players[f.player]
	p.Out, p.Exit = true, &exit{When: t.Phase.When, Cause: f.cause, ShownAs: g.shownAs(f.player), Side: p.Side}
	t.Eliminate(f.player)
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
	return reveal{t.Name(p), g.settings.Setup.role(exit.ShownAs).Name, string(exit.ShownAs), string(exit.Side)}
}

// Remove is an elimination that nothing softens, and it ends any wait to return.
func (g *game) Remove(t *engine.Table, p engine.Player) {
	t.StopTimer(returnTimer(p))
	if !t.Over && !g.Players[p].Out {
		t.Publish(removal{g.voice(), g.eliminate(t, []fall{{p, removed}})})
		g.goOnWithout(t, p)
	}
}

// goOnWithout follows an elimination in mid-phase.
func (g *game) goOnWithout(t *engine.Table, p engine.Player) {
	if !g.finishIfOver(t) {
		g.dropVoter(t, p)
	}
}
