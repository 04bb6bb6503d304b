package referee

import (
	"slices"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/parser/orders"
)

// maxEntries bounds what one player can have standing, and so a game's size.
const maxEntries = 100

// entryFor returns the entry that a player's order or plan makes, if it comes at a time when it may.
func (h *Handling) entryFor(st orders.Statement) (e engine.Entry, err error) {
	m := h.m
	e = engine.Entry{Order: st.Order, Plan: st.Plan, Origin: h.origin()}
	verb := m.Grammar().Verb(e.Order)
	if err := h.checkPlaying(verb.AfterEnd); err != nil || verb.AfterEnd {
		return e, err
	}
	if st.Ahead.Tomorrow && h.Written.Before(m.Table.Phase.Opened) {
		return e, engine.Refuse("This came too late: it was written on an earlier day. Send it again with the day's number.")
	}
	if e.Ahead, err = m.target(st.Ahead, e); err != nil || !e.Ahead.IsZero() {
		return e, err
	}
	if err := h.checkTime(verb, st.Ahead != orders.Label{}); err != nil {
		return e, err
	}
	return e, m.checkPhase(e)
}

// order carries out one of the game's own orders, or a plan.
func (h *Handling) order(st orders.Statement) (string, error) {
	m := h.m
	verb := m.Grammar().Verb(st.Order)
	if verb.Host {
		if st.Body != "" {
			st.Order.Args = append(slices.Clone(st.Order.Args), engine.Arg{Slot: orders.LongSlot, Text: st.Body})
		}
		return st.Order.Text, m.enter(engine.Entry{Order: st.Order, Origin: h.origin()})
	}
	e, err := h.entryFor(st)
	if err != nil {
		return "", err
	}
	if verb.AfterEnd {
		return e.Text, m.enter(e)
	}
	if err := m.checkNotOutdated(e); err != nil {
		return e.Text, m.chronicle(e, err)
	}
	if err := m.checkLength(e); err != nil {
		return "", err
	}
	warnings := m.replacedInMessage(e)
	if err := m.enter(e); err != nil {
		return "", err
	}
	h.Answers = append(h.Answers, warnings...)
	if e.Ahead.IsZero() {
		h.liftFinal()
	}
	if st.Ahead != (orders.Label{}) && e.Ahead.IsZero() && e.Written.Before(m.Table.Phase.Opened) {
		// Without its label this would be late if it were ever replayed.
		return st.Ahead.String() + ": " + e.String(), nil
	}
	return m.describe(e), nil
}

func (h *Handling) origin() engine.Origin {
	return engine.Origin{By: h.By, Written: h.Written, Message: h.number, Post: h.Post}
}

func (h *Handling) checkPlaying(afterEnd bool) error {
	switch t := h.m.Table; {
	case t.Over && !afterEnd:
		return engine.Refuse("The game is over.")
	case !t.Over && afterEnd:
		return engine.Refuse("That can be sent only once the game is over.")
	case t.Seats[h.By].Out:
		return engine.Refuse("You are out of the game.")
	}
	return nil
}

func (m *Match) checkPhase(e engine.Entry) error {
	phase := m.Table.Phase
	for _, order := range e.Branches() {
		verb := m.Grammar().Verb(order)
		if verb.AllowedIn(phase.Name) {
			continue
		}
		why := "That is an order for the " + spelling.List(verb.Phases, "or") + " phase, and this is " + phase.Title + "."
		if next, ok := m.nextChance(verb); ok {
			e.Ahead = next
			why += " To send it ahead, write “" + m.describe(e) + "”."
		}
		return engine.Refusal(why)
	}
	return nil
}

// checkLength refuses an entry whose plain form, with its counts written out, is
// too long to be read again. The journal is replayed from that form.
func (m *Match) checkLength(e engine.Entry) error {
	const surelyShort = 300
	plain := m.describe(e)
	if len(plain) < surelyShort {
		return nil
	}
	if again, _ := m.Grammar().Read(plain); len(again) != 1 || !again[0].IsOrder() {
		return engine.Refuse("That is too long for one order. Shorten its lists.")
	}
	return nil
}

// enter checks an entry by the game's rules, and lets it stand or act.
func (m *Match) enter(e engine.Entry) error {
	if err := m.check(e); err != nil {
		return err
	}
	t := m.Table
	deferred := e.Plan != nil || !e.Ahead.IsZero()
	t.Withdraw(func(earlier engine.Entry) bool { return replaces(e, earlier) })
	switch {
	case e.Life == engine.Clearing && e.Plan == nil && e.Ahead.IsZero():
		m.state.Marks = append(m.state.Marks, e)
	case deferred || e.Life != engine.AtOnce:
		t.Enter(e)
	}
	if !deferred {
		m.Game.Apply(t, engine.Move{Order: e.Order, Origin: e.Origin})
	} else if watcher, ok := m.Game.(engine.Watcher); ok {
		watcher.Booked(t, e)
	}
	return nil
}

func (m *Match) check(e engine.Entry) error {
	if e.Plan != nil {
		for _, test := range slices.Concat(e.Plan.If...) {
			if _, err := m.Game.Holds(m.Table, e.By, test.Order); err != nil {
				return err
			}
		}
	}
	for _, order := range e.Branches() {
		if err := m.Game.Check(m.Table, engine.Move{Order: order, Origin: e.Origin, Planned: e.Plan != nil}); err != nil {
			return err
		}
	}
	standing := 0
	for _, other := range m.Table.Entries {
		if other.By == e.By && !replaces(e, other) {
			standing++
		}
	}
	if standing >= maxEntries {
		return engine.Refuse("You have %d orders standing, which is the most there can be. Cancel some first.", standing)
	}
	return nil
}

// rivals reports whether two entries could come to orders that cannot both stand.
func rivals(a, b engine.Entry) bool {
	if a.By != b.By || a.Ahead != b.Ahead {
		return false
	}
	return slices.ContainsFunc(a.Branches(), func(o engine.Order) bool {
		return slices.ContainsFunc(b.Branches(), o.Replaces)
	})
}

// replaces reports whether e takes the place of an earlier entry. The plans of
// one message work together, and a plain order stays as what happens when no
// plan comes to anything.
func replaces(e, earlier engine.Entry) bool {
	switch {
	case !rivals(e, earlier):
		return false
	case earlier.Plan != nil:
		return e.Message != earlier.Message
	case e.Plan == nil:
		return true
	}
	return e.Plan.Else != nil && e.Replaces(earlier.Order) && e.Plan.Else.Replaces(earlier.Order)
}

// replacedInMessage warns a player who may think that two orders of a kind add
// up, as with a line for each card to buy.
func (m *Match) replacedInMessage(e engine.Entry) (warnings []engine.Content) {
	for _, earlier := range m.Table.Entries {
		if earlier.Message == e.Message && replaces(e, earlier) && e.Life != engine.Clearing && earlier.String() != e.String() {
			warnings = append(warnings, replacement{Old: m.describe(earlier), New: m.describe(e)})
		}
	}
	return warnings
}

type replacement struct{ Old, New string }

func (replacement) Template() string { return "play/replaced" }

// checkNotOutdated keeps an older message, entered late, from undoing a newer one.
func (m *Match) checkNotOutdated(e engine.Entry) error {
	if e.Life == engine.AtOnce {
		return nil
	}
	for _, newer := range slices.Concat(m.Table.Entries, m.state.Marks) {
		cancelledAll := newer.Verb == VerbCancel && newer.By == e.By
		if newer.Written.After(e.Written) && (cancelledAll || rivals(newer, e)) {
			return engine.Refuse("This was written before “%s”, which therefore stands.", m.describe(newer))
		}
	}
	return nil
}

// chronicle hands an outdated post to a game that wants it, and otherwise refuses it.
func (m *Match) chronicle(e engine.Entry, outdated error) error {
	taker, ok := m.Game.(engine.SupersededTaker)
	if !ok || e.Post == nil || e.Plan != nil || !e.Ahead.IsZero() {
		return outdated
	}
	move := engine.Move{Order: e.Order, Origin: e.Origin}
	if err := m.Game.Check(m.Table, move); err != nil {
		return err
	}
	taker.Superseded(m.Table, move)
	return nil
}

func (m *Match) describe(e engine.Entry) string {
	if e.Ahead.IsZero() {
		return e.String()
	}
	unit := m.language().Phases[m.phaseIndex(e.Ahead.Name)].Unit
	return orders.Label{Unit: unit, Number: e.Ahead.Number}.String() + ": " + e.String()
}

// Displaced returns what stands of p's that a statement would change or withdraw.
func (m *Match) Displaced(p engine.Player, st orders.Statement) []engine.Entry {
	e := engine.Entry{Order: st.Order, Plan: st.Plan, Origin: engine.Origin{By: p}}
	displaces := func(other engine.Entry) bool { return replaces(e, other) && other.String() != e.String() }
	if st.Order.Verb == VerbCancel {
		displaces, _ = m.selector(st.Order.Name("order"))
	} else if m.IsGameVerb(st.Order.Verb) {
		e.Ahead, _ = m.target(st.Ahead, e)
	}
	return slices.DeleteFunc(slices.Clone(m.Table.Entries), func(other engine.Entry) bool { return other.By != p || !displaces(other) })
}
