package prose

import "slices"

// An Answer is what a message says to a question that umpire asked.
type Answer int

// The answers.
const (
	NoAnswer Answer = iota
	Yes
	No
)

// answer reads the start of a message, after any greeting, as a yes or a no.
func (m *message) answer() Answer {
	const mostUnknown, reach = 2, 3
	isIdle := func(t token) bool { return !t.isWord() && t.text != "👍" || t.marked || t.is(greeting) }
	at := slices.IndexFunc(m.clauses, func(c *clause) bool {
		return slices.ContainsFunc(c.tokens(), func(t token) bool { return !isIdle(t) })
	})
	if at < 0 || len(m.Proposed) == 0 || m.clauses[at].question || m.clauses[at].disowned {
		return NoAnswer
	}
	c := m.clauses[at]
	words := slices.DeleteFunc(slices.Clone(c.tokens()), isIdle)
	if isNo(words) {
		return No
	}
	agrees := slices.ContainsFunc(words[:min(len(words), reach)], func(t token) bool { return t.is(approval) || t.text == "👍" })
	// "Ok" and "sure" are a yes only with nothing else to go with.
	isOutright := words[0].isAny("yes", "y", "yep", "yup", "yeah") || c.hasWord("correct", "confirm", "confirmed")
	if !agrees || m.unknown(c, nil) > mostUnknown || slices.ContainsFunc(m.clauses[at:], func(after *clause) bool {
		return m.qualifies(after, after.sentence == c.sentence) || !isOutright && (after.question || after.values != nil || m.unknown(after, nil) > 0)
	}) {
		return NoAnswer
	}
	return Yes
}

func isNo(words []token) bool {
	if words[0].text != "no" {
		return words[0].isAny("nope", "nah", "wrong", "incorrect")
	}
	return words[0].is(waitFix) || len(words) > 1 && words[1].isAny("that", "thanks", "not", "do")
}

// qualifies reports whether a clause takes something back from a yes.
func (m *message) qualifies(c *clause, inSentence bool) bool {
	if c.has(waitFix | retraction | deferral | disclaimer) {
		return true
	}
	asked := m.draftsOf(m.Proposed)
	differs := slices.ContainsFunc(c.values, func(v value) bool {
		return !m.isWriter(v) && !slices.ContainsFunc(asked, func(d *draft) bool { return slices.ContainsFunc(d.values, v.equals) })
	})
	if c.has(firmFix) && differs || c.hasWord("but", "except") && (inSentence || differs) {
		return true
	}
	return inSentence && (differs && !c.isLinkedBy(join) || c.has(negation|conditional|hedge|musing|later))
}
