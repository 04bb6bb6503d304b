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
	Lover             string
	Neighborhoods     []channelView
	// FellowsChannel is what reaches the Fellows after tell, or "" if only their names do.
	FellowsChannel string
	Findings       []finding
	TeamChoices    []teamChoice
	// Powers are the abilities that can be used in this phase, and Resting the others.
	Powers, Resting []power
	// ActionsPerNight is 0 if there is no limit.
	ActionsPerNight int
	Others          []string

	ThreadOnly, AbstainOpen, SelfVotes, Whispers bool
	// Leaders have the most votes so far today, if ballots are open.
	Leaders []string
}

func (brief) Template() string { return "mafia/brief" }

// OnlyRecaps implements [engine.Recap].
func (brief) OnlyRecaps() {}

type channelView struct {
	Address string
	Others  []string
}

type power struct {
	abilityView
	// Left is the number of uses left, if they are limited.
	Left  int
	Spent bool
	// Among are those whom it can be used on now.
	Among []string
}

func (g *game) Brief(t *engine.Table, p engine.Player) engine.Content { return g.brief(t, p) }

func (g *game) brief(t *engine.Table, p engine.Player) brief {
	me, s := g.Players[p], &g.settings
	b := brief{
		Phase: t.Phase.Name, Number: g.Day, Name: t.Name(p), Out: me.Out,
		ID: g.id(t, p, me.Role), Clearance: g.clearance(p), HasClones: s.Setup.Clones > 0, Clones: me.Clones,
		Role: g.viewOf(g.role(p)), Side: string(me.Side), SideName: g.teamName(me.Side, me.Team), Converted: g.converted(p), Returned: me.Returned,
	}
	if b.Converted {
		b.Role.ShownAs = ""
	}
	if me.Out {
		return b
	}
	g.addCompany(t, p, &b)
	b.ThreadOnly, b.AbstainOpen, b.SelfVotes, b.Whispers = s.Votes == inThread, g.abstainOpen(), s.MissingVote == votesForSelf, s.Whispers
	b.ActionsPerNight = s.ActionsPerNight
	for i := range g.History {
		if a := &g.History[i]; a.By == p && a.Does.rule().learns {
			b.Findings = append(b.Findings, findingOf(t, a))
		}
	}
	for _, a := range g.abilities(p) {
		pw := power{abilityView: g.viewOfAbility(a), Left: g.usesLeft(p, a), Spent: g.spent(p, a)}
		if g.checkReady(p, a, t.Phase.When) != nil {
			b.Resting = append(b.Resting, pw)
			continue
		}
		pw.Among = t.Names(g.living(func(q engine.Player) bool { return g.reaches(p, a, q) && !g.repeats(p, a, t.Phase.When, q) }))
		b.Powers = append(b.Powers, pw)
	}
	if s.Ballots == openBallots && t.Phase.Name == day {
		leaders, _ := g.leaders(g.tally().ballots)
		b.Leaders = t.Names(leaders)
	}
	return b
}

func (g *game) addCompany(t *engine.Table, p engine.Player, b *brief) {
	b.Comrades, b.Fellows, b.TeamChoices = t.Names(g.comrades(p)), t.Names(g.fellows(p)), g.teamChoices(t, p)
	b.Others = t.Names(g.living(func(q engine.Player) bool { return q != p }))
	if other := g.loverOf(p); other != engine.Nobody {
		b.Lover = t.Name(other)
	}
	hoods := g.neighborhoods(p)
	for _, hood := range hoods {
		if len(hood.others) > 0 {
			b.Neighborhoods = append(b.Neighborhoods, channelView{hood.address, t.Names(hood.others)})
		}
	}
	if !g.isEnemy(p) && len(hoods) == 0 {
		b.FellowsChannel = teamChannel
	} else if g.role(p).has(mason) {
		b.FellowsChannel = masonsChannel
	}
}

// A roleCard heads a player's first letter.
type roleCard struct {
	Name           string
	Role           roleView
	Side, SideName string
	Comrades       []string
	// Words are the host's own.
	Words hostWords
}

func (roleCard) Template() string { return "mafia/card" }

func (g *game) dealCard(t *engine.Table, p engine.Player) {
	me := g.Players[p]
	tellFirst(t, roleCard{
		Name: t.Name(p), Role: g.viewOf(g.role(p)), Side: string(me.Side), SideName: g.teamName(me.Side, me.Team),
		Comrades: t.Names(g.comrades(p)), Words: wordsOf(g.role(p).Card),
	}, p)
}

// tellFirst is for what a player must find at the top of their letter.
func tellFirst(t *engine.Table, content engine.Content, p engine.Player) {
	t.Notify(engine.Notice{Content: content, To: []engine.Player{p}, First: true})
}
