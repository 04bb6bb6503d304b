package prose

import (
	"slices"
	"strings"

	"umpire/engine"
	"umpire/parser/orders"
)

// decide weighs a draft by itself: its mood, how surely its verb was named, and what it leaves unexplained.
func (m *message) decide(d *draft) stance {
	md := m.moodOf(d)
	if d.exact != nil || d.verb == nil {
		return md.stance
	}
	if !d.complete() || d.torn || d.strength < named && !d.legal && !m.isPlain(d) {
		return talk
	}
	before, after := m.unexplainedIn(d)
	md.lower(m.weighWords(d, md, before, after))
	if !md.firstPerson && !d.corrected {
		md.lower(m.weighImpersonal(d))
	}
	for _, c := range d.clauses[1:] {
		if m.any(c.from, c.to, hedge) {
			md.lower(doubtful)
		}
	}
	guessed := slices.ContainsFunc(d.placed, func(v value) bool { return v.guessed })
	if guessed && (before+after > 0 && d.strength < named || d.strength < loose && !m.isAlone(d)) {
		md.lower(talk)
	}
	if d.unsure || d.left > 0 || guessed && (d.verb.binds() || d.strength < named && len(d.clauses) > 1 || d.strength < loose || before+after > 0) || d.misspelt && (d.verb.binds() || len(d.verb.Name) < 6) || m.isBesideQuestion(d, md) {
		md.lower(doubtful)
	}
	return md.stance
}

// weighImpersonal is for an order without "I" or "please". Much text looks like
// that by chance, above all the game's own when a player pastes it back.
func (m *message) weighImpersonal(d *draft) stance {
	const wordy, veryWordy, mostBeside = 20, 50, 4
	c := d.clauses[0]
	isInflected := m.isNarrated(d)
	isCommand := d.strength == named && d.words != nil && d.from() == m.head(c) && !isInflected && (c.before == nil || c.link&turn != 0)
	speaks := m.any(c.sentence.from, c.sentence.to, self|own|plea)
	beside := 0
	for _, other := range c.sentence.clauses {
		if !slices.Contains(d.clauses, other) && other.link&reason == 0 && other.cues == nil && c.link&turn == 0 {
			beside += m.unexplained(other, d.verb, other.from, other.to)
		}
	}
	switch {
	case speaks && !isInflected:
		return sure
	case m.unknownWords > veryWordy && !isCommand && !m.speaks, m.any(c.from, c.to, addressee|yours) && !isCommand:
		return talk
	case isInflected, m.unknownWords > wordy && (!isCommand || len(d.clauses) > 1 && len(c.values) == 0 || len(d.placed) == 0), beside > mostBeside && !isCommand, m.any(c.sentence.from, c.sentence.to, addressee|yours) && c.link&turn == 0:
		return doubtful
	}
	return sure
}

// isNarrated reports whether a draft's verb is in the past or has a subject that is not the writer.
func (m *message) isNarrated(d *draft) bool {
	if d.words == nil || d.pattern.afterValue {
		return false
	}
	c, at := d.clauses[0], d.from()
	t, before := m.tokens[at], m.at(at-1)
	if isPastForm(t.text) && !m.isPassive(c, at) || isPastForm(m.at(d.to()).text) && !m.at(d.to()).marked {
		return true
	}
	if d.verb.binds() && d.strength == loose && c.values != nil && c.values[0].from < at && !c.values[0].is(playerType) {
		return true
	}
	hasSubject := (at > m.head(c) || c.before != nil && c.before.cues == nil && m.tokens[c.from].text != ":") && !before.isDigits() && before.text != "'s" && !before.is(own)
	return strings.HasSuffix(t.text, "s") && !strings.HasSuffix(t.text, "ss") && t.text != d.verb.Name && (hasSubject || t.stem == stem(d.verb.Name))
}

// isPlain reports whether a forbidden order is so plainly meant that its writer should hear the rule.
func (m *message) isPlain(d *draft) bool {
	before, after := m.unexplainedIn(d)
	return before+after+d.left == 0 && len(d.placed) > 0 && d.verb.AllowedIn(m.Phase.Name) && (m.isAlone(d) && !m.any(d.clauses[0].from, d.clauses[0].to, finite&^intent) && !d.verb.repeats() && !d.placed[0].is(playerType) || d.strength == loose && m.Expects(d.order) && m.hasOwnVerb(d))
}

// hasOwnVerb reports whether a loose cue is more than a word such as "have", and stands for one verb only.
func (m *message) hasOwnVerb(d *draft) bool {
	return d.words != nil && m.tokens[d.from()].class == 0
}

// unexplainedIn counts a draft's unknown words before its first cue or value, and from there on.
func (m *message) unexplainedIn(d *draft) (before, after int) {
	for i, c := range d.clauses {
		pivot := c.from
		switch {
		case c.exact != nil || i > 0 && d.corrected:
			continue
		case i > 0:
		case d.words != nil:
			pivot = d.from()
		case c.values != nil:
			pivot = c.values[0].from
		}
		pivot = min(max(pivot, c.from), c.to)
		before, after = before+m.unexplained(c, d.verb, c.from, pivot), after+m.unexplained(c, d.verb, pivot, c.to)
	}
	return before, after
}

// weighWords says how sure an order can be with so many unknown words around its verb.
func (m *message) weighWords(d *draft, md mood, before, after int) stance {
	unknown, c := before+after, d.clauses[0]
	commands := before == 0 && d.words != nil && !m.any(c.from, d.from(), finite|pronoun)
	switch {
	case c.question && !m.any(c.sentence.from, c.sentence.to, plea) && (unknown > 0 || len(d.placed) > 0 && m.isWriter(d.placed[0]) || len(c.sentence.clauses) > len(d.clauses)+1):
		return talk
	case d.strength < named && d.left > 0 && unknown > 0:
		return talk
	case d.strength < loose:
		return m.weighUnnamed(d, md, unknown)
	case len(d.placed) == 0:
		return m.weighSlotless(d, md, unknown)
	case unknown == 0:
		return sure
	case d.strength == named && !d.verb.binds() && md.firstPerson && unknown <= 4 && before <= 2 && m.gap(d) <= 1:
		return sure
	case d.strength == named && (md.firstPerson || commands) && m.gap(d) <= 3, d.strength == named && unknown <= 2:
		return doubtful
	case md.firstPerson && unknown <= 5 && m.gap(d) <= 3, commands && unknown <= 2, d.verb.Hints.Unnamed == engine.ByAnyWords && m.hasOwnVerb(d) && unknown <= 4 && m.gap(d) <= 2, len(d.placed) > 1 && d.verb.Hints.Unnamed == engine.ByAnyWords:
		return doubtful
	}
	return talk
}

// gap counts the unknown words between a draft's verb and its first value.
func (m *message) gap(d *draft) int {
	c := d.clauses[0]
	at := slices.IndexFunc(d.placed, func(v value) bool { return d.words != nil && v.from > d.from() })
	if at < 0 {
		return 0
	}
	return m.unexplained(c, d.verb, d.from(), min(d.placed[at].from, c.to))
}

// weighSlotless is stricter, since such a verb has no value to bear it out.
func (m *message) weighSlotless(d *draft, md mood, unknown int) stance {
	c := d.clauses[0]
	isTopic := d.words != nil && m.any(c.from, d.from(), dangling) && !md.firstPerson && slices.Contains([]string{"the", "a", "for", "of"}, m.at(d.from()-1).text)
	switch {
	case d.words != nil && !md.firstPerson && strings.HasSuffix(m.tokens[d.from()].text, "es"):
		return talk
	case d.words != nil && m.at(d.to()).is(pronoun) && m.at(d.to()+1).isWord() && slices.Contains([]string{"on", "along", "to"}, m.at(d.to()+1).text):
		return talk
	case d.idiom != "" && d.left > 0, isTopic && d.strength < named, d.strength < named && unknown > 0 && !md.firstPerson:
		return talk
	case !md.firstPerson && m.headsValues(c):
		return doubtful
	case unknown == 0 && d.strength == named && !isTopic:
		return sure
	case unknown == 0, md.firstPerson && unknown <= 3, unknown == 1 && !m.any(c.from, c.to, own):
		return doubtful
	}
	return talk
}

// headsValues reports whether a clause is a heading over figures or names: "Abstaining (2): Ann, Bob".
func (m *message) headsValues(c *clause) bool {
	next := m.clauses[min(c.index+1, len(m.clauses)-1)]
	return next.before == c && next.cues == nil && m.tokens[next.from].text != "," && next.link == pause && slices.ContainsFunc(m.tokens[next.from:next.to], func(t token) bool { return t.marked || t.isDigits() })
}

// weighUnnamed is for values with no word for their verb.
func (m *message) weighUnnamed(d *draft, md mood, unknown int) stance {
	c, says := d.clauses[0], md.firstPerson && (unknown <= 1 || m.any(d.clauses[0].from, d.clauses[0].to, intent|plea)) || d.strength == chosen
	isName := len(d.placed) == 1 && m.isListed(d.placed[0])
	switch {
	case !d.legal:
		return sure
	case !d.expected && !m.isAlone(d) || d.left > 0 || !says && m.any(c.from, pivotOf(c, d.cue), greeting) && !m.any(c.from, c.to, softFix):
		return talk
	case unknown > 0 && (d.strength == chosen || d.verb.Hints.Unnamed == engine.ByAnyWords) && unknown <= 4 && (says || len(d.placed) > 1 || !isName && unknown <= 1):
		return doubtful
	case unknown > 0:
		return talk
	case !says && isName && !m.standsOut(d):
		return talk
	case !d.expected, d.verb.binds() && (isName || slices.ContainsFunc(d.placed, func(v value) bool { return v.is(playerType) })), m.any(c.from, c.to, finite) && d.strength < chosen:
		return doubtful
	case d.strength == chosen || m.isAlone(d) || !isName && m.standsOut(d):
		return sure
	}
	return doubtful
}

func (m *message) isListed(v value) bool {
	return slices.ContainsFunc(v.readings, func(r typed) bool { return slices.Contains(m.values.listed, r.kind) })
}

// standsOut reports whether a draft is a sentence to itself, or the end of one.
func (m *message) standsOut(d *draft) bool {
	c, clauses := d.clauses[0], d.clauses[0].sentence.clauses
	isAside := func(other *clause) bool {
		return slices.Contains(d.clauses, other) || len(other.values) == 1 && len(d.verb.usable(d.verb.shapes[0], other.values)) == 0 || other.link&reason != 0 || other.index > c.index && m.any(other.from, other.to, third|self) ||
			other.index < c.index && (c.link&turn != 0 || m.tokens[c.from].text == ":") || other.values == nil && m.unexplained(other, d.verb, other.from, other.to) == 0
	}
	return !slices.ContainsFunc(clauses, func(other *clause) bool { return !isAside(other) })
}

// isAlone reports whether the message says nothing that it does not explain.
func (m *message) isAlone(d *draft) bool {
	const mostClauses = 12
	return len(m.clauses) <= mostClauses && !slices.ContainsFunc(m.clauses, func(c *clause) bool {
		return c.exact == nil && !slices.Contains(d.clauses, c) && (c.question || c.cues == nil && m.unexplained(c, d.verb, c.from, c.to) > 0)
	})
}

// isBesideQuestion finds "I bid 3 and lose, do I pay?".
func (m *message) isBesideQuestion(d *draft, md mood) bool {
	c := d.clauses[0]
	return c.asks && !c.question && (!md.firstPerson || !m.any(c.from, c.to, intent|plea) || d.verb.binds())
}

// settle decides each draft in the light of the whole message.
func (m *message) settle() {
	lastDeferral, disclaimed := -1, false
	for _, c := range m.clauses {
		if m.any(c.from, c.to, deferral) && !c.disowned && !m.hasTopic(c) {
			lastDeferral = c.index
		}
		m.unknownWords += m.unexplained(c, nil, c.from, c.to)
		m.speaks = m.speaks || m.any(c.from, c.to, self)
		disclaimed = disclaimed || m.any(c.from, c.to, disclaimer) && !m.hasTopic(c)
	}
	m.pairLists()
	var kept []*draft
	for _, d := range m.drafts {
		d.stance = m.decide(d)
		if d.exact == nil && d.stance > talk && (disclaimed || d.last().index <= lastDeferral) {
			d.stance--
		}
		if d.stance > talk {
			kept = m.keep(kept, d)
		}
	}
	m.dropIdleIdioms(kept)
	m.holdWhatFollowsDoubt()
}

// hasTopic reports whether a deferral is about an order of its own: "still deciding what to buy".
func (m *message) hasTopic(c *clause) bool {
	return slices.ContainsFunc(c.cues, func(k cue) bool {
		return k.strength == named && !slices.ContainsFunc(m.drafts[:min(len(m.drafts), maxValues)], func(d *draft) bool { return d.verb == k.verb && d.complete() })
	})
}

// keep adds a draft to those that count, unless it only repeats or weakly rivals an earlier one.
func (m *message) keep(kept []*draft, d *draft) []*draft {
	const reach = 20
	for _, old := range kept[max(0, len(kept)-reach):] {
		if old.stance == talk || old.verb == nil || d.verb == nil || old.exact != nil && d.exact != nil || old.plan != nil || d.plan != nil || old.reading.label != d.reading.label {
			continue
		}
		isEcho := old.order.Text == d.order.Text || d.verb == old.verb && d.strength < named && isSubset(d.placed, old.placed) || d.strength < loose && old.strength >= loose && isSubset(d.placed, old.placed) && old.legal
		rivals := d.order.Replaces(old.order)
		switch {
		case isEcho && (!d.verb.repeats() || d.strength < named || old.stance < sure || len(d.placed) == 0):
			old.stance, d.stance = max(old.stance, d.stance), talk
			return kept
		case old.strength < named && old.stance < sure && d.stance == sure && (old.verb == d.verb && isSubset(old.placed, d.placed) || old.strength < loose):
			old.stance = talk
		case d.strength < loose && d.stance < sure && old.stance == sure && !d.corrected && d.clauses[0].exact == nil && (rivals || len(d.placed) == 1 && !old.verb.Hints.Now && m.isListed(d.placed[0]) && !m.moodOf(d).firstPerson):
			d.stance = talk
			return kept
		case !rivals || old.order.Life == engine.Clearing:
		case d.stance < sure && d.strength < old.strength && !d.corrected:
			d.stance = talk
			return kept
		case old.exact == nil:
			// With no word of a change of mind, it is not certain which of the two is meant.
			if old.stance == sure && old.strength >= d.strength && !d.corrected && d.exact == nil {
				d.stance = doubtful
			}
			old.stance = talk
		}
	}
	return append(kept, d)
}

func isSubset(values, of []value) bool {
	return len(values) > 0 && !slices.ContainsFunc(values, func(v value) bool { return !slices.ContainsFunc(of, v.equals) })
}

// dropIdleIdioms leaves out "not playing" beside another order that the phase asks for, if it would change nothing.
func (m *message) dropIdleIdioms(kept []*draft) {
	needed := func(d *draft) bool { return d.stance > talk && slices.Contains(m.Phase.Needs, d.order.Kind) }
	if !slices.ContainsFunc(kept, func(d *draft) bool { return d.idiom == "" && needed(d) }) {
		return
	}
	for _, d := range kept {
		if d.idiom != "" && needed(d) && !slices.ContainsFunc(m.Standing, d.order.Replaces) {
			d.stance = talk
		}
	}
}

// holdWhatFollowsDoubt proposes what may rest on a proposed order: the use of an item, a plan, a final.
func (m *message) holdWhatFollowsDoubt() {
	doubted, failed := false, false
	for _, d := range m.drafts {
		switch {
		case d.verb == nil:
		case d.stance == sure && d.exact == nil && (doubted && (d.plan != nil || !d.legal) || failed && d.verb.Hints.Now):
			d.stance = doubtful
		case d.stance == doubtful:
			doubted = doubted || d.verb.binds()
		case d.stance == talk && !d.corrected:
			failed = failed || d.refusal != "" || d.strength == named && !d.complete() && m.moodOf(d).stance == sure
		}
	}
}

func (d *draft) statement() orders.Statement {
	return orders.Statement{Order: d.order, Plan: d.plan, Ahead: d.reading.label, Proposed: d.stance == doubtful}
}
