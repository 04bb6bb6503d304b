package daemon

import (
	"context"
	"errors"
	"time"

	"umpire/internal/connector"
	"umpire/internal/store"
)

const (
	// freshEnough is the age up to which a connection serves for a host's "advance".
	freshEnough = 30 * time.Second
	// worthRenewing is the age from which a connection is replaced as soon as anything is due.
	worthRenewing = 10 * time.Minute
)

// pass drains the mailbox, and then does what is due. A deadline needs a connection
// that was made after it, but a reminder does not, and logins are rationed. So
// a young connection is replaced only if something is still due after a tick.
func (r *receiver) pass(ctx context.Context) error {
	if r.source != nil && r.source.Age() > worthRenewing {
		if err := r.noteWanted(ctx); err != nil {
			return err
		}
	}
	for {
		renewed := r.renewIfWanted()
		if err := r.drainAndTick(ctx); err != nil {
			return err
		}
		if err := r.noteWanted(ctx); err != nil || renewed || !r.isRenewalDue() {
			return err
		}
	}
}

// drainAndTick lets the games that do not use the mailbox go on, if that is out of reach.
func (r *receiver) drainAndTick(ctx context.Context) error {
	through, err := r.drain(ctx)
	if errors.Is(err, store.ErrFailed) || ctx.Err() != nil {
		return err
	}
	r.noteThrough(connector.ByMail, through[connector.ByMail])
	return errors.Join(err, r.tick(ctx))
}

func (r *receiver) noteWanted(ctx context.Context) error {
	next, err := r.Moderator.NextWake(ctx)
	if r.source == nil || next.After(r.now()) {
		next = time.Time{}
	}
	if next.IsZero() || r.wanted.IsZero() {
		r.wanted = next
	}
	return err
}

func (r *receiver) isRenewalDue() bool {
	return r.source != nil && !r.wanted.IsZero() && !r.source.Reaches(r.wanted).After(r.now())
}

func (r *receiver) renewIfWanted() bool {
	if !r.isRenewalDue() {
		return false
	}
	r.hangUp()
	r.wanted = time.Time{}
	return true
}
