// Package mafia is forum Mafia with its roles, sides and wording as data. It
// ships the Paranoia game, plain Mafia and some published set-ups. effects.go lists
// the abilities, and night.go the steps in which they resolve. docs/games/mafia.md
// has the rules, and docs/games/mafia-setups.md the format of a set-up.
package mafia

import (
	"cmp"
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
		HeadCount: headCount,
		Roles:     rolesOnOffer,
		Load: func(s engine.Settings) (engine.Game, error) {
			g := &game{}
			return g, g.settings.decode(s.Data)
		},
		NewBot: newBot,
	}
}

const (
	day      = "day"
	twilight = "twilight"
	night    = "night"
)

type game struct {
	settings fixed

	// Day numbers a day and the night after it.
	Day     int      `json:"day"`
	Players []player `json:"players"`
	// Dealt is which of several mixes the dice picked.
	Dealt int    `json:"dealt,omitempty"`
	Pause *pause `json:"pause,omitempty"`
	Poll  poll   `json:"poll,omitzero"`
	// AbstainClosed is when abstaining closed, or zero while it is open.
	AbstainClosed time.Time `json:"abstain_closed,omitzero"`
	// History is every use of an ability so far.
	History []action `json:"history,omitempty"`
	// Victor is the side that won. It is empty until then, and after a draw.
	Victor     side `json:"victor,omitempty"`
	VictorTeam team `json:"victor_team,omitempty"`
	// Doomed die at dawn by the host's ruling, and Flavour goes with the phase's result.
	Doomed  []engine.Player `json:"doomed,omitempty"`
	Flavour string          `json:"flavour,omitempty"`
}

type player struct {
	Role code `json:"role"`
	Side side `json:"side"`
	// Team counts only for an enemy.
	Team team `json:"team,omitempty"`
	// Used counts the uses of limited abilities, by their order's word.
	Used map[string]int `json:"used,omitempty"`
	// Granted are the abilities that rulings have added to the role's.
	Granted   []ability `json:"granted,omitempty"`
	VestsUsed int       `json:"vests_used,omitempty"`
	// Neighborhoods are the neighborizers whose channels the player is in, oldest first.
	Neighborhoods []engine.Player `json:"neighborhoods,omitempty"`
	Silence       silence         `json:"silence,omitzero"`
	// Scene is the host's death scene for this player.
	Scene     string `json:"scene,omitempty"`
	Clearance int    `json:"clearance,omitempty"`
	Clones    int    `json:"clones,omitempty"`
	Returned  bool   `json:"returned,omitempty"`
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
	s := &g.settings
	if len(s.Mixes) > 1 {
		g.Dealt = t.Dice.Roll("mix", len(s.Mixes)) - 1
	}
	for _, dealt := range s.dealRoles(g.mix(), &t.Dice) {
		r := s.Setup.role(dealt)
		g.Players = append(g.Players, player{Role: dealt, Side: r.Side, Team: r.Team, Clones: s.Setup.Clones})
	}
	var innocents confirmed
	for _, p := range g.living(everyone) {
		if g.dealCard(t, p); g.role(p).has(innocent) {
			innocents.Players = append(innocents.Players, reveal{Name: t.Name(p), Side: string(g.Players[p].Side)})
		}
	}
	t.Publish(opening{g.voice(), s.title(), g.badges(t), g.summary(), wordsOf(s.Opening)})
	if innocents.Players != nil {
		t.Publish(innocents)
	}
	if s.OpensWith == night {
		g.beginNight(t)
	} else {
		g.beginDay(t)
	}
}

func (g *game) begin(t *engine.Table, phase engine.Phase, title string, ends time.Time, expected []engine.Player) {
	phase.Number, phase.Title = g.Day, fmt.Sprintf("%s %d", title, g.Day)
	t.Begin(phase, ends, expected)
}

// when returns the phase in which something happens now. Twilight counts as its day.
func (g *game) when(t *engine.Table) engine.When {
	if t.Phase.Name == twilight {
		return engine.When{Name: day, Number: g.Day}
	}
	return t.Phase.When
}

func (g *game) Wake(t *engine.Table, timer string) {
	switch {
	case timer == countTimer:
		g.postCount(t)
	case timer != engine.Deadline:
		g.wakeForPlayer(t, timer)
	case t.Phase.Name == day:
		g.endDay(t)
	case t.Phase.Name == twilight:
		g.endTwilight(t)
	default:
		g.endNight(t)
	}
}

func (g *game) wakeForPlayer(t *engine.Table, timer string) {
	for p := range engine.Player(len(g.Players)) {
		switch timer {
		case returnTimer(p):
			g.comeBack(t, p)
		case prodTimer(p):
			g.prod(t, p)
		}
	}
}

func (g *game) Check(t *engine.Table, m engine.Move) error {
	switch {
	case m.By == engine.Host:
		return g.checkRuling(t, m)
	case m.Kind == kindVote:
		return g.checkBallot(t, m)
	}
	return cmp.Or(g.checkAbility(t, m), g.checkLoad(t, m))
}

func (g *game) Apply(t *engine.Table, m engine.Move) {
	if m.By == engine.Host {
		g.rule(t, m)
		return
	}
	g.Heard(t, m.By, m.Written)
	if m.Kind == kindVote {
		g.cast(t, m)
	} else {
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

// Seen implements [engine.Watcher]. A player who is back early is prodded as anyone is.
func (g *game) Seen(t *engine.Table, p engine.Player) { g.timeSilence(t, p) }

// targetOf returns whom an order names. One that names nobody said "myself", as stored orders may.
func targetOf(o engine.Order, by engine.Player) engine.Player {
	if o.Has("player") {
		return o.Player("player")
	}
	return by
}

func without(players []engine.Player, p engine.Player) []engine.Player {
	return slices.DeleteFunc(slices.Clone(players), func(q engine.Player) bool { return q == p })
}
