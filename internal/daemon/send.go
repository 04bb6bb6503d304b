package daemon

import (
	"context"
	"errors"
	"reflect"
	"time"

	"golang.org/x/sync/errgroup"

	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/connector/mail"
	"umpire/internal/connector/webhook"
	"umpire/internal/outbox"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/mailer"
)

// A round sends what may go now, and returns when more may, or zero.
type round func(context.Context) (time.Time, error)

func (d *Daemon) sendMail(ctx context.Context) {
	defer d.mail.hangUp()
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
		if err := d.Store.View(ctx, func(tx *store.Tx) error {
			for _, sink := range append(tx.WaitingSinks(connector.ByWebhook), store.MailSink) {
				queued += tx.CountWaiting(sink)
			}
			return nil
		}); err != nil {
			return err
		}
		if queued == left {
			return nil // waiting did not help
		}
		left = queued
		sleep(ctx, nil, time.Until(next))
	}
}

func (d *Daemon) newQueue(name store.Sink) *outbox.Queue {
	kind, _ := name.Venue()
	return &outbox.Queue{
		Name: name, InOrder: kind == connector.ByWebhook || kind == connector.InThread, NotesTries: kind == connector.InThread || kind == connector.ByAccount,
		Store: d.Store, Reporter: d.Moderator, Now: d.now, Log: d.Log,
	}
}

// A mailSender is the queue of mail, and the sink that the config gives it.
type mailSender struct {
	queue   *outbox.Queue
	sink    *mail.Sink
	account *config.Mail
}

func (s *mailSender) hangUp() {
	if s.sink != nil {
		s.sink.HangUp()
	}
}

func (d *Daemon) mailOnce(ctx context.Context) (next time.Time, err error) {
	s, account := &d.mail, d.Moderator.Config().Mail
	if account == nil || account.SMTP == nil {
		s.hangUp()
		d.noteTrouble(ctx, store.Sending, nil)
		return next, nil
	}
	if !reflect.DeepEqual(account, s.account) {
		s.hangUp()
		s.account = account
		s.sink = &mail.Sink{Address: account.Address, Server: func() (mailer.Server, error) { return Server(account, *account.SMTP, d.Dir) }}
	}
	return s.queue.Send(ctx, s.sink, outbox.Limits{Rate: account.Rate, DailyBudget: account.DailyBudget})
}

// A webhookSender is the queue of one game's posts, and the webhook that they last went to.
type webhookSender struct {
	queue *outbox.Queue
	sink  *webhook.Sink
}

// postOnce sends to all webhooks side by side, so that a slow one holds up only its own game.
func (d *Daemon) postOnce(ctx context.Context) (next time.Time, err error) {
	var names []store.Sink
	if err := d.Store.View(ctx, func(tx *store.Tx) error { names = tx.WaitingSinks(connector.ByWebhook); return nil }); err != nil {
		return next, err
	}
	const atOnce = 8
	var group errgroup.Group
	group.SetLimit(atOnce)
	nexts := make([]time.Time, len(names))
	for i, name := range names {
		queue, sink := d.webhookOf(name)
		group.Go(func() (err error) { nexts[i], err = queue.Send(ctx, sink, outbox.Limits{}); return err })
	}
	err = group.Wait()
	return schedule.Earliest(nexts...), err
}

func (d *Daemon) webhookOf(name store.Sink) (*outbox.Queue, connector.Sink) {
	if d.webhooks[name] == nil {
		d.webhooks[name] = &webhookSender{queue: d.newQueue(name)}
	}
	s := d.webhooks[name]
	_, id := name.Venue()
	g := d.Moderator.Config().Game(id)
	if g == nil || g.Discord == nil {
		return s.queue, noSink{errors.New("games.yaml no longer gives this game a webhook")}
	}
	address, err := g.Discord.Webhook()
	if err != nil {
		return s.queue, noSink{err}
	}
	if s.sink == nil || s.sink.URL != address || s.sink.ThreadID != g.Discord.ThreadID {
		s.sink = &webhook.Sink{URL: address, ThreadID: g.Discord.ThreadID}
	}
	return s.queue, s.sink
}

// noSink stands in for one that the config does not give, and hands each letter back to the hosts.
type noSink struct{ why error }

func (s noSink) Send(context.Context, connector.Letter) (connector.Sent, error) {
	return connector.Sent{}, &connector.Failure{Kind: connector.NotThisRecipient, Err: s.why}
}
