package referee

import (
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/parser/orders"
)

// Remove takes a player out of the game on the host's word.
func (m *Match) Remove(p engine.Player) {
	_ = m.guard(func() error { // see Fault
		m.log(Event{Kind: Removed, By: p})
		before := m.Table.Phase
		m.Table.Eliminate(p)
		m.Game.Remove(m.Table, p)
		m.afterTurn(before)
		return nil
	})
}

// Replace gives a seat to a newcomer. Its orders stand, but it is not final.
func (m *Match) Replace(p engine.Player, name string, aliases []string) {
	m.log(Event{Kind: Replaced, By: p, Text: name, Aliases: aliases})
	t := m.Table
	t.Seats[p] = engine.Seat{Name: name, Aliases: aliases, Out: t.Seats[p].Out}
	delete(m.state.Missed, p)
	m.grammar = nil
	if timer, ok := m.Game.(engine.SilenceTimer); ok {
		timer.Replaced(t, p)
	}
	for i := range t.Entries {
		m.Respell(&t.Entries[i].Order, t.Entries[i].Plan)
	}
	// The newcomer cannot say what someone else meant.
	m.state.Proposals = slices.DeleteFunc(m.state.Proposals, func(proposal Proposal) bool { return proposal.By == p })
	for i := range m.state.Proposals {
		m.Respell(&m.state.Proposals[i].Order, m.state.Proposals[i].Plan)
	}
}

// Alias gives a player another name.
func (m *Match) Alias(p engine.Player, name string) {
	m.log(Event{Kind: Aliased, By: p, Text: name})
	seat := &m.Table.Seats[p]
	seat.Aliases, m.grammar = append(slices.Clone(seat.Aliases), name), nil
}

// Respell writes an order, and its plan if it has one, with the names of those
// who hold the seats now.
func (m *Match) Respell(order *engine.Order, plan *engine.Plan) {
	grammar := m.Grammar()
	*order = grammar.Complete(*order)
	if plan == nil {
		return
	}
	if plan.Else != nil {
		*plan.Else = grammar.Complete(*plan.Else)
	}
	for _, group := range plan.If {
		for i := range group {
			group[i].Order = grammar.CompleteCondition(group[i].Order)
		}
	}
}

// Away marks a player absent until a time.
func (m *Match) Away(p engine.Player, until time.Time) {
	until = until.UTC().Truncate(time.Second)
	m.log(Event{Kind: Left, By: p, Until: until})
	m.Table.Seats[p].AwayUntil = until
}

// Back ends a player's absence.
func (m *Match) Back(p engine.Player) {
	m.log(Event{Kind: Returned, By: p})
	m.Table.Seats[p].AwayUntil = time.Time{}
	if watcher, ok := m.Game.(engine.Watcher); ok && !m.Table.Over {
		watcher.Seen(m.Table, p)
	}
}

// Hear notes a message or a post of p's if the game times silences, and reports whether it does.
func (m *Match) Hear(p engine.Player, written time.Time) bool {
	timer, ok := m.Game.(engine.SilenceTimer)
	if !ok || m.Table.Seats[p].Out || !timer.TimesSilence(m.Table) {
		return false
	}
	written = written.UTC().Truncate(time.Second)
	m.log(Event{Kind: Heard, By: p, Written: written})
	timer.Heard(m.Table, p, written)
	return true
}

// AsSeated returns the match for reading a message from when the seats had other
// holders. Today's names do too. Nothing else may be done with it.
func (m *Match) AsSeated(then []engine.Seat) *Match {
	past, table := *m, *m.Table
	past.Table, past.grammar, table.Seats = &table, nil, slices.Clone(table.Seats)
	for i, seat := range then {
		if now := &table.Seats[i]; now.Name != seat.Name {
			now.Name, now.Aliases = seat.Name, slices.Concat(seat.Aliases, now.Aliases, []string{now.Name})
		}
	}
	return &past
}

// RespellText writes plain orders, which were read by the grammar from before a
// replacement, with the names of now.
func (m *Match) RespellText(before *orders.Grammar, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if read, _ := before.Read(line); len(read) == 1 && read[0].IsOrder() {
			m.Respell(&read[0].Order, read[0].Plan)
			lines[i] = read[0].Plain()
		}
	}
	return strings.Join(lines, "\n")
}
