package prose

import (
	"slices"

	"umpire/parser/orders"
)

// extend adds a clause to the draft before it, as more of its list, another of
// its values, or a second order with the same verb.
func (m *message) extend(c *clause) bool {
	d := m.open(c)
	if d == nil || c.disowned || c.link&reason != 0 || len(d.values)+len(c.values) > maxValues || c.question && !d.last().question {
		return false
	}
	if c.values == nil {
		return m.addCues(d, c)
	}
	if m.standsAlone(d, c) {
		return false
	}
	isBranch := m.pending != nil && m.pending.isTested() && m.pending.then == nil || c.link&otherwise != 0 && !d.verb.Hints.Ranked || c.link&otherwise != 0 && m.lastPlan() != nil
	for _, k := range slices.Concat([]cue{d.cue}, d.cues) {
		if k.idiom != "" || k.verb != d.verb && d.complete() && d.legal && len(d.placed) > 0 && d.strength > k.strength || !m.isFragment(c, k.verb) {
			continue
		}
		if !isBranch && m.takes(d, k.verb, c) {
			d.values, d.clauses, d.exact = slices.Concat(d.values, c.values), append(d.clauses, c), nil
			m.choose(d)
			return true
		}
		if k.verb == d.verb && m.repeat(d, c, isBranch) {
			return true
		}
	}
	return false
}

// standsAlone reports whether a clause has too much of an order to be the rest of an unfinished one.
func (m *message) standsAlone(d *draft, c *clause) bool {
	first := d.clauses[0]
	if m.moodOf(d).stance == talk && (c.link&turn != 0 || m.any(c.from, c.to, self|plea|choosing) || c.cues != nil && c.link&join == 0) {
		return true
	}
	if !d.complete() && d.strength < named && c.cues != nil && m.unexplained(first, d.verb, first.from, first.to) > 0 {
		return true
	}
	if len(d.placed) == 0 {
		isHeading := d.strength == named || m.unexplained(first, d.verb, first.from, first.to) == 0 && !m.any(first.from, first.to, finite)
		isHeading = isHeading && (first.sentence == c.sentence || first.before == nil || m.endsInColon(first) || m.any(first.sentence.from, first.to, self|own))
		return !isHeading || slices.ContainsFunc(c.cues, func(k cue) bool {
			return k.strength == named && k.verb == d.verb || c.link&turn != 0 && k.verb != d.verb
		}) || m.namesOther(c, d.verb)
	}
	if d.strength < loose && slices.ContainsFunc(c.cues, func(k cue) bool { return k.strength == named && !d.verb.isLead(m.tokens[k.from()].stem) }) {
		return true
	}
	return !d.verb.isList() && slices.ContainsFunc(c.cues, func(k cue) bool {
		return k.verb == d.verb && k.strength == named && d.strength == named && !d.verb.isLead(m.tokens[k.from()].stem)
	})
}

func (m *message) endsInColon(c *clause) bool {
	end := c.sentence.to
	for end > c.from && m.tokens[end-1].is(stop) {
		end--
	}
	return m.at(end-1).text == ":" && end-1 <= c.to
}

// open returns the draft that a clause could go on with.
func (m *message) open(c *clause) *draft {
	const reach = 6
	for _, d := range slices.Backward(m.drafts[max(0, len(m.drafts)-3):]) {
		switch adjoins := d.last().sentence == c.sentence || d.last().index == c.index-1 && m.tokens[c.from].is(bullet); {
		case d.verb == nil || c.index-d.last().index > reach || d.label != c.label && c.label.Unit != "":
			return nil
		case adjoins && (d.complete() || d.strength == named || d.last() == c.before || len(d.placed) > 0):
			return d
		case m.moodOf(d).stance > talk && (d.complete() || d.strength == named || len(d.placed) > 0 || m.endsInColon(d.last())):
			return d
		}
	}
	return nil
}

// namesOther reports whether a clause names a verb besides v that its values would suit.
func (m *message) namesOther(c *clause, v *verb) bool {
	return slices.ContainsFunc(c.cues, func(k cue) bool {
		word := m.tokens[k.from()].stem
		isOwnWord := v.isLead(word) || v.hasCueAt(c.cues, k.from()) || v.isExtra(word) && m.fill(k.verb, c.values, false).left > 0
		return k.strength == named && k.verb != v && !isOwnWord
	})
}

// isFragment reports whether a clause says nothing of its own besides values for a verb.
func (m *message) isFragment(c *clause, v *verb) bool {
	if m.namesOther(c, v) {
		return false
	}
	const mostUnknown = 2
	unknown := m.unexplained(c, v, c.from, c.to)
	if m.isLedFromBehind(c, v) {
		return unknown <= mostUnknown
	}
	led := slices.ContainsFunc(c.values, func(val value) bool { return v.ledSlot(v.shapes[0], val) >= 0 })
	if unknown > mostUnknown || unknown > 0 && !led && c.values[0].is(playerType) {
		return false
	}
	return m.judgeFragment(c) > talk && (!m.isAddress(c) || led || c.before != nil && c.before.values == nil && c.before.cues != nil)
}

// isLedFromBehind finds "Ann should be told", where the word for an optional slot follows its value.
func (m *message) isLedFromBehind(c *clause, v *verb) bool {
	val := c.values[0]
	trail := slices.DeleteFunc(slices.Clone(val.trail), func(stem string) bool {
		return markers[stem] != nil && markers[stem][len(markers[stem])-1].class&filler != 0
	})
	at := v.ledSlot(v.shapes[0], value{readings: val.readings, leads: trail})
	return at >= 0 && v.shapes[0][at].Optional && v.shapes[0][at].List == 0 && !m.any(c.from, c.to, negation|past|musing) && !m.at(val.to).is(report)
}

func (m *message) judgeFragment(c *clause) stance {
	asked := c.question
	c.question = false
	defer func() { c.question = asked }()
	return m.judge(c, cue{}).stance
}

// takes reports whether a draft, as an order of some verb, has a place for all the values of a clause.
func (m *message) takes(d *draft, v *verb, c *clause) bool {
	before, after := m.fill(v, d.values, false), m.fill(v, slices.Concat(d.values, c.values), false)
	if after.left > before.left || len(after.placed) < len(before.placed) {
		return false
	}
	inSentence := d.last().sentence == c.sentence
	if len(after.placed) == len(before.placed) {
		return inSentence && c.cues == nil && m.unexplained(c, v, c.from, c.to) == 0 && len(before.placed) > 0 && d.exact == nil
	}
	shape := v.shapes[0]
	for _, val := range after.placed[len(before.placed):] {
		at := slices.IndexFunc(shape, func(s orders.Slot) bool { return s.Name == val.slot })
		if at < 0 {
			continue
		}
		slot := shape[at]
		isMore := slices.ContainsFunc(before.placed, func(old value) bool { return old.slot == val.slot })
		val.slot = ""
		led := v.ledSlot(shape, val) >= 0
		switch {
		case isMore && at > 0 && !slot.Attached && (!inSentence && !m.continuesList(d, c) || val.is(numberType) && (c.cues != nil || led || !inSentence)):
			return false
		case isMore && !inSentence && !m.continuesList(d, c):
			return false
		case isMore && v.repeats() && slices.ContainsFunc(c.cues, func(k cue) bool { return k.strength == named }):
			return false
		case !isMore && slot.Optional && !led && !inSentence && val.is(playerType) && !m.isLedFromBehind(c, v):
			return false
		}
	}
	return true
}

// continuesList reports whether a new sentence goes on with the list of the one before.
func (m *message) continuesList(d *draft, c *clause) bool {
	if m.fix&^softFix != 0 {
		return false
	}
	isItem := c.cues == nil && d.last().index == c.index-1 && !m.any(c.from, c.to, self|finite) && m.unexplained(c, d.verb, c.from, c.to) == 0
	return isItem || c.link&(join|otherwise|bullet) != 0 || m.any(c.from, c.to, adding) || m.pending != nil || c.before != nil && c.before.values == nil && d.verb.Hints.Ranked ||
		slices.ContainsFunc(m.tokens[c.from:c.to], func(t token) bool { return slices.Contains(sequenceWords, t.text) })
}

var sequenceWords = []string{"second", "third", "next", "last", "lastly", "finally", "backup", "fallback", "finish"}

// repeat begins another order with the verb of a draft: "attack Ohio with 3 and Iowa with 9".
func (m *message) repeat(d *draft, c *clause, isBranch bool) bool {
	next := &draft{clauses: []*clause{c}, values: c.values, label: d.label, most: m.moodOf(d).stance}
	k := d.cue
	k.words = nil
	next.cues = []cue{k}
	inReach := d.last().sentence == c.sentence || d.last().index == c.index-1 && (len(c.values) > 1 || c.link&(bullet|join) != 0)
	if !isBranch && (!d.verb.repeats() || !inReach || len(d.placed) == 0) || slices.ContainsFunc(c.cues, func(k cue) bool { return k.strength == named }) {
		return false
	}
	if m.choose(next); next.left > 0 || len(next.placed) == 0 || !isBranch && !slices.ContainsFunc(next.placed, func(v value) bool { return v.slot == d.placed[0].slot }) && !next.complete() && len(d.missing) == 0 && d.verb.Per == "" {
		return false
	}
	// A bare list may be one order too long, or a ranking, and not several orders.
	if !isBranch && d.verb.binds() && len(d.placed)+len(next.placed) == 2 && c.link&join == 0 {
		d.lower(doubtful)
		next.lower(doubtful)
	}
	shareMissing(d, next)
	shareMissing(next, d)
	m.choose(next)
	if d.exact == nil {
		m.choose(d)
	}
	m.add(next)
	return true
}

// pairLists deals out the numbers of "attack Ohio and Iowa with 3 and 9".
func (m *message) pairLists() {
	for i, d := range m.drafts {
		n := len(d.placed) - 1
		if d.verb == nil || d.legal || d.exact != nil || !d.verb.repeats() || n < 2 || n > i+1 || d.placed[0].slot == d.placed[1].slot {
			continue
		}
		group, numbers := m.drafts[i+1-n:i+1], d.placed[1:]
		if slices.ContainsFunc(group[:n-1], func(other *draft) bool { return other.verb != d.verb || len(other.placed) != 1 || other.exact != nil }) {
			continue
		}
		for j, each := range group {
			each.values = []value{each.placed[0], numbers[j]}
			m.choose(each)
		}
	}
}

// shareMissing gives a draft the values that it lacks and its sibling has.
func shareMissing(d, sibling *draft) {
	for _, slot := range d.missing {
		for _, v := range sibling.placed {
			if v.slot == slot.Name {
				d.values = append(slices.Clip(d.values), v)
			}
		}
	}
}

// addCues lets a verb that comes after its values name their order: "Iron and Brick, from the discard".
func (m *message) addCues(d *draft, c *clause) bool {
	if d.last() != c.before || d.strength == named || d.values == nil || m.any(c.from, c.to, self|finite|negation) {
		return false
	}
	at := slices.IndexFunc(c.cues, func(k cue) bool {
		f := m.fill(k.verb, d.values, false)
		return k.strength == named && k.idiom == "" && len(f.placed) > 0 && f.left == 0 && m.unexplained(c, k.verb, c.from, c.to) == 0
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
