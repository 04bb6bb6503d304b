package moderator

import (
	"slices"
	"time"
)

// arrival returns when a mail counts as written, and whether its writer is taken
// not to know of the current phase.
func (c sender) arrival(in *incoming) (written time.Time, unaware bool) {
	written = in.Arrived.UTC()
	if c.match == nil {
		return written, false
	}
	phase := c.match.Table.Phase
	parent, ok := readStamp(in.InReplyTo)
	ok = ok && parent.key == c.who.Key
	switch {
	// The mail server's clock is behind ours: nobody answers a mail before it is written.
	case ok && parent.serial == phase.Serial && written.Before(phase.Opened):
		return phase.Opened, false
	// The same, when a rehearsal has set our clock far ahead.
	case written.Before(c.Started) && slices.Contains(in.keys, c.who.Key) && !c.who.isHost():
		return c.clock(), false
	case !ok || parent.serial >= phase.Serial:
		return written, false
	case c.who.isHost():
		return written, parent.prompt
	}
	return written, parent.serial == phase.Serial-1 && c.meantLastPhase(written)
}

// justMissed is how long after a deadline every reply to that phase's mail is
// taken as meant for it.
const justMissed = time.Hour

// meantLastPhase reports whether a reply to the last phase's mail is late, or
// only an answer to whichever mail came to hand.
func (c sender) meantLastPhase(written time.Time) bool {
	t := c.match.Table
	since := written.Sub(t.Phase.Opened)
	switch {
	case since <= 0:
		return true
	case !c.RanOut:
		return false
	case since < justMissed:
		return true
	}
	// A refusal must leave time to send it again.
	hasWritten := c.who.Answers.Count > 0
	return !hasWritten && since < t.Ends().Sub(written)
}
