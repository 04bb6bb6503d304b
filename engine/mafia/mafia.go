// Package mafia is forum Mafia with its roles, sides and wording as data. It
// ships the Paranoia game and plain Mafia as two set-ups. docs/games/mafia.md
// has the rules, and docs/games/mafia-setups.md the format of a set-up.
package mafia

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"umpire/engine"
)

// Rules returns the rules of Mafia.
func Rules() engine.Rules {
	return engine.Rules{
		Name:      "mafia",
		Title:     "Mafia",
		Sample:    engine.Sample{Players: 20},
		Options:   optionTable,
		Configure: configure,
		Load: func(s engine.Settings) (engine.Game, error) {
			g := &game{}
			return g, json.Unmarshal(s.Data, &g.settings)
		},
		NewBot: newBot,
	}
}

const (
	day   = "day"
	night = "night"
)

type game struct {
	settings fixed

	// Day numbers a day and the night after it.
	Day     int      `json:"day"`
	Players []player `json:"players"`
	Poll    poll     `json:"poll,omitzero"`
	// AbstainClosed is when abstaining closed, or zero while it is open.
	AbstainClosed time.Time `json:"abstain_closed,omitzero"`
	// History is every use of an ability so far.
	History []action `json:"history,omitempty"`
	// Victor is the side that won. It is empty until then, and after a draw.
	Victor side `json:"victor,omitempty"`
}

type player struct {
	Role code `json:"role"`
	Side side `json:"side"`
	// Used counts the uses of limited abilities, by their order's word.
	Used      map[string]int `json:"used,omitempty"`
	Clearance int            `json:"clearance,omitempty"`
	Clones    int            `json:"clones,omitempty"`
	Returned  bool           `json:"returned,omitempty"`
	// Exit is the player's latest elimination. It outlasts a return.
	Exit *exit `json:"exit,omitempty"`
	Out  bool  `json:"out,omitempty"`
}

func (g *game) role(p engine.Player) *role { return g.settings.Setup.role(g.Players[p].Role) }

// converted reports whether p has left the side that p's role was dealt on.
func (g *game) converted(p engine.Player) bool { return g.Players[p].Side != g.role(p).Side }

// living returns the players still in who pass a test, in seat order.
func (g *game) living(test func(engine.Player) bool) []engine.Player {
	var found []engine.Player
	for p := range engine.Player(len(g.Players)) {
		if !g.Players[p].Out && test(p) {
			found = append(found, p)
		}
	}
	return found
}

func everyone(engine.Player) bool { return true }

func (g *game) isEnemy(p engine.Player) bool { return g.Players[p].Side == enemy }

func (g *game) Open(t *engine.Table) {
	for _, dealt := range g.settings.dealRoles(&t.Dice) {
		g.Players = append(g.Players, player{Role: dealt, Side: g.settings.Setup.role(dealt).Side, Clones: g.settings.Setup.Clones})
	}
	t.Publish(opening{g.voice(), g.settings.Setup.Title, g.badges(t), g.summary()})
	g.beginDay(t)
}

func (g *game) begin(t *engine.Table, phase engine.Phase, title string, length time.Duration) {
	phase.Number, phase.Title = g.Day, fmt.Sprintf("%s %d", title, g.Day)
	t.Begin(phase, t.EndAfter(length), t.Playing())
}

func (g *game) Wake(t *engine.Table, timer string) {
	switch {
	case timer == countTimer:
		g.postCount(t)
	case timer != engine.Deadline:
		g.wakeReturner(t, timer)
	case t.Phase.Name == day:
		g.endDay(t)
	default:
		g.endNight(t)
	}
}

func (g *game) Check(t *engine.Table, m engine.Move) error {
	switch {
	case m.By == engine.Host:
		return g.checkRuling(t, m)
	case m.Kind == kindVote:
		return g.checkBallot(t, m)
	}
	return g.checkAbility(t, m)
}

func (g *game) Apply(t *engine.Table, m engine.Move) {
	switch {
	case m.By == engine.Host:
		g.rule(t, m)
	case m.Kind == kindVote:
		g.cast(t, m)
	default:
		g.shareChoice(t, engine.Entry{Order: m.Order, Origin: m.Origin}, false)
	}
}

// Booked implements [engine.Watcher]. A plan with an else takes the place of a
// plain ballot, which then leaves the count.
func (g *game) Booked(t *engine.Table, e engine.Entry) {
	if !e.Ahead.IsZero() {
		return
	}
	if _, stands := t.Order(e.By, kindVote); e.Concerns(kindVote) && !stands {
		g.record(t, ballot{By: e.By, Mark: withdrawn, At: e.Written})
	}
	g.shareChoice(t, e, false)
}

// Cancelled implements [engine.Watcher].
func (g *game) Cancelled(t *engine.Table, e engine.Entry) {
	switch {
	case !e.Ahead.IsZero():
	case e.Kind == kindVote && e.Plan == nil:
		g.cancelBallot(t, e)
	default:
		g.shareChoice(t, e, true)
	}
}

// Seen implements [engine.Watcher]. Absence changes nothing in this game.
func (*game) Seen(*engine.Table, engine.Player) {}

// targetOf returns whom an order names. One that names nobody said "myself".
func targetOf(o engine.Order, by engine.Player) engine.Player {
	if o.Has("player") {
		return o.Player("player")
	}
	return by
}

func without(players []engine.Player, p engine.Player) []engine.Player {
	return slices.DeleteFunc(slices.Clone(players), func(q engine.Player) bool { return q == p })
}
