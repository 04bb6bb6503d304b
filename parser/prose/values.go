package prose

import (
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/parser/orders"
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
	leads []string
	// trail holds the stems after it, if it is the last of its clause.
	trail  []string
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

func (v value) equals(other value) bool {
	return slices.ContainsFunc(v.readings, func(r typed) bool {
		arg, ok := other.as(r.kind)
		return ok && arg.Text == r.arg.Text
	})
}

// A valueIndex finds the values of every type that a player's orders and conditions take.
type valueIndex struct {
	// names is keyed by the letters and digits of a spelling. The start of a longer one has no readings.
	names map[string][]typed
	// listed are the types that are lists of names, and read those that are functions.
	listed, read []string
	// ordered are the types that orders take.
	ordered   []string
	countable map[string]bool
}

func newValueIndex(grammar *orders.Grammar, verbs, conditions *verbSet) *valueIndex {
	index := &valueIndex{names: make(map[string][]typed, 200), countable: map[string]bool{}}
	kinds := []string{playerType, numberType}
	for i, v := range slices.Concat(verbs.verbs, conditions.verbs) {
		slots, _ := orders.Slots(v.Forms[0])
		for _, slot := range slots {
			if !slices.Contains(kinds, slot.Type) {
				kinds = append(kinds, slot.Type)
			}
		}
		if i < len(verbs.verbs) {
			index.ordered = kinds
		}
	}
	for _, kind := range kinds {
		index.addType(kind, grammar.Vocabulary(kind))
	}
	return index
}

func (index *valueIndex) addType(kind string, vocabulary engine.Vocabulary) {
	index.countable[kind] = vocabulary.Countable
	ordered := slices.Contains(index.ordered, kind)
	if vocabulary.Read != nil {
		index.read = append(index.read, kind)
	} else if vocabulary.Terms != nil {
		index.listed = append(index.listed, kind)
	}
	for i, term := range vocabulary.Terms {
		index.add(term.Name, typed{kind, engine.Arg{Text: term.Name, Number: int64(i)}, ordered})
	}
	for i, term := range vocabulary.Terms {
		for _, alias := range term.Aliases {
			index.add(alias, typed{kind, engine.Arg{Text: term.Name, Number: int64(i)}, ordered})
		}
	}
	for _, term := range vocabulary.Everyday {
		i := slices.IndexFunc(vocabulary.Terms, func(t engine.Term) bool { return t.Name == term.Name })
		arg, ok := engine.Arg{Text: term.Name, Number: int64(i)}, i >= 0
		if vocabulary.Read != nil {
			arg, ok = vocabulary.Read(term.Name)
		}
		for _, alias := range term.Aliases {
			if ok {
				index.add(alias, typed{kind, arg, ordered})
			}
		}
	}
}

func (index *valueIndex) add(name string, reading typed) {
	name = spelling.Bare(name)
	key := ""
	for at := 0; at < len(name); {
		end := tokenEnd(name, at)
		if t := (token{text: name[at:end]}); t.isWord() || t.isDigits() {
			if _, known := index.names[key]; !known {
				index.names[key] = nil
			}
			key += strings.ReplaceAll(t.text, "'", "")
		}
		at = end
	}
	if key != "" && !slices.Contains(index.names[key], reading) {
		index.names[key] = append(index.names[key], reading)
	}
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
	if t := m.tokens[from]; t.text == "myself" || t.text == "self" {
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

func (m *message) singular(key string) []typed {
	for _, plural := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"ii", "ius"}, {"i", "us"}} {
		if base, ok := strings.CutSuffix(key, plural[0]); ok {
			if readings := m.values.names[base+plural[1]]; readings != nil && m.values.countable[readings[0].kind] {
				return readings
			}
		}
	}
	return nil
}

// mayBeName decides on a name that is also an English word or a verb, as Will and OK are.
func (m *message) mayBeName(i int) bool {
	t, before, next := m.tokens[i], m.at(i-1), m.at(i+1)
	if t.class&^unit == 0 && (m.phrases[t.stem] == nil || m.isCapital(i) || !next.isWord() || next.class != 0) {
		return true
	}
	afterVerb := m.phrases[before.stem] != nil || slices.Contains([]string{"for", "on", "to", "@", "if"}, before.text)
	if typed := m.typed(i, i+1); len(t.text) <= 2 {
		return typed == strings.ToUpper(t.text) && (afterVerb || before.is(join|pause) && m.at(i-2).marked) && (!next.isWord() || next.is(join) || next.text == "with" || next.text == "w")
	}
	return m.isCapital(i) && !before.is(stop|self) && m.typed(i, i+1) != strings.ToUpper(t.text) || afterVerb && next.is(stop|pause)
}

// amountAt returns the longest amount that begins at a token.
func (m *message) amountAt(from, to int) (v value) {
	const longest = 8
	first, text := m.tokens[from], ""
	if first.is(later) || !first.isDigits() && !m.mayBeginAmount(from) {
		return v
	}
	for i, words := from, 0; i < min(to, from+longest) && words < 3; i++ {
		t := m.tokens[i]
		if t.text == "\n" {
			break
		}
		if i > from && slices.Contains([]string{"of", "my", "his", "her", "your", "their", "spare", "extra", "remaining"}, t.text) {
			continue
		}
		if i > from && !m.touches(i) {
			text, words = text+" ", words+1
		}
		if t.text == "millions" {
			t.text = "million"
		}
		text += t.text
		if readings := m.readAmount(text); readings != nil && !m.cutsNumber(i+1) {
			v = value{from: from, to: i + 1, readings: readings}
		}
	}
	// A sign or a fraction that no type can read leaves a number that was not meant.
	if before := m.at(from - 1); first.isDigits() && m.touches(from) && (before.text == "-" && !m.touches(from-1) || m.cutsNumber(from-1)) {
		return value{}
	}
	if before := m.at(from - 1); before.text == "in" && m.at(from-2).text == "back" {
		v.unit = "minute"
	}
	if next := m.at(v.to); v.readings != nil && (next.is(unit) || m.touches(v.to) && next.isWord() && next.text != "x") {
		v.unit = next.stem
	}
	return v
}

func (m *message) mayBeginAmount(i int) bool {
	t := m.tokens[i]
	return t.class&^(common|unit) == 0 && t.text != "#" || t.text == "a" || t.text == "at" || t.text == "no"
}

// cutsNumber reports whether token i is a decimal point.
func (m *message) cutsNumber(i int) bool {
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
