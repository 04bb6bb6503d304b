package parser

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/parser/internal/clients"
	"umpire/parser/internal/markup"
)

// forwarded reads a message that was forwarded inline.
func (r *reader) forwarded(m clients.Message) Piece {
	piece := Piece{Kind: Forward, Name: m.Name, Address: m.Address}
	if m.Name == "" && m.Address == "" {
		r.warn("A forwarded message does not say who wrote it. Paste it under a line \"as NAME:\".")
	}
	piece.Time = r.printedTime(m.Date, cmp.Or(m.Name, m.Address))
	lines := clients.Rejoin(m.Lines)
	if notice, ok := r.notification(lines, m.Header); ok {
		notice.Time, notice.Via = piece.Time, m.Address
		return notice
	}
	r.fill(&piece, withoutOwnQuote(lines, m.Name))
	fallBackToSubject(&piece, m.Subject, lines)
	return piece
}

// attached reads a message that was forwarded as an attachment.
func (r *reader) attached(m Mail) Piece {
	texts := r.texts(m)
	if notice, ok := r.mailNotification(m, texts[0]); ok {
		return notice
	}
	piece := Piece{Kind: Forward, Name: m.FromName, Address: m.FromAddress, Time: m.Date, ID: m.MessageID}
	for _, lines := range texts {
		lines, _ = clients.WithoutUmpire(lines)
		r.fill(&piece, lines)
	}
	if len(m.Attached) > 0 {
		r.warnOfNested(piece)
	} else if !clients.HasMarks(texts[0]) {
		fallBackToSubject(&piece, m.Subject, texts[0])
	}
	return piece
}

// fallBackToSubject finds orders in the subject of an otherwise empty mail.
func fallBackToSubject(piece *Piece, subject string, lines []clients.Line) {
	purpose, own := clients.ReadSubject(subject)
	if rest, _ := clients.CutSignature(lines); piece.Text == "" && len(rest) == 0 && purpose == clients.Fresh {
		piece.Text = markup.Clean(own)
	}
}

// fill adds the author's own words in lines to a piece. Whatever they quote or
// forward is neither theirs nor anyone else's.
func (r *reader) fill(piece *Piece, lines []clients.Line) {
	lines = withoutFlatQuotes(clients.Rejoin(lines))
	own, messages := clients.NewBody(lines, clients.Replying).Split()
	if slices.ContainsFunc(messages, func(m clients.Message) bool { return m.Forwarded || !clients.QuotesUmpire(m.Lines) }) {
		r.warnOfNested(*piece)
	}
	if i := slices.IndexFunc(own, opensUnboundedQuote); i >= 0 {
		own = own[:i]
		r.warn("The message from %s quotes someone, and the copy does not show where the quote ends, so the rest was not read. "+
			"Paste their own words under a line \"as %[1]s:\".", piece.author())
	}
	own, signature := clients.CutSignature(own)
	piece.Text = joinText(piece.Text, r.words(own).Text)
	if piece.Kind == Paste {
		piece.Lines = append(piece.Lines, r.styledLines(own)...)
	}
	piece.SetAside = joinText(piece.SetAside, clients.Join(slices.Concat(signature, clients.Spilt(lines))))
}

func (r *reader) warnOfNested(piece Piece) {
	r.warn("The message from %s has another message below or inside it, which was not read, since its author could have typed that. "+
		"If it holds orders, forward it by itself or as an attachment. "+
		"If you forwarded several inline, count them and send them again under a line such as \"3 forwards\".", piece.author())
}

func (p Piece) author() string {
	return cmp.Or(p.Name, p.Address, "an unknown author")
}

// printedTime returns zero for a time that is missing or cannot be read.
func (r *reader) printedTime(text, author string) time.Time {
	if text == "" {
		return time.Time{}
	}
	t, err := r.printedTimes().Parse(text)
	if err != nil {
		r.warnOfDate(text, author, err)
	}
	return t
}

func (r *reader) warnOfDate(text, author string, err error) {
	why := fmt.Sprintf("umpire cannot read %q as a time", strings.TrimSpace(text))
	if errors.Is(err, ErrAmbiguousDate) {
		why = fmt.Sprintf("in %q, %v", strings.TrimSpace(text), ErrAmbiguousDate)
	}
	r.warn("The message from %s is taken as undated: %s. If its time matters, paste it under a line such as \"as %[1]s at 2027-01-09 21:00:\".", author, why)
}

// withoutOwnQuote unwraps a PM that a forum forwarded as a header above a quote of its author.
func withoutOwnQuote(lines []clients.Line, author string) []clients.Line {
	first := clients.NextText(lines, 0)
	if first == len(lines) || !strings.HasPrefix(lines[first].Text, "[") {
		return lines
	}
	split := splitAtQuoteTags(lines[first:])
	blocks, err := quoteBlocks(split)
	if err != nil || len(blocks) != 1 || blocks[0].start != 0 || blocks[0].source.Name != author ||
		clients.NextText(split, blocks[0].end) < len(split) {
		return lines
	}
	return blocks[0].inside(split)
}
