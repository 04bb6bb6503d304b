package referee

import (
	"slices"
	"strings"

	"umpire/engine"
	"umpire/parser/orders"
)

// This file reads words without a verb as the order that the phase waits for. They
// count while none stands, and after that are proposed.

// withBareText returns the statements of p's message, given how it reads as sentences.
func (m *Match) withBareText(p engine.Player, text string, read []orders.Statement) []orders.Statement {
	isAnswer := func(st orders.Statement) bool { return st.Order.Verb == VerbYes || st.Order.Verb == VerbNo }
	asked := len(m.Proposals(p)) > 0
	if m.Table.Over || m.Table.Seats[p].Out || slices.ContainsFunc(read, func(st orders.Statement) bool {
		return m.IsGameVerb(st.Order.Verb) || asked && isAnswer(st)
	}) {
		return read
	}
	for _, verb := range m.language.Verbs {
		verb = m.Grammar().Verb(engine.Order{Verb: verb.Name})
		if !slices.Contains(m.Table.Phase.Needs, verb.Kind) || !verb.AllowedIn(m.Table.Phase.Name) || !verb.FreeText && !verb.TakesYes {
			continue
		}
		others, bare := m.Grammar().BareText(text, m.withSeason(m.language).Verbs)
		// With nothing to confirm, a yes or a no is a word like any other.
		lone := slices.IndexFunc(others, isAnswer)
		var st orders.Statement
		switch {
		case verb.FreeText && lone >= 0:
			st = m.Grammar().FreeText(verb, others[lone].Line+" "+bare)
		case verb.FreeText && bare != "":
			st = m.Grammar().FreeText(verb, bare)
		case lone >= 0 && bare == "":
			if again, _ := m.Grammar().Read(verb.Name + " " + strings.TrimSpace(others[lone].Line)); len(again) == 1 && again[0].IsOrder() {
				st, st.Line = again[0], others[lone].Line
			}
		}
		if st.IsTalk() {
			continue
		}
		if lone >= 0 {
			others = slices.Delete(others, lone, lone+1)
		}
		earlier, stands := m.Table.Order(p, verb.Kind)
		st.Bare, st.Proposed = true, stands && st.IsOrder() && earlier.Text != st.Order.Text
		return append([]orders.Statement{st}, others...)
	}
	return read
}
