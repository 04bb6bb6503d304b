package prose

import (
	"slices"

	"umpire/engine"
)

// A question is better than silence. So a sentence that gave nothing clause by
// clause is tried once more as a whole, and what fits then is only ever proposed.

// retrySentences goes through the sentences that come after a clause.
func (m *message) retrySentences(after int) {
	const mostTries = 12
	spent, given := map[*sentence]bool{}, map[string]bool{}
	for _, d := range m.drafts {
		if d.stance > talk || d.refusal != "" || d.corrected || d.exact != nil || d.most == talk && d.strength >= loose {
			for _, c := range d.spoken() {
				spent[c.sentence] = true
			}
		}
		given[d.order.Kind] = given[d.order.Kind] || d.stance > talk
	}
	tries := 0
	for _, c := range m.clauses[min(after+1, len(m.clauses)):] {
		s := c.sentence
		if spent[s] || s.values == nil || c.question || c.disowned || s.has(conditional|suppose|retraction) || len(s.values) > maxValues {
			continue
		}
		cues := slices.DeleteFunc(slices.Concat(c.cues, m.unnamedCues(c)), func(k cue) bool { return !m.mayCommit(c, k) })
		if len(cues) == 0 {
			continue
		}
		if tries++; tries > mostTries {
			return
		}
		if d := m.retry(c, cues); d != nil && !given[d.order.Kind] {
			m.drafts, spent[s], given[d.order.Kind] = append(m.drafts, d), true, true
		}
	}
}

// retry fills an order from the values of a clause and of those after it, or else of its whole sentence.
func (m *message) retry(c *clause, cues []cue) *draft {
	s := c.sentence
	isIdle := func(v value) bool { return v.is(numberType) || m.isWriter(v) }
	for _, values := range [][]value{s.within(c.from, s.to).values, c.values, s.values} {
		for _, values := range [][]value{values, slices.DeleteFunc(slices.Clone(values), isIdle)} {
			d := &draft{clauses: []*clause{c}, cues: cues, values: values, label: c.label, most: doubtful, stance: doubtful}
			if m.choose(d); d.legal && (d.expected || d.strength >= loose) && d.left == 0 && !d.torn && len(d.placed) > 0 && len(values) > 0 {
				return d
			}
		}
	}
	return nil
}

// mayCommit reports whether a clause is the writer's own word on a verb, with nothing that plainly says that it is no order.
func (m *message) mayCommit(c *clause, k cue) bool {
	pivot := pivotOf(c, k)
	if k.idiom != "" || k.misspelt || !k.verb.AllowedIn(m.Phase.Name) || m.isUnreal(c, k, pivot) || m.isMentioned(c, k) ||
		m.weighPlea(c, k) < sure || m.weighThreat(c) < sure {
		return false
	}
	judged := m.judgeSubject(c, k, pivot)
	switch {
	case !m.hasOwnVerb(k):
		return judged.stance == sure && m.mayCommitInOtherWords(c, k, pivot)
	case m.isOwnChoice(c, pivot):
		return true
	case judged.stance == talk:
		return false
	case c.has(self), m.isPassive(c, pivot):
		return true
	}
	return m.judgePredicate(c, k, pivot, false) > talk && (judged.firstPerson || pivot == c.head || m.tokens[c.head].text == "let")
}

// mayCommitInOtherWords is for a clause whose verb is unknown, or is only a small word.
func (m *message) mayCommitInOtherWords(c *clause, k cue, pivot int) bool {
	const mostAfter = 2
	mayBeMeant := k.words != nil || k.strength == chosen || k.verb.Hints.Unnamed == engine.ByAnyWords || !hasType(c.values, playerType)
	return mayBeMeant && c.values != nil && m.unexplained(c, k.verb, pivot, c.to) <= mostAfter && m.tellsOfAction(c, pivot) &&
		m.judgePredicate(c, k, pivot, true) == sure
}

// tellsOfAction reports whether the words before a value say what the writer does: "I dispatch", "my cavalry rides".
func (m *message) tellsOfAction(c *clause, pivot int) bool {
	before := c.upTo(pivot)
	if before.tellsOfFeeling() || before.hasWord("am") && !before.hasEnding("ing") ||
		slices.ContainsFunc(before.tokens(), func(t token) bool { return isPastForm(t.text) && !t.marked }) {
		return false
	}
	switch {
	case before.has(self):
		return before.has(intent|plea) || !before.has(finite|musing) && m.unexplained(c, nil, c.from, pivot) > 0
	case before.has(own):
		return m.tokens[c.head].text == "let" || slices.ContainsFunc(before.tokens(), token.isPresentTense)
	}
	return c.isLinkedBy(join) && c.before != nil && c.before.has(self) && m.opensLikeCommand(c) && m.tellsOfAction(c.before, c.before.to)
}

// isOwnChoice finds "Ann is my choice for the vote".
func (m *message) isOwnChoice(c *clause, pivot int) bool {
	for i := c.from + 1; i < pivot; i++ {
		if m.tokens[i].is(own) && m.at(i-1).isAny("is", "be", "gets", "has") {
			return true
		}
	}
	return false
}
