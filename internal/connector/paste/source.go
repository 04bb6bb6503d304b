// Package paste connects umpire to a forum through the host, who pastes in what
// players wrote and pastes out what umpire did.
package paste

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"umpire/internal/connector"
	"umpire/parser"
)

// A Source is one paste, or one set of files. Only the host can say that all is
// in, so its batches have no Through.
type Source struct {
	messages []connector.Message
	warnings []string
	pages    []connector.Page
}

// A File is a saved page or an export.
type File struct {
	Name string
	Data []byte
	// Saved is when it was last changed, if that is known.
	Saved time.Time
}

// CheckSize refuses a text that is past the limits.
func CheckSize(text string) error {
	if len(text) > parser.MaxTextBytes || strings.Count(text, "\n") >= parser.MaxLines {
		return fmt.Errorf("the text is %w: the limits are %d MB and %d lines", parser.ErrTooLarge, parser.MaxTextBytes>>20, parser.MaxLines)
	}
	return nil
}

// FromReading returns a host's own text and then the messages that came with it.
func FromReading(reading parser.Reading, entered time.Time) *Source {
	own := connector.Message{
		Piece:   parser.Piece{Kind: parser.Paste, Name: "host", Time: entered, Text: reading.Text, SetAside: reading.SetAside},
		Arrived: entered, Proof: connector.Typed,
	}
	return &Source{messages: append([]connector.Message{own}, Relayed(reading.Enclosed, entered)...), warnings: reading.Warnings}
}

// Relayed returns the messages that a host has entered: in order of time if all
// have one, and otherwise as they stand.
func Relayed(pieces []parser.Piece, entered time.Time) []connector.Message {
	messages := make([]connector.Message, len(pieces))
	for i, piece := range pieces {
		messages[i] = connector.Message{Piece: piece, Arrived: entered, Proof: connector.Relayed}
	}
	if !slices.ContainsFunc(pieces, func(piece parser.Piece) bool { return piece.Time.IsZero() }) {
		slices.SortStableFunc(messages, func(a, b connector.Message) int { return a.Time.Compare(b.Time) })
	}
	return messages
}

// FromFiles returns the public posts of some files in the order of their times,
// and then their private messages. If any file cannot be read, none is.
func FromFiles(files []File, options parser.Options) (*Source, error) {
	s := &Source{}
	var posts []connector.Message
	var private []parser.Piece
	for _, file := range files {
		options.Saved = file.Saved
		read, err := parser.ReadFile(file.Name, file.Data, options)
		if err != nil {
			return nil, fmt.Errorf("nothing was imported: %w", err)
		}
		s.warnings = append(s.warnings, read.Warnings...)
		if !read.Thread {
			private = append(private, read.Pieces...)
			continue
		}
		s.pages = append(s.pages, connector.Page{Thread: read.ThreadID, Number: read.Page, Last: read.Pages})
		for _, piece := range read.Pieces {
			posts = append(posts, connector.Message{Piece: piece, Arrived: options.Now, Proof: connector.Relayed, Thread: read.ThreadID})
		}
	}
	s.messages = append(inOrderOfPosting(posts, options.Zone), Relayed(private, options.Now)...)
	return s, nil
}

// batchSize keeps a large import from holding up other games. A paste is always one batch.
const batchSize = 2 * parser.MaxEnclosed

// Fetch implements [connector.Source].
func (s *Source) Fetch(ctx context.Context, since connector.Cursor) (connector.Batch, error) {
	from, _ := strconv.Atoi(string(since)) // an empty cursor is the start
	to := min(from+batchSize, len(s.messages))
	batch := connector.Batch{Messages: s.messages[from:to], Cursor: connector.Cursor(strconv.Itoa(to)), More: to < len(s.messages)}
	if len(since) == 0 {
		batch.Warnings, batch.Pages = s.warnings, s.pages
	}
	return batch, ctx.Err()
}

// inOrderOfPosting sorts posts by time. Within a thread the ids decide, since a
// page may show only minutes, and shows one hour twice when the clocks go back.
func inOrderOfPosting(posts []connector.Message, zone *time.Location) []connector.Message {
	if !slices.ContainsFunc(posts, func(post connector.Message) bool { return post.ID == "" }) {
		slices.SortStableFunc(posts, func(a, b connector.Message) int {
			// The replies that a forum merged into one post have its id, a dot and a number.
			first, _, _ := strings.Cut(a.ID, ".")
			second, _, _ := strings.Cut(b.ID, ".")
			return cmp.Or(cmp.Compare(a.Thread, b.Thread), cmp.Compare(len(first), len(second)), cmp.Compare(first, second))
		})
	}
	for i := 1; i < len(posts); i++ {
		before, post := posts[i-1], &posts[i]
		if second := post.Time.Add(time.Hour); post.Thread == before.Thread && post.Time.Before(before.Time) && showsAlike(post.Time, second, zone) {
			post.Time = second
		}
	}
	slices.SortStableFunc(posts, func(a, b connector.Message) int { return a.Time.Compare(b.Time) })
	return posts
}

func showsAlike(a, b time.Time, zone *time.Location) bool {
	return a.In(zone).Format(time.DateTime) == b.In(zone).Format(time.DateTime)
}
