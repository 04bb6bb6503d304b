package schedule

import (
	"slices"
	"time"

	"umpire/engine"
)

// In a real-time game that the host feeds by hand, orders wait in a queue. When
// the host says that all is in up to some time, they are played in the order in
// which they were written, with the timers in between, as if it had been live.
// In any other, an order waits there only until every source has been read through its time.

// A Queued is one message's orders in plain form, or a host's move of the
// deadline that an undo has put back in the queue.
type Queued struct {
	By      engine.Player `json:"by"`
	Text    string        `json:"text"`
	Written time.Time     `json:"written"`
	Relayed bool          `json:"relayed,omitempty"`
	Post    *engine.Post  `json:"post,omitempty"`
	// Played is when it took effect before an undo, and so when it does again.
	Played time.Time `json:"played,omitzero"`
	// Serial is then that of the phase that it took effect in.
	Serial int `json:"serial,omitempty"`
	// Deadline is where the deadline was moved to.
	Deadline time.Time `json:"deadline,omitzero"`
}

// At returns the moment in the game at which it is played.
func (q Queued) At() time.Time {
	if q.Played.IsZero() {
		return q.Written
	}
	return q.Played
}

// Enqueue adds to the queue. It reports whether this is the first that waits
// which the host has not entered, and so does not know of.
func (s *Schedule) Enqueue(entry Queued) (isNews bool) {
	isNews = !entry.Relayed && !slices.ContainsFunc(s.s.Queue, func(other Queued) bool { return !other.Relayed })
	s.s.Queue = append(s.s.Queue, entry)
	slices.SortStableFunc(s.s.Queue, func(a, b Queued) int { return a.At().Compare(b.At()) })
	return isNews
}

// Requeue puts what an undo has taken back before all else of its time.
func (s *Schedule) Requeue(entries []Queued) {
	s.s.Queue = slices.Concat(entries, s.s.Queue)
	slices.SortStableFunc(s.s.Queue, func(a, b Queued) int { return a.At().Compare(b.At()) })
}

// Dequeue removes and returns the first in the queue, if it is from no later than a time.
func (s *Schedule) Dequeue(through time.Time) (entry Queued, ok bool) {
	if len(s.s.Queue) == 0 || s.s.Queue[0].At().After(through) {
		return entry, false
	}
	entry, s.s.Queue = s.s.Queue[0], s.s.Queue[1:]
	return entry, true
}

// Queued returns the texts of a player's messages in the queue.
func (s *Schedule) Queued(seat engine.Player) (texts []string) {
	for _, entry := range s.s.Queue {
		if entry.By == seat {
			texts = append(texts, entry.Text)
		}
	}
	return texts
}

// QueueLength returns how many messages wait.
func (s *Schedule) QueueLength() int { return len(s.s.Queue) }

// QueueDue returns the time of the first message that waits only for the sources to be read, or zero.
func (c Clock) QueueDue() time.Time {
	if len(c.Schedule.s.Queue) == 0 || c.Queues() {
		return time.Time{}
	}
	return c.Schedule.s.Queue[0].At()
}

// Reword changes the text of all that waits, as after a replacement.
func (s *Schedule) Reword(reword func(string) string) {
	for i := range s.s.Queue {
		s.s.Queue[i].Text = reword(s.s.Queue[i].Text)
	}
}

// Forget empties the queue.
func (s *Schedule) Forget() { s.s.Queue = nil }
