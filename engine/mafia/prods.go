package mafia

import (
	"cmp"
	"fmt"
	"time"

	"umpire/engine"
)

// prodsToReplace is the number of prods at which the host is asked for a replacement.
const prodsToReplace = 3

// A silence is timed by day only, so a prod tells nothing of who acts at night.
type silence struct {
	Prods int `json:"prods,omitempty"`
	// Left is what the timer still had to run when the last day ended.
	Left time.Duration `json:"left,omitempty"`
}

func prodTimer(p engine.Player) string { return fmt.Sprintf("prod of seat %d", p+1) }

// TimesSilence implements [engine.SilenceTimer].
func (g *game) TimesSilence(t *engine.Table) bool {
	return g.settings.ProdAfter > 0 && t.Phase.Name == day && !t.Over
}

// Heard implements [engine.SilenceTimer].
func (g *game) Heard(t *engine.Table, p engine.Player, written time.Time) {
	if !g.TimesSilence(t) {
		return
	}
	if timer, due := t.Timer(prodTimer(p)), written.Add(time.Duration(g.settings.ProdAfter)); timer != nil && due.After(timer.At) {
		t.SetTimer(timer.Name, due)
	}
}

// Replaced implements [engine.SilenceTimer]. A newcomer starts with a clean sheet.
func (g *game) Replaced(t *engine.Table, p engine.Player) {
	g.Players[p].Silence = silence{}
	g.timeSilence(t, p)
}

func (g *game) timeSilence(t *engine.Table, players ...engine.Player) {
	for _, p := range players {
		if quiet := &g.Players[p].Silence; g.TimesSilence(t) && !g.Players[p].Out {
			t.SetTimer(prodTimer(p), t.Announced.Add(cmp.Or(quiet.Left, time.Duration(g.settings.ProdAfter))))
			quiet.Left = 0
		}
	}
}

func (g *game) holdSilences(t *engine.Table) {
	if !g.TimesSilence(t) {
		return
	}
	for p := range engine.Player(len(g.Players)) {
		if timer := t.Timer(prodTimer(p)); timer != nil {
			g.Players[p].Silence.Left = max(time.Second, timer.At.Sub(t.Now))
			t.StopTimer(timer.Name)
		}
	}
}

func (g *game) prod(t *engine.Table, p engine.Player) {
	after := time.Duration(g.settings.ProdAfter)
	if g.Players[p].Out {
		return
	}
	if back := t.Seats[p].AwayUntil; back.Add(after).After(t.Now) {
		t.SetTimer(prodTimer(p), back.Add(after))
		return
	}
	g.Players[p].Silence.Prods++
	news := prodded{Name: t.Name(p), Prods: g.Players[p].Silence.Prods, Silence: after}
	news.Replace = news.Prods >= prodsToReplace
	tellFirst(t, news, p)
	if news.ToHost = true; news.Replace {
		t.Notify(engine.Notice{Content: news, To: []engine.Player{engine.Host}, NoSecret: true, Apart: true})
	}
	g.timeSilence(t, p)
}

type prodded struct {
	Name            string
	Prods           int
	Silence         time.Duration
	Replace, ToHost bool
}

func (prodded) Template() string { return "mafia/prod" }
