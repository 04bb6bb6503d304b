package mafia

import (
	"slices"
	"strconv"

	"umpire/engine"
)

// The host's verbs. Each has a name of two words, which no ability can have.
const (
	verbMurder       = "murder"
	verbSetRole      = "adjust role"
	verbSetSide      = "adjust side"
	verbSetTeam      = "adjust team"
	verbSetAlive     = "adjust alive"
	verbDoom         = "adjust dawn"
	verbSetUses      = "adjust uses"
	verbResult       = "adjust result"
	verbCard         = "adjust card"
	verbScene        = "adjust death"
	verbFlavour      = "write flavour"
	verbSetClearance = "adjust clearance"
	verbSetClones    = "adjust clones"
)

// mostUses bounds what a ruling can leave a player of one ability.
const mostUses = 99

// rulingVerbs take their examples from the roles and abilities that the reader may know of.
func (s *setup) rulingVerbs(roles []role, abilities []ability) []engine.Verb {
	ruling := func(name, help, example string, forms ...string) engine.Verb {
		return engine.Verb{Name: name, Help: help, Example: example, Forms: forms, Host: true, Life: engine.AtOnce}
	}
	long := func(name, help, example string, forms ...string) engine.Verb {
		verb := ruling(name, help, example, forms...)
		verb.Long = true
		return verb
	}
	verbs := []engine.Verb{
		ruling(verbSetRole, "Gives a player another role, with its side and all its uses.", "adjust Bob role "+string(roles[0].Code),
			"adjust {player} role [to] {role}"),
		ruling(verbSetSide, "Moves a player to the other side, as recruiting does.", "adjust Bob side enemy", "adjust {player} side [to] {side}"),
		ruling(verbSetAlive, "Brings a player back, or with no eliminates them.", "adjust Bob alive yes", "adjust {player} alive [to] {answer}"),
		ruling(verbDoom, "At night, has a player die with the night's other dead, whatever protects them.", "adjust Bob alive no at dawn",
			"adjust {player} alive [to] no at dawn"),
		long(verbResult, "Sends a player a private result, in your words up to the next blank line.", "adjust Bob result: Carol carries a gun",
			"adjust {player} result: {words:text}"),
		long(verbCard, "Sends a player a role card in your own words.", "adjust Bob card: You keep the lighthouse", "adjust {player} card: {words:text}"),
		long(verbScene, "Keeps a death scene, to be posted when that player goes out.", "adjust Bob death: The lamp is dark", "adjust {player} death: {words:text}"),
		long(verbFlavour, "Keeps your words for the post that ends this phase, in place of any that you sent before.", "flavour: Fog lay on the harbour",
			"flavour: {words:text}", "flavor: {words:text}"),
	}
	if len(abilities) > 0 {
		verbs = append(verbs, ruling(verbSetUses, "Sets how many uses of an ability a player has left, or with + or - moves that. It can grant one that their role lacks.",
			"adjust Bob uses "+abilities[0].Order+" +1", "adjust {player} uses [of] {ability} [to] {count:change}"))
	}
	if teams := namedTeams(roles); len(teams) > 0 {
		verbs = append(verbs, ruling(verbSetTeam, "Moves a player to an enemy team.", "adjust Bob team "+string(teams[0]), "adjust {player} team [to] {team}"))
	}
	if len(s.Clearances) > 0 {
		verbs = append(verbs, ruling(verbSetClearance, "Sets a player's clearance.", "adjust Bob clearance "+s.Clearances[0],
			"adjust {player} clearance [to] {level}"))
	}
	if s.Clones > 0 {
		verbs = append(verbs,
			ruling(verbSetClones, "Sets a player's spare clones, or with + or - moves them.", "adjust Bob clones +1", "adjust {player} clones [to] {count:change}"),
			ruling(verbMurder, "Records a death in role-play. The victim wakes in a spare clone, and the killer, if you name one, is punished.",
				"murder Bob by Carol", "murder {victim:player} [by {killer:player}]"))
	}
	return verbs
}

func namedTeams(roles []role) []team {
	return slices.DeleteFunc(teamsAmong(roles), func(name team) bool { return name == "" })
}

// checkRuling goes by what is public, since a blind host would learn from a refusal.
// A ruling that a secret makes pointless is accepted, and changes nothing.
func (g *game) checkRuling(t *engine.Table, m engine.Move) error {
	switch {
	case t.Over:
		return engine.Refuse("The game is over. To change the result, undo it first.")
	case m.Verb == verbFlavour:
		return nil
	case m.Verb == verbMurder:
		return g.checkMurder(t, m.Player("victim"), m.Player("killer"))
	}
	p := m.Player("player")
	switch subject := g.Players[p]; {
	case m.Verb == verbSetAlive && subject.Out == (m.Name("answer") == "no"):
		return engine.Refuse("That is already so for %s.", t.Name(p))
	case m.Verb != verbSetAlive && m.Verb != verbResult && subject.Out:
		return engine.Refuse("%s is out of the game. To bring them back, send “adjust %[1]s alive yes”.", t.Name(p))
	case m.Verb == verbDoom && t.Phase.Name != night:
		return engine.Refuse("That can be sent only at night. To eliminate them now, send “adjust %s alive no”.", t.Name(p))
	case m.Verb == verbSetUses && m.Adjust("count", 0) > mostUses:
		return engine.Refuse("A player can have at most %d uses.", mostUses)
	case m.Verb == verbSetClones:
		if clones := m.Adjust("count", int64(subject.Clones)); clones < 0 || clones > mostClones {
			return engine.Refuse("%s has %d spare clones, and can have from 0 to %d.", t.Name(p), subject.Clones, mostClones)
		}
	}
	return nil
}

func (g *game) rule(t *engine.Table, m engine.Move) {
	p, words := m.Player("player"), m.Name(slotWords)
	switch m.Verb {
	case verbMurder:
		g.murder(t, m.Player("victim"), m.Player("killer"))
	case verbSetAlive:
		if g.Players[p].Out {
			g.bringBack(t, p, true)
		} else {
			g.Remove(t, p)
		}
	case verbDoom:
		g.Doomed = append(without(g.Doomed, p), p)
	case verbFlavour:
		g.Flavour = words
	case verbScene:
		g.Players[p].Scene = words
	case verbResult, verbCard:
		tellFirst(t, fromHost{m.Verb == verbCard, wordsOf(words)}, p)
	case verbSetUses:
		g.adjustUses(t, p, m.Order)
	case verbSetClones:
		g.Players[p].Clones = int(m.Adjust("count", int64(g.Players[p].Clones)))
		t.Tell(ruling{"number of spare clones", strconv.Itoa(g.Players[p].Clones)}, p)
	case verbSetClearance:
		g.Players[p].Clearance = m.Number("level")
		t.Tell(ruling{"clearance", g.clearance(p)}, p)
	case verbSetSide:
		g.changeSide(t, p, side(m.Name("side")), g.teamFor(p))
	case verbSetTeam:
		g.changeSide(t, p, enemy, team(m.Name("team")))
	case verbSetRole:
		g.changeRole(t, p, &g.settings.Setup.Roles[m.Number("role")])
	}
}

// changesNothing tells the host why, which a blind one hears only at the end.
func changesNothing(t *engine.Table, why string) {
	t.Notify(engine.Notice{Content: idleRuling{why}, To: []engine.Player{engine.Host}, Apart: true})
}

func (g *game) adjustUses(t *engine.Table, p engine.Player, o engine.Order) {
	word := o.Name("ability")
	a, has := findAbility(g.abilities(p), word)
	switch {
	case has && a.Uses == 0:
		changesNothing(t, t.Name(p)+" can "+word+" without limit.")
		return
	case !has && o.Adjust("count", 0) <= 0:
		changesNothing(t, t.Name(p)+" has no use of "+word+" to lose.")
		return
	case !has:
		a, _ = findAbility(g.settings.Setup.abilities(), word)
		if !a.suits(g.Players[p].Side) {
			changesNothing(t, "Only an enemy can "+word+".")
			return
		}
		a.Uses = 1
		g.Players[p].Granted = append(g.Players[p].Granted, a)
		g.setUsesLeft(p, a, 0)
	}
	left := int(min(mostUses, max(0, o.Adjust("count", int64(g.usesLeft(p, a))))))
	g.setUsesLeft(p, a, left)
	t.Tell(ruling{"number of uses of " + word, strconv.Itoa(left)}, p)
	g.dropLapsed(t)
	t.Tell(g.Brief(t, p), p)
}

func (g *game) changeSide(t *engine.Table, p engine.Player, s side, name team) {
	if now := g.Players[p]; now.Side == s && (s != enemy || now.Team == name) {
		changesNothing(t, t.Name(p)+" is already on that side.")
		return
	}
	t.Tell(ruling{"side", string(s)}, p)
	g.recast(t, p, g.Players[p].Role, s, name)
}

func (g *game) changeRole(t *engine.Table, p engine.Player, r *role) {
	if holders := g.living(func(q engine.Player) bool { return q != p && g.Players[q].Role == r.Code }); r.has(linked) && len(holders) > 1 {
		changesNothing(t, string(r.Code)+" comes as a pair, and there already is one.")
		return
	}
	subject := &g.Players[p]
	subject.Used, subject.Granted, subject.VestsUsed = nil, nil, 0
	tellFirst(t, ruling{"role", r.Name}, p)
	if r.Card != "" {
		tellFirst(t, wordsOf(r.Card), p)
	}
	g.recast(t, p, r.Code, r.Side, r.Team)
}

// recast changes a role, side and team, and tells those that p leaves and joins.
func (g *game) recast(t *engine.Table, p engine.Player, c code, s side, name team) {
	before, comrades, fellows := g.Players[p], g.comrades(p), g.fellows(p)
	g.Players[p].Role, g.Players[p].Side, g.Players[p].Team = c, s, name
	tell := func(news engine.Content, to []engine.Player) {
		if len(to) > 0 {
			t.Tell(news, to...)
		}
	}
	if stays := before.Side == s && before.Team == name; !stays {
		if tell(teamChanged{Name: t.Name(p)}, comrades); s == enemy {
			g.introduce(t, p)
		}
	}
	if c != before.Role {
		tell(teamChanged{Name: t.Name(p)}, fellows)
		tell(teamChanged{Name: t.Name(p), Joined: true}, g.fellows(p))
	}
	if !g.finishIfOver(t) {
		g.dropLapsed(t)
		g.callOnMajority(t)
		t.Tell(g.Brief(t, p), p)
	}
}

type ruling struct{ Field, Value string }

func (ruling) Template() string { return "mafia/ruling" }

type idleRuling struct{ Why string }

func (idleRuling) Template() string { return "mafia/idle-ruling" }

// fromHost is a private result, or a role card, in the host's words.
type fromHost struct {
	Card  bool
	Words hostWords
}

func (fromHost) Template() string { return "mafia/from-host" }
