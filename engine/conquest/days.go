package conquest

import (
	"fmt"
	"slices"
	"time"

	"umpire/engine"
)

const (
	shortestDay  = 12 * time.Hour
	dailyGil     = 5
	tributeGil   = 5
	warlordBlock = 9
	watersNeeded = 6
	watersBonus  = 2
)

func (g *game) beginDay(t *engine.Table, dealt []settlement) {
	g.Day++
	for _, p := range t.Playing() {
		g.Players[p].Turns = g.TurnsPerDay
	}
	phase := engine.Phase{When: engine.When{Name: daytime, Number: g.Day}, Title: fmt.Sprintf("Day %d", g.Day)}
	t.Begin(phase, g.dayEnd(t), nil)
	t.Publish(dawn{Dealt: dealt, Turns: g.TurnsPerDay, Annexes: g.options.Annexes, Standing: g.standing(t)})
	g.Mover = engine.Nobody
	g.scheduleAbsentees(t)
}

// dayEnd gives a day at least half its length, also after advance or an outage.
// A game played in the thread goes on while its host is away, so its days keep
// to the calendar however late they are entered.
func (g *game) dayEnd(t *engine.Table) time.Time {
	from := t.Announced
	if g.options.threadOnly() && g.Day > 1 {
		from = t.Now
	}
	return g.options.DayStarts.Next(from.Add(shortestDay), t.Zone)
}

func (g *game) isLastDay() bool { return g.Day == g.options.Days }

func (g *game) endDay(t *engine.Table) {
	if g.Closing {
		g.expire(t, battleTimer)
		return
	}
	t.StopTimer(goTimer)
	g.dropUnplayed(t)
	g.dismissLandless(t)
	for _, p := range t.Playing() {
		g.Players[p].Gil += dailyGil
		g.Players[p].Turns = 0
	}
	for _, p := range t.Playing() {
		g.collectTribute(t, p)
	}
	if g.Closing = g.isLastDay() || len(t.Playing()) < 2; !g.Closing {
		g.beginDay(t, nil)
		return
	}
	// Gil breaks a tie, so it must not change hands once the last day is over.
	t.Withdraw(func(e engine.Entry) bool { return e.Verb == verbOffer || e.Verb == verbPool })
	if len(g.Queue) > 0 {
		t.Publish(lastBattles{Open: g.openBattles(t)})
	}
}

// realm returns the land in p's blocks that are large enough to make a warlord.
func (g *game) realm(p engine.Player) []place {
	var realm []place
	for _, block := range g.board.Blocks(slices.DeleteFunc(g.land(p), g.board.IsWater)) {
		if len(block) >= warlordBlock {
			realm = append(realm, block...)
		}
	}
	return realm
}

func (g *game) collectTribute(t *engine.Table, warlord engine.Player) {
	demand, asked := t.Order(warlord, verbDemand)
	if !asked {
		return
	}
	realm, named := g.realm(warlord), values[engine.Player](demand.Order, "player")
	for _, p := range t.Playing() {
		touches := slices.ContainsFunc(g.land(p), func(at place) bool { return g.board.Touches(at, realm) })
		if p == warlord || !touches || named != nil && !slices.Contains(named, p) {
			continue
		}
		paid := min(tributeGil, g.Players[p].Gil)
		g.Players[p].Gil -= paid
		g.Players[warlord].Gil += paid
		t.Tell(tribute{Warlord: t.Name(warlord), Payer: t.Name(p), Gil: paid}, warlord, p)
	}
}

func (g *game) rewardWaters(t *engine.Table) {
	waters := g.board.Where(g.board.IsWater)
	if len(waters) < watersNeeded || g.Closing {
		return
	}
	p := g.Owners[waters[0]]
	if p == engine.Nobody || g.Players[p].WatersDay == g.Day || slices.ContainsFunc(waters, func(at place) bool { return g.Owners[at] != p }) {
		return
	}
	g.Players[p].WatersDay = g.Day
	g.Players[p].Turns += watersBonus
	report(t, seaPower{Player: t.Name(p), Turns: watersBonus}, p)
}

const lastDayOver = engine.Refusal("The last day has ended. Only numbers for the open battles count now.")

// checkMayAct refuses an attack, annex or item at a time when p can make none.
func (g *game) checkMayAct(t *engine.Table, p engine.Player) error {
	switch {
	case g.Closing:
		return lastDayOver
	case g.Day > 1 && !slices.Contains(g.Owners, p):
		return engine.Refuse("You hold no territory, and are in the game only until your attacks of day 1 have settled. Win one of them first.")
	case g.options.turnBased() && g.Mover != p:
		return engine.Refuse("It is %s's go. Send this when yours comes.", t.Name(g.Mover))
	}
	return nil
}
