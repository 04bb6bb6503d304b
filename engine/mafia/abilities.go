package mafia

import (
	"slices"

	"umpire/engine"
)

// abilities returns what p can order. Whoever changes sides loses their role's own.
func (g *game) abilities(p engine.Player) []ability {
	var list []ability
	if g.isEnemy(p) {
		list = append(list, teamKill)
	}
	if !g.converted(p) {
		list = append(list, g.role(p).Abilities...)
	}
	return list
}

func findAbility(list []ability, word string) (ability, bool) {
	if i := slices.IndexFunc(list, func(a ability) bool { return a.Order == word }); i >= 0 {
		return list[i], true
	}
	return ability{}, false
}

func (g *game) spent(p engine.Player, a ability) bool {
	return a.Uses > 0 && g.Players[p].Used[a.Order] >= a.Uses
}

func (g *game) spend(a *action) {
	if a.ability.Uses == 0 {
		return
	}
	user := &g.Players[a.By]
	if user.Used == nil {
		user.Used = map[string]int{}
	}
	user.Used[a.Order]++
}

var timingWords = map[timing]string{nightly: "at night", oddNights: "on odd nights", evenNights: "on even nights", daily: "by day"}

// checkAbility goes only by the sender's own role, their team and who is out.
func (g *game) checkAbility(t *engine.Table, m engine.Move) error {
	a, has := findAbility(g.abilities(m.By), m.Verb)
	_, had := findAbility(g.role(m.By).Abilities, m.Verb)
	when := m.Ahead
	if when.IsZero() {
		when = t.Phase.When
	}
	switch {
	case !has && had:
		return engine.Refuse("You lost the power to %s when you changed sides.", m.Verb)
	case !has:
		return engine.Refuse("Your role cannot %s. Send “status” to see what you can do.", m.Verb)
	case g.spent(m.By, a) && a.Uses == 1:
		return engine.Refuse("You can %s only once in a game, and you already have.", m.Verb)
	case g.spent(m.By, a):
		return engine.Refuse("You can %s only %d times in a game, and you already have.", m.Verb, a.Uses)
	case !a.When.allows(when.Name, when.Number):
		return engine.Refuse("You can %s only %s.", m.Verb, timingWords[a.When])
	}
	return g.checkTarget(t, m, a)
}

func (g *game) checkTarget(t *engine.Table, m engine.Move, a ability) error {
	target := targetOf(m.Order, m.By)
	if target == m.By && a.Targets != anyone {
		return engine.Refuse("You cannot %s yourself. Name another player.", m.Verb)
	}
	if !m.Certain() {
		return nil
	}
	for _, named := range []engine.Player{target, m.Player("other")} {
		if named != engine.Nobody && g.Players[named].Out {
			return engine.Refuse("%s is out of the game. Name someone who is still in.", t.Name(named))
		}
	}
	if !g.reaches(m.By, a, target) {
		return engine.Refuse("%s is on your own side. Name someone outside it.", t.Name(target))
	}
	return nil
}

func (g *game) reaches(p engine.Player, a ability, target engine.Player) bool {
	return a.Targets == anyone || target != p && (a.Targets == others || !g.isEnemy(target))
}
