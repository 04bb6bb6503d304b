package prose

import "slices"

// namesOther reports whether a clause names a verb besides v that its values would suit.
func (m *message) namesOther(c *clause, v *verb) bool {
	return slices.ContainsFunc(c.cues, func(k cue) bool {
		t := m.tokens[k.from()]
		if k.verb != v && k.verb.Name == t.text && (k.from() == c.head || k.from() == c.head+1 && m.tokens[c.head].is(self)) && !v.isLead(t.stem) && m.read(&draft{values: c.values}, k, false).expected {
			return true // "buy Ivory, then take Iron"
		}
		if k.verb == v || v.isLead(t.stem) || v.hasCueAt(c.cues, k.from()) {
			return false
		}
		f := m.fill(k.verb, c.values, false)
		if k.strength == named {
			return !v.isExtra(t.stem) || f.left == 0
		}
		return t.class == 0 && !v.isExtra(t.stem) && k.verb.AllowedIn(m.Phase.Name) && len(f.placed) > 0 && f.left+len(f.missing) == 0
	})
}

// isFragment reports whether a clause says nothing of its own besides values for a verb.
func (m *message) isFragment(c *clause, v *verb) bool {
	const mostUnknown = 2
	unknown := m.unknown(c, v)
	if unknown > mostUnknown || m.namesOther(c, v) {
		return false
	}
	if m.isLedFromBehind(c, v) {
		return true
	}
	led := slices.ContainsFunc(c.values, func(val value) bool { return v.ledSlot(v.shapes[0], val) >= 0 })
	followsHeading := c.before != nil && c.before.values == nil && c.before.cues != nil
	if !led && (unknown > 0 && c.values[0].is(playerType) || m.isAddress(c) && !followsHeading) {
		return false
	}
	return m.isOwnWord(c)
}

// isOwnWord reports whether a clause with no verb of its own is something that the writer means.
func (m *message) isOwnWord(c *clause) bool {
	k := cue{}
	if at := slices.IndexFunc(c.cues, func(k cue) bool { return k.idiom == "" && k.from() < c.values[0].from }); at >= 0 {
		k = c.cues[at]
	}
	return m.judgeAsStatement(c, k).stance > talk || k.words != nil && m.judgeAsStatement(c, cue{}).stance > talk
}

// isLedFromBehind finds "Ann should be told", where the word for an optional slot follows its value.
func (m *message) isLedFromBehind(c *clause, v *verb) bool {
	val := value{readings: c.values[0].readings}
	for _, t := range c.onFrom(c.values[0].to).tokens() {
		if !t.is(filler) {
			val.leads = append(val.leads, t.stem)
		}
	}
	at := v.ledSlot(v.shapes[0], val)
	return at >= 0 && v.shapes[0][at].Optional && (v.shapes[0][at].List == 0 || val.is(numberType)) && !c.has(negation|past|musing) &&
		!m.at(c.values[0].to).is(report)
}
