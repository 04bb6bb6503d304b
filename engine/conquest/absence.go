package conquest

import (
	"slices"
	"time"

	"umpire/engine"
)

const absenteeTimer = "orders ahead"

var absenteeHour = engine.ClockTime{Hour: 21}

func (g *game) checkAhead(t *engine.Table, m engine.Move) error {
	switch {
	case !t.Seats[m.By].AwayUntil.After(t.Now):
		return engine.Refuse("Orders ahead need an absence. Put “away until DATE” on the line above, or send this on the day.")
	case g.options.Days > 0 && m.Ahead.Number > g.options.Days:
		return engine.Refuse("The game ends with day %d.", g.options.Days)
	}
	return nil
}

func (g *game) isDue(e engine.Entry) bool { return !e.Ahead.IsZero() && e.Ahead.Number <= g.Day }

func (g *game) scheduleAbsentees(t *engine.Table) {
	if g.options.turnBased() || !slices.ContainsFunc(t.Entries, g.isDue) {
		return
	}
	at := absenteeHour.Next(t.Now, t.Zone)
	if !at.Before(t.Ends()) {
		at = t.Ends().Add(-time.Hour) // a short day has no such hour
	}
	t.SetTimer(absenteeTimer, at)
}

// playAhead sends out today's orders ahead that match, in the order written.
func (g *game) playAhead(t *engine.Table, match func(engine.Entry) bool) {
	for _, e := range t.Withdraw(func(e engine.Entry) bool { return g.isDue(e) && match(e) }) {
		if t.Seats[e.By].Out {
			continue
		}
		e.Ahead, e.Post = engine.When{}, nil
		if e.Plan != nil {
			t.Enter(e)
			g.rebind(e)
			continue
		}
		g.proxy = &e
		m := engine.Move{Order: e.Order, Origin: e.Origin}
		if err := g.Check(t, m); err != nil {
			whisper(t, aheadReport{Orders: []string{e.Text}, Refusal: err.Error()}, e.By)
		} else {
			whisper(t, aheadReport{Orders: []string{e.Text}}, e.By)
			g.carryOut(t, m)
		}
		g.proxy = nil
	}
}

// dropUnplayed drops the orders ahead of a day that the host has ended early.
func (g *game) dropUnplayed(t *engine.Table) {
	t.StopTimer(absenteeTimer)
	for _, p := range t.Playing() {
		g.drop(t, p, "The day ended before their hour came.", g.isDue)
	}
}

// dropAhead drops the orders ahead of a player who turns out to be present,
// but for those in the message that shows it.
func (g *game) dropAhead(t *engine.Table, p engine.Player, message int) {
	g.drop(t, p, "You turned out to be present, so you can send them yourself.", func(e engine.Entry) bool {
		return !e.Ahead.IsZero() && e.Message != message && !e.Written.After(t.Now)
	})
}

func (g *game) drop(t *engine.Table, p engine.Player, why string, match func(engine.Entry) bool) {
	news := aheadReport{Refusal: why}
	for _, e := range t.Withdraw(func(e engine.Entry) bool { return e.By == p && match(e) }) {
		news.Orders = append(news.Orders, e.String())
		g.Cancelled(t, e)
	}
	if news.Orders != nil {
		t.Tell(news, p)
	}
}

// Seen implements [engine.Watcher].
func (g *game) Seen(t *engine.Table, p engine.Player) { g.dropAhead(t, p, 0) }

func (g *game) markPresent(t *engine.Table, m engine.Move) {
	t.Seats[m.Player("player")].AwayUntil = time.Time{}
	g.Seen(t, m.Player("player"))
}
