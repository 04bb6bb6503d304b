package prose

import (
	"slices"
	"strings"

	"umpire/engine"

	"umpire/parser/orders"
)

// A condition is an "if" with the orders that depend on it.
type condition struct {
	clauses []*clause
	// tests is nil if the game cannot test it.
	tests   [][]engine.Test
	certain bool
	// negated is set for "unless".
	negated bool
	// before is the order that came before it, and then those that come after.
	before    *draft
	then      []*draft
	otherwise *draft
}

func (k *condition) isTested() bool { return k.tests != nil }

func (k *condition) mentionsElse() bool {
	return k.first().sentence.onFrom(k.first().to).has(otherwise)
}

func (k *condition) first() *clause { return k.clauses[0] }
func (k *condition) last() *clause  { return k.clauses[len(k.clauses)-1] }

// endsBefore reports whether a clause is past a condition's reach: in another sentence, or after "if…, …, so".
func (k *condition) endsBefore(c *clause) bool {
	hasMainClause := c.before != k.last() || k.first().before != nil
	concludes := !k.isTested() && hasMainClause && c.isLinkedBy(turn) && (c.upTo(c.head).hasWord("so") || k.then == nil && c.before != k.last() && c.has(self))
	return k.first().sentence != c.sentence || concludes
}

func (k *condition) follow(d *draft) {
	switch {
	case d.first().isLinkedBy(otherwise) && k.otherwise == nil:
		k.otherwise = d
	case d.complete() || len(d.placed) > 0 || d.strength == named:
		k.then = append(k.then, d)
	}
}

// followCondition takes in a clause that is a condition, or a further part of one.
func (m *message) followCondition(c *clause) bool {
	k, head := m.pending, m.tokens[c.head]
	if k != nil && k.last() == c.before && k.isTested() && c.opensWith("and") {
		if tests, certain := m.readTests(c, k.before); len(tests) == 1 {
			last := len(k.tests) - 1
			k.clauses, k.certain, k.tests[last] = append(k.clauses, c), k.certain && certain, append(k.tests[last], tests[0]...)
			return true
		}
	}
	if !head.is(conditional) || head.is(asking) && c.question {
		return false
	}
	if isCourtesy(c) || m.isSetPhrase(c) || m.at(c.head-1).isAny("sorry", "apologies") {
		return true
	}
	m.closeCondition()
	// "If anyone attacks me" is itself the name of an order.
	if at := slices.IndexFunc(c.cues, cue.isCondition); at >= 0 && c.values == nil {
		c.cues = c.cues[at : at+1]
		return false
	}
	k = &condition{clauses: []*clause{c}, negated: head.is(unless)}
	if meant := m.meant(); len(meant) > 0 {
		k.before = meant[0]
	} else if d := m.latest(); d != nil && d.verb != nil && d.last().sentence == c.sentence {
		k.before = d
	}
	k.tests, k.certain = m.readTests(c, k.before)
	k.certain = k.certain && head.text == "if"
	m.pending = k
	return true
}

// isCourtesy finds "if that is in order", which asks only what the rules will say anyway.
func isCourtesy(c *clause) bool {
	const longest = 10
	return c.values == nil && !c.names() && c.to-c.from <= longest && !c.has(third|unless) && c.hasWord("that", "it", "you", "there", "this", "possible") &&
		c.hasWord("ok", "okay", "alright", "fine", "cool", "allowed", "permitted", "legal", "order", "acceptable", "agreeable", "convenient",
			"possible", "trouble", "bother", "mind", "kind", "time", "late", "suits", "same")
}

// setPhrases only sound like conditions, and only as they stand: "if you insist on lurking" is a real one.
var setPhrases = []string{"if you insist", "if you like", "if you please", "if you ask me"}

func (m *message) isSetPhrase(c *clause) bool {
	var words []string
	for _, t := range c.onFrom(c.head).tokens() {
		if !t.is(stop) {
			words = append(words, t.text)
		}
	}
	return slices.Contains(setPhrases, strings.Join(words, " "))
}

func (c cue) isCondition() bool {
	return c.strength == named && len(c.words) > 1 && c.verb.Hints.When != nil && !c.verb.Hints.Ranked
}

// closeCondition decides, at the end of its sentence, what a condition does to the orders around it.
func (m *message) closeCondition() {
	k := m.pending
	if m.pending = nil; k == nil {
		return
	}
	then := slices.DeleteFunc(k.then, func(d *draft) bool { return m.moodOf(d).stance == talk || !d.complete() && !m.absorbs(d, k) })
	switch trails := k.trails(); {
	case len(then) > 0 && k.negated && trails: // "vote Ann unless she is dead, in which case Bob"
		m.makeException(k, then)
	case len(then) > 0:
		for _, d := range then {
			m.makePlan(k, d, k.otherwise)
		}
	case !trails:
	case !k.isTested() && !m.absorbs(k.before, k) && k.hasOwnOutcome():
		if k.before.exact == nil && !k.first().isLinkedBy(join) {
			k.before.lower(doubtful)
		}
	default:
		m.makePlan(k, k.before, k.otherwise)
	}
	if k.otherwise != nil {
		k.otherwise.lower(talk)
	}
}

func (m *message) makeException(k *condition, then []*draft) {
	if k.isTested() {
		k.negated = false
		m.makePlan(k, then[0], k.before)
	} else {
		m.makePlan(k, k.before, nil)
	}
	for _, d := range then {
		if d.plan == nil {
			d.lower(talk)
		}
	}
}

// trails reports whether a condition could be on the order before it.
func (k *condition) trails() bool {
	c, d := k.first(), k.before
	if d == nil {
		return false
	}
	// In "I pass, I don't care if she lied" it belongs to the clause between.
	if b := c.before; b != nil && c.link == 0 && b.index > d.last().index && b.has(self|finite|addressee|choosing) {
		return false
	}
	standsAlone := c.before == nil && k.last().next == nil
	return d.first().sentence == c.sentence || d.last().index > c.index || standsAlone && d.last().index == c.index-1
}

// hasOwnOutcome tells "vote Bob, if he is town I will eat my hat" from a vote that depends on something.
func (k *condition) hasOwnOutcome() bool {
	const longest = 8
	next, c := k.last().next, k.first()
	if c.before == nil && next == nil && c.opensWith("if") && c.to-c.from > longest { // "If I die tell them it was Ann."
		return true
	}
	return next != nil && !next.isLinkedBy(otherwise|turn) && k.first().isLinkedBy(pause|join) && !k.negated
}

// absorbs reports whether a condition is just a way to say part of an order.
func (m *message) absorbs(d *draft, k *condition) bool {
	const mostUnknown = 3
	c := k.first()
	if d.verb == nil || k.isTested() || k.negated || d.verb.isList() && m.unknown(c, d.verb) > mostUnknown {
		return false
	}
	when := stems(d.verb.Hints.When)
	return slices.ContainsFunc(c.tokens(), func(t token) bool { return slices.Contains(when, t.stem) }) && (!d.verb.isList() || !hasType(c.values, playerType))
}

// makePlan puts an order under a condition, with another, which may be nil, as its else.
func (m *message) makePlan(k *condition, d, otherwise *draft) {
	tests := k.tests
	test, isSingle := only(tests)
	switch {
	case m.absorbs(d, k):
		if len(d.missing) > 0 || d.unsure && !d.verb.isList() {
			d.values = slices.Concat(k.first().values, d.values)
			m.choose(d)
		}
		return
	case d.verb == nil || k.first().sentence.asks:
		d.lower(talk)
		return
	case !k.isTested() || k.negated && !isSingle || d.verb.Hints.Now:
		m.refuseUntested(k, d)
		return
	case k.negated:
		test = m.opposite(test)
		tests = [][]engine.Test{{test}}
	}
	// A plan that lost its else on the way is not what was meant.
	if !k.certain || otherwise == nil && k.mentionsElse() && !d.verb.Hints.Ranked {
		d.lower(doubtful)
	}
	if otherwise == nil && isSingle && m.completesPlan(test, d) {
		return
	}
	if otherwise == nil && k.makesException(d) {
		otherwise = k.before
		d.lower(doubtful)
	}
	d.plan, d.exact = &engine.Plan{If: tests}, nil
	if otherwise != nil {
		m.setElse(d, otherwise)
	}
}

// makesException finds "protect Ann, but if she is dead protect Bob", which is one plan.
func (k *condition) makesException(d *draft) bool {
	b := k.before
	return b != nil && b != d && b.plan == nil && b.exact == nil && d.order.Replaces(b.order)
}

func (m *message) refuseUntested(k *condition, d *draft) {
	switch {
	case m.decide(d) == talk:
	case len(m.conditions.verbs) == 0:
		d.refusal = orders.NoConditions
	default:
		d.refusal = "This depends on “" + m.typed(k.first().head, k.last().to) + "”, which I cannot test. " +
			"Send the order by itself once you have decided; “help” lists the conditions that a plan can have."
	}
	d.lower(talk)
}

// completesPlan makes "if I win" the else of an earlier "if I lose".
func (m *message) completesPlan(test engine.Test, d *draft) bool {
	earlier := m.lastPlan()
	if earlier == nil {
		return false
	}
	if first, ok := only(earlier.plan.If); !ok || m.opposite(first).String() != test.String() {
		return false
	}
	m.setElse(earlier, d)
	return true
}

// lastPlan returns a recent plan that could still take an else.
func (m *message) lastPlan() *draft {
	const reach = 3
	for _, d := range m.recent(reach) {
		if d.plan != nil && d.plan.Else == nil {
			return d
		}
	}
	return nil
}

// addElse takes an order that follows "otherwise" in a sentence of its own.
func (m *message) addElse(d *draft) {
	if plan := m.lastPlan(); plan != nil {
		m.setElse(plan, d)
	} else if last := m.latest(); last != nil && last.exact == nil && d.strength == named && d.order.Replaces(last.order) {
		last.lower(doubtful) // it had a condition that went unseen
	}
	d.lower(talk)
}

func (m *message) setElse(plan, d *draft) {
	// A plan without the else that was meant is still worth asking about.
	if stance := m.decide(d); stance == talk {
		plan.lower(doubtful)
	} else {
		order := d.order
		plan.plan, plan.branch, plan.exact = &engine.Plan{If: plan.plan.If, Else: &order}, d, nil
		plan.lower(stance)
	}
	d.lower(talk)
}
