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
	Text  string
	Spans []string // the bold or tagged parts, in order
}

// Read takes text that may hold BBCode and Markdown.
func Read(text string) (Words, error) {
	return ReadMarked(Clean(text))
}

// ReadMarked is Read for text from Clean or Marked.
func ReadMarked(text string) (Words, error) {
	text, err := withoutBBCode(text)
	if err != nil {
		return Words{}, err
	}
	return collect(withoutMarkdown(text)), nil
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

// A collector separates text from the marks in it.
type collector struct {
	text, span       []byte
	spans            []string
	bold, code, vote int
}

func collect(marked string) Words {
	c := collector{text: make([]byte, 0, len(marked))}
	for i := range len(marked) {
		switch b := marked[i]; b {
		case boldOn:
			c.bold++
		case boldOff:
			c.bold = max(c.bold-1, 0)
		case codeOn:
			c.code++
		case codeOff:
			c.code = max(c.code-1, 0)
		case voteOn:
			c.endSpan()
			c.vote++
		case voteOff:
			c.endSpan()
			c.vote = max(c.vote-1, 0)
		default:
			c.add(b)
		}
	}
	c.endSpan()
	return Words{Text: tidyLines(string(c.text)), Spans: c.spans}
}

func (c *collector) add(b byte) {
	c.text = append(c.text, b)
	switch {
	case b != '\n' && c.code == 0 && c.bold+c.vote > 0:
		c.span = append(c.span, b)
	case len(c.span) == 0:
	case b == ' ' && c.span[len(c.span)-1] == ':', // **Vote:** **Bob** is one span
		isLower(b) && isLower(c.span[len(c.span)-1]): // **Vote: Bob**by is not for Bob
		c.span = append(c.span, b)
	default:
		c.endSpan()
	}
}

func isLower(b byte) bool { return b >= 'a' && b <= 'z' }

func (c *collector) endSpan() {
	span := strings.Join(strings.Fields(string(c.span)), " ")
	if span = strings.TrimLeft(span, "#/ "); span != "" {
		c.spans = append(c.spans, span)
	}
	c.span = c.span[:0]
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
