// Package games lists the games that umpire can run.
package games

import (
	"umpire/engine"
	"umpire/engine/conquest"
	"umpire/engine/contraband"
	"umpire/engine/mafia"
	"umpire/engine/republic"
)

// All returns every rule set. A new game needs one line here.
func All() []engine.Rules {
	return []engine.Rules{
		contraband.Rules(),
		mafia.Rules(),
		conquest.Rules(),
		republic.Rules(),
	}
}

// Named returns the rule set of a name.
func Named(name string) (engine.Rules, bool) {
	for _, rules := range All() {
		if rules.Name == name {
			return rules, true
		}
	}
	return engine.Rules{}, false
}
