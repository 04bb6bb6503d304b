// Package games lists the games that umpire can run.
package games

import (
	"umpire/engine"
	"umpire/engine/conquest"
	"umpire/engine/contraband"
	"umpire/engine/mafia"
	"umpire/engine/republic"
	"umpire/engine/script"
	"umpire/engine/sealed"
)

// Full returns the games that have an engine of their own. A new one needs one line here.
func Full() []engine.Rules {
	return []engine.Rules{
		contraband.Rules(),
		mafia.Rules(),
		conquest.Rules(),
		republic.Rules(),
	}
}

// All returns every rule set that has a name.
func All() []engine.Rules { return append(append(Full(), sealed.Rules()), script.Library()...) }

// Named returns the rule set of a name.
func Named(name string) (engine.Rules, bool) {
	for _, rules := range All() {
		if rules.Name == name {
			return rules, true
		}
	}
	return engine.Rules{}, false
}
