package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"umpire/internal/spelling"
	"umpire/parser/orders"
)

// A token is a word, a run of digits, or one other character.
type token struct {
	text, stem string // in lower case
	start, end int    // in the message's text
	passage    int
	class      class
	// continues is set within a phrase of the English tables.
	continues bool
	quoted    bool
	// marked is set once the token is known to be part of a value or a label.
	marked bool
}

func (t token) is(c class) bool { return t.class&c != 0 }

func (t token) isWord() bool {
	r, _ := utf8.DecodeRuneInString(t.text)
	return unicode.IsLetter(r)
}

func (t token) isDigits() bool { return t.text != "" && t.text[0] >= '0' && t.text[0] <= '9' }

// at returns token i, or an empty one past either end.
func (m *message) at(i int) token {
	if i < 0 || i >= len(m.tokens) {
		return token{class: stop}
	}
	return m.tokens[i]
}

// typed returns the tokens from one up to another as they were written.
func (m *message) typed(from, to int) string {
	return strings.TrimSpace(m.text[m.tokens[from].start:m.tokens[to-1].end])
}

// touches reports whether token i follows the one before it without a space.
func (m *message) touches(i int) bool {
	return i > 0 && i < len(m.tokens) && m.tokens[i-1].end == m.tokens[i].start
}

func (m *message) any(from, to int, c class) bool {
	return slices.ContainsFunc(m.tokens[from:max(from, to)], func(t token) bool { return t.is(c) })
}

var (
	listMark = regexp.MustCompile(`^(?:[-*+•◦‣·●▪–—] |\(?\d{1,2}[.):] |\d{1,2}\)|[a-e]\) )`)
	// notWords are links, addresses, struck-out text, times of day, dates and smileys.
	notWords = regexp.MustCompile(`\S+://\S+|\S+@\S+\.\S+|~~.*?~~|\b\d{1,2}:\d\d\b|\b\d{4}-\d\d-\d\d\b|[:;]-?[()DPp](?:\s|$)|<3\b|\[/?[biu]\]`)
)

// scan cuts the passages into tokens. A closed passage leaves only its line break.
func (m *message) scan() {
	var text strings.Builder
	for p, passage := range m.passages {
		for line := range strings.SplitSeq(passage.Text, "\n") {
			line = spelling.Tidy(line)
			if !passage.Closed && !isQuotation(line) {
				m.scanLine(line, text.Len(), p)
				text.WriteString(line)
			}
			m.tokens = append(m.tokens, token{text: "\n", start: text.Len(), end: text.Len() + 1, passage: p})
			text.WriteByte('\n')
		}
	}
	m.text, m.tokens = text.String(), joinWords(m.tokens)
	classify(m.tokens)
	m.unwrap()
	for i := range m.tokens {
		m.tokens[i].stem = stem(m.tokens[i].text)
		m.classifyByPlace(i)
	}
}

// isQuotation finds quoted lines, comments, and the lines of help, which explain an order after a dash.
func isQuotation(line string) bool {
	return strings.HasPrefix(line, ">") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "- ") && strings.Contains(line, " — ")
}

func (m *message) scanLine(line string, offset, passage int) {
	if strings.ContainsAny(line, ":;@~<[-") {
		line = notWords.ReplaceAllStringFunc(line, func(s string) string { return strings.Repeat(" ", len(s)) })
	}
	at, quoted := len(listMark.FindString(line)), false
	if at > 0 {
		m.tokens = append(m.tokens, token{text: "•", start: offset, end: offset + at, passage: passage, class: bullet})
	}
	for at < len(line) {
		end := tokenEnd(line, at)
		t := token{text: strings.ToLower(line[at:end]), start: offset + at, end: offset + end, passage: passage, quoted: quoted}
		words := writtenOut(t.text)
		switch {
		case t.text == " ":
		case t.text == `"`:
			quoted = !quoted && strings.Contains(line[end:], `"`)
		case words == nil || line[at:end] == "ID":
			m.tokens = append(m.tokens, t)
		default:
			for _, t.text = range words {
				m.tokens = append(m.tokens, t)
			}
		}
		at = end
	}
}

func tokenEnd(line string, start int) int {
	isLetter := func(r rune) bool { return unicode.IsLetter(r) || unicode.Is(unicode.Mc, r) }
	first, size := utf8.DecodeRuneInString(line[start:])
	end := start + size
	for end < len(line) {
		r, size := utf8.DecodeRuneInString(line[end:])
		after, _ := utf8.DecodeRuneInString(line[end+size:])
		inWord := isLetter(first) && (isLetter(r) || r == '\'' && isLetter(after))
		if !inWord && (!unicode.IsDigit(first) || !unicode.IsDigit(r)) {
			break
		}
		end += size
	}
	return end
}

// unwrap takes out the line breaks that fall within a sentence.
func (m *message) unwrap() {
	kept, lineStart, inBlock := m.tokens[:0:0], 0, false
	for i, t := range m.tokens {
		if t.text != "\n" {
			kept = append(kept, t)
			continue
		}
		switch next := m.at(i + 1); {
		case i == lineStart || next.is(stop) && !inBlock && m.at(i-1).text != ":":
			inBlock = inBlock && m.at(i-2).text == ":"
			if inBlock {
				t.class = pause
			}
		case inBlock || m.at(i-1).text == ":" && m.any(lineStart, i, report|conditional|suppose):
			t.class, inBlock = pause, true
		case m.runsOn(lineStart, i):
			lineStart = i + 1
			continue
		}
		kept, lineStart = append(kept, t), i+1
	}
	m.tokens = kept
}

// runsOn reports whether the line that ends at a break goes on in the next.
func (m *message) runsOn(start, end int) bool {
	const shortestWrapped = 60
	last, next := m.at(end-1), m.at(end+1)
	if last.is(stop) || next.is(bullet) || m.passages[last.passage].Closed {
		return false
	}
	if m.isExact(last.passage) {
		return false
	}
	if last.is(dangling) || last.continues && last.text == "to" {
		return end-start > 1
	}
	return !m.isExact(next.passage) && last.end-m.at(start).start >= shortestWrapped && (last.isWord() || last.text == ",") && !m.isCapital(end+1)
}

func (m *message) isExact(passage int) bool {
	return slices.ContainsFunc(m.passages[passage].Statements, orders.Statement.IsOrder)
}

func (m *message) isCapital(i int) bool {
	r, _ := utf8.DecodeRuneInString(m.text[m.at(i).start:])
	return unicode.IsUpper(r)
}

// classifyByPlace settles the words whose part depends on their neighbours.
func (m *message) classifyByPlace(i int) {
	t, before, next := &m.tokens[i], m.at(i-1), m.at(i+1)
	switch {
	case t.continues:
	case t.text == "." && (next.text == "." || before.text == "."), t.text == "." && before.text == "no" && next.isDigits():
		t.class = pause
	case t.text == "." && before.text == "mr", t.text == "-" && (next.text == ">" || m.touches(i) && m.touches(i+1)):
		t.class = filler
	case t.text == "/" && t.class == 0 && !m.touches(i):
		t.class = pause
	case t.text == "*" && m.isCorrectionStar(i):
		t.class = firmFix
	case t.text == "no" && t.class&waitFix == 0 && m.isInterjection(i):
		t.class = waitFix
	case t.text == "no" && (next.isDigits() || next.text == "."):
		t.class = filler
	case t.text == "so" && t.is(turn) && before.is(finite|negation|intent):
		t.class = filler
	case t.text == "wait" && (before.is(negation|intent) || next.text == "for" || next.text == "to"), t.is(retraction) && before.is(negation):
		t.class = common
	case t.text == "should" && t.is(firmFix) && (isPastForm(m.at(i+2).text) || m.at(i+2).class != 0):
		t.class = finite | modal
	case t.text == "have" && before.is(self) && t.is(finite) && !m.at(i-2).is(modal) && !isPastForm(next.text) && !next.is(choosing|negation):
		t.class = finite | musing // "I have 5" orders nothing
	case t.text == "when" && t.is(asking) && next.is(finite):
		t.class = asking
	case strings.Contains("❌❎✖✗✘🚫⛔👎🙅❓❔🤔🤷", t.text):
		t.class = hedge
	}
}

func (m *message) isInterjection(i int) bool {
	next := m.at(i + 1)
	return (m.at(i-1).is(stop|pause|anyFix|filler) || m.at(i-1).marked) && (next.is(stop|pause|self|anyFix) || next.text == "no" || next.is(choosing) && next.text != "choice")
}

// isCorrectionStar tells the one star of "*Carol" from those of bold text.
func (m *message) isCorrectionStar(i int) bool {
	const reach = 12
	for j := max(0, i-reach); j < i+reach; j++ {
		if j != i && m.at(j).text == "*" && m.at(j).passage == m.at(i).passage {
			return false
		}
	}
	return m.touches(i) != m.touches(i+1) || m.at(i-1).is(stop) || m.at(i+1).is(stop|pause)
}
