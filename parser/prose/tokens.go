package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"umpire/internal/spelling"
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

func (t token) isAny(texts ...string) bool { return slices.Contains(texts, t.text) }

func (t token) isWord() bool {
	r, _ := utf8.DecodeRuneInString(t.text)
	return unicode.IsLetter(r)
}

func (t token) isDigits() bool { return t.text != "" && t.text[0] >= '0' && t.text[0] <= '9' }

// isPresentTense reports whether a token could be a verb in the third person: "slides".
func (t token) isPresentTense() bool {
	return t.class == 0 && !t.marked && len(t.text) > 3 && strings.HasSuffix(t.text, "s") && !strings.HasSuffix(t.text, "ss")
}

// A span is a run of a message's tokens.
type span struct {
	from, to int
	all      []token
}

func (m *message) span(from, to int) span { return span{from, max(from, to), m.tokens} }

func (s span) tokens() []token { return s.all[s.from:s.to] }

func (s span) has(c class) bool {
	return slices.ContainsFunc(s.tokens(), func(t token) bool { return t.is(c) })
}

func (s span) count(c class) (n int) {
	for _, t := range s.tokens() {
		if t.is(c) {
			n++
		}
	}
	return n
}

func (s span) hasWord(texts ...string) bool {
	return slices.ContainsFunc(s.tokens(), func(t token) bool { return t.isAny(texts...) })
}

func (s span) hasEnding(ending string) bool {
	return slices.ContainsFunc(s.tokens(), func(t token) bool { return !t.marked && strings.HasSuffix(t.text, ending) })
}

func (s span) tellsOfFeeling() bool {
	return slices.ContainsFunc(s.tokens(), func(t token) bool { return feelings[t.stem] && !t.marked })
}

// upTo and onFrom return the parts of a span before a token and from it on.
func (s span) upTo(i int) span   { return span{s.from, min(max(i, s.from), s.to), s.all} }
func (s span) onFrom(i int) span { return span{min(max(i, s.from), s.to), s.to, s.all} }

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

// phraseAt returns the first token of the English phrase that token i is part of.
func (m *message) phraseAt(i int) token {
	for m.at(i).continues {
		i--
	}
	return m.at(i)
}

func (m *message) has(from, to int, c class) bool { return m.span(from, to).has(c) }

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
	m.text, m.tokens = text.String(), joinWords(m.tokens, len(m.grammar.Vocabulary(playerType).Terms))
	classify(m.tokens)
	m.unwrap()
	for i := range m.tokens {
		m.tokens[i].stem = stem(m.tokens[i].text)
	}
	for i := range m.tokens {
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
		t.text = m.unstretched(t.text)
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

func (m *message) isCapital(i int) bool {
	r, _ := utf8.DecodeRuneInString(m.text[m.at(i).start:])
	return unicode.IsUpper(r)
}
