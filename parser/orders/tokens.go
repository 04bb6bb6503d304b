package orders

import (
	"slices"
	"strings"
	"unicode"

	"umpire/internal/spelling"
)

// A token is a run of letters, a run of digits, or one other character.
type token struct {
	text       string // lower case
	start, end int    // in the line
}

// A span is a stretch of a tidied line.
type span struct {
	line   string
	tokens []token
	// opening is what trimStart dropped before the tokens.
	opening []token
}

func scan(line string) span {
	line = spelling.Tidy(line)
	s := span{line: line, tokens: make([]token, 0, 2+len(line)/3)}
	start, class := 0, spaceRune
	flush := func(end int) {
		if class != spaceRune {
			s.tokens = append(s.tokens, token{strings.ToLower(line[start:end]), start, end})
		}
	}
	for i, r := range line {
		if next := classOf(r); next != class || next == otherRune {
			flush(i)
			start, class = i, next
		}
	}
	flush(len(line))
	return s
}

type runeClass int

const (
	spaceRune runeClass = iota
	letterRune
	digitRune
	otherRune
)

func classOf(r rune) runeClass {
	switch {
	case r == ' ':
		return spaceRune
	case unicode.IsLetter(r), unicode.Is(unicode.Mc, r):
		return letterRune
	case unicode.IsDigit(r):
		return digitRune
	}
	return otherRune
}

func (s span) len() int { return len(s.tokens) }

// word returns the token at i, or "" past either end.
func (s span) word(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].text
}

func (s span) cut(from, to int) span {
	if s.tokens = s.tokens[from:to]; from > 0 {
		s.opening = nil
	}
	return s
}

func (s span) from(i int) span { return s.cut(i, s.len()) }

func (s span) String() string {
	if len(s.tokens) == 0 {
		return ""
	}
	return s.line[s.tokens[0].start:s.tokens[len(s.tokens)-1].end]
}

// touches reports whether token i follows the one before it without a space.
func (s span) touches(i int) bool {
	return i > 0 && i < s.len() && s.tokens[i-1].end == s.tokens[i].start
}

func (s span) isDigits(i int) bool {
	word := s.word(i)
	return word != "" && word[0] >= '0' && word[0] <= '9'
}

// isSoft reports whether token i is form rather than meaning: a bold mark, a
// comma, a please.
func (s span) isSoft(i int) bool {
	switch s.word(i) {
	case ",", ":", "*", "_", "`", "!", "\"", "'", "(", ")", "–", "—", "。", "、", "please", "pls", "plz", "thanks", "thx":
		return true
	case "-", ".":
		return !s.isSign(i)
	}
	return false
}

// isSign reports whether token i begins a number, as in -5 and .5.
func (s span) isSign(i int) bool {
	return (s.word(i) == "-" || s.word(i) == ".") && s.touches(i+1) && s.isDigits(i+1)
}

// endsSentence reports whether token i is a full stop or the like, with a space or nothing after it.
func (s span) endsSentence(i int) bool {
	word := s.word(i)
	return (word == "." || word == "!" || word == "?") && !s.touches(i+1)
}

// skipSoft returns the first token from i on that carries meaning.
func (s span) skipSoft(i int) int {
	for s.isSoft(i) {
		i++
	}
	return i
}

// after returns the position after a phrase that starts at i, or -1.
func (s span) after(i int, phrase []string) int {
	for _, word := range phrase {
		if s.word(i) != word {
			return -1
		}
		i++
	}
	return i
}

// afterAny is after for the first of several phrases that fits.
func (s span) afterAny(i int, phrases [][]string) int {
	first := s.word(i)
	for _, phrase := range phrases {
		if phrase[0] != first {
			continue
		}
		if next := s.after(i, phrase); next >= 0 {
			return next
		}
	}
	return -1
}

func words(phrase string) []string {
	s := scan(phrase)
	list := make([]string, s.len())
	for i := range list {
		list[i] = s.word(i)
	}
	return list
}

func phrases(list ...string) [][]string {
	split := make([][]string, len(list))
	for i, phrase := range list {
		split[i] = words(phrase)
	}
	return split
}

// Longer phrases stand before those that they begin with.
var (
	leadIns = phrases("i'd like to", "i would like to", "i want to", "i'm going to", "i am going to", "i'm gonna",
		"i'll", "i will", "i shall", "ill", "i", "ok", "okay", "actually", "also", "and", "oh", "hi,", "hello,", "hey,", "sorry,", "ps", "p.s.",
		"my orders:", "my order:", "my move:", "order:", "orders:", "move:", "this round")
	signOffs = phrases("this round", "this turn", "this phase", "this time", "instead", "thank you")
)

// afterBullet returns the position after a bullet or list number at i, or i.
func (s span) afterBullet(i int) int {
	switch s.word(i) {
	case "•", "◦", "‣", "·", "●", "▪", "–", "—":
		return i + 1
	case "-", "*", "+":
		if !s.touches(i + 1) {
			return i + 1
		}
	case "a", "b", "c", "d", "e":
		if s.word(i+1) == ")" && i+2 < s.len() {
			return i + 2
		}
	case "(":
		if s.isDigits(i+1) && s.word(i+2) == ")" && i+3 < s.len() {
			return i + 3
		}
	}
	numbered := s.isDigits(i) && s.touches(i+1) && slices.Contains([]string{".", ")", ":"}, s.word(i+1)) && i+2 < s.len()
	// 4.5 and 21:00 are not list numbers.
	if numbered && (!s.isDigits(i+2) || !s.touches(i+2)) {
		return i + 2
	}
	return i
}

// trimStart drops a bullet, marks, and openings such as "I'll".
func (s span) trimStart() span {
	i := s.afterBullet(0)
	for {
		for s.isSoft(i) || (s.word(i) == "#" || s.word(i) == "/" && s.word(i+1) != "/") && !s.isDigits(i+1) {
			i++
		}
		next := s.afterAny(i, leadIns)
		// A lead-in needs something to lead in to, and a bare number is not that.
		if next < 0 || s.skipSoft(next) >= s.len() || s.isDigits(s.skipSoft(next)) {
			s.opening, s.tokens = append(slices.Clip(s.opening), s.tokens[:i]...), s.tokens[i:]
			return s
		}
		i = next
	}
}

// endsAt reports whether nothing from i on changes the meaning.
func (s span) endsAt(i int) bool {
	for i < s.len() {
		if next := s.afterAny(i, signOffs); next >= 0 {
			i = next
			continue
		}
		if !s.isSoft(i) && s.word(i) != ";" && !isCheerfulEmoji(s.word(i)) {
			return false
		}
		i++
	}
	return true
}

func isCheerfulEmoji(word string) bool {
	r := []rune(word)[0]
	return (unicode.In(r, unicode.So, unicode.Variation_Selector) || r >= 0x1f3fb && r <= 0x1f3ff) &&
		!strings.ContainsRune("❌❎✖✗✘🚫⛔👎🙅❓❔🤔\ufffd", r)
}
