package prose

import "slices"

// Players also write to each other, and what they ask or threaten is no order.

// weighPlea is for an order that may be given to other players: "Everyone, vote Bob".
func (m *message) weighPlea(c *clause, k cue) stance {
	spokenTo := m.spokenTo(c)
	if spokenTo == nil || c.cues == nil || c.has(self|own) || k.verb != nil && k.verb.Hints.Now {
		return sure
	}
	switch {
	case spokenTo.values == nil, spokenTo != c.before:
		return talk
	case c.values != nil && c.values[0].equals(spokenTo.values[0]), c.hasWord("him", "her"), c.opensWith(":"):
		return sure
	case c.values == nil && m.unknown(c, k.verb) == 0: // "Ann, pass" may be two orders
		return doubtful
	}
	return talk
}

// spokenTo returns the clause that names whom c is said to, or nil. Once the
// writer has said "I", or "so", what follows is their own again.
func (m *message) spokenTo(c *clause) *clause {
	const reach = 4
	for n := 0; n < reach && c.before != nil && !c.isLinkedBy(turn); n++ {
		b := c.before
		if b.has(self) {
			break
		}
		if c.link == pause && m.isVocative(b) && (n == 0 || c.values == nil && !c.has(third) || c.names()) {
			return b
		}
		c = b
	}
	return nil
}

// isVocative reports whether a clause only calls on a player, or on all of them.
func (m *message) isVocative(c *clause) bool {
	if c.cues != nil || c.has(finite|greeting|choosing|anyFix) {
		return false
	}
	if c.values == nil {
		return c.has(third) && m.unknown(c, nil) == 0 || c.to-c.head <= 4 && m.at(c.to-1).is(crowd)
	}
	name := c.values[0]
	isFirst := c.before == nil || c.before.before == nil && c.before.values == nil && c.before.cues == nil && c.opensWith(",") && m.unknown(c.before, nil) == 0
	return isFirst && len(c.values) == 1 && name.is(playerType) && !m.isWriter(name) && m.unknown(c, nil) == 0
}

// weighThreat is for "touch Ohio and I will attack", which says what would follow.
func (m *message) weighThreat(c *clause) stance {
	b := c.before
	if !c.has(self) || !c.hasWord("will") {
		return sure
	}
	if at := slices.IndexFunc(c.tokens(), func(t token) bool { return t.is(self) }); m.at(c.from+at-1).is(or) && at > 1 {
		return talk // "claim or I will vote you"
	}
	if b == nil || !c.isLinkedBy(join) || m.at(c.head-1).text != "and" || b.has(finite|plea|greeting|intent) || m.tokens[b.head].is(self|own) {
		return sure
	}
	if last := m.draftAt(b); last != nil && last.legal && (last.strength == named || m.unknown(b, last.verb) == 0) && m.spokenTo(b) == nil {
		return sure // the first half is an order too
	}
	switch {
	case c.sentence.has(addressee | yours), m.spokenTo(b) != nil, b.values != nil && m.unknown(b, nil) > 0, b.hasWord("again", "more"):
		return talk
	case m.unknown(b, nil) > 0 && b.values == nil:
		return doubtful
	}
	return sure
}

// isAddress reports whether a clause's one value is someone spoken to, or a signature.
func (m *message) isAddress(c *clause) bool {
	if len(c.values) != 1 {
		return false
	}
	name := c.values[0]
	if before := m.at(name.from - 1); before.is(greeting) && !before.is(softFix) {
		return true
	}
	if !name.is(playerType) || c.has(choosing|intent|own) || c.isLinkedBy(otherwise) {
		return false
	}
	isCalledOn := c.next != nil && c.next.opensWith(",") && c.next.names() && m.spokenTo(c.next) == c && m.weighPlea(c.next, c.next.cues[0]) == talk
	return isCalledOn || m.isSignature(name) || c.has(greeting) || m.followsAddress(c) || c.sentence.has(addressee) &&
		(c.next == nil || !c.next.isLinkedBy(reason))
}

// followsAddress finds the name in "sorry, Bob" and "please stop it, Bob".
func (m *message) followsAddress(c *clause) bool {
	b := c.before
	if b == nil {
		return false
	}
	greets := b.values == nil && b.to-b.from <= 2 && b.has(greeting)
	return greets || c.link == pause && c.opensWith(",") && b.has(third|plea) && m.unknown(b, nil) > 0
}
