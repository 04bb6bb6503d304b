package prose

import "slices"

// People also change their minds without a word that says so. All such changes are only proposed.

// correctUnannounced finds a change of mind that no word marks: "Attack Ohio with 40.
// Too obvious. 73." A value that stands alone after a remark is proposed in the old one's place.
func (m *message) correctUnannounced(c *clause) bool {
	meant := m.meant()
	if len(meant) == 0 || len(c.values) != 1 || c.exact != nil {
		return false
	}
	d, fresh := meant[0], c.values[0]
	if len(d.placed) == 0 || !d.legal || m.decide(d) == talk || !m.followsRemarkOn(d, c) || !m.isBareValue(c, d) {
		return false
	}
	fresh.leads = nil
	at, rivals := lastRival(d.placed, fresh, true)
	if rivals == 0 || slices.ContainsFunc(d.placed, fresh.equals) {
		return false
	}
	d.lower(doubtful)
	m.change(d, c, replaceValue(d.placed, d.placed[at], fresh))
	return true
}

// followsRemarkOn reports whether there is talk between a draft and a clause, with no new topic in it.
func (m *message) followsRemarkOn(d *draft, c *clause) bool {
	const reach = 5
	between := m.clauses[min(d.last().index+1, c.index):c.index]
	if len(between) == 0 || len(between) > reach || c.label != d.label || m.pending != nil || c.isLinkedBy(join|otherwise|bullet) || c.opensWith(":") {
		return false
	}
	isNewTopic := func(v value) bool { return !v.is(playerType) && !slices.ContainsFunc(d.placed, v.equals) }
	return slices.ContainsFunc(between, func(b *clause) bool { return m.unknown(b, d.verb) > 0 || b.has(finite) }) &&
		!slices.ContainsFunc(between, func(b *clause) bool { return b.names() || slices.ContainsFunc(b.values, isNewTopic) })
}

// isBareValue reports whether a clause is one value that ends its sentence, and is not someone spoken to.
func (m *message) isBareValue(c *clause, d *draft) bool {
	v := c.values[0]
	if c.names() || m.unknown(c, d.verb) > 0 || v.unit != "" || !m.isOwnWord(c) || c.next != nil && (c.next.values != nil || m.unknown(c.next, d.verb) > 0) {
		return false
	}
	if !v.is(playerType) {
		return true
	}
	b := c.before
	return !m.isAddress(c) && (b == nil || c.has(choosing) || m.unknown(b, nil) == 0 || isSubset(b.values, d.placed))
}

// isSecondThought reports whether a weak draft may undo a sure one that it rivals. It
// is then asked about, since to drop it would leave in force what the writer gave up.
func (m *message) isSecondThought(d, old *draft) bool {
	if d.strength >= loose || d.verb != old.verb || !d.order.Replaces(old.order) || m.isName(d) || d.first().sentence == old.last().sentence &&
		!d.first().isLinkedBy(turn) {
		return false
	}
	return d.first().index > old.last().index+1 && m.unknown(d.first(), d.verb) == 0 && (!d.verb.isList() || len(d.placed) > 1)
}

// mayBeRegretted finds "Buy Tanks. Oh, too dear. Buy Spies.", where both orders could stand but the first may not be meant.
func (m *message) mayBeRegretted(old, d *draft) bool {
	const reach = 6
	from, to := old.last().index+1, d.first().index
	if old.verb != d.verb || !d.verb.repeats() || from >= to || to-from > reach || d.first().has(adding) || d.first().isLinkedBy(join) {
		return false
	}
	return slices.ContainsFunc(m.clauses[from:to], func(c *clause) bool {
		return !c.isLinkedBy(reason) && (c.has(anyFix|negation) && !m.isAddress(c) || c.hasWord("too") || c.question)
	})
}

// heedSecondThoughts is for a rival to a sure order that was too vague to count by itself: "Bid 2.
// Nudging that up to 4." It is proposed, as the order that it follows may have been given up.
func (m *message) heedSecondThoughts() {
	for i := 1; i < len(m.drafts); i++ {
		old, d := m.drafts[i-1], m.drafts[i]
		if old.stance < sure || d.stance > talk || d.corrected || old.verb == nil || d.verb != old.verb || old.plan != nil || d.plan != nil || !d.isWhole() {
			continue
		}
		c := d.first()
		opensAnew := m.tokens[c.sentence.from].is(firmFix)
		pointsBack := c.upTo(d.placed[0].from).hasWord("that", "it") && m.at(d.placed[0].from-1).text == "to" && !m.isName(d)
		if (opensAnew || pointsBack) && c.sentence != old.last().sentence && d.order.Replaces(old.order) && d.order.Text != old.order.Text && m.moodOf(d).stance == sure {
			old.stance, d.stance = talk, doubtful
		}
	}
}
