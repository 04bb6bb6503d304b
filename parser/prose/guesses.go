package prose

import (
	"cmp"
	"slices"
	"strconv"

	"umpire/engine"
)

// maxGuesses bounds the words of one message that are tried as misspelt names.
const maxGuesses = 40

// guessNames adds the names that are shortened or misspelt, where a name could stand.
func (m *message) guessNames(s *sentence) {
	for i := s.from; i < s.to && m.guesses < maxGuesses; i++ {
		if !m.isUnknown(s, i) || !m.isPlaceForName(s, i) {
			continue
		}
		m.guesses++
		if m.touches(i+1) && (m.at(i+1).isDigits() || m.at(i+1).text == "_") {
			continue // only a part of what was typed
		}
		for _, span := range [][2]int{{i, i + 2}, {i - 1, i + 1}, {i, i + 1}} {
			if span[1]-span[0] > 1 && (span[0] < s.from || span[1] > s.to || !m.isNamePart(s, span[0]) || !m.isNamePart(s, span[1]-1)) {
				continue
			}
			if v := m.guessName(span[0], span[1]); v.readings != nil {
				s.values, i = append(s.values, m.mark(v)), v.to-1
				break
			}
		}
	}
	slices.SortFunc(s.values, func(a, b value) int { return cmp.Compare(a.from, b.from) })
}

func (m *message) isUnknown(s *sentence, i int) bool {
	t := m.tokens[i]
	return t.class == 0 && len(t.text) > 1 && m.isNamePart(s, i) && !m.isVerbWord(s, t.stem)
}

func (m *message) isNamePart(s *sentence, i int) bool {
	t := m.tokens[i]
	return t.isWord() && !t.marked && (t.class == 0 || t.text == "new") && !slices.ContainsFunc(s.cues, func(c cue) bool { return slices.Contains(c.words, i) })
}

func (m *message) isVerbWord(s *sentence, stem string) bool {
	return slices.ContainsFunc(s.cues, func(c cue) bool { return c.verb.isExtra(stem) })
}

// isPlaceForName looks for a capital within a sentence, or for a word that ends
// its phrase and follows a verb or another value, or stands alone.
func (m *message) isPlaceForName(s *sentence, i int) bool {
	if m.isCapital(i) && i > s.from {
		return true
	}
	next := m.at(i + 1)
	if next.isWord() && !next.marked && (next.is(finite) || next.class == 0 && m.at(i+2).isWord() && m.at(i+2).class == 0) {
		return false
	}
	for j := i - 1; j >= max(s.from, i-4); j-- {
		t := m.tokens[j]
		if t.marked || t.is(choosing|firmFix|waitFix) || slices.ContainsFunc(s.cues, func(c cue) bool { return slices.Contains(c.words, j) }) {
			return !t.marked || j < i-1 || t.isDigits()
		}
		if t.isWord() && !t.is(filler|join|or) && !m.isVerbWord(s, t.stem) || t.is(own) {
			return false
		}
	}
	return i-s.from < 2 && s.to-i < 6
}

func (m *message) guessName(from, to int) value {
	v, text := value{from: from, to: to}, m.typed(from, to)
	for _, kind := range m.values.listed {
		if !m.isOrdered(kind) {
			continue
		}
		terms, guessed := m.grammar.Find(kind, text)
		if len(terms) != 1 {
			continue
		}
		name := m.grammar.Vocabulary(kind).Terms[terms[0]].Name
		// A short word in small letters is more likely itself than a part of a name.
		if !m.isCapital(from) && len(text) < 3 || to-from > 1 && len(text) > len(name)+2 {
			continue
		}
		if !guessed && v.guessed {
			v.readings = nil
		}
		if v.readings == nil || !guessed || v.guessed {
			v.guessed, v.readings = guessed, append(v.readings, typed{kind, engine.Arg{Text: name, Number: int64(terms[0])}, true})
		}
	}
	v.shortened = v.readings != nil
	return v
}

// isOrdered reports whether some order takes a type, and not only a condition.
func (m *message) isOrdered(kind string) bool { return slices.Contains(m.values.ordered, kind) }

// countCopies folds the numbers of "2 Coppers" and "Copper x2" into their names,
// and drops the price in "Copper (2)".
func (m *message) countCopies(values []value) []value {
	const mostCopies = 50
	counts := func(v value) bool { return m.values.countable[v.readings[0].kind] }
	var kept []value
	for i := 0; i < len(values); i++ {
		v := values[i]
		n, isNumber := v.as(numberType)
		last := len(kept) - 1
		follows := last >= 0 && counts(kept[last]) && v.from-kept[last].to <= 2
		switch before := m.at(v.from - 1).text; {
		case counts(v):
			v.copies = m.copiesInWords(v)
		case !isNumber || v.unit != "" || n.Number < 1 || n.Number > mostCopies:
		case follows && (before == "x" || before == "×" || before == "*" || before == "(" && m.at(v.to).text == "x"):
			kept[last].copies = int(n.Number)
			continue
		case i+1 < len(values) && counts(values[i+1]) && m.onlyCountWords(v.to, values[i+1].from):
			i++
			values[i].copies = int(n.Number)
			v = values[i]
		case follows && before == "(" && m.at(v.to).text == ")":
			continue
		}
		kept = append(kept, v)
	}
	return kept
}

func (m *message) onlyCountWords(from, to int) bool {
	for i := from; i < to; i++ {
		if !slices.Contains([]string{"x", "×", "of", "my", "the", "more", "copies", "copy", "extra", "set", "sets", "lots", "units", "batches", "pack", "packs"}, m.tokens[i].text) {
			return false
		}
		m.tokens[i].class = filler
	}
	return true
}

func (m *message) copiesInWords(v value) int {
	if m.at(v.to).text == "twice" {
		m.tokens[v.to].class = filler
		return 2
	}
	for i := v.from - 1; i >= max(0, v.from-3); i-- {
		switch m.tokens[i].text {
		case "both", "pair", "couple", "double":
			m.tokens[i].class = filler
			return 2
		case "of", "my":
		default:
			return 0
		}
	}
	return 0
}

// digitsOf splits a ranked list that was typed without spaces.
func digitsOf(v value) []value {
	n, ok := v.as(numberType)
	if !ok || n.Number < 10 || v.unit != "" {
		return []value{v}
	}
	var digits []value
	for _, digit := range strconv.FormatInt(n.Number, 10) {
		v.readings = []typed{{numberType, engine.Arg{Text: string(digit), Number: int64(digit - '0')}, true}}
		digits = append(digits, v)
	}
	return digits
}
