package moderator

import (
	"slices"
	"strings"
	"time"

	"umpire/internal/store"
)

// parentOf returns the stamp of the mail that is answered, if that was to this person.
func (c sender) parentOf(in *incoming) (stamp, bool) {
	return in.parent, in.stamped && in.parent.key == c.who.Key
}

// arrival returns when a mail counts as written, and whether its writer is taken
// not to know of the current phase.
func (c sender) arrival(in *incoming) (written time.Time, unaware bool) {
	written = in.Arrived.UTC()
	if c.match == nil {
		return written, false
	}
	phase := c.match.Table.Phase
	parent, ok := c.parentOf(in)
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

// isLateBySubject reports whether a player's reply is late, and bears the subject of
// the last phase's mail. That is all there is to go by where a provider rewrites Message-IDs.
func (c sender) isLateBySubject(in *incoming, written time.Time) bool {
	if in.stamped || c.match == nil || c.who.isHost() || !c.meantLastPhase(written) {
		return false
	}
	_, named, ok := strings.Cut(in.Subject, "["+c.cfg.ID+"] ")
	if named = strings.TrimSuffix(named, " (reminder)"); !ok || named == c.phaseTitle() {
		return false
	}
	for _, step := range slices.Backward(effective(c.journal())) {
		if phase, ok := strings.CutPrefix(step.Title, resultOf); ok {
			return phase == named
		}
	}
	return false
}

// reachPhaseOf reports whether the game is at least as far as the mail that is
// answered. After a restore it may not be, and then ends a phase that is due.
func (c sender) reachPhaseOf(in *incoming) bool {
	parent, ok := c.parentOf(in)
	if !ok || parent.serial <= c.serial() || c.match == nil {
		return true
	}
	// A letter of this store's own is from a phase that an undo has taken back.
	if slices.ContainsFunc(c.tx.Letters(c.id), func(l store.Letter) bool { return strings.EqualFold(l.MessageID, in.InReplyTo) }) {
		return true
	}
	if !c.queues() {
		c.runTimers(earliest(in.Arrived.Add(-time.Second), c.clock()))
		c.deliver()
	}
	return parent.serial <= c.serial()
}
