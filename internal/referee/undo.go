package referee

import (
	"slices"

	"umpire/engine"
)

// aboutPeople are the events that an undo never takes back.
var aboutPeople = []EventKind{Replaced, Aliased, Left, Returned, Heard, Paused, Resumed}

// PlayAgain follows a return to the position before some step, and plays the later
// events without it. If the step ended a phase, only those about people are kept,
// as the rest belong to a phase that is gone. With stopped, they leave the clock
// where it is, so that the rest can be played again at their own times.
//
// It returns the orders and the moves of the deadline that were not kept, and
// the notices of what was, which nobody is told.
func (m *Match) PlayAgain(events []Event, turned, stopped bool) (lost []Event, notices []engine.Notice) {
	for _, e := range events {
		if turned && stopped && slices.Contains(aboutPeople, e.Kind) {
			e.At, e.Announced = m.Table.Now, m.Table.Now
		}
		grammar := m.Grammar()
		kept := (!turned || slices.Contains(aboutPeople, e.Kind)) && m.Replay(e) == nil
		for i := 0; kept && e.Kind == Replaced && i < len(lost); i++ {
			if lost[i].Kind == Ordered {
				lost[i].Text = m.RespellText(grammar, lost[i].Text)
			}
		}
		if !kept && (e.Kind == Ordered || e.Kind == Moved && e.Text == engine.Deadline) {
			lost = append(lost, e)
		}
	}
	notices, m.Table.Notices = m.Table.Notices, nil
	return lost, notices
}
