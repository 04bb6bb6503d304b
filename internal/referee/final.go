package referee

import (
	"slices"

	"umpire/engine"
	"umpire/parser/orders"
)

func (h *Handling) final(st orders.Statement) (string, error) {
	m, t := h.m, h.m.Table
	if err := h.checkPlaying(false); err != nil {
		return "", err
	}
	if !m.FinalCounts() {
		return "", engine.Refuse("This phase cannot end early, so final has no meaning in it.")
	}
	if err := h.checkTime(m.Grammar().Verb(st.Order), false); err != nil {
		return "", err
	}
	for _, newer := range slices.Concat(t.Entries, m.state.Marks) {
		if newer.By == h.By && newer.Ahead.IsZero() && newer.Written.After(h.Written) {
			return "", engine.Refuse("This was written before “%s”, so it no longer counts.", m.describe(newer))
		}
	}
	t.Seats[h.By].Final = st.Order.Verb == VerbFinal
	m.state.Marks = slices.DeleteFunc(m.state.Marks, h.isFinalMark)
	m.state.Marks = append(m.state.Marks, engine.Entry{Order: st.Order, Origin: h.origin()})
	return st.Order.Text, nil
}

func (h *Handling) isFinalMark(mark engine.Entry) bool {
	return mark.By == h.By && (mark.Verb == VerbFinal || mark.Verb == VerbUnfinal)
}

// liftFinal follows an order: if it is from a later message, its sender is no
// longer final.
func (h *Handling) liftFinal() {
	seat := &h.m.Table.Seats[h.By]
	i := slices.IndexFunc(h.m.state.Marks, h.isFinalMark)
	if !seat.Final || i < 0 {
		return
	}
	if mark := h.m.state.Marks[i]; mark.Message != h.number && !mark.Written.After(h.Written) {
		seat.Final, h.Lifted = false, true
	}
}

// FinalCounts reports whether the current phase can end early.
func (m *Match) FinalCounts() bool {
	index := m.phaseIndex(m.Table.Phase.Name)
	return !m.Table.Over && index >= 0 && !m.language().Phases[index].NoFinal
}

// AllFinal reports whether all whose final the phase needs have said it.
func (m *Match) AllFinal() bool {
	anyone := false
	for p, seat := range m.Table.Seats {
		if seat.Out || !m.NeedsFinal(engine.Player(p)) {
			continue
		}
		if !m.IsFinal(engine.Player(p)) {
			return false
		}
		anyone = true
	}
	return anyone && m.FinalCounts() && !m.Paused()
}

// NeedsFinal reports whether an early end waits for p, if p is playing. A secret
// phase waits for everyone, or its end would show that whoever was not about had no part in it.
func (m *Match) NeedsFinal(p engine.Player) bool {
	return m.Table.Phase.Secret || !m.Table.Phase.Excuses(p)
}
