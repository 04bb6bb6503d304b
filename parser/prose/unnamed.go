package prose

import (
	"slices"
	"strings"

	"umpire/engine"
)

// weighUnnamed is for values with no word for their verb.
func (m *message) weighUnnamed(d *draft, e evidence) stance {
	c := d.first()
	commits := d.strength == chosen || e.firstPerson && (e.unknown() <= 1 || c.has(intent|plea))
	isThanks := !commits && c.upTo(pivotOf(c, d.cue)).has(greeting) && !c.has(softFix)
	isFeeling := d.strength == unnamed && m.isName(d) && c.upTo(pivotOf(c, d.cue)).tellsOfFeeling() && !c.has(intent|plea)
	switch {
	case !d.legal:
		return sure // it is plain, and is for the rules to refuse
	case d.strength == unnamed && m.isName(d) && (m.sidesWith(d.placed[0]) || m.sharesSubject(d)):
		return talk
	case d.left > 0, isThanks, isFeeling, !d.expected && !m.isAlone(d):
		return talk
	case e.unknown() > 0:
		return m.weighUnknownVerb(d, e, commits)
	case !commits && m.isName(d) && !m.standsOut(d):
		if len(d.values) > len(d.placed) && slices.ContainsFunc(m.Standing, d.order.Replaces) {
			return doubtful // "off Ann and onto Bob"
		}
		return talk
	}
	return m.weighBare(d)
}

// sidesWith finds "I'm with Ann", which agrees with her.
func (m *message) sidesWith(name value) bool {
	return m.at(name.from-1).text == "with" && m.at(name.from-2).text == "am"
}

// sharesSubject finds the first name in "Ann and Bob said so".
func (m *message) sharesSubject(d *draft) bool {
	next := d.last().next
	return next != nil && next.opensWith("and") && next.values != nil && next.values[0].from == next.head && next.values[0].is(playerType) && next.has(finite|report|past)
}

// weighUnknownVerb proposes "I'll tail Ann" where the game lets any words stand for the verb.
func (m *message) weighUnknownVerb(d *draft, e evidence, commits bool) stance {
	const mostUnknown = 4
	allowed := d.strength == chosen || d.verb.Hints.Unnamed == engine.ByAnyWords
	if allowed && e.unknown() <= mostUnknown && (commits || m.isUnknownCommand(d, e) || len(d.placed) > 1 || !m.isName(d) && e.unknown() == 1) {
		return doubtful
	}
	return talk
}

// isUnknownCommand finds "tail Ann" and "dispose of him".
func (m *message) isUnknownCommand(d *draft, e evidence) bool {
	c := d.first()
	return e.unknown() <= 3 && !d.verb.binds() && m.opensLikeCommand(c) && (c.before == nil || c.isLinkedBy(turn))
}

func (m *message) opensLikeCommand(c *clause) bool {
	head := m.tokens[c.head]
	return head.class == 0 && head.isWord() && !head.marked && !m.isInflected(c.head) && !c.has(finite|addressee|yours) && !c.hasWord("!", "between")
}

// isSpelledOut reports whether a message is just an order less its verb: "15 gil to Ann", "2 Tanks please".
func (m *message) isSpelledOut(d *draft) bool {
	last := d.placed[len(d.placed)-1]
	isDirected := len(d.placed) > 1 && len(last.leads) > 0 && slices.Contains([]string{"to", "on", "at", ">"}, last.leads[0])
	return d.expected && m.isAlone(d) && !d.first().has(finite) && (isDirected || last.copies > 0 && d.first().has(plea))
}

func (m *message) weighBare(d *draft) stance {
	switch {
	case len(d.placed) > 0 && m.isSpelledOut(d):
		return sure
	case d.verb.Hints.Ranked && len(d.placed) == 1 && d.placed[0].is(numberType) && len(m.drafts) > 1:
		return doubtful // it may count something in the other order
	case !d.expected, d.verb.binds() && (m.isName(d) || hasType(d.placed, playerType)), d.strength < chosen && d.first().has(finite):
		return doubtful
	case d.strength < chosen && m.isName(d) && m.isRemarkOnName(d), d.strength == chosen && usesOtherPower(d):
		return doubtful
	case d.strength == chosen, m.isAlone(d), !m.isName(d) && m.standsOut(d):
		return sure
	}
	return doubtful
}

// isRemarkOnName finds "Oh Ann...", "Ann off" and "Ann today: 🙈".
func (m *message) isRemarkOnName(d *draft) bool {
	c := d.first()
	return c.hasWord("oh", "ah", "ugh", "lol", "!") || m.at(d.placed[0].to).is(common) || c.next != nil && (c.next.opensWith(".") || c.next.opensWith(":"))
}

// usesOtherPower finds "I have a shot and will use it on Ann", which is no vote.
func usesOtherPower(d *draft) bool {
	c := d.first()
	return c.hasWord("it") && c.before != nil && c.before.cues != nil && !d.verb.hasAnyCue(c.before.cues)
}

// isName reports whether a draft is just one name, which talk is full of.
func (m *message) isName(d *draft) bool {
	return len(d.placed) == 1 && slices.ContainsFunc(m.values.listed, d.placed[0].is)
}

// standsOut reports whether a draft is a sentence to itself, or the point of one.
func (m *message) standsOut(d *draft) bool {
	c := d.first()
	return !slices.ContainsFunc(c.sentence.clauses, func(other *clause) bool {
		switch {
		case slices.Contains(d.clauses, other), other.isLinkedBy(reason):
			return false
		case other.index > c.index && other.has(third|self), other.index < c.index && (c.isLinkedBy(turn) || c.opensWith(":")):
			return false
		}
		return d.verb.usable(d.verb.shapes[0], other.values) != nil || m.unknown(other, d.verb) > len(other.values)
	})
}

// isAlone reports whether the message says nothing that it does not explain.
func (m *message) isAlone(d *draft) bool {
	const mostClauses = 12
	return len(m.clauses) <= mostClauses+len(d.clauses) && !slices.ContainsFunc(m.clauses, func(c *clause) bool {
		return c.exact == nil && !slices.Contains(d.clauses, c) && (c.question || c.cues == nil && m.unknown(c, d.verb) > 0)
	})
}

// weighImpersonal is for an order without "I" or "please". Much text looks like
// that by chance, above all the game's own when a player pastes it back.
func (m *message) weighImpersonal(d *draft) stance {
	const wordy = 20
	c := d.first()
	isNarrated := m.isNarrated(d)
	isCommand := d.strength == named && d.words != nil && d.from() == c.head && !isNarrated && (c.before == nil || c.isLinkedBy(turn))
	speaksToOther := c.sentence.has(addressee|yours) && !c.isLinkedBy(turn)
	switch {
	case c.sentence.has(self|own|plea) && !isNarrated:
		return sure
	case !isCommand:
		return m.weighStray(d, isNarrated || speaksToOther || m.unknownWords > wordy)
	case speaksToOther, m.unknownWords > wordy && c.values == nil:
		return doubtful
	}
	return sure
}

// weighStray is for an impersonal order that is not even put as a command.
func (m *message) weighStray(d *draft, isSuspect bool) stance {
	const veryWordy, mostBeside = 50, 4
	c, beside := d.first(), 0
	for _, other := range c.sentence.clauses {
		if !slices.Contains(d.clauses, other) && other.cues == nil && !other.isLinkedBy(reason) && !c.isLinkedBy(turn) {
			beside += m.unknown(other, d.verb)
		}
	}
	switch {
	case m.unknownWords > veryWordy && !m.speaks, c.has(addressee | yours):
		return talk
	case isSuspect, beside > mostBeside, beside > 1 && d.last().next != nil && d.last().next.isLinkedBy(join) && !d.last().next.has(self|third):
		return doubtful
	}
	return sure
}

// isNarrated reports whether a draft's verb is in the past or has a subject that is not the writer.
func (m *message) isNarrated(d *draft) bool {
	if d.words == nil || d.pattern.afterValue {
		return false
	}
	c, next := d.first(), m.at(d.to())
	thingActs := d.verb.binds() && d.strength == loose && c.values != nil && c.values[0].from < d.from() && !c.values[0].is(playerType)
	return thingActs || m.isPastTense(c, d.cue) || isPastForm(next.text) && !next.marked || m.isThirdPerson(d)
}

// isThirdPerson tells "attacks" from the plural in "2 garnets".
func (m *message) isThirdPerson(d *draft) bool {
	c, t, before := d.first(), m.tokens[d.from()], m.at(d.from()-1)
	if !strings.HasSuffix(t.text, "s") || strings.HasSuffix(t.text, "ss") || t.text == d.verb.Name {
		return false
	}
	followsWords := d.from() > c.head || c.before != nil && c.before.cues == nil && !c.opensWith(":")
	return (t.stem == stem(d.verb.Name) || followsWords) && !before.isDigits() && before.text != "'s" && !before.is(own)
}
