package mafia

import (
	"fmt"
	"slices"

	"umpire/engine"
)

// chooseTeamKill leaves standing only the choices of the most-named target.
func (g *game) chooseTeamKill(t *engine.Table, all actions) {
	choices := slices.DeleteFunc(all.live(kill), func(a *action) bool { return !a.ability.Team })
	if len(choices) == 0 {
		return
	}
	counts := make([]int, len(g.Players))
	for _, a := range choices {
		counts[a.Target]++
	}
	top, _ := mostNamed(counts)
	taken := engine.Pick(&t.Dice, fmt.Sprintf("night %d kill", g.Day), top)
	for _, a := range choices {
		if a.Target != taken {
			a.Outcome = outvoted
		}
	}
}

// resolveKills returns who dies. All kills land at once.
func (g *game) resolveKills(all actions) []fall {
	var falls []fall
	kills := all.live(kill)
	for _, p := range g.living(func(p engine.Player) bool { return len(kills.on(p)) > 0 }) {
		plain, pierced := g.attacks(kills.on(p))
		if g.role(p).has(bulletproof) || len(all.live(jail).on(p)) > 0 {
			plain = 0
		}
		plain -= len(all.live(protect).on(p))
		for _, bodyguard := range all.live(guard).on(p) {
			if plain > 0 {
				plain, bodyguard.Outcome = plain-1, worked
				falls = append(falls, fall{bodyguard.By, killed})
			}
		}
		result := failed
		if plain > 0 || pierced {
			result, falls = worked, append(falls, fall{p, killed})
		}
		for _, a := range kills.on(p) {
			if a.Outcome = result; plain <= 0 && !g.piercing(a, kills) {
				a.Outcome = failed
			}
		}
	}
	return falls
}

// attacks counts the kills on one player that can be stopped, with the team's
// as one, and reports whether there is any that cannot.
func (g *game) attacks(kills actions) (plain int, pierced bool) {
	teamCounted := false
	for _, a := range kills {
		switch {
		case g.piercing(a, kills):
			pierced = true
		case !a.ability.Team || !teamCounted:
			plain++
			teamCounted = teamCounted || a.ability.Team
		}
	}
	return plain, pierced
}

// piercing reports whether nothing can stop a kill. One strongman among those
// who carry out the team's is enough.
func (g *game) piercing(a *action, kills actions) bool {
	return a.ability.Pierces || slices.ContainsFunc(kills, func(b *action) bool {
		return (b == a || b.ability.Team && a.ability.Team) && g.role(b.By).has(strongman)
	})
}
