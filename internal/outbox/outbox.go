// Package outbox sends what the moderator has written, with a queue for each sink.
//
// A letter is marked as sent after the sink has taken it, so a crash between the
// two repeats that one letter, under the same id. Results go first, then
// reminders, receipts and digests. What happens on each failure:
//
//   - The sink puts a letter off: it is tried again, at growing intervals, while
//     the others go on, unless they must keep their order. The hosts are told if
//     a result is still waiting after half an hour, and it is given up after two days.
//   - The sink refuses the recipient: the letter is given up, and the hosts are told.
//   - The sink refuses without saying whose fault it is: the letter is put off. If
//     three recipients get the same reply with nothing sent between, all letters wait
//     a while. None is given up unless the account has sent others that day.
//   - The sink asks the account to wait: all its letters do, and the one that was
//     refused a little longer.
//   - The sink is out of reach or refuses the login: all its letters wait. Nothing
//     is given up, however long that lasts.
//   - The sink hangs up at one letter five times running: the others go first.
//   - The store cannot be written: all letters wait, and none is repeated.
//   - The day's budget is nearly spent: only results go, and then nothing, until
//     the oldest of the day's letters is 24 hours old.
//
// A sink's trouble shows in the store for as long as letters wait because of it.
package outbox

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"umpire/internal/connector"
	"umpire/internal/store"
)

// A Reporter tells hosts about their letters.
type Reporter interface {
	// GiveUp marks a letter as failed.
	GiveUp(ctx context.Context, letter store.Letter, problem string) error
	Stuck(ctx context.Context, letter store.Letter) error
}

// A Queue sends the letters of one sink. Only one may be at work on them.
type Queue struct {
	Name store.Sink
	// InOrder makes every letter wait for those before it, as the parts of posts must.
	InOrder bool
	// NotesTries is for a sink that would show a repeated letter twice, unless it is told to look first.
	NotesTries bool
	Store      *store.Store
	Reporter   Reporter
	Now        func() time.Time
	Log        *slog.Logger

	// unsaved is the record of the last letter that went, if the store refused it.
	unsaved func(*store.Tx) error
	// breaks counts how often in a row the connection broke over the letter breaker.
	breaker  int64
	breaks   int
	refusals refusals
}

// Send sends all that may go now. It returns when more may, or zero if nothing
// waits. An error means that the sink or the store cannot be used.
func (q *Queue) Send(ctx context.Context, sink connector.Sink, limits Limits) (next time.Time, err error) {
	if err := q.saveUnsaved(ctx); err != nil {
		return next, err
	}
	for {
		turn, err := q.next(ctx, limits)
		if err != nil || !turn.due {
			return turn.at, err
		}
		outgoing := turn.letter.Outgoing(turn.picture)
		if outgoing.Edits = turn.edits; q.NotesTries && turn.letter.Sent.IsZero() {
			turn.letter.Sent = q.Now()
			if err := q.Store.Update(ctx, func(tx *store.Tx) error { tx.UpdateLetter(turn.letter); return nil }); err != nil {
				return next, err
			}
		}
		sent, sendErr := sink.Send(ctx, outgoing)
		// Even when told to stop, note what the sink said, or the letter would go twice.
		switch unstoppable := context.WithoutCancel(ctx); {
		case sendErr == nil:
			err = q.markSent(unstoppable, turn.letter, sent)
		case ctx.Err() != nil:
			err = ctx.Err()
		default:
			err = q.markFailed(unstoppable, turn.letter, sendErr)
		}
		if err != nil {
			return next, err
		}
	}
}

// markSent records that a letter went. If it cannot, nothing is sent until it
// has, or a full disk would have the same letter sent over and over.
func (q *Queue) markSent(ctx context.Context, letter store.Letter, sent connector.Sent) error {
	now := q.Now()
	q.Log.Debug("sent", "game", letter.Game, "letter", letter.ID)
	q.refusals.noteSent(letter.To)
	letter.State, letter.Sent, letter.Problem = store.Sent, now, ""
	q.unsaved = func(tx *store.Tx) error {
		tx.UpdateLetter(letter)
		tx.SetTrouble(q.Name.Duty(), "", now)
		if sent.Rest > 0 {
			tx.Pause(q.Name, now.Add(sent.Rest))
		}
		if sent.Note != "" && !slices.ContainsFunc(tx.Alerts(), func(a store.Alert) bool { return a.Game == letter.Game && a.Text == sent.Note }) {
			tx.AddAlert(store.Alert{Game: letter.Game, Created: now, Text: sent.Note})
		}
		if letter.Slot != "" {
			tx.MarkSeen(letter.Game, slotMark(letter), sent.ID)
		}
		if letter.Post != 0 {
			if following, ok := tx.NextLetter(q.Name, now.Add(patience)); !ok || following.Post != letter.Post {
				tx.MarkPost(letter.Game, letter.Post, true)
			}
		}
		return nil
	}
	return q.saveUnsaved(ctx)
}

func (q *Queue) saveUnsaved(ctx context.Context) error {
	if q.unsaved == nil {
		return nil
	}
	err := q.Store.Update(ctx, q.unsaved)
	if err == nil {
		q.unsaved = nil
	}
	return err
}

func (q *Queue) setTrouble(ctx context.Context, problem string) error {
	return q.Store.Update(ctx, func(tx *store.Tx) error { tx.SetTrouble(q.Name.Duty(), problem, q.Now()); return nil })
}

// slotMark is where the id of the message is kept that a slot's letters edit.
func slotMark(letter store.Letter) string { return "slot " + letter.Thread + " " + letter.Slot }
