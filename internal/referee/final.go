package referee

import (
	"slices"

	"umpire/engine"
	"umpire/parser/orders"
)

func (v *Visit) final(st orders.Statement) (string, error) {
	m, t := v.m, v.m.Table
	if err := v.checkPlaying(false); err != nil {
		return "", err
	}
	if !m.FinalCounts() {
		return "", engine.Refuse("This phase cannot end early, so final has no meaning in it.")
	}
	if err := v.checkTime(m.Grammar().Verb(st.Order), false); err != nil {
		return "", err
	}
	for _, newer := range slices.Concat(t.Entries, m.state.Marks) {
		if newer.By == v.By && newer.Ahead.IsZero() && newer.Written.After(v.Written) {
			return "", engine.Refuse("This was written before “%s”, so it no longer counts.", m.describe(newer))
		}
	}
	t.Seats[v.By].Final = st.Order.Verb == VerbFinal
	m.state.Marks = slices.DeleteFunc(m.state.Marks, v.isFinalMark)
	m.state.Marks = append(m.state.Marks, engine.Entry{Order: st.Order, Origin: v.origin()})
	return st.Order.Text, nil
}

func (v *Visit) isFinalMark(mark engine.Entry) bool {
	return mark.By == v.By && (mark.Verb == VerbFinal || mark.Verb == VerbUnfinal)
}

// liftFinal follows an order: if it is from a later message, its sender is no
// longer final.
func (v *Visit) liftFinal() {
	seat := &v.m.Table.Seats[v.By]
	i := slices.IndexFunc(v.m.state.Marks, v.isFinalMark)
	if !seat.Final || i < 0 {
		return
	}
	if mark := v.m.state.Marks[i]; mark.Message != v.number && !mark.Written.After(v.Written) {
		seat.Final, v.Lifted = false, true
	}
}

// FinalCounts reports whether the current phase can end early.
func (m *Match) FinalCounts() bool {
	index := m.phaseIndex(m.Table.Phase.Name)
	return !m.Table.Over && index >= 0 && !m.language.Phases[index].NoFinal
}

// AllFinal reports whether everyone still playing has said final.
func (m *Match) AllFinal() bool {
	anyone := false
	for p, seat := range m.Table.Seats {
		if !seat.Out && !m.IsFinal(engine.Player(p)) {
			return false
		}
		anyone = anyone || !seat.Out
	}
	return anyone && m.FinalCounts() && !m.Paused()
}
