package referee

import (
	"maps"
	"slices"

	"umpire/engine"
)

// This file keeps a script's failure from changing its game, and puts in a corrected one.

// errFault is all that a player is told of a failure.
var errFault = engine.Refuse("The game's script has failed, so this does not count. The game is paused and the host is told. Send it again when the game goes on.")

// Fault returns the script's failure since the last [Match.Take], or nil.
func (m *Match) Fault() *engine.Fault { return m.fault }

// guard makes a change that runs the game's script, if it has one. If that fails,
// the match is put back and paused. Until the next Take nothing more is tried,
// since each failure may take seconds.
func (m *Match) guard(change func() error) (err error) {
	scripted, ok := m.Game.(engine.Scripted)
	if !ok {
		return change()
	} else if m.fault != nil {
		return errFault
	}
	restoreGame, match, table := scripted.Checkpoint(), *m, *m.Table
	table.Seats, table.Timers, table.Entries = slices.Clone(table.Seats), slices.Clone(table.Timers), slices.Clone(table.Entries)
	match.state.Marks, match.state.Proposals, match.state.Missed = slices.Clone(m.state.Marks), slices.Clone(m.state.Proposals), maps.Clone(m.state.Missed)
	fault := engine.Catch(func() { err = change() })
	if fault == nil {
		return err
	}
	restoreGame()
	*m, *m.Table = match, table
	if m.grammar, m.fault = nil, fault; table.Phase.Serial > 0 && !table.Over && !m.Paused() {
		m.Pause()
	}
	return errFault
}

// Correct has a scripted game follow another script from now on.
func (m *Match) Correct(script engine.Script) error {
	scripted, ok := m.Game.(engine.Scripted)
	if !ok {
		return engine.Refuse("This game has no script.")
	}
	if err := scripted.Correct(m.Table, script); err != nil {
		return err
	}
	m.log(Event{Kind: Corrected, By: engine.Host, Text: script.File, Body: script.Source})
	m.knownLanguage, m.grammar, m.state.Proposals = nil, nil, nil
	return nil
}
