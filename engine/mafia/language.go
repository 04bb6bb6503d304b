package mafia

import (
	"slices"

	"umpire/engine"
)

const (
	kindVote = "vote"

	verbUnvote  = "unvote"
	verbAbstain = "abstain"

	verbMurder       = "murder"
	verbSetRole      = "adjust role"
	verbSetSide      = "adjust side"
	verbSetAlive     = "adjust alive"
	verbSetClearance = "adjust clearance"
	verbSetClones    = "adjust clones"

	oneself = "(myself|me|self)"
	noLynch = "(no lynch|no-lynch|nolynch|no elimination|no elim)"
)

// Language offers every order of the set-up to every player, whatever was dealt.
func (g *game) Language() engine.Language {
	s := &g.settings.Setup
	return engine.Language{
		Phases:     []engine.PhaseKind{{Name: day, Unit: day}, {Name: night, Unit: night, Words: []string{"tonight"}}},
		Verbs:      slices.Concat(g.hintedBallots(), s.abilityVerbs(), s.rulingVerbs()),
		Conditions: withHints(s.conditions(), conditionHints),
		Words:      s.words(),
		MarkedOnly: g.settings.MarkedVotes,
	}
}

var ballotVerbs = []engine.Verb{
	{
		Name: kindVote, Phases: []string{day}, Public: true, Example: "vote Bob",
		Help: "Votes to eliminate a player. A later vote replaces it.",
		Forms: []string{
			"(vote|lynch) [for|against|out|to eliminate|to lynch] {player}", "vote {player} out", "vote [for] " + oneself,
			"unvote [and|then] vote [for] {player}",
		},
	},
	{
		Name: verbUnvote, Kind: kindVote, Life: engine.Clearing, Phases: []string{day}, Public: true, Example: "unvote",
		Help:  "Takes your ballot back.",
		Forms: []string{"unvote", "unvote {player}"},
	},
	{
		Name: verbAbstain, Kind: kindVote, Phases: []string{day}, Public: true, Example: "abstain",
		Help: "Votes to eliminate nobody, while abstaining is open.",
		Forms: []string{
			"abstain", noLynch, "vote [for] " + noLynch, "vote [for|to] (abstain|nobody|no one|no-one|none)",
		},
	},
}

var effectHelp = map[effect]string{
	block:       "makes all that a player does tonight fail.",
	jail:        "blocks a player tonight, and keeps them from harm.",
	redirect:    "turns what the first player does tonight on the second.",
	protect:     "shields a player tonight from one kill, and from recruiting.",
	guard:       "has you die in a player's place if they are attacked tonight.",
	inhibit:     "makes a player read as an ally tonight.",
	investigate: "learns whether a player is an ally or an enemy.",
	scan:        "learns whether a player's role scans positive.",
	track:       "learns whom a player visits tonight.",
	watch:       "learns who visits a player tonight.",
	kill:        "eliminates a player as the phase ends.",
	recruit:     "brings a player over to your side.",
}

// abilityVerbs has one verb for each word, however many roles share it.
func (s *setup) abilityVerbs() []engine.Verb {
	abilities := []ability{teamKill}
	for _, r := range s.Roles {
		abilities = append(abilities, r.Abilities...)
	}
	var verbs []engine.Verb
	for _, a := range abilities {
		i := slices.IndexFunc(verbs, func(v engine.Verb) bool { return v.Name == a.Order })
		if i < 0 {
			i, verbs = len(verbs), append(verbs, a.verb())
		}
		verbs[i].Phases = slices.Compact(slices.Sorted(slices.Values(append(a.When.phases(), verbs[i].Phases...))))
	}
	return verbs
}

func (a ability) verb() engine.Verb {
	v := engine.Verb{
		Name: a.Order, Example: a.Order + " Bob", Help: "If your role allows, " + effectHelp[a.Does], Hints: a.hints(),
		Forms: []string{a.Order + " {player} [tonight]", a.Order + " " + oneself + " [tonight]"},
	}
	if a.Team {
		v.Help = "If you are an enemy, names your choice for the team's kill. The most-named player is taken."
	}
	if a.Does == redirect {
		v.Example, v.Forms = a.Order+" Bob to Carol", []string{a.Order + " {player} (to|onto|at) {other:player} [tonight]"}
	}
	return v
}

func (s *setup) rulingVerbs() []engine.Verb {
	ruling := func(name, help, example string, forms ...string) engine.Verb {
		return engine.Verb{Name: name, Help: help, Example: example, Forms: forms, Host: true, Life: engine.AtOnce}
	}
	verbs := []engine.Verb{
		ruling(verbSetRole, "Gives a player another role, with its side and all its uses.", "adjust Bob role "+string(s.Roles[0].Code),
			"adjust {player} role [to] {role}"),
		ruling(verbSetSide, "Moves a player to the other side, as recruiting does.", "adjust Bob side enemy", "adjust {player} side [to] {side}"),
		ruling(verbSetAlive, "Brings a player back, or with no eliminates them.", "adjust Bob alive yes", "adjust {player} alive [to] {answer}"),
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

func (s *setup) words() map[string]engine.Vocabulary {
	roles, levels := engine.Vocabulary{Noun: "role"}, engine.Vocabulary{Noun: "clearance"}
	for _, r := range s.Roles {
		roles.Terms = append(roles.Terms, engine.Term{Name: string(r.Code), Aliases: []string{r.Name}})
	}
	for _, level := range s.Clearances {
		levels.Terms = append(levels.Terms, engine.Term{Name: level})
	}
	return map[string]engine.Vocabulary{
		"role": roles, "level": levels,
		"side": {Noun: "side", Terms: []engine.Term{
			{Name: string(ally), Aliases: []string{s.Sides.Ally.Name, s.Sides.Ally.Member}},
			{Name: string(enemy), Aliases: []string{s.Sides.Enemy.Name, s.Sides.Enemy.Member}},
		}},
		"answer": {Noun: "answer", Terms: []engine.Term{{Name: "yes", Aliases: []string{"true"}}, {Name: "no", Aliases: []string{"false"}}}},
	}
}
