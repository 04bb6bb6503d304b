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

// answer reads the start of a message as a yes or a no. A yes must have nothing after it that could qualify it.
func (m *message) answer() Answer {
	const mostUnknown = 2
	at := slices.IndexFunc(m.clauses, func(c *clause) bool {
		return slices.ContainsFunc(m.tokens[c.from:c.to], func(t token) bool { return t.isWord() && !t.marked && !t.is(greeting) || t.text == "👍" })
	})
	if at < 0 || len(m.Proposed) == 0 || m.clauses[at].question {
		return NoAnswer
	}
	c := m.clauses[at]
	words := slices.DeleteFunc(slices.Clone(m.tokens[c.from:c.to]), func(t token) bool { return !t.isWord() && t.text != "👍" || t.is(greeting) })
	first := words[0]
	if slices.Contains([]string{"no", "nope", "nah", "wrong", "incorrect"}, first.text) && first.class&^(waitFix|negation|rejecting) == 0 && (first.text != "no" || first.is(waitFix) || len(words) > 1 && words[1].is(filler|negation) && !words[1].continues) {
		return No
	}
	agrees := slices.ContainsFunc(words[:min(len(words), 3)], func(t token) bool { return t.is(approval) || t.text == "👍" })
	if !agrees || m.unexplained(c, nil, c.from, c.to) > mostUnknown {
		return NoAnswer
	}
	isPlain := first.text[0] == 'y' || slices.ContainsFunc(words, func(t token) bool { return t.text == "correct" || t.stem == "confirm" })
	for _, c := range m.clauses[at:] {
		differs := slices.ContainsFunc(c.values, func(v value) bool {
			return !m.isWriter(v) && !slices.ContainsFunc(m.earlier[len(m.earlier)-m.asked:], func(d *draft) bool { return slices.ContainsFunc(d.values, v.equals) })
		})
		unknown := m.unexplained(c, nil, c.from, c.to)
		if c.sentence == m.clauses[at].sentence && (differs && c.link&join == 0 || m.any(c.from, c.to, negation|conditional|hedge|musing|later) || m.at(c.from).text == "but" || m.at(c.from+1).text == "but") ||
			m.any(c.from, c.to, waitFix|retraction|deferral|disclaimer) || !isPlain && (unknown > 0 || c.question) {
			return NoAnswer
		}
	}
	return Yes
}
