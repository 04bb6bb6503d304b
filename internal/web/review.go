package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"umpire/internal/moderator"
	"umpire/internal/referee"
	"umpire/internal/spelling"
	"umpire/parser"
)

// An outcome is what an entry did, or would do.
type outcome struct {
	// Reports has one for the files, one for the text, and one for each stray with an owner.
	Reports []report
	Strays  []stray
}

type report struct {
	moderator.Report
	// From is the player in whose name it was entered, if the host chose one.
	From string
}

// A stray is a message whose author is not known as a player.
type stray struct{ ID, Name, Text, Owner string }

// submit enters each part of an entry under a name of its own, so that after a
// failure half way the same entry can be sent again.
func (v *visit) submit(e entry, rehearsal bool) (o outcome, err error) {
	subs, err := v.submissions(e)
	if err != nil {
		return o, err
	}
	for i := 0; i < len(subs); i++ {
		sub := subs[i]
		sub.Rehearsal, sub.Force, sub.Once = rehearsal, e.Force, e.Once+" "+sub.Once
		made, err := v.m.Submit(v.ctx(), v.id(), sub)
		if errors.Is(err, moderator.ErrDone) {
			continue
		} else if err != nil {
			return o, err
		}
		if o.Reports = append(o.Reports, report{Report: made}); sub.As != host {
			o.Reports[len(o.Reports)-1].From = sub.As
		}
		for _, piece := range made.Pieces {
			id := digest(piece.Name + "\n" + piece.Text)
			if !piece.Unread || piece.Text == "" || slices.ContainsFunc(o.Strays, func(s stray) bool { return s.ID == id }) {
				continue
			}
			o.Strays = append(o.Strays, stray{id, piece.Name, piece.Text, e.Owners[id]})
			if owner := e.Owners[id]; owner != "" {
				subs = append(subs, moderator.Submission{As: owner, Text: piece.Text, Written: piece.Written, Once: id})
			}
		}
	}
	if len(o.Reports) == 0 {
		return o, moderator.ErrDone
	}
	return o, nil
}

func (v *visit) submissions(e entry) (subs []moderator.Submission, err error) {
	if len(e.Files) > 0 {
		subs = append(subs, moderator.Submission{As: host, Files: e.Files, Once: "files"})
	}
	if e.Text != "" {
		sub := moderator.Submission{As: cmp.Or(e.As, host), Text: e.Text, Once: "text"}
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

// enter applies an entry if the host has just seen its review, and otherwise
// shows that review.
func (v *visit) enter() error {
	e, err := readEntry(v.r)
	if err != nil {
		return err
	}
	if v.r.PostFormValue("reviewed") != e.fingerprint(v.game.PhaseTitle) {
		return v.review(e)
	}
	o, err := v.submit(e, false)
	if errors.Is(err, moderator.ErrDone) {
		return v.doneBefore()
	} else if err != nil {
		page := v.reviewOf(e, outcome{})
		page.Problem, page.Fingerprint = sentence(err), e.fingerprint(v.game.PhaseTitle)
		page.OffersForce = slices.Contains(verbsOf(e, o), referee.VerbAdvance)
		v.showAs(http.StatusConflict, "review", "That did not work", page)
		return nil
	}
	return v.done(o)
}

type reviewPage struct {
	entry
	outcome
	Problem  string
	Warnings []string
	// Action is the button's label. Fingerprint is empty if there is nothing to apply.
	Action, Fingerprint string
	// AsksAuthor is set when nothing in the text says who wrote it.
	AsksAuthor  bool
	OffersForce bool
	// Outdated is set if the entry or the phase has changed since the last review.
	Outdated bool
}

func (v *visit) review(e entry) error {
	o, err := v.submit(e, true)
	if errors.Is(err, moderator.ErrDone) {
		return v.doneBefore()
	}
	page := v.reviewOf(e, o)
	page.Outdated = v.r.PostFormValue("reviewed") != ""
	switch sealed := errors.Is(err, moderator.ErrSealed); {
	case err != nil && !sealed:
		page.Problem, page.Warnings = sentence(err), nil
	case !sealed && e.As == "" && e.Text != "" && !o.namesAuthors(e):
		page.AsksAuthor, page.Reports, page.Warnings = true, nil, nil
	case sealed || o.changesAnything():
		page.Fingerprint = e.fingerprint(v.game.PhaseTitle)
	}
	return v.show("review", "Check before it counts", page)
}

func (v *visit) reviewOf(e entry, o outcome) reviewPage {
	page := reviewPage{entry: e, outcome: o, Action: "Apply"}
	verbs := verbsOf(e, o)
	for _, verb := range verbs {
		if action, warning := v.game.stakes(verb); warning != "" {
			page.Warnings = append(page.Warnings, warning)
			if len(verbs) == 1 {
				page.Action = action
			}
		}
	}
	return page
}

// namesAuthors reports whether the entry's text held anyone's message.
func (o outcome) namesAuthors(e entry) bool {
	text := count(len(e.Files) > 0)
	return text < len(o.Reports) && len(o.Reports[text].Pieces) > 0
}

// changesAnything is true for any player's message: even one that is refused
// earns its author a receipt.
func (o outcome) changesAnything() bool {
	return slices.ContainsFunc(o.Reports, func(r report) bool {
		return r.From != "" || len(r.Accepted) > 0 || slices.ContainsFunc(r.Pieces, func(p moderator.PieceReport) bool { return !p.Unread })
	})
}

// verbsOf returns the first word of each host command that was accepted, or of
// each line if there is no report to go by.
func verbsOf(e entry, o outcome) (verbs []string) {
	var lines []string
	for _, r := range o.Reports {
		if r.From == "" {
			lines = append(lines, r.Accepted...)
		}
	}
	if len(o.Reports) == 0 && cmp.Or(e.As, host) == host {
		lines = strings.FieldsFunc(e.Text, func(r rune) bool { return r == '\n' || r == ';' })
	}
	for _, line := range lines {
		verb, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(line)), " ")
		if verb == "break" {
			verb = referee.VerbUnseal
		}
		if !slices.Contains(verbs, verb) {
			verbs = append(verbs, verb)
		}
	}
	return verbs
}

// stakes returns the button for a command that can lose something, and says what.
func (g game) stakes(verb string) (action, warning string) {
	switch verb {
	case referee.VerbStart:
		return "Start the game", "Every player is sent their opening message. A start cannot be undone."
	case referee.VerbAdvance:
		warning = "Players are told the result at once. Undo can take it back, but not what they have learnt."
		switch {
		case g.Queues:
			return "Advance", "Enter the thread and your PMs first: what is played now comes before them. " + warning
		case len(g.Owing) > 0:
			warning = fmt.Sprintf("No orders yet from %s. %s", spelling.List(g.Owing, "or"), warning)
		case g.SecretPhase:
			warning = "Some players may not have acted yet. " + warning
		}
		return "End " + g.PhaseTitle, warning
	case referee.VerbUndo:
		return "Undo", "If this takes back a resolution, the orders sent since then are dropped. The dice are not rolled again, and an undo cannot be undone."
	case referee.VerbReplace:
		return "Replace the player", "The old player's key stops working, and the newcomer is sent all of the seat's secrets."
	case referee.VerbRemove:
		return "Remove the player", "The player is out of the game. To keep the seat in play, replace them instead."
	case referee.VerbAddress:
		return "Change the address", "The old key stops working, and all of the seat's secrets go to the new address."
	case referee.VerbDiscard:
		return "Discard the message", "The held message is dropped for good, with any orders in it."
	case referee.VerbUnseal:
		return "Break the seal", "You will see every secret, and a public post says so. This cannot be undone."
	}
	return "", ""
}

type donePage struct {
	outcome
	Note  string
	Posts []post
}

func (v *visit) done(o outcome) (err error) {
	if v.game, err = loadGame(v.ctx(), v.m, v.id()); err != nil {
		return err
	}
	page := donePage{outcome: o}
	for _, r := range o.Reports {
		for _, p := range r.Posts {
			page.Posts = append(page.Posts, post{Post: p, Game: &v.game})
		}
	}
	if !o.changesAnything() {
		return v.show("done", "Nothing was done", page)
	}
	return v.show("done", "Done", page)
}

func (v *visit) doneBefore() error {
	return v.show("done", "Done already", donePage{Note: "That had been done, and was not done again."})
}
