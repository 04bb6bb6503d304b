// Package daemon keeps games running: it fetches from the sources, wakes games
// when they are due, and empties the outbox into the sinks.
//
// One process at a time fetches and sends for a data folder. Others change the
// store directly and then [Poke] it. No timer runs out until its game's sources
// have been read past it, so while the mailbox is out of reach the games that use it wait.
package daemon

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/moderator"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/mailer"
)

// Options describe a daemon.
type Options struct {
	Config *config.Config
	Rules  []engine.Rules
	// Dir is the data folder, and Store the store in it.
	Dir   string
	Store *store.Store
	Log   *slog.Logger
	// Now, if set, stands in for the clock.
	Now func() time.Time
	// Reloaded, if set, is called with each changed config that has been taken into use.
	Reloaded func(*config.Config)
}

// A Daemon is the mail service around a moderator.
type Daemon struct {
	Options
	Moderator *moderator.Moderator

	// Each signal asks its loop to look again.
	toReceiver, toSender, toPoster, toVenues signal

	// The two loops that send each have their own.
	mail     mailSender
	webhooks map[store.Sink]*webhookSender

	venues venueSet

	mu      sync.Mutex
	through schedule.Through
	running bool
	// waiters are told how the next pass over the inbox went.
	waiters []chan error
}

type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func (s signal) clear() {
	select {
	case <-s:
	default:
	}
}

// New returns a daemon that is not yet running. Its moderator can be used either
// way, and works with a daemon in another process too.
func New(options Options) *Daemon {
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	d := &Daemon{Options: options, toReceiver: make(signal, 1), toSender: make(signal, 1), toPoster: make(signal, 1), toVenues: make(signal, 1), through: schedule.Through{}}
	d.Moderator = moderator.New(options.Config, options.Store, moderator.Options{
		Rules: options.Rules, Now: options.Now, Log: options.Log, Drain: d.Drain, Changed: d.changed,
		Reread: func(ctx context.Context, raw []byte, arrived time.Time) connector.Message {
			return d.mailReader().Read(ctx, mailer.Arrival{Raw: raw, Arrived: arrived})[0]
		},
	})
	d.mail.queue, d.webhooks = d.newQueue(store.MailSink), map[store.Sink]*webhookSender{}
	return d
}

func (d *Daemon) changed() {
	d.toReceiver.raise()
	d.toSender.raise()
	d.toPoster.raise()
	d.toVenues.raise()
}

func (d *Daemon) now() time.Time {
	if d.Now != nil {
		return d.Now()
	}
	return time.Now()
}

// Run works until ctx ends. It calls ready, if not nil, once the folder is its own.
func (d *Daemon) Run(ctx context.Context, ready func() error) error {
	unlock, err := store.Lock(d.Dir)
	if err != nil {
		return err
	}
	defer unlock()
	watcher := d.newWatcher()
	if err := makeRoomForAnswers(d.Dir); err != nil {
		d.Log.Warn("other umpire commands cannot be answered", "problem", err)
	}
	if err := d.prepare(ctx); err != nil {
		return ignoreStop(ctx, err)
	}
	d.mu.Lock()
	d.running = true
	d.mu.Unlock()
	defer d.dismissWaiters()
	if ready != nil {
		if err := ready(); err != nil {
			return err
		}
	}
	d.Log.Info("running", "games", len(d.Config.Games))
	var loops sync.WaitGroup
	for _, loop := range []func(context.Context){d.receive, d.sendMail, d.sendPosts, d.keepVenues, watcher.watch} {
		loops.Go(func() { loop(ctx) })
	}
	loops.Wait()
	d.Log.Info("stopped")
	return nil
}

// prepare has the games follow the config, unless the store is damaged.
func (d *Daemon) prepare(ctx context.Context) error {
	if err := d.Store.CheckIfSmall(ctx); err != nil {
		return err
	}
	d.noteTrouble(ctx, store.Configuring, nil)
	return d.Moderator.Sync(ctx)
}

func (d *Daemon) dismissWaiters() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, done := range d.waiters {
		done <- errStopped
	}
	d.running, d.waiters = false, nil
}

func ignoreStop(ctx context.Context, err error) error {
	if errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}

// Once takes the waiting mail, does what is due, and sends what may be sent.
func (d *Daemon) Once(ctx context.Context) error {
	unlock, err := store.Lock(d.Dir)
	if err != nil {
		return err
	}
	defer unlock()
	if err := d.prepare(ctx); err != nil {
		return err
	}
	r := receiver{Daemon: d}
	defer r.hangUp()
	defer d.mail.hangUp()
	// What is already written can go out even if nothing can come in.
	return errors.Join(d.atAllVenues(ctx, (*venue).readNow), r.pass(ctx), d.atAllVenues(ctx, (*venue).sendNow), d.flush(ctx, d.postOnce), d.flush(ctx, d.mailOnce))
}

// Drain returns once all that had arrived when it was called is taken, whether by this
// process or by the daemon that holds the folder. Its error is the mailbox's: a
// venue's concerns only its own games, and is in the store.
func (d *Daemon) Drain(ctx context.Context) error {
	d.mu.Lock()
	running := d.running
	d.mu.Unlock()
	if running {
		_ = d.atAllVenues(ctx, (*venue).readNow)
		return d.drainMail(ctx)
	}
	unlock, err := store.Lock(d.Dir)
	if errors.Is(err, store.ErrRunning) {
		return d.askToDrain(ctx)
	} else if err != nil {
		return err
	}
	defer unlock()
	r := receiver{Daemon: d}
	defer r.hangUp()
	_ = d.atAllVenues(ctx, (*venue).readNow)
	_, err = r.drain(ctx)
	return err
}

// drainMail has the running daemon make a pass over the mailbox.
func (d *Daemon) drainMail(ctx context.Context) error {
	done := make(chan error, 1)
	d.mu.Lock()
	if d.waiters = append(d.waiters, done); !d.running {
		d.waiters = nil
		done <- errStopped
	}
	d.mu.Unlock()
	d.toReceiver.raise()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

var errStopped = errors.New("umpire stopped before it had taken the waiting mail")

// Waits between tries at a server that is out of reach.
const (
	firstBackoff   = 250 * time.Millisecond
	longestBackoff = 5 * time.Minute
)

func longer(backoff time.Duration) time.Duration {
	return min(longestBackoff, max(firstBackoff, 2*backoff))
}

// sleep returns after a time, at a signal, or when ctx ends.
func sleep(ctx context.Context, wake signal, length time.Duration) {
	timer := time.NewTimer(length)
	defer timer.Stop()
	select {
	case <-ctx.Done():
	case <-wake:
	case <-timer.C:
	}
}

// noteTrouble records a problem, or with nil that it is over.
func (d *Daemon) noteTrouble(ctx context.Context, duty store.Duty, trouble error) {
	problem := ""
	if trouble != nil {
		problem = trouble.Error()
	}
	known := false
	// If the store is the trouble, the log has it.
	_ = d.Store.View(ctx, func(tx *store.Tx) error { known = tx.Trouble(duty).Problem == problem; return nil })
	if known {
		return
	}
	_ = d.Store.Update(ctx, func(tx *store.Tx) error { tx.SetTrouble(duty, problem, d.now()); return nil })
}
