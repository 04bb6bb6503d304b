package daemon

import (
	"bytes"
	"context"
	"reflect"
	"slices"
	"time"

	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/connector/mail"
	"umpire/internal/mailaddr"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/mailer"
)

// A receiver holds the connection to the mailbox.
type receiver struct {
	*Daemon
	source *mail.Source
	// account is the config that the source was made by.
	account *config.Mail
	// wanted is when the first thing fell due that the mailbox has not been read through, or zero.
	wanted time.Time
	// busy is set when there has been work since the last rest.
	busy bool
}

func (d *Daemon) receive(ctx context.Context) {
	r := receiver{Daemon: d, busy: true}
	defer r.hangUp()
	for backoff := time.Duration(0); ctx.Err() == nil; {
		d.toReceiver.clear()
		d.mu.Lock()
		waiters := d.waiters
		d.waiters = nil
		d.mu.Unlock()

		// Whoever waits may be about to end a phase.
		if len(waiters) > 0 && r.source != nil && r.source.Age() > freshEnough {
			r.hangUp()
		}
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

// inbox returns the mailbox of the config if it is one that can be read, and otherwise nil.
func (d *Daemon) inbox() *config.Mail {
	if account := d.Moderator.Config().Mail; account != nil && account.IMAP != nil {
		return account
	}
	return nil
}

func (d *Daemon) mailReader() mail.Reader {
	reader := mail.Reader{NeedsProof: d.Moderator.NeedsProof}
	if account := d.Moderator.Config().Mail; account != nil {
		reader.Address, reader.Verifier.TrustedServer = account.Address, account.TrustedServer
		reader.Provider = account.Provider()
	}
	return reader
}

// TakeMail takes mail that has come by another way than the mailbox, as if it had come there.
func (d *Daemon) TakeMail(ctx context.Context, arrivals ...mailer.Arrival) ([]store.Mail, error) {
	return d.Moderator.Take(ctx, d.mailReader().Read(ctx, arrivals...), nil)
}

// drain takes all that waits in the mailbox, and returns how far that reaches.
func (r *receiver) drain(ctx context.Context) (through schedule.Through, err error) {
	account := r.inbox()
	if !reflect.DeepEqual(account, r.account) {
		r.hangUp()
		r.source, r.account = nil, account
	}
	if account != nil {
		through, err = r.takeAll(ctx, mailboxName(account.Address))
	}
	if ctx.Err() == nil {
		r.noteTrouble(ctx, store.Receiving, err)
	}
	return through, err
}

func mailboxName(address string) string { return "mailbox " + mailaddr.Canonical(address) }

// takeAll stores each batch's cursor in the transaction that takes its messages.
func (r *receiver) takeAll(ctx context.Context, name string) (schedule.Through, error) {
	var cursor connector.Cursor
	if err := r.Store.View(ctx, func(tx *store.Tx) error {
		if cursor = tx.Cursor(name); r.source == nil {
			r.source = r.newSource(tx, name)
		}
		return nil
	}); err != nil {
		return nil, err
	}
	if cursor == nil && r.source.Since.IsZero() {
		r.Log.Info("first run on this mailbox; the mail already in it is left alone")
	}
	through := schedule.Through{}
	for batch, err := range connector.Batches(ctx, r.source, cursor) {
		if err == nil && (len(batch.Messages) > 0 || !bytes.Equal(batch.Cursor, cursor)) {
			var taken []store.Mail
			taken, err = r.Moderator.Take(ctx, batch.Messages, func(tx *store.Tx) { tx.SetCursor(name, batch.Cursor) })
			r.busy, cursor = true, batch.Cursor
			r.logTaken(taken)
		}
		if err == nil && !batch.More {
			through[connector.ByMail], err = batch.Through, r.showWarnings(ctx, name, connector.ByMail, batch.Warnings)
		}
		if err != nil {
			return nil, err
		}
	}
	return through, nil
}

// showWarnings keeps an alert for each of a source's warnings, for as long as it holds,
// and tells the hosts who depend on its feed.
func (d *Daemon) showWarnings(ctx context.Context, source string, feed connector.Venue, warnings []string) error {
	var shown []string
	name := "warnings of " + source
	if err := d.Store.View(ctx, func(tx *store.Tx) error { tx.Get(name, &shown); return nil }); err != nil || slices.Equal(shown, warnings) {
		return err
	}
	fresh := slices.DeleteFunc(slices.Clone(warnings), func(text string) bool { return slices.Contains(shown, text) })
	for _, text := range fresh {
		d.Log.Warn("some messages cannot be taken", "problem", text)
		if err := d.Moderator.MentionToHosts(ctx, feed, text); err != nil {
			return err
		}
	}
	return d.Store.Update(ctx, func(tx *store.Tx) error {
		for _, alert := range tx.Alerts() {
			if slices.Contains(shown, alert.Text) && !slices.Contains(warnings, alert.Text) {
				tx.DismissAlert(alert.ID)
			}
		}
		for _, text := range fresh {
			tx.AddAlert(store.Alert{Created: d.now(), Text: text})
		}
		tx.Set(name, warnings)
		return nil
	})
}

func (r *receiver) newSource(tx *store.Tx, name string) *mail.Source {
	account := r.account
	source := &mail.Source{Reader: r.mailReader(), Now: r.Now, Server: func() (mailer.Server, error) { return Server(account, *account.IMAP, r.Dir) }}
	// The backup may be from before the first run, and the mail since must be taken again.
	source.Since = tx.ReadSince(name)
	return source
}

func (r *receiver) hangUp() {
	if r.source != nil {
		r.source.HangUp()
	}
}

// logTaken names no sender: who writes, and when, can be a secret.
func (r *receiver) logTaken(taken []store.Mail) {
	const mostListed = 20
	if len(taken) > mostListed {
		r.Log.Info("took mail", "count", len(taken))
		return
	}
	for _, note := range taken {
		r.Log.Info("took a mail", "game", note.Game, "fate", note.Fate, "reason", note.Reason)
	}
}
