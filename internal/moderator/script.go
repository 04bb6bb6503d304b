package moderator

import (
	"slices"

	"umpire/engine"
	"umpire/internal/journal"
	"umpire/internal/referee"
)

// This file has what a host does about a game's script, and is told of it.

func (c command) reloadScript() error {
	g := c.g
	script, err := g.Config.ReadScript()
	switch {
	case g.Over():
		return engine.Refuse("The game is over. To change the result, undo it first.")
	case err != nil:
		return engine.Refuse("The script cannot be used, so nothing was done: %v", err)
	case script == nil:
		return engine.Refuse("games.yaml no longer names a script for this game. Put its file after “rules:”.")
	case g.Follows(script):
		return engine.Refuse("The game already follows %s as it now is. Save your changes to that file, and send this again.", script.File)
	}
	err = g.undoable(journal.Step{Who: c.from.Name, Title: "the change of script"}, func() error { return g.Match.Correct(*script) })
	c.afterwards = append(c.afterwards, func() {
		if err == nil && g.Match.Paused() {
			c.remark("The game is still paused. To go on, send “resume”.")
		}
	})
	return err
}

// explainFault says what the hosts may know of a script's failure.
func explainFault(fault *engine.Fault, blind bool) string {
	if blind {
		return "The game's script has failed. The game is blind, and where it failed could tell you a secret; “umpire test” may find the mistake, " +
			"and after “unseal” the next failure is explained."
	}
	return "The game's script has failed: " + fault.Detail + "."
}

// takeFault journals a failure of the script, if there has been one, and returns it as a refusal for the hosts.
func (g *game) takeFault() error {
	if g.Match == nil || g.Match.Fault() == nil {
		return nil
	}
	why := explainFault(g.Match.Fault(), g.sight.Blind())
	g.record(journal.Step{Title: "a failure of the script"})
	return engine.Refusal(why + " Nothing was changed, and the game is paused.")
}

// announceFault follows a step in which the script failed.
func (g *game) announceFault(outcome referee.Outcome) {
	g.log.Info("a game's script failed", "game", g.Key)
	g.alerts.raiseOnce(explainFault(outcome.Fault, g.sight.Blind()) + " Nothing was changed, and the game is paused. Mend the script, then send “" +
		engine.VerbReload + "” and “resume”.")
	if slices.ContainsFunc(outcome.Events, func(e referee.Event) bool { return e.Kind == referee.Paused }) {
		g.publish(clockChange{Phase: g.PhaseTitle(), Ends: g.Match.Table.Ends(), Paused: true})
	}
}
