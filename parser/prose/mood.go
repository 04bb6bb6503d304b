package prose

import (
	"slices"

	"umpire/parser/orders"
)

// A stance is how far a writer has committed to an order.
type stance int

const (
	talk stance = iota
	doubtful
	sure
)

// A mood is what a clause's grammar says of the order in it.
type mood struct {
	stance stance
	// firstPerson is set if the writer says that they do it, or asks for it to be done.
	firstPerson bool
}

func (d *mood) lower(to stance) { d.stance = min(d.stance, to) }

// judge returns the mood of a clause around the cue for its order, which may have no words.
func (m *message) judge(c *clause, k cue) mood {
	d := m.judgeAsStatement(c, k)
	if c.question {
		d.lower(m.weighQuestion(c))
	}
	return d
}

func (m *message) judgeAsStatement(c *clause, k cue) mood {
	pivot := pivotOf(c, k)
	d := m.judgeSubject(c, k, pivot)
	if c.disowned || m.isMentioned(c, k) || m.isUnreal(c, k, pivot) {
		d.lower(talk)
	}
	for i := c.from; i < c.to; i++ {
		if t := m.tokens[i]; !k.covers(i) && (t.is(hedge) || i > pivot && t.is(negation) && !m.rejects(c, i)) {
			d.lower(doubtful)
		}
	}
	if b := c.before; b != nil && c.link == 0 && k.words != nil && pivot == c.from && b.has(self) && b.has(negation|past) && !b.has(anyFix|conditional) &&
		b.values == nil {
		d.lower(doubtful) // only a guess says that the denial ends before the verb
	}
	d.lower(m.judgePredicate(c, k, pivot, d.firstPerson))
	return d
}

// pivotOf returns where a clause names its verb, or else its first value for that verb.
func pivotOf(c *clause, k cue) int {
	if k.words != nil {
		return k.from()
	}
	for _, v := range c.values {
		if k.verb == nil || slices.ContainsFunc(k.verb.shapes[0], func(s orders.Slot) bool {
			return v.is(s.Type) && !s.Optional && (s.Type != playerType || s.Name == k.verb.shapes[0][0].Name)
		}) {
			return v.from
		}
	}
	return c.to
}

// isMentioned reports whether a verb is quoted or spoken of: "to refuse, send decline".
func (m *message) isMentioned(c *clause, k cue) bool {
	if k.words == nil {
		return false
	}
	at := k.from()
	before := m.at(at - 1)
	isQuoted := m.tokens[at].quoted && (len(m.clauses) > 1 || !m.tokens[c.from].quoted || !m.at(c.to-2).quoted)
	isDictated := k.strength == named && at > c.from && before.isAny("send", "reply", "type", "write", "post")
	return isQuoted || isDictated || before.text == "to" && m.at(at-2).is(links) && m.at(k.to()).text != ":"
}

// rejects reports whether a negation only rules out the value after it.
func (m *message) rejects(c *clause, i int) bool {
	after := c.within(i, c.to).values
	return m.tokens[i].is(rejecting) && (after != nil && after[0].rejected || m.at(i+1).continues)
}

// isUnreal reports whether a clause denies its order, or puts it in the past or in a future that may not come.
func (m *message) isUnreal(c *clause, k cue, pivot int) bool {
	if k.words == nil && k.verb != nil && len(c.values) > 1 {
		pivot = c.values[len(c.values)-1].from
	}
	for i := c.from; i < c.to; i++ {
		switch t := m.tokens[i]; {
		case k.covers(i):
		case t.is(pastTime) && !m.at(i-1).isAny("as", "like", "from", "than", "for"), t.is(later | suppose):
			return true
		case i > pivot:
			if k.words == nil && t.is(asking) && !c.has(self|choosing) {
				return true // "Ann why me"
			}
		case t.is(negation) && (k.words != nil || !m.rejects(c, i)), t.is(past | musing | asking), t.is(report) && !m.agrees(c, i):
			return true
		case m.setsAside(k, i, pivot):
			return true
		}
	}
	return m.isPastTense(c, k) && (pivot > c.head || k.strength < named)
}

// setsAside finds the word that undoes a verb in "sooner lose than pass", "skip the treason" and "before I vote".
func (m *message) setsAside(k cue, i, pivot int) bool {
	t := m.tokens[i]
	if t.isAny("before", "after", "until") {
		return pivot-i <= 2 && m.at(i+1).isAny("i", "we")
	}
	return k.words != nil && (t.text == "than" && !t.continues || t.is(removing) && !k.verb.takesValues())
}

func (m *message) isPastTense(c *clause, k cue) bool {
	return k.words != nil && isPastForm(m.tokens[k.from()].text) && !m.isPassive(c, k.from()) && !k.verb.Hints.Now
}

// agrees reports whether the writer goes along with a report: "as Bob said".
func (m *message) agrees(c *clause, i int) bool {
	return c.upTo(i).onFrom(i-3).hasWord("as", "like")
}

// isPassive finds "should be passed on" and "I want Bob checked".
func (m *message) isPassive(c *clause, pivot int) bool {
	before := m.at(pivot - 1)
	return before.isAny("be", "as", "being", "get", "gets", "getting") || before.marked && c.upTo(pivot).has(intent)
}

// judgePredicate looks for a verb that makes the clause a remark: "Buying Iron is a trap".
func (m *message) judgePredicate(c *clause, k cue, pivot int, firstPerson bool) stance {
	if k.words != nil && m.tokens[k.to()-1].is(asking|conditional|musing) {
		return sure // "check if Ann is lying"
	}
	explainsEarlier := firstPerson || c.question || k.words != nil && (k.pattern.afterValue || m.isPassive(c, pivot) || m.at(pivot-2).text == "gets")
	for i := c.from; i < c.to; i++ {
		switch {
		case m.tellsOutcome(k, i):
			return talk
		case !m.tokens[i].is(finite), k.covers(i), i < pivot && explainsEarlier:
		case i < pivot && k.words != nil && m.unexplained(c, k.verb, c.from, pivot) > 0 && (m.tokens[i].is(modal) || m.tokens[c.head].marked):
			return talk // "only a fool would pass", "Iron is the worst buy"
		case i < pivot:
			return doubtful
		case m.linksVerbAndValue(c, k, pivot, i):
		case c.onFrom(i).hasWord("good", "fine", "right", "best", "enough", "plenty", "do", "pick", "choice", "one", "target", "way") && !c.has(negation):
			return doubtful // "50 sounds good"
		default:
			return talk
		}
	}
	return sure
}

// tellsOutcome finds the last word of "my attack on Ohio failed".
func (m *message) tellsOutcome(k cue, i int) bool {
	t := m.tokens[i]
	return k.words != nil && i > k.from() && m.at(k.from()-1).is(own) && m.at(i-1).marked && isPastForm(t.text) && !t.marked
}

// linksVerbAndValue reports whether the finite verb at i is part of the order: "my vote is Bob", "Bob is my pick".
func (m *message) linksVerbAndValue(c *clause, k cue, pivot, i int) bool {
	t := m.tokens[i]
	if m.at(i-1).is(self) || m.at(i+1).text == "be" && isPastForm(m.at(i+2).text) {
		return true
	}
	if k.words == nil {
		return c.onFrom(i).has(own|choosing) || t.text == "goes" && m.at(i-1).marked && m.at(i+1).isAny("on", "to")
	}
	if t.is(past) || m.has(k.to(), i, third) || !t.is(modal|intent) && !t.isAny("is", "are", "goes", "has") {
		return false
	}
	valueCame, valueComes := c.within(pivot, i).values != nil, c.within(i, c.to).values != nil
	if valueCame {
		return valueComes && (c.upTo(pivot).has(own) || k.verb.isLead(m.tokens[k.to()].stem) && t.text == "is")
	}
	return valueComes || k.verb.takesValues() && (i == c.to-1 || i == k.to() && m.unexplained(c, k.verb, i, c.to) == 0)
}

// markDisowned passes a report or a supposition on to the clauses that follow it.
func (m *message) markDisowned(c *clause) {
	if b := c.before; b != nil {
		// A line break may fall within "I don't think I will vote Bob".
		isCutOff := c.exact != nil && m.at(c.from-1).isWord() && !c.opensWith("\n") && b.has(negation|musing|report|past|third)
		c.leadsOn = b.leadsOn && !c.isLinkedBy(turn)
		c.disowned = c.leadsOn || isCutOff
	}
	for i := c.from; i < c.to && c.exact == nil; i++ {
		c.leadsOn = c.leadsOn || m.tokens[i].is(suppose) || m.opensReport(c, i)
	}
}

// opensReport tells "Bob said," from "Bob said he was town,", after which the writer speaks again.
func (m *message) opensReport(c *clause, i int) bool {
	isInCue := slices.ContainsFunc(c.cues, func(k cue) bool { return len(k.words) > 1 && k.covers(i) })
	if !m.tokens[i].is(report) || m.agrees(c, i) || m.at(i-1).is(self) || isInCue {
		return false
	}
	saysNothingYet := m.unexplained(c, nil, i+1, c.to) == 0 && !c.onFrom(i+1).has(finite) && c.within(i, c.to).values == nil
	return saysNothingYet || m.at(c.to).text == ":"
}

// unknown counts the words of a clause that say something besides an order of a verb, which may be nil.
func (m *message) unknown(c *clause, v *verb) int { return m.unexplained(c, v, c.from, c.to) }

// unexplained is unknown for a part of a clause.
func (m *message) unexplained(c *clause, v *verb, from, to int) (n int) {
	for i := from; i < to; i++ {
		t := m.tokens[i]
		if t.marked || !t.isWord() && !t.isDigits() || t.class&^(common|crowd|unit|dangling|removing|swapping) != 0 {
			continue
		}
		if v == nil || !v.isExtra(t.stem) && !v.hasCueAt(c.cues, i) {
			n++
		}
	}
	return n
}
