package moderator

import (
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/store"
)

// This file has the reasons for which a timer that is due does not run out yet.

const (
	// confirmationGrace is how long after it was asked for a confirmation can hold up a deadline.
	confirmationGrace = 30 * time.Minute
	outboxRecheck     = time.Minute
	// slowMail is the least delay in sending that earns players their time back,
	// unless it is most of that time.
	slowMail = 10 * time.Minute
)

// awaitsConfirmation reports whether orders that came in time for a timer may
// yet be confirmed.
func (g *game) awaitsConfirmation(timer engine.Timer) bool {
	for _, h := range g.heldInTimeFor(timer) {
		until := h.Asked.Add(confirmationGrace)
		if !timer.At.After(g.clock()) && timer.At.After(h.Asked) {
			until = timer.At.Add(confirmationGrace)
		}
		if until.After(g.clock()) {
			g.retry = earliest(g.retry, until)
			return true
		}
	}
	return false
}

func (g *game) heldInTimeFor(timer engine.Timer) []held {
	t := g.match.Table
	players, inTime := timer.Waiting, func(at time.Time) bool { return !at.Before(timer.Set) && !at.After(timer.At) }
	switch isDeadline := timer.Name == engine.Deadline; {
	// A delay would show who acts in secret, or hold up a whole real-time table.
	case t.Phase.Secret, isDeadline && g.rules.RealTime:
		return nil
	case isDeadline:
		players, inTime = t.Playing(), func(at time.Time) bool { return !at.Before(t.Phase.Opened) && !g.match.ClosedAt(at) }
	}
	var mails []held
	for _, p := range players {
		for _, h := range g.Players[p].Held {
			if inTime(h.Arrived) {
				mails = append(mails, h)
			}
		}
	}
	return mails
}

// noticesOf returns the mails that told those whom a timer waits for of it.
func (g *game) noticesOf(timer engine.Timer) []store.Letter {
	if g.Mail == nil || g.Mail.SMTP == nil || timer.Called || timer.At.After(g.clock()) {
		return nil
	}
	waiting := timer.Waiting
	// In a secret phase, a delay must not show who has yet to act.
	if timer.Name != engine.Deadline || !g.match.Table.Phase.Secret {
		waiting = g.match.Table.Owing(timer)
	}
	if len(waiting) == 0 {
		return nil
	}
	var letters []store.Letter
	for _, letter := range g.tx.LettersAt(g.id, timer.Set) {
		if letter.Kind == store.Result && slices.Contains(waiting, engine.Player(letter.Seat)) {
			letters = append(letters, letter)
		}
	}
	return letters
}

func (g *game) awaitsOutbox(timer engine.Timer) bool {
	stuck := slices.ContainsFunc(g.noticesOf(timer), func(letter store.Letter) bool { return letter.State == store.Queued })
	if stuck {
		g.retry = earliest(g.retry, g.clock().Add(outboxRecheck))
	}
	return stuck
}

// postpone gives players a timer's whole length again, once, if the mail that
// told them of it took more than half of it to leave. It reports whether it did.
func (g *game) postpone(timer engine.Timer) bool {
	told := timer.Set
	for _, letter := range g.noticesOf(timer) {
		if letter.Sent.After(told) {
			told = letter.Sent
		}
	}
	length := timer.At.Sub(timer.Set)
	if told.Sub(timer.Set) <= max(length/2, min(slowMail, length*3/4)) || g.Postponed[timer.Name].Equal(timer.Set) {
		return false
	}
	ends := told.Add(length)
	if at := g.setup.DeadlineAt; at != nil && timer.Name == engine.Deadline {
		ends = at.Next(told.Add(length*3/4), g.zone())
	}
	if !ends.After(g.clock()) {
		return false
	}
	if g.Postponed == nil {
		g.Postponed = map[string]time.Time{}
	}
	g.Postponed[timer.Name] = timer.Set
	g.match.Move(timer.Name, ends)
	g.record(Step{Title: "more time, after slow mail"}, nil)
	if change := (clockChange{Ends: ends, SlowMail: true}); timer.Name == engine.Deadline {
		change.Phase = g.phaseTitle()
		g.publish(change)
	} else {
		g.notify(engine.Notice{Content: change, To: timer.Waiting})
	}
	return true
}
