// Package engine is the contract between umpire and a game's rules.
//
// A game is pure. It is handed a [Table] and an order or a timer, changes its
// own state, and leaves notices on the table. It reads no clock, does no I/O,
// and takes all its chance from the table's dice, so the same seed and orders
// always give the same game.
//
// What all games share is done for them: reading orders by the game's
// [Language], keeping those that stand, final, orders ahead, contingency plans,
// reminders, pauses and mail.
package engine

import (
	"encoding/json"
	"fmt"
	"slices"

	"umpire/internal/settings"
	"umpire/internal/spelling"
	"umpire/internal/yamlfile"
)

// Rules describe one kind of game.
type Rules struct {
	Name  string // as written after "rules:" in games.yaml
	Title string
	// RealTime means that orders act as they arrive, not at a shared deadline.
	RealTime bool
	Sample   Sample
	// Script is set for a game that is written as one.
	Script *Script
	// Currency, if set, is the only one of a season's that the game draws and pays.
	Currency string
	// Corrections are the changes to how the game plays since its first release,
	// oldest first. Each reaches running games at once; no old rule is kept.
	Corrections []Correction
	// Options returns the table by which Configure reads them. The schema, the
	// rules page and the desk's form are made from it.
	Options func() settings.Table
	// Configure checks a game's options. It reports mistakes in them on
	// Draft.Options, and returns an error only for the number of players.
	Configure func(Draft) (Settings, error)
	// HeadCount, if set, returns how many players the options are meant for, or 0 if they do not say.
	HeadCount func(Draft) int
	// Roles, if set, returns those that the option [MixOption] can count.
	Roles func(Draft) []Role
	// Load returns a game that has not been opened. A saved game is restored
	// by decoding its JSON into the result.
	Load func(Settings) (Game, error)
	// NewBot returns a bot for a seat. Equal seeds give equal play.
	NewBot func(seat Player, seed uint64) Bot
}

// MixOption says how many there are of each role, in a game that deals them.
const MixOption = "roles"

// A Role is one that a host can put in the mix.
type Role struct{ Code, Name, Side string }

// A Correction is a change that makes the same orders come to another result.
type Correction struct {
	// What says in a few words what was wrong: "ties at night".
	What string
	// Before is the last release that had the old rule.
	Before string
}

// A Sample is the table that the demo and the shared tests play.
type Sample struct {
	Players int
	Options string // YAML
}

// A Draft is a game as the host wrote it down.
type Draft struct {
	Players []string
	Options yamlfile.Node
	// ReadFile reads a file that an option names.
	ReadFile func(name string) ([]byte, error)
}

// PlayerNamed finds the player that an option names, or reports the mistake at its node.
func PlayerNamed(at yamlfile.Node, name string, players []string) (Player, bool) {
	p := slices.IndexFunc(players, func(player string) bool { return spelling.Fold(player) == spelling.Fold(name) })
	if near := spelling.Nearest(name, players); p < 0 && len(near) > 0 {
		at.Problemf("%s is not a player in this game; did you mean %s?", name, spelling.List(near, "or"))
	} else if p < 0 {
		at.Problemf("%s is not a player in this game; use %s", name, spelling.List(players, "or"))
	}
	return Player(p), p >= 0
}

// Settings are all that is fixed when a game opens: its options, with any map,
// deck or set-up copied in, so that a later edit cannot change a running game.
type Settings struct {
	Data json.RawMessage `json:"data"`
	// Confirm is set when the options need the host to end each phase.
	Confirm bool `json:"confirm,omitempty"`
	// NotBlind, if set, says why the host must be able to see secrets.
	NotBlind string `json:"-"`
}

// A Game is the state of one game, and is saved as its JSON encoding.
type Game interface {
	// Language may change only as a phase begins, to add names that were secret.
	Language() Language
	// Open sets the game up and begins its first phase.
	Open(t *Table)
	// Check returns a [Refusal] if the rules forbid a move, and changes
	// nothing. A move for a later phase, or in a plan, is checked again when its
	// time comes, so only what can never become legal need be refused early.
	Check(t *Table, m Move) error
	// Apply follows each checked move that is neither ahead nor in a plan. If
	// the order is one that stands, it is already on the table.
	Apply(t *Table, m Move)
	// Wake is called when a timer runs out. At the [Deadline] the game resolves
	// its phase, and then begins another or finishes.
	Wake(t *Table, timer string)
	// Holds judges a plan's condition by what p may know. It returns a
	// [Refusal] for a condition that p cannot test.
	Holds(t *Table, p Player, condition Order) (bool, error)
	// Remove follows the host's removal of p, whose seat is already out.
	Remove(t *Table, p Player)
	Views
}

// Views show a game without changing it. Each is built from what its reader may
// know, never by stripping what they may not.
type Views interface {
	// Summary is the rules in brief, with this game's options.
	Summary(t *Table) Content
	// Standing is the public position.
	Standing(t *Table) Content
	// Brief is where p stands and what p can send now. It ends each phase's
	// mail, and is all that p's bot is shown.
	Brief(t *Table, p Player) Content
	// Secrets is the "state" of status --json --secrets, for encoding/json.
	Secrets(t *Table) any
}

// A Bot plays one seat.
type Bot interface {
	// Move is given the seat's brief whenever the seat gets mail, and returns
	// the text of a reply, or "" to send none. It may be shown one brief twice.
	Move(brief Content) string
}

// A Refusal tells a player, in whole sentences, which rule forbids an order and
// what they could send instead.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refuse formats a [Refusal].
func Refuse(format string, args ...any) error {
	return Refusal(fmt.Sprintf(format, args...))
}
