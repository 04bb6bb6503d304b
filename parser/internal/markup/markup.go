// Package markup reduces HTML, BBCode and Markdown to an author's own words:
// no quotes, spoilers, hidden or struck-out text.
package markup

import (
	"errors"
	"strings"
)

// MaxNesting is the deepest that quote tags may nest.
const MaxNesting = 30

// ErrTooDeep is returned for quotes or elements nested past the limit.
var ErrTooDeep = errors.New("quotes or tags are nested too deeply")

// Between passes, these control characters stand for the formatting that
// matters. Clean removes them from all input, so nobody can type one.
const (
	boldOn  = '\x01'
	boldOff = '\x02'
	codeOn  = '\x03'
	codeOff = '\x04'
	voteOn  = '\x05'
	voteOff = '\x06'
)

// Words are what an author wrote.
type Words struct {
	Text   string
	marked string
}

// Read takes text from Clean or MailText that may hold BBCode, Markdown and HTML tags.
func Read(text string) (Words, error) {
	if HasTags(text) {
		root, err := ParseHTML(AsHTML(text))
		if err != nil {
			return Words{}, err
		}
		text = Marked(root)
	}
	return ReadMarked(text)
}

// ReadMarked is Read for text from Clean or Marked in which HTML tags are only text.
func ReadMarked(text string) (Words, error) {
	text, err := withoutBBCode(text)
	if err != nil {
		return Words{}, err
	}
	text = withoutMarkdown(text)
	return Words{Text: tidyLines(withoutMarks(text)), marked: text}, nil
}

// Clean gives text LF line ends and plain spaces, and drops control and invisible characters.
func Clean(text string) string {
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r < 0x7f, r == '\n', r == '\t':
			return r
		case r == '\r', r == '\u2028', r == '\u2029', r == '\u0085':
			return '\n'
		case r == '\u00a0', r == '\u202f', r == '\u3000', r >= '\u2000' && r <= '\u200a':
			return ' '
		case r < 0xa0, isInvisible(r):
			return -1
		}
		return r
	}, text)
}

// isInvisible spares the joiners, which emoji and some scripts need.
func isInvisible(r rune) bool {
	switch r {
	case '\u00ad', '\u200b', '\u200e', '\u200f', '\u2060', '\ufeff', '\ufffc':
		return true
	}
	return r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

// withoutMarks drops the marks of formatting.
func withoutMarks(marked string) string {
	return strings.Map(func(r rune) rune {
		if r <= voteOff {
			return -1
		}
		return r
	}, marked)
}

// tidyLines trims each line and leaves at most one blank line in a row.
func tidyLines(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	gap := ""
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			out.WriteString(gap)
			out.WriteString(line)
			gap = "\n"
		} else if gap != "" {
			gap = "\n\n"
		}
	}
	return out.String()
}
