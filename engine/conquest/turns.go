package conquest

import (
	"slices"
	"time"

	"umpire/engine"
)

const (
	goTimer   = "go"
	goTime    = 24 * time.Hour
	battleDie = 6
)

// checkReach keeps attacks and Tanks to neighbours in a turn-based game. A
// landless player has none, and may aim anywhere.
func (g *game) checkReach(p engine.Player, at place) error {
	if !g.options.turnBased() {
		return nil
	}
	if land := g.land(p); land != nil && !g.board.Touches(at, land) {
		return engine.Refuse("In a turn-based game you reach only your neighbours, and %s borders none of your territories.", g.board.Name(at))
	}
	return nil
}

// rollDie rolls a side's die, or with Ninjas the better of two.
func (g *game) rollDie(t *engine.Table, p engine.Player, label string) int {
	roll := t.Dice.Roll(label, battleDie)
	if g.inEffect(g.Players[p].NinjaDay) {
		roll = max(roll, t.Dice.Roll(label+", ninjas", battleDie))
	}
	return roll
}

func (g *game) checkEndTurn(t *engine.Table, m engine.Move) error {
	switch {
	case !g.options.turnBased():
		return engine.Refuse("This game runs in real time, so there is no go to end. Turns that you leave unused lapse with the day.")
	case m.Certain():
		return g.checkMayAct(t, m.By)
	}
	return nil
}

func (g *game) endTurn(_ *engine.Table, m engine.Move) { g.Players[m.By].Turns = 0 }

// waitingToGo returns the players whose go is still to come today.
func (g *game) waitingToGo(t *engine.Table) []engine.Player {
	return slices.DeleteFunc(t.Playing(), func(p engine.Player) bool { return p <= g.Mover })
}

// timeOutGo ends a go, unless the host has moved the day's deadline on: the time
// gained belongs to whoever is moving.
func (g *game) timeOutGo(t *engine.Table) {
	if ends := t.Ends().Add(-goTime * time.Duration(g.Followers)); ends.After(t.Now) {
		t.SetTimer(goTimer, ends, g.Mover)
		return
	}
	g.Players[g.Mover].Turns = 0
}

// passGo moves on from a player who has no turn left, and reports whether it did.
// The day's deadline is when the lap ends if everyone takes all their time.
func (g *game) passGo(t *engine.Table) bool {
	if g.Mover != engine.Nobody && g.Players[g.Mover].Turns > 0 {
		return false
	}
	rest := g.waitingToGo(t)
	if len(rest) == 0 {
		g.endDay(t)
		return true
	}
	g.Mover, g.Followers = rest[0], len(rest)-1
	ends := t.Announced.Add(goTime)
	t.SetTimer(goTimer, ends, g.Mover)
	t.SetTimer(engine.Deadline, ends.Add(goTime*time.Duration(g.Followers)))
	news := goOpens{Player: t.Name(g.Mover), Ends: ends, Skipped: g.Players[g.Mover].Turns == 0}
	report(t, news)
	t.Tell(news, g.Mover)
	if slices.ContainsFunc(t.Entries, func(e engine.Entry) bool { return e.By == g.Mover && g.isDue(e) }) {
		g.playGoAhead(t)
	}
	return true
}

// playGoAhead plays an absent mover's orders one by one, since each conquest
// brings new neighbours within reach, and then ends their go.
func (g *game) playGoAhead(t *engine.Table) {
	for more := true; more; {
		more = false
		g.playAhead(t, func(e engine.Entry) bool {
			first := !more && e.By == g.Mover
			more = more || first
			return first
		})
		g.settleAll(t)
	}
	g.Players[g.Mover].Turns = 0
}
