package prose

import (
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/spelling"
)

const (
	playerType = "player"
	numberType = "number"
)

// A value is a place where a message names a player, a thing or an amount.
type value struct {
	from, to int
	// readings holds what it is in each type of slot that can take it.
	readings []typed
	// leads are the stems before it in its clause, the nearest first.
	leads  []string
	copies int
	// unit is the stem after a number that says what it measures.
	unit string
	// slot is set for a value of an order that was already read.
	slot string
	// rejected is set after "not" or "instead of", and alternative after "or".
	rejected, alternative bool
	// shortened is set for a name that is not written out, and guessed if it is not even its start.
	shortened, guessed bool
}

type typed struct {
	kind string
	arg  engine.Arg
	// ordered is set for a type that orders take, and not only conditions.
	ordered bool
}

func (v value) as(kind string) (engine.Arg, bool) {
	for _, r := range v.readings {
		if r.kind == kind {
			return r.arg, true
		}
	}
	return engine.Arg{}, false
}

func (v value) is(kind string) bool {
	_, ok := v.as(kind)
	return ok
}

func (v value) sharesType(other value) bool {
	return slices.ContainsFunc(v.readings, func(r typed) bool { return other.is(r.kind) })
}

func isSubset(values, of []value) bool {
	return len(values) > 0 && !slices.ContainsFunc(values, func(v value) bool { return !slices.ContainsFunc(of, v.equals) })
}

func hasType(values []value, kind string) bool {
	return slices.ContainsFunc(values, func(v value) bool { return v.is(kind) })
}

func (v value) equals(other value) bool {
	return slices.ContainsFunc(v.readings, func(r typed) bool {
		arg, ok := other.as(r.kind)
		return ok && arg.Text == r.arg.Text
	})
}

// findValues marks the names and amounts that are written out among some tokens.
func (m *message) findValues(from, to int) (values []value) {
	for i := from; i < to; i++ {
		if m.tokens[i].marked {
			continue
		}
		v := m.nameAt(i, to)
		if amount := m.amountAt(i, to); amount.to > v.to {
			v = amount
		}
		if pair := m.values.pairs[m.tokens[i].text]; v.readings == nil && len(pair) == 2 {
			for _, reading := range pair {
				values = append(values, m.mark(value{from: i, to: i + 1, readings: []typed{reading}}))
			}
		}
		if v.readings == nil || !m.isInCondition(i) && !slices.ContainsFunc(v.readings, func(r typed) bool { return r.ordered }) {
			continue
		}
		values, i = append(values, m.mark(v)), v.to-1
	}
	return values
}

func (m *message) isInCondition(i int) bool {
	const reach = 12
	for j := i - 1; j >= i-reach && !m.at(j).is(stop|pause); j-- {
		if m.at(j).is(conditional) {
			return true
		}
	}
	return false
}

func (m *message) mark(v value) value {
	for i := v.from; i < v.to; i++ {
		m.tokens[i].marked, m.tokens[i].class = true, 0
	}
	return v
}

// nameAt returns the longest name that begins at a token. One that two terms share is none.
func (m *message) nameAt(from, to int) (v value) {
	if t := m.tokens[from]; t.text == "myself" && !t.continues || t.text == "self" || t.text == "me" && m.isWholeElse(from) {
		return m.writerAt(from)
	}
	const longest = 12
	key := ""
	for i := from; i < min(to, from+longest); i++ {
		t := m.tokens[i]
		if !t.isWord() && !t.isDigits() {
			if i == from || t.text == "," || t.text == "\n" {
				break
			}
			continue
		}
		key += strings.ReplaceAll(spelling.Bare(t.text), "'", "")
		readings, known := m.values.names[key]
		if readings == nil {
			readings = m.singular(key)
		}
		if readings != nil && (i > from || m.mayBeName(i)) && !isTie(readings) {
			v = value{from: from, to: i + 1, readings: readings}
		}
		if !known {
			break
		}
	}
	return v
}

// isWholeElse finds the one word of "otherwise me" and of "and me if not".
func (m *message) isWholeElse(i int) bool {
	return m.at(i-1).is(join|pause) && m.at(i+1).is(otherwise) || m.at(i+1).is(stop) && m.has(max(i-3, 0), i, otherwise) && m.isLink(i-1)
}

func (m *message) writerAt(i int) value {
	name := m.grammar.Vocabulary(playerType).Terms[m.Player].Name
	return value{from: i, to: i + 1, readings: []typed{{playerType, engine.Arg{Text: name, Number: int64(m.Player)}, true}}}
}

func isTie(readings []typed) bool {
	for i := 1; i < len(readings); i++ {
		if readings[i].kind == readings[i-1].kind {
			return true
		}
	}
	return false
}

// singular reads "Coppers", and "Anns" for "Ann's".
func (m *message) singular(key string) []typed {
	for _, plural := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"ii", "ius"}, {"i", "us"}} {
		if base, ok := strings.CutSuffix(key, plural[0]); ok {
			if readings := m.values.names[base+plural[1]]; readings != nil &&
				(m.values.countable[readings[0].kind] || plural[0] == "s" && len(base) > 2 && readings[0].kind == playerType) {
				return readings
			}
		}
	}
	return nil
}

// mayBeName decides on a name that is also an English word or a verb, as Will and OK are.
func (m *message) mayBeName(i int) bool {
	t, before, next := m.tokens[i], m.at(i-1), m.at(i+1)
	if t.is(unit) && before.isDigits() && m.touches(i) { // "2nd"
		return false
	}
	if t.class&^unit == 0 && (m.verbs.byStem[t.stem] == nil || m.isCapital(i) || !next.isWord() || next.class != 0) {
		return true
	}
	afterVerb := m.verbs.byStem[before.stem] != nil || before.isAny("for", "on", "to", "@", "if")
	if typed := m.typed(i, i+1); len(t.text) <= 2 {
		return typed == strings.ToUpper(t.text) && (afterVerb || before.is(join|pause) && m.at(i-2).marked) &&
			(!next.isWord() || next.is(join) || next.text == "with" || next.text == "w")
	}
	return m.isCapital(i) && !before.is(stop|self) && m.typed(i, i+1) != strings.ToUpper(t.text) || afterVerb && next.is(stop|pause)
}
