package script

import (
	"cmp"
	"slices"

	"umpire/engine"
	"umpire/engine/script/internal/vm"
	"umpire/internal/referee"
)

// Script implements [engine.Scripted].
func (g *game) Script() engine.Script {
	return engine.Script{File: g.program().Script.File, Source: g.program().Script.Source}
}

// Correct implements [engine.Scripted]. The game keeps its state and the values of its options.
func (g *game) Correct(t *engine.Table, s engine.Script) error {
	old := g.program()
	next, err := declare(vm.Program{File: s.File, Source: s.Source, Options: old.Script.Options})
	if err = cmp.Or(err, next.checkHeadCount(len(t.Seats))); err != nil {
		return engine.Refuse("The script cannot be used: %v.", err)
	}
	for _, phase := range old.Phases {
		if next.PhaseIndex(phase.Name) < 0 {
			return engine.Refuse("The game has a phase called %s, and %s has none. A corrected script must keep each phase.", phase.Name, s.File)
		}
	}
	restoreGame, table := g.Checkpoint(), *t
	table.Seats, table.Entries = slices.Clone(t.Seats), slices.Clone(t.Entries)
	g.Corrected, t.Phase.Needs = &next, next.Needs(t.Phase.Name)
	t.Publish(corrected{})
	g.readAgain(t)
	if fault := engine.Catch(func() { g.change(t, g.request(t, vm.Show), "") }); fault != nil {
		restoreGame()
		*t = table
		return engine.Refuse("The script fails on the game as it stands: %v.", fault)
	}
	g.Figures = g.Views.Figures
	return nil
}

// readAgain reads the orders that stand by the new script's forms.
func (g *game) readAgain(t *engine.Table) {
	grammar := referee.NewGrammar(g.Language(), t.Seats)
	var unread []engine.Entry
	for i, e := range t.Entries {
		read, _ := grammar.Read(e.Text)
		if len(read) == 1 && g.canStand(read[0].Order, cmp.Or(e.Ahead.Name, t.Phase.Name), e.Ahead.IsZero()) {
			t.Entries[i].Order = read[0].Order
		} else {
			unread = append(unread, e)
		}
	}
	for _, e := range unread {
		lapse(t, e, "The corrected script has no such order.")
	}
}

func (g *game) canStand(order engine.Order, phase string, now bool) bool {
	o, own := g.program().Order(order.Verb)
	return own && !o.Host && o.AllowedIn(phase) && (!o.AtOnce || !now)
}
