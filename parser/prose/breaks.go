package prose

import (
	"slices"
	"strings"
)

// beginsClause reports whether the clause that began at from ends before token i.
func (m *message) beginsClause(s *sentence, from, i int) bool {
	t, before := m.tokens[i], m.tokens[i-1]
	switch {
	case t.is(stop):
		return false
	case m.exactAt(i) != nil || m.exactAt(i-1) != nil:
		return t.passage != before.passage
	case t.continues, slices.ContainsFunc(s.cues, func(k cue) bool { return k.from() < i && i < k.to() }):
		return false
	case t.marked:
		return m.phraseAt(i-1).is(waitFix|retraction) || m.endsWholeCondition(m.span(from, i))
	case t.is(greeting) && before.marked && namesAgain(s, i+1): // "vote Ann sorry Ann"
		return true
	case t.text == "and" && before.marked && m.at(i+1).is(self) && i-from == 1: // "Carol and I"
		return false
	}
	if begins, known := m.breaksByClass(i); known {
		return begins
	}
	return m.beginsRunOn(&clause{span: m.span(from, i), sentence: s}, i)
}

// namesAgain reports whether the value at token i was named earlier in its sentence.
func namesAgain(s *sentence, i int) bool {
	return isSubset(s.within(i, i+1).values, s.within(s.from, i).values)
}

// endsWholeCondition finds "if that is taken" and "if it works", which need no value after them.
func (m *message) endsWholeCondition(s span) bool {
	last := m.tokens[s.to-1]
	if s.to-s.from < 3 || !s.has(conditional) {
		return false
	}
	return last.isAny("taken", "gone", "out", "unavailable", "left") ||
		m.at(s.to-2).isAny("it", "that", "this") && last.isAny("works", "fails", "succeeds", "wins", "loses")
}

func (m *message) breaksByClass(i int) (begins, known bool) {
	t, before := m.tokens[i], m.tokens[i-1]
	switch {
	case t.is(conditional):
		return !t.is(asking) || !m.isLink(i-1), true
	case t.is(pause | bullet | turn | reason | otherwise | waitFix | retraction | deferral | chatter), m.phraseAt(i - 1).is(waitFix | retraction):
		return true, true
	case t.is(join):
		return t.text != "also" || !before.is(self|intent|finite), true
	case t.text == "*" && t.is(firmFix):
		return m.touches(i+1) && !m.at(i+1).is(stop|pause), true
	case t.is(firmFix):
		return before.marked && !t.isAny("instead", "should"), true
	}
	return false, false
}

// beginsRunOn finds where a new clause starts with no mark or joining word before it. c is the clause so far.
func (m *message) beginsRunOn(c *clause, i int) bool {
	t := m.tokens[i]
	if !t.is(self|third|asking|choosing) && m.verbs.byStem[t.stem] == nil {
		return false
	}
	c.marks = c.sentence.within(c.from, i)
	switch {
	case t.is(self):
		return m.beginsWithSelf(c, i)
	case m.tokens[i-1].is(finite) && m.endsWholeCondition(c.span):
		return true
	case t.is(third | asking):
		isSubject := m.at(i+1).is(finite) || t.is(asking) || m.tokens[i-1].marked && m.at(i+1).isWord() && !t.isAny("his", "their")
		followsValue := m.tokens[i-1].marked && t.isAny("he", "she") && m.at(i+1).is(finite)
		return (isSubject && c.holdsOrder() || followsValue) && !c.has(conditional)
	case m.tokens[i-1].is(self | own | intent | negation | finite | third):
		return false
	case c.has(conditional):
		return m.endsCondition(c, i)
	}
	return m.beginsWithVerb(c, i)
}

// holdsOrder reports whether a clause already has a verb and what that verb needs.
func (c *clause) holdsOrder() bool {
	if c.values != nil && c.upTo(c.values[0].from).has(choosing) {
		return true
	}
	return slices.ContainsFunc(c.cues, func(k cue) bool {
		hasValue := c.values != nil && c.values[len(c.values)-1].from > k.from()
		return k.to() <= c.to && (hasValue || k.idiom != "" || k.strength == named && !k.verb.needsValues())
	})
}

// beginsWithSelf splits "Ann lied I vote Ann", and not "I doubt I will vote Ann".
func (m *message) beginsWithSelf(c *clause, i int) bool {
	before := m.tokens[i-1]
	if m.tokens[i].is(choosing) && c.has(conditional) {
		return m.endsCondition(c, i)
	}
	if c.has(report|musing|asking|suppose) || slices.ContainsFunc(c.cues, func(k cue) bool { return k.to() == i }) ||
		before.isAny("think", "know", "sure", "say", "that", "anything", "whatever", "everything", "mean", "believe", "before", "after") {
		return false
	}
	return before.class&^(common|crowd|pronoun|unit) == 0 || before.is(filler) && c.holdsOrder()
}

// endsCondition finds the command in "if that fails try Ohio".
func (m *message) endsCondition(c *clause, i int) bool {
	const shortest = 3
	t, before := m.tokens[i], m.tokens[i-1]
	// "Treason" is part of "if Ann offers treason".
	isPartOfTest := !m.at(i+1).marked && !m.at(i+1).isAny("it", "there", "again") && !before.marked && slices.ContainsFunc(m.conditions.verbs, func(v *verb) bool {
		return slices.Contains(v.prepare().formWords, t.text) && v.isExtra(before.stem) || v.isExtra(t.stem) && before.is(filler)
	})
	isVerb := t.is(choosing) || c.sentence.within(i, i+1).cues != nil
	return i-c.from >= shortest && isVerb && !m.isInflected(i) && !isPartOfTest && !before.isAny("to", "the", "a", "an", "opponent") &&
		(!before.isDigits() || t.class == 0 && m.at(i+1).marked)
}

// beginsWithVerb splits "smuggle 50 forward Ann to Bob" and "Ann is lying vote Ann".
func (m *message) beginsWithVerb(c *clause, i int) bool {
	before := m.tokens[i-1]
	cues := slices.DeleteFunc(slices.Clone(c.sentence.within(i, i+1).cues), func(k cue) bool { return k.pattern.afterValue })
	switch {
	case len(cues) == 0, isPastForm(m.tokens[i].text) && !before.marked,
		before.isAny("the", "a", "an", "of", "about", "in", "from", "this", "that", "his", "her", "your", "be", "been", "being"):
		return false
	case c.holdsOrder() && before.marked && m.at(i+1).is(stop) && slices.ContainsFunc(cues, func(k cue) bool { return k.verb.Hints.Now }):
		return true // "doubt 75 locked"
	case before.isDigits() && cues[0].strength < named: // "4 garnets"
		return false
	case c.holdsOrder():
		return slices.ContainsFunc(cues, func(k cue) bool { return m.startsOwnOrder(c, k) })
	}
	if before.marked && m.at(i+1).is(stop) && slices.ContainsFunc(cues, func(k cue) bool { return k.verb.Hints.Now && k.strength == named }) {
		return true // "50 final"
	}
	return m.beginsCommand(c, cues)
}

// beginsCommand reports whether a bare verb, which has some cues, follows words that hold no order.
func (m *message) beginsCommand(c *clause, cues []cue) bool {
	i := c.to
	t, before := m.tokens[i], m.tokens[i-1]
	isCommand := func(k cue) bool {
		return k.verb.Name == t.text || k.strength == named && len(k.words) > 1 && !m.isInflected(i)
	}
	if c.names() || !slices.ContainsFunc(cues, isCommand) {
		return false
	}
	if m.endsOwnRemark(c) {
		return true
	}
	if c.cues != nil {
		return false
	}
	// In "play Iron and Brick buy Timber", Brick is the end of the list before.
	if before.marked {
		return c.from > c.sentence.from && len(c.values) == 1 && m.afterLinks(c.from, i) >= c.values[0].from-1 && !c.values[0].is(playerType) &&
			!c.values[0].is(numberType)
	}
	followsRemark := (c.has(finite) || namesAgain(c.sentence, i+1)) && !c.has(self|own|report|modal|asking|negation|intent) && !before.is(dangling)
	return followsRemark && (m.at(i+1).marked || m.at(i+1).isAny("her", "him", "for", "me"))
}

// endsOwnRemark reports whether a clause about the writer is whole, so that a bare
// verb after it begins a command: "I have no cards just buy Iron".
func (m *message) endsOwnRemark(c *clause) bool {
	last := c.to - 1
	for m.at(last).isAny("just", "pls", "please", "plz", "at", "all", "man", "bro", "tbh", "ngl") && last > c.from {
		last--
	}
	t := m.tokens[last]
	isContent := t.isWord() && !t.marked && m.phraseAt(last).class&^(common|unit|pronoun) == 0 && !strings.HasSuffix(t.text, "ly") && !t.isAny("ever", "even")
	takesClause := c.has(report|asking|suppose) || c.hasWord("see", "saw", "watch", "let", "make", "made", "help", "think", "believe", "bet", "hope", "rather", "than")
	return isContent && c.has(self) && !takesClause && last-c.from >= 2 && !m.phraseAt(last-1).is(self|intent|modal) &&
		!m.at(last-1).isAny("not", "never") && m.at(c.to+1).marked &&
		(c.has(finite|negation|past) || m.at(c.head+1).text == "am")
}

// startsOwnOrder reports whether a verb that follows a whole order has what it takes to be another.
func (m *message) startsOwnOrder(c *clause, k cue) bool {
	t, end := m.tokens[k.from()], k.from()+1
	for end < c.sentence.to && !m.tokens[end].is(pause|stop|join|turn|reason|conditional) {
		end++
	}
	goesWithFirst := slices.ContainsFunc(c.cues, func(first cue) bool {
		return first.verb.isExtra(t.stem) && (k.strength < named || first.verb.isLead(t.stem)) && t.stem != m.tokens[first.from()].stem
	})
	hasValue := c.sentence.within(k.from(), end).values != nil || m.has(k.from(), end, pronoun) || m.at(end).text == ":"
	if k.strength == named {
		return !goesWithFirst && (hasValue || !k.verb.takesValues())
	}
	return !goesWithFirst && hasValue && t.class == 0
}
