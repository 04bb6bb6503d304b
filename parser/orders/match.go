package orders

import (
	"slices"
	"strconv"
	"strings"

	"umpire/engine"
)

// Strictness is how a name may be spelt. Each level is tried on every form
// before the next, so that a whole name always beats the start of another.
type strictness int

const (
	wholeNames strictness = iota
	nameStarts
	// anyNames lets unknown names through, to find out what is wrong with a line.
	anyNames
)

const (
	// maxSteps bounds the backtracking in one form, whatever the line.
	maxSteps = 20_000
	// maxCopies bounds "20x Copper".
	maxCopies = 50
	// maxTried bounds what a grammar remembers between messages.
	maxTried = 256
)

// A matcher fits one form to one span. Each step calls next with the position
// after it, and undoes its own work if that leads nowhere.
type matcher struct {
	span
	grammar    *Grammar
	strictness strictness
	steps      int

	values      []value
	item, items int
}

type value struct {
	engine.Arg
	copies int
	// unknownIn is the lexicon that lacks the name in Text.
	unknownIn *lexicon
}

func (m *matcher) sequence(p pattern, at int, next func(int) bool) bool {
	if m.steps++; m.steps > maxSteps {
		return false
	}
	if len(p) == 0 {
		return next(at)
	}
	rest := func(at int) bool { return m.sequence(p[1:], at, next) }
	switch e := p[0]; {
	case e.word != "":
		end := m.after(at, e.tokens)
		if end < 0 {
			end = m.after(m.skipSoft(at), e.tokens)
		}
		return end >= 0 && rest(end)
	case e.slot != "":
		return m.slot(e, at, rest)
	case e.list:
		return m.list(e.choices[0], at, rest)
	default:
		return slices.ContainsFunc(e.choices, func(choice pattern) bool { return m.sequence(choice, at, rest) }) ||
			e.optional && rest(at)
	}
}

var separators = phrases(", and then", ", and", ", then", "and then", "and", "then", ",", "、", "&", "+", "/", "->", ">", "→")

func (m *matcher) list(item pattern, at int, next func(int) bool) bool {
	m.items++
	number := m.items
	m.item = number
	afterItem := func(end int) bool {
		bolded := end
		for m.word(bolded) == "*" {
			bolded++
		}
		if more := m.afterAny(bolded, separators); more >= 0 && m.list(item, more, next) {
			return true
		}
		m.item = 0
		if next(end) {
			return true
		}
		// Without commas only whole names are safe: "New Mex co" is not two states.
		if m.strictness == wholeNames && !m.touches(end) && end < m.len() && m.list(item, end, next) {
			return true
		}
		m.item = number
		return false
	}
	start := m.skipSoft(at)
	if bulleted := m.afterBullet(start); bulleted > start && m.sequence(item, bulleted, afterItem) || m.sequence(item, at, afterItem) {
		return true
	}
	m.items, m.item = number-1, 0
	return false
}

func (m *matcher) slot(e element, at int, next func(int) bool) bool {
	if e.kind == "text" {
		for m.word(at) == ":" || m.word(at) == "*" {
			at++
		}
		// Help explains each form after a dash, and must not read as an order itself.
		explained := slices.ContainsFunc(m.tokens[at:], func(t token) bool { return t.text == "—" })
		return !m.endsAt(at) && !explained && m.try(e, value{Arg: engine.Arg{Text: m.from(at).String()}}, func() bool { return next(m.len()) })
	}
	l := m.grammar.lexicon(e.kind)
	// A name may itself begin with a mark, so try it with and without each.
	for ; at < m.len(); at++ {
		if m.name(e, l, at, 0, next) {
			return true
		}
		if copies, after := m.count(l, at, false); copies > 0 && m.name(e, l, after, copies, next) {
			return true
		}
		if !m.isSoft(at) {
			return m.unknownName(e, l, at, next)
		}
	}
	return false
}

// name reads the longest value at a position that lets the rest match.
func (m *matcher) name(e element, l *lexicon, at, copies int, next func(int) bool) bool {
	for end := m.reach(l, at); end > at; end-- {
		m.steps++
		arg, ok := m.read(l, m.cut(at, end).String())
		// A name may have stray marks, but not the sign of the number after it.
		if !ok || m.isSign(end-1) {
			continue
		}
		if trailing, after := m.count(l, end, true); copies == 0 && trailing > 0 &&
			m.try(e, value{Arg: arg, copies: trailing}, func() bool { return next(after) }) {
			return true
		}
		if m.try(e, value{Arg: arg, copies: copies}, func() bool { return next(end) }) {
			return true
		}
	}
	return false
}

// reach returns where a value that begins at a position must have ended.
func (m *matcher) reach(l *lexicon, at int) int {
	end := min(m.len(), at+l.longest)
	if comma := slices.IndexFunc(m.tokens[at:end], func(t token) bool { return t.text == "," }); comma >= 0 && l.Read == nil && !slices.ContainsFunc(l.Terms, hasComma) {
		return at + comma
	}
	return end
}

func hasComma(term engine.Term) bool {
	has := func(name string) bool { return strings.ContainsAny(name, ",，") }
	return has(term.Name) || slices.ContainsFunc(term.Aliases, has)
}

// An attempt is a text tried as a value. Backtracking makes the same ones again and again.
type attempt struct {
	lexicon *lexicon
	text    string
	starts  bool
}

type outcome struct {
	arg engine.Arg
	ok  bool
}

func (m *matcher) read(l *lexicon, text string) (engine.Arg, bool) {
	key := attempt{l, text, m.strictness >= nameStarts}
	o, known := m.grammar.tried[key]
	if !known {
		o.arg, o.ok = l.read(text, key.starts)
		m.grammar.tried[key] = o
	}
	return o.arg, o.ok
}

func (m *matcher) unknownName(e element, l *lexicon, at int, next func(int) bool) bool {
	if m.strictness != anyNames || l.Read != nil {
		return false
	}
	if copies, after := m.count(l, at, false); copies > 0 {
		at = after
	}
	for end := at + 1; end <= min(m.len(), at+l.longest) && m.word(end-1) != ","; end++ {
		text := m.cut(at, end).String()
		m.steps++
		if _, known := l.read(text, true); known {
			continue
		}
		_, after := m.count(l, end, true)
		if m.try(e, value{Arg: engine.Arg{Text: text}, unknownIn: l}, func() bool { return next(after) }) {
			return true
		}
	}
	return false
}

func (m *matcher) try(e element, v value, rest func() bool) bool {
	v.Slot, v.Item = e.slot, m.item
	m.values = append(m.values, v)
	if rest() {
		return true
	}
	m.values, m.item = m.values[:len(m.values)-1], v.Item
	return false
}

// count reads "2x", "2" or "two" before a name, or "x2" or "(x2)" after it.
func (m *matcher) count(l *lexicon, at int, trailing bool) (copies, after int) {
	if !l.Countable || m.item == 0 {
		return 0, at
	}
	isTimes := func(i int) bool { return m.word(i) == "x" || m.word(i) == "×" }
	i := at
	if trailing {
		if m.word(i) == "(" {
			i++
		}
		if !isTimes(i) {
			return 0, at
		}
		i++
	}
	copies, err := strconv.Atoi(m.word(i))
	if err != nil {
		copies = slices.Index(numberWords, m.word(i))
	}
	if i++; trailing && m.word(i) == ")" || !trailing && isTimes(i) {
		i++
	}
	if copies < 1 || copies > maxCopies {
		return 0, at
	}
	return copies, i
}

// args returns the values, with each counted item written out as often.
func (m *matcher) args() []engine.Arg {
	var args []engine.Arg
	items := 0
	for rest := m.values; len(rest) > 0; {
		size, copies := 1, max(1, rest[0].copies)
		for rest[0].Item != 0 && size < len(rest) && rest[size].Item == rest[0].Item {
			copies = max(copies, rest[size].copies)
			size++
		}
		for range copies {
			if rest[0].Item != 0 {
				items++
			}
			for _, v := range rest[:size] {
				if v.Item != 0 {
					v.Item = items
				}
				args = append(args, v.Arg)
			}
		}
		rest = rest[size:]
	}
	return args
}
