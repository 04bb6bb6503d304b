package web

import (
	"errors"

	"umpire/internal/intake"
	"umpire/internal/moderator"
	"umpire/internal/view"
)

// doubts are the messages that wait for a person to say what they mean. They are secret.
type doubts struct {
	Asked  []view.SeatStatus
	Unread []intake.Unread
}

// Count is how many there are.
func (d doubts) Count() int { return len(d.Asked) + len(d.Unread) }

func (v *request) doubts() (d doubts, err error) {
	if !v.game.Playing() || v.game.Blind {
		return d, nil
	}
	status, err := v.m.View.Status(v.ctx(), v.id(), true)
	if err != nil {
		return d, err
	}
	for _, seat := range status.Seats {
		if seat.Question != "" {
			d.Asked = append(d.Asked, seat)
		}
	}
	d.Unread = status.Unread
	return d, nil
}

// answer settles a proposal. The page has shown all that it does, so there is no review.
func (v *request) answer() error {
	sub := moderator.Submission{As: v.r.PostFormValue("as"), Text: v.r.PostFormValue("answer"), Answering: v.r.PostFormValue("question")}
	if sub.Text != "yes" && sub.Text != "no" || sub.Answering == "" || sub.As == host {
		return errBadForm
	}
	made, err := v.m.Submit(v.ctx(), v.id(), sub)
	if errors.Is(err, moderator.ErrChanged) {
		return v.show("done", "Nothing was done", donePage{Note: "That question is no longer open."})
	} else if err != nil {
		return err
	}
	return v.done(outcome{Reports: []report{{Report: made, From: sub.As}}})
}
