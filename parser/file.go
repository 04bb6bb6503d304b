package parser

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"umpire/parser/internal/clients"
	"umpire/parser/internal/markup"
	"umpire/parser/internal/saved"
)

// ReadFile reads an export of private messages, or a saved page of a thread or
// a conversation. The content decides the kind; name is only for messages.
func ReadFile(name string, data []byte, o Options) (Import, error) {
	result, err := readFile(data, o)
	if err != nil {
		return Import{}, fmt.Errorf("%s: %w", name, explain(err))
	}
	return result, nil
}

func readFile(data []byte, o Options) (Import, error) {
	if len(data) > MaxFileBytes {
		return Import{}, fmt.Errorf("%w: the limit is %d MB; export one folder or a few days at a time", ErrTooLarge, MaxFileBytes>>20)
	}
	file, err := saved.Read(data, o.IsPlayer)
	if errors.Is(err, saved.ErrUnknown) {
		return Import{}, fmt.Errorf("%w; save the page as HTML, export the messages as CSV, XML or JSON, or paste them under \"as NAME:\"", ErrUnknownFormat)
	} else if err != nil {
		return Import{}, err
	}
	r := &reader{Options: o, reading: Reading{Warnings: file.Warnings}}
	pieces := make([]Piece, len(file.Messages))
	for i, message := range file.Messages {
		pieces[i] = r.savedPiece(message, file.Thread)
	}
	if r.err != nil {
		return Import{}, r.err
	}
	if err := r.date(pieces, file.Messages); err != nil {
		return Import{}, err
	}
	if !file.Thread {
		oldestFirst(pieces)
	}
	return Import{
		Format: file.Format, Thread: file.Thread, ThreadID: file.ThreadID, Page: file.Page, Pages: file.Pages,
		Pieces: pieces, Warnings: r.reading.Warnings,
	}, nil
}

func (r *reader) savedPiece(m saved.Message, public bool) Piece {
	piece := Piece{
		Kind: Export, Name: strings.Join(strings.Fields(markup.Clean(m.Author)), " "),
		ID: m.ID, Number: m.Number, Link: m.Link, Edited: m.Edited, NoBody: m.NoBody,
	}
	if public {
		piece.Kind = Post
	}
	if m.NoBody {
		return piece
	}
	marked := markup.Clean(m.Text)
	if m.HTML != nil {
		marked = markup.Marked(m.HTML)
	}
	// Players paste umpire's posts and PMs into their own, bold examples and all.
	if strings.Contains(marked, "umpire:") {
		lines, _ := clients.WithoutUmpire(clients.Lines(marked, false))
		marked = clients.Join(lines)
	}
	words, err := markup.ReadMarked(marked)
	if err != nil {
		piece.NoBody = true
		r.warn("A message from %s was not read: %v. Paste their own words under a line \"as %[1]s:\".", piece.author(), err)
	}
	if piece.Text = words.Text; public {
		piece.Lines = words.Lines()
	}
	if public && m.HTML != nil {
		piece.Lines = append(piece.Lines, words.Lost(marked)...)
	}
	return piece
}

// date sets each piece's time. One ambiguous date refuses the file, since a
// guess would put its orders in the wrong phase.
func (r *reader) date(pieces []Piece, messages []saved.Message) error {
	dates := make([]string, len(messages))
	for i, message := range messages {
		dates[i] = message.Date
	}
	times := r.printedTimes().Settle(dates)
	var unread []string
	relative := false
	for i, date := range dates {
		t, err := times.Parse(date)
		if errors.Is(err, ErrAmbiguousDate) {
			return fmt.Errorf("the message from %s is dated %q, and nothing in the file settles it: %w; "+
				"choose a date format that names the month and save the file again, or set date_order in games.yaml", pieces[i].author(), date, ErrAmbiguousDate)
		} else if err != nil && !pieces[i].NoBody {
			unread = append(unread, date)
		}
		pieces[i].Time = t
		relative = relative || err == nil && isRelative(date)
	}
	if len(unread) > 0 {
		r.warn("Messages without a time that umpire can read: %d (the first is dated %q). They are taken as undated; "+
			"if that matters, choose a date format such as 2027-01-09 21:00 and save the file again.", len(unread), unread[0])
	}
	if relative {
		r.warn("This file has times such as \"Today\" or \"an hour ago\", which are counted from now. If it was saved earlier, save it again.")
	}
	return nil
}

func isRelative(date string) bool {
	date = strings.ToLower(date)
	return strings.Contains(date, "today") || strings.Contains(date, "yesterday") || strings.HasSuffix(date, " ago")
}

// oldestFirst keeps the order of messages within one minute, which may be an order and its correction.
func oldestFirst(pieces []Piece) {
	byTime := func(a, b Piece) int { return a.Time.Compare(b.Time) }
	if n := len(pieces); n > 1 && byTime(pieces[0], pieces[n-1]) > 0 {
		slices.Reverse(pieces)
	}
	slices.SortStableFunc(pieces, byTime)
}
