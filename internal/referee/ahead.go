package referee

import (
	"cmp"
	"slices"

	"umpire/engine"
	"umpire/parser/orders"
)

func (m *Match) phaseIndex(name string) int {
	return slices.IndexFunc(m.language().Phases, func(kind engine.PhaseKind) bool { return kind.Name == name })
}

// compareToNow orders a phase against the current one.
func (m *Match) compareToNow(w engine.When) int {
	now := m.Table.Phase
	return cmp.Or(cmp.Compare(w.Number, now.Number), cmp.Compare(m.phaseIndex(w.Name), m.phaseIndex(now.Name)))
}

func (m *Match) isCurrent(label orders.Label) bool {
	now := m.Table.Phase
	index := m.phaseIndex(now.Name)
	return index >= 0 && label.Unit == m.language().Phases[index].Unit && label.Number == now.Number
}

// target returns the later phase that a label sends an entry to, or the zero
// phase if it is for the current one.
func (m *Match) target(label orders.Label, e engine.Entry) (engine.When, error) {
	if label == (orders.Label{}) {
		return engine.When{}, nil
	}
	if label.Tomorrow {
		label = orders.Label{Unit: label.Unit, Number: m.Table.Phase.Number + 1}
	}
	refusal := engine.Refuse("That order cannot be given in %s.", label)
	for _, kind := range m.language().Phases {
		forbids := func(o engine.Order) bool { return !m.Grammar().Verb(o).AllowedIn(kind.Name) }
		if kind.Unit != label.Unit || slices.ContainsFunc(e.Branches(), forbids) {
			continue
		}
		switch when := (engine.When{Name: kind.Name, Number: label.Number}); m.compareToNow(when) {
		case 0:
			return engine.When{}, nil
		case 1:
			return when, nil
		}
		refusal = engine.Refuse("This came too late: that part of %s is over.", label)
	}
	return engine.When{}, refusal
}

// nextChance returns the next phase that an order can be sent ahead to.
func (m *Match) nextChance(verb engine.Verb) (engine.When, bool) {
	for number := max(1, m.Table.Phase.Number); number <= m.Table.Phase.Number+1 && !m.Rules.RealTime; number++ {
		for _, kind := range m.language().Phases {
			when := engine.When{Name: kind.Name, Number: number}
			if kind.Unit != "" && verb.AllowedIn(kind.Name) && m.compareToNow(when) > 0 {
				return when, true
			}
		}
	}
	return engine.When{}, false
}

// afterTurn does what follows when the game has begun a new phase.
func (m *Match) afterTurn(before engine.Phase) {
	t := m.Table
	if t.Phase.Serial == before.Serial || t.Over {
		return
	}
	m.state.Previous, m.state.Marks, m.state.Proposals, m.state.Locked = before.Name, nil, nil, false
	m.knownLanguage, m.grammar = nil, nil
	if m.Rules.RealTime {
		return // such a game plays its orders ahead at an hour of its own
	}
	due := t.Withdraw(func(e engine.Entry) bool { return !e.Ahead.IsZero() && m.compareToNow(e.Ahead) <= 0 })
	for _, e := range due {
		report := aheadReport{Order: m.describe(e)}
		err := engine.Refuse("That phase was not played.")
		if e.Ahead == t.Phase.When {
			e.Ahead = engine.When{}
			err = m.enter(e)
		}
		if err != nil {
			report.Refusal = err.Error()
		}
		t.Tell(report, e.By)
	}
}

type aheadReport struct{ Order, Refusal string }

func (aheadReport) Template() string { return "play/ahead" }
