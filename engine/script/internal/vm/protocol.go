// Package vm runs a game's script. It is pure: a [Request] holds the script and
// the whole position, and a [Result] all that follows, so that it makes no
// difference in which process a request is answered.
//
// A script never learns a player's name. It is given a mark for the seat, which
// [WithNames] replaces when text is shown, so that a replacement changes no state.
package vm

import (
	"encoding/json"
	"fmt"

	"umpire/engine"
)

// A Program is a script with the values of its options.
type Program struct {
	File    string           `json:"file"`
	Source  string           `json:"source"`
	Options map[string]Value `json:"options,omitempty"`
}

// A Call is what a request asks for.
type Call string

// The calls.
const (
	Declare Call = "declare" // run the top level
	Start   Call = "start"
	Resolve Call = "resolve"
	Check   Call = "check" // would the order be accepted?
	Act     Call = "act"
	Adjust  Call = "adjust" // the host sets a player's value
	Show    Call = "show"   // work the views out afresh
	Bot     Call = "bot"
	Given   Call = "given"  // run an example's statement
	Expect  Call = "expect" // judge an example's expression
)

// A Request is one call into a script.
type Request struct {
	Call     Call
	Program  Program
	Position Position
	// Dice is the seed of the dice, with its salts.
	Dice string
	Out  []bool
	// Orders are those that stand, and Order the one in question. A bot's is empty but for its sender.
	Orders []Sent
	Order  Sent
	// Code is an example's line, in which the players go by Names.
	Code  string
	Names []string
}

// A Sent is an order with its sender.
type Sent struct {
	By   engine.Player
	Verb string
	Args []engine.Arg
}

// A Position is all that a script remembers.
type Position struct {
	Round int    `json:"round"`
	Phase string `json:"phase"`
	// Values are those that the script has put on the game, and Players those on each player.
	Values  json.RawMessage   `json:"values,omitempty"`
	Players []json.RawMessage `json:"players,omitempty"`
	// Rolled counts the uses of each label in this phase.
	Rolled map[string]int `json:"rolled,omitempty"`
	// Removed players were taken out by the host, and cannot be brought back.
	Removed []engine.Player `json:"removed,omitempty"`
	// Staked is what each player brought from a season, and Paid what they have won or lost.
	Staked []int64 `json:"staked,omitempty"`
	Paid   []int64 `json:"paid,omitempty"`
}

// A Result is the answer to a request. With a Failure or a Refusal, nothing else counts.
type Result struct {
	Failure *Failure `json:",omitempty"`
	Refusal string   `json:",omitempty"`
	Printed []string `json:",omitempty"`

	Declaration *Declaration `json:",omitempty"`
	// Moves are a bot's orders, and Text those that a script's own bot wrote.
	Moves []Sent `json:",omitempty"`
	Text  string `json:",omitempty"`

	Change *Change `json:",omitempty"`
}

// A Change is what a call did to the game.
type Change struct {
	Position Position
	Views    Views
	Out      []bool
	Notices  []Notice
	Rolls    []engine.Roll
	// Lapsed says, by their places in the request, why orders that stood would now be refused.
	Lapsed map[int]string
	// Began is set if a phase began, in which the Waiting players owe orders and the
	// Excused are not asked for any. Its notices are those from Opening on, and Title is the script's for it.
	Began   bool
	Opening int
	Waiting []engine.Player
	Excused []engine.Player
	Title   string
	Over    bool
	Winners []engine.Player
}

// Views are all that is shown of a position. They are kept with it, so that
// looking at a game never runs its script.
type Views struct {
	Standing []Block   `json:"standing,omitempty"`
	Briefs   [][]Block `json:"briefs,omitempty"`
	Teams    []string  `json:"teams,omitempty"`
	// Figures are the names of the players' values that a host can adjust.
	Figures []string `json:"figures,omitempty"`
}

// A Notice is text for some players or the host, or with none for the public.
type Notice struct {
	To     []engine.Player
	Blocks []Block
}

// A Block is a paragraph, a list or a table.
type Block struct {
	Text   string     `json:"text,omitempty"`
	Items  []string   `json:"items,omitempty"`
	Header []string   `json:"header,omitempty"`
	Rows   [][]string `json:"rows,omitempty"`
}

// A Failure is a mistake in a script, or a limit that it has passed.
type Failure struct {
	// Line is 0 if no one line is to blame.
	Line    int
	Message string
}

func (f *Failure) Error() string { return f.Message }

func failf(line int, format string, args ...any) *Failure {
	return &Failure{line, fmt.Sprintf(format, args...)}
}

// The limits of a script. Each holds for one request.
const (
	MaxSource = 200 << 10
	maxSteps  = 10_000_000
	maxDepth  = 1000
	maxState  = 1 << 20
	maxText   = 1 << 20
	// maxPieces bounds the paragraphs, items and cells of one message.
	maxPieces  = 10_000
	maxNotices = 2000
	maxRolls   = 10_000
	maxRounds  = 1000
	maxPlayers = 500
	maxPayment = 1_000_000_000_000
)
