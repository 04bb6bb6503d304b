package parser

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"umpire/parser/internal/clients"
	"umpire/parser/internal/markup"
	"umpire/parser/internal/saved"
)

// ReadMail returns the sender's own new text and the messages that the mail
// forwards. A mail that is itself a forum's notification gives no Text and one Piece.
func ReadMail(m Mail, o Options) (Reading, error) {
	return (&reader{Options: o}).readMail(m)
}

// ReadHostMail is ReadMail, with the host's own text then read as ReadPaste does.
func ReadHostMail(m Mail, o Options) (Reading, error) {
	return (&reader{Options: o, fromHost: true}).readMail(m)
}

// OwnWords returns what a player typed without quotes, spoilers, struck-out
// text or umpire's own words. Text past the limits has no words.
func OwnWords(text string) Piece {
	if checkSize(len(text), strings.Count(text, "\n")) != nil {
		return Piece{Kind: Paste}
	}
	lines, _ := clients.WithoutUmpire(clients.Lines(markup.Clean(text), false))
	own, _ := clients.NewBody(withoutFlatQuotes(lines), clients.Replying).Split()
	words := new(reader).words(own)
	return Piece{Kind: Paste, Text: words.Text, Lines: words.Lines()}
}

var errTooMany = fmt.Errorf("%w: it holds more than %d messages; send them in smaller batches", ErrTooLarge, MaxEnclosed)

// A reader gathers one Reading.
type reader struct {
	Options
	fromHost      bool
	attachedMails int

	reading Reading
	err     error             // the first limit that was passed
	known   []template        // made on first use
	styled  map[string]string // the lines of HTML mail that have bold or code in them
	misses  int               // phrases that began like a notification and were none
}

func (r *reader) readMail(m Mail) (Reading, error) {
	if err := checkSize(m.size(0)); err != nil {
		return Reading{}, err
	}
	purpose, subject := clients.ReadSubject(m.Subject)
	texts := r.texts(m)
	r.attachedMails = len(m.Attached)
	if piece, ok := r.mailNotification(m, texts[0]); ok {
		r.enclose(piece)
		return r.result()
	}
	for i, lines := range texts {
		if i > 0 {
			purpose = clients.Fresh
		}
		if r.fromHost {
			r.readHostText(lines, purpose, true)
		} else {
			r.readPlayerText(lines, purpose)
		}
	}
	for _, attached := range m.Attached {
		r.enclose(r.attached(attached))
	}
	// Where anything was quoted, the subject came with it.
	if r.reading.Text == "" && len(r.reading.Enclosed) == 0 && isFresh(m.Subject, texts[0]) {
		r.reading.Subject = markup.Clean(subject)
	}
	return r.result()
}

func isFresh(subject string, lines []clients.Line) bool {
	purpose, _ := clients.ReadSubject(subject)
	own, _ := clients.NewBody(lines, purpose).Split()
	return purpose != clients.Replying && len(own) == len(lines) && !clients.HasMarks(lines)
}

func (r *reader) readPlayerText(lines []clients.Line, purpose clients.Purpose) {
	lines, _ = clients.WithoutUmpire(lines)
	if purpose != clients.Forwarding {
		lines = clients.WithoutStrayAttribution(lines, r.isPlayer)
	}
	own, messages := clients.NewBody(lines, purpose).Split()
	r.addOwn(own)
	r.reading.SetAside = joinText(r.reading.SetAside, clients.Join(clients.Spilt(lines)))
	for _, message := range messages {
		if message.Forwarded {
			r.enclose(r.forwarded(message))
		} else if !clients.QuotesUmpire(message.Lines) {
			// It is most likely earlier mail, but the sender may have typed in it.
			unquoted, _ := clients.NewBody(message.Lines, clients.Replying).Split()
			r.reading.SetAside = joinText(r.reading.SetAside, clients.Join(unquoted))
		}
	}
}

func (r *reader) addOwn(lines []clients.Line) {
	own, signature := clients.CutSignature(lines)
	r.reading.Text = joinText(r.reading.Text, r.words(own).Text)
	r.reading.SetAside = joinText(r.reading.SetAside, clients.Join(signature))
}

// texts returns the lines of a mail's body, then those of each text attachment.
func (r *reader) texts(m Mail) [][]clients.Line {
	texts := make([][]clients.Line, 1, 2)
	for _, part := range m.Parts {
		if lines := r.partLines(part); part.Filename != "" {
			texts = append(texts, lines)
		} else if texts[0] == nil {
			texts[0] = lines
		} else {
			texts[0] = append(texts[0], lines...)
		}
	}
	return texts
}

// partLines prefers HTML, which is never wrapped and shows what was struck out.
func (r *reader) partLines(part Part) []clients.Line {
	plain := clients.Lines(markup.Clean(part.Plain), part.Filename == "")
	if strings.TrimSpace(part.HTML) == "" {
		// Some phones send their HTML as plain text. Tags further down may be someone else's.
		if first, _, _ := strings.Cut(strings.TrimSpace(part.Plain), "\n"); !markup.HasTags(first) {
			return plain
		}
		part.HTML = markup.AsHTML(part.Plain)
	}
	mail, err := markup.MailText(part.HTML)
	if err == nil {
		err = checkSize(0, strings.Count(mail.Text, "\n"))
	}
	if err != nil {
		r.fail(err)
		return nil
	}
	if r.styled == nil {
		r.styled = mail.Styled
	}
	rich := clients.Lines(mail.Text, false)
	if !clients.HasMarks(rich) && clients.HasMarks(plain) {
		return plain
	}
	return rich
}

// words returns the text of lines without markup.
func (r *reader) words(lines []clients.Line) markup.Words {
	words, err := markup.Read(clients.Unwrap(lines))
	r.fail(err)
	return words
}

// styledLines returns lines with the bold that the HTML of their mail gave them.
func (r *reader) styledLines(lines []clients.Line) []Line {
	lines = slices.Clone(lines)
	for i, line := range lines {
		lines[i].Text = cmp.Or(r.styled[line.Text], line.Text)
	}
	return r.words(lines).Lines()
}

func (r *reader) enclose(piece Piece) {
	if len(r.reading.Enclosed) == MaxEnclosed {
		r.fail(errTooMany)
		return
	}
	r.reading.Enclosed = append(r.reading.Enclosed, piece)
}

func (r *reader) warn(format string, args ...any) {
	if len(r.reading.Warnings) < MaxEnclosed {
		r.reading.Warnings = append(r.reading.Warnings, fmt.Sprintf(format, args...))
	}
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) result() (Reading, error) {
	if r.err != nil {
		return Reading{}, explain(r.err)
	}
	return r.reading, nil
}

func explain(err error) error {
	if errors.Is(err, markup.ErrTooDeep) {
		return fmt.Errorf("%w: %w; send the text without the old quotes", ErrTooLarge, err)
	}
	if errors.Is(err, markup.ErrTooManyElements) || errors.Is(err, saved.ErrTooMany) {
		return fmt.Errorf("%w: %w; send it in smaller parts", ErrTooLarge, err)
	}
	return err
}

// size counts the text of a mail and of the mails attached to it. Deeper ones are never read.
func (m Mail) size(depth int) (bytes, lines int) {
	for _, part := range m.Parts {
		bytes += len(part.Plain) + len(part.HTML)
		lines += 1 + strings.Count(part.Plain, "\n")
	}
	if depth == 0 {
		for _, attached := range m.Attached {
			b, l := attached.size(1)
			bytes, lines = bytes+b, lines+l
		}
	}
	return bytes, lines
}

func checkSize(bytes, lines int) error {
	if bytes > MaxTextBytes || lines > MaxLines {
		return fmt.Errorf("%w: the limit is %d MB of text or %d lines; send the new text alone", ErrTooLarge, MaxTextBytes>>20, MaxLines)
	}
	return nil
}

func joinText(a, b string) string {
	if b = strings.TrimSpace(b); a == "" || b == "" {
		return a + b
	}
	return a + "\n" + b
}
