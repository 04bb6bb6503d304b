package gamestate

import (
	"fmt"

	"umpire/engine"
)

// script returns the one that a started game follows, or nil.
func (g *Game) script() *engine.Script {
	if g.Match == nil {
		return nil
	}
	scripted, ok := g.Match.Game.(engine.Scripted)
	if !ok {
		return nil
	}
	script := scripted.Script()
	return &script
}

// Follows reports whether the game has started, and follows a script.
func (g *Game) Follows(script *engine.Script) bool {
	own := g.script()
	return own != nil && script != nil && own.Source == script.Source
}

// ScriptWarning says how the script that the config names is not the game's, or is "".
func (g *Game) ScriptWarning() string {
	switch cfg := g.Config; {
	case g.Over():
	case cfg.ScriptErr != nil && g.Match == nil:
		return fmt.Sprintf("The game cannot start until its script is mended: %v", cfg.ScriptErr)
	case cfg.ScriptErr != nil:
		return fmt.Sprintf("The game goes on with its own copy of its script. The file cannot be used: %v", cfg.ScriptErr)
	case g.script() != nil && cfg.Rules.Script != nil && !g.Follows(cfg.Rules.Script):
		return fmt.Sprintf("%s differs from the copy that the game follows. To have the game follow it from now on, send “%s”.", cfg.Rules.Script.File, engine.VerbReload)
	}
	return ""
}
