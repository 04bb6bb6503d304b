package prose

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// classifyByPlace settles the words and marks whose part depends on their neighbours.
func (m *message) classifyByPlace(i int) {
	t := &m.tokens[i]
	switch {
	case t.continues:
	case t.text == "no":
		t.class = m.classOfNo(i)
	case t.text == "'s" && m.standsForIs(i):
		t.class = finite
		t.text, t.stem = "is", stem("is")
	case t.isWord():
		t.class = m.classOfWord(i)
	default:
		t.class = m.classOfMark(i)
	}
}

// standsForIs tells "Ann's going to" and "my vote's for Bob" from "Ann's notices".
func (m *message) standsForIs(i int) bool {
	next := m.at(i + 1)
	return next.is(intent|negation) || next.isAny("a", "an", "been", "got", "too", "probably", "going", "asleep", "away", "dead", "right", "gone", "already") || m.at(i-2).is(own) && (next.isDigits() || next.isAny("for", "on"))
}

func (m *message) classOfMark(i int) class {
	t, before, next := m.tokens[i], m.at(i-1), m.at(i+1)
	switch t.text {
	case ".":
		if before.text == "mr" || before.text == "no" && next.isDigits() {
			return filler
		}
		if next.text == "." || before.text == "." {
			return pause
		}
	case "-":
		if next.text == ">" || m.touches(i) && m.touches(i+1) {
			return filler
		}
	case "/":
		if t.class == 0 && !m.touches(i) {
			return pause
		}
	case "*":
		if m.isCorrectionStar(i) {
			return firmFix
		}
		if m.opensStageDirection(i) {
			return self | hedge
		}
	case "❌", "❎", "✖", "✗", "✘", "🚫", "⛔", "👎", "🙅", "❓", "❔", "🤔", "🤷":
		return hedge
	}
	if r, _ := utf8.DecodeRuneInString(t.text); isEmoji(r) {
		return pause // in chat it does the work of a full stop
	}
	return t.class
}

// isEmoji leaves out arrows, which lead to a value, and the thumb that says yes.
func isEmoji(r rune) bool {
	return r >= 0x1F300 && r <= 0x1FAFF && r != '👍' && r != '👉' || r >= 0x2600 && r <= 0x2764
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

// opensStageDirection finds the first star of "*waves her through*".
func (m *message) opensStageDirection(i int) bool {
	next := m.at(i + 1)
	isOrderWord := slices.ContainsFunc(m.verbs.byStem[next.stem], func(p *phrase) bool { return strings.HasPrefix(p.verb.Name, next.text) })
	return m.at(i-1).is(stop) && m.touches(i+1) && next.isPresentTense() && !isOrderWord && m.nameAt(i+1, i+2).readings == nil
}

// classOfNo tells "no, Ann" from "no treason" and "no. 5".
func (m *message) classOfNo(i int) class {
	t, before, next := m.tokens[i], m.at(i-1), m.at(i+1)
	isAlone := next.is(stop|pause|self|anyFix) || next.text == "no" || next.is(choosing) && next.text != "choice"
	opensClause := next.isAny("that", "he", "she", "it", "not", "just")
	switch {
	case next.continues:
	case next.isDigits() && (before.isDigits() || before.is(pause) && m.at(i-2).isDigits()): // "3, no 4"
		return waitFix
	case opensClause && !before.is(self|finite|report|or), before.text == "actually" && (m.verbs.byStem[next.stem] == nil || !m.at(i+2).is(stop|pause)):
		return waitFix
	case next.isDigits(), next.text == "." && m.at(i+2).isDigits() && !m.at(i-1).is(stop|pause):
		return filler
	case isAlone && (before.is(stop|pause|anyFix|filler) || before.is(or) && m.at(i-2).is(stop|pause)):
		return waitFix
	case m.isExclaimedNo(i):
		return waitFix
	}
	return t.class
}

// isExclaimedNo finds "Heavens no, 3" at the start of a later sentence.
func (m *message) isExclaimedNo(i int) bool {
	before := m.at(i - 1)
	return m.at(i+1).text == "," && before.class == 0 && before.isWord() && m.at(i-2).is(stop) && i > 2 && m.nameAt(i-1, i).readings == nil
}

func (m *message) classOfWord(i int) class {
	t := m.tokens[i]
	if t.is(retraction) && m.at(i-1).is(negation) {
		return common
	}
	if t.text == "should" {
		return m.classOfShould(i)
	}
	if sense, ok := otherSenses[t.text]; ok && sense.holds(m, i) {
		return sense.class
	}
	return t.class
}

// classOfShould tells "should be Ann", which corrects, from "should be told".
func (m *message) classOfShould(i int) class {
	switch t, after := m.tokens[i], m.at(i+2); {
	case m.at(i-1).is(stop|join|turn) && m.opensInvertedCondition(i):
		return conditional
	case t.is(firmFix) && (isPastForm(after.text) || after.class != 0):
		return finite | modal
	default:
		return t.class
	}
}

// opensInvertedCondition tells "Should I draw it, play it." from a question.
func (m *message) opensInvertedCondition(i int) bool {
	end := i
	for end < i+maxSentence && !m.at(end).is(stop) {
		end++
	}
	s := m.span(i, end)
	return m.at(end).text != "?" && s.hasWord(",") && !s.hasWord("or") && !m.at(i+1).continues
}

// statesHaving finds "I have 5", which orders nothing.
func (m *message) statesHaving(i int) bool {
	next := m.at(i + 1)
	return m.tokens[i].is(finite) && m.at(i-1).is(self) && !m.at(i-2).is(modal) && !isPastForm(next.text) && !next.is(choosing|negation|intent)
}
