package prose

import "slices"

// followExact takes in an order that the exact grammar read. It stays as it is
// unless the clauses around it correct it, add to it or put it in doubt.
func (m *message) followExact(c *clause) {
	st := c.exact
	v := m.verbs.named(st.Order.Verb)
	if v == nil || st.Plan != nil {
		m.add(&draft{exact: st, clauses: []*clause{c}, most: sure, reading: reading{order: st.Order}, plan: st.Plan})
		return
	}
	if c.has(firmFix) {
		m.fix, m.fixAt = m.fix|firmFix, c
	}
	isNamed := slices.ContainsFunc(c.cues, func(k cue) bool { return k.verb == v && k.strength == named })
	last := m.latest()
	if !isNamed && m.fix != 0 && m.correct(c) || last != nil && last.exact == nil && last.verb != v && m.extend(c) {
		return
	}
	d := v.draftOf(st.Order)
	d.exact, d.clauses, d.label, d.ahead, d.legal = st, []*clause{c}, st.Ahead, st.Ahead, m.Allows(*st)
	if m.joinsList(last, d) {
		last.values, last.clauses, last.exact, last.joined = append(last.values, d.values...), append(last.clauses, c), nil, true
		m.choose(last)
		return
	}
	m.add(d)
	if !d.legal || !isNamed && !m.Expects(st.Order) {
		m.suggestOther(d)
	}
}

// joinsList finds a list that is sent with its verb before each item.
func (m *message) joinsList(last, d *draft) bool {
	if last == nil || last.verb != d.verb || m.fix != 0 || d.verb.repeats() || !d.verb.isList() || last.label != d.label || last.plan != nil {
		return false
	}
	kind, c := d.verb.shapes[0][0].Type, d.first()
	isOneItem := func(c *clause) bool {
		items := slices.DeleteFunc(slices.Clone(c.values), func(v value) bool { return !v.is(kind) })
		return c.exact != nil && len(items) == 1 && !c.has(firmFix)
	}
	adjoins := last.last().index == c.index-1 && !c.sentence.opensParagraph
	return m.values.countable[kind] && adjoins && isOneItem(c) && isOneItem(last.last()) && len(last.values) < maxValues
}

// suggestOther proposes what an exact order may have been meant as, if it is
// forbidden, or has no verb and answers nothing: "Ohio 40" with no battle there.
func (m *message) suggestOther(exact *draft) {
	c := exact.first()
	d := &draft{clauses: exact.clauses, values: c.values, label: exact.label, most: doubtful, cues: slices.Clone(c.cues)}
	if c.cues == nil {
		d.cues = m.unnamedCues(c)
	}
	if d.cues = slices.DeleteFunc(d.cues, func(k cue) bool { return k.verb == exact.verb && (exact.legal || !k.verb.Hints.Ranked) }); len(d.cues) == 0 {
		return
	}
	if m.choose(d); !d.expected || d.left > 0 || d.repeated || exact.legal && m.named[d.verb] {
		return
	}
	if m.drafts = append(m.drafts, d); exact.legal || d.verb == exact.verb {
		exact.lower(talk)
	}
}
