package moderator

import (
	"time"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/templates"
)

// This file has the content of the moderator's own messages.

type phaseHead struct {
	Game, Phase string
	Ends        time.Time
	// Welcome is set, with the reader's Name, in the first phase.
	Welcome bool
	Name    string
}

type foot struct {
	Phase                            string
	Ends                             time.Time
	Paused, Closed, Final            bool
	Orders, Queued, Advice, Proposed []string
	Full, FinalCounts, ByMail        bool
}

type receipt struct {
	referee.Receipt
	// Name heads one player's part of a host's receipt.
	Name string
	// Relayed is set in a player's receipt for what a host entered.
	Relayed bool
	Queued  bool
	// MoreIgnored counts the talk that is not listed.
	MoreIgnored int
	Notes       []string

	// These are for one player's part of a host's receipt. Unread is set, with
	// the Text, if the message could not be entered at all.
	Written        time.Time
	Unread, Repeat bool
	Text           string
	// Cause is why it is Unread, without the advice.
	Cause string
}

type reminder struct {
	Phase string
	Ends  time.Time
	Left  time.Duration
	// Proposed are the reader's orders that wait for a yes.
	Proposed []string
}

type confirmRequest struct {
	Code, From string
	Lines      []string
	Enclosed   int
}

// A remark is a few sentences that need no wording of their own.
type remark struct{ Text string }

type history struct {
	Name, Replaces string
	Letters        []pastLetter
}

type pastLetter struct {
	Created time.Time
	Body    templates.Markdown
}

type correction struct {
	What    string
	Dropped []string
	Sealed  bool
}

type forPasting struct {
	// Post is 0 for a private message.
	Post      int
	Title, To string
	Parts     []templates.Markdown
	Picture   bool
}

type prompt struct {
	Phase              string
	AllFinal, RealTime bool
	Missing            []string
	Hidden             bool
	// Asked are those with an order that waits for a yes.
	Asked []string
}

type withheld struct{ Text templates.Markdown }

type newsHead struct{ At time.Time }

type herald struct {
	ID, Game, Rules string
	Start           time.Time
	Players         []string
	Seats           int
	Address         string
	Hash            string
}

type diceSealed struct {
	Hash  string
	Salts []string
}

type diceShown struct{ Seed, Hash string }

type deadlineNote struct {
	Phase   string
	Ends    time.Time
	Confirm bool
}

type announcement struct{ Text string }

// A clockChange is a pause, or a deadline that is not what it was.
type clockChange struct {
	Phase                     string
	Ends                      time.Time
	Paused, Resumed, SlowMail bool
}

type tableChange struct{ Old, New string }

type sealBroken struct{}

func (phaseHead) Template() string      { return "mail/head" }
func (foot) Template() string           { return "mail/foot" }
func (receipt) Template() string        { return "mail/receipt" }
func (reminder) Template() string       { return "mail/reminder" }
func (confirmRequest) Template() string { return "mail/confirm" }
func (remark) Template() string         { return "mail/remark" }
func (history) Template() string        { return "mail/history" }
func (correction) Template() string     { return "mail/correction" }
func (forPasting) Template() string     { return "host/paste" }
func (prompt) Template() string         { return "host/prompt" }
func (withheld) Template() string       { return "host/withheld" }
func (newsHead) Template() string       { return "post/news" }
func (herald) Template() string         { return "post/herald" }
func (diceSealed) Template() string     { return "post/dice" }
func (diceShown) Template() string      { return "post/seed" }
func (deadlineNote) Template() string   { return "post/deadline" }
func (announcement) Template() string   { return "post/announcement" }
func (clockChange) Template() string    { return "post/clock" }
func (tableChange) Template() string    { return "post/table" }
func (sealBroken) Template() string     { return "post/seal" }

func (g *game) deadlineNote() deadlineNote {
	return deadlineNote{g.phaseTitle(), g.match.Table.Ends(), g.waitsForHost()}
}

func (g *game) diceRevealed() diceShown { return diceShown{g.seed(), engine.Commitment(g.seed())} }
