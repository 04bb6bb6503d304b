package web

import (
	"cmp"
	"errors"
	"slices"

	"umpire/internal/delivery"
	"umpire/internal/moderator"
	"umpire/parser"
)

// An outcome is what an entry did, or would do.
type outcome struct {
	// Reports has one for the files, and one for the text.
	Reports []report
	Strays  []moderator.Stray
}

type report struct {
	moderator.Report
	// From is the player in whose name it was entered, if the host chose one.
	From string
}

// submit enters each part of an entry under a name of its own, so that after a
// failure half way the same entry can be sent again.
func (v *request) submit(e entry, rehearsal bool) (o outcome, err error) {
	subs, err := v.submissions(e)
	if err != nil {
		return o, err
	}
	for _, sub := range subs {
		sub.Rehearsal, sub.Warned, sub.Force, sub.Once = rehearsal, true, e.Force, e.Once+" "+sub.Once
		if sub.Owners = e.Owners; !rehearsal {
			sub.Meant, sub.Paste = e.Meant, e.Once
		}
		made, err := v.m.Submit(v.ctx(), v.id(), sub)
		if errors.Is(err, moderator.ErrDone) {
			continue
		} else if err != nil {
			return o, err
		}
		if o.Reports = append(o.Reports, report{Report: made}); sub.As != host {
			o.Reports[len(o.Reports)-1].From = sub.As
		}
		o.Strays = append(o.Strays, made.Strays...)
	}
	if len(o.Reports) == 0 {
		return o, moderator.ErrDone
	}
	return o, nil
}

func (v *request) submissions(e entry) (subs []moderator.Submission, err error) {
	if len(e.Files) > 0 {
		subs = append(subs, moderator.Submission{As: host, Files: e.Files, Once: "files"})
	}
	if e.Text != "" {
		sub := moderator.Submission{As: cmp.Or(e.As, host), Text: e.Text, Own: e.Own, Undoing: e.Undoing, Once: "text"}
		if e.Written != "" {
			if sub.Written, err = parser.ParseTime(e.Written, v.game.Zone, v.game.Now); err != nil {
				return nil, err
			}
		}
		subs = append(subs, sub)
	}
	if len(subs) == 0 {
		return nil, errors.New("there is nothing to enter; paste a message or choose a file")
	}
	return subs, nil
}

// namesAuthors reports whether the entry's text held anyone's message.
func (o outcome) namesAuthors(e entry) bool {
	text := count(len(e.Files) > 0)
	return text < len(o.Reports) && len(o.Reports[text].Pieces) > 0
}

// hasMessages reports whether any player's message or post was entered.
func (o outcome) hasMessages() bool {
	return slices.ContainsFunc(o.Reports, func(r report) bool {
		return r.From != "" || slices.ContainsFunc(r.Pieces, func(p delivery.Receipt) bool { return !p.Unread })
	})
}

// changesAnything is true for any player's message: even one that is refused
// earns its author a receipt.
func (o outcome) changesAnything() bool {
	return o.hasMessages() || slices.ContainsFunc(o.Reports, func(r report) bool { return len(r.Accepted) > 0 })
}

// Attributed returns the report's messages that have an author, the host's own
// first, if there are strays among them. The report's own text would tell the
// host to send those again, which the desk does for them.
func (r report) Attributed() []delivery.Receipt {
	if !slices.ContainsFunc(r.Pieces, isStray) {
		return nil
	}
	return append([]delivery.Receipt{{Receipt: r.Own, Notes: r.Notes}}, slices.DeleteFunc(slices.Clone(r.Pieces), isStray)...)
}

func isStray(piece delivery.Receipt) bool { return piece.Unread && piece.Text != "" }

// A proposal is an order that a player may have meant, for the host to tick.
type proposal struct{ Name, Order string }

// Proposals returns those of the whole entry.
func (o outcome) Proposals() (all []proposal) {
	for _, r := range o.Reports {
		for _, piece := range append(slices.Clone(r.Pieces), delivery.Receipt{Name: r.From, Receipt: r.Receipt}) {
			for _, order := range piece.Proposed {
				if piece.Name != "" {
					all = append(all, proposal{piece.Name, order})
				}
			}
		}
	}
	return all
}
