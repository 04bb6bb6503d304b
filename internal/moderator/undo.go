package moderator

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/journal"
	"umpire/internal/referee"
	"umpire/internal/schedule"
	"umpire/internal/store"
)

// An undoing is a step being taken back.
type undoing struct {
	g *game
	journal.Step
	// later are the steps that stand after it, and was is the table as they left it.
	later []journal.Step
	was   *engine.Table
	// turned is set if the step ended a phase.
	turned bool
	// lost are the later orders and moves of the deadline that go with it, and
	// replayed the notices of the later steps that do not.
	lost     []referee.Event
	replayed []engine.Notice
}

// An undone is a step that was taken back, and how much went with it.
type undone struct{ Step, Lost int }

// undo goes back to before the last resolution or ruling. The dice are not
// rolled again, since each roll follows from its label.
func (c command) undo(qualifier string) error {
	g := c.g
	anyway := strings.EqualFold(qualifier, "anyway")
	if qualifier != "" && !anyway {
		return engine.Refuse("Only the last resolution or ruling can be taken back. Send “undo” by itself.")
	}
	steps := g.sinceUndoable(0)
	if len(steps) == 0 {
		return engine.Refuse("There is no resolution or ruling to take back.")
	}
	u := &undoing{g: g, Step: steps[0], later: steps[1:], was: g.Match.Table}
	if err := c.checkUndoIsFor(u.Step); err != nil {
		return err
	}
	g.deliver()
	current := g.Match
	if err := u.goBack(); err != nil {
		return refusal(err)
	}
	if dropped := u.listDropped(); len(u.dropped()) > 0 && !anyway && !c.warned {
		g.Match = current
		return engine.Refuse("Taking back %s would drop orders that were sent since, so nothing was done.%s To go on, send “undo anyway”.", u.Title, dropped)
	}
	g.undone = append(g.undone, undone{u.N, len(u.lost)})
	c.remark(u.finish(c.from.Name))
	return nil
}

// checkUndoIsFor refuses an undo whose writer cannot have meant this step.
func (c command) checkUndoIsFor(target journal.Step) error {
	g := c.g
	first, taken := "", false
	if c.source != nil {
		// After a restore the same mail is taken again, and what the host did at the desk in between is not.
		id := fmt.Sprint(store.Lasting, "undo ", c.source.ID, " ", len(c.receipt.Accepted)+len(c.receipt.Refused))
		if first, taken = g.tx.Seen(g.Key, id); !taken {
			g.tx.MarkSeen(g.Key, id, target.Title)
		}
	}
	restored := g.tx.Restored()
	switch {
	case taken && first != target.Title:
		return engine.Refuse("This was for %s, which the restored game does not have, so nothing was done. To take back %s, send “undo” again.", first, target.Title)
	case taken:
	case c.source != nil && c.source.Arrived.Before(restored.Truncate(time.Second)):
		return engine.Refuse("This was sent before the game was put back from a backup, so nothing was done. To take back %s, send “undo” again.", target.Title)
	case target.At.After(c.written):
		return engine.Refuse("This was sent before %s, so nothing was done. To take that back, send “undo” again.", target.Title)
	}
	return nil
}

// goBack changes nothing but the game's match.
func (u *undoing) goBack() error {
	g := u.g
	restored, err := referee.Restore(g.Rules, g.Setup, g.tx.Checkpoint(g.Key, u.N))
	if err != nil {
		return err
	}
	u.turned = restored.Table.Phase.Serial != g.Serial() || restored.Table.Over != g.Over() || u.Who == ""
	var events []referee.Event
	for _, step := range u.later {
		events = append(events, step.Events...)
	}
	g.Match = restored
	u.lost, u.replayed = restored.PlayAgain(events, u.turned, g.Clock().Queues())
	return nil
}

// dropped returns each player's orders that are lost. Where orders queue none
// are: they wait to be played again.
func (u *undoing) dropped() map[engine.Player][]string {
	dropped := map[engine.Player][]string{}
	for _, event := range u.lost {
		if event.Kind == referee.Ordered && !u.g.Clock().Queues() {
			dropped[event.By] = append(dropped[event.By], event.Text)
		}
	}
	return dropped
}

// finish journals the undo, tells those whom it concerns, and returns the report for the host.
func (u *undoing) finish(who string) (report string) {
	g := u.g
	reopened := false
	if g.Clock().Queues() {
		u.queueAgain()
	} else {
		u.allowAgain()
		g.Match.At(g.Now(), g.Now())
		// A battle that is open again has had no defender since it was closed.
		reopened = g.Match.RestartAnswers(func(timer engine.Timer) bool { return u.was.Timer(timer.Name) == nil })
	}
	if u.turned {
		g.Match.Lock()
		g.Clock().SetPrompted(true)
		g.Intake.BeginPhase()
	}
	g.Intake.ForgetUndated()
	g.tx.Unarchive(g.Key, u.N) // the checkpoint still has it
	g.record(journal.Step{Who: who, Title: "undoing " + u.Title, Undoes: u.N})
	report = "Undone: " + u.Title + "." + u.correctPlayers() + u.correctThread() + u.listDropped()
	if u.rewound() {
		report += " What happened since was played again without it, and a post gives the standing now."
	}
	if reopened && len(u.dropped()) > 0 {
		report += " Battles that had been settled are open again, with the same draws, so enter the lost numbers yourself before you go on."
	}
	if !g.Clock().Queues() && slices.ContainsFunc(u.lost, func(e referee.Event) bool { return e.Kind == referee.Moved }) {
		report += " The deadline that was set for " + u.was.Phase.Title + " goes with it; set it again when that opens."
	}
	if u.was.Over && !g.Over() {
		report += " The seed is out, so anyone can now work out the dice."
		g.unseal() // the end opened every secret to a blind host
	}
	if u.turned {
		report += " " + g.PhaseTitle() + " is closed to players. Mend what was wrong and send “advance”, or reopen it with “extend 12h”."
	}
	return report
}

// queueAgain puts what was lost back in the queue, each to be played at the time and on the day that it was.
func (u *undoing) queueAgain() {
	var entries []schedule.Queued
	for i, e := range u.lost {
		entry := schedule.Queued{By: e.By, Written: e.Written, Relayed: true, Post: e.Post, Played: e.At, Serial: u.was.Phase.Serial}
		switch {
		case e.Kind == referee.Moved:
			entry.Deadline = e.Until
		case i > 0 && u.lost[i-1].Kind == referee.Ordered && u.lost[i-1].Message == e.Message && u.lost[i-1].At.Equal(e.At):
			entries[len(entries)-1].Text += "\n" + e.Text
			continue
		default:
			entry.Text = e.Text
		}
		entries = append(entries, entry)
	}
	u.g.Schedule.Requeue(entries)
	for _, event := range u.Events {
		// The day was ended early, and what was written since is the next day's.
		if event.Kind == referee.Woken && u.g.Match.Table.Ends().After(event.At) {
			u.g.Match.Move(engine.Deadline, event.At)
		}
	}
}

// allowAgain keeps a PM or a post whose orders are dropped from being taken for a
// repeat when it is entered once more.
func (u *undoing) allowAgain() {
	g := u.g
	if u.turned {
		g.Intake.Void(u.N, g.Steps)
		return
	}
	isLost := func(e referee.Event) bool {
		return slices.ContainsFunc(u.lost, func(l referee.Event) bool { return l.By == e.By && l.Message == e.Message && l.Text == e.Text })
	}
	steps, err := journal.Read(g.tx, g.Key, u.N+1)
	g.fail(err)
	for _, step := range steps {
		// In real time, the orders that were kept would act a second time.
		twice := g.Rules.RealTime && slices.ContainsFunc(step.Events, func(e referee.Event) bool { return !isLost(e) })
		if slices.ContainsFunc(step.Events, isLost) && !twice {
			g.Intake.Void(step.N, step.N)
		}
	}
}
