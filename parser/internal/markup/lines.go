package markup

import "strings"

// A Line is one line of a post, with the parts of it that stand out.
type Line struct {
	Text  string
	Spans []Span
}

// A Span is a stretch of a line, in bytes.
type Span struct {
	Start, End int
	Style      Style
}

// A Style says how a span is set.
type Style int

// The styles of a span.
const (
	plain Style = iota
	// Bold is also the style of a vote tag, which is rewritten as "vote Bob" or "unvote".
	Bold
	Code
	// Disowned is bold text that a page shows, but that typed marks make a quote or strike out.
	Disowned
)

// Bold returns the text of each bold span.
func (l Line) Bold() []string {
	var texts []string
	for _, span := range l.Spans {
		text := strings.Join(strings.Fields(l.Text[span.Start:span.End]), " ")
		if text = strings.TrimLeft(text, "#/ "); span.Style == Bold && text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// Lines returns the words line by line.
func (w Words) Lines() []Line { return linesOf(w.marked) }

// Lost returns the bold spans of a page's marked text that are not among the
// words, a line for each. One stray "[quote]" hides all that follows it.
func (w Words) Lost(marked string) []Line {
	kept := map[string]bool{}
	for _, line := range w.Lines() {
		for _, text := range line.Bold() {
			kept[text] = true
		}
	}
	var lost []Line
	for _, line := range linesOf(marked) {
		for _, text := range line.Bold() {
			if own, _ := ReadMarked(text); own.Text != "" && !kept[strings.Join(strings.Fields(own.Text), " ")] {
				lost = append(lost, Line{own.Text, []Span{{0, len(own.Text), Disowned}}})
			}
		}
	}
	return lost
}

// A collector separates text from the marks in it.
type collector struct {
	lines []Line
	text  []byte
	spans []Span
	// open is the style of the last span, for as long as it may grow.
	open             Style
	bold, code, vote int
}

func linesOf(marked string) []Line {
	var c collector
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
			c.vote, c.open = c.vote+1, plain
		case voteOff:
			c.vote, c.open = max(c.vote-1, 0), plain
		case '\n':
			c.endLine()
		default:
			c.add(b)
		}
	}
	c.endLine()
	return c.lines
}

func (c *collector) add(b byte) {
	style := c.styleOf(b)
	if style != plain && style != c.open {
		c.spans = append(c.spans, Span{Start: len(c.text), Style: style})
	}
	c.text, c.open = append(c.text, b), style
	if style != plain {
		c.spans[len(c.spans)-1].End = len(c.text)
	}
}

func (c *collector) styleOf(next byte) Style {
	switch {
	case c.code > 0:
		return Code
	case c.bold+c.vote > 0:
		return Bold
	case c.open != Bold:
		return plain
	}
	// **Vote:** **Bob** is one span, and **Vote: Bob**by is not for Bob.
	if last := c.text[len(c.text)-1]; next == ' ' && last == ':' || isLower(next) && isLower(last) {
		return Bold
	}
	return plain
}

func isLower(b byte) bool { return b >= 'a' && b <= 'z' }

// endLine keeps no empty line at the start, and one at most between others.
func (c *collector) endLine() {
	if text := string(c.text); strings.TrimSpace(text) != "" {
		c.lines = append(c.lines, Line{text, c.spans})
	} else if n := len(c.lines); n > 0 && c.lines[n-1].Text != "" {
		c.lines = append(c.lines, Line{})
	}
	c.text, c.spans, c.open = c.text[:0], nil, plain
}
