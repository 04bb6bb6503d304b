package prose

import (
	"slices"

	"umpire/parser/orders"
)

// extend adds a clause to the draft before it, as more of its list, another of
// its values, or a second order with the same verb.
func (m *message) extend(c *clause) bool {
	d := m.open(c)
	switch {
	case d == nil, c.disowned, m.fix&retraction != 0 && len(d.placed) > 0, c.isLinkedBy(reason), len(d.values)+len(c.values) > maxValues, c.question &&
		!d.last().question && !m.tokens[c.head].is(plea):
		return false
	case c.values == nil:
		return m.addCues(d, c)
	case restatesList(d, c):
		m.change(d, c, c.values)
		return true
	case m.goesOnCorrecting(d, c):
		at, _ := lastRival(d.placed, c.values[0], true)
		m.change(d, c, replaceValue(d.placed, d.placed[at], c.values[0]))
		return true
	}
	return !m.standsAlone(d, c) && (m.extendByFragment(d, c) || m.mend(d, c)) || m.extendByItem(d, c)
}

// restatesList finds the end of "drop the Spy, just the Statue", or of "add Iron, so Brick, Iron", which says what is left.
func restatesList(d *draft, c *clause) bool {
	if !d.corrected || !d.verb.isList() || c.has(adding|negation) || !isSubset(c.values, d.placed) {
		return false
	}
	return d.last() == c.before && c.hasWord("just", "only", "keep", "keeping") || d.last().index == c.index-1 && c.upTo(c.head).hasWord("so")
}

// goesOnCorrecting finds the number in "Ohio with 5, I mean Iowa, 50".
func (m *message) goesOnCorrecting(d *draft, c *clause) bool {
	return d.corrected && d.last() == c.before && !d.verb.isList() && len(c.values) == 1 && c.values[0].is(numberType) && c.values[0].unit == "" &&
		hasType(d.placed, numberType) && !hasType(c.before.values, numberType) && m.unknown(c, d.verb) == 0 && !c.names()
}

// mend takes from unknown words the one value that a forbidden order lacks: "75 and confide in Ann".
func (m *message) mend(d *draft, c *clause) bool {
	if d.legal || !d.complete() || d.verb.isList() || len(c.values) != 1 || c.names() || c.index > d.last().index+2 || c.has(negation) ||
		m.moodOf(d).stance == talk {
		return false
	}
	longer := d.with(c)
	if m.choose(&longer); !longer.legal || longer.verb != d.verb || longer.left > 0 {
		return false
	}
	*d = longer
	d.lower(doubtful)
	return true
}

// extendByItem takes just the next item of a list from a clause that goes on to
// say more: "Ohio and Iowa as my homes".
func (m *message) extendByItem(d *draft, c *clause) bool {
	b, item := c.before, c.values[0]
	if b == nil || b != d.last() || b.values == nil || m.isBranch(d, c) || !c.isLinkedBy(join) || m.at(item.to).is(finite|intent) {
		return false
	}
	last := b.values[len(b.values)-1]
	namesOwn := slices.ContainsFunc(c.cues, func(k cue) bool { return k.strength == named && c.within(k.from(), c.to).values != nil })
	if last.to != b.to || !last.sharesType(item) || c.upTo(item.from).has(^(links | filler | dangling | pronoun | own)) || namesOwn || namesTwice(c, d.verb) ||
		item.is(playerType) {
		return false
	}
	longer := &draft{clauses: append(slices.Clip(d.clauses), c), values: append(slices.Clip(d.values), item), cues: slices.Clone(d.cues), label: d.label, most: d.most}
	for _, k := range c.cues {
		if k.words = d.words; k.strength == named {
			longer.cues = append(longer.cues, k)
		}
	}
	if m.choose(longer); longer.left > 0 || !longer.complete() || len(longer.placed) <= len(d.placed) {
		return false
	}
	if *d = *longer; m.unexplained(c, d.verb, c.from, item.from) > 0 { // which may be another order's verb
		d.lower(doubtful)
	}
	return true
}

func (m *message) extendByFragment(d *draft, c *clause) bool {
	isBranch, isSettled := m.isBranch(d, c), d.isWhole()
	for _, k := range slices.Concat([]cue{d.cue}, d.cues) {
		if k.idiom != "" || isSettled && k.verb != d.verb && k.strength < d.strength || !m.isFragment(c, k.verb) {
			continue
		}
		if !isBranch && m.takes(d, k.verb, c) {
			return m.takeIn(d, c)
		}
		if k.verb == d.verb && m.repeat(d, c, isBranch) {
			return true
		}
	}
	return false
}

// takeIn adds a clause's values to a draft, unless they spoil an order that was whole: "100 and let Ann sweat".
func (m *message) takeIn(d *draft, c *clause) bool {
	longer := d.with(c)
	if d.verb.isList() && d.referred != nil && c.isLinkedBy(join) { // "I claim that, and Ohio"
		longer.values = slices.Concat(d.referred, longer.values)
		if d.unsure {
			longer.lower(doubtful)
		}
	}
	m.choose(&longer)
	saysMore := m.unknown(c, d.verb) > 0 || d.verb.isList() && c.upTo(c.values[0].from).has(choosing)
	if d.isWhole() && longer.left > d.left || d.isWhole() && (!longer.legal || longer.strength < d.strength) && saysMore && c.isLinkedBy(join) {
		return false
	}
	*d = longer
	m.fix &^= softFix
	return true
}

// isBranch reports whether a clause is what happens on a condition, or otherwise.
func (m *message) isBranch(d *draft, c *clause) bool {
	if m.pending != nil && m.pending.isTested() && (m.pending.then == nil || c.isLinkedBy(otherwise)) {
		return true
	}
	return c.isLinkedBy(otherwise) && (!d.verb.Hints.Ranked || m.lastPlan() != nil)
}

// open returns the draft that a clause could go on with.
func (m *message) open(c *clause) *draft {
	const mostDrafts, mostClauses = 3, 6
	if d := m.draftAt(c.before); d != nil && d.corrected && d.most > talk && c.label == d.label {
		return d
	}
	for _, d := range m.recent(mostDrafts) {
		if d.verb == nil || c.index-d.last().index > mostClauses || d.label != c.label && c.label.Unit != "" {
			return nil
		}
		adjoins := d.last().sentence == c.sentence || d.last().index == c.index-1 && c.isLinkedBy(bullet)
		isBegun := d.complete() || d.strength == named || len(d.placed) > 0
		if adjoins && (isBegun || d.last() == c.before && !c.isLinkedBy(join)) || (isBegun || m.endsInColon(d.last())) && m.moodOf(d).stance > talk {
			return d
		}
	}
	return nil
}

func (m *message) endsInColon(c *clause) bool {
	end := c.sentence.to
	for end > c.from && m.tokens[end-1].is(stop) {
		end--
	}
	return m.at(end-1).text == ":" && end-1 <= c.to
}

// namesTwice finds a clause whose verb, before its value, and whose place, after it, agree on another order: "fish Iron out of the pile".
func namesTwice(c *clause, other *verb) bool {
	return slices.ContainsFunc(c.cues, func(verb cue) bool {
		return verb.verb != other && verb.from() < c.values[0].from && slices.ContainsFunc(c.cues, func(place cue) bool {
			return place.verb == verb.verb && place.strength == named && place.from() >= c.values[0].to
		})
	})
}

// turnsFrom reports whether a clause plainly turns to something besides a draft.
func (m *message) turnsFrom(d *draft, c *clause) bool {
	return isTopic(c) && c.sentence != d.last().sentence || len(d.placed) > 0 && namesTwice(c, d.verb) ||
		d.isWhole() && d.strength == loose && m.opensWithOther(c, d.verb)
}

// isTopic finds the start of "As for Ann, I pass".
func isTopic(c *clause) bool {
	return c.before == nil && c.next != nil && c.next.has(self) && c.next.names() && len(c.values) == 1 && c.upTo(c.values[0].from).hasWord("for")
}

// opensWithOther reports whether a clause begins with the very name of a verb besides v.
func (m *message) opensWithOther(c *clause, v *verb) bool {
	head := m.tokens[c.head]
	return !v.isLead(head.stem) && !v.hasCueAt(c.cues, c.head) && slices.ContainsFunc(c.cues, func(k cue) bool { return k.verb != v && k.verb.Name == head.text })
}

// standsAlone reports whether a clause has too much of its own to be the rest of a draft.
func (m *message) standsAlone(d *draft, c *clause) bool {
	namesVerb := func(v *verb) bool {
		return slices.ContainsFunc(c.cues, func(k cue) bool {
			return k.strength == named && (v == nil || k.verb == v) && !d.verb.isLead(m.tokens[k.from()].stem)
		})
	}
	isSaidAgain := (m.isFixing() || d.corrected || c.isLinkedBy(turn)) && !c.has(adding)
	switch {
	case m.isOnlyTalkBefore(d, c), m.turnsFrom(d, c):
		return true
	case len(d.placed) == 0:
		return !m.isHeading(d, c) || namesVerb(d.verb) || m.namesOther(c, d.verb)
	case d.strength < loose:
		return namesVerb(nil) || c.has(choosing) && m.unknown(d.first(), d.verb) > 0
	}
	return (isSaidAgain || d.strength == named && !d.verb.isList() || d.complete() && d.verb.repeats()) && namesVerb(d.verb)
}

// isOnlyTalkBefore reports whether a draft is a remark that happens to hold a value
// or a verb. It must not swallow the order in the clause after it.
func (m *message) isOnlyTalkBefore(d *draft, c *clause) bool {
	first := d.first()
	speaksAnew := c.isLinkedBy(turn) || c.has(self|plea|choosing) || c.cues != nil && !c.isLinkedBy(join)
	switch {
	case speaksAnew && m.moodOf(d).stance == talk:
		return true
	case d.strength == named || m.unknown(first, d.verb) == 0:
		return false
	case c.cues != nil && !d.complete():
		return true
	case d.strength == loose:
		return false
	}
	return c.cues != nil && first.cues == nil && speaksAnew || d.last().sentence != c.sentence && len(d.placed) > 0 && m.isRemark(first, d.verb)
}

// isRemark reports whether a clause says something about its values, and does not choose them.
func (m *message) isRemark(c *clause, v *verb) bool {
	return m.unknown(c, v) > 0 && !c.has(self|plea) && !m.endsInColon(c)
}

// isHeading reports whether a draft with no values announces those of a clause: "For the vote: Ann".
func (m *message) isHeading(d *draft, c *clause) bool {
	first := d.first()
	if d.legal && d.strength == named && c.has(self|choosing) { // "Unvoting, and I pick Ann"
		return false
	}
	if d.strength < named && (m.unknown(first, d.verb) > 0 || first.has(finite) || c.opensWith(",") && first.to-first.head == 1) {
		return false
	}
	if c.isLinkedBy(turn) && slices.ContainsFunc(c.cues, func(k cue) bool { return k.verb != d.verb }) {
		return false
	}
	return first.sentence == c.sentence || first.before == nil || m.endsInColon(first) || first.sentence.upTo(first.to).has(self|own)
}

// takes reports whether a draft, as an order of some verb, has a place for all the values of a clause.
func (m *message) takes(d *draft, v *verb, c *clause) bool {
	before, after := m.fill(v, d.values, false), m.fill(v, slices.Concat(d.values, c.values), false)
	switch {
	case after.left > before.left, len(after.placed) < len(before.placed):
		return false
	case len(after.placed) == len(before.placed): // it only repeats them, or rules some out
		return d.last().sentence == c.sentence && c.cues == nil && m.unknown(c, v) == 0 && len(before.placed) > 0 && d.exact == nil
	}
	return !slices.ContainsFunc(after.placed[len(before.placed):], func(val value) bool {
		isMore := slices.ContainsFunc(before.placed, func(old value) bool { return old.slot == val.slot })
		return !m.belongs(d, v, c, val, isMore)
	})
}

// belongs reports whether a value is near enough to a draft to go in the slot that is free for it.
func (m *message) belongs(d *draft, v *verb, c *clause, val value, isMore bool) bool {
	shape := v.shapes[0]
	at := slices.IndexFunc(shape, func(s orders.Slot) bool { return s.Name == val.slot })
	val.slot = ""
	led, inSentence := v.ledSlot(shape, val) >= 0, d.last().sentence == c.sentence
	switch {
	case at < 0:
		return true
	case !isMore:
		return inSentence || led || !shape[at].Optional || !val.is(playerType) || m.isLedFromBehind(c, v)
	case at > 0 && val.is(numberType): // a second number is for a second battle, unless it stands right by the first
		return inSentence && !led && c.cues == nil
	case v.repeats() && c.names():
		return false
	}
	return inSentence || m.continuesList(d, c)
}

// continuesList reports whether a new sentence goes on with the list of the one before.
func (m *message) continuesList(d *draft, c *clause) bool {
	if m.fix&^softFix != 0 {
		return false
	}
	isItem := c.cues == nil && d.last().index == c.index-1 && !c.has(self|finite) && m.unknown(c, d.verb) == 0
	isFallback := m.pending != nil || d.verb.Hints.Ranked && c.before != nil && c.before.values == nil && (!c.names() || c.before.has(conditional))
	return isItem || isFallback || c.isLinkedBy(join|otherwise|bullet) || c.has(adding) ||
		c.hasWord("second", "third", "next", "last", "lastly", "finally", "backup", "fallback", "finish")
}

// addCues lets a verb that comes after its values name their order: "Iron and Brick, from the discard".
func (m *message) addCues(d *draft, c *clause) bool {
	if d.last() != c.before || d.strength == named || d.values == nil || c.has(self|plea|finite|negation) || m.moodOf(d).stance == talk {
		return false
	}
	at := slices.IndexFunc(c.cues, func(k cue) bool {
		f := m.fill(k.verb, d.values, false)
		return k.strength == named && k.idiom == "" && len(f.placed) > 0 && f.left == 0 && m.unknown(c, k.verb) == 0
	})
	if at < 0 {
		return false
	}
	k := c.cues[at]
	k.words = d.words
	d.cues, d.clauses = []cue{k}, append(d.clauses, c)
	m.choose(d)
	return true
}
