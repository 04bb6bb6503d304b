package mafia

import (
	"slices"

	"umpire/engine"
)

// This file says what players may know of the set-up.

// mixIsPublic reports whether players are told how many there are of each role.
// A host who hands out the roles may want that kept from them.
func (s *fixed) mixIsPublic() bool {
	return s.Known == known && count(s.Assigned, "") == len(s.Assigned)
}

// publicRoles returns the roles that the public knows could be in the game.
func (g *game) publicRoles() []role {
	s := &g.settings
	switch {
	case s.Known == closed:
		return nil
	case s.mixIsPublic():
		return s.Setup.rolesIn(g.mix())
	case s.Listed != nil:
		return s.Setup.rolesIn(slices.Concat(s.Listed...))
	}
	return s.Setup.Roles
}

func (s *setup) rolesIn(mix []code) []role {
	return slices.DeleteFunc(slices.Clone(s.Roles), func(r role) bool { return !slices.Contains(mix, r.Code) })
}

// LanguageFor implements [engine.Concealer]. In a closed game a player has words
// for their own orders, their own role and those that have been published. Any other
// is as strange to umpire as one that no set-up has.
func (g *game) LanguageFor(p engine.Player) (engine.Language, bool) {
	if g.settings.Known != closed {
		return engine.Language{}, false
	}
	if p < 0 || int(p) >= len(g.Players) {
		return g.language([]role{{Code: "townie"}}, nil), true
	}
	roles := []role{*g.role(p)}
	for _, other := range g.Players {
		if other.Exit == nil || other.Exit.ShownAs == "" {
			continue
		}
		if shown := other.Exit.ShownAs; !slices.ContainsFunc(roles, func(r role) bool { return r.Code == shown }) {
			roles = append(roles, *g.settings.Setup.role(shown))
		}
	}
	return g.language(roles, slices.Concat(g.role(p).Abilities, g.abilities(p))), true
}
