// Package connector is the contract between umpire and the places where people
// write and read: a mailbox, a forum, Discord, the host's own pasting. Each has
// a package under this one, and all pass the suite in connectortest. A connector
// knows nothing of games or of the store.
package connector

import (
	"context"
	"errors"
	"iter"
	"time"
)

// A Venue is a kind of place. The values are stored with letters.
type Venue string

// The venues.
const (
	ByMail    Venue = "mail"
	ByWebhook Venue = "webhook"
	// ByAccount is the private messages of umpire's [Account], and InThread a game's thread there.
	ByAccount Venue = "account"
	InThread  Venue = "thread"
	// ByPaste is for a player whose private messages the host carries.
	ByPaste Venue = "paste"
	// AtDesk is for a host who gets no mail.
	AtDesk Venue = "desk"
)

// Of names one of many such places, by the game or the venue whose it is.
func (v Venue) Of(owner string) Venue { return v + " " + Venue(owner) }

// A Source is where messages come from.
type Source interface {
	// Fetch returns what has come since the cursor, oldest first. The same cursor
	// gives the same messages again, so a batch is lost only if its cursor is stored.
	Fetch(ctx context.Context, since Cursor) (Batch, error)
}

// A Cursor is how far a source has been read, in the source's own terms. An
// empty one stands for a source that was never read.
type Cursor []byte

// A Batch is as many messages as are taken in one transaction.
type Batch struct {
	Messages []Message
	// Cursor is stored in the transaction that takes the messages.
	Cursor Cursor
	// More is set if another fetch should follow at once.
	More bool
	// Through is the time up to which nothing more can turn up. It is zero if
	// More is set, or if only the host can say. It may be long ago, and may go back.
	Through time.Time
	// Warnings are for the host; each gives a cause and a fix. A source that is
	// fetched from again and again repeats them in its last batch while they hold.
	Warnings []string
	// Pages are the pages of threads that the messages were found on.
	Pages []Page
}

// A Page is one page of a thread. Last is 0 if the page does not say.
type Page struct {
	Thread       string
	Number, Last int
}

// Batches fetches until a source has no more, or fails.
func Batches(ctx context.Context, source Source, since Cursor) iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) {
		for {
			batch, err := source.Fetch(ctx, since)
			if !yield(batch, err) || err != nil || !batch.More {
				return
			}
			since = batch.Cursor
		}
	}
}

// A Waker is a source that can tell when it has news.
type Waker interface {
	// Wait returns when there may be something to fetch, or when atMost has passed.
	Wait(ctx context.Context, atMost time.Duration) error
}

// A Sink is where letters go.
type Sink interface {
	// Send may be called again for a letter that went out. Unless ctx has ended,
	// its error is a [*Failure].
	Send(ctx context.Context, letter Letter) (Sent, error)
}

// Sent is what a sink says of a letter that went out.
type Sent struct {
	// Rest is how long the sink must now be left alone.
	Rest time.Duration
	// ID is the message's, from a sink that can edit it.
	ID string
	// Note, if set, is what the hosts must know of it all the same.
	Note string
}

// A Failure says why a letter did not go out. Its text is for the host, and holds no secret.
type Failure struct {
	Kind FailureKind
	// Wait is how long the sink has asked to be left alone, if it has.
	Wait time.Duration
	// MayBeTheLetter is set when the account failed while this letter was under way.
	MayBeTheLetter bool
	// NeedsHost is set if it will not pass until a person mends it.
	NeedsHost bool
	// Reply is set with Later, if the sink has refused without saying whether the
	// letter or the account is at fault. It is the same for refusals of one kind.
	Reply string
	Err   error
}

// A FailureKind says what to do about a letter that did not go out.
type FailureKind int

// Only NotThisRecipient is a reason to give a letter up at once.
const (
	Later            FailureKind = iota + 1 // try this letter later
	NotThisRecipient                        // this letter will never be taken
	NotThisAccount                          // no letter can be sent for now
)

func (f *Failure) Error() string { return f.Err.Error() }
func (f *Failure) Unwrap() error { return f.Err }

// ErrOverQuota is why mail pauses for QuotaPause, whether a refusal says so or a bounce.
var ErrOverQuota = errors.New("the mail provider says that too much has been sent; mail is paused, and none is lost")

// QuotaPause is how long an account is left alone once it has sent too much.
const QuotaPause = time.Hour
