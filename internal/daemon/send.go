package daemon

import (
	"context"
	"errors"
	"time"

	"umpire/internal/outbox"
	"umpire/internal/store"
)

// A round sends what may go now, and returns when more may, or zero.
type round func(context.Context) (time.Time, error)

func (d *Daemon) sendMail(ctx context.Context) {
	defer d.mailman.HangUp()
	d.keepSending(ctx, d.toSender, d.mailOnce)
}

func (d *Daemon) sendPosts(ctx context.Context) { d.keepSending(ctx, d.toPoster, d.postOnce) }

func (d *Daemon) keepSending(ctx context.Context, wake signal, send round) {
	for backoff := time.Duration(0); ctx.Err() == nil; {
		next, err := send(ctx)
		switch {
		case ctx.Err() != nil:
		case err != nil:
			// New letters are no reason to try a dead server sooner.
			backoff = min(longer(backoff), longestNap)
			d.Log.Warn("cannot send; the outbox waits", "problem", err, "retry_in", backoff)
			sleep(ctx, nil, backoff)
		case next.IsZero():
			backoff = 0
			sleep(ctx, wake, longestNap)
		default:
			backoff = 0
			sleep(ctx, wake, min(longestNap, next.Sub(d.now())))
		}
	}
}

// flush sends until nothing can go within a minute, which waits out a rate limit.
func (d *Daemon) flush(ctx context.Context, send round) error {
	for left := -1; ; {
		next, err := send(ctx)
		if err != nil || next.IsZero() || d.Now != nil || time.Until(next) > time.Minute {
			return err
		}
		var queued int
		if err := d.Store.View(ctx, func(tx *store.Tx) error { queued = tx.CountQueued() + len(tx.HookPosts()); return nil }); err != nil {
			return err
		}
		if queued == left {
			return nil // waiting did not help
		}
		left = queued
		sleep(ctx, nil, time.Until(next))
	}
}

func (d *Daemon) mailOnce(ctx context.Context) (next time.Time, err error) {
	mail := d.Moderator.Config().Mail
	if mail == nil || mail.SMTP == nil {
		return next, nil
	}
	server, err := Server(mail, *mail.SMTP, d.Dir)
	if err == nil {
		next, err = d.mailman.SendMail(ctx, outbox.Account{Address: mail.Address, Server: server, Rate: mail.Rate, DailyBudget: mail.DailyBudget})
	}
	if err != nil && ctx.Err() == nil {
		d.noteTrouble(ctx, store.Sending, err)
	}
	return next, err
}

func (d *Daemon) postOnce(ctx context.Context) (time.Time, error) {
	return d.poster.SendPosts(ctx, func(id string) (outbox.Hook, error) {
		g := d.Moderator.Config().Game(id)
		if g == nil || g.Discord == nil {
			return outbox.Hook{}, errors.New("games.yaml no longer gives this game a webhook")
		}
		address, err := g.Discord.Webhook()
		return outbox.Hook{URL: address, ThreadID: g.Discord.ThreadID}, err
	})
}
