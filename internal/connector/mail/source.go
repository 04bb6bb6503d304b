package mail

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"time"

	"umpire/internal/connector"
	"umpire/mailer"
)

// A Source reads a mailbox, its spam folders too. It keeps its connection
// between fetches, and is not safe for concurrent use.
//
// Some servers show new mail only to a new connection, so a batch is through no
// later than its connection was made. To get further, [Source.HangUp] first.
type Source struct {
	Reader
	// Server returns the settings to log in with, its secret read afresh.
	Server func() (mailer.Server, error)
	// Since, if set, is when the mail for umpire begins in a mailbox that was never
	// read. Otherwise all that is there at the first fetch is left alone.
	Since time.Time
	// Now, if set, stands in for the clock by which batches say how far they reach.
	Now func() time.Time

	inbox *mailer.Inbox
	// dialled is when the connection was made, and heldUntil when missing mail stops holding Through back.
	dialled, heldUntil time.Time
	// isNew is set from the first run's start until its first login.
	isNew bool
	// next continues a fetch that has returned the cursor given, and has more.
	next  func() (connector.Batch, error, bool)
	stop  func()
	given connector.Cursor
}

// Fetch implements [connector.Source].
func (s *Source) Fetch(ctx context.Context, since connector.Cursor) (connector.Batch, error) {
	if len(since) == 0 {
		return s.begin(), nil
	}
	if s.next != nil && slices.Equal(since, s.given) {
		return s.goOn()
	}
	// A connection that has died since it was last used is no reason to fail.
	if s.inbox != nil {
		if batch, err := s.start(ctx, since); err == nil {
			return batch, nil
		}
	}
	s.endFetch()
	if _, err := s.dial(ctx); err != nil {
		return connector.Batch{}, err
	}
	return s.start(ctx, since)
}

// begin dates the first run before the first login. Should that fail, players may
// be written to all the same, and their answers must not pass for old mail.
func (s *Source) begin() connector.Batch {
	at := position{FirstRun: s.Since}
	if s.isNew = s.Since.IsZero(); s.isNew {
		at.FirstRun = time.Now().Truncate(time.Second) // a rehearsal's clock is not the mail server's
	}
	return connector.Batch{Cursor: at.cursor(), More: true}
}

func (s *Source) now() time.Time {
	if s.Now != nil {
		return s.Now()
	}
	return time.Now()
}

// dial makes a new connection in place of any that there is.
func (s *Source) dial(ctx context.Context) (*mailer.Inbox, error) {
	s.closeInbox()
	server, err := s.Server()
	if s.dialled = s.now(); err == nil {
		s.inbox, err = mailer.DialInbox(ctx, server)
	}
	s.isNew = s.isNew && err == nil
	return s.inbox, err
}

// lag is how far behind its time a new connection is sure to show all mail.
func (s *Source) lag() time.Duration {
	if s.Now != nil {
		return s.Provider.Lag
	}
	return s.Provider.Lag + time.Second // arrival times are to the second, so this one may yet get mail
}

// Age returns how long ago the connection was made.
func (s *Source) Age() time.Duration { return s.now().Sub(s.dialled) }

// Reaches returns when it is worth making a new connection, to read through a time.
// It spaces logins out, since a provider may refuse an account that makes many.
func (s *Source) Reaches(through time.Time) time.Time {
	const whileHeld = 5 * time.Minute
	again := s.dialled.Add(max(s.lag(), time.Second))
	if s.heldUntil.After(s.now()) {
		again = slices.MinFunc([]time.Time{s.dialled.Add(whileHeld), s.heldUntil}, time.Time.Compare)
	}
	return slices.MaxFunc([]time.Time{again, through.Add(s.lag())}, time.Time.Compare)
}

func (s *Source) start(ctx context.Context, since connector.Cursor) (connector.Batch, error) {
	s.endFetch()
	at := position{Cursors: map[string]mailer.Cursor{}, Rereading: map[string]uint32{}, Troubles: map[string]trouble{}}
	if err := json.Unmarshal(since, &at); err != nil {
		return connector.Batch{}, fmt.Errorf("the note of how far the mailbox was read is damaged: %w", err)
	}
	f := folders{inbox: s.inbox, redial: s.dial, now: s.now(), position: at, skipsOld: s.isNew}
	s.isNew = false
	through := s.dialled.Add(-s.lag())
	read := func(arrivals []mailer.Arrival) []connector.Message {
		messages, afterGap := s.Read(ctx, arrivals...), f.isHeld()
		for i := range messages {
			messages[i].AfterGap = afterGap
		}
		return messages
	}
	s.next, s.stop = iter.Pull2(func(yield func(connector.Batch, error) bool) {
		last, err := f.fetch(ctx, func(arrivals []mailer.Arrival) bool {
			return yield(connector.Batch{Messages: read(arrivals), Cursor: f.cursor(), More: true}, nil)
		})
		if s.heldUntil = f.heldUntil(); s.heldUntil.After(f.now) {
			through = f.FirstRun // nothing says when the missing mail arrived
		}
		if !f.stopped {
			yield(connector.Batch{Messages: read(last), Cursor: f.cursor(), Through: through, Warnings: f.warnings()}, err)
		}
	})
	return s.goOn()
}

func (s *Source) goOn() (connector.Batch, error) {
	batch, err, _ := s.next()
	if err != nil {
		s.HangUp()
		return connector.Batch{}, err
	}
	if s.given = batch.Cursor; !batch.More {
		s.endFetch()
	}
	return batch, nil
}

func (s *Source) endFetch() {
	if s.stop != nil {
		s.stop()
	}
	s.next, s.stop = nil, nil
}

// Wait implements [connector.Waker].
func (s *Source) Wait(ctx context.Context, atMost time.Duration) error {
	if s.endFetch(); s.inbox == nil {
		return nil
	}
	return s.inbox.Wait(ctx, atMost)
}

// HangUp closes the connection. The next fetch makes a new one.
func (s *Source) HangUp() {
	s.endFetch()
	s.closeInbox()
}

func (s *Source) closeInbox() {
	if s.inbox != nil {
		_ = s.inbox.Close() // the connection may be why we are hanging up
	}
	s.inbox = nil
}
