package engine

import (
	"slices"
	"time"
)

// A Player is a place in the game's list of players. A replacement keeps it.
type Player int

// Those who hold no seat.
const (
	Nobody Player = -1
	Host   Player = -2
)

// A Seat is what every game keeps about a player.
type Seat struct {
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	// Out players send no orders and get no phase mail.
	Out       bool      `json:"out,omitempty"`
	Final     bool      `json:"final,omitempty"`
	AwayUntil time.Time `json:"away_until,omitzero"`
}

// A Table is what all games have in common, and a game's only way to the world.
type Table struct {
	Seats   []Seat   `json:"seats"`
	Phase   Phase    `json:"phase"`
	Timers  []Timer  `json:"timers,omitempty"`
	Entries []Entry  `json:"entries,omitempty"`
	Over    bool     `json:"over,omitempty"`
	Winners []Player `json:"winners,omitempty"`
	// Now is the moment in the game at which things are happening.
	Now time.Time `json:"now"`
	// Announced is when players can first hear of it: later than Now when a
	// backlog is being worked off. Time given to players runs from here.
	Announced time.Time `json:"-"`

	Zone *time.Location `json:"-"`
	// DeadlineAt, if set, is the hour at which phases end.
	DeadlineAt *ClockTime `json:"-"`
	Dice       Dice       `json:"-"`
	// Funds is what each player was free to stake as the game opened. It is nil outside a season.
	Funds []int64 `json:"-"`
	// Notices wait here to be delivered.
	Notices []Notice `json:"-"`
}

// A Phase is the stretch of the game that is now being played.
type Phase struct {
	When
	Title string `json:"title"` // "Round 3: inspection"
	// Needs are the kinds of order, any one of which a player owes. With none,
	// any order or final will do.
	Needs []string `json:"needs,omitempty"`
	// Secret hides who has acted, and keeps held mail from delaying the end.
	Secret bool `json:"secret,omitempty"`
	// Excused players are not asked for orders. Unless the phase is secret, it can end early without their final.
	Excused []Player `json:"excused,omitempty"`
	// Confirm makes the phase wait for the host whatever the config says.
	Confirm bool `json:"confirm,omitempty"`

	// Serial counts phases from 1. It and Opened are set by [Table.Begin].
	Serial int       `json:"serial"`
	Opened time.Time `json:"opened"`
}

// Excuses reports whether the phase asks p for no orders.
func (ph Phase) Excuses(p Player) bool { return slices.Contains(ph.Excused, p) }

// Name returns a player's name.
func (t *Table) Name(p Player) string {
	switch p {
	case Host:
		return "host"
	case Nobody:
		return "nobody"
	}
	return t.Seats[p].Name
}

// Names returns the names of players, in the same order.
func (t *Table) Names(players []Player) []string {
	names := make([]string, len(players))
	for i, p := range players {
		names[i] = t.Name(p)
	}
	return names
}

// Playing returns the players who are not out.
func (t *Table) Playing() []Player {
	var playing []Player
	for p, seat := range t.Seats {
		if !seat.Out {
			playing = append(playing, Player(p))
		}
	}
	return playing
}

// Eliminate puts p out and drops all of p's orders. Clearing Seat.Out brings p back.
func (t *Table) Eliminate(p Player) {
	t.Seats[p].Out = true
	t.Withdraw(func(e Entry) bool { return e.By == p })
}

// Begin starts a phase that ends at the given time, usually [Table.EndAfter],
// and in which the expected players owe orders. The last phase's orders lapse.
func (t *Table) Begin(phase Phase, ends time.Time, expected []Player) {
	phase.Serial, phase.Opened = t.Phase.Serial+1, t.Now
	t.Phase = phase
	t.Withdraw(func(e Entry) bool {
		return e.Ahead.IsZero() && e.Life != Lasting && e.Life != AtOnce
	})
	for p := range t.Seats {
		t.Seats[p].Final = false
	}
	t.SetTimer(Deadline, ends, expected...)
}

// Finish ends the game. A draw has no winners.
func (t *Table) Finish(winners ...Player) {
	t.Over, t.Winners = true, slices.Clone(winners)
	t.Timers, t.Entries = nil, nil
}
