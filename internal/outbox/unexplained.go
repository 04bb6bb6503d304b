package outbox

import (
	"context"
	"time"

	"umpire/internal/connector"
	"umpire/internal/store"
)

const (
	// severalRecipients with one reply point to the account, and not to themselves.
	severalRecipients = 3
	blockedPause      = 15 * time.Minute
)

// refusals are those that did not say whether the letter or the account was at fault.
type refusals struct {
	// recipients have been refused, and sent nothing since. Each is counted once,
	// so that a few dead addresses cannot keep pausing everyone's mail.
	recipients map[string]bool
	// byReply counts them since any letter last went.
	byReply map[string]int
}

func (r *refusals) noteSent(to string) {
	delete(r.recipients, to)
	clear(r.byReply)
}

// noteRefused reports whether this refusal is a new sign of a blocked account.
func (r *refusals) noteRefused(to, reply string) bool {
	if r.recipients == nil {
		r.recipients, r.byReply = map[string]bool{}, map[string]int{}
	}
	if r.recipients[to] {
		return false
	}
	r.recipients[to] = true
	r.byReply[reply]++
	return r.byReply[reply] >= severalRecipients
}

func (q *Queue) markUnexplained(ctx context.Context, letter store.Letter, failure *connector.Failure, outOfPatience bool) error {
	if q.refusals.noteRefused(letter.To, failure.Reply) {
		return q.pause(ctx, letter, &connector.Failure{Wait: blockedPause, MayBeTheLetter: true, Err: failure.Err})
	}
	var sent int
	if err := q.Store.View(ctx, func(tx *store.Tx) error {
		sent, _ = tx.SentSince(q.Name, q.Now().Add(-24*time.Hour))
		return nil
	}); err != nil {
		return err
	}
	if outOfPatience && sent > 0 {
		return q.giveUp(ctx, letter, failure)
	}
	return q.retryLater(ctx, letter, failure, 0)
}
