package engine

import "slices"

// Content is the facts of one message, as a value that shares nothing with the
// game's state. Its template is shown that value and no more.
type Content interface {
	// Template names the wording, as in "contraband/brief".
	Template() string
}

// A Recap is a brief that only gathers what its reader has been told. A host need not paste it again in each phase.
type Recap interface{ OnlyRecaps() }

// A Led is a brief with a few words that go at the top of its letter, ahead of the news.
type Led interface{ Lead() Content }

// A Headliner is private content about a public event, which its letter's subject may name.
type Headliner interface {
	// Headline says only what everyone may know, or is "".
	Headline() string
}

// A Notice is content with an audience.
//
// The public notices of one step make one post. Each player gets one mail for
// the step, with all that is addressed to them or to the public.
type Notice struct {
	Content Content
	Public  bool
	// To may include [Host]. A blind host is told only when the game is over.
	To   []Player
	Pace Pace
	// First puts a prompt private notice at the top of its letter.
	First bool
	// Apart keeps a prompt notice to the hosts out of any mail that holds a post to paste.
	Apart bool
	// NoSecret marks a notice that even a blind host may read at once.
	NoSecret bool
}

// Pace says how much of the scarce mail a notice may use.
type Pace int

// The paces, from most mail to least.
const (
	// Prompt notices are mailed at once; a public one to everyone still playing.
	Prompt Pace = iota
	// Gathered notices wait for a digest if one went out lately. Public ones go
	// into a gathered post, which only the hosts are mailed.
	Gathered
	// Quiet notices cause no mail to players. A private one goes with its
	// reader's next mail, and a public one is posted at once.
	Quiet
)

// Publish adds a prompt public notice.
func (t *Table) Publish(c Content) {
	t.Notify(Notice{Content: c, Public: true})
}

// Tell adds a prompt private notice.
func (t *Table) Tell(c Content, to ...Player) {
	t.Notify(Notice{Content: c, To: to})
}

// Notify adds any notice.
func (t *Table) Notify(n Notice) {
	n.To = slices.Clone(n.To)
	t.Notices = append(t.Notices, n)
}
