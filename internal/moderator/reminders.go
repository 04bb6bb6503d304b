package moderator

import (
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/store"
)

// nextReminder returns the first of a timer's reminders that has not been
// given, or zero. It is due from then on, so downtime does not lose it.
func (g *game) nextReminder(timer engine.Timer) (next time.Time) {
	if len(timer.Waiting) == 0 || g.match.Sealed() || !timer.At.After(g.clock()) {
		return next
	}
	for _, r := range g.cfg.Reminders {
		at := timer.At.Add(-r.Before(timer.At.Sub(timer.Set))).Truncate(time.Second)
		if at.After(timer.Set) && at.After(timer.Reminded) {
			next = earliest(next, at)
		}
	}
	return next
}

// remind gives those who owe orders one reminder, however many are overdue.
func (g *game) remind() {
	var reminded []engine.Player
	for _, timer := range g.timers() {
		if due := g.nextReminder(timer); due.IsZero() || due.After(g.clock()) {
			continue
		}
		g.match.Table.Timer(timer.Name).Reminded = g.clock()
		content := reminder{Ends: timer.At, Left: timer.At.Sub(g.clock()).Round(time.Minute)}
		if timer.Name == engine.Deadline {
			content.Phase = g.phaseTitle()
		}
		owing := g.match.Table.Owing(timer)
		for _, p := range g.Players {
			seat := p.seat
			content.Proposed, _ = g.match.Proposed(seat)
			wanted := slices.Contains(owing, seat) && !g.hasQueued(seat) || timer.Name == engine.Deadline && len(content.Proposed) > 0
			if wanted && g.mails(p) && !slices.Contains(reminded, seat) {
				parcel := g.parcel(p, store.Reminder)
				parcel.notices, parcel.brief = append(parcel.notices, content), true
				reminded = append(reminded, seat)
			}
		}
	}
}
