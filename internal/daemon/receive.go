package daemon

import (
	"context"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"time"

	"umpire/internal/config"
	"umpire/internal/store"
	"umpire/mailer"
)

// A receiver holds the connection to the inbox.
type receiver struct {
	*Daemon
	inbox *mailer.Inbox
	// account is the config that the connection was made by.
	account config.Server
	folders []string
	// busy is set when there has been work since the last rest.
	busy bool
}

// longestNap bounds each wait. Timers stop while a laptop sleeps, and the wall
// clock does not.
const longestNap = time.Minute

func (d *Daemon) receive(ctx context.Context) {
	r := receiver{Daemon: d, busy: true}
	defer r.hangUp()
	for backoff := time.Duration(0); ctx.Err() == nil; {
		d.toReceiver.clear()
		d.mu.Lock()
		waiters := d.waiters
		d.waiters = nil
		d.mu.Unlock()

		err := r.pass(ctx)
		for _, done := range waiters {
			done <- err
		}
		if err == nil {
			if backoff > 0 {
				d.Log.Info("taking mail again")
			}
			backoff, err = 0, r.wait(ctx)
		}
		if err != nil && ctx.Err() == nil {
			r.hangUp()
			backoff = longer(backoff)
			d.Log.Warn("cannot take mail; deadlines wait", "problem", err, "retry_in", backoff)
			sleep(ctx, nil, firstBackoff)
			sleep(ctx, d.toReceiver, backoff-firstBackoff)
		}
	}
}

// pass drains the inbox, and then does what was due when it began.
func (r *receiver) pass(ctx context.Context) error {
	drained := r.now()
	if r.Now == nil && r.imap() != nil {
		// Arrival times are to the second, so mail may yet come that is stamped with this one.
		drained = drained.Add(-time.Second)
	}
	if err := r.drain(ctx); err != nil {
		return err
	}
	return r.Moderator.Tick(ctx, drained)
}

func (d *Daemon) imap() *config.Server {
	if mail := d.Moderator.Config().Mail; mail != nil {
		return mail.IMAP
	}
	return nil
}

func (r *receiver) drain(ctx context.Context) (err error) {
	account := r.imap()
	if account == nil || !reflect.DeepEqual(*account, r.account) {
		r.hangUp()
	}
	if account == nil {
		return nil
	}
	fresh := r.inbox == nil
	if fresh {
		err = r.dial(ctx, *account)
	}
	// INBOX comes last, so that a host's "advance" in it finds all orders taken.
	for _, folder := range slices.Backward(r.folders) {
		if err == nil {
			err = r.fetch(ctx, folder)
		}
	}
	if (fresh || err != nil) && ctx.Err() == nil {
		r.noteTrouble(ctx, store.Receiving, err)
	}
	return err
}

// A mailbox is where taking mail has got to.
type mailbox struct {
	// FirstRun is when umpire first saw it. Mail from before then is not for umpire.
	FirstRun time.Time                `json:"first_run"`
	Cursors  map[string]mailer.Cursor `json:"cursors"`
	// Rereading gives each folder's UIDVALIDITY, if it was read from its beginning.
	Rereading map[string]uint32 `json:"rereading,omitempty"`
}

func (r *receiver) mailboxName() string {
	return "mailbox " + mailer.Canonical(r.Moderator.Config().Mail.Address)
}

func (r *receiver) dial(ctx context.Context, account config.Server) error {
	server, err := Server(r.Moderator.Config().Mail, account, r.Dir)
	if err != nil {
		return err
	}
	if r.inbox, err = mailer.DialInbox(ctx, server); err != nil {
		return err
	}
	r.account = account
	if r.folders, err = r.inbox.Folders(ctx); err != nil {
		return err
	}
	if box, err := r.loadMailbox(ctx); err != nil || box.Cursors != nil {
		return err
	}
	box := mailbox{FirstRun: time.Now().Truncate(time.Second), Cursors: map[string]mailer.Cursor{}}
	for _, folder := range r.folders {
		if box.Cursors[folder], err = r.inbox.End(ctx, folder); err != nil {
			return err
		}
	}
	r.Log.Info("first run on this mailbox; the mail already in it is left alone")
	return r.Store.Update(ctx, func(tx *store.Tx) error { tx.Set(r.mailboxName(), box); return nil })
}

func (r *receiver) loadMailbox(ctx context.Context) (box mailbox, err error) {
	err = r.Store.View(ctx, func(tx *store.Tx) error { tx.Get(r.mailboxName(), &box); return nil })
	return box, err
}

func (r *receiver) fetch(ctx context.Context, folder string) error {
	box, err := r.loadMailbox(ctx)
	if err != nil {
		return err
	}
	if box.Cursors == nil {
		return fmt.Errorf("the mailbox in %s has changed", r.Config.Path)
	}
	from := box.Cursors[folder]
	return r.inbox.Fetch(ctx, folder, from, func(batch []mailer.Arrival, next mailer.Cursor) error {
		// After a renumbering, or in a new folder, all is read again. The
		// moderator knows what it has taken, but not what it never saw.
		if next.Validity != from.Validity {
			if box.Rereading == nil {
				box.Rereading = map[string]uint32{}
			}
			box.Rereading[folder] = next.Validity
		}
		if box.Rereading[folder] == next.Validity {
			batch = slices.DeleteFunc(batch, func(a mailer.Arrival) bool { return box.predates(a) })
		}
		box.Cursors[folder], r.busy = next, true
		taken, err := r.Moderator.TakeMail(ctx, batch, func(tx *store.Tx) { tx.Set(r.mailboxName(), box) })
		r.logTaken(taken)
		return err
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

// wait returns when there may be mail, or something is due.
func (r *receiver) wait(ctx context.Context) error {
	// The pass itself raised the signal. What it stood for is read next.
	r.toReceiver.clear()
	r.mu.Lock()
	awaited := len(r.waiters) > 0 || !reflect.DeepEqual(r.imap(), r.connected())
	r.mu.Unlock()
	next, err := r.Moderator.NextWake(ctx)
	if err != nil || awaited {
		return err
	}
	length := longestNap
	if r.inbox != nil {
		length = r.Moderator.Config().Mail.Poll
	}
	if !next.IsZero() {
		const leastNap = 100 * time.Millisecond
		length = min(length, max(leastNap, next.Add(time.Second).Sub(r.now())))
	}
	waiting, stop := context.WithCancel(ctx)
	defer stop()
	done := make(chan struct{})
	go func() {
		defer close(done)
		r.awaitSignal(waiting, length)
		stop()
	}()
	if r.inbox != nil {
		if err = r.inbox.Wait(waiting, length); waiting.Err() != nil {
			err = nil
		}
		stop()
	}
	<-done
	return err
}

func (r *receiver) connected() *config.Server {
	if r.inbox == nil {
		return nil
	}
	return &r.account
}

// restAfter is how long a quiet spell must be before memory is given back.
const restAfter = 3 * time.Second

func (r *receiver) awaitSignal(ctx context.Context, length time.Duration) {
	if r.busy && length > restAfter {
		began := time.Now()
		if sleep(ctx, r.toReceiver, restAfter); time.Since(began) < restAfter {
			return
		}
		r.Moderator.Rest()
		debug.FreeOSMemory()
		r.busy, length = false, length-restAfter
	}
	sleep(ctx, r.toReceiver, length)
}

func (r *receiver) hangUp() {
	if r.inbox != nil {
		_ = r.inbox.Close() // the connection may be why we are hanging up
	}
	r.inbox, r.folders = nil, nil
}
