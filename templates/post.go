package templates

import (
	"fmt"
	"slices"
	"sort"
	"strings"
)

// Post renders a public post in a forum's markup, ready to paste. If it is over
// the forum's length limit it comes in numbered parts, each well-formed. An
// unknown forum gets plain text, and an empty body no parts.
func Post(body Markdown, forum Forum) []string {
	blocks := read(body)
	for _, b := range blocks {
		if b.kind == code {
			for _, r := range b.rows {
				r.line[0].text = clean(r.line[0].text)
			}
		}
	}
	return forum.dialect().post(blocks)
}

func (d dialect) post(blocks []block) []string {
	const label = "(part %d of %d)\n\n"
	if len(blocks) == 0 {
		return nil
	}
	if whole := d.render(blocks); d.limit == 0 || d.length(whole) <= d.limit {
		return []string{whole}
	}
	p := packer{dialect: d, capacity: d.limit - d.length(fmt.Sprintf(label, 9999, 9999))}
	for _, b := range blocks {
		p.add(b)
	}
	p.endPart()
	for i, part := range p.parts {
		p.parts[i] = fmt.Sprintf(label, i+1, len(p.parts)) + part
	}
	return p.parts
}

// packer fills parts with blocks. It cuts a block only if no part could hold
// it, and a row likewise.
type packer struct {
	dialect
	capacity int
	parts    []string
	current  []block
	used     int
}

func (p *packer) size(blocks ...block) int { return p.length(p.render(blocks) + p.gap) }

func (p *packer) fits(b block) bool { return p.used+p.size(b) <= p.capacity }

func (p *packer) put(b block) {
	p.current = append(p.current, b)
	p.used += p.size(b)
}

func (p *packer) endPart() {
	if len(p.current) > 0 {
		p.parts = append(p.parts, p.render(p.current))
	}
	p.current, p.used = nil, 0
}

// turnOver starts a new part, taking along a heading that would be left last.
func (p *packer) turnOver() {
	last := len(p.current) - 1
	if last < 1 || p.current[last].kind != heading {
		p.endPart()
		return
	}
	title := p.current[last]
	p.current = p.current[:last]
	p.endPart()
	p.put(title)
}

func (p *packer) add(b block) {
	if !p.fits(b) && p.size(b) <= p.capacity {
		p.turnOver()
	}
	if p.fits(b) {
		p.put(b)
		return
	}
	if len(b.rows) == 0 { // a table that is all head
		p.add(block{quoted: b.quoted, rows: []row{{line: slices.Concat(b.head...)}}})
	}
	for len(b.rows) > 0 {
		b.rows = p.addRows(b)
	}
}

// addRows places some of a block's rows, or makes room, and returns the rest.
func (p *packer) addRows(b block) []row {
	n := most(len(b.rows), func(n int) bool { return p.fits(b.with(b.rows[:n])) })
	first := b.with(b.rows[:1])
	switch {
	case n > 0:
		if p.put(b.with(b.rows[:n])); n < len(b.rows) {
			p.endPart()
		}
		return b.rows[n:]
	case p.size(first) <= p.capacity:
		p.turnOver()
		return b.rows
	case b.kind == table:
		for _, record := range first.stacked() {
			p.add(record)
		}
	default:
		p.addLongLine(first)
	}
	return b.rows[1:]
}

// addLongLine cuts a block of one row between words, or failing that between
// characters.
func (p *packer) addLongLine(b block) {
	r := b.rows[0]
	var letters line
	for _, s := range r.line {
		if s.image || p.length(s.url) > p.capacity/4 {
			s = span{text: spellOutLink(s.text, s.url)}
		}
		for _, letter := range s.text {
			letters = append(letters, span{string(letter), s.style})
		}
	}
	upTo := func(n int) block {
		r.line = merged(letters[:n])
		return b.with([]row{r})
	}
	for len(letters) > 0 {
		if p.used > p.capacity/2 {
			p.endPart()
		}
		n := max(1, most(len(letters), func(n int) bool { return p.fits(upTo(n)) }))
		for end := n; n < len(letters) && end > n/2; end-- {
			if letters[end-1].text == " " {
				n = end
				break
			}
		}
		if p.put(upTo(n)); n < len(letters) {
			p.endPart()
		}
		letters, r.item, r.depth = letters[n:], false, 0
		if b.kind == list {
			b.kind = paragraph
		}
	}
}

// merged joins neighbouring spans of one style.
func merged(letters line) line {
	var out line
	for len(letters) > 0 {
		var text strings.Builder
		shared := letters[0].style
		for ; len(letters) > 0 && letters[0].style == shared; letters = letters[1:] {
			text.WriteString(letters[0].text)
		}
		out = append(out, span{text.String(), shared})
	}
	return out
}

// most returns the largest n up to limit that is ok, or 0. It searches upwards
// so that its cost follows the answer and not the limit.
func most(limit int, ok func(n int) bool) int {
	low, high := 0, 1
	for high <= limit && ok(high) {
		low, high = high, high*2
	}
	return low + sort.Search(min(high-1, limit)-low, func(i int) bool { return !ok(low + i + 1) })
}
