package engine

import "time"

// TalkRules limit who may tell whom. Without them, anyone still playing may
// tell anyone else, and there are no teams. The host can always be told.
type TalkRules interface {
	// MayTell returns a [Refusal] if from may not write to to.
	MayTell(t *Table, from, to Player) error
	// Team returns who else hears "tell team:" from p, or a [Refusal].
	Team(t *Table, p Player) ([]Player, error)
}

// ChannelRules are [TalkRules] for a game with [Language.Channels].
type ChannelRules interface {
	// Channel returns what p's name for a channel comes to, or a [Refusal]. The name may be "team".
	Channel(t *Table, p Player, name string) (Channel, error)
}

// A Channel is where one message goes.
type Channel struct {
	// Name is what its listeners are shown: "team", "neighbors".
	Name      string
	Listeners []Player
}

// A Concealer keeps part of its language from players. What they write is then
// read, and their help written, by the part that they may know.
type Concealer interface {
	// LanguageFor returns that part, or false if they may know all. It may be asked
	// about [Nobody], and before the game has opened.
	LanguageFor(p Player) (Language, bool)
}

// A Previewer has something to show a host before they end a phase.
type Previewer interface {
	// Preview changes nothing, and may return nil. A blind host is not shown it.
	Preview(t *Table) Content
}

// A SilenceTimer needs to know when each player was last heard from.
type SilenceTimer interface {
	// TimesSilence reports whether it does now. If not, nothing is journalled for it.
	TimesSilence(t *Table) bool
	// Heard follows any message or post of p's, with or without an order in it.
	Heard(t *Table, p Player, written time.Time)
	// Replaced follows the giving of p's seat to a newcomer.
	Replaced(t *Table, p Player)
}

// An Adviser adds warnings to a player's receipt.
type Adviser interface {
	// Advise lists, in whole sentences, what p should know of their orders.
	Advise(t *Table, p Player) []string
}

// A Keeper holds some standing orders in its own state rather than on the table.
type Keeper interface {
	// Kept lists p's orders that still stand. Verb and Args are enough.
	Kept(t *Table, p Player) []Order
	// Release cancels one of them.
	Release(t *Table, p Player, o Order)
}

// A Watcher hears of the changes to the table that do not reach Apply.
type Watcher interface {
	// Booked follows the acceptance of a plan or an order ahead.
	Booked(t *Table, e Entry)
	// Cancelled follows a player's cancel, once for each entry withdrawn.
	Cancelled(t *Table, e Entry)
	// Seen follows a sign that an absent player is about at Table.Now: their
	// back, or a post of theirs. Their seat is no longer marked away.
	Seen(t *Table, p Player)
}

// A SupersededTaker needs every public order in its place in time, even one that its
// author had replaced before the thread was imported.
type SupersededTaker interface {
	// Superseded takes the place of Apply for such an order, which does not stand.
	Superseded(t *Table, m Move)
}

// A MissTaker hears of marked orders in the thread that name nobody known. Such
// an order changes nothing, but shows that its author meant to.
type MissTaker interface {
	Missed(t *Table, p Player, written time.Time)
}

// An Archiver can do without old facts that only Secrets still shows, so that a
// long game costs no more to save than a short one. Play is the same either way.
type Archiver interface {
	// Archive removes them, and returns them as JSON, or nil if there are none.
	Archive() []byte
	// Recall puts back what one call of Archive returned.
	Recall(archived []byte) error
}

// An Illustrator draws the public board.
type Illustrator interface {
	PNG(t *Table) ([]byte, error)
	SVG(t *Table) ([]byte, error)
}

// A Measurer describes a finished game of bots, for simulate to average.
type Measurer interface {
	Measure(t *Table, bots []Bot) []Measure
}

// A Measure is one game's share of one row in one of simulate's tables. A row
// that a game leaves out counts as zero.
type Measure struct {
	Table   string
	Row     string
	Value   float64
	Percent bool // show the mean as a percentage
}
