package schedule

import (
	"slices"
	"time"

	"umpire/engine"
)

// Delays are the reasons for which a timer that is due may not run out yet.
type Delays interface {
	// Unconfirmed returns a player's messages that wait for them to confirm.
	Unconfirmed(seat engine.Player) []Unconfirmed
	// Notices returns the results that were written at a moment, of those that umpire sends itself.
	Notices(written time.Time) []Notice
}

// Unconfirmed says when a held message arrived, and when its sender was asked about it.
type Unconfirmed struct{ Arrived, Asked time.Time }

// A Notice is a letter that tells a player of a timer.
type Notice struct {
	Seat    engine.Player
	Waiting bool
	Sent    time.Time
	// Rationed is set where a site takes letters only slowly, so that some are always late.
	Rationed bool
}

const (
	// confirmationGrace is how long after it was asked for a confirmation can hold up a deadline.
	confirmationGrace = 30 * time.Minute
	outboxRecheck     = time.Minute
	// slowMail is the least delay in sending that earns players their time back,
	// unless it is most of that time.
	slowMail = 10 * time.Minute
)

func (c Clock) isHeldBack(timer engine.Timer, delays Delays) bool {
	retry := c.confirmationDue(timer, delays)
	if retry.IsZero() && slices.ContainsFunc(c.noticesOf(timer, delays), func(n Notice) bool { return n.Waiting }) {
		retry = c.Now.Add(outboxRecheck)
	}
	c.Schedule.retry = Earliest(c.Schedule.retry, retry)
	return !retry.IsZero()
}

// confirmationDue returns until when orders that came in time for a timer may yet
// be confirmed, or zero.
func (c Clock) confirmationDue(timer engine.Timer, delays Delays) time.Time {
	t := c.Match.Table
	players, inTime := timer.Waiting, func(at time.Time) bool { return !at.Before(timer.Set) && !at.After(timer.At) }
	switch isDeadline := timer.Name == engine.Deadline; {
	// A delay would show who acts in secret, or hold up a whole real-time table.
	case t.Phase.Secret, isDeadline && c.Match.Rules.RealTime:
		return time.Time{}
	case isDeadline:
		players, inTime = t.Playing(), func(at time.Time) bool { return !at.Before(t.Phase.Opened) && !c.Match.ClosedAt(at) }
	}
	for _, seat := range players {
		for _, held := range delays.Unconfirmed(seat) {
			until := held.Asked.Add(confirmationGrace)
			if !timer.At.After(c.Now) && timer.At.After(held.Asked) {
				until = timer.At.Add(confirmationGrace)
			}
			if inTime(held.Arrived) && until.After(c.Now) {
				return until
			}
		}
	}
	return time.Time{}
}

// noticesOf returns the letters that told those whom a timer waits for of it.
func (c Clock) noticesOf(timer engine.Timer, delays Delays) []Notice {
	if timer.Called || timer.At.After(c.Now) {
		return nil
	}
	waiting := timer.Waiting
	// In a secret phase, a delay must not show who has yet to act.
	if timer.Name != engine.Deadline || !c.Match.Table.Phase.Secret {
		waiting = c.Match.Table.Owing(timer)
	}
	if len(waiting) == 0 {
		return nil
	}
	return slices.DeleteFunc(delays.Notices(timer.Set), func(n Notice) bool { return !slices.Contains(waiting, n.Seat) })
}

// Postpone gives players a timer's whole length again, once, if the letter that
// told them of it took more than half of it to leave, or was rationed. It returns the new end, if it did.
func (c Clock) Postpone(timer engine.Timer, delays Delays) (ends time.Time, ok bool) {
	told, rationed := timer.Set, false
	for _, notice := range c.noticesOf(timer, delays) {
		if notice.Sent.After(told) {
			told = notice.Sent
		}
		rationed = rationed || notice.Rationed && notice.Sent.Sub(timer.Set) > TimeShown
	}
	s, t, length := &c.Schedule.s, c.Match.Table, timer.At.Sub(timer.Set)
	if !rationed && told.Sub(timer.Set) <= max(length/2, min(slowMail, length*3/4)) || s.Postponed[timer.Name].Equal(timer.Set) {
		return ends, false
	}
	if ends = told.Add(length); t.DeadlineAt != nil && timer.Name == engine.Deadline {
		ends = t.DeadlineAt.Next(told.Add(length*3/4), t.Zone)
	}
	if !ends.After(c.Now) {
		return ends, false
	}
	if s.Postponed == nil {
		s.Postponed = map[string]time.Time{}
	}
	s.Postponed[timer.Name] = timer.Set
	c.Match.Move(timer.Name, ends)
	return ends, true
}
