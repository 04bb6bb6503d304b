package referee

import (
	"cmp"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/parser/orders"
)

// This file reads words without a verb as the order that the phase waits for. They
// count while none stands, and after that are proposed.

func isYesOrNo(st orders.Statement) bool { return st.Order.Verb == VerbYes || st.Order.Verb == VerbNo }

// withBareText returns the statements of p's message, given how it reads as sentences.
func (m *Match) withBareText(p engine.Player, text string, read []orders.Statement) []orders.Statement {
	t, asked := m.Table, len(m.Proposals(p)) > 0
	if t.Over || t.Seats[p].Out || slices.ContainsFunc(read, func(st orders.Statement) bool { return m.IsGameVerb(st.Order.Verb) || asked && isYesOrNo(st) }) {
		return read
	}
	for _, verb := range m.language().Verbs {
		kind := cmp.Or(verb.Kind, verb.Name)
		if !verb.FreeText && !verb.TakesYes || !slices.Contains(t.Phase.Needs, kind) || !verb.AllowedIn(t.Phase.Name) {
			continue
		}
		st, others := m.readBare(verb, text)
		if st.IsTalk() {
			continue
		}
		earlier, stands := t.Order(p, kind)
		st.Bare, st.Proposed = true, stands && st.IsOrder() && earlier.Text != st.Order.Text
		if st.Proposed && !verb.FreeText {
			// Nobody could tell what a "no" to "Did you mean: vote no?" means.
			st = orders.Statement{Line: st.Line, Refusal: "“" + earlier.Text + "” stands. To change it, send “" + st.Order.Text + "”."}
		}
		return append([]orders.Statement{st}, others...)
	}
	return read
}

// readBare returns the order of a verb that a message's bare text makes, if any, and the message's other statements.
func (m *Match) readBare(verb engine.Verb, text string) (st orders.Statement, others []orders.Statement) {
	others, bare := m.Grammar().BareText(text, m.withSeason(m.language()).Verbs)
	// With nothing to confirm, a yes or a no is a word like any other.
	lone := slices.IndexFunc(others, isYesOrNo)
	if lone >= 0 {
		bare = strings.TrimSpace(others[lone].Line + " " + bare)
		others = slices.Delete(others, lone, lone+1)
	}
	switch {
	case verb.FreeText && bare != "":
		st = m.Grammar().FreeText(verb, bare)
	case lone >= 0:
		if again, _ := m.Grammar().Read(verb.Name + " " + bare); len(again) == 1 && again[0].IsOrder() {
			st, st.Line = again[0], bare
		}
	}
	return st, others
}
