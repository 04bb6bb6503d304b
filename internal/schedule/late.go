package schedule

import (
	"time"

	"umpire/engine"
	"umpire/internal/connector"
)

// This file decides when a message counts as written, and which phase it was
// meant for. By that, the referee refuses a late order: see referee/late.go.

// TimeShown is how exactly forums show times.
const TimeShown = time.Minute

// Closed reports whether the phase takes no more of the players' own orders.
func (c Clock) Closed() bool {
	return c.Match.Locked() || c.MissesDeadline(c.Now)
}

// MissesDeadline reports whether what was written at a time is too late for the
// phase as it stands, but would count after an extension.
func (c Clock) MissesDeadline(written time.Time) bool {
	return !c.Match.Rules.RealTime && c.Match.ClosedAt(written)
}

// WrittenAt returns when a message that a host enters counts as written. stated is zero if it does not say.
func (c Clock) WrittenAt(stated, entered time.Time) time.Time {
	if c.Match == nil {
		return entered
	}
	t := c.Match.Table
	if stated.IsZero() {
		// A host who enters it while the phase waits for them vouches that it came in time.
		if c.WaitsForHost() && c.MissesDeadline(entered) && !t.Timer(engine.Deadline).Called {
			return t.Ends()
		}
		return entered
	}
	if stated.Before(t.Phase.Opened) && !stated.Before(t.Phase.Opened.Truncate(TimeShown)) {
		return t.Phase.Opened
	}
	return Earliest(stated.UTC(), entered)
}

// A Reply is a message that came straight from its writer.
type Reply struct {
	Arrived time.Time
	// Answers is the stamp of the writer's own letter that it answers, or nil.
	Answers  *connector.Stamp
	FromHost bool
	// HasWritten is set if its writer has been answered in this phase.
	HasWritten bool
}

// Arrival returns when a reply counts as written, and whether its writer is taken
// not to know of the current phase.
func (c Clock) Arrival(r Reply) (written time.Time, unaware bool) {
	written = r.Arrived.UTC()
	if c.Match == nil || r.Answers == nil {
		return written, false
	}
	switch phase := c.Match.Table.Phase; {
	// The server's clock is behind ours: nobody answers a letter before it is written.
	case r.Answers.Serial == phase.Serial && written.Before(phase.Opened):
		return phase.Opened, false
	case r.Answers.Serial >= phase.Serial:
		return written, false
	case r.FromHost:
		return written, r.Answers.Prompt
	default:
		return written, r.Answers.Serial == phase.Serial-1 && c.MeantLastPhase(r)
	}
}

// justMissed is how long after a deadline every reply to that phase's letter is
// taken as meant for it.
const justMissed = time.Hour

// MeantLastPhase reports whether a reply to the last phase's letter is late, or
// only an answer to whichever letter came to hand.
func (c Clock) MeantLastPhase(r Reply) bool {
	t := c.Match.Table
	since := r.Arrived.Sub(t.Phase.Opened)
	switch {
	case since <= 0:
		return true
	case !c.Schedule.s.RanOut:
		return false
	case since < justMissed:
		return true
	}
	// A refusal must leave time to send it again.
	return !r.HasWritten && since < t.Ends().Sub(r.Arrived)
}
