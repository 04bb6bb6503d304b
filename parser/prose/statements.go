package prose

import (
	"fmt"
	"slices"
	"strings"

	"umpire/engine"
	"umpire/parser/orders"
)

// statements puts the orders that were found in the place of what the exact
// grammar made of their passages. All other passages stay as it read them.
func (m *message) statements() (statements []orders.Statement) {
	found := make([][]orders.Statement, len(m.passages))
	taken, used := make([]bool, len(m.passages)), map[*sentence]bool{}
	for _, d := range m.drafts {
		made := m.statementsOf(d)
		if made == nil && !slices.ContainsFunc(d.clauses, func(c *clause) bool { return c.exact != nil }) {
			continue
		}
		for _, c := range d.spoken() {
			used[c.sentence] = true
			for i := c.from; i < c.to; i++ {
				taken[m.tokens[i].passage] = taken[m.tokens[i].passage] || m.tokens[i].text != "\n"
			}
		}
		p := m.passageOf(d.first())
		found[p] = append(found[p], made...)
	}
	asks := make([]bool, len(m.passages))
	for _, c := range m.clauses {
		if p := m.passageOf(c); c.before == nil {
			asks[p] = asks[p] || c.sentence.asks
			found[p] = append(found[p], m.leftOver(c.sentence, taken[p], used[c.sentence])...)
		}
	}
	for p, passage := range m.passages {
		if taken[p] {
			statements = append(statements, found[p]...)
			continue
		}
		for _, st := range passage.Statements {
			if asks[p] && !st.IsOrder() || m.retracted[p] && passage.Unsure {
				st = orders.Statement{Line: st.Line, Question: asks[p]}
			}
			statements = append(statements, st)
		}
	}
	return statements
}

func (m *message) passageOf(c *clause) int { return m.tokens[c.head].passage }

// spoken returns the clauses of a draft, with those of its plan.
func (d *draft) spoken() []*clause {
	if d.branch != nil {
		return slices.Concat(d.clauses, d.branch.clauses)
	}
	return d.clauses
}

// leftOver keeps a sentence that gave no order, from a passage in which another did.
func (m *message) leftOver(s *sentence, taken, used bool) []orders.Statement {
	line := m.typed(s.from, s.to)
	switch asks := slices.ContainsFunc(s.clauses, func(c *clause) bool { return c.question && c.values == nil }); {
	case !taken || line == "" || used && !asks:
		return nil
	case s.asks:
		return []orders.Statement{{Line: line, Question: true}}
	}
	if again, _ := m.grammar.Read(line); len(again) == 1 && again[0].Refusal != "" && m.fix == 0 && s.names() && s.values == nil {
		return again
	}
	return []orders.Statement{{Line: line}}
}

func (m *message) statementsOf(d *draft) []orders.Statement {
	c := d.first()
	line := m.typed(c.sentence.from, c.sentence.to)
	if c.exact != nil {
		line = c.exact.Line
	}
	switch {
	case d.refusal != "":
		return []orders.Statement{{Line: line, Refusal: d.refusal}}
	case d.stance == talk && d.exact != nil && !d.corrected && d.most > talk:
		return []orders.Statement{{Line: line, Refusal: "This is part of a question or of what someone said, so it may not be meant. If it is, send it by itself."}}
	case d.stance == talk && d.exact != nil:
		return []orders.Statement{{Line: line}}
	case d.stance == talk:
		return nil
	case d.exact != nil:
		st := *d.exact
		st.Proposed = d.stance == doubtful
		return []orders.Statement{st}
	}
	st := d.statement()
	st.Line, st.Note = line, m.noteOn(d)
	statements := []orders.Statement{st}
	for _, k := range d.cues {
		if d.shared && k.shared && k.verb != d.verb && slices.Equal(k.words, d.words) {
			st.Order = m.grammar.Complete(engine.Order{Verb: k.verb.Name, Args: m.fill(k.verb, d.values, false).args})
			statements = append(statements, st)
		}
	}
	for i := range statements {
		if !m.readsBack(&statements[i]) {
			return nil
		}
	}
	return statements
}

// readsBack takes a statement's order from its plain form, since that is what the journal replays.
func (m *message) readsBack(st *orders.Statement) bool {
	plain := engine.Entry{Order: st.Order, Plan: st.Plan}.String()
	again, _ := m.grammar.Read(plain)
	if len(again) != 1 || !again[0].IsOrder() || (engine.Entry{Order: again[0].Order, Plan: again[0].Plan}).String() != plain {
		return false
	}
	st.Order, st.Plan = again[0].Order, again[0].Plan
	return true
}

func (m *message) noteOn(d *draft) string {
	var notes []string
	for _, v := range d.placed {
		if v.guessed {
			arg, _ := v.as(slotType(d.verb, v.slot))
			notes = append(notes, fmt.Sprintf("“%s” was read as %s.", m.typed(v.from, v.to), arg.Text))
		}
	}
	if d.joined {
		notes = append(notes, fmt.Sprintf("Your “%s” lines were read as one list.", d.verb.Name))
	}
	return strings.Join(notes, " ")
}

func slotType(v *verb, name string) string {
	slots := slices.Concat(v.shapes...)
	return slotNamed(slots, name).Type
}

func (d *draft) statement() orders.Statement {
	return orders.Statement{Order: d.order, Plan: d.plan, Ahead: d.ahead, Proposed: d.stance == doubtful}
}
