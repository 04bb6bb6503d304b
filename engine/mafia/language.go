package mafia

import (
	"slices"
	"strings"

	"umpire/engine"
)

const (
	kindVote = "vote"

	verbUnvote  = "unvote"
	verbAbstain = "abstain"

	slotOther   = "other"
	slotCarrier = "carrier"
	slotWords   = "words"

	oneself = "(myself|me|self)"
	noLynch = "(no lynch|no-lynch|nolynch|no elimination|no elim)"
)

// Language has every order of the set-up, whatever was dealt.
func (g *game) Language() engine.Language {
	s := &g.settings
	language := g.language(s.Setup.Roles, s.Setup.abilities())
	if s.Known != closed {
		return language
	}
	// Otherwise the refusal of a shot out of its phase would tell whether another role has one by day.
	for i, verb := range language.Verbs {
		if a, _ := findAbility(append(s.Setup.abilities(), teamKill), verb.Name); a.Does == kill {
			language.Verbs[i].Phases = anyTime.phases()
		}
	}
	return language
}

// language has words for some roles and abilities, and for the team's kill.
func (g *game) language(roles []role, abilities []ability) engine.Language {
	s := &g.settings
	phases := []engine.PhaseKind{{Name: day, Unit: day}, {Name: twilight}}
	if s.Nights {
		phases = append(phases, engine.PhaseKind{Name: night, Unit: night, Words: []string{"tonight"}})
	}
	return engine.Language{
		Phases:     phases,
		Verbs:      slices.Concat(g.hintedBallots(), s.abilityVerbs(abilities), s.Setup.rulingVerbs(roles, abilities)),
		Conditions: withHints(conditions(roles[0].Code), conditionHints),
		Words:      s.Setup.words(roles, abilities),
		Channels:   s.channelNames(),
		MarkedOnly: s.MarkedVotes,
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

// abilityVerbs has one verb for each word, however many roles share it.
func (s *fixed) abilityVerbs(abilities []ability) []engine.Verb {
	var verbs []engine.Verb
	if s.Nights {
		verbs = append(verbs, teamKillVerb(s.KillCarrier))
	}
	for _, a := range abilities {
		i := slices.IndexFunc(verbs, func(v engine.Verb) bool { return v.Name == a.Order })
		if i < 0 {
			i, verbs = len(verbs), append(verbs, a.verb())
		}
		verbs[i].Phases = slices.Compact(slices.Sorted(slices.Values(append(a.When.phases(), verbs[i].Phases...))))
	}
	return verbs
}

func teamKillVerb(carried bool) engine.Verb {
	v := teamKill.verb()
	v.Phases, v.Help = teamKill.When.phases(), "If you are an enemy, names your choice for the team's kill. The most-named player is taken."
	if carried {
		v.Help += " You make the kill yourself, unless you add “by” and a teammate."
		v.Forms = append(v.Forms, "kill {player} by {carrier:player} [tonight]", "kill {player} by "+oneself+" [tonight]",
			"kill {player} [and] {carrier:player} (does|carries|performs|will do|will carry|will perform) [it|the kill] [out]")
		v.Hints.Leads = map[string][]string{slotCarrier: phrases("use, using, with, via, send")}
	}
	return v
}

func (a ability) verb() engine.Verb {
	rule := a.Does.rule()
	v := engine.Verb{Name: a.Order, Example: a.Order + " Bob", Help: "If your role allows, " + rule.help + ".", Hints: a.hints()}
	switch rule.aim {
	case atOne:
		v.Forms = []string{a.Order + " {player} [tonight]", a.Order + " " + oneself + " [tonight]"}
	case atNobody:
		v.Example, v.Forms = a.Order, []string{a.Order + " [tonight]"}
	case fromOneToAnother, atTwo:
		v.Example += " " + rule.joiner[0] + " Carol"
		v.Forms = []string{a.Order + " {player} (" + strings.Join(rule.joiner, "|") + ") {other:player} [tonight]"}
	case atOneWithWords:
		v.Forms = []string{a.Order + " {player} [tonight]", a.Order + " " + oneself + " [tonight]", a.Order + " {player} {words:text}"}
	}
	return v
}

func (s *setup) words(roles []role, abilities []ability) map[string]engine.Vocabulary {
	codes, levels := engine.Vocabulary{Noun: "role"}, engine.Vocabulary{Noun: "clearance"}
	orders, teams := engine.Vocabulary{Noun: "ability"}, engine.Vocabulary{Noun: "team"}
	for _, r := range roles {
		codes.Terms = append(codes.Terms, engine.Term{Name: string(r.Code), Aliases: []string{r.Name}})
	}
	for _, level := range s.Clearances {
		levels.Terms = append(levels.Terms, engine.Term{Name: level})
	}
	for _, a := range abilities {
		if !slices.ContainsFunc(orders.Terms, func(term engine.Term) bool { return term.Name == a.Order }) {
			orders.Terms = append(orders.Terms, engine.Term{Name: a.Order})
		}
	}
	for _, name := range namedTeams(roles) {
		teams.Terms = append(teams.Terms, engine.Term{Name: string(name)})
	}
	return map[string]engine.Vocabulary{
		"role": codes, "level": levels, "ability": orders, "team": teams,
		"side": {Noun: "side", Terms: []engine.Term{
			{Name: string(ally), Aliases: []string{s.Sides.Ally.Name, s.Sides.Ally.Member}},
			{Name: string(enemy), Aliases: []string{s.Sides.Enemy.Name, s.Sides.Enemy.Member}},
		}},
		"answer": {Noun: "answer", Terms: []engine.Term{{Name: "yes", Aliases: []string{"true"}}, {Name: "no", Aliases: []string{"false"}}}},
	}
}
