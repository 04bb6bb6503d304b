package referee

import (
	"time"

	"umpire/engine"
)

// At sets the clock for what follows: now is the moment in the game, and
// announced is when players can first hear of it. Time never runs backwards.
func (m *Match) At(now, announced time.Time) {
	t := m.Table
	if now = now.UTC().Truncate(time.Second); now.After(t.Now) {
		t.Now = now
	}
	t.Announced = t.Now
	if announced = announced.UTC().Truncate(time.Second); announced.After(t.Now) {
		t.Announced = announced
	}
}

// Open starts the game.
func (m *Match) Open() {
	_ = m.guard(func() error { // see Fault
		m.log(Event{Kind: Opened, By: engine.Nobody})
		m.Game.Open(m.Table)
		m.knownLanguage, m.grammar = nil, nil
		return nil
	})
}

// Next returns the timer that runs out first. There is none while paused.
func (m *Match) Next() (next engine.Timer, ok bool) {
	if m.Paused() {
		return next, false
	}
	for _, timer := range m.Table.Timers {
		if !ok || timer.At.Before(next.At) || timer.At.Equal(next.At) && timer.Name == engine.Deadline {
			next, ok = timer, true
		}
	}
	return next, ok
}

// Wake runs a timer out now, due or not. One that waits for players whom a lock
// keeps from answering is put behind the deadline instead.
func (m *Match) Wake(timer string) {
	_ = m.guard(func() error { m.wake(timer); return nil }) // see Fault
}

func (m *Match) wake(timer string) {
	t := m.Table
	m.log(Event{Kind: Woken, By: engine.Nobody, Text: timer})
	if due := t.Timer(timer); m.state.Locked && due != nil && AwaitsAnswer(*due) && due.At.Before(t.Ends()) {
		due.Set, due.At = due.Set.Add(t.Ends().Sub(due.At)), t.Ends()
		return
	}
	before := t.Phase
	if timer == engine.Deadline {
		m.countMissed()
	}
	t.StopTimer(timer)
	m.Game.Wake(t, timer)
	m.afterTurn(before)
}

// missedToReport is how many missed phases make it time to think of a replacement.
const missedToReport = 2

func (m *Match) countMissed() {
	t := m.Table
	if len(t.Phase.Needs) == 0 || t.Phase.Secret {
		return
	}
	for _, p := range m.Owing() {
		if m.state.Missed == nil {
			m.state.Missed = map[engine.Player]int{}
		}
		if m.state.Missed[p]++; m.state.Missed[p]%missedToReport == 0 {
			t.Tell(absence{t.Name(p), m.state.Missed[p]}, engine.Host)
		}
	}
}

type absence struct {
	Name   string
	Missed int
}

func (absence) Template() string { return "play/absence" }

// Pause stops every timer.
func (m *Match) Pause() {
	m.log(Event{Kind: Paused, By: engine.Host})
	m.state.PausedAt = m.Table.Now
}

// Resume starts the timers again, each with the time that it had left.
func (m *Match) Resume() {
	m.log(Event{Kind: Resumed, By: engine.Host})
	t := m.Table
	for i := range t.Timers {
		timer := &t.Timers[i]
		stopped := m.state.PausedAt
		if timer.Set.After(stopped) {
			stopped = timer.Set
		}
		// A deadline that had passed before the pause stays passed.
		if lost := t.Now.Sub(stopped); lost > 0 && timer.At.After(stopped) {
			timer.Set, timer.At = timer.Set.Add(lost), timer.At.Add(lost)
		}
	}
	m.state.PausedAt = time.Time{}
}

// Move sets a running timer to a new time. Moving the deadline unlocks the phase.
func (m *Match) Move(name string, to time.Time) {
	to = to.UTC().Truncate(time.Second)
	m.log(Event{Kind: Moved, By: engine.Host, Text: name, Until: to})
	timer := m.Table.Timer(name)
	timer.At, timer.Called = to, false
	if name == engine.Deadline {
		m.state.Locked = false
		// The host wants the time used, so a table that was all final goes on.
		if m.AllFinal() {
			for p := range m.Table.Seats {
				m.Table.Seats[p].Final = false
			}
		}
	}
}

// AwaitsAnswer reports whether a timer is the time that some players have to
// answer, such as a battle's, rather than the whole phase's.
func AwaitsAnswer(timer engine.Timer) bool {
	return timer.Name != engine.Deadline && len(timer.Waiting) > 0
}

// Restart gives a running timer its whole length again.
func (m *Match) Restart(name string) {
	m.log(Event{Kind: Restarted, By: engine.Host, Text: name})
	timer := m.Table.Timer(name)
	timer.Set, timer.At = m.Table.Announced, m.Table.Announced.Add(timer.At.Sub(timer.Set))
}

// RestartAnswers restarts those of the timers that wait for an answer which are
// wanted, and reports whether there are any.
func (m *Match) RestartAnswers(wanted func(engine.Timer) bool) (restarted bool) {
	for _, timer := range m.Table.Timers {
		if AwaitsAnswer(timer) && wanted(timer) {
			m.Restart(timer.Name)
			restarted = true
		}
	}
	return restarted
}

// Lock closes the phase to players until its deadline is moved, and leaves it
// to the host to end.
func (m *Match) Lock() {
	m.log(Event{Kind: Locked, By: engine.Host})
	m.state.Locked = true
}
