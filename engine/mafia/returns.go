package mafia

import (
	"fmt"
	"slices"
	"time"

	"umpire/engine"
)

func returnTimer(p engine.Player) string { return fmt.Sprintf("return of seat %d", p+1) }

// scheduleReturn counts from the announcement, as the next phase does, so that
// a return a phase's length later falls on its deadline.
func (g *game) scheduleReturn(t *engine.Table, p engine.Player) {
	if g.role(p).has(returns) && !g.Players[p].Returned {
		t.SetTimer(returnTimer(p), t.Announced.Add(time.Duration(g.settings.ReturnsAfter)))
	}
}

func (g *game) comeBack(t *engine.Table, p engine.Player) {
	returner := &g.Players[p]
	returner.Returned, returner.Team = true, g.teamFor(p)
	switch g.settings.ReturnSide {
	case returnsAtRandom:
		returner.Side = engine.Pick(&t.Dice, "side on "+returnTimer(p), []side{ally, enemy})
	case returnsAsAlly, returnsAsEnemy:
		returner.Side = side(g.settings.ReturnSide)
	}
	g.bringBack(t, p, false)
}

func (g *game) bringBack(t *engine.Table, p engine.Player, byRuling bool) {
	t.StopTimer(returnTimer(p))
	g.Players[p].Out, t.Seats[p].Out, t.Seats[p].Final = false, false, false
	if deadline := t.Timer(engine.Deadline); deadline != nil && !slices.Contains(deadline.Waiting, p) {
		deadline.Waiting = append(deadline.Waiting, p)
	}
	t.Publish(comeback{g.voice(), t.Name(p), byRuling})
	tellFirst(t, welcomeBack{string(g.Players[p].Side)}, p)
	if g.isEnemy(p) {
		g.introduce(t, p)
	}
	if !g.finishIfOver(t) {
		g.addVoter(t, p)
		g.timeSilence(t, p)
		t.Tell(g.Brief(t, p), p)
	}
}
