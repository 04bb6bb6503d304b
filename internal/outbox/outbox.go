// Package outbox sends what the moderator has written.
//
// A letter is marked as sent after the server has accepted it, so a crash
// between the two repeats that one mail, under the same Message-ID. Results go
// first, then reminders, receipts and digests. What happens on each failure:
//
//   - The server puts a letter off (4xx): it is tried again, at growing
//     intervals, while the others go on. The hosts are told if a result is still
//     waiting after half an hour, and it is given up after two days.
//   - The server refuses a letter (5xx): it is given up, and the hosts are told.
//   - The account is over its quota: all mail pauses for an hour, and the letter
//     that was refused for five minutes more.
//   - The server is out of reach or refuses the login: all mail waits. Nothing is
//     given up, however long that lasts.
//   - The server hangs up at one letter five times running: the others go first.
//   - The store cannot be written: all mail waits, and none is repeated.
//   - The day's budget is nearly spent: only results go, and then nothing, until
//     the oldest of the day's mails is 24 hours old.
package outbox

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"umpire/internal/store"
	"umpire/mailer"
)

// A Reporter tells hosts about their letters.
type Reporter interface {
	GiveUp(ctx context.Context, letter store.Letter, problem string) error
	Stuck(ctx context.Context, letter store.Letter) error
}

// A Postman sends a store's letters. Only one may be at work on a store.
type Postman struct {
	Store    *store.Store
	Reporter Reporter
	Now      func() time.Time
	Log      *slog.Logger

	// sender is kept for a while after its last mail, as orders come in bursts.
	sender   *mailer.Sender
	sendsAs  string
	lastSent time.Time

	// unsaved is the record of the last letter that went, if the store refused it.
	unsaved func(*store.Tx) error
	// breaks counts how often in a row the connection broke over one letter.
	breaker int64
	breaks  int
}

// save records that a letter went. If it cannot, nothing is sent until catchUp
// has, or a full disk would have the same letter sent over and over.
func (p *Postman) save(ctx context.Context, record func(*store.Tx) error) error {
	p.unsaved = record
	return p.catchUp(ctx)
}

func (p *Postman) catchUp(ctx context.Context) error {
	if p.unsaved == nil {
		return nil
	}
	err := p.Store.Update(ctx, p.unsaved)
	if err == nil {
		p.unsaved = nil
	}
	return err
}

// An Account is the mailbox to send from. A limit of 0 is none.
type Account struct {
	Address     string
	Server      mailer.Server
	Rate        int // mails a minute
	DailyBudget int
}

func (a Account) login() string { return a.Server.Username + " at " + a.Server.String() }

// HangUp closes the connection that SendMail may have left open.
func (p *Postman) HangUp() {
	if p.sender != nil {
		_ = p.sender.Close() // what was accepted stays so
		p.sender = nil
	}
}

const (
	linger        = 30 * time.Second
	firstRetry    = 5 * time.Second
	longestRetry  = 30 * time.Minute
	stuckAttempts = 6
	patience      = 48 * time.Hour
	// leastAttempts keeps a letter that waited out an outage from being given up at once.
	leastAttempts  = 10
	mostBreaks     = 5
	quotaPause     = time.Hour
	quotaHeadStart = 5 * time.Minute
	quotaName      = "over quota until"
)

// SendMail sends all that may go now. It returns when more may, or zero if
// nothing waits. An error means that the server or the store cannot be used.
func (p *Postman) SendMail(ctx context.Context, account Account) (next time.Time, err error) {
	if err := p.catchUp(ctx); err != nil {
		return next, err
	}
	if time.Since(p.lastSent) > linger || p.sendsAs != account.login() {
		p.HangUp()
	}
	for stale := p.sender != nil; ; stale = false {
		letter, picture, next, err := p.nextMail(ctx, account)
		if err != nil || letter == nil {
			return next, err
		}
		if p.sender == nil {
			if p.sender, err = mailer.DialSender(ctx, account.Server); err != nil {
				return next, err
			}
			p.sendsAs = account.login()
		}
		sendErr := p.sender.Send(ctx, Compose(*letter, account.Address, picture))
		p.lastSent = time.Now()
		if mailer.Classify(sendErr) == mailer.Disconnected {
			// A server may have dropped a connection that was left from before.
			if p.HangUp(); stale {
				continue
			}
			return next, errors.Join(sendErr, p.noteBreak(ctx, *letter, sendErr))
		}
		// Even when told to stop, note what the server said, or the mail would go twice.
		if err := p.settle(context.WithoutCancel(ctx), *letter, sendErr); err != nil {
			return next, err
		}
	}
}

// noteBreak keeps a letter at which the server always hangs up from blocking the
// rest. The fault may be the account's, so that letter is never given up.
func (p *Postman) noteBreak(ctx context.Context, letter store.Letter, cause error) error {
	if p.breaker != letter.ID {
		p.breaker, p.breaks = letter.ID, 0
	}
	if p.breaks++; p.breaks < mostBreaks {
		return nil
	}
	return p.retryLater(ctx, letter, cause, 2*time.Minute)
}

func (p *Postman) nextMail(ctx context.Context, account Account) (letter *store.Letter, picture []byte, next time.Time, err error) {
	now, spent := p.Now(), false
	err = p.Store.View(ctx, func(tx *store.Tx) error {
		first, ok := tx.NextMail(now)
		if !ok {
			next = tx.NextRetry(now)
		} else if next, spent = notBefore(tx, account, first.Kind, now); !next.After(now) {
			if letter = &first; first.Picture != 0 {
				picture = tx.Picture(first.Picture)
			}
		}
		spent = spent && tx.Trouble(store.Sending).Problem != budgetSpent
		return nil
	})
	if err == nil && spent {
		p.Log.Warn("the daily budget holds mail back", "until", next)
		err = p.Store.Update(ctx, func(tx *store.Tx) error { tx.SetTrouble(store.Sending, budgetSpent, now); return nil })
	}
	return letter, picture, next, err
}

const budgetSpent = "daily_budget is spent, or all but its reserve for results; mail waits until earlier mail is a day old. " +
	"If the provider allows more, raise it in games.yaml"

// notBefore returns when the limits next allow a letter of some kind, and
// whether the day's budget is one that it waits for.
func notBefore(tx *store.Tx, account Account, kind store.Kind, now time.Time) (at time.Time, spent bool) {
	tx.Get(quotaName, &at)
	budget := account.DailyBudget
	if kind != store.Result {
		budget -= budget / 5 // the reserve
	}
	reached := func(most int, window time.Duration) bool {
		if most == 0 {
			return false
		}
		count, oldest := tx.SentSince(now.Add(-window))
		if count >= most && oldest.Add(window).After(at) {
			at = oldest.Add(window)
		}
		return count >= most
	}
	reached(account.Rate, time.Minute)
	spent = reached(budget, 24*time.Hour)
	return at, spent
}

func (p *Postman) settle(ctx context.Context, letter store.Letter, sendErr error) error {
	now := p.Now()
	switch mailer.Classify(sendErr) {
	case mailer.OverQuota:
		p.Log.Warn("the mail provider says that the account is over its quota; sending pauses", "for", quotaPause)
		// The refusal may have been of this letter alone, so the others go first afterwards.
		letter.NextTry, letter.Problem = now.Add(quotaPause+quotaHeadStart), sendErr.Error()
		return p.Store.Update(ctx, func(tx *store.Tx) error {
			tx.UpdateLetter(letter)
			tx.Set(quotaName, now.Add(quotaPause))
			tx.SetTrouble(store.Sending, "the mail provider says that too much has been sent; mail is paused, and none is lost", now)
			return nil
		})
	case mailer.Permanent:
		return p.giveUp(ctx, letter, sendErr)
	case mailer.Temporary:
		return p.putOff(ctx, letter, sendErr, 0)
	}
	p.Log.Debug("sent", "game", letter.Game, "letter", letter.ID)
	letter.State, letter.Sent, letter.Problem = store.Sent, now, ""
	return p.save(ctx, func(tx *store.Tx) error {
		tx.UpdateLetter(letter)
		tx.SetTrouble(store.Sending, "", now)
		return nil
	})
}

func (p *Postman) giveUp(ctx context.Context, letter store.Letter, cause error) error {
	p.Log.Warn("gave up on a letter", "game", letter.Game, "letter", letter.ID)
	return p.Reporter.GiveUp(ctx, letter, cause.Error())
}

// putOff is retryLater, unless the letter has been tried for long enough.
func (p *Postman) putOff(ctx context.Context, letter store.Letter, cause error, atLeast time.Duration) error {
	if letter.Attempts >= leastAttempts && p.Now().Sub(letter.Created) > patience {
		return p.giveUp(ctx, letter, cause)
	}
	return p.retryLater(ctx, letter, cause, atLeast)
}

// retryLater sets a letter's next try, no sooner than atLeast from now.
func (p *Postman) retryLater(ctx context.Context, letter store.Letter, cause error, atLeast time.Duration) error {
	now := p.Now()
	wait := max(atLeast, min(longestRetry, firstRetry<<(2*min(letter.Attempts, stuckAttempts))))
	letter.Attempts, letter.NextTry, letter.Problem = letter.Attempts+1, now.Add(wait), cause.Error()
	p.Log.Info("a letter was put off", "game", letter.Game, "letter", letter.ID, "for", wait)
	err := p.Store.Update(ctx, func(tx *store.Tx) error { tx.UpdateLetter(letter); return nil })
	if letter.Attempts == stuckAttempts && letter.Kind == store.Result && letter.Seat >= 0 {
		err = errors.Join(err, p.Reporter.Stuck(ctx, letter))
	}
	return err
}
