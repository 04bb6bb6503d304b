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
	if r := g.role(p); !g.converted(p) {
		if list = append(list, r.Abilities...); g.hasSteppedIn(p) {
			list = append(list, g.settings.Setup.role(r.BackupOf).Abilities...)
		}
	}
	for _, a := range g.Players[p].Granted {
		if _, has := findAbility(list, a.Order); !has {
			list = append(list, a)
		}
	}
	if !g.settings.Nights {
		list = slices.DeleteFunc(list, func(a ability) bool { return slices.Equal(a.When.phases(), []string{night}) })
	}
	return list
}

// hasSteppedIn reports whether p is a backup for a role of which a holder is out.
func (g *game) hasSteppedIn(p engine.Player) bool {
	of := g.role(p).BackupOf
	return of != "" && slices.ContainsFunc(g.Players, func(holder player) bool { return holder.Out && holder.Role == of })
}

func findAbility(list []ability, word string) (ability, bool) {
	if i := slices.IndexFunc(list, func(a ability) bool { return a.Order == word }); i >= 0 {
		return list[i], true
	}
	return ability{}, false
}

func (g *game) usesLeft(p engine.Player, a ability) int { return a.Uses - g.Players[p].Used[a.Order] }

func (g *game) spent(p engine.Player, a ability) bool { return a.Uses > 0 && g.usesLeft(p, a) <= 0 }

func (g *game) setUsesLeft(p engine.Player, a ability, left int) {
	user := &g.Players[p]
	if user.Used == nil {
		user.Used = map[string]int{}
	}
	user.Used[a.Order] = a.Uses - left
}

func (g *game) spend(a *action) {
	if a.ability.Uses > 0 {
		g.setUsesLeft(a.By, a.ability, g.usesLeft(a.By, a.ability)-1)
	}
}

var timingWords = map[timing]string{
	nightly: "at night", oddNights: "on odd nights", evenNights: "on even nights", daily: "by day", onVote: "on being voted out",
}

// lastNights returns whom p named with an ability on the night before this one, or Nobody.
func (g *game) lastNights(p engine.Player, a ability, now engine.When) (target, other engine.Player) {
	before := engine.When{Name: night, Number: now.Number - 1}
	for _, past := range g.History {
		if now.Name != night || past.When != before || past.By != p || past.Order != a.Order {
			continue
		}
		if a.Does.rule().aim == atTwo {
			return past.Named, past.Other
		}
		return past.Named, engine.Nobody
	}
	return engine.Nobody, engine.Nobody
}

// checkReady says why p cannot use an ability in a phase, whatever its target.
func (g *game) checkReady(p engine.Player, a ability, when engine.When) error {
	switch {
	case g.spent(p, a) && a.Uses == 1:
		return engine.Refuse("You can %s only once in a game, and you already have.", a.Order)
	case g.spent(p, a):
		return engine.Refuse("You can %s only %d times in a game, and you already have.", a.Order, a.Uses)
	case !a.When.allows(when.Name, when.Number), a.When == onVote && (g.Pause == nil || g.Pause.Condemned != p):
		return engine.Refuse("You can %s only %s.", a.Order, timingWords[a.When])
	case !a.inSeason(when.Name, when.Number) && a.UntilDay > 0 && when.Number >= a.UntilDay:
		return engine.Refuse("You could %s only up to day %d.", a.Order, a.UntilDay)
	case !a.inSeason(when.Name, when.Number):
		return engine.Refuse("You can %s only from night %d on.", a.Order, a.FromNight)
	}
	if a.NotConsecutive {
		if named, _ := g.lastNights(p, a, when); named != engine.Nobody {
			return engine.Refuse("You cannot %s two nights running.", a.Order)
		}
	}
	return nil
}

// checkAbility goes only by the sender's own role, their team and who is out.
func (g *game) checkAbility(t *engine.Table, m engine.Move) error {
	a, has := findAbility(g.abilities(m.By), m.Verb)
	_, had := findAbility(g.role(m.By).Abilities, m.Verb)
	when := m.Ahead
	if when.IsZero() {
		when = t.Phase.When
	}
	switch {
	case !has && had && g.converted(m.By):
		return engine.Refuse("You lost the power to %s when you changed sides.", m.Verb)
	case !has:
		return engine.Refuse("Your role cannot %s. Send “status” to see what you can do.", m.Verb)
	}
	if err := g.checkReady(m.By, a, when); err != nil || a.Does.rule().aim == atNobody {
		return err
	}
	if err := g.checkTarget(t, m, a, when, targetOf(m.Order, m.By)); err != nil {
		return err
	}
	return g.checkSecondName(t, m, a, when)
}

func (g *game) checkTarget(t *engine.Table, m engine.Move, a ability, when engine.When, target engine.Player) error {
	switch {
	case target == m.By && a.Targets != anyone:
		return engine.Refuse("You cannot %s yourself. Name another player.", m.Verb)
	case g.repeats(m.By, a, when, target):
		return engine.Refuse("You cannot %s %s two nights running. Name another player.", m.Verb, t.Name(target))
	case !m.Certain():
	case g.Players[target].Out:
		return refuseOut(t, target)
	case !g.reaches(m.By, a, target):
		return engine.Refuse("%s is on your own side. Name someone outside it.", t.Name(target))
	}
	return nil
}

func refuseOut(t *engine.Table, p engine.Player) error {
	return engine.Refuse("%s is out of the game. Name someone who is still in.", t.Name(p))
}

// checkSecondName is for where a redirect leads, the other of a swap, and a kill's carrier.
func (g *game) checkSecondName(t *engine.Table, m engine.Move, a ability, when engine.When) error {
	other, carrier := m.Player(slotOther), m.Player(slotCarrier)
	switch swaps := a.Does.rule().aim == atTwo; {
	case swaps && other == m.Player("player"):
		return engine.Refuse("That is the same player twice. Name two.")
	case swaps:
		return g.checkTarget(t, m, a, when, other)
	case carrier != engine.Nobody && !a.Team:
		return engine.Refuse("Only a team's kill can be made by someone else. Leave out “by %s”.", t.Name(carrier))
	case !m.Certain():
	case other != engine.Nobody && g.Players[other].Out:
		return refuseOut(t, other)
	case carrier != engine.Nobody && carrier != m.By && !slices.Contains(g.comrades(m.By), carrier):
		return engine.Refuse("%s is not a living member of your team. Name one who is, after “by”.", t.Name(carrier))
	}
	return nil
}

func (g *game) repeats(p engine.Player, a ability, when engine.When, target engine.Player) bool {
	if !a.NotSameTarget {
		return false
	}
	first, second := g.lastNights(p, a, when)
	return target == first || target == second
}

func (g *game) reaches(p engine.Player, a ability, target engine.Player) bool {
	return a.Targets == anyone || target != p && (a.Targets == others || !g.onOneTeam(p, target))
}

// checkLoad holds a player to actions_per_night. A kill that another is to carry is not theirs.
func (g *game) checkLoad(t *engine.Table, m engine.Move) error {
	limit := g.settings.ActionsPerNight
	if limit == 0 || !m.Certain() || t.Phase.Name != night || carrierOf(m.Order, m.By) != m.By {
		return nil
	}
	for _, e := range t.Entries {
		if e.By != m.By || e.Kind == m.Kind || e.Plan != nil || !e.Ahead.IsZero() || carrierOf(e.Order, e.By) != e.By {
			continue
		}
		if limit--; limit == 0 {
			return engine.Refuse("You have no action left tonight beside “%s”. To do this instead, send “cancel %s” on the line above it.", e.Text, e.Verb)
		}
	}
	return nil
}
