package moderator

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"umpire/internal/connector"
	"umpire/internal/delivery"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/view"
	"umpire/templates"
)

// A Report says what was made of a submission. The receipt covers all of it; a
// line that is a player's in a host's paste begins "as NAME: ".
type Report struct {
	referee.Receipt
	Notes []string `json:"notes,omitempty"`
	// Repeats counts the messages and posts that had been entered before.
	Repeats int `json:"repeats,omitempty"`
	// Undoing stands for all that it took back, and is empty if that is nothing.
	Undoing string `json:"-"`
	// Own is the receipt for the host's own lines, and Pieces are those for the players' messages.
	Own    referee.Receipt    `json:"-"`
	Pieces []delivery.Receipt `json:"-"`
	// Strays are the messages and posters that are no player's, or are by [Submission.Owners] alone.
	Strays []Stray `json:"-"`
	// Text is all this in words, with what was looked up.
	Text templates.Markdown `json:"-"`
	// Posts and Letters are those that it gave rise to. A blind host gets no letters.
	Posts   []view.Post   `json:"-"`
	Letters []view.Letter `json:"-"`
}

// wholeReceipt returns the handler's receipt with those of the messages that it let in.
func (h *handler) wholeReceipt() referee.Receipt {
	all := referee.Receipt{Accepted: []string{}, Refused: []referee.Refused{}, Ignored: []string{}, Proposed: []string{}}
	all.Add(h.receipt.Receipt)
	for _, piece := range h.pieces {
		as := "as " + piece.Name + ": "
		prefixed := func(lines []string) (all []string) {
			for _, line := range lines {
				all = append(all, as+line)
			}
			return all
		}
		all.Add(referee.Receipt{Accepted: prefixed(piece.Accepted), Ignored: prefixed(piece.Ignored), Proposed: prefixed(piece.Proposed)})
		for _, refused := range piece.Refused {
			all.Refused = append(all.Refused, referee.Refused{Line: as + refused.Line, Why: refused.Why})
		}
	}
	return all
}

// add takes in what was made of one batch. After the last, it writes the report.
func (s *submission) add(h *handler, batch connector.Batch) {
	g, isImport := h.g, len(s.Files) > 0
	for _, piece := range h.pieces {
		if piece.Repeat {
			s.repeats++
		}
	}
	h.pieces = slices.DeleteFunc(h.pieces, func(r delivery.Receipt) bool { return isImport && r.Repeat })
	if s.first == nil {
		s.first = h
	} else {
		s.first.pieces = append(s.first.pieces, h.pieces...)
		for _, note := range h.receipt.Notes {
			s.first.note("%s", note)
		}
	}
	if batch.More {
		return
	}
	if h = s.first; isImport {
		s.noteImport()
	}
	r := &s.report
	r.Receipt, r.Own, r.Notes, r.Pieces, r.Repeats = h.wholeReceipt(), h.receipt.Receipt, h.receipt.Notes, h.pieces, s.repeats
	if len(g.undone) > 0 {
		r.Undoing = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, g.DiceSeed(), g.undone)))
	}
	contents := h.contents()
	if !g.sight.Blind() {
		contents = append(contents, g.ForDelivery().Foot(h.from)...)
	}
	r.Text = g.out.Write(g.Zone(), contents...)
}

func (s *submission) noteImport() {
	if s.passedOver > 0 {
		s.first.note("Private messages from before the start, or from people who are not playing, were passed over: %d.", s.passedOver)
	}
	if s.tooEarly > 0 {
		s.first.note("Posts from before the start, which do not count: %d.", s.tooEarly)
	}
	if len(s.first.pieces)+s.repeats == 0 {
		s.first.note("No new orders were found.")
	}
	if s.repeats > 0 {
		s.first.note("Posts and messages that had been imported before: %d.", s.repeats)
	}
}

// addMade takes in the posts and the players' letters of one transaction.
func (s *submission) addMade(g *game, made *delivery.Made) {
	for _, stray := range g.strays {
		if !slices.ContainsFunc(s.report.Strays, func(known Stray) bool { return known.ID == stray.ID }) {
			s.report.Strays = append(s.report.Strays, stray)
		}
	}
	s.report.Posts = append(s.report.Posts, view.PostsOf(g.tx, g.Key, made.Posts, g.Config.Forum)...)
	if !g.sight.Blind() {
		s.report.Letters = append(s.report.Letters, view.LettersOf(g.Game, made.Letters, roster.Person.IsSeated)...)
	}
}
