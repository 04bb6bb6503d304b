package prose

import (
	"slices"
	"strings"
)

// markQuestion finds the clauses of a sentence that ask rather than tell.
func (m *message) markQuestion(s *sentence) {
	hasMark := s.hasWord("?")
	first := slices.IndexFunc(s.clauses, func(c *clause) bool { return c.exact == nil && m.opensQuestion(c, hasMark) })
	if last := s.clauses[len(s.clauses)-1]; first < 0 && hasMark && last.exact == nil {
		// In "I vote Ann, ok?" only the tag asks, and in "Ann voted, right?" all of it does.
		if first = 0; last.values == nil && last.cues == nil && !last.hasWord("right") {
			first = len(s.clauses) - 1
		}
	}
	if first < 0 {
		return
	}
	for i, c := range s.clauses[first:] {
		if i > 0 && !hasMark && c.isLinkedBy(turn|pause) {
			break
		}
		c.question, s.asks = true, true
	}
}

func (m *message) opensQuestion(c *clause, hasMark bool) bool {
	t, next := m.tokens[c.head], m.at(c.head+1)
	if t.is(asking) {
		return hasMark && t.text != "which" || c.before == nil && (next.is(finite) || t.text == "how" || next.isAny("happens", "do"))
	}
	if t.is(plea) && next.continues && t.isAny("can", "could", "would", "will") {
		return hasMark
	}
	isHelper := t.is(finite) && !strings.HasSuffix(t.text, "s") || t.isAny("is", "was", "has", "does", "do", "am", "shall")
	hasSubject := next.is(self|addressee|third) || next.continues && t.is(plea) || (t.text == "is" || t.is(modal)) && next.is(pronoun)
	return isHelper && (hasSubject || m.opensInverted(c) || hasMark && (t.text != "do" || next.marked))
}

// opensInverted finds "is bidding 5 wise", which needs no question mark.
func (m *message) opensInverted(c *clause) bool {
	next := m.at(c.head + 1)
	return c.before == nil && c.head == c.from && m.tokens[c.head].isAny("is", "does", "are") && next.isWord() && !next.is(own|filler)
}

// weighQuestion lets a polite request count: "could you put me down for 50?".
func (m *message) weighQuestion(c *clause) stance {
	first := c
	for first.before != nil && first.before.question {
		first = first.before
	}
	t := m.tokens[first.head]
	asksLeave := t.isAny("can", "could", "may") && m.at(first.head+1).is(self)
	switch {
	case !t.is(plea) && !asksLeave:
		return talk
	case c.sentence.onFrom(first.from).has(plea), m.at(first.head+2).isAny("get", "have", "just"):
		return sure
	}
	return doubtful
}

// hangsOnQuestion finds "Is that allowed? If so, I bid 3".
func (m *message) hangsOnQuestion(c *clause) bool {
	first := c.sentence.clauses[0]
	return c.sentence.upTo(c.to).has(consequent) && first.index > 0 && m.clauses[first.index-1].sentence.asks
}
