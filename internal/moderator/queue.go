package moderator

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/delivery"
	"umpire/internal/journal"
	"umpire/internal/referee"
	"umpire/internal/schedule"
	"umpire/parser"
	"umpire/parser/orders"
)

// This file fills and plays the schedule's queue, in a real-time game. All orders wait there if the
// host feeds it by hand, and otherwise those that have overtaken a message that may still come.

// maxQueued bounds one player's messages in the queue.
const maxQueued = 300

// takeItsTurn plays what comes before a message in a game that runs by itself, and reports
// whether the message can follow. A host's command, or what a host enters, never waits.
func (h *handler) takeItsTurn(at time.Time) bool {
	g, k := h.g, timekeeper{h.g}
	switch queued := g.Schedule.QueueLength() > 0; {
	case h.source != nil && !h.from.IsHost():
		return !queued && k.runTimersBefore(at, h.source)
	case queued && h.from.IsHost() && !h.holdsCommand():
		return false // it may bring the message that the queue waits for
	}
	serial := g.Serial()
	k.playQueue(at)
	if h.unaware = h.unaware || g.Serial() != serial; h.source != nil {
		k.runTimersBefore(at, h.source)
	}
	return true
}

// holdsCommand overlooks an advance, which plays the queue itself once all that came with it is in.
func (h *handler) holdsCommand() bool {
	return holdsOrder(h.g.Game, h.text, func(verb string) bool { return verb != referee.VerbAdvance })
}

func (h *handler) mustQueue(st orders.Statement) bool {
	timely := []string{referee.VerbYes, referee.VerbFinal, referee.VerbUnfinal, referee.VerbCancel, referee.VerbAway, referee.VerbBack}
	match := h.g.Match
	return (h.g.Clock().Queues() || h.overtakes) && !h.fromQueue && !h.from.IsHost() && !st.Proposed &&
		(slices.Contains(timely, st.Order.Verb) || match.IsGameVerb(st.Order.Verb) && !match.IsRuling(st))
}

func (h *handler) enqueue(st orders.Statement) (string, error) {
	g := h.g
	if waiting := len(g.Schedule.Queued(h.from.Seat)); waiting >= maxQueued {
		return "", engine.Refuse("%d of your messages are still to be applied. Send this again once they have been.", waiting)
	}
	if st.Order.Verb == referee.VerbYes {
		// What a yes confirms waits in the place of its first writing.
		settled, err := g.Match.Begin(h.circumstances()).Answer(true)
		for _, p := range settled {
			plain := p.Statement().Line
			h.addToQueue(schedule.Queued{Text: plain, Written: p.Written, Relayed: p.Relayed || h.relayed})
			h.receipt.Accepted = append(h.receipt.Accepted, plain)
		}
		return "", err
	}
	if played := g.Match.Table.Now; h.written.Before(played.Truncate(schedule.TimeShown)) {
		h.note("The game has already been played through %s. This was written before then, but can only take effect after it.", g.FormatTime(played))
	}
	h.toQueue = append(h.toQueue, st.Plain())
	return st.Plain(), nil
}

func (h *handler) addToQueue(entry schedule.Queued) {
	entry.By, h.receipt.Queued, h.receipt.Overtakes = h.from.Seat, true, h.overtakes
	if h.g.Schedule.Enqueue(entry) && !h.overtakes {
		h.g.alerts.mention("Mailed orders are waiting. When the thread and your PMs are in too, send “advance through now”.")
	}
}

func (c command) advanceThrough(text string) error {
	g := c.g
	if !g.Rules.RealTime {
		return engine.Refuse("Only a real-time game advances through a time. Send “advance” to resolve %s.", g.PhaseTitle())
	}
	// By mail, "now" is when the host said it.
	through := schedule.Earliest(c.written, g.Now())
	if !strings.EqualFold(text, "now") {
		var err error
		if through, err = parser.ParseTime(text, c.zone(), through); err != nil {
			return refusal(err)
		}
	}
	if through.After(g.Now()) {
		return engine.Refuse("%s is still to come. Send “advance through now”.", g.FormatTime(through))
	}
	waiting := g.Schedule.QueueLength()
	for _, r := range (timekeeper{g}).playEntries(through) {
		for _, refused := range r.Refused {
			c.note("Not accepted from %s, %s: “%s”. %s", r.Name, g.FormatTime(r.Written), refused.Line, refused.Why)
		}
	}
	timekeeper{g}.reach(through)
	left := g.Schedule.QueueLength()
	c.remark(fmt.Sprintf("The game is played through %s. Messages applied: %d. Still waiting: %d.", g.FormatTime(through), waiting-left, left))
	return nil
}

// reach brings the game to a time up to which its queue has been played.
func (k timekeeper) reach(through time.Time) {
	k.playTimers(through)
	k.g.Match.At(through, through)
	k.g.Delivery.HurryNews() // the host is here to paste it
}

func (k timekeeper) playQueue(through time.Time) {
	for _, r := range k.playEntries(through) {
		k.g.out.TellHosts(r, engine.Prompt)
	}
}

// playEntries plays the queue up to a time. It returns the receipts that refuse
// something which a host entered, and which they may see.
func (k timekeeper) playEntries(through time.Time) (refusals []delivery.Receipt) {
	g := k.g
	for entry, ok := g.Schedule.Dequeue(through); ok && g.failure() == nil; entry, ok = g.Schedule.Dequeue(through) {
		k.reachEntry(entry)
		if !entry.Deadline.IsZero() {
			k.moveAgain(entry)
			continue
		}
		h := g.handle(message{
			from: g.Roster.Player(entry.By), text: entry.Text, written: entry.Written, via: "queue",
			relayed: entry.Relayed, post: entry.Post, plain: true, fromQueue: true,
		})
		// What was accepted has had its receipt, and will have its result.
		if len(h.receipt.Refused) > 0 || len(g.Match.Advice(entry.By)) > 0 && entry.Post == nil {
			h.answer()
		}
		if r := h.forHost(); len(r.Refused) > 0 && entry.Relayed {
			refusals = append(refusals, r)
		}
		if g.deliverInOrder(); g.Match.AllFinal() {
			g.fail(k.runOut(*g.Match.Table.Timer(engine.Deadline), g.Match.Table.Now))
		}
	}
	return refusals
}

// reachEntry runs out the timers before an entry of the queue. Where the host does not
// play the queue, players hear of it only now, and their time to answer runs from now.
func (k timekeeper) reachEntry(entry schedule.Queued) {
	g, runTimers, announced := k.g, k.playTimers, entry.At()
	if !g.Clock().Queues() {
		runTimers, announced = k.runTimers, g.Now()
	}
	// A timer of the very second goes after a message, unless it has gone before it once.
	if runTimers(entry.At().Add(-time.Second)); g.Serial() < entry.Serial {
		runTimers(entry.At())
	}
	g.Match.At(entry.At(), announced)
}

// moveAgain repeats a move of the deadline that an undo has put back in the queue.
func (k timekeeper) moveAgain(entry schedule.Queued) {
	g := k.g
	if g.Serial() != entry.Serial || g.Over() {
		g.alerts.mention("The deadline that you had set, " + g.FormatTime(entry.Deadline) + ", was for a day that has not begun again, so it no longer holds.")
		return
	}
	g.Match.Move(engine.Deadline, entry.Deadline)
	g.record(journal.Step{})
	g.publish(clockChange{Phase: g.PhaseTitle(), Ends: entry.Deadline})
}

func (k timekeeper) playTimers(through time.Time) {
	g := k.g
	for timer, ok := g.Match.Next(); ok && !timer.At.After(through) && g.failure() == nil; timer, ok = g.Match.Next() {
		k.g.fail(k.runOut(timer, timer.At))
		g.deliverInOrder()
	}
}
