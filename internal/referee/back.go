package referee

import (
	"regexp"
	"slices"

	"umpire/engine"
	"umpire/parser/orders"
)

// This file keeps a lone "back" from passing for an order such as "go back".

var wordBack = regexp.MustCompile(`(?i)\bback\b`)

// explainBack asks a player who is not away about the order that their "back" may
// stand for. Where it stays what it is, and could mislead, the receipt says what it does.
func (m *Match) explainBack(p engine.Player, statements []orders.Statement) []orders.Statement {
	for i, st := range statements {
		if st.Order.Verb != VerbBack {
			continue
		}
		switch away, meant := m.Table.Seats[p].AwayUntil.After(m.Table.Now), m.ordersWithBack(p); {
		case !away && len(meant) == 1:
			statements[i].Order, statements[i].Proposed = meant[0], true
		case !away || len(meant) > 0:
			statements[i].Note = "“back” only says that you are not away. It changes none of your orders."
		}
	}
	return statements
}

// ordersWithBack returns the orders of a script that p could send now, and that have "back" as a word or as their value.
func (m *Match) ordersWithBack(p engine.Player) (found []engine.Order) {
	if _, scripted := m.Game.(engine.Scripted); !scripted {
		return nil
	}
	for _, verb := range m.language().Verbs {
		texts := []string{verb.Name + " back"}
		if slices.ContainsFunc(verb.Forms, wordBack.MatchString) {
			texts = append(texts, verb.Name)
		}
		for _, text := range texts {
			read, _ := m.Grammar().Read(text)
			if !verb.Host && len(read) == 1 && read[0].Order.Verb == verb.Name && m.writer(p).Allows(read[0]) {
				found = append(found, read[0].Order)
				break
			}
		}
	}
	return found
}
