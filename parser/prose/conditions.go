package prose

import (
	"slices"

	"umpire/engine"
)

const compareType = "compare"

// readTests reads a clause as tests joined by "or". before is the order that "that" or "he" may refer to.
func (m *message) readTests(c *clause, before *draft) (tests [][]engine.Test, certain bool) {
	from, to := c.head, c.to
	if m.tokens[from].is(conditional) {
		for from++; m.at(from).continues; {
			from++
		}
	}
	for to > from && m.tokens[to-1].is(stop) {
		to--
	}
	certain = true
	for start, i := from, from; i <= to; i++ {
		if i < to && (!m.tokens[i].is(or) || m.boundAt(i) != "") {
			continue
		}
		test, isCertain, ok := m.readTest(c, start, i, before)
		if !ok {
			return nil, false
		}
		tests, certain, start = append(tests, []engine.Test{test}), certain && isCertain, i+1
	}
	return tests, certain
}

// boundAt reads "or more" and "or less" as the sign of a comparison.
func (m *message) boundAt(i int) string {
	switch next := m.at(i + 1); {
	case m.tokens[i].text != "or":
	case next.isAny("more", "higher", "above", "over", "better"):
		return ">="
	case next.isAny("less", "fewer", "lower", "below", "under"):
		return "<="
	}
	return ""
}

func (m *message) readTest(c *clause, from, to int, before *draft) (test engine.Test, certain, ok bool) {
	if from >= to {
		return test, false, false
	}
	if test, ok := m.grammar.Condition(m.typed(from, to)); ok {
		return test, true, true
	}
	part := &clause{span: m.span(from, to), marks: c.within(from, to)}
	part.cues = m.findCues(m.conditions, from, to)
	for i := from; i < to; i++ {
		if sign := m.boundAt(i); sign != "" {
			part.values = append(part.values, m.mark(comparison(sign, i, i+2)))
		}
	}
	cues := slices.SortedStableFunc(slices.Values(part.cues), func(a, b cue) int { return len(b.words) - len(a.words) })
	for _, k := range cues {
		// "If he wins" is not "if I win".
		isOthers := part.has(third) && !k.verb.takes(playerType) && !m.tokens[k.from()].is(third)
		if isOthers || k.strength == loose && part.values != nil || m.unknown(part, k.verb) > 0 {
			continue
		}
		if test.Order, certain = m.fillTest(k.verb, part.values, before); test.Text == "" {
			continue
		}
		if part.has(negation) {
			test = m.opposite(test)
		}
		return test, certain, true
	}
	return test, false, false
}

func comparison(sign string, from, to int) value {
	return value{from: from, to: to, readings: []typed{{kind: compareType, arg: engine.Arg{Text: sign}}}}
}

// fillTest returns a condition with some values, or the zero order if they do not fit.
func (m *message) fillTest(v *verb, values []value, before *draft) (o engine.Order, certain bool) {
	f := m.fill(v, values, false)
	certain = !slices.ContainsFunc(f.placed, func(v value) bool { return v.guessed })
	if len(f.missing) > 0 {
		subjects := m.subjectsOfTest(f.missing[0].Type, before)
		if len(subjects) == 0 {
			return o, false
		}
		certain = certain && len(subjects) == 1 && f.missing[0].Type != compareType
		f = m.fill(v, append([]value{{readings: subjects[0].readings}}, values...), false)
	}
	if len(f.missing) > 0 || f.left > 0 {
		return o, false
	}
	return m.grammar.CompleteCondition(engine.Order{Verb: v.Name, Args: f.args}), certain
}

// subjectsOfTest supplies what "if that fails" and "if he is dead" leave out. To have 6 is to have at least 6.
func (m *message) subjectsOfTest(kind string, before *draft) []value {
	var found []value
	switch {
	case kind == compareType:
		return []value{comparison(">=", 0, 0)}
	case m.lastPlan() != nil && (before == nil || before.plan != nil):
		test := m.lastPlan().plan.If[0][0]
		found = m.conditions.named(test.Verb).valuesOf(test.Order)
	case before != nil:
		found = slices.Clone(before.placed)
	}
	return slices.DeleteFunc(found, func(v value) bool { return !v.is(kind) })
}

func (m *message) opposite(test engine.Test) engine.Test {
	if other := m.conditions.named(test.Verb).Hints.Opposite; other != "" && !test.Not {
		return engine.Test{Order: m.grammar.CompleteCondition(engine.Order{Verb: other, Args: test.Args})}
	}
	test.Not = !test.Not
	return test
}

// only returns the one test of a condition, if it has just one.
func only(tests [][]engine.Test) (engine.Test, bool) {
	if len(tests) != 1 || len(tests[0]) != 1 {
		return engine.Test{}, false
	}
	return tests[0][0], true
}
