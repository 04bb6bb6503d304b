package web

import (
	"crypto/rand"
	"errors"
	"net/http"
	"slices"

	"umpire/internal/moderator"
	"umpire/internal/referee"
	"umpire/internal/spelling"
	"umpire/internal/view"
)

// enter applies an entry if the host has just seen its review, and otherwise
// shows that review.
func (v *request) enter() error {
	e, err := readEntry(v.r)
	if err != nil {
		return err
	}
	l := lesson{Author: tidy(v.r.PostFormValue("author")), Words: tidy(v.r.PostFormValue("words")), Private: v.r.PostFormValue("private") != ""}
	if v.r.PostForm.Has("teach") {
		if err := v.learn(v.unknownPage(e), l); err != nil {
			l.Problem = spelling.Sentence(err)
		}
	}
	if v.takePage(&e); v.r.PostFormValue("reviewed") != e.fingerprint(v.game.PhaseTitle) {
		return v.review(e, l)
	}
	o, err := v.submit(e, false)
	switch {
	case errors.Is(err, moderator.ErrDone):
		return v.doneBefore()
	case errors.Is(err, moderator.ErrChanged):
		return v.review(e, l)
	case err != nil:
		page := v.reviewOf(e, outcome{})
		page.Problem, page.Fingerprint = spelling.Sentence(err), e.fingerprint(v.game.PhaseTitle)
		page.OffersForce = slices.Contains(verbsOf(e, o), referee.VerbAdvance)
		v.showAs(http.StatusConflict, "review", "That did not work", page)
		return nil
	}
	if v.r.URL.Query().Has("advance") {
		return v.goOnToAdvance(o)
	}
	return v.done(o)
}

// goOnToAdvance follows a paste with the review of the phase's end, unless the paste has itself ended it.
func (v *request) goOnToAdvance(o outcome) (err error) {
	phase := v.game.PhaseTitle
	if v.game, err = loadGame(v.ctx(), v.m, v.id()); err != nil {
		return err
	} else if !v.game.Playing() || v.game.PhaseTitle != phase {
		return v.done(o)
	}
	v.r.PostForm.Del("reviewed")
	return v.review(entry{As: host, Text: "advance " + phase, Once: rand.Text()}, lesson{})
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
	// OffersAdvance is set for a paste that leaves nothing to settle.
	OffersAdvance bool
	// Outdated is set if the entry or the game has changed since the last review.
	Outdated bool
	// Lesson is nil unless the entry has a page that umpire cannot read.
	Lesson *lesson
}

func (v *request) review(e entry, l lesson) error {
	e.Undoing = ""
	o, err := v.submit(e, true)
	if errors.Is(err, moderator.ErrDone) {
		return v.doneBefore()
	}
	for _, r := range o.Reports {
		e.Undoing += r.Undoing
	}
	page := v.reviewOf(e, o)
	page.Outdated = v.r.PostFormValue("reviewed") != ""
	if v.unknownPage(e) != nil {
		page.Lesson = &l
	}
	switch sealed := errors.Is(err, view.ErrSealed); {
	case err != nil && !sealed:
		page.Problem, page.Warnings = spelling.Sentence(err), nil
	case !sealed && e.As == "" && e.Text != "" && !o.namesAuthors(e):
		page.AsksAuthor, page.Reports, page.Warnings = true, nil, nil
	case sealed || o.changesAnything():
		page.Fingerprint = e.fingerprint(v.game.PhaseTitle)
	}
	page.OffersAdvance = v.game.Playing() && !v.game.Queues && o.hasMessages() && len(verbsOf(e, o))+len(o.Strays)+len(o.Proposals()) == 0
	return v.show("review", "Check before it counts", page)
}

func (v *request) reviewOf(e entry, o outcome) reviewPage {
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

type donePage struct {
	outcome
	Note  string
	Posts []post
	// Entered is set if players' messages were, and LastPaste names them if they can be taken back.
	Entered   bool
	LastPaste string
}

func (v *request) done(o outcome) (err error) {
	if v.game, err = loadGame(v.ctx(), v.m, v.id()); err != nil {
		return err
	}
	page := donePage{outcome: o, Entered: o.hasMessages()}
	if page.Entered {
		if page.LastPaste, err = v.m.LastPaste(v.ctx(), v.id()); err != nil {
			return err
		}
	}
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

func (v *request) doneBefore() error {
	return v.show("done", "Done already", donePage{Note: "That had been done, and was not done again."})
}
