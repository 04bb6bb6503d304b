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
	file, err := saved.Read(data, o.IsPlayer, o.Layouts...)
	if errors.Is(err, saved.ErrUnknown) {
		return Import{}, fmt.Errorf("%w; save the page as HTML in the forum's default theme, export the messages as CSV, XML or JSON, or paste them under \"as NAME:\"", err)
	} else if err != nil {
		return Import{}, err
	}
	r := &reader{Options: o, reading: Reading{Warnings: file.Warnings}}
	pieces := make([]Piece, len(file.Messages))
	size := 0
	for i, message := range file.Messages {
		pieces[i] = r.savedPiece(message, file.Thread)
		for _, line := range pieces[i].Lines {
			size += 1 + len(line.Spans)
		}
		if size > MaxFileLines {
			return Import{}, saved.ErrTooMany
		}
	}
	if r.err != nil {
		return Import{}, r.err
	}
	if err := r.date(pieces, file); err != nil {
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
		ID: m.ID, Number: m.Number, Link: m.Link, Edited: m.Edited, NoBody: m.NoBody, UnsureBounds: m.UnsureBounds,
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
	if m.Edited && !public {
		r.warn("A message from %s was edited after it was sent. It counts as it now reads, from when it was sent.", piece.author())
	}
	var words markup.Words
	err := checkSize(len(marked), strings.Count(marked, "\n"))
	if err == nil {
		marked = withoutUmpire(marked)
		words, err = markup.ReadMarked(marked)
	}
	if err != nil {
		piece.NoBody = true
		r.warn("A message from %s was not read: %v. Paste their own words under a line \"as %[1]s:\".", piece.author(), err)
		return piece
	}
	if piece.Text = words.Text; public {
		piece.Lines = words.Lines()
	}
	if public && m.HTML != nil {
		piece.Lines = append(piece.Lines, words.Lost(marked)...)
	}
	return piece
}

// withoutUmpire drops what players paste of umpire's posts and PMs, bold examples and all.
func withoutUmpire(marked string) string {
	if !strings.Contains(marked, "umpire:") {
		return marked
	}
	lines, _ := clients.WithoutUmpire(clients.Lines(marked, false))
	return clients.Join(lines)
}

// oldestFirst keeps the order of messages within one minute, which may be an order and its correction.
func oldestFirst(pieces []Piece) {
	byTime := func(a, b Piece) int { return a.Time.Compare(b.Time) }
	if n := len(pieces); n > 1 && byTime(pieces[0], pieces[n-1]) > 0 {
		slices.Reverse(pieces)
	}
	slices.SortStableFunc(pieces, byTime)
}
