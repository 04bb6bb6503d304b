package prose

import "slices"

// noteFix remembers the words that say that the writer is changing their mind.
func (m *message) noteFix(c *clause) {
	if c.disowned {
		return
	}
	for i := c.from; i < c.to; i++ {
		t := m.tokens[i]
		signs := t.class & anyFix
		// "Actually" and "wait" are also just words, in a remark that has more to say.
		if signs == 0 || c.values == nil && t.text != "*" && m.unexplained(c, nil, c.from, c.to) > 1 && !m.at(i+1).continues {
			continue
		}
		if m.fix&^softFix == 0 {
			m.fixAt = c
		}
		m.fix |= signs
	}
	if m.fix == softFix && c.sentence != m.fixAt.sentence && c.index > m.fixAt.index+1 {
		m.fix = 0
	}
}

// meant returns the drafts that a correction could be about, the latest first.
func (m *message) meant() (drafts []*draft) {
	const reach = 8
	for _, d := range slices.Backward(m.drafts[max(0, len(m.drafts)-reach):]) {
		if d.verb != nil && d.complete() && m.moodOf(d).stance > talk && (d.strength >= loose && d.verb.AllowedIn(m.Phase.Name) || d.legal || d.exact != nil) {
			drafts = append(drafts, d)
		}
	}
	return drafts
}

// correct changes an earlier draft by a clause that names no order of its own.
func (m *message) correct(c *clause) bool {
	edits := m.any(c.from, c.to, adding|removing|swapping)
	rejects := slices.ContainsFunc(c.values, func(v value) bool { return v.rejected })
	if c.values == nil || c.question || c.disowned || m.fix == 0 && !edits && !rejects {
		return false
	}
	candidates := m.meant()
	if len(candidates) == 0 && (edits || m.fix&^softFix != 0) {
		candidates = slices.Clone(m.earlier)
		slices.Reverse(candidates)
	}
	for _, d := range candidates {
		values, certain := m.corrected(d, c)
		if values == nil {
			continue
		}
		if d.clauses == nil {
			d.lower(doubtful)
			m.drafts = append(m.drafts, d)
		}
		if !certain || m.unexplained(c, d.verb, c.from, c.to) > 0 || m.any(c.from, c.to, hedge) {
			d.lower(doubtful)
		}
		d.values, d.clauses, d.exact, d.corrected = values, append(d.clauses, c), nil, true
		m.chooseDroppingOld(d)
		m.fix = 0
		return true
	}
	return false
}

// chooseDroppingOld leaves out an old optional value that the new ones forbid, as
// the teammate when a run of 75 becomes one of 50.
func (m *message) chooseDroppingOld(d *draft) {
	if m.choose(d); d.legal || d.verb.isList() {
		return
	}
	all := d.values
	d.values = slices.DeleteFunc(slices.Clone(all), func(v value) bool {
		return v.from < d.last().from && v.slot != "" && v.slot != d.verb.shapes[0][0].Name
	})
	if m.choose(d); !d.legal {
		d.values = all
		m.choose(d)
	}
}

// corrected returns a draft's values as a clause would have them, or nil if the clause is not about it.
func (m *message) corrected(d *draft, c *clause) (values []value, certain bool) {
	v := d.verb
	isEdit := v.isList() && m.any(c.from, c.to, adding|removing|swapping)
	if len(d.placed) == 0 || len(d.placed)+len(c.values) > maxValues || !m.isCorrection(c, v, isEdit) {
		return nil, false
	}
	old, fresh := splitOld(d.placed, c.values)
	if isEdit {
		if edited := m.editList(d.placed, c); edited != nil {
			return edited, true
		}
	}
	if len(fresh) == 0 || m.fix == 0 && len(old) == 0 || slices.ContainsFunc(c.cues, func(k cue) bool { return k.strength == named }) && len(old) == 0 {
		return nil, false
	}
	if len(old) > 0 && len(fresh) == 1 && fresh[0].sharesType(old[0]) {
		return replaceValue(d.placed, old[0], fresh[0]), true
	}
	return m.overwrite(d, fresh)
}

func (m *message) isCorrection(c *clause, v *verb, isEdit bool) bool {
	const mostUnknown = 3
	if m.namesOther(c, v) {
		return false
	}
	// "Sorry Bob" is an apology, and so is "sorry, Bob" without more.
	if m.fix&^softFix == 0 && !isEdit && c.values[0].is(playerType) && m.isAddress(c) && !m.any(c.from, c.to, rejecting) && v.ledSlot(v.shapes[0], c.values[0]) < 0 {
		return false
	}
	if len(c.values) == 1 && m.isWriter(c.values[0]) && m.isAddress(c) || m.unexplained(c, v, c.from, c.to) > mostUnknown {
		return false
	}
	return isEdit && !m.any(c.from, c.to, negation|musing|report|third) || m.judgeFragment(c) > talk || m.any(c.from, c.to, firmFix) && !m.any(c.from, c.to, negation|third|report) &&
		!m.any(c.values[0].to, c.to, finite)
}

// splitOld parts a correction's values into those that it rules out and those that it puts in.
func splitOld(placed, values []value) (old, fresh []value) {
	for i, v := range values {
		isFrom := len(v.leads) > 0 && v.leads[0] == "from" || i+1 < len(values) && v.sharesType(values[i+1]) && slices.Contains(values[i+1].leads, "to") && len(values) == 2
		switch {
		case (v.rejected || isFrom) && slices.ContainsFunc(placed, v.equals):
			old = append(old, v)
		case !v.rejected && v.unit == "" || v.unit != "" && !v.rejected && len(values) == 1:
			fresh = append(fresh, v)
		}
	}
	return old, fresh
}

func replaceValue(placed []value, old, fresh value) []value {
	values := slices.Clone(placed)
	at := slices.IndexFunc(values, old.equals)
	fresh.slot, fresh.leads = values[at].slot, nil
	values[at] = fresh
	return values
}

// editList adds to a list, takes from it, or swaps one of its items.
func (m *message) editList(placed []value, c *clause) []value {
	has := func(v value) bool { return slices.ContainsFunc(placed, v.equals) }
	first := c.values[0]
	switch {
	case !first.sharesType(placed[0]):
		return nil
	case m.any(c.from, first.from, swapping) && len(c.values) == 2 && has(first):
		return replaceValue(placed, first, c.values[1])
	case m.any(c.from, first.from, swapping) && len(c.values) == 2 && has(c.values[1]):
		return replaceValue(placed, c.values[1], first)
	case m.any(c.from, first.from, removing) && has(first) && (m.fix != 0 || c.before == nil):
		return slices.DeleteFunc(slices.Clone(placed), func(v value) bool { return slices.ContainsFunc(c.values, v.equals) })
	case !m.any(c.from, c.to, adding):
		return nil
	case slices.ContainsFunc(m.tokens[c.from:c.to], func(t token) bool { return slices.Contains([]string{"first", "front", "top", "start"}, t.text) }):
		return slices.Concat(c.values, placed)
	}
	return slices.Concat(placed, c.values)
}

// overwrite puts new values in the places of a draft's old ones of the same types.
func (m *message) overwrite(d *draft, fresh []value) (values []value, certain bool) {
	f := m.fill(d.verb, fresh, false)
	if f.left > 0 || len(f.placed) == 0 {
		return nil, false
	}
	values, certain = slices.Clone(d.placed), m.fix != softFix || !fresh[0].is(playerType) || f.placed[0].leads != nil
	if len(f.placed) > 1 && d.verb.isList() && f.placed[0].slot == d.placed[0].slot && d.verb.shapes[0][len(d.verb.shapes[0])-1].List != 0 {
		return f.placed, certain
	}
	for _, v := range f.placed {
		var rivals []int
		for i, old := range values {
			if old.slot == v.slot || len(fresh) == 1 && old.sharesType(v) && d.verb.ledSlot(d.verb.shapes[0], fresh[0]) < 0 {
				rivals = append(rivals, i)
			}
		}
		if len(rivals) == 0 {
			values = append(values, v)
			continue
		}
		// With several to choose from, the last is the likeliest, unless a new list is only beginning.
		at := rivals[len(rivals)-1]
		if next := m.clauses[min(m.clauseOf(v)+1, len(m.clauses)-1)]; len(rivals) > 1 && d.verb.isList() && next.before != nil && next.values != nil && next.values[0].from > v.from && next.values[0].sharesType(v) && !next.values[0].rejected && v.slot == d.placed[0].slot {
			return f.placed, certain
		}
		v.slot = values[at].slot
		values[at], certain = v, certain && len(rivals) == 1
	}
	return values, certain
}

func (m *message) clauseOf(v value) int {
	at, _ := slices.BinarySearchFunc(m.clauses, v.from+1, func(c *clause, from int) int { return c.from - from })
	return max(at-1, 0)
}

// replaceCorrected drops the draft that a new one takes the place of, after a change of mind.
func (m *message) replaceCorrected(d *draft) {
	meant := m.meant()
	at := slices.IndexFunc(meant, func(old *draft) bool {
		return old.verb == d.verb || old.order.Kind == d.order.Kind && d.complete()
	})
	switch adds := m.any(d.clauses[0].from, d.clauses[0].to, adding); {
	case !d.complete() && (at < 0 || d.strength < named) || !d.legal && (d.strength < loose || !d.verb.AllowedIn(m.Phase.Name)):
		return
	case adds && m.fix&(waitFix|retraction) == 0 || m.fix == softFix && d.verb.repeats():
	case at >= 0 && d.verb.Per != "" && meant[at].order.Per != d.order.Per && m.fix&(waitFix|retraction) == 0:
	case at >= 0:
		old := meant[at]
		// Two plain orders stay as they are, since the later replaces the earlier anyway.
		if old.exact == nil || d.exact == nil || d.verb.repeats() {
			old.lower(talk)
			old.corrected = true
		}
		m.inherit(d, old)
	default:
		m.closeFix()
	}
	m.fix, d.corrected = 0, d.corrected || at >= 0 && d.exact == nil
}

// noteDenial takes back an order that a later clause denies: "forget the treason".
func (m *message) noteDenial(d *draft) {
	c := d.clauses[0]
	if c.exact != nil || d.words == nil || d.idiom != "" || c.question || !m.any(c.from, d.from(), negation) || m.any(c.from, c.to, third|addressee|pastTime|later) || m.pending != nil {
		return
	}
	for _, old := range m.meant() {
		if old.verb.hasCueAt(c.cues, d.from()) && m.unexplained(c, old.verb, c.from, c.to) == 0 && (c.values == nil || isSubset(c.values, old.placed) && len(c.values) >= len(old.placed)-1) {
			if old.lower(doubtful); m.fix != 0 || m.any(c.from, d.from(), removing) {
				old.lower(talk)
				m.fix, m.retracted[m.passageOf(c)] = 0, true
			}
			return
		}
	}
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

// closeFix deals with a change of mind that put nothing in the place of the last order.
func (m *message) closeFix() {
	meant := slices.DeleteFunc(m.meant(), func(d *draft) bool { return m.fixAt == nil || d.last().index >= m.fixAt.index })
	if len(meant) > 0 {
		d := meant[0]
		switch near := m.fixAt.index <= d.last().index+3; {
		case m.fix&retraction != 0 && near:
			d.lower(talk)
			m.retracted[m.tokens[m.fixAt.from].passage] = true
		case m.fix&(retraction|waitFix) != 0, m.fix&firmFix != 0 && near && (d.exact == nil || d.verb.binds()):
			d.lower(doubtful)
		}
	}
	m.fix = 0
}
