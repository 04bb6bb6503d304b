package prose

import (
	"cmp"
	"slices"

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
	return t.isWord() && !t.marked && (t.class == 0 || t.text == "new") && !slices.ContainsFunc(s.cues, func(c cue) bool { return c.covers(i) })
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
	if next.isAny("the", "a", "an", "my") || next.isWord() && !next.marked && (next.is(finite) || next.class == 0 && m.at(i+2).isWord() && m.at(i+2).class == 0) {
		return false
	}
	for j := i - 1; j >= max(s.from, i-4); j-- {
		t := m.tokens[j]
		if t.marked || t.is(choosing|firmFix|waitFix) || slices.ContainsFunc(s.cues, func(c cue) bool { return c.covers(j) }) {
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
		if len(terms) != 1 || kind == playerType && terms[0] == int(m.Player) && !m.isCapital(from) {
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
