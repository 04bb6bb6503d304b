package moderator

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"umpire/internal/spelling"
	"umpire/parser"
)

// A stretch is the steps from one to another, both included.
type stretch struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// seen returns the digest of what was entered under an id. What an undo has
// dropped since does not count as entered.
func (g *game) seen(id string) (text string, ok bool) {
	mark, ok := g.tx.Seen(g.id, id)
	text, at, _ := strings.Cut(mark, " ")
	step, _ := strconv.Atoi(at)
	return text, ok && !slices.ContainsFunc(g.Voided, func(s stretch) bool { return s.From <= step && step <= s.To })
}

// markSeen follows the step in which something was entered.
func (g *game) markSeen(id, text string) { g.tx.MarkSeen(g.id, id, fmt.Sprint(text, " ", g.Steps)) }

// mayYetCount reports whether what was written at a time is refused for now, but
// would count if it were entered again after an extension.
func (g *game) mayYetCount(written time.Time) bool {
	return !g.rules.RealTime && g.match.ClosedAt(written)
}

// idsOf returns a message's digest, and what it is known by: its id, and its
// author, time and text. An undated paste has neither.
func idsOf(p *person, piece parser.Piece) (text string, ids []string) {
	text = digest(spelling.Fold(piece.Text))
	if piece.ID != "" {
		ids = append(ids, fmt.Sprintf("pm %s %s %s", piece.Kind, digest(p.Name), piece.ID))
	}
	if !piece.Time.IsZero() {
		ids = append(ids, fmt.Sprintf("pm %s %d %s", digest(p.Name), piece.Time.Unix()/60, text))
	}
	return text, ids
}

func (g *game) isRepeat(p *person, piece parser.Piece) bool {
	text, ids := idsOf(p, piece)
	if len(ids) == 0 {
		return slices.Contains(p.Undated, text)
	}
	return slices.ContainsFunc(ids, func(id string) bool { _, seen := g.seen(id); return seen })
}

func (g *game) markEntered(p *person, piece parser.Piece) {
	text, ids := idsOf(p, piece)
	for _, id := range ids {
		g.markSeen(id, text)
	}
	// Where orders replace each other, going back to an earlier one is a new order.
	if !g.rules.RealTime {
		p.Undated = nil
	}
	if len(ids) == 0 {
		p.Undated = append(p.Undated, text)
	}
}
