package daemon

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/moderator"
	"umpire/internal/outbox"
	"umpire/internal/schedule"
	"umpire/internal/store"
)

// A venue does all the work at one site in turn, since one account has one set of limits.
type venue struct {
	*Daemon
	config  config.Venue
	account connector.Account
	wake    signal

	working sync.Mutex // held while any field below is used
	watches []moderator.Watch
	private connector.Source
	threads map[string]*followed
	queues  map[store.Sink]*outbox.Queue
	// lastRead is when the site was last read, and soughtAt when each name was last looked for.
	lastRead time.Time
	soughtAt map[string]time.Time
	// No letter is tried before retryAt, which moves on by backoff while the site fails.
	retryAt time.Time
	backoff time.Duration
	alerted map[store.Duty]bool
	// refused is when the site last would not keep each game's rooms.
	refused   map[string]time.Time
	countSent int
}

// start runs the venue's loop until stop is called.
func (v *venue) start(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var loop sync.WaitGroup
	loop.Go(func() {
		for ctx.Err() == nil {
			next, err := v.round(ctx)
			if err != nil && ctx.Err() == nil {
				v.Log.Warn("trouble at a venue", "venue", v.config.ID, "problem", err)
			}
			sleep(ctx, v.wake, min(longestNap, max(leastNap, next.Sub(v.now()))))
		}
	})
	return func() { cancel(); loop.Wait() }
}

// round does all that is due, and returns when there will be more.
func (v *venue) round(ctx context.Context) (next time.Time, err error) {
	v.working.Lock()
	defer v.working.Unlock()
	if err := v.watch(ctx); err != nil {
		return v.now().Add(longestNap), err
	}
	if !v.nextRead().After(v.now()) {
		err = v.read(ctx)
	}
	if slices.ContainsFunc(v.watches, v.waitsForMail) {
		_ = v.drainMail(ctx) // the mailbox's own loop reports its trouble
	}
	err = errors.Join(err, v.tickIfDue(ctx))
	next, sendErr := v.send(ctx)
	// What went may be what a start or a deadline was waiting for.
	err = errors.Join(err, sendErr, v.tickIfDue(ctx))
	next = schedule.Earliest(next, v.nextRead())
	for _, w := range v.watches {
		if w.Wake.After(v.now()) {
			next = schedule.Earliest(next, w.Wake)
		}
	}
	return next, err
}

// readNow is for a host who is about to end a phase, and for a single run.
func (v *venue) readNow(ctx context.Context) error {
	v.working.Lock()
	defer v.working.Unlock()
	if err := v.watch(ctx); err != nil {
		return err
	}
	return v.read(ctx)
}

// sendNow sends what may go, and then what a start that waited for it has written.
func (v *venue) sendNow(ctx context.Context) error {
	v.working.Lock()
	defer v.working.Unlock()
	for stalled := false; ; {
		err := errors.Join(v.watch(ctx), v.tickIfDue(ctx))
		before := v.countSent
		next, sendErr := v.send(ctx)
		switch wait := time.Until(next); {
		case err != nil || sendErr != nil:
			return errors.Join(err, sendErr)
		case v.countSent > before:
			stalled = false
		case next.IsZero() || wait > 2*time.Minute || v.Now != nil || stalled:
			return nil
		default: // a rate limit is waited out, as it is for mail
			stalled = true
			sleep(ctx, nil, wait)
		}
	}
}

// watch learns what the games need, and looks for the accounts of their people.
func (v *venue) watch(ctx context.Context) (err error) {
	if v.watches, err = v.Moderator.Watches(ctx, v.config.ID); err != nil || !v.seekAccounts(ctx) {
		return err
	}
	v.watches, err = v.Moderator.Watches(ctx, v.config.ID)
	return err
}

// seekAgain is how often a name is looked for whose owner may yet join the site.
const seekAgain = 15 * time.Minute

// seekAccounts reports whether it has settled any. If the site fails, reading it will say so.
func (v *venue) seekAccounts(ctx context.Context) (settled bool) {
	for _, w := range v.watches {
		for _, p := range w.Wanted {
			key, pause := w.Game+" "+p.ForumName, v.config.Poll
			if p.Unfound {
				pause = seekAgain
			}
			if time.Since(v.soughtAt[key]) < pause {
				continue
			}
			member, err := v.account.Find(ctx, w.Thread, p.ForumName)
			if v.soughtAt[key] = time.Now(); err != nil && !errors.Is(err, connector.ErrNoMember) {
				v.Log.Warn("cannot look for an account", "venue", v.config.ID, "game", w.Game, "problem", err)
				v.putOffSeeking(w)
				break
			} else if err == nil {
				delete(v.soughtAt, key)
			}
			settled = v.Moderator.Bind(ctx, w.Game, p, member.ID) == nil || settled
		}
	}
	return settled
}

func (v *venue) putOffSeeking(w moderator.Watch) {
	for _, p := range w.Wanted {
		v.soughtAt[w.Game+" "+p.ForumName] = time.Now()
	}
}

func (v *venue) isDue(w moderator.Watch) bool { return !w.Wake.IsZero() && !w.Wake.After(v.now()) }

func (v *venue) waitsForMail(w moderator.Watch) bool {
	through, inReach := v.readThrough()[connector.ByMail]
	return w.ByMailToo && inReach && v.isDue(w) && through.Before(w.Timer) && w.Timer.Before(v.now())
}

func (v *venue) tickIfDue(ctx context.Context) (err error) {
	if v.watches, err = v.Moderator.Watches(ctx, v.config.ID); err != nil || !slices.ContainsFunc(v.watches, v.isDue) {
		return err
	}
	return errors.Join(v.tick(ctx), v.watch(ctx))
}

// send sends each game's posts, then the private messages, and keeps the teams' rooms.
func (v *venue) send(ctx context.Context) (next time.Time, err error) {
	if v.retryAt.After(v.now()) {
		return v.retryAt, nil
	}
	var waiting []store.Sink
	if err := v.Store.View(ctx, func(tx *store.Tx) error { waiting = tx.WaitingSinks(connector.InThread); return nil }); err != nil {
		return next, err
	}
	sinks := slices.DeleteFunc(waiting, func(sink store.Sink) bool {
		return !slices.ContainsFunc(v.watches, func(w moderator.Watch) bool { return sink == store.ThreadSink(w.Game) })
	})
	for _, name := range append(sinks, store.AccountSink(v.config.ID)) {
		if v.queues[name] == nil {
			v.queues[name] = v.newQueue(name)
		}
		at, sendErr := v.queues[name].Send(ctx, sinkFunc(v.sendOne), outbox.Limits{})
		next, err = schedule.Earliest(next, at), errors.Join(err, sendErr)
	}
	if err = errors.Join(err, v.keepRooms(ctx)); err != nil {
		v.backoff = min(longer(v.backoff), longestBackoff)
		v.retryAt = v.now().Add(v.backoff)
		return v.retryAt, err
	}
	v.backoff = 0
	return next, nil
}

type sinkFunc func(context.Context, connector.Letter) (connector.Sent, error)

func (f sinkFunc) Send(ctx context.Context, letter connector.Letter) (connector.Sent, error) {
	return f(ctx, letter)
}

func (v *venue) sendOne(ctx context.Context, letter connector.Letter) (connector.Sent, error) {
	if letter.Thread == "" && letter.To == "" {
		return connector.Sent{}, &connector.Failure{Kind: connector.Later, Err: errors.New("their account has not been found yet")}
	}
	sent, err := v.account.Send(ctx, letter)
	if err == nil {
		v.countSent++
	}
	return sent, err
}
