package web

import (
	"errors"
	"net/http"
	"slices"

	"umpire/internal/journal"
	"umpire/internal/moderator"
	"umpire/internal/spelling"
	"umpire/internal/view"
	"umpire/templates"
)

// A phasePage is all of the phase in one view.
type phasePage struct {
	Players []playerInPhase
	// Missing are those who owe orders.
	Missing []string
	// Result is the rehearsal of the phase's end.
	Result   moderator.Report
	Standing []string
	// LastPaste names the paste that can be taken back, if any can.
	LastPaste string
}

type playerInPhase struct {
	view.SeatStatus
	Messages []journal.Step
	Orders   []string
}

func (v *request) phase() error {
	if !v.game.Playing() {
		return v.desk.redirect(v.w, v.r, "games", v.id())
	}
	status, err := v.m.View.Status(v.ctx(), v.id(), true)
	if err != nil {
		return err
	}
	steps, err := v.m.View.History(v.ctx(), v.id())
	if err != nil {
		return err
	}
	page := phasePage{Missing: status.Owing, Standing: templates.Post(v.game.Standing, v.game.Config.Forum)}
	steps = sinceLastPhase(journal.Effective(steps))
	for _, seat := range status.Seats {
		own := slices.DeleteFunc(slices.Clone(steps), func(s journal.Step) bool { return s.Who != seat.Name || s.Received == "" })
		if !seat.Out || len(own) > 0 {
			page.Players = append(page.Players, playerInPhase{seat, own, status.Orders[seat.Name]})
		}
	}
	ending := "advance " + v.game.PhaseTitle
	if v.game.Queues && v.game.Queued > 0 {
		ending = "advance through now"
	}
	if page.Result, err = v.m.Submit(v.ctx(), v.id(), moderator.Submission{As: host, Text: ending, Rehearsal: true}); err != nil {
		return err
	}
	if page.LastPaste, err = v.m.LastPaste(v.ctx(), v.id()); err != nil {
		return err
	}
	return v.show("phase", "This phase", page)
}

func sinceLastPhase(steps []journal.Step) []journal.Step {
	for i, step := range slices.Backward(steps) {
		if step.State != nil {
			return steps[i+1:]
		}
	}
	return steps
}

func (v *request) takeBack() error {
	err := v.m.TakeBack(v.ctx(), v.id(), v.r.PostFormValue("paste"))
	if errors.Is(err, moderator.ErrTooLate) {
		v.showAs(http.StatusConflict, "done", "Nothing was done", donePage{Note: spelling.Sentence(err)})
		return nil
	} else if err != nil {
		return err
	}
	if v.game, err = loadGame(v.ctx(), v.m, v.id()); err != nil {
		return err
	}
	return v.show("done", "Taken back", donePage{Note: "The game is as it was before that paste. Anyone who had been told of it gets a correction."})
}
