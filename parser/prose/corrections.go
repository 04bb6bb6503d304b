package prose

import "slices"

// noteFix remembers the words that say that the writer is changing their mind.
func (m *message) noteFix(c *clause) {
	if c.disowned {
		return
	}
	for _, t := range c.tokens() {
		isRemark := t.is(everyday|softFix) && c.values == nil && m.unknown(c, nil) > 1
		if !t.is(anyFix) || isRemark {
			continue
		}
		if !m.isFixing() {
			m.fixAt = c
		}
		m.fix |= t.class & anyFix
	}
	if m.fix == softFix && c.sentence != m.fixAt.sentence && c.index > m.fixAt.index+1 {
		m.fix = 0
	}
}

// isFixing reports whether a correction is under way, and not just an apology.
func (m *message) isFixing() bool { return m.fix&^softFix != 0 }

// meant returns the drafts that a correction could be about, the latest first.
func (m *message) meant() []*draft {
	const reach = 8
	return slices.DeleteFunc(m.recent(reach), func(d *draft) bool {
		if d.verb == nil || !d.complete() || m.moodOf(d).stance == talk || d.strength == unnamed && d.exact == nil && m.isRemark(d.first(), d.verb) && m.isName(d) {
			return true
		}
		return !d.legal && d.exact == nil && (d.strength < loose || !d.inPhase)
	})
}

// correct changes an earlier draft by a clause that names no order of its own.
func (m *message) correct(c *clause) bool {
	edits := c.has(adding | removing | swapping)
	rejects := slices.ContainsFunc(c.values, func(v value) bool { return v.rejected })
	if c.values == nil || c.question || c.disowned {
		return false
	}
	if rejects && m.onlyTakesBack(c) {
		m.fix, m.fixAt = m.fix|firmFix, c
		return true
	}
	if m.fix == 0 && !edits && !rejects {
		return m.correctUnannounced(c)
	}
	candidates := m.meant()
	if len(candidates) == 0 && (edits || m.isFixing()) {
		candidates = slices.Concat(m.draftsOf(m.Proposed), m.draftsOf(m.Standing))
	}
	for _, d := range candidates {
		values, certain := m.corrected(d, c)
		if values == nil {
			continue
		}
		if d.clauses == nil {
			m.drafts, certain = append(m.drafts, d), false
		}
		if !certain || m.unknown(c, d.verb) > c.count(removing|swapping) || c.has(hedge) {
			d.lower(doubtful)
		}
		m.change(d, c, values)
		return true
	}
	return !edits && !rejects && m.correctUnannounced(c)
}

// correctByPronoun finds "Protect Ann. Actually Cy needs it more, make it her".
func (m *message) correctByPronoun(c *clause) bool {
	if c.values != nil || c.cues != nil || c.question || c.disowned || !c.has(firmFix) || c.has(negation) || !c.hasWord("him", "her") || m.unknown(c, nil) > 0 {
		return false
	}
	meant := slices.DeleteFunc(m.meant(), func(d *draft) bool { return d.strength < loose })
	found := m.namedBefore(c, func(v value) bool { return v.is(playerType) && !m.isWriter(v) })
	if len(meant) == 0 || len(found) != 1 || len(meant[0].placed) != 1 || !meant[0].placed[0].sharesType(found[0]) || meant[0].placed[0].equals(found[0]) {
		return false
	}
	d := meant[0]
	d.lower(doubtful)
	m.change(d, c, replaceValue(d.placed, d.placed[0], found[0]))
	return true
}

// onlyTakesBack finds the middle of "Ann, not Ann, Bob".
func (m *message) onlyTakesBack(c *clause) bool {
	meant := m.meant()
	return len(meant) > 0 && len(c.values) == 1 && isSubset(c.values, meant[0].placed) && !m.isFixing() && m.unknown(c, nil) == 0 && !c.has(finite)
}

func (m *message) change(d *draft, c *clause, values []value) {
	d.values, d.clauses, d.exact, d.corrected = values, append(d.clauses, c), nil, true
	m.chooseDroppingOld(d)
	m.fix = 0
}

// chooseDroppingOld leaves out an old optional value that the new ones forbid, as
// the teammate when a run of 75 becomes one of 50.
func (m *message) chooseDroppingOld(d *draft) {
	if m.choose(d); d.legal || d.verb.isList() || !d.verb.takesValues() {
		return
	}
	all, head := d.values, d.verb.shapes[0][0].Name
	d.values = slices.DeleteFunc(slices.Clone(all), func(v value) bool { return v.from < d.last().from && v.slot != "" && v.slot != head })
	if m.choose(d); !d.legal {
		d.values = all
		m.choose(d)
	}
}

// corrected returns a draft's values as a clause would have them, or nil if the clause is not about it.
func (m *message) corrected(d *draft, c *clause) (values []value, certain bool) {
	isEdit := c.edits(d)
	if c.label.Unit != "" && c.label != d.label {
		return nil, false
	}
	if len(d.placed) == 0 || len(d.placed)+len(c.values) > maxValues || !m.isCorrection(c, d, isEdit) {
		return nil, false
	}
	if isEdit {
		if edited := m.editList(d.placed, c); edited != nil {
			return edited, true
		}
	}
	if m.dropsItem(d, c) {
		return slices.DeleteFunc(slices.Clone(d.placed), c.values[0].equals), false
	}
	old, fresh := splitOld(d.placed, c.values)
	switch {
	case len(fresh) == 0, len(old) == 0 && (m.fix == 0 || c.names()) && !m.changesSlot(c, d):
		return nil, false
	case len(old) > 0 && len(fresh) == 1 && fresh[0].sharesType(old[0]):
		return replaceValue(d.placed, old[0], fresh[0]), true
	}
	return m.overwrite(d, c, fresh)
}

// changesSlot finds "change the number to 44" after an order that has a slot of that name.
func (m *message) changesSlot(c *clause, d *draft) bool {
	at := c.head + 2
	return m.tokens[c.head].is(swapping) && m.at(at+1).text == "to" && len(c.values) == 1 && d.clauses != nil &&
		slices.ContainsFunc(d.placed, func(v value) bool { return v.slot == m.at(at).text })
}

func (m *message) isCorrection(c *clause, d *draft, isEdit bool) bool {
	const mostUnknown = 3
	v, first := d.verb, c.values[0]
	// "Sorry Bob" is an apology, and so is "sorry, Bob" without more.
	isApology := !m.isFixing() && !isEdit && !m.isNewName(c, d) && first.is(playerType) && !c.has(rejecting) && v.ledSlot(v.shapes[0], first) < 0
	switch {
	case m.namesOther(c, v) && (!isEdit || !slices.ContainsFunc(d.placed, first.equals)), m.unknown(c, v) > mostUnknown, m.isAddress(c) &&
		(isApology || m.isWriter(first)):
		return false
	case !m.isFixing() && !isEdit && m.at(c.head-1).text == "and" && !c.has(rejecting): // "oh, and Iron"
		return false
	case c.has(negation|musing|report|third) && !m.isOwnWord(c):
		return false
	}
	return isEdit || m.isOwnWord(c) || m.isFixing() && c.hasWord("better", "wiser", "safer", "cheaper", "smarter") || c.has(firmFix) &&
		!c.onFrom(first.to).has(finite)
}

// isNewName finds "Vote Ann. Sorry, Bob.", where Bob has had no part in the message so far.
func (m *message) isNewName(c *clause, d *draft) bool {
	return d.clauses != nil && hasType(d.placed, playerType) && c.index <= d.last().index+2 && m.unknown(c, nil) == 0 && c.next == nil &&
		m.namedBefore(c, c.values[0].equals) == nil
}

// replaceCorrected drops the draft that a new one takes the place of, after a change of mind.
func (m *message) replaceCorrected(d *draft) {
	meant := slices.DeleteFunc(m.meant(), func(old *draft) bool { return old.ahead != d.ahead && d.label.Unit != "" })
	at := slices.IndexFunc(meant, func(old *draft) bool { return old.verb == d.verb || d.complete() && old.order.Kind == d.order.Kind })
	if !d.complete() && (at < 0 || d.strength < named) || !d.legal && (d.strength < loose || !d.verb.AllowedIn(m.Phase.Name)) {
		return
	}
	switch {
	case m.isAddition(d, meant[max(at, 0):min(at+1, len(meant))]):
	case at < 0 && d.label.Unit != "":
	case at < 0:
		m.closeFix()
	default:
		old := meant[at]
		// Two plain orders stay as they are, since the later replaces the earlier anyway.
		if old.exact == nil || d.exact == nil || d.verb.repeats() {
			old.most, old.corrected = talk, true
		}
		m.inherit(d, old)
		d.corrected = d.exact == nil
	}
	m.fix = 0
}

// isAddition finds "oops, also buy Tanks", which leaves an earlier order of its verb as it was.
func (m *message) isAddition(d *draft, earlier []*draft) bool {
	if m.fix&(waitFix|retraction) != 0 {
		return false
	}
	standsBeside := len(earlier) > 0 && earlier[0].order.Per != d.order.Per
	return standsBeside || d.first().has(adding) || m.fix == softFix && d.verb.repeats()
}

// inherit keeps the values of a replaced order that its replacement does not name: the number of an attack.
func (m *message) inherit(d, old *draft) {
	if d.verb != old.verb || d.exact != nil && !d.verb.repeats() || d.verb.isList() && d.complete() {
		return
	}
	kept := slices.DeleteFunc(slices.Clone(old.placed), func(v value) bool {
		return slices.ContainsFunc(d.placed, func(fresh value) bool { return fresh.slot == v.slot })
	})
	if len(kept) > 0 && len(d.placed) > 0 {
		d.values, d.exact = slices.Concat(kept, d.values), nil
		m.chooseDroppingOld(d)
	}
}

// noteDenial takes back an order that a later clause denies: "forget the treason".
func (m *message) noteDenial(d *draft) {
	c := d.first()
	if c.exact != nil || d.words == nil || d.idiom != "" || c.question || m.pending != nil ||
		!c.upTo(d.from()).has(negation|removing) || c.has(third|addressee|pastTime|later) {
		return
	}
	for _, old := range m.meant() {
		isSame := c.values == nil || isSubset(c.values, old.placed) && len(c.values) >= len(old.placed)-1
		if !isSame || !old.verb.hasCueAt(c.cues, d.from()) || m.unknown(c, old.verb) > c.count(removing) {
			continue
		}
		if old.lower(doubtful); m.fix != 0 || c.has(removing) {
			old.lower(talk)
			m.fix, m.retracted[m.passageOf(c)] = 0, true
		}
		return
	}
}

// closeFix deals with a change of mind that put nothing in the place of the last order.
func (m *message) closeFix() {
	const reach = 3
	fix := m.fix
	if m.fix = 0; fix&^softFix == 0 {
		return
	}
	meant := slices.DeleteFunc(m.meant(), func(d *draft) bool { return d.last().index >= m.fixAt.index })
	if len(meant) == 0 {
		return
	}
	switch d, near := meant[0], m.fixAt.index <= meant[0].last().index+reach; {
	case fix&retraction != 0 && near:
		d.lower(talk)
		m.retracted[m.passageOf(m.fixAt)] = true
	case fix&(retraction|waitFix) != 0, near && (d.exact == nil || d.verb.binds()):
		d.lower(doubtful)
	}
}
