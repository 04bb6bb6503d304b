package mafia

import (
	"slices"

	"umpire/engine"
)

var protectRule = effectRule{
	does: protect, usual: "Doctor", step: covering, crossesLink: true,
	help: "shields a player tonight from one kill, and from recruiting",
	words: `protect, protection, prot, save, heal, doc, doctor, guard, bodyguard, shield, defend, defense, defence, cover, watch, keep * safe|alive,
		look after, stand guard, babysit, vest`,
	act: isInPlace,
}

var guardRule = effectRule{
	does: guard, usual: "Bodyguard", step: covering, crossesLink: true,
	help:  "has you die in a player's place if they are attacked tonight",
	words: "guard, bodyguard, protect, cover, shield",
	act:   isInPlace,
}

var killRule = effectRule{
	does: kill, usual: "Vigilante", step: killing, crossesLink: true,
	help: "eliminates a player as the phase ends",
	words: `kill, murder, hit, take * out|down, eliminate, terminate, whack, assassinate, execute, get rid of, bump * off, victim, dispose of, do away with,
		silence, off, ice, axe, stab, _ get * knife|axe|chop, _ die, _ has|need|got to go|die, _ must go|die, want * dead|gone`,
}

// settleKills lands all kills at once.
func (n *resolution) settleKills() {
	kills := n.all.live(kill)
	for _, p := range n.living(func(p engine.Player) bool { return len(kills.on(p)) > 0 }) {
		n.attack(p, n.withoutRivals(kills.on(p)))
	}
}

// withoutRivals fails the kills of teams that have picked the same player, where the options say so.
func (n *resolution) withoutRivals(kills actions) actions {
	if !n.settings.RivalKillsCancel || len(teamsOf(kills)) < 2 {
		return kills
	}
	for _, a := range kills.where(isTeamKill) {
		a.Outcome = failed
		n.explain(a, "fails, as another team picked %s too", a.Target)
	}
	return kills.where(func(a *action) bool { return !isTeamKill(a) })
}

// attack settles the kills on one player. A team's counts as one.
func (n *resolution) attack(p engine.Player, kills actions) {
	ordinary := kills.where(func(a *action) bool { return !n.pierces(a) })
	left := n.defend(p, len(teamsOf(ordinary))+len(ordinary.where(func(a *action) bool { return !isTeamKill(a) })))
	for _, a := range kills {
		switch a.Outcome = worked; {
		case n.pierces(a):
			n.explain(a, "hits %s, and no protection stops it", p)
		case left > 0:
			n.explain(a, "hits %s", p)
		default:
			a.Outcome = failed
			n.explain(a, "fails")
		}
	}
	if hits := kills.where(func(a *action) bool { return a.Outcome == worked }); len(hits) > 0 {
		n.falls = append(n.falls, fall{Player: p, Cause: killed, Teams: teamsOf(hits)})
	}
}

// defend returns how many of some ordinary kills get through to p.
func (n *resolution) defend(p engine.Player, kills int) int {
	if kills == 0 {
		return 0
	}
	if n.role(p).has(bulletproof) {
		n.explainFate(p, "is bulletproof")
		return 0
	}
	if jails := n.protectors(p, jail); len(jails) > 0 {
		n.explainFate(p, "is safe in %s's jail", jails.senders())
		return 0
	}
	if n.role(p).has(macho) {
		n.explainFate(p, "is macho, so nobody can protect them")
	}
	for _, a := range n.protectors(p, protect) {
		if kills > 0 {
			kills--
			n.explain(a, "stops one kill")
		}
	}
	for _, a := range n.protectors(p, guard) {
		if kills > 0 {
			kills, a.Outcome = kills-1, worked
			n.falls = append(n.falls, fall{Player: a.By, Cause: killed})
			n.explain(a, "takes one kill in %s's place", p)
		}
	}
	for ; kills > 0 && n.Players[p].VestsUsed < n.role(p).Vests; kills-- {
		n.Players[p].VestsUsed++
		n.explainFate(p, "uses up a vest")
	}
	return kills
}

func (n *resolution) protectors(p engine.Player, with ...effect) actions {
	if n.role(p).has(macho) {
		return nil
	}
	return n.all.live(with...).on(p)
}

// pierces reports whether no protection stops a kill. One strongman among those
// who carry out a team's is enough.
func (n *resolution) pierces(a *action) bool {
	return a.ability.Pierces || slices.ContainsFunc(n.all, func(b *action) bool {
		together := isTeamKill(a) && isTeamKill(b) && a.team == b.team && b.setOut()
		return (b == a || together) && n.role(b.By).has(strongman)
	})
}

func (n *resolution) isFalling(p engine.Player) bool {
	return slices.ContainsFunc(n.falls, func(f fall) bool { return f.Player == p })
}

func (n *resolution) settleDeaths() {
	for _, p := range n.Doomed {
		n.falls = append(n.falls, fall{Player: p, Cause: killed})
		n.explainFate(p, "is killed by your ruling")
	}
	n.Doomed = nil
	n.exposeHiders()
	n.toll = n.eliminate(n.t, n.falls)
	for _, p := range n.toll.players {
		if n.Players[p].Exit.Cause == heartbroken {
			n.explainFate(p, "is now out, with their lover")
		} else {
			n.explainFate(p, "is now out")
		}
	}
}
