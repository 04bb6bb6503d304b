package prose

import (
	"slices"
	"strings"
)

// judgeSubject asks who does it: the last person named before the verb.
func (m *message) judgeSubject(c *clause, k cue, pivot int) mood {
	d, isOther := mood{stance: sure}, false
	valueFirst := k.words != nil && m.putsValueFirst(c, k)
	for i := c.from; i < pivot; i++ {
		switch t := m.tokens[i]; {
		case t.is(self | plea):
			d.firstPerson, isOther = true, false
		case t.is(own):
			// "My plan" and "my troops" are the writer's, and "my opponent will" is not.
			isOther = isOther || m.at(i+1).isAny("opponent", "teammate", "teammates", "friend", "ally", "partner", "team") && m.at(i+2).is(finite|intent)
			d.firstPerson = d.firstPerson || !isOther
		case t.is(third | addressee):
			isOther = !valueFirst && (!d.firstPerson || !t.isAny("his", "their") && m.at(i+1).text != "with")
		case t.is(modal) && !c.question && !valueFirst:
			d.lower(weighModal(c, t, d.firstPerson))
		case t.marked:
			isOther = m.judgeName(c, k, i, &d, isOther) && !valueFirst
		}
	}
	if isOther {
		d.lower(talk)
	}
	d.lower(m.weighPlea(c, k))
	d.firstPerson = d.firstPerson || m.impliesWriter(c, pivot)
	return d
}

// weighModal tells "I would pass", which may be an order, from "I could pass" and "I would pass but".
func weighModal(c *clause, t token, firstPerson bool) stance {
	if firstPerson && (!t.isAny("should", "would") || c.next != nil && c.next.upTo(c.next.head).hasWord("but")) {
		return talk
	}
	return doubtful
}

// putsValueFirst reports whether what stands before the verb is its value: "Bob is my vote", "Bob must go".
func (m *message) putsValueFirst(c *clause, k cue) bool {
	at := k.from()
	isLast := c.values != nil && c.within(at, c.to).values == nil && k.strength == named && k.verb.takesValues() && k.idiom == ""
	if isLast && (m.at(at-1).marked && !m.isInflected(at) || m.at(at-1).isAny("the", "a", "an") && m.at(at-2).isAny("gets", "get", "for")) {
		return true // "Ann gets the vote"
	}
	return k.pattern.afterValue || c.upTo(at).onFrom(at-3).has(own) || m.isPassive(c, at) || m.at(at-1).text == "needs"
}

func (m *message) isInflected(i int) bool {
	word := m.tokens[i].text
	return isPastForm(word) || strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss")
}

// judgeName reports whether the subject is someone else once the value at token i has been read.
func (m *message) judgeName(c *clause, k cue, i int, d *mood, wasOther bool) bool {
	values, pivot := c.within(i, i+1).values, pivotOf(c, k)
	if values == nil || !values[0].is(playerType) {
		return wasOther
	}
	if m.isSignature(values[0]) {
		d.lower(doubtful) // role-play, or a report that was pasted back
	}
	end := values[0].to
	switch {
	case m.isWriter(values[0]):
		return wasOther
	case m.at(end).text == "'s", k.words == nil && (end == pivot || !m.has(end, pivot, finite|choosing) && m.unexplained(c, nil, end, pivot) == 0):
		return false
	}
	// In "I want Bob to vote" he is the subject, and in "I give Bob my vote" he is not.
	return !d.firstPerson && (i == c.head || k.words != nil) || m.has(end, pivot, finite|intent) || m.at(end).text == "to" || end == pivot && k.strength == named
}

// markRolePlay reads the writer's own name, with any title, as a doubtful "I": "Captain Ann storms Ohio".
func (m *message) markRolePlay(s *sentence) {
	at := slices.IndexFunc(s.values, func(v value) bool {
		return m.isSignature(v) && (m.at(v.to).isPresentTense() || m.at(v.to).text == "shall")
	})
	if at < 0 {
		return
	}
	from, to := s.values[at].from, s.values[at].to
	if from > s.from && m.at(from-1).isWord() && m.isCapital(from-1) && m.at(from-1).class == 0 {
		from--
	}
	for i := from; i < to; i++ {
		m.tokens[i].marked, m.tokens[i].class = false, filler
	}
	m.tokens[from].class = self | hedge
	s.values = slices.DeleteFunc(slices.Clone(s.values), func(v value) bool { return v.from >= from && v.to <= to })
}

// impliesWriter finds the orders that are the writer's with no "I" of their own: "gonna pass", "and pass".
func (m *message) impliesWriter(c *clause, pivot int) bool {
	before := c.upTo(pivot)
	goesOn := c.isLinkedBy(join) && pivot <= c.head+1 && c.sentence.upTo(c.from).has(self)
	return goesOn || c.has(plea) || before.has(intent) && !before.has(finite)
}

func (m *message) isWriter(v value) bool {
	arg, ok := v.as(playerType)
	return ok && arg.Number == int64(m.Player)
}

// isSignature reports whether a value is the writer by name.
func (m *message) isSignature(v value) bool {
	return m.isWriter(v) && !m.tokens[v.from].isAny("myself", "self", "me")
}
