package schedule

import (
	"slices"
	"time"

	"umpire/engine"
)

// A Reminder says how long before a timer of some length its players are reminded.
type Reminder interface {
	Before(length time.Duration) time.Duration
}

// nextReminder returns the first of a timer's reminders that has not been
// given, or zero. It is due from then on, so downtime does not lose it.
func (c Clock) nextReminder(timer engine.Timer, reminders []Reminder) (next time.Time) {
	if len(timer.Waiting) == 0 || c.Match.Locked() || !timer.At.After(c.Now) {
		return next
	}
	for _, r := range reminders {
		at := timer.At.Add(-r.Before(timer.At.Sub(timer.Set))).Truncate(time.Second)
		if at.After(timer.Set) && at.After(timer.Reminded) {
			next = Earliest(next, at)
		}
	}
	return next
}

// A Due is a player who is to be reminded of a timer.
type Due struct {
	Seat  engine.Player
	Timer engine.Timer
}

// TakeReminders returns those who owe orders or an answer, each once however many
// reminders are overdue, and counts them as reminded.
func (c Clock) TakeReminders(reminders []Reminder) (due []Due) {
	t := c.Match.Table
	for _, timer := range c.timers() {
		if at := c.nextReminder(timer, reminders); at.IsZero() || at.After(c.Now) {
			continue
		}
		t.Timer(timer.Name).Reminded = c.Now
		owing := t.Owing(timer)
		for _, seat := range t.Playing() {
			owes := slices.Contains(owing, seat) && len(c.Schedule.Queued(seat)) == 0
			asked := timer.Name == engine.Deadline && len(c.Match.Proposals(seat)) > 0
			if (owes || asked) && !slices.ContainsFunc(due, func(d Due) bool { return d.Seat == seat }) {
				due = append(due, Due{seat, timer})
			}
		}
	}
	return due
}

func (c Clock) promptDue() time.Time {
	ends := c.Match.Table.Ends()
	switch {
	case !c.WaitsForHost() || c.Match.Paused() || c.Schedule.s.Prompted.Equal(ends):
		return time.Time{}
	case c.Match.AllFinal() && c.Schedule.s.PromptedFinal != c.Match.Table.Phase.Serial:
		return AtOnce
	}
	return ends
}

// TakePrompt reports, once, that the hosts are to be told that the phase is theirs
// to end, and whether that is before its deadline.
func (c Clock) TakePrompt(through time.Time) (due, early bool) {
	if at := c.promptDue(); at.IsZero() || at.After(through) {
		return false, false
	}
	t := c.Match.Table
	if early = t.Ends().After(through); !early {
		c.Schedule.s.Prompted = t.Ends()
	}
	if c.Match.AllFinal() {
		c.Schedule.s.PromptedFinal = t.Phase.Serial
	}
	return true, early
}

// SetPrompted says whether the hosts know that the phase waits for them.
func (c Clock) SetPrompted(known bool) {
	s := &c.Schedule.s
	if s.Prompted, s.PromptedFinal = (time.Time{}), 0; known {
		s.Prompted, s.PromptedFinal = c.Match.Table.Ends(), c.Match.Table.Phase.Serial
	}
}
