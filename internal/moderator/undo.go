package moderator

import (
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/referee"
)

// lastUndoable returns the last resolution or ruling that stands, and the steps after it.
func (g *game) lastUndoable() (target Step, later []Step, ok bool) {
	steps := effective(g.journal())
	for i, step := range slices.Backward(steps) {
		if step.Undoable {
			return step, steps[i+1:], true
		}
	}
	return target, nil, false
}

// undo goes back to before the last resolution or ruling. The dice are not
// rolled again, since each roll follows from its label.
func (v *visit) undo(qualifier string) error {
	anyway := strings.EqualFold(qualifier, "anyway")
	if qualifier != "" && !anyway {
		return engine.Refuse("Only the last resolution or ruling can be taken back. Send “undo” by itself.")
	}
	target, later, ok := v.lastUndoable()
	if !ok {
		return engine.Refuse("There is no resolution or ruling to take back.")
	}
	if target.At.After(v.written) {
		return engine.Refuse("This was sent before %s, so nothing was done. To take that back, send “undo” again.", target.Title)
	}
	v.deliver()
	restored, err := referee.Restore(v.rules, v.setup, v.tx.Checkpoint(v.id, target.N))
	if err != nil {
		return refusal(err)
	}
	turned := restored.Table.Phase.Serial != v.serial() || restored.Table.Over != v.over() || target.Who == ""
	ended, was := v.over(), v.match
	lost := replayAfterUndo(restored, later, turned)
	v.match = restored
	dropped := v.settleLost(lost)
	if len(dropped) > 0 && !anyway && v.asksFirst {
		v.match = was
		return engine.Refuse("Taking back %s would drop orders that were sent since, so nothing was done.%s To go on, send “undo anyway”.",
			target.Title, v.listDropped(undoing{dropped: dropped}))
	}
	v.made.undone = append(v.made.undone, undone{Step: target.N, Lost: len(lost)})
	v.allowAgain(target, lost, turned)
	reopened := v.resetClocks(target, was.Table)
	if turned {
		v.match.Seal()
		v.Prompted, v.PromptedFinal = v.match.Table.Ends(), v.serial()
	}
	v.record(Step{Who: v.from.Name, Title: "undoing " + target.Title, Undoes: target.N}, nil)
	// In a real-time game, what has happened since may now have gone another way.
	rewound := v.rules.RealTime && slices.ContainsFunc(later, func(step Step) bool { return len(step.Events) > 0 })
	u := undoing{target, turned, rewound, dropped}
	report := "Undone: " + target.Title + "." + v.correctPlayers(u) + v.correctThread(u, later) + v.listDropped(u)
	if reopened && len(dropped) > 0 {
		report += " Battles that had been settled are open again, with the same draws, so enter the lost numbers yourself before you go on."
	}
	if ended && !v.over() {
		report += " The seed is out, so anyone can now work out the dice."
		v.unseal() // the end opened every secret to a blind host
	}
	if turned {
		report += " " + v.phaseTitle() + " is closed to players. Mend what was wrong and send “advance”, or reopen it with “extend 12h”."
	}
	v.remark(report)
	return nil
}

// replayAfterUndo plays the later steps again, silently. It returns the orders
// that cannot be kept: after a resolution all, as their phase is gone.
func replayAfterUndo(m *referee.Match, later []Step, turned bool) (lost []referee.Event) {
	aboutPeople := []referee.EventKind{referee.Replaced, referee.Aliased, referee.Left, referee.Returned, referee.Paused, referee.Resumed}
	for _, step := range later {
		for _, event := range step.Events {
			keep, grammar := !turned || slices.Contains(aboutPeople, event.Kind), m.Grammar()
			if (!keep || m.Replay(event) != nil) && event.Kind == referee.Ordered {
				lost = append(lost, event)
			}
			if event.Kind != referee.Replaced {
				continue
			}
			for i := range lost {
				lost[i].Text = respell(m, grammar, lost[i].Text)
			}
		}
	}
	m.Table.Notices = nil
	return lost
}

// settleLost returns each player's orders that an undo drops. Where orders
// queue, none are: they wait to be played again.
func (g *game) settleLost(events []referee.Event) map[engine.Player][]string {
	dropped := map[engine.Player][]string{}
	for i, event := range events {
		switch {
		case !g.queues():
			dropped[event.By] = append(dropped[event.By], event.Text)
		case i == 0 || events[i-1].Message != event.Message:
			entry := queued{By: event.By, Written: event.Written, Relayed: true, Post: event.Post}
			for _, same := range events[i:] {
				if same.Message == event.Message {
					entry.Text += same.Text + "\n"
				}
			}
			entry.Text = strings.TrimSpace(entry.Text)
			g.addToQueue(entry)
		}
	}
	return dropped
}

// allowAgain keeps a PM or a post whose orders an undo drops from being taken for
// a repeat when it is entered once more.
func (g *game) allowAgain(target Step, lost []referee.Event, turned bool) {
	if g.queues() {
		return
	} else if turned {
		g.Voided = append(g.Voided, stretch{target.N, g.Steps})
		return
	}
	isLost := func(e referee.Event) bool {
		return slices.ContainsFunc(lost, func(l referee.Event) bool { return l.By == e.By && l.Message == e.Message && l.Text == e.Text })
	}
	for _, step := range g.journal()[target.N:] {
		// In real time, the orders that were kept would act a second time.
		twice := g.rules.RealTime && slices.ContainsFunc(step.Events, func(e referee.Event) bool { return !isLost(e) })
		if slices.ContainsFunc(step.Events, isLost) && !twice {
			g.Voided = append(g.Voided, stretch{step.N, step.N})
		}
	}
}

// resetClocks sets the timers of a match that an undo has restored, and reports
// whether any runs that had stopped. was is the table from before the undo.
func (g *game) resetClocks(target Step, was *engine.Table) (reopened bool) {
	if !g.queues() {
		g.match.At(g.clock(), g.clock())
		// A battle that is open again has had no defender since it was closed.
		return g.restartTimers(func(timer engine.Timer) bool { return was.Timer(timer.Name) == nil })
	}
	for _, event := range target.Events {
		// The day was ended early, and what was written since is the next day's.
		if event.Kind == referee.Woken && g.match.Table.Ends().After(event.At) {
			g.match.Move(engine.Deadline, event.At)
		}
	}
	return false
}

// restartAfterSeal gives their time again to those whom a seal kept from
// answering, and reports whether there are any. Orders that queue are played by
// when they were written, so there nobody was kept from anything.
func (g *game) restartAfterSeal() bool {
	return g.match.Sealed() && !g.queues() && g.restartTimers(func(engine.Timer) bool { return true })
}

func (g *game) restartTimers(wanted func(engine.Timer) bool) (restarted bool) {
	for _, timer := range g.match.Table.Timers {
		if referee.AwaitsAnswer(timer) && wanted(timer) {
			g.match.Restart(timer.Name)
			restarted = true
		}
	}
	return restarted
}
