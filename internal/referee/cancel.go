package referee

import (
	"slices"
	"strings"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/parser/orders"
)

func (h *Handling) cancel(st orders.Statement) (string, error) {
	m, t := h.m, h.m.Table
	if err := h.checkPlaying(false); err != nil {
		return "", err
	}
	what := st.Order.Name("order")
	selected, everything := m.selector(what)
	// Once the deadline has passed, only orders ahead can still be withdrawn.
	late := h.checkTime(m.Grammar().Verb(st.Order), false)
	gone := t.Withdraw(func(e engine.Entry) bool {
		return e.By == h.By && !e.Written.After(h.Written) && (late == nil || !e.Ahead.IsZero()) && selected(e)
	})
	released := 0
	for _, order := range m.kept(h.By) {
		if late == nil && selected(engine.Entry{Order: order}) {
			m.Game.(engine.Keeper).Release(t, h.By, order)
			released++
		}
	}
	switch {
	case len(gone)+released > 0:
	case late != nil:
		return "", late
	case !everything:
		return "", engine.Refuse("No such order of yours stands, and what has already happened cannot be cancelled.")
	}
	if everything {
		m.state.Marks = append(m.state.Marks, engine.Entry{Order: st.Order, Origin: h.origin()})
	}
	for _, e := range gone {
		h.afterCancel(e, st.Order.Text)
	}
	return st.Order.Text, nil
}

func (h *Handling) afterCancel(e engine.Entry, text string) {
	if watcher, ok := h.m.Game.(engine.Watcher); ok {
		watcher.Cancelled(h.m.Table, e)
	}
	if e.Ahead.IsZero() {
		h.liftFinal()
	}
	e.Written, e.Text, e.Plan = h.Written, text, nil
	h.m.state.Marks = append(h.m.state.Marks, e)
}

// selector returns a test for the entries that "cancel" followed by text means.
func (m *Match) selector(text string) (selected func(engine.Entry) bool, everything bool) {
	st, kinds, word := m.Grammar().Selector(text)
	labelled := st.Ahead != orders.Label{}
	whole := word == "" || word == "all" || word == "everything" || word == "orders"
	inPhase := func(e engine.Entry) bool {
		label := st.Ahead
		if label.Tomorrow {
			label = orders.Label{Unit: label.Unit, Number: m.Table.Phase.Number + 1}
		}
		if e.Ahead.IsZero() {
			return !labelled || m.isCurrent(label)
		}
		return !labelled && (whole || word == "plans") ||
			label == orders.Label{Unit: m.language().Phases[m.phaseIndex(e.Ahead.Name)].Unit, Number: e.Ahead.Number}
	}
	named := engine.Entry{Order: st.Order, Plan: st.Plan}.String()
	start := spelling.Fold(strings.TrimRight(text, ".!")) + " "
	return func(e engine.Entry) bool {
		switch {
		case !inPhase(e):
			return false
		case word == "plan" || word == "plans":
			return e.Plan != nil
		case whole || slices.ContainsFunc(kinds, e.Concerns):
			return true
		}
		// The start of an order will do, up to a space: "forward from Bob".
		return st.IsOrder() && e.String() == named || strings.HasPrefix(spelling.Fold(m.describe(e)), start)
	}, whole && !labelled
}
