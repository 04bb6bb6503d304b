package prose

import (
	"slices"
	"strconv"

	"umpire/engine"
)

// amountAt returns the longest amount that begins at a token.
func (m *message) amountAt(from, to int) (v value) {
	const mostTokens, mostWords = 8, 3
	if !m.mayBeginAmount(from) {
		return v
	}
	text := ""
	for i, words := from, 0; i < min(to, from+mostTokens) && words < mostWords && m.tokens[i].text != "\n"; i++ {
		t := m.tokens[i]
		if i > from && t.isAny("of", "my", "his", "her", "your", "their", "spare", "extra", "remaining") {
			continue // "one of my turns"
		}
		if i > from && !m.touches(i) {
			text, words = text+" ", words+1
		}
		if t.isAny("millions", "kk") {
			t.text = "million"
		}
		text += t.text
		if readings := m.readAmount(text); readings != nil && !m.isDecimalPoint(i+1) {
			v = value{from: from, to: i + 1, readings: readings}
		}
	}
	if v.readings != nil {
		v.unit = m.unitOf(v)
	}
	return v
}

func (m *message) mayBeginAmount(i int) bool {
	t := m.tokens[i]
	if t.isDigits() {
		// Without its sign or its whole part, it would be a number that was not meant.
		isNegative := m.touches(i) && m.at(i-1).text == "-" && !m.touches(i-1)
		return !t.is(later) && !isNegative && !m.isDecimalPoint(i-1)
	}
	return t.class&^(common|unit) == 0 && t.text != "#" || t.isAny("a", "at", "no")
}

// unitOf returns the stem of what an amount measures, if that is said: "5 minutes".
func (m *message) unitOf(v value) string {
	switch next := m.at(v.to); {
	case next.is(unit), m.touches(v.to) && next.isWord() && next.text != "x":
		return next.stem
	case m.at(v.from-1).text == "in" && m.at(v.from-2).text == "back", m.at(v.from-1).isAny("till", "til", "until"):
		return "minute"
	}
	return ""
}

// withUnit lets the bare numbers among some values be amounts of a type: "pay Ann 15".
func (m *message) withUnit(values []value, kind string) []value {
	values, vocabulary := slices.Clone(values), m.grammar.Vocabulary(kind)
	for i, v := range values {
		if n, isNumber := v.as(numberType); isNumber {
			if arg, ok := vocabulary.Read(n.Text + " " + vocabulary.Unit); ok {
				values[i].readings = []typed{{kind, arg, true}}
			}
		}
	}
	return values
}

func (m *message) isDecimalPoint(i int) bool {
	return m.at(i).text == "." && m.touches(i) && m.touches(i+1) && m.at(i-1).isDigits() && m.at(i+1).isDigits()
}

func (m *message) readAmount(text string) (readings []typed) {
	for _, kind := range m.values.read {
		if arg, ok := m.grammar.Vocabulary(kind).Read(text); ok {
			readings = append(readings, typed{kind, arg, m.isOrdered(kind)})
		}
	}
	return readings
}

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
		switch {
		case counts(v):
			v.copies = m.copiesInWords(v)
		case !isNumber || v.unit != "" && v.unit != "card" || n.Number < 1 || n.Number > mostCopies:
		case follows && m.countsBack(v):
			kept[last].copies = int(n.Number)
			continue
		case n.Number == 1 && m.at(v.to).text == "each":
			m.tokens[v.to].class = filler
			continue
		case i+1 < len(values) && counts(values[i+1]) && m.onlyCountWords(v.to, values[i+1].from):
			i++
			values[i].copies = int(n.Number)
			v = values[i]
		case follows && m.at(v.from-1).text == "(" && m.at(v.to).text == ")":
			continue
		}
		kept = append(kept, v)
	}
	return kept
}

// countsBack reports whether a number counts what came before it: "x2", "(2x)", "2 of them".
func (m *message) countsBack(n value) bool {
	before, next := m.at(n.from-1), m.at(n.to)
	return before.isAny("x", "×", "*") || before.text == "(" && next.text == "x" || next.text == "of" && m.at(n.to+1).isAny("them", "those", "these")
}

func (m *message) onlyCountWords(from, to int) bool {
	for i := from; i < to; i++ {
		if !m.tokens[i].isAny("x", "×", "of", "my", "the", "more", "cards", "copies", "copy", "extra", "set", "sets", "lots", "units", "batches", "pack", "packs") {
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
