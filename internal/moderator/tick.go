package moderator

import (
	"cmp"
	"context"
	"slices"
	"time"

	"umpire/engine"
)

// Tick does all that is due: starts, deadlines, reminders and digests. No timer
// later than drained runs out, which is a time up to which all mail has been taken.
func (m *Moderator) Tick(ctx context.Context, drained time.Time) error {
	var due []string
	if err := m.view(ctx, func(s *session) error { due = s.tx.Due(s.now); return nil }); err != nil {
		return err
	}
	return m.eachGame(ctx, due, func(g *game) { g.tick(drained) })
}

// NextWake returns when Tick next has work, or the zero time.
func (m *Moderator) NextWake(ctx context.Context) (next time.Time, err error) {
	err = m.view(ctx, func(s *session) error { next = s.tx.NextWake(); return nil })
	return next, err
}

func (g *game) tick(drained time.Time) {
	g.dirty, g.ticked = true, drained
	if g.match == nil {
		g.tickLobby()
	} else if !g.over() {
		if !g.queues() {
			g.playQueue(drained) // left from when the host confirmed everything
			g.runTimers(drained)
		}
		g.promptHosts(drained)
		g.remind()
	}
	g.deliver()
}

// catchUp resolves what has fallen due in a game that has no inbox to wait for,
// and reports whether a phase turned.
func (g *game) catchUp() bool {
	if g.Mail != nil && g.Mail.IMAP != nil || g.match == nil && !g.startIsDue() {
		return false
	}
	g.ticked, g.retry = zeroTime, zeroTime // what a timer waited for may have come since
	if wake := g.wake(); wake.IsZero() || wake.After(g.clock()) {
		return false
	}
	before := g.serial()
	g.tick(g.clock())
	return before > 0 && g.serial() != before
}

// waitsForHost reports whether the deadline is the host's to call.
func (g *game) waitsForHost() bool {
	return g.cfg.Confirm || g.setup.Settings.Confirm || g.match.Table.Phase.Confirm || g.match.Sealed()
}

// queues reports whether orders wait for the host's "advance through".
func (g *game) queues() bool {
	return g.match != nil && !g.over() && g.rules.RealTime && (g.cfg.Confirm || g.setup.Settings.Confirm)
}

// timers returns the running timers in the order in which they run out.
func (g *game) timers() []engine.Timer {
	if g.match.Paused() {
		return nil
	}
	rank := func(timer engine.Timer) int {
		if timer.Name == engine.Deadline {
			return 0
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(g.match.Table.Timers), func(a, b engine.Timer) int {
		return cmp.Or(a.At.Compare(b.At), cmp.Compare(rank(a), rank(b)))
	})
}

// runTimers runs out each timer up to a time, and ends a phase in which all are final.
func (g *game) runTimers(until time.Time) {
	for g.err == nil {
		timer, ok := g.nextDue(until)
		if !ok {
			return
		}
		if !g.postpone(timer) {
			g.runOut(timer, g.clock())
		}
	}
}

func (g *game) nextDue(until time.Time) (engine.Timer, bool) {
	for _, timer := range g.timers() {
		isDeadline := timer.Name == engine.Deadline
		switch {
		case timer.At.After(until) && (!isDeadline || !g.match.AllFinal()):
		case isDeadline && (g.waitsForHost() || g.awaitsConfirmation(timer) || g.awaitsOutbox(timer)):
			// What comes after a deadline cannot happen before it.
			return timer, false
		case !g.awaitsConfirmation(timer) && !g.awaitsOutbox(timer):
			return timer, true
		}
	}
	return engine.Timer{}, false
}

// resultOf begins the title of a step that ends a phase.
const resultOf = "the result of "

// runOut wakes the game for a timer, of which players first hear at announced.
func (g *game) runOut(timer engine.Timer, announced time.Time) {
	at := announced
	if g.rules.RealTime {
		at = earliest(timer.At, announced)
	}
	delete(g.Postponed, timer.Name)
	if timer.Name != engine.Deadline {
		g.match.At(at, announced)
		g.match.Wake(timer.Name)
		g.record(Step{}, nil)
		return
	}
	g.RanOut = !timer.At.After(announced)
	g.log.Info("resolving", "game", g.id, "phase", g.phaseTitle())
	g.fail(g.undoable(Step{Title: resultOf + g.phaseTitle()}, func() error {
		g.match.At(at, announced)
		g.match.Wake(engine.Deadline)
		return nil
	}))
}

// promptHosts tells the hosts, once, that the phase is theirs to end.
func (g *game) promptHosts(drained time.Time) {
	due := g.promptDue()
	if due.IsZero() || due.After(drained) && !g.match.AllFinal() {
		return
	}
	content := prompt{Phase: g.phaseTitle(), RealTime: g.queues(), Hidden: g.blind()}
	if ends := g.match.Table.Ends(); !ends.After(drained) {
		g.Prompted = ends
	} else {
		content.AllFinal = true
	}
	if g.match.AllFinal() {
		g.PromptedFinal = g.serial()
	}
	if !content.Hidden && !content.RealTime {
		content.Missing = g.match.Table.Names(g.match.Owing())
	}
	for _, p := range g.Players {
		if !content.Hidden && g.question(p.seat) != "" {
			content.Asked = append(content.Asked, p.Name+": "+g.question(p.seat))
		}
	}
	for _, host := range g.Hosts {
		parcel := g.tell(host, content)
		parcel.prompt, parcel.subject = true, g.phaseTitle()+" waits for you"
	}
}

func (g *game) promptDue() time.Time {
	ends := g.match.Table.Ends()
	switch {
	case !g.waitsForHost() || g.match.Paused() || g.Prompted.Equal(ends):
		return zeroTime
	case g.match.AllFinal() && g.PromptedFinal != g.serial():
		return earliest(ends, g.now)
	}
	return ends
}

// wake returns when the game next needs a tick, or zero.
func (g *game) wake() time.Time {
	next := g.newsDue()
	for _, p := range g.everyone() {
		next = earliest(next, p.DigestDue)
	}
	switch {
	case g.match == nil:
		return earliest(next, g.lobbyWake())
	case g.over():
		return next
	}
	next = earliest(next, g.promptDue(), g.retry)
	if len(g.Queue) > 0 && !g.queues() {
		next = earliest(next, g.clock())
	}
	for _, timer := range g.timers() {
		next = earliest(next, g.nextReminder(timer))
	}
	return earliest(next, g.timerWake())
}

func (g *game) timerWake() time.Time {
	if g.queues() {
		return zeroTime
	}
	if g.match.AllFinal() && !g.waitsForHost() && g.retry.IsZero() {
		return g.now
	}
	for _, timer := range g.timers() {
		waiting := !timer.At.After(g.ticked)
		if timer.Name == engine.Deadline && (g.waitsForHost() || waiting) {
			break
		}
		if !waiting {
			return timer.At
		}
	}
	return zeroTime
}
