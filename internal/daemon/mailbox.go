package daemon

import (
	"context"
	"maps"
	"slices"
	"time"

	"umpire/internal/store"
	"umpire/mailer"
)

// A mailbox is where taking mail has got to.
type mailbox struct {
	// FirstRun is when umpire first tried it. Mail from before then is not for umpire.
	FirstRun time.Time                `json:"first_run"`
	Cursors  map[string]mailer.Cursor `json:"cursors"`
	// Rereading gives each folder's UIDVALIDITY, if it was read from its beginning.
	Rereading map[string]uint32 `json:"rereading,omitempty"`
}

func mailboxName(address string) string { return "mailbox " + mailer.Canonical(address) }

func (r *receiver) loadMailbox(ctx context.Context, address string) (mailbox, error) {
	box := mailbox{Cursors: map[string]mailer.Cursor{}, Rereading: map[string]uint32{}}
	err := r.Store.View(ctx, func(tx *store.Tx) error { tx.Get(mailboxName(address), &box); return nil })
	return box, err
}

func (r *receiver) saveMailbox(ctx context.Context, address string, box mailbox) error {
	return r.Store.Update(ctx, func(tx *store.Tx) error { tx.Set(mailboxName(address), box); return nil })
}

// noteFirstRun comes before the first login. Should that fail, players may be
// written to all the same, and their answers must not pass for old mail.
func (r *receiver) noteFirstRun(ctx context.Context, address string) (isNew bool, err error) {
	box, err := r.loadMailbox(ctx, address)
	if err != nil || !box.FirstRun.IsZero() {
		return false, err
	}
	r.Log.Info("first run on this mailbox; the mail already in it is left alone")
	box.FirstRun = time.Now().Truncate(time.Second) // a rehearsal's clock is not the mail server's
	return true, r.saveMailbox(ctx, address, box)
}

// skipOldMail spares a first run from downloading what it would not take.
func (r *receiver) skipOldMail(ctx context.Context, address string) error {
	box, err := r.loadMailbox(ctx, address)
	if err != nil {
		return err
	}
	folders, err := r.inbox.Folders(ctx)
	if err != nil {
		return err
	}
	for _, folder := range folders {
		if box.Cursors[folder], err = r.inbox.End(ctx, folder); err != nil {
			return err
		}
	}
	return r.saveMailbox(ctx, address, box)
}

// fetch takes all new mail in its order of arrival, whichever folder it is in: a
// real-time game runs its timers up to each mail, and a host's "advance" must
// find the orders before it taken.
func (r *receiver) fetch(ctx context.Context, address string) error {
	box, err := r.loadMailbox(ctx, address)
	if err != nil {
		return err
	}
	// Many servers make the spam folder only when they first need it.
	folders, err := r.inbox.Folders(ctx)
	if err != nil {
		return err
	}
	spam, spamCursors, err := r.readSpam(ctx, box, folders[1:])
	if err != nil {
		return err
	}
	take := func(batch []mailer.Arrival) error {
		r.busy = true
		taken, err := r.Moderator.TakeMail(ctx, batch, func(tx *store.Tx) { tx.Set(mailboxName(address), box) })
		r.logTaken(taken)
		return err
	}
	err = r.read(ctx, box, mailer.InboxFolder, func(batch []mailer.Arrival, next mailer.Cursor) error {
		box.Cursors[mailer.InboxFolder] = next
		batch, spam = interleave(batch, spam)
		return take(batch)
	})
	if err != nil || len(spamCursors) == 0 {
		return err
	}
	maps.Copy(box.Cursors, spamCursors)
	return take(spam)
}

// readSpam returns the new mail of some folders, oldest first, and the cursors
// to store once it is all taken.
func (r *receiver) readSpam(ctx context.Context, box mailbox, folders []string) (spam []mailer.Arrival, cursors map[string]mailer.Cursor, err error) {
	cursors = map[string]mailer.Cursor{}
	for _, folder := range folders {
		if err := r.read(ctx, box, folder, func(batch []mailer.Arrival, next mailer.Cursor) error {
			spam, cursors[folder] = append(spam, batch...), next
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
func (r *receiver) read(ctx context.Context, box mailbox, folder string, take func([]mailer.Arrival, mailer.Cursor) error) error {
	from := box.Cursors[folder]
	return r.inbox.Fetch(ctx, folder, from, func(batch []mailer.Arrival, next mailer.Cursor) error {
		// A folder that is new, renumbered or restored is read from its beginning.
		// The moderator knows what it has taken, but not what it never saw.
		if next.Validity != from.Validity || next.Next <= from.Next {
			box.Rereading[folder] = next.Validity
		}
		if box.Rereading[folder] == next.Validity {
			batch = slices.DeleteFunc(batch, box.predates)
		}
		return take(batch, next)
	})
}

// predates reports whether a mail was in the mailbox before the first run. In
// that very second its time cannot tell, but a key can: no mail had one before.
func (box mailbox) predates(a mailer.Arrival) bool {
	if !a.Arrived.Equal(box.FirstRun) {
		return a.Arrived.Before(box.FirstRun)
	}
	msg, _ := mailer.Parse(a.Raw)
	return msg == nil || !slices.ContainsFunc(msg.Recipients, func(to string) bool { return mailer.Tag(to) != "" })
}

// logTaken names no sender: who writes, and when, can be a secret.
func (r *receiver) logTaken(taken []store.Mail) {
	const mostListed = 20
	if len(taken) > mostListed {
		r.Log.Info("took mail", "count", len(taken))
		return
	}
	for _, mail := range taken {
		r.Log.Info("took a mail", "game", mail.Game, "fate", mail.Fate, "reason", mail.Reason)
	}
}
