package mail

import (
	"cmp"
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
	Rereading map[string]uint32  `json:"rereading,omitempty"`
	Troubles  map[string]trouble `json:"troubles,omitempty"`
}

func (p position) cursor() connector.Cursor {
	data, _ := json.Marshal(p) // it holds only times and numbers
	return data
}

func (p position) clone() position {
	return position{p.FirstRun, maps.Clone(p.Cursors), maps.Clone(p.Rereading), maps.Clone(p.Troubles)}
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
	// redial replaces a connection that has broken.
	redial func(context.Context) (*mailer.Inbox, error)
	now    time.Time
	position
	// skipsOld spares a first run from downloading what it would not take.
	skipsOld bool
	// spamHeldUntil is the heldUntil of this pass over the spam folders, which is not yet in position.
	spamHeldUntil time.Time
	// stopped is set once the taker wants no more.
	stopped bool
}

// isHeld reports whether mail is missing that deadlines still wait for.
func (f *folders) isHeld() bool { return f.heldUntil().After(f.now) || f.spamHeldUntil.After(f.now) }

var errStopped = errors.New("no more mail is wanted")

// fetch gives take the new mail in its order of arrival, whichever folder it is
// in, and returns the last of it. A real-time game runs its timers up to each
// mail, and a host's "advance" must find the orders before it taken.
func (f *folders) fetch(ctx context.Context, take func([]mailer.Arrival) bool) (last []mailer.Arrival, err error) {
	// Many servers make the spam folder only when they first need it.
	names, err := f.inbox.Folders(ctx)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(f.Troubles, func(name string, _ trouble) bool { return !slices.Contains(names, name) })
	// The place in the spam folders is stored only once all their mail is taken.
	afterSpam := f.clone()
	spam, err := f.readSpam(ctx, afterSpam, names[1:])
	if err != nil {
		return nil, err
	}
	delete(afterSpam.Troubles, mailer.InboxFolder)
	f.spamHeldUntil = afterSpam.heldUntil()
	err = f.read(ctx, f.position, mailer.InboxFolder, func(batch []mailer.Arrival) error {
		batch, spam = interleave(batch, spam)
		if f.stopped = !take(batch); f.stopped {
			return errStopped
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, name := range names[1:] {
		f.Cursors[name], f.Rereading[name] = afterSpam.Cursors[name], afterSpam.Rereading[name]
		f.setTrouble(name, afterSpam.Troubles[name])
	}
	return spam, nil
}

// readSpam returns the new mail of some folders, oldest first. One that fails is
// noted and passed over, since anyone can put mail there that a server chokes on.
func (f *folders) readSpam(ctx context.Context, at position, names []string) (spam []mailer.Arrival, err error) {
	for _, name := range names {
		since := cmp.Or(at.Troubles[name].Since, f.now)
		err := f.read(ctx, at, name, func(batch []mailer.Arrival) error { spam = append(spam, batch...); return nil })
		at.setTrouble(name, trouble{Since: since, Withheld: at.Troubles[name].Withheld, Unread: err != nil})
		if err == nil || errors.Is(err, mailer.ErrWithheld) {
			continue
		}
		if f.inbox, err = f.redial(ctx); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(spam, func(a, b mailer.Arrival) int { return a.Arrived.Compare(b.Arrived) })
	return spam, nil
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

// read gives take a folder's mail that was withheld before and then its new mail,
// without that from before the first run. Each time, at has been moved past the batch.
func (f *folders) read(ctx context.Context, at position, name string, take func([]mailer.Arrival) error) (err error) {
	if f.skipsOld {
		if at.Cursors[name], err = f.inbox.End(ctx, name); err != nil {
			return err
		}
	}
	from, before := at.Cursors[name], at.Troubles[name]
	give := func(batch []mailer.Arrival, validity uint32) error {
		batch = at.noteWithheld(name, batch, before, f.now)
		if at.Rereading[name] == validity {
			batch = slices.DeleteFunc(batch, f.predates)
		}
		return take(batch)
	}
	if len(before.Withheld) > 0 {
		batch, err := f.inbox.FetchAgain(ctx, name, from.Validity, before.Withheld)
		if err != nil {
			return err
		}
		delete(at.Troubles, name)
		if err := give(batch, from.Validity); err != nil {
			return err
		}
	}
	err = f.inbox.Fetch(ctx, name, from, func(batch []mailer.Arrival, next mailer.Cursor) error {
		// A folder that is new, renumbered or restored is read from its beginning.
		// The moderator knows what it has taken, but not what it never saw.
		if next.Validity != from.Validity || next.Next <= from.Next {
			at.Rereading[name] = next.Validity
		}
		at.Cursors[name] = next
		return give(batch, next.Validity)
	})
	return err
}
