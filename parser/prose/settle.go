package prose

import (
	"slices"

	"umpire/engine"
)

// settle decides each draft in the light of the whole message.
func (m *message) settle() {
	lastDeferral := -1
	for _, c := range m.clauses {
		m.unknownWords += m.unknown(c, nil)
		m.speaks = m.speaks || c.has(self)
		switch {
		case !c.has(deferral|disclaimer) && !saysNotYet(c) || c.disowned || m.hasOwnTopic(c):
		case c.has(disclaimer):
			lastDeferral = len(m.clauses)
		default:
			lastDeferral = max(lastDeferral, c.index)
		}
	}
	m.pairLists()
	given := map[*verb]bool{}
	for _, d := range m.drafts {
		given[d.verb] = given[d.verb] || d.strength >= chosen && m.decide(d) > talk
	}
	for _, d := range m.drafts {
		if !given[d.verb] {
			m.completeFromContext(d)
		}
	}
	var kept []*draft
	for _, d := range m.drafts {
		if d.stance = m.decide(d); d.stance > talk && d.exact == nil && d.last().index <= lastDeferral {
			d.stance--
		}
		if d.stance > talk {
			kept = m.keep(kept, d)
		}
	}
	m.heedSecondThoughts()
	m.retrySentences(lastDeferral)
	m.dropIdleIdioms(kept)
	m.holdWhatFollowsDoubt()
}

// saysNotYet finds "no vote yet".
func saysNotYet(c *clause) bool {
	return c.names() && c.values == nil && c.has(negation) && c.hasWord("yet") && !c.has(third|addressee)
}

// hasOwnTopic reports whether a deferral is about another order: "still deciding what to buy".
func (m *message) hasOwnTopic(c *clause) bool {
	return slices.ContainsFunc(c.cues, func(k cue) bool {
		isGiven := func(d *draft) bool { return d.verb == k.verb && d.complete() }
		return k.strength == named && !slices.ContainsFunc(m.drafts[:min(len(m.drafts), maxValues)], isGiven)
	})
}

// keep adds a draft to those that count, unless it only repeats or weakly rivals an earlier one.
func (m *message) keep(kept []*draft, d *draft) []*draft {
	const reach = 20
	for _, old := range kept[max(0, len(kept)-reach):] {
		if !areComparable(old, d) {
			continue
		}
		switch {
		case d.echoes(old):
			old.stance, d.stance = max(old.stance, d.stance), talk
		case old.isPreludeTo(d):
			old.stance = talk
		case m.isSecondThought(d, old):
			old.stance, d.stance = talk, doubtful
		case m.isAsideTo(d, old):
			d.stance = talk
		case m.mayBeRegretted(old, d):
			old.stance = min(old.stance, doubtful)
		case d.order.Replaces(old.order) && old.order.Life != engine.Clearing:
			settleRivals(old, d)
		}
		if d.stance == talk {
			return kept
		}
	}
	return append(kept, d)
}

func areComparable(old, d *draft) bool {
	return old.stance > talk && old.verb != nil && d.verb != nil && (old.exact == nil || d.exact == nil) &&
		old.plan == nil && d.plan == nil && old.ahead == d.ahead
}

// echoes reports whether a draft only says an earlier one again: "Frank. Yes, Frank".
func (d *draft) echoes(old *draft) bool {
	isWeaker := d.verb == old.verb && d.strength < named || d.strength < loose && old.strength >= loose && old.legal
	if old.order.Text != d.order.Text && (!isWeaker || !isSubset(d.placed, old.placed)) {
		return false
	}
	// Two attacks on one place are two attacks.
	return !d.verb.repeats() || d.strength < named || old.stance < sure || len(d.placed) == 0
}

// isPreludeTo reports whether a weak draft only led up to a sure one: "I need Ohio. Attacking it with 5".
func (d *draft) isPreludeTo(next *draft) bool {
	return d.strength < named && d.stance < sure &&
		(d.verb == next.verb && isSubset(d.placed, next.placed) || next.stance == sure && d.strength < loose && len(d.placed) == 1)
}

// isAsideTo reports whether a draft is a stray value after a sure order.
func (m *message) isAsideTo(d, old *draft) bool {
	if d.strength >= loose || d.stance == sure || old.stance < sure || d.corrected || d.first().exact != nil {
		return false
	}
	return d.order.Replaces(old.order) || m.isName(d) && !old.verb.Hints.Now && !m.moodOf(d).firstPerson
}

// settleRivals chooses between two orders of a kind with no word of a change of mind between them.
func settleRivals(old, d *draft) {
	switch {
	case d.stance < sure && d.strength < old.strength && !d.corrected:
		d.stance = talk
	case old.exact == nil:
		if old.stance == sure && old.strength >= d.strength && !d.corrected && d.exact == nil {
			d.stance = doubtful
		}
		old.stance = talk
	}
}

// dropIdleIdioms leaves out "not playing" beside another order that the phase asks for, if it would change nothing.
func (m *message) dropIdleIdioms(kept []*draft) {
	isNeeded := func(d *draft) bool { return d.stance > talk && slices.Contains(m.Phase.Needs, d.order.Kind) }
	if !slices.ContainsFunc(kept, func(d *draft) bool { return d.idiom == "" && isNeeded(d) }) {
		return
	}
	for _, d := range kept {
		if d.idiom != "" && isNeeded(d) && !slices.ContainsFunc(m.Standing, d.order.Replaces) {
			d.stance = talk
		}
	}
}

// holdWhatFollowsDoubt proposes what may rest on an order that was not applied: the use of an item, a plan, a final.
func (m *message) holdWhatFollowsDoubt() {
	doubted, failed, untested := false, false, map[string]bool{}
	for _, d := range m.drafts {
		untested[d.order.Kind] = untested[d.order.Kind] || d.refusal != ""
		switch {
		case d.verb == nil:
		case d.stance == sure && d.exact == nil && untested[d.order.Kind]: // it may be the else of what was refused
			d.stance = doubtful
		case d.stance == sure && d.exact == nil && (doubted && (d.plan != nil || !d.legal) || failed && d.verb.Hints.Now):
			d.stance = doubtful
		case d.stance == doubtful:
			doubted = doubted || d.verb.binds()
		case d.stance == talk && !d.corrected:
			failed = failed || d.refusal != "" || d.strength == named && !d.complete() && m.moodOf(d).stance == sure
		}
	}
}
