package moderator

import (
	"fmt"
	"slices"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/internal/spelling"
	"umpire/internal/store"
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
func (v *visit) undo() error {
	target, later, ok := v.lastUndoable()
	if !ok || v.Forgotten {
		return engine.Refuse("There is no resolution or ruling to take back.")
	}
	v.deliver() // so that all that the step said is in the outbox
	restored, err := referee.Restore(v.rules, v.setup, v.tx.Checkpoint(v.id, target.N))
	if err != nil {
		return sentence(err)
	}
	turned := restored.Table.Phase.Serial != v.serial() || restored.Table.Over != v.over() || target.Who == ""
	dropped := replayAfterUndo(restored, later, turned)
	v.match = restored
	if !v.queues() {
		v.match.At(v.clock(), v.clock())
	}
	if turned {
		v.match.Seal()
		v.Prompted, v.PromptedFinal = v.match.Table.Ends(), v.serial()
	}
	v.record(Step{Who: v.from.Name, Title: "undoing " + target.Title, Undoes: target.N}, nil)
	v.correct(target, later, dropped, turned)
	return nil
}

// replayAfterUndo plays the later steps again, silently. It returns the orders
// that cannot be kept: after a resolution all, as their phase is gone.
func replayAfterUndo(m *referee.Match, later []Step, turned bool) map[engine.Player][]string {
	aboutPeople := []referee.EventKind{referee.Replaced, referee.Left, referee.Returned, referee.Paused, referee.Resumed}
	dropped := map[engine.Player][]string{}
	for _, step := range later {
		for _, event := range step.Events {
			keep := !turned || slices.Contains(aboutPeople, event.Kind)
			if (!keep || m.Replay(event) != nil) && event.Kind == referee.Ordered {
				dropped[event.By] = append(dropped[event.By], event.Text)
			}
		}
	}
	m.Table.Notices = nil
	return dropped
}

// correct stops what the step had not yet sent, tells the host what had gone,
// and sends a correction to those it concerns.
func (v *visit) correct(target Step, later []Step, dropped map[engine.Player][]string, turned bool) {
	void := func(delivery int) bool { return delivery == target.Delivery }
	letters := v.withdrawLetters(func(letter store.Letter) bool { return void(letter.Step) && letter.Seat != int(engine.Host) })
	isVoid := func(item pending) bool { return void(item.Delivery) }
	v.News = slices.DeleteFunc(v.News, isVoid)

	var told, stopped []string
	for _, p := range v.Players {
		p.Pending = slices.DeleteFunc(p.Pending, isVoid)
		i := slices.IndexFunc(letters, func(letter store.Letter) bool { return letter.Seat == int(p.seat) })
		switch {
		// A letter that was handed to the hosts by mail may have been pasted since.
		case i >= 0 && (letters[i].State != store.Withdrawn || letters[i].To == "" && v.Mail != nil):
			told = append(told, p.Name)
		case i >= 0:
			stopped = append(stopped, p.Name)
		}
		if i >= 0 || turned || len(dropped[p.seat]) > 0 {
			v.tell(p, correction{What: v.titleFor(target, turned), Dropped: dropped[p.seat], Sealed: turned}).brief = true
			p.KnowsOut = v.isOut(p)
		}
	}

	report := "Undone: " + target.Title + "."
	if len(told) > 0 && v.blind() {
		report += " Some players had already been told, and get a correction."
	} else if len(told) > 0 {
		report += " Already told of it, and now sent a correction: " + spelling.List(told, "and") + "."
	}
	if len(stopped) > 0 && !v.blind() {
		report += " Stopped before it was sent: the message to " + spelling.List(stopped, "and") + "."
	}
	for _, post := range v.tx.Posts(v.id) {
		if post.N > target.Posts && post.Created.Equal(target.At) && (len(later) == 0 || later[0].Delivery == target.Delivery || post.N <= later[0].Posts) {
			report += fmt.Sprintf(" Post %d, “%s”, is void.", post.N, post.Title)
			v.tx.MarkPost(v.id, post.N, true)
			turned = true
		}
	}
	if v.match.Sealed() {
		report += " " + v.phaseTitle() + " is closed to players. Mend what was wrong and send “advance”, or reopen it with “extend 12h”."
	}
	v.remark(report)
	if turned {
		v.notify(engine.Notice{Content: correction{What: v.titleFor(target, v.match.Sealed()), Sealed: v.match.Sealed()}, Public: true, Pace: engine.Quiet})
	}
}

// titleFor names an undone step to players. A ruling's words may be a secret.
func (*game) titleFor(target Step, turned bool) string {
	if turned && target.Who == "" {
		return target.Title
	}
	return "the last ruling"
}
