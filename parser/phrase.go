package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"umpire/parser/internal/clients"
)

// A haystack is text in which phrases match whatever their letter case and line breaks.
type haystack struct {
	text   string
	folded string  // lower case, with single spaces
	origin []int32 // for each byte of folded, and for its end, the place in text
}

func newHaystack(lines []clients.Line) haystack {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.Text)
		text.WriteByte('\n')
	}
	h := haystack{text: text.String(), origin: make([]int32, 0, text.Len()+1)}
	folded := make([]byte, 0, text.Len())
	for i, r := range h.text {
		if r = foldRune(r); r == ' ' && (len(folded) == 0 || folded[len(folded)-1] == ' ') {
			continue
		}
		for folded = utf8.AppendRune(folded, r); len(h.origin) < len(folded); {
			h.origin = append(h.origin, int32(i))
		}
	}
	h.folded, h.origin = string(folded), append(h.origin, int32(len(h.text)))
	return h
}

func foldRune(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r == '“', r == '”':
		return '"'
	case r == '’':
		return '\''
	}
	return unicode.ToLower(r)
}

func fold(phrase string) string {
	return strings.Map(foldRune, strings.Join(strings.Fields(phrase), " "))
}

// A match is a range of a haystack's folded text, and the range that {name} stood for.
type match struct {
	start, end         int
	nameStart, nameEnd int
}

const (
	nameHolder = "{name}"
	anyHolder  = "{any}"
	longestGap = 120 // bytes that a placeholder may stand for
)

// find returns the first match of a folded phrase at or after from.
func (h haystack) find(phrase string, from int) (match, bool) {
	lead := leadOf(phrase)
	for from <= len(h.folded) {
		i := strings.Index(h.folded[from:], lead)
		if i < 0 {
			break
		}
		if m, ok := h.matchAt(phrase, from+i); ok {
			return m, true
		}
		from += i + max(len(lead), 1)
	}
	return match{}, false
}

// findLast returns the last match that lies between from and to.
func (h haystack) findLast(phrase string, from, to int) (match, bool) {
	for lead := leadOf(phrase); lead != ""; {
		i := strings.LastIndex(h.folded[from:to], lead)
		if i < 0 {
			break
		}
		if m, ok := h.matchAt(phrase, from+i); ok {
			return m, true
		}
		to = from + i
	}
	return match{}, false
}

// leadOf returns the words before a phrase's first placeholder.
func leadOf(phrase string) string {
	lead, _, _ := strings.Cut(phrase, nameHolder)
	lead, _, _ = strings.Cut(lead, anyHolder)
	return lead
}

// matchAt lets each placeholder stand for as little as it can, or at the phrase's end for the rest of the line.
func (h haystack) matchAt(phrase string, start int) (match, bool) {
	lead := leadOf(phrase)
	if !strings.HasPrefix(h.folded[start:], lead) {
		return match{}, false
	}
	m := match{start: start, end: start + len(lead)}
	for phrase = phrase[len(lead):]; phrase != ""; phrase = phrase[len(lead):] {
		isName := strings.HasPrefix(phrase, nameHolder)
		_, phrase, _ = strings.Cut(phrase, "}")
		lead = leadOf(phrase)
		gap := h.lineEnd(m.end) - m.end
		if lead != "" {
			gap = strings.Index(h.folded[m.end:min(len(h.folded), m.end+longestGap+len(lead))], lead)
		}
		if gap < 0 || gap == 0 && isName {
			return match{}, false
		}
		if isName {
			m.nameStart, m.nameEnd = m.end, m.end+gap
		}
		m.end += gap + len(lead)
	}
	return m, true
}

// lineEnd looks no further than a placeholder may reach.
func (h haystack) lineEnd(i int) int {
	limit := min(len(h.folded), i+longestGap)
	for i < limit && h.text[h.origin[i]] != '\n' {
		i++
	}
	return i
}

func (h haystack) original(from, to int) string {
	return h.text[h.origin[from]:h.origin[to]]
}

// cut returns the part of lines, from which h was made, that lies between from and to.
func (h haystack) cut(lines []clients.Line, from, to int) []clients.Line {
	start, end := int(h.origin[from]), int(h.origin[to])
	var part []clients.Line
	at := 0
	for _, line := range lines {
		next := at + len(line.Text) + 1
		if next > start && at < end {
			line.Text = strings.TrimSpace(line.Text[max(start-at, 0):min(end-at, len(line.Text))])
			part = append(part, line)
		}
		at = next
	}
	return part
}
