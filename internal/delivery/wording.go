package delivery

import (
	"slices"
	"strings"
	"time"

	"umpire/internal/referee"
	"umpire/templates"
)

// This file has the content that frames letters and posts. Hosts' own templates
// use the names of the fields.

// A Receipt says what was made of a message.
type Receipt struct {
	referee.Receipt
	// Name heads one player's part of a host's receipt.
	Name string
	// Relayed is set in a player's receipt for what a host entered.
	Relayed bool
	// Queued is set if the orders wait to be played, and Overtakes if that is for earlier messages and not for the host.
	Queued, Overtakes bool
	// ShownToHost is set if the message needs a person to read it.
	ShownToHost bool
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

// Shortened leaves out most of a long message's talk.
func (r Receipt) Shortened() Receipt {
	const mostLines, longestLine = 6, 100
	r.MoreIgnored = max(0, len(r.Ignored)-mostLines)
	r.Ignored = slices.Clone(r.Ignored[:len(r.Ignored)-r.MoreIgnored])
	for i, line := range r.Ignored {
		if len(line) > longestLine {
			r.Ignored[i] = strings.ToValidUTF8(line[:longestLine], "") + "…"
		}
	}
	return r
}

// A Remark is a few sentences that need no wording of their own.
type Remark struct{ Text string }

type phaseHead struct {
	Game, Phase string
	Ends        time.Time
	// Welcome is set, with the reader's Name, in the first phase.
	Welcome bool
	Name    string
}

type foot struct {
	Phase                                string
	Ends                                 time.Time
	Paused, Closed, Final, Excused       bool
	Orders, Queued, Advice, Proposed     []string
	Full, FinalCounts, ByMail, ByAccount bool
	// HostPlays is set if what is Queued waits for the host.
	HostPlays bool
}

type history struct {
	Name, Replaces string
	Letters        []pastLetter
}

type pastLetter struct {
	Created time.Time
	Body    templates.Markdown
}

type forPasting struct {
	// Post is 0 for a private message.
	Post      int
	Title, To string
	Parts     []templates.Markdown
	Picture   bool
}

type withheld struct{ Text templates.Markdown }

type newsHead struct{ At time.Time }

type deadlineNote struct {
	Phase   string
	Ends    time.Time
	Confirm bool
}

// Template implements [engine.Content].
func (Receipt) Template() string { return "mail/receipt" }

// Template implements [engine.Content].
func (Remark) Template() string { return "mail/remark" }

func (phaseHead) Template() string    { return "mail/head" }
func (foot) Template() string         { return "mail/foot" }
func (history) Template() string      { return "mail/history" }
func (forPasting) Template() string   { return "host/paste" }
func (withheld) Template() string     { return "host/withheld" }
func (newsHead) Template() string     { return "post/news" }
func (deadlineNote) Template() string { return "post/deadline" }
