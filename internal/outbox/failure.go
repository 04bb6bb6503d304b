package outbox

import (
	"context"
	"errors"
	"time"

	"umpire/internal/connector"
	"umpire/internal/store"
)

const (
	firstRetry    = 5 * time.Second
	longestRetry  = 30 * time.Minute
	stuckAttempts = 6
	patience      = 48 * time.Hour
	// leastAttempts keeps a letter that waited out an outage from being given up at once.
	leastAttempts = 10
	mostBreaks    = 5
	// headStart lets the others go first after a pause, which one letter may have caused.
	headStart = 5 * time.Minute
	// routinePause is the longest that is no trouble.
	routinePause = time.Minute
)

// markFailed deals with a letter that did not go. It returns an error if no other can.
func (q *Queue) markFailed(ctx context.Context, letter store.Letter, sendErr error) error {
	failure, ok := errors.AsType[*connector.Failure](sendErr)
	if !ok {
		failure = &connector.Failure{Kind: connector.NotThisAccount, Err: sendErr}
	}
	outOfPatience := letter.Attempts >= leastAttempts && q.Now().Sub(letter.Created) > patience
	switch {
	case failure.Reply != "":
		return q.markUnexplained(ctx, letter, failure, outOfPatience)
	case failure.Kind == connector.NotThisRecipient, failure.Kind == connector.Later && outOfPatience:
		return q.giveUp(ctx, letter, failure)
	case failure.Kind == connector.Later:
		return q.retryLater(ctx, letter, failure, failure.Wait)
	case failure.Wait > 0:
		return q.pause(ctx, letter, failure)
	}
	return errors.Join(sendErr, q.setTrouble(ctx, failure.Error()), q.noteBreak(ctx, letter, failure))
}

func (q *Queue) giveUp(ctx context.Context, letter store.Letter, cause error) error {
	q.Log.Warn("gave up on a letter", "game", letter.Game, "letter", letter.ID)
	return q.Reporter.GiveUp(ctx, letter, cause.Error())
}

func (q *Queue) pause(ctx context.Context, letter store.Letter, failure *connector.Failure) error {
	now := q.Now()
	return q.Store.Update(ctx, func(tx *store.Tx) error {
		tx.Pause(q.Name, now.Add(failure.Wait))
		if failure.Wait > routinePause {
			q.Log.Warn("sending pauses", "problem", failure, "for", failure.Wait)
			tx.SetTrouble(q.Name.Duty(), failure.Error(), now)
		}
		if failure.MayBeTheLetter {
			letter.NextTry, letter.Problem = now.Add(failure.Wait+headStart), failure.Error()
			tx.UpdateLetter(letter)
		}
		return nil
	})
}

// noteBreak keeps a letter at which the sink always hangs up from blocking the
// rest. The fault may be the account's, so that letter is never given up.
func (q *Queue) noteBreak(ctx context.Context, letter store.Letter, failure *connector.Failure) error {
	if !failure.MayBeTheLetter {
		return nil
	}
	if q.breaker != letter.ID {
		q.breaker, q.breaks = letter.ID, 0
	}
	if q.breaks++; q.breaks < mostBreaks {
		return nil
	}
	return q.retryLater(ctx, letter, failure, 2*time.Minute)
}

// retryLater sets a letter's next try, no sooner than atLeast from now.
func (q *Queue) retryLater(ctx context.Context, letter store.Letter, cause error, atLeast time.Duration) error {
	now := q.Now()
	wait := max(atLeast, min(longestRetry, firstRetry<<(2*min(letter.Attempts, stuckAttempts))))
	letter.Attempts, letter.NextTry, letter.Problem = letter.Attempts+1, now.Add(wait), cause.Error()
	q.Log.Info("a letter was put off", "game", letter.Game, "letter", letter.ID, "for", wait)
	err := q.Store.Update(ctx, func(tx *store.Tx) error {
		if tx.UpdateLetter(letter); q.InOrder {
			tx.SetTrouble(q.Name.Duty(), letter.Problem, now)
		}
		return nil
	})
	if letter.Attempts == stuckAttempts && letter.Kind == store.Result {
		err = errors.Join(err, q.Reporter.Stuck(ctx, letter))
	}
	return err
}
