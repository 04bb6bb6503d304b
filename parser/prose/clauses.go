package prose

import (
	"slices"

	"umpire/parser/orders"
)

// Marks are the values and cues of a span, each in order.
type marks struct {
	values []value
	cues   []cue
}

// A sentence is a run of clauses.
type sentence struct {
	span
	marks
	clauses []*clause
	// asks is set if it holds a question.
	asks bool
	// opensParagraph is set after a blank line.
	opensParagraph bool
}

// A clause is a part of a sentence that says one thing.
type clause struct {
	span
	marks
	sentence *sentence
	// index is its place in the message.
	index int
	// link is the class of the words and marks that join it to the clause before.
	link class
	// head is its first token after those, and after interjections.
	head int
	// before and next are its neighbours in its sentence.
	before, next *clause
	label        orders.Label
	// exact is the order that the exact grammar read in it.
	exact    *orders.Statement
	question bool
	// disowned is set if the clause is not the writer's word, and leadsOn if what follows is not either.
	disowned, leadsOn bool
}

// opensWith reports whether a clause begins with a mark or a word.
func (c *clause) opensWith(text string) bool { return c.all[c.from].text == text }

func (c *clause) isLinkedBy(link class) bool { return c.link&link != 0 }

// names reports whether some cue names a verb outright.
func (k marks) names() bool {
	return slices.ContainsFunc(k.cues, func(c cue) bool { return c.strength == named })
}

// within returns the marks that begin from one token up to another.
func (k marks) within(from, to int) marks {
	return marks{between(k.values, from, to, func(v value) int { return v.from }), between(k.cues, from, to, cue.from)}
}

func between[T any](list []T, from, to int, start func(T) int) []T {
	compare := func(mark T, at int) int { return start(mark) - at }
	first, _ := slices.BinarySearchFunc(list, from, compare)
	end, _ := slices.BinarySearchFunc(list, to, compare)
	if first >= end {
		return nil
	}
	return list[first:end:end]
}

// maxSentence is in tokens. A longer run is read in pieces, which keeps the work linear.
const maxSentence = 200

// maxCues bounds the readings that are tried for one clause.
const maxCues = 16

// cut divides the message into sentences and clauses. Values are marked first, since a name may hold a full stop.
func (m *message) cut() {
	for from := 0; from < len(m.tokens); {
		to := m.lineEnd(from)
		m.markLabels(from, to)
		line := marks{values: m.findValues(from, to)}
		for from < to {
			s := &sentence{span: m.span(from, m.sentenceEnd(from, to)), opensParagraph: m.at(from-1).text == "\n" && m.at(from-2).text == "\n"}
			s.marks, from = line.within(s.from, s.to), s.to
			m.cutSentence(s)
		}
	}
}

// lineEnd returns the end of the next line break that ends a sentence.
func (m *message) lineEnd(from int) int {
	for i := from; i < len(m.tokens); i++ {
		if t := m.tokens[i]; t.text == "\n" && t.is(stop) {
			return i + 1
		}
	}
	return len(m.tokens)
}

func (m *message) sentenceEnd(from, to int) int {
	end := from
	for ; end < to; end++ {
		t := m.tokens[end]
		if t.is(stop) && (t.text == "\n" || m.exactAt(end) == nil) || end-from >= maxSentence && !t.marked {
			break
		}
	}
	for end < to && m.tokens[end].is(stop) {
		end++
	}
	return end
}

func (m *message) cutSentence(s *sentence) {
	s.cues = m.findCues(m.verbs, s.from, s.to)
	for _, k := range s.cues {
		m.named[k.verb] = m.named[k.verb] || k.strength == named
	}
	if m.exactAt(s.from) == nil {
		m.markRolePlay(s)
		m.guessNames(s)
	}
	s.values = m.countCopies(s.values)
	m.markBareNo(s)
	from := s.from
	for i := from + 1; i < s.to; i++ {
		// Links alone are no clause, and go with the one after them.
		if m.beginsClause(s, from, i) && (m.afterLinks(from, i) < i || m.has(from, i, anyFix|hedge)) {
			m.addClause(s, from, i)
			from = i
		}
	}
	m.addClause(s, from, s.to)
	m.linkTrailingElse(s)
	m.markQuestion(s)
}

// markBareNo finds "Ann no Bob", which may correct Ann or rule out Bob.
func (m *message) markBareNo(s *sentence) {
	for i := 1; i < len(s.values); i++ {
		one, other := s.values[i-1], s.values[i]
		if t := &m.tokens[one.to]; t.text == "no" && other.from == one.to+1 && one.sharesType(other) && !t.is(waitFix) {
			t.class = waitFix | hedge
		}
	}
}

// linkTrailingElse reads "and Bob if not" as "otherwise Bob".
func (m *message) linkTrailingElse(s *sentence) {
	last := s.clauses[len(s.clauses)-1]
	if b := last.before; b != nil && last.has(otherwise) && m.afterLinks(last.from, last.to) == last.to && s.upTo(b.from).has(conditional) {
		b.link = b.link&^join | otherwise
	}
}

func (m *message) addClause(s *sentence, from, to int) {
	c := &clause{span: m.span(from, to), marks: s.within(from, to), sentence: s, index: len(m.clauses)}
	c.cues = c.cues[:min(len(c.cues), maxCues):min(len(c.cues), maxCues)]
	c.head = min(m.afterLinks(from, to), to-1)
	for i := from; i < to; i++ {
		if label, ok := m.labels[i]; ok {
			c.label = label
		}
		if i < c.head {
			c.link |= m.tokens[i].class & links
		}
	}
	if c.exact = m.exactAt(c.head); c.exact != nil {
		c.link &= bullet
	}
	for c.head < to-1 && (m.isLink(c.head) || m.isInterjection(c.head)) {
		c.head++
	}
	if len(s.clauses) > 0 {
		c.before = s.clauses[len(s.clauses)-1]
		c.before.next = c
	}
	m.describeValues(c)
	s.clauses, m.clauses = append(s.clauses, c), append(m.clauses, c)
}

func (m *message) afterLinks(from, to int) int {
	for from < to && m.isLink(from) {
		from++
	}
	return from
}

func (m *message) isLink(i int) bool {
	t := m.tokens[i]
	return t.is(links) || t.continues && m.isLink(i-1) || t.text == "or" && m.at(i+1).is(otherwise)
}

func (m *message) isInterjection(i int) bool {
	t := m.tokens[i]
	return t.is(filler|greeting|softFix) && !t.is(pronoun|plea) && !m.at(i+1).continues
}
