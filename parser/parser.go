// Package parser works out who said what. It takes the things that people
// really send (replies above, below or between quotes, forwards, forum
// notifications, pasted messages, exports and saved pages) and returns each
// author's own words. It knows no game and touches no network; package orders
// turns the words into orders.
//
// Three rules hold throughout:
//
//   - umpire's own words, however they were quoted, never come back.
//   - The first marker names the author, and nothing inside an enclosed message
//     can start another one or return to the sender's own text. Only the host's
//     count of their forwards can part one from the next.
//   - Time is linear in the input, up to the limits below.
package parser

import (
	"errors"
	"time"

	"umpire/parser/internal/markup"
	"umpire/parser/internal/saved"
)

// Input past these limits is refused with ErrTooLarge.
const (
	MaxTextBytes = 4 << 20            // the text and HTML of one mail, or one paste
	MaxFileBytes = 25 << 20           // an export or a saved page
	MaxLines     = 50_000             // in one mail or paste
	MaxNesting   = markup.MaxNesting  // quote tags within quote tags
	MaxEnclosed  = 500                // messages in one mail or paste
	MaxMessages  = saved.MaxMessages  // in one export
	MaxPosts     = saved.MaxPosts     // on one saved page
	MaxFileLines = saved.MaxLines     // and as many cells
	MaxElements  = markup.MaxElements // HTML elements and attributes in one page or mail
)

var (
	// ErrTooLarge is wrapped by every refusal for size or nesting.
	ErrTooLarge = errors.New("too large to read")
	// ErrUnknownFormat means that a file is neither an export nor a saved page.
	ErrUnknownFormat = saved.ErrUnknown
)

// Options say how to read what the text itself leaves open. The zero value works.
type Options struct {
	Zone   *time.Location // of times that name none; UTC if nil
	Now    time.Time      // for "Today at"; without it such times are unknown
	Boards []Board        // tried before the stock notifications
	// Layouts are tried on a page before those that umpire knows.
	Layouts []Layout
	// Saved is the time of the file that holds the text, if there is one. "Today"
	// and "an hour ago" count from it where a page shows no clock of its own.
	Saved time.Time
	// DateOrder settles dates such as 01/02/2027.
	DateOrder DateOrder
	// IsPlayer, if set, settles pasted lines that may or may not name an author.
	IsPlayer func(name string) bool
}

// A Reading is what one mail or paste says.
type Reading struct {
	// Text is the sender's own new text. A host's ends at the first pasted message.
	Text string
	// Subject is the subject without Fwd: and [tags]. It is set only when the
	// mail is otherwise empty and is not a reply.
	Subject string
	// SetAside is text that was taken for a signature, or for the wrapped tail
	// of a quote. Never apply it, but tell the sender if it reads as an order.
	SetAside string
	Enclosed []Piece
	// Warnings are for the host; each gives a cause and a fix.
	Warnings []string
}

// Kind says how a Piece reached umpire.
type Kind string

// The kinds of Piece.
const (
	Forward      Kind = "forward"      // a mail, inline or attached
	Notification Kind = "notification" // a forum's mail about a private message
	Paste        Kind = "paste"        // typed or pasted by a host
	Export       Kind = "export"       // a private message in an export or a saved page
	Post         Kind = "post"         // a public post
)

// A Piece is one message by someone other than the sender.
type Piece struct {
	Kind    Kind
	Name    string
	Address string    // the author's own; empty for anything from a forum
	Time    time.Time // zero if unknown
	// Text is the author's own words, without quotes, spoilers or struck-out
	// text. Bold may remain as **bold**.
	Text     string
	SetAside string // as in Reading
	// ID is the forum's or the mail's own, where there is one. A reply that a
	// forum merged into post 19 is 19.2.
	ID string
	// NoBody marks a notification or a collapsed post that holds no text.
	NoBody bool
	// Via is the address that a notification came from. Anyone can type a
	// notification's words, so check that this is not a player's address.
	Via string
	// UnsureBounds marks a piece whose opening the author of an earlier piece
	// could have typed, so that its Name proves nothing.
	UnsureBounds bool
	// UnsureDay marks a piece that may be older than it seems, such as one dated
	// "Today" in a copy of unknown age. Time is then the latest that it can be.
	UnsureDay bool

	// Lines are the text of a post or a paste with its formatting, for package orders to read.
	Lines  []Line
	Number int // a post's place in its thread, from 1; 0 if the page does not say
	Link   string
	Edited bool
}

// A Line is one line of a post, with the parts that are bold, tagged or code.
type Line = markup.Line

// Spans returns a post's bold or tagged spans in order, with vote tags
// rewritten as "vote Bob" and "unvote".
func (p Piece) Spans() []string {
	var spans []string
	for _, line := range p.Lines {
		spans = append(spans, line.Bold()...)
	}
	return spans
}

// An Import is what an export or a saved page holds.
type Import struct {
	Format   string // such as "phpBB thread"
	Thread   bool   // public posts, as opposed to private messages
	ThreadID string
	// Page and Pages are 0 when the file does not say.
	Page, Pages int
	Pieces      []Piece // oldest first
	Warnings    []string
}
