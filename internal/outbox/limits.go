package outbox

import (
	"context"
	"time"

	"umpire/internal/store"
)

// Limits are what a sink's provider allows. A limit of 0 is none.
type Limits struct {
	Rate        int // letters a minute
	DailyBudget int
}

// A turn is the next letter to go, and when it may.
type turn struct {
	letter  store.Letter
	picture []byte
	edits   string
	due     bool
	// at is zero if nothing waits.
	at time.Time
}

const budgetSpent = "daily_budget is spent, or all but its reserve for results; mail waits until earlier mail is a day old. " +
	"If the provider allows more, raise it in games.yaml"

func (q *Queue) next(ctx context.Context, limits Limits) (t turn, err error) {
	now := q.Now()
	var shown, trouble string
	err = q.Store.View(ctx, func(tx *store.Tx) error {
		shown = tx.Trouble(q.Name.Duty()).Problem
		horizon := now
		if q.InOrder {
			horizon = now.Add(patience)
		}
		letter, ok := tx.NextLetter(q.Name, horizon)
		if !ok {
			if t.at = tx.NextRetry(q.Name, now); !t.at.IsZero() {
				trouble = shown
			}
			return nil
		}
		at, spent := q.notBefore(tx, limits, letter, now)
		if t, trouble = (turn{letter: letter, at: at, due: !at.After(now)}), shown; spent {
			trouble = budgetSpent
		}
		if letter.Slot != "" {
			t.edits, _ = tx.Seen(letter.Game, slotMark(letter))
		}
		if t.due && letter.Picture != 0 {
			t.picture = tx.Picture(letter.Picture)
		}
		return nil
	})
	if err != nil || trouble == shown {
		return t, err
	}
	if trouble == budgetSpent {
		q.Log.Warn("the daily budget holds mail back", "until", t.at)
	}
	return t, q.setTrouble(ctx, trouble)
}

// notBefore returns when a letter may go, and whether the day's budget is one of
// the things that it waits for.
func (q *Queue) notBefore(tx *store.Tx, limits Limits, letter store.Letter, now time.Time) (at time.Time, spent bool) {
	if at = tx.PausedUntil(q.Name); letter.NextTry.After(at) {
		at = letter.NextTry
	}
	budget := limits.DailyBudget
	if letter.Kind != store.Result {
		budget -= budget / 5 // the reserve
	}
	reached := func(most int, window time.Duration) bool {
		if most == 0 {
			return false
		}
		count, oldest := tx.SentSince(q.Name, now.Add(-window))
		if count >= most && oldest.Add(window).After(at) {
			at = oldest.Add(window)
		}
		return count >= most
	}
	reached(limits.Rate, time.Minute)
	spent = reached(budget, 24*time.Hour)
	return at, spent
}
