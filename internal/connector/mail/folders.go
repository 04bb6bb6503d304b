package mail

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"umpire/internal/connector"
	"umpire/internal/mailaddr"
	"umpire/mailer"
)

// A position is how far a mailbox has been read. Its JSON is the cursor.
type position struct {
	// FirstRun is when umpire first tried it. Mail from before then is not for umpire.
	FirstRun time.Time                `json:"first_run"`
	Cursors  map[string]mailer.Cursor `json:"cursors,omitempty"`
	// Rereading gives each folder's UIDVALIDITY, if it was read from its beginning.
	Rereading map[string]uint32 `json:"rereading,omitempty"`
}

func (p position) cursor() connector.Cursor {
	data, _ := json.Marshal(p) // it holds only times and numbers
	return data
}

// predates reports whether a mail was in the mailbox before the first run. In
// that very second its time cannot tell, but a key can: no mail had one before.
func (p position) predates(a mailer.Arrival) bool {
	if !a.Arrived.Equal(p.FirstRun) {
		return a.Arrived.Before(p.FirstRun)
	}
	msg, _ := mailer.Parse(a.Raw)
	return msg == nil || !slices.ContainsFunc(msg.Recipients, func(to string) bool { return mailaddr.Tag(to) != "" })
}

// folders is one pass over a mailbox's folders.
type folders struct {
	inbox *mailer.Inbox
	position
	// skipsOld spares a first run from downloading what it would not take.
	skipsOld bool
	// stopped is set once the taker wants no more.
	stopped bool
}

var errStopped = errors.New("no more mail is wanted")

// fetch gives take the new mail in its order of arrival, whichever folder it is
// in, and returns the last of it. A real-time game runs its timers up to each
// mail, and a host's "advance" must find the orders before it taken.
func (f *folders) fetch(ctx context.Context, take func([]mailer.Arrival) bool) (last []mailer.Arrival, err error) {
	// Many servers make the spam folder only when they first need it.
	names, err := f.inbox.Folders(ctx)
	for i := 0; f.skipsOld && err == nil && i < len(names); i++ {
		f.Cursors[names[i]], err = f.inbox.End(ctx, names[i])
	}
	if err != nil {
		return nil, err
	}
	spam, spamCursors, err := f.readSpam(ctx, names[1:])
	if err != nil {
		return nil, err
	}
	err = f.read(ctx, mailer.InboxFolder, func(batch []mailer.Arrival, next mailer.Cursor) error {
		f.Cursors[mailer.InboxFolder] = next
		batch, spam = interleave(batch, spam)
		if f.stopped = !take(batch); f.stopped {
			return errStopped
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	maps.Copy(f.Cursors, spamCursors)
	return spam, nil
}

// readSpam returns the new mail of some folders, oldest first, and the cursors
// to store once it is all taken.
func (f *folders) readSpam(ctx context.Context, names []string) (spam []mailer.Arrival, cursors map[string]mailer.Cursor, err error) {
	cursors = map[string]mailer.Cursor{}
	for _, name := range names {
		if err := f.read(ctx, name, func(batch []mailer.Arrival, next mailer.Cursor) error {
			spam, cursors[name] = append(spam, batch...), next
			return nil
		}); err != nil {
			return nil, nil, err
		}
	}
	slices.SortStableFunc(spam, func(a, b mailer.Arrival) int { return a.Arrived.Compare(b.Arrived) })
	return spam, cursors, nil
}

// interleave puts before each mail of a batch the spam that arrived no later.
func interleave(batch, spam []mailer.Arrival) (merged, laterSpam []mailer.Arrival) {
	for _, arrival := range batch {
		for len(spam) > 0 && !spam[0].Arrived.After(arrival.Arrived) {
			merged, spam = append(merged, spam[0]), spam[1:]
		}
		merged = append(merged, arrival)
	}
	return merged, spam
}

// read fetches a folder, without the mail from before the first run.
func (f *folders) read(ctx context.Context, name string, take func([]mailer.Arrival, mailer.Cursor) error) error {
	from := f.Cursors[name]
	return f.inbox.Fetch(ctx, name, from, func(batch []mailer.Arrival, next mailer.Cursor) error {
		// A folder that is new, renumbered or restored is read from its beginning.
		// The moderator knows what it has taken, but not what it never saw.
		if next.Validity != from.Validity || next.Next <= from.Next {
			f.Rereading[name] = next.Validity
		}
		if f.Rereading[name] == next.Validity {
			batch = slices.DeleteFunc(batch, f.predates)
		}
		return take(batch, next)
	})
}
