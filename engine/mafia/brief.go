package mafia

import "umpire/engine"

// A brief is all that one player knows and can do.
type brief struct {
	Phase  string
	Number int
	Name   string
	Out    bool

	// ID, Clearance and Clones are for the set-ups that have them.
	ID, Clearance string
	HasClones     bool
	Clones        int

	Role      roleView
	Side      string
	SideName  string
	Converted bool
	Returned  bool

	Comrades, Fellows []string
	Findings          []finding
	TeamChoices       []teamChoice
	// Powers are the abilities that can be used in this phase, and Resting the others.
	Powers, Resting []power
	Others          []string

	ThreadOnly, AbstainOpen, SelfVotes, Whispers bool
	// Leaders have the most votes so far, if ballots are open.
	Leaders []string
}

func (brief) Template() string { return "mafia/brief" }

type power struct {
	abilityView
	// Left is the number of uses left, if they are limited.
	Left  int
	Spent bool
	Among []string
}

func (g *game) Brief(t *engine.Table, p engine.Player) engine.Content {
	me, s := g.Players[p], &g.settings
	b := brief{
		Phase: t.Phase.Name, Number: g.Day, Name: t.Name(p), Out: me.Out,
		ID: g.id(t, p, me.Role), Clearance: g.clearance(p), HasClones: s.Setup.Clones > 0, Clones: me.Clones,
		Role: g.viewOf(g.role(p)), Side: string(me.Side), SideName: g.sideName(me.Side), Converted: g.converted(p), Returned: me.Returned,
	}
	if b.Converted {
		b.Role.ShownAs = ""
	}
	if me.Out {
		return b
	}
	b.Comrades, b.Fellows, b.TeamChoices = t.Names(g.comrades(p)), t.Names(g.fellows(p)), g.teamChoices(t, p)
	b.Others = t.Names(without(g.living(everyone), p))
	b.ThreadOnly, b.AbstainOpen, b.SelfVotes, b.Whispers = s.Votes == inThread, g.abstainOpen(), s.MissingVote == votesForSelf, s.Whispers
	for _, a := range g.History {
		if a.By == p && a.Does.learns() {
			b.Findings = append(b.Findings, g.findingOf(t, a))
		}
	}
	for _, a := range g.abilities(p) {
		pw := power{abilityView: a.view(), Left: a.Uses - me.Used[a.Order], Spent: g.spent(p, a)}
		pw.Among = t.Names(g.living(func(q engine.Player) bool { return g.reaches(p, a, q) }))
		if !pw.Spent && a.When.allows(t.Phase.Name, g.Day) {
			b.Powers = append(b.Powers, pw)
		} else {
			b.Resting = append(b.Resting, pw)
		}
	}
	if s.Ballots == openBallots {
		leaders, _ := g.leaders(g.tally().ballots)
		b.Leaders = t.Names(leaders)
	}
	return b
}
