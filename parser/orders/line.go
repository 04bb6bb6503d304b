package orders

import (
	"slices"
	"strconv"

	"umpire/engine"
)

// A Statement is what one line, or one part of a line, turned out to be: an
// order, a refusal, or talk.
type Statement struct {
	// Line is the text as it was typed.
	Line  string
	Order engine.Order
	// Plan makes Order the first branch of a contingency plan.
	Plan  *engine.Plan
	Ahead Label
	// Body is the text that a tell or an announcement passes on, or a long verb's words.
	Body string
	// Refusal says why the line is not the order that it sets out to be.
	Refusal string

	// withheld marks a refusal that rests on the lines around it, or on who may speak.
	withheld bool
	// overlong is the whole of a line that is too long to be an order.
	overlong string
	// Bare is set on an order that was written without its verb, as only its value.
	Bare bool
	// Proposed is set on an order that may not be meant, and so waits for a yes.
	Proposed bool
	// Note tells the writer how a doubtful word was read.
	Note string
	// Question is set on talk that asks something.
	Question bool
	// Marked is set on a post's order that is in bold or in a tag.
	Marked bool
	// Unknown is the name, as typed, in a post's marked order that names nobody known.
	Unknown string
}

// IsOrder reports whether the statement was understood.
func (st Statement) IsOrder() bool { return st.Order.Verb != "" }

// IsTalk reports whether the statement does not try to be an order.
func (st Statement) IsTalk() bool { return !st.IsOrder() && st.Refusal == "" }

// Plain returns an order in its plain form, with its plan and its label.
func (st Statement) Plain() string {
	plain := engine.Entry{Order: st.Order, Plan: st.Plan}.String()
	if st.Ahead != (Label{}) {
		return st.Ahead.String() + ": " + plain
	}
	return plain
}

// A Label sends an order ahead: "round 3".
type Label struct {
	Unit   string
	Number int
	// Tomorrow stands for the next number.
	Tomorrow bool
}

// label reads "round 3:" or "tomorrow:" at the start of s.
func (g *Grammar) label(s span) (Label, span) {
	at := 0
	if word := s.word(0); word == "for" || word == "in" || word == "on" {
		at++
	}
	if s.word(at) == "tomorrow" && slices.Contains(g.units, "day") {
		return Label{Unit: "day", Tomorrow: true}, s.from(at + 1)
	}
	for _, unit := range g.units {
		if s.word(at) != unit && s.word(at) != unit[:1] {
			continue
		}
		if number, ok := readNumber(s.word(at + 1)); ok && (number.Number > 0 || s.word(at+1) == "0") {
			return Label{Unit: unit, Number: int(number.Number)}, s.from(at + 2)
		}
	}
	return Label{}, s
}

// Selector reads what follows "cancel": an optional label, then an order, a
// plan, or just a verb, for which it returns the kinds of order that it begins.
func (g *Grammar) Selector(text string) (st Statement, kinds []string, rest string) {
	g.effort = 0
	s := scan(text)
	for s.word(0) == "my" || s.word(0) == "the" {
		s = s.from(1)
	}
	label, s := g.label(s)
	s = s.from(s.skipSoft(0))
	st, _ = g.understand(s)
	st.Ahead = label
	if s.endsAt(1) || s.endsAt(2) && (s.word(1) == "order" || s.word(1) == "orders") {
		for _, f := range g.verbs.byHead[s.word(0)] {
			kinds = append(kinds, g.verbs.named(f.verb).Kind)
		}
	}
	return st, kinds, s.word(0)
}

// understand reads s as one order or plan.
func (g *Grammar) understand(s span) (Statement, bool) {
	if order, ok := g.match(g.verbs, s); ok {
		return Statement{Order: order}, true
	}
	order, plan, ok := g.plan(s)
	return Statement{Order: order, Plan: plan}, ok
}

// statement reads s as one statement, under the label of its line or block.
func (g *Grammar) statement(s span, label Label) Statement {
	line := s.String()
	s = s.trimStart()
	if own, rest := g.label(s); own != (Label{}) {
		label, s = own, rest.trimStart()
	}
	st, ok := g.understand(s)
	switch {
	case ok:
	case s.word(0) == "if":
		st.Refusal = g.diagnosePlan(s)
	case s.afterAny(0, elseWords) >= 0:
		if _, ok := g.match(g.verbs, s.from(s.afterAny(0, elseWords)).trimStart()); ok {
			st.Refusal = "This needs an “if CONDITION then ORDER” before it."
		}
	default:
		st.Refusal = g.diagnose(s)
	}
	st.Line, st.Ahead = line, label
	return st
}

const afterTalk = "This follows other words on its line, so it may not be meant as an order. Send it on a line of its own."

// statements reads one line, which may hold several orders.
func (g *Grammar) statements(s span, label Label) []Statement {
	whole := g.statement(s, label)
	parts := splitAt(s, ";")
	if whole.IsOrder() && (!g.takesText(whole.Order) || len(parts) == 1) {
		return []Statement{whole}
	}
	if len(parts) <= 1 {
		if sentences := g.sentences(s, whole); sentences != nil {
			return sentences
		}
		if lines := g.unjoined(s, whole, label); lines != nil {
			return lines
		}
		return append([]Statement{whole}, g.buried(s, whole)...)
	}
	var list []Statement
	talked := false
	for _, part := range parts {
		st := g.statement(part, label)
		if talked && st.IsOrder() {
			st = Statement{Line: st.Line, Refusal: afterTalk}
		}
		refuseQualified(list, st)
		list, label, talked = append(list, st), st.Ahead, talked || st.IsTalk()
	}
	if !slices.ContainsFunc(list, func(st Statement) bool { return !st.IsTalk() }) {
		return []Statement{{Line: whole.Line}}
	}
	return list
}

// sentences reads "Smuggle 100. Final." as two orders, if every part is one.
func (g *Grammar) sentences(s span, whole Statement) []Statement {
	const mostTokens = 60
	if whole.IsTalk() || s.len() > mostTokens || s.trimStart().word(0) == "if" {
		return nil
	}
	for _, mark := range []string{".", ",", "and"} {
		var list []Statement
		for _, part := range splitAt(s.trimStart(), mark) {
			st := g.statement(part, whole.Ahead)
			if !st.IsOrder() || part.isDigits(0) {
				list = nil
				break
			}
			list = append(list, st)
		}
		if len(list) > 1 {
			return list
		}
	}
	return nil
}

// buried points out each order that is a sentence within talk: "He lied. Vote Bob."
func (g *Grammar) buried(s span, whole Statement) (refusals []Statement) {
	const mostSentences = 8
	for start, tries := 1, 0; start < s.len() && tries < mostSentences && whole.IsTalk(); start++ {
		if !s.endsSentence(start - 1) {
			continue
		}
		end := start
		for end < s.len() && !s.endsSentence(end) {
			end++
		}
		tries++
		// A word such as "Back." or "Help!" is more often talk.
		sentence := s.cut(start, min(end+1, s.len()))
		if order, ok := g.match(g.verbs, sentence.trimStart()); ok && len(order.Args) > 0 && !g.takesText(order) {
			refusals = append(refusals, Statement{Line: sentence.String(), Refusal: afterTalk})
		}
	}
	return refusals
}

// unjoined reads a long order with the next one run on after it. The break after
// a long line looks like a mail program's wrapping, and so may have been removed.
func (g *Grammar) unjoined(s span, whole Statement, heading Label) []Statement {
	const shortestWrapped, mostTries = 50, 8
	tries := 0
	for i := 1; i < s.len() && tries < mostTries && !whole.IsTalk(); i++ {
		label, rest := g.label(s.from(i))
		begins := label != Label{} || rest.word(0) == "if" || len(g.verbs.byHead[rest.word(0)]) > 0
		if !begins || s.touches(i) || len(s.cut(0, i).String()) < shortestWrapped {
			continue
		}
		tries++
		first := g.statement(s.cut(0, i), whole.Ahead)
		if !first.IsOrder() {
			continue
		}
		// Only the first split is followed, so that the work stays in line with the length.
		others := g.statements(s.from(i), heading)
		if slices.ContainsFunc(others, func(st Statement) bool { return !st.IsOrder() }) {
			return nil
		}
		return append([]Statement{first}, others...)
	}
	return nil
}

func splitAt(s span, mark string) []span {
	var parts []span
	start := 0
	for i := range s.len() + 1 {
		if i == s.len() || s.word(i) == mark {
			if i > start {
				parts = append(parts, s.cut(start, i))
			}
			start = i + 1
		}
	}
	return parts
}

func (l Label) String() string {
	if l.Tomorrow {
		return "tomorrow"
	}
	return l.Unit + " " + strconv.Itoa(l.Number)
}
