package daemon

import (
	"context"
	"reflect"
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
	mail := r.Moderator.Config().Mail
	if mail == nil || mail.IMAP == nil {
		r.hangUp()
		r.noteTrouble(ctx, store.Receiving, nil)
		return nil
	}
	// A connection that has died since it was last used is no reason to fail.
	if reflect.DeepEqual(mail.IMAP, r.connected()) && r.fetch(ctx, mail.Address) == nil {
		return nil
	}
	r.hangUp()
	if err = r.dial(ctx, mail); err == nil {
		err = r.fetch(ctx, mail.Address)
	}
	if ctx.Err() == nil {
		r.noteTrouble(ctx, store.Receiving, err)
	}
	return err
}

func (r *receiver) dial(ctx context.Context, mail *config.Mail) error {
	isNew, err := r.noteFirstRun(ctx, mail.Address)
	if err != nil {
		return err
	}
	server, err := Server(mail, *mail.IMAP, r.Dir)
	if err != nil {
		return err
	}
	if r.inbox, err = mailer.DialInbox(ctx, server); err != nil {
		return err
	}
	if r.account = *mail.IMAP; isNew {
		return r.skipOldMail(ctx, mail.Address)
	}
	return nil
}

func (r *receiver) connected() *config.Server {
	if r.inbox == nil {
		return nil
	}
	return &r.account
}

func (r *receiver) hangUp() {
	if r.inbox != nil {
		_ = r.inbox.Close() // the connection may be why we are hanging up
	}
	r.inbox = nil
}
