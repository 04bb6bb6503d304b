package templates

import (
	"slices"
	"strconv"
	"strings"
)

// A document is a flat list of blocks, each a list of rows, each a list of
// spans. Unlike a tree it can be cut anywhere and still render well-formed.

type blockKind int

const (
	paragraph blockKind = iota
	heading
	list
	table
	code
	rule
)

type block struct {
	kind   blockKind
	quoted bool
	level  int // of a heading
	rows   []row
	head   []line // of a table; nil when all its cells are blank
	right  []bool // for each column of a table, whether it is aligned right
}

type row struct {
	line  line
	cells []line // in a table, instead of line

	// In a list:
	depth    int
	item     bool // the row starts an item, and does not just continue one
	numbered bool
	number   int
}

type line []span

type span struct {
	text string
	style
}

type style struct {
	bold, italic, struck bool
	code, image          bool
	url                  string
	unix                 int64 // the moment that the text names, if not 0
}

func (l line) plain() string {
	return inlineMarkup{text: func(s string) string { return s }, link: spellOutLink}.render(l)
}

func spellOutLink(label, url string) string {
	if label == url || label == "" {
		return url
	}
	return label + " (" + url + ")"
}

func (b block) with(rows []row) block {
	b.rows = rows
	return b
}

// lines renders each row of a block that is not a table.
func (b block) lines(render func(line) string) []string {
	out := make([]string, len(b.rows))
	for i, r := range b.rows {
		out[i] = render(r.line)
	}
	return out
}

// listLines renders a list as indented lines with the given bullet.
func (b block) listLines(bullet, indent string, render func(line) string) []string {
	out := b.lines(render)
	for i, r := range b.rows {
		marker := indent
		if r.item && r.numbered {
			marker = strconv.Itoa(r.number) + ". "
		} else if r.item {
			marker = bullet
		}
		out[i] = strings.Repeat(indent, r.depth) + marker + out[i]
	}
	return out
}

// stacked turns a table into paragraphs of "Head: value" lines.
func (b block) stacked() []block {
	var blocks []block
	for _, r := range b.rows {
		record := block{quoted: b.quoted}
		for i, cell := range r.cells {
			if len(cell) > 0 && b.head != nil && len(b.head[i]) > 0 {
				cell = slices.Concat(b.head[i], line{{text: ": "}}, cell)
			}
			if len(cell) > 0 {
				record.rows = append(record.rows, row{line: cell})
			}
		}
		if len(record.rows) > 0 {
			blocks = append(blocks, record)
		}
	}
	return blocks
}

// tags are what opens and closes a piece of markup.
type tags [2]string

func (t tags) wrap(inner string) string { return t[0] + inner + t[1] }

// inlineMarkup says how one output format writes a line. Whatever is left out,
// but for text and link, is written as plain text.
type inlineMarkup struct {
	bold, italic, struck tags
	text, code           func(text string) string
	link                 func(label, url string) string // label is already rendered
	image                func(alt, url string) string
	stamp                func(text string, unix int64) string
}

// The styles that can reach over several spans, outermost first.
const (
	boldLayer = iota
	italicLayer
	struckLayer
	linkLayer
	layers
)

func (s style) upTo(layer int) style {
	outer := style{bold: s.bold}
	outer.italic = s.italic && layer >= italicLayer
	outer.struck = s.struck && layer >= struckLayer
	if layer >= linkLayer && !s.image {
		outer.url = s.url
	}
	return outer
}

func (m inlineMarkup) render(l line) string { return m.renderLayer(l, boldLayer) }

func (m inlineMarkup) renderLayer(l line, layer int) string {
	var out strings.Builder
	for len(l) > 0 {
		if layer == layers {
			out.WriteString(m.renderSpan(l[0]))
			l = l[1:]
			continue
		}
		shared, n := l[0].upTo(layer), 1
		for n < len(l) && l[n].upTo(layer) == shared {
			n++
		}
		out.WriteString(m.apply(shared, layer, m.renderLayer(l[:n], layer+1)))
		l = l[n:]
	}
	return out.String()
}

func (m inlineMarkup) apply(s style, layer int, inner string) string {
	var t tags
	switch {
	case layer == linkLayer && s.url != "":
		return m.link(inner, s.url)
	case layer == boldLayer && s.bold:
		t = m.bold
	case layer == italicLayer && s.italic:
		t = m.italic
	case layer == struckLayer && s.struck:
		t = m.struck
	default:
		return inner
	}
	// Markdown ignores a mark that has a space on its inner side.
	core := strings.TrimSpace(inner)
	if core == "" {
		return inner
	}
	start := strings.Index(inner, core)
	return inner[:start] + t.wrap(core) + inner[start+len(core):]
}

func (m inlineMarkup) renderSpan(s span) string {
	switch {
	case s.image && m.image != nil:
		return m.image(s.text, s.url)
	case s.image:
		return m.link(m.text(s.text), s.url)
	case s.code && m.code != nil:
		return m.code(s.text)
	case s.unix != 0 && m.stamp != nil:
		return m.stamp(s.text, s.unix)
	}
	return m.text(s.text)
}

func prefixLines(prefix, text string) string {
	return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix)
}

// markup writes documents in one output format.
type markup struct {
	block func(block) string
	quote func(rendered string) string
	gap   string // between blocks
}

func (m markup) render(blocks []block) string {
	var pieces []string
	for len(blocks) > 0 {
		var run []string
		quoted := blocks[0].quoted
		for ; len(blocks) > 0 && blocks[0].quoted == quoted; blocks = blocks[1:] {
			run = append(run, m.block(blocks[0]))
		}
		piece := strings.Join(run, m.gap)
		if quoted {
			piece = m.quote(piece)
		}
		pieces = append(pieces, piece)
	}
	return strings.Join(pieces, m.gap)
}
