// Package schedule says what is due in a game and when: deadlines, reminders and
// prompts, what holds them back, what counts as late, and in a real-time game that
// the host feeds by hand, the orders that wait to be played. It decides, and the
// moderator acts. It knows nothing of mail or of wording.
package schedule

import (
	"cmp"
	"slices"
	"time"

	"github.com/goccy/go-json"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/referee"
)

// A Schedule is what one game remembers of its times, beside the match's timers.
type Schedule struct {
	s stored
	// ticked is the time up to which timers were last run, and retry is when to look
	// again at one that was due then and had to wait.
	ticked, retry time.Time
}

type stored struct {
	// Prompted is the deadline, and PromptedFinal the phase, of which the hosts
	// have been told that it waits for them.
	Prompted      time.Time `json:"prompted,omitzero"`
	PromptedFinal int       `json:"prompted_final,omitempty"`
	// RanOut is set if the last phase ended at its deadline rather than early.
	RanOut bool `json:"ran_out,omitempty"`
	// Postponed says when each timer that was put off for slow mail had been set.
	Postponed map[string]time.Time `json:"postponed,omitempty"`
	Queue     []Queued             `json:"queue,omitempty"`
}

// MarshalJSON implements [json.Marshaler].
func (s *Schedule) MarshalJSON() ([]byte, error) { return json.Marshal(&s.s) }

// UnmarshalJSON implements [json.Unmarshaler].
func (s *Schedule) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &s.s) }

// Tick begins a look at all that is due up to a time. With zero it only forgets
// the last look, since what a timer waited for may have come.
func (s *Schedule) Tick(through time.Time) { s.ticked, s.retry = through, time.Time{} }

// Through says how far each source has been read. One that is missing is out of reach.
type Through map[connector.Venue]time.Time

// Of returns the time up to which a game with these sources has all its messages.
func (t Through) Of(sources []connector.Venue, now time.Time) (through time.Time, ok bool) {
	through = now
	for _, source := range sources {
		at, ok := t[source]
		if !ok {
			return time.Time{}, false
		}
		through = Earliest(through, at)
	}
	return through, true
}

// Earliest ignores zero times.
func Earliest(times ...time.Time) (first time.Time) {
	for _, at := range times {
		if first.IsZero() || !at.IsZero() && at.Before(first) {
			first = at
		}
	}
	return first
}

// A Clock is the schedule of a match that has started, at one moment.
type Clock struct {
	Schedule *Schedule
	Match    *referee.Match
	// Now is the time, or the game's own if that is later.
	Now time.Time
	// Confirms is set if deadlines wait for the host.
	Confirms bool
	// ReadsThread is set if umpire reads the game's thread by itself, so that no phase waits for an import.
	ReadsThread bool
}

// WaitsForHost reports whether this phase's deadline is the host's to call.
func (c Clock) WaitsForHost() bool {
	return c.Confirms || c.Match.Table.Phase.Confirm && !c.ReadsThread || c.Match.Locked()
}

// NeedsHost reports whether the phase would have ended by now, if it did not wait for the host.
func (c Clock) NeedsHost() bool {
	ends := c.Match.Table.Ends()
	return !ends.IsZero() && c.WaitsForHost() && !c.Match.Paused() && (!ends.After(c.Now) || c.Match.Locked() || c.Match.AllFinal())
}

// Queues reports whether orders wait for the host's "advance through".
func (c Clock) Queues() bool {
	return c.Match != nil && c.Confirms && c.Match.Rules.RealTime && !c.Match.Table.Over
}

// timers returns the running timers in the order in which they run out.
func (c Clock) timers() []engine.Timer {
	if c.Match.Paused() {
		return nil
	}
	rank := func(timer engine.Timer) int {
		if timer.Name == engine.Deadline {
			return 0
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(c.Match.Table.Timers), func(a, b engine.Timer) int {
		return cmp.Or(a.At.Compare(b.At), cmp.Compare(rank(a), rank(b)))
	})
}

// NextDue returns the first timer that may run out, up to a time. The deadline of
// a phase in which all are final is due at once.
func (c Clock) NextDue(until time.Time, delays Delays) (engine.Timer, bool) {
	for _, timer := range c.timers() {
		isDeadline := timer.Name == engine.Deadline
		switch {
		case timer.At.After(until) && (!isDeadline || !c.Match.AllFinal()):
		case isDeadline && (c.WaitsForHost() || c.isHeldBack(timer, delays)):
			// What comes after a deadline cannot happen before it.
			return timer, false
		case isDeadline || !c.isHeldBack(timer, delays):
			return timer, true
		}
	}
	return engine.Timer{}, false
}

// RunsOut notes that a timer runs out, of which players first hear at announced.
// It returns the moment in the game at which that happens.
func (c Clock) RunsOut(timer engine.Timer, announced time.Time) time.Time {
	delete(c.Schedule.s.Postponed, timer.Name)
	if timer.Name == engine.Deadline {
		c.Schedule.s.RanOut = !timer.At.After(announced)
	}
	if c.Match.Rules.RealTime {
		return Earliest(timer.At, announced)
	}
	return announced
}

// Wake returns when the match next needs a tick, or zero.
func (c Clock) Wake(reminders []Reminder) time.Time {
	if c.Match.Table.Over {
		return time.Time{}
	}
	next := Earliest(c.promptDue(), c.Schedule.retry, c.timerWake(), c.QueueDue())
	for _, timer := range c.timers() {
		next = Earliest(next, c.nextReminder(timer, reminders))
	}
	return next
}

func (c Clock) timerWake() time.Time {
	if c.Queues() {
		return time.Time{}
	}
	if c.Match.AllFinal() && !c.WaitsForHost() && c.Schedule.retry.IsZero() {
		return AtOnce
	}
	for _, timer := range c.timers() {
		waiting := !timer.At.After(c.Schedule.ticked)
		if timer.Name == engine.Deadline && (c.WaitsForHost() || waiting) {
			break
		}
		if !waiting {
			return timer.At
		}
	}
	return time.Time{}
}

// AtOnce is the time of what is due whatever the clock says.
var AtOnce = time.Unix(1, 0)

// CheckDeadline says why the deadline cannot be moved to a time.
func (c Clock) CheckDeadline(ends time.Time) error {
	t := c.Match.Table
	switch {
	case t.Ends().IsZero():
		return engine.Refuse("There is no deadline to move.")
	case c.Match.Paused():
		return engine.Refuse("The game is paused. Send “resume” first, on the line above this one.")
	// Times are shown without their year, so nobody would notice a wrong one.
	case ends.After(c.Now.AddDate(0, 6, 0)):
		return engine.Refuse("%s is over six months away. Check it, or for a long break send “pause”.", ends.In(t.Zone).Format("2 January 2006"))
	case !ends.After(c.Now) && !c.Queues() || !ends.After(t.Now):
		return engine.Refuse("%s has passed. To end the phase now, send “advance”.", FormatTime(ends, t.Zone))
	}
	return nil
}

// FormatTime writes a time as sentences to players and hosts give it.
func FormatTime(at time.Time, zone *time.Location) string {
	return at.In(zone).Format("Mon 2 Jan, 15:04 MST")
}
