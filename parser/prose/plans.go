package prose

import (
	"slices"

	"umpire/engine"
)

// A condition is an "if" with the orders that depend on it.
type condition struct {
	*sentence
	clauses []*clause
	// tests is nil if the game cannot test it.
	tests   [][]engine.Test
	certain bool
	// before is the order that came before it, and then those that come after.
	before    *draft
	then      []*draft
	otherwise *draft
}

func (k *condition) isTested() bool { return k.tests != nil }

func (k *condition) last() *clause { return k.clauses[len(k.clauses)-1] }

func (k *condition) follow(d *draft) {
	switch {
	case d.clauses[0].link&otherwise != 0 && k.otherwise == nil:
		k.otherwise = d
	case d.complete() || len(d.placed) > 0 || d.strength == named:
		k.then = append(k.then, d)
	}
}

// followCondition takes in a clause that is a condition, or a further part of one.
func (m *message) followCondition(c *clause) bool {
	k, head := m.pending, m.tokens[m.head(c)]
	if k != nil && k.last() == c.before && k.isTested() && m.tokens[c.from].text == "and" {
		if tests, certain := m.readTests(c, k.before); len(tests) == 1 {
			last := len(k.tests) - 1
			k.clauses, k.certain, k.tests[last] = append(k.clauses, c), k.certain && certain, append(k.tests[last], tests[0]...)
			return true
		}
	}
	if !head.is(conditional) || head.is(asking) && c.question {
		return false
	}
	m.closeCondition()
	// "If anyone attacks me" is itself the name of an order.
	if at := slices.IndexFunc(c.cues, func(k cue) bool { return k.strength == named && len(k.words) > 1 && k.verb.Hints.When != nil }); at >= 0 && !c.cues[at].verb.Hints.Ranked && c.values == nil {
		c.cues = c.cues[at : at+1]
		return false
	}
	k = &condition{sentence: c.sentence, clauses: []*clause{c}}
	if meant := m.meant(); len(meant) > 0 {
		k.before = meant[0]
	} else if d := m.latest(); d != nil && d.verb != nil && d.last().sentence == c.sentence {
		k.before = d
	}
	k.tests, k.certain = m.readTests(c, k.before)
	m.pending = k
	return true
}

// readTests reads a clause as tests joined by "or".
func (m *message) readTests(c *clause, before *draft) (tests [][]engine.Test, certain bool) {
	from := m.head(c) + 1
	for m.at(from).continues {
		from++
	}
	to := c.to
	for to > from && m.tokens[to-1].is(stop) {
		to--
	}
	certain = true
	for start, i := from, from; i <= to; i++ {
		if i < to && !m.tokens[i].is(or) || i < to && slices.Contains([]string{"more", "less", "fewer"}, m.at(i+1).text) {
			continue
		}
		test, sure, ok := m.readTest(c, start, i, before)
		if !ok {
			return nil, false
		}
		tests, certain, start = append(tests, []engine.Test{test}), certain && sure, i+1
	}
	return tests, certain
}

func (m *message) readTest(c *clause, from, to int, before *draft) (test engine.Test, certain, ok bool) {
	if from >= to {
		return test, false, false
	}
	if test, ok := m.grammar.Condition(m.typed(from, to)); ok {
		return test, true, true
	}
	part := &clause{sentence: c.sentence, from: from, to: to, index: c.index, values: c.sentence.valuesIn(from, to), cues: m.findCues(m.conditions, m.conditions.index(m.tokens[from:to]), from, to)}
	cues := slices.Clone(part.cues)
	slices.SortStableFunc(cues, func(a, b cue) int { return len(b.words) - len(a.words) })
	for _, k := range cues {
		values, certain := part.values, true
		if f := m.fill(k.verb, values, false); len(f.missing) > 0 {
			values, certain = m.subjectOfTest(part, f.missing[0].Type, before)
		}
		f := m.fill(k.verb, values, false)
		o := m.grammar.CompleteCondition(engine.Order{Verb: k.verb.Name, Args: f.args})
		if k.strength == loose && part.values != nil || len(f.missing) > 0 || f.left > 0 || o.Text == "" || m.unexplained(part, k.verb, from, to) > 0 || m.any(from, to, or) {
			continue
		}
		test = engine.Test{Order: o}
		if m.any(from, to, negation) {
			test = m.opposite(test)
		}
		return test, certain && !slices.ContainsFunc(f.placed, func(v value) bool { return v.guessed }) && !m.any(from, to, third&^pronoun), true
	}
	return test, false, false
}

// subjectOfTest supplies what "if that fails" and "if he is dead" are about.
func (m *message) subjectOfTest(c *clause, kind string, before *draft) (values []value, certain bool) {
	var found []value
	if before != nil && before.plan != nil && m.lastPlan() != nil {
		test := before.plan.If[0][0]
		found = m.conditions.named(test.Verb).valuesOf(test.Order)
	} else if before != nil {
		found = before.placed
	}
	found = slices.DeleteFunc(slices.Clone(found), func(v value) bool { return !v.is(kind) })
	if len(found) == 0 {
		return c.values, false
	}
	return append([]value{{readings: found[0].readings}}, c.values...), len(found) == 1
}

func (m *message) opposite(test engine.Test) engine.Test {
	if other := m.conditions.named(test.Verb).Hints.Opposite; other != "" && !test.Not {
		return engine.Test{Order: m.grammar.CompleteCondition(engine.Order{Verb: other, Args: test.Args})}
	}
	test.Not = !test.Not
	return test
}

// lastPlan returns the latest order, if it is a plan that could still take an else.
func (m *message) lastPlan() *draft {
	for _, d := range slices.Backward(m.drafts[max(0, len(m.drafts)-3):]) {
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
	}
	d.lower(talk)
}

func (m *message) setElse(plan, d *draft) {
	plan.plan, plan.branch, plan.exact = &engine.Plan{If: plan.plan.If}, d, nil
	plan.lower(m.decide(d))
	plan.plan.Else = &d.order
	d.lower(talk)
}

// closeCondition decides, at the end of its sentence, what a condition does to the orders around it.
func (m *message) closeCondition() {
	k := m.pending
	if m.pending = nil; k == nil {
		return
	}
	then := slices.DeleteFunc(k.then, func(d *draft) bool { return m.moodOf(d).stance == talk || !d.complete() && !m.absorbs(d, k) })
	first, b := k.clauses[0], k.before
	follows := b != nil && (b.clauses[0].sentence == k.sentence || b.last().index > first.index || b.last().index == first.index-1 && first.before == nil && k.last() == k.sentence.clauses[len(k.sentence.clauses)-1])
	switch {
	case len(then) > 0 && m.tokens[m.head(first)].is(unless) && follows:
		if k.isTested() {
			m.makePlan(k, then[0], b, false)
		} else {
			m.makePlan(k, b, nil, true)
		}
		for _, d := range then {
			if d.plan == nil {
				d.lower(talk)
			}
		}
	case len(then) > 0:
		for _, d := range then {
			m.makePlan(k, d, k.otherwise, m.tokens[m.head(first)].is(unless))
		}
	case !follows || first.link == 0 && first.before != nil && first.before.index > b.last().index && m.any(first.before.from, first.before.to, self|finite|addressee|choosing):
	case !k.isTested() && !m.absorbs(b, k) && m.hasOwnOutcome(k):
		if b.exact == nil && first.link&join == 0 {
			b.lower(doubtful)
		}
	default:
		m.makePlan(k, b, k.otherwise, m.tokens[m.head(first)].is(unless))
	}
	if k.otherwise != nil {
		k.otherwise.lower(talk)
	}
}

// hasOwnOutcome tells "vote Bob, if he is town I will eat my hat" from a vote that depends on something.
func (m *message) hasOwnOutcome(k *condition) bool {
	next := m.clauses[min(k.last().index+1, len(m.clauses)-1)]
	return next.before == k.last() && next.link&(otherwise|turn) == 0 && m.tokens[k.clauses[0].from].is(pause|join) && !m.tokens[m.head(k.clauses[0])].is(unless)
}

// absorbs reports whether a condition is just a way to say part of an order.
func (m *message) absorbs(d *draft, k *condition) bool {
	c := k.clauses[0]
	when := stems(d.verb.Hints.When)
	return !k.isTested() && !m.tokens[m.head(c)].is(unless) && slices.ContainsFunc(m.tokens[c.from:c.to], func(t token) bool { return slices.Contains(when, t.stem) }) &&
		(!d.verb.isList() || m.unexplained(c, d.verb, c.from, c.to) <= 3 && !slices.ContainsFunc(c.values, func(v value) bool { return v.is(playerType) }))
}

func (m *message) makePlan(k *condition, d, otherwise *draft, negated bool) {
	switch {
	case d.verb == nil:
		d.lower(talk)
		return
	case m.absorbs(d, k):
		if len(d.missing) > 0 || d.unsure && !d.verb.isList() {
			d.values = slices.Concat(k.clauses[0].values, d.values)
			m.choose(d)
		}
		return
	case !k.isTested() || negated && (len(k.tests) > 1 || len(k.tests[0]) > 1) || d.verb.Hints.Now:
		if m.decide(d) > talk && !k.asks {
			d.refusal = "This depends on “" + m.typed(m.head(k.clauses[0]), k.last().to) + "”, which I cannot test. Send the order by itself once you have decided; “help” lists the conditions that a plan can have."
		}
		d.lower(talk)
		return
	}
	tests := k.tests
	if negated {
		tests = [][]engine.Test{{m.opposite(tests[0][0])}}
	}
	if !k.certain || negated || m.tokens[m.head(k.clauses[0])].text != "if" || otherwise == k.before && otherwise != nil {
		d.lower(doubtful)
	}
	if k.asks {
		d.lower(talk)
	}
	if earlier := m.lastPlan(); earlier != nil && otherwise == nil && len(tests) == 1 && len(tests[0]) == 1 && len(earlier.plan.If) == 1 && len(earlier.plan.If[0]) == 1 &&
		m.opposite(earlier.plan.If[0][0]).String() == tests[0][0].String() {
		m.setElse(earlier, d)
		return
	}
	// "Protect Ann, but if she is dead protect Bob" is one plan.
	if b := k.before; otherwise == nil && b != nil && b != d && b.plan == nil && d.order.Replaces(b.order) && b.exact == nil {
		otherwise = b
		d.lower(doubtful)
	}
	d.plan, d.exact = &engine.Plan{If: tests}, nil
	if otherwise != nil && otherwise.complete() {
		m.setElse(d, otherwise)
	}
}
