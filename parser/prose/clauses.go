package prose

import (
	"slices"
	"strconv"
	"strings"

	"umpire/engine"
	"umpire/parser/orders"
)

// A sentence is a run of tokens with all that is marked in it.
type sentence struct {
	from, to int
	values   []value
	cues     []cue
	clauses  []*clause
	// asks is set if it holds a question.
	asks bool
	// opensParagraph is set after a blank line.
	opensParagraph bool
}

// A clause is a part of a sentence that says one thing.
type clause struct {
	*sentence
	from, to int
	values   []value
	cues     []cue
	// link is the class of the words and marks that join it to the clause before.
	link   class
	before *clause
	// index is its place in the message.
	index int
	label orders.Label
	// exact is the order that the exact grammar read in it.
	exact    *orders.Statement
	question bool
	// disowned is set if the clause is not the writer's word, and leadsOn if what follows is not either.
	disowned, leadsOn bool
}

// maxSentence is in tokens. A longer run is read in pieces, which keeps the work linear.
const maxSentence = 200

// cut divides the message into sentences and clauses.
func (m *message) cut() {
	for from := 0; from < len(m.tokens); {
		to := m.passageEnd(from)
		m.markLabels(from, to)
		values := m.findValues(from, to)
		for from < to {
			s := &sentence{from: from, to: m.sentenceEnd(from, to), opensParagraph: m.at(from-1).text == "\n" && m.at(from-2).text == "\n"}
			n := 0
			for n < len(values) && values[n].from < s.to {
				n++
			}
			s.values, values, from = values[:n:n], values[n:], s.to
			m.cutSentence(s)
		}
	}
}

// passageEnd returns the end of the next line break that ends a sentence.
func (m *message) passageEnd(from int) int {
	for i := from; i < len(m.tokens); i++ {
		if t := m.tokens[i]; t.text == "\n" && t.is(stop) {
			return i + 1
		}
	}
	return len(m.tokens)
}

func (m *message) sentenceEnd(from, to int) int {
	end := from
	for end < to && (end-from < maxSentence || m.tokens[end].marked) && (!m.tokens[end].is(stop) || m.exactAt(end) != nil && m.tokens[end].text != "\n") {
		end++
	}
	for end < to && m.tokens[end].is(stop) {
		end++
	}
	return end
}

// exactAt returns the order that the exact grammar read at a token. An order that
// takes any text, such as cancel, is read again if that text says nothing to it.
func (m *message) exactAt(i int) *orders.Statement {
	p := m.tokens[i].passage
	if !m.isExact(p) || m.passages[p].Unsure {
		return nil
	}
	return &m.passages[p].Statements[0]
}

func (m *message) cutSentence(s *sentence) {
	s.cues = m.findCues(m.verbs, m.phrases, s.from, s.to)
	for _, k := range s.cues {
		m.named[k.verb] = m.named[k.verb] || k.strength == named
	}
	if m.exactAt(s.from) == nil {
		m.guessNames(s)
	}
	s.values = m.countCopies(s.values)
	c := &clause{sentence: s, from: s.from}
	for i := s.from; i < s.to; i++ {
		if i > c.from && m.beginsClause(c, i) {
			c.to = i
			c = m.addClause(c)
		}
	}
	c.to = s.to
	m.addClause(c)
	m.markQuestion(s)
}

// addClause finishes a clause and returns the next. One with no words of its own only links.
func (m *message) addClause(c *clause) *clause {
	s := c.sentence
	next := &clause{sentence: s, from: c.to}
	i := c.from
	for ; i < c.to && m.onlyLinks(i); i++ {
		c.link |= m.tokens[i].class & links
	}
	if i == c.to && c.to < s.to && !m.any(c.from, c.to, anyFix|hedge) {
		next.from = c.from
		return next
	}
	c.values, c.cues = s.valuesIn(c.from, c.to), s.cuesIn(c.from, c.to)
	if c.exact = m.exactAt(min(i, c.to-1)); len(s.clauses) > 0 {
		c.before = s.clauses[len(s.clauses)-1]
	}
	for j := c.from; j < c.to; j++ {
		if label, ok := m.labels[j]; ok {
			c.label = label
		}
	}
	if c.exact != nil {
		c.link &= bullet
	}
	m.describeValues(c)
	c.index = len(m.clauses)
	s.clauses, m.clauses = append(s.clauses, c), append(m.clauses, c)
	return next
}

func (m *message) onlyLinks(i int) bool {
	t := m.tokens[i]
	return t.is(links) || t.continues && i > 0 && m.onlyLinks(i-1) || t.text == "or" && m.at(i+1).is(otherwise)
}

func (s *sentence) valuesIn(from, to int) []value {
	return slices.Clone(between(s.values, from, to, func(v value) int { return v.from }))
}

func (s *sentence) cuesIn(from, to int) []cue {
	return between(s.cues, from, to, cue.from)
}

// between returns the marks, which are in order, that begin from one token up to another, or nil.
func between[T any](marks []T, from, to int, start func(T) int) []T {
	compare := func(mark T, at int) int { return start(mark) - at }
	first, _ := slices.BinarySearchFunc(marks, from, compare)
	end, _ := slices.BinarySearchFunc(marks, to, compare)
	if first >= end {
		return nil
	}
	return marks[first:end:end]
}

func (m *message) beginsClause(c *clause, i int) bool {
	t, before := m.tokens[i], m.tokens[i-1]
	exact := m.exactAt(i)
	switch {
	case t.is(stop):
		return false
	case exact != nil || m.exactAt(i-1) != nil:
		return t.passage != before.passage
	case t.marked && i-c.from > 3 && m.any(c.from, i, conditional) && slices.Contains([]string{"taken", "gone", "out", "unavailable", "left"}, before.text):
		return true
	case t.continues || t.marked && !before.is(waitFix) || slices.ContainsFunc(c.sentence.cues, func(k cue) bool { return k.from() < i && i < k.to() }):
		return false
	case t.text == "and" && before.marked && m.at(i+1).is(self) && i-c.from == 1:
		return false // "Carol and I"
	case t.is(conditional):
		return !t.is(asking) || !m.onlyLinks(i-1)
	case t.is(pause | bullet | turn | reason | otherwise | waitFix | retraction | deferral), before.is(waitFix|retraction) && !before.is(negation):
		return true
	case t.is(join):
		return t.text != "also" || !before.is(self|intent|finite)
	case t.is(firmFix):
		return before.marked && t.text != "instead" && t.text != "*" && t.text != "should" || t.text == "*" && m.touches(i+1) && !m.at(i+1).is(stop|pause)
	}
	return m.beginsRunOn(c, i)
}

// beginsRunOn finds where a new clause starts with no mark or joining word before it.
func (m *message) beginsRunOn(c *clause, i int) bool {
	t, before := m.tokens[i], m.tokens[i-1]
	if !t.is(self|third|asking) && m.phrases[t.stem] == nil {
		return false
	}
	s := c.sentence
	values, cues := s.valuesIn(c.from, i), s.cuesIn(c.from, i)
	inCondition := m.any(c.from, i, conditional)
	complete := slices.ContainsFunc(cues, func(k cue) bool {
		return k.to() <= i && (len(values) > 0 && values[len(values)-1].from > k.from() || k.idiom != "" || k.strength == named && len(k.verb.shapes[0]) == 0)
	}) || len(values) > 0 && m.any(c.from, values[0].from, choosing)
	switch {
	case t.is(self):
		return (before.marked || before.class&^(common|pronoun) == 0 || complete && before.is(filler)) && !m.any(c.from, i, report|musing|asking|suppose) &&
			!slices.Contains([]string{"think", "know", "sure", "say", "that", "anything", "whatever", "everything", "mean", "believe", "before", "after"}, before.text) &&
			!slices.ContainsFunc(cues, func(k cue) bool { return k.to() == i })
	case t.is(third | asking):
		return complete && !inCondition && (m.at(i+1).is(finite) || t.is(asking) || before.marked && !t.is(pronoun) && t.text != "his" && t.text != "their" || before.marked && m.at(i+1).isWord())
	}
	at := slices.IndexFunc(s.cues, func(k cue) bool { return k.from() == i && !k.pattern.afterValue })
	if at < 0 || slices.Contains([]string{"the", "a", "an", "of", "about", "in", "from", "this", "that", "his", "her", "your"}, before.text) && !inCondition || before.is(self|own|intent|negation|finite|third) || before.text == "to" && !complete || before.is(filler) && !complete && before.text != "just" {
		return false
	}
	if inCondition {
		return i-c.from > 2 && !isPastForm(t.text) && !before.isDigits() && t.text[len(t.text)-1] != 's' || i-c.from > 2 && t.text == "pass"
	}
	return m.startsOwnOrder(s, i, cues, complete) || len(cues) == 0 && m.any(c.from, i, finite) && !m.any(c.from, i, self|own|report|modal|asking|negation|intent) &&
		before.class&^common == 0 && !before.marked && t.text == s.cues[at].verb.Name && m.at(i+1).marked
}

// startsOwnOrder reports whether a verb that follows a whole order has what it takes to be another.
func (m *message) startsOwnOrder(s *sentence, i int, before []cue, complete bool) bool {
	end := i + 1
	for end < s.to && !m.tokens[end].is(pause|stop|join|turn|reason|conditional) {
		end++
	}
	hasValue := len(s.valuesIn(i, end)) > 0 || m.any(i, end, pronoun) || m.at(end).text == ":"
	stem := m.tokens[i].stem
	return complete && slices.ContainsFunc(s.cuesIn(i, i+1), func(k cue) bool {
		continues := slices.ContainsFunc(before, func(b cue) bool {
			return b.verb.isExtra(stem) && (k.strength < named || b.verb.isLead(stem)) && stem != m.tokens[b.from()].stem
		})
		return !continues && (k.strength == named || m.tokens[i].class == 0) && (hasValue || k.strength == named && len(k.verb.shapes[0]) == 0)
	})
}

// describeValues notes the words that lead up to each value.
func (m *message) describeValues(c *clause) {
	const mostLeads = 5
	start := c.from
	if b := c.before; b != nil && b.values == nil && m.tokens[c.from].text != "," && b.to-b.from <= 4 && c.link&^pause == 0 {
		start = b.from // "Inform: Ann"
	}
	for n := range c.values {
		v := &c.values[n]
		for i := v.from - 1; i >= max(start, v.from-mostLeads); i-- {
			t := m.tokens[i]
			v.leads = append(v.leads, t.stem)
			v.alternative = v.alternative || t.is(or)
			v.rejected = v.rejected || t.is(rejecting) && !slices.ContainsFunc(m.tokens[i+1:v.from], func(t token) bool { return !t.is(filler|own) || t.is(choosing) })
		}
		start = v.to
		if next := m.at(v.to); v.is(numberType) && v.unit == "" && next.class == 0 && !next.marked && len(next.text) > 3 && strings.HasSuffix(next.text, "s") && m.phrases[next.stem] == nil {
			v.unit = next.stem
		}
		for i := v.to; n == len(c.values)-1 && i < min(c.to, v.to+2*mostLeads); i++ {
			v.trail = append(v.trail, m.tokens[i].stem)
		}
	}
}

// markLabels finds "round 3", "N2" and "next round".
func (m *message) markLabels(from, to int) {
	for i := from; i < to-1; i++ {
		t, next := m.tokens[i], m.tokens[i+1]
		at := slices.IndexFunc(m.phases, func(p engine.PhaseKind) bool {
			return p.Unit != "" && (t.text == p.Unit || t.text == p.Unit[:1] && m.touches(i+1) || t.text == "rd" && p.Unit == "round")
		})
		number, err := strconv.Atoi(next.text)
		if at < 0 || err != nil || number < 1 || number > 30 || m.at(i-1).text == "this" || m.nameAt(i, to).readings != nil {
			continue
		}
		m.labels[i] = orders.Label{Unit: m.phases[at].Unit, Number: number}
		m.tokens[i].marked, m.tokens[i+1].marked = true, true
	}
}
