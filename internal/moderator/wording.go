package moderator

import (
	"time"

	"umpire/internal/intake"
)

// This file has the content of the moderator's own messages. Hosts' own templates
// use the names of the fields.

type reminder struct {
	Phase string
	Ends  time.Time
	Left  time.Duration
	// Proposed are the reader's orders that wait for a yes.
	Proposed []string
	// Held is set if a mail of this phase, in the reader's name, is not confirmed.
	Held bool
}

type confirmRequest struct {
	Code, From string
	Lines      []string
	Enclosed   int
}

type correction struct {
	What    string
	Dropped []string
	// Sealed is set if the phase is locked.
	Sealed bool
}

// Headline names only the undo of a phase's end, which everyone hears of.
func (c correction) Headline() string {
	if c.Sealed {
		return "Correction"
	}
	return ""
}

type prompt struct {
	Phase              string
	AllFinal, RealTime bool
	Missing            []string
	Hidden             bool
	// Asked are those with an order that waits for a yes.
	Asked []string
}

type unreadNote struct {
	intake.Unread
	// As is the line under which a host enters what it meant.
	As string
}

type comingGame struct {
	ID, Game, Rules string
	Start           time.Time
	Players         []string
	Seats           int
	Address         string
	AtVenue         bool
	Hash            string
}

type diceCommitted struct {
	Hash  string
	Salts []string
}

type diceShown struct{ Seed, Hash string }

type announcement struct{ Text string }

// A clockChange is a pause, or a deadline that is not what it was.
type clockChange struct {
	Phase                     string
	Ends                      time.Time
	Paused, Resumed, SlowMail bool
}

type tableChange struct{ Old, New string }

type sealBroken struct{}

func (reminder) Template() string       { return "mail/reminder" }
func (confirmRequest) Template() string { return "mail/confirm" }
func (correction) Template() string     { return "mail/correction" }
func (prompt) Template() string         { return "host/prompt" }
func (unreadNote) Template() string     { return "host/unread" }
func (comingGame) Template() string     { return "post/herald" }
func (diceCommitted) Template() string  { return "post/dice" }
func (diceShown) Template() string      { return "post/seed" }
func (announcement) Template() string   { return "post/announcement" }
func (clockChange) Template() string    { return "post/clock" }
func (tableChange) Template() string    { return "post/table" }
func (sealBroken) Template() string     { return "post/seal" }
