package prose

import "slices"

// repeat begins another order with the verb of a draft: "attack Ohio with 3 and Iowa with 9".
func (m *message) repeat(d *draft, c *clause, isBranch bool) bool {
	inReach := d.last().sentence == c.sentence || d.last().index == c.index-1 && (len(c.values) > 1 || c.isLinkedBy(bullet|join))
	if c.names() || len(d.placed) == 0 || !isBranch && (!d.verb.repeats() || !inReach) {
		return false
	}
	k := d.cue
	k.words = nil
	next := &draft{clauses: []*clause{c}, cues: []cue{k}, values: c.values, label: d.label, most: m.moodOf(d).stance}
	if m.choose(next); next.left > 0 || len(next.placed) == 0 || !isBranch && !isSibling(next, d) {
		return false
	}
	// A bare list may be one order too long, or a ranking, and not several orders.
	if !isBranch && d.verb.binds() && len(d.placed)+len(next.placed) == 2 && !c.isLinkedBy(join) {
		d.lower(doubtful)
		next.lower(doubtful)
	}
	m.shareMissing(d, next)
	m.shareMissing(next, d)
	m.add(next)
	return true
}

// isSibling reports whether a draft has enough to be an order beside another of its verb.
func isSibling(next, d *draft) bool {
	hasOwnHead := slices.ContainsFunc(next.placed, func(v value) bool { return v.slot == d.placed[0].slot })
	return hasOwnHead || next.complete() || len(d.missing) > 0 || d.verb.Per != ""
}

// shareMissing gives a draft the values that it lacks and its sibling has.
func (m *message) shareMissing(d, sibling *draft) {
	missing := d.missing
	for _, slot := range missing {
		for _, v := range sibling.placed {
			if v.slot == slot.Name {
				d.values = append(slices.Clip(d.values), v)
			}
		}
	}
	if missing != nil {
		m.choose(d)
	}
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
