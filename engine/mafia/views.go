package mafia

import (
	"cmp"
	"strings"
	"time"

	"umpire/engine"
)

type summary struct {
	Allies, Enemies string
	// Closed is set if players are told nothing of the roles. Mixes are those of a semi-open game.
	Closed bool
	Mixes  [][]roleCount
	Credit string
	// Teams are the names of the enemies' teams, if there can be several.
	Teams []string
	// Roles are those in the game if the mix is public, and otherwise those that could be.
	Roles                     []roleView
	DayTime, NightTime        time.Duration
	AbstainCloses             string
	SecretBallots, ThreadOnly bool
	SelfVotes, DiceTie        bool
	MajorityEndsDay, Whispers bool
	Clones                    int
	Clearances, HasLoner      bool
	// RecruitsShownAs is empty if recruits are published as what they were.
	RecruitsShownAs string

	// Reveal is role, side or none.
	Reveal                                string
	MajorityOnly, Nightless, OpensAtNight bool
	KillCarrier, DeadChat                 bool
	KillsCancel, BlockBeatsJail           bool
	ActionsPerNight                       int
	// Twilight and ProdAfter are 0 if there is no such thing. AlwaysTwilight is
	// false if there is one only on the days when a role could avenge.
	Twilight, ProdAfter time.Duration
	AlwaysTwilight      bool
}

type roleCount struct {
	Name  string
	Count int
}

func (summary) Template() string { return "mafia/rules" }

type roleView struct {
	Code, Name, Side string
	Count            int
	Abilities        []abilityView
	Traits           []string
	// About has a sentence for each trait but a return, and for vests and a backup.
	About []string
	// Team is set where the enemies have teams with names.
	Team          string
	Wins, ShownAs string
	ReturnsAfter  time.Duration
	ReturnSide    string
}

type abilityView struct {
	Order, Does, When, Targets string
	// Takes is what follows the order's word, as in " NAME to NAME", and Effect what it does.
	Takes, Effect                 string
	Uses, FromNight, UntilDay     int
	Pierces, Team, Weak, Carried  bool
	NotConsecutive, NotSameTarget bool
}

func (g *game) viewOfAbility(a ability) abilityView {
	rule := a.Does.rule()
	view := abilityView{
		Order: a.Order, Does: string(a.Does), When: string(a.When), Targets: string(a.Targets), Takes: " NAME", Effect: rule.help,
		Uses: a.Uses, FromNight: a.FromNight, UntilDay: a.UntilDay, Pierces: a.Pierces, Team: a.Team,
		Weak: !a.Sturdy, Carried: a.Team && g.settings.KillCarrier, NotConsecutive: a.NotConsecutive, NotSameTarget: a.NotSameTarget,
	}
	switch rule.aim {
	case atNobody:
		view.Takes = ""
	case fromOneToAnother, atTwo:
		view.Takes += " " + rule.joiner[0] + " NAME"
	case atOneWithWords:
		view.Takes, view.Effect = view.Takes+" ANY WORDS", strings.TrimRight(a.Text, ".")
	}
	return view
}

func (g *game) viewOf(r *role) roleView {
	view := roleView{
		Code: string(r.Code), Name: r.Name, Side: string(r.Side), Wins: string(r.Wins), ShownAs: string(r.ShownAs),
		ReturnsAfter: time.Duration(g.settings.ReturnsAfter), ReturnSide: string(g.settings.ReturnSide), About: g.settings.Setup.about(r),
	}
	if r.Team != "" {
		view.Team = g.teamName(enemy, r.Team)
	}
	for _, a := range r.Abilities {
		view.Abilities = append(view.Abilities, g.viewOfAbility(a))
	}
	for _, t := range r.Traits {
		view.Traits = append(view.Traits, string(t))
	}
	return view
}

func (g *game) sideName(s side) string {
	switch s {
	case ally:
		return g.settings.Setup.Sides.Ally.Name
	case enemy:
		return g.settings.Setup.Sides.Enemy.Name
	}
	return ""
}

func (g *game) summary() summary {
	s := &g.settings
	sum := summary{
		Allies: g.sideName(ally), Enemies: g.sideName(enemy),
		DayTime: time.Duration(s.DayTime), NightTime: time.Duration(s.NightTime), AbstainCloses: string(s.AbstainCloses),
		SecretBallots: s.Ballots == secretBallots, ThreadOnly: s.Votes == inThread,
		SelfVotes: s.MissingVote == votesForSelf, DiceTie: s.Tie == diceBreakTie,
		MajorityEndsDay: s.MajorityEndsDay, Whispers: s.Whispers,
		Clones: s.Setup.Clones, Clearances: len(s.Setup.Clearances) > 0,
		Closed: s.Known == closed, Reveal: string(s.Reveal), MajorityOnly: s.Eliminate == byMajority, Nightless: !s.Nights, OpensAtNight: s.OpensWith == night,
		KillCarrier: s.KillCarrier, DeadChat: s.DeadChat, ActionsPerNight: s.ActionsPerNight,
		Twilight: time.Duration(s.Twilight), AlwaysTwilight: s.Twilight > 0, ProdAfter: time.Duration(s.ProdAfter),
	}
	if !sum.Closed {
		g.addRoles(&sum)
	}
	return sum
}

// addRoles adds all that tells which roles there may be.
func (g *game) addRoles(sum *summary) {
	s, roles := &g.settings, g.publicRoles()
	sum.Credit, sum.RecruitsShownAs = s.Setup.Credit, string(s.Setup.RecruitsShownAs)
	sum.KillsCancel, sum.BlockBeatsJail = s.RivalKillsCancel, s.BlockBeatsJail
	for _, r := range roles {
		view := g.viewOf(&r)
		if s.mixIsPublic() {
			view.Count = count(g.mix(), r.Code)
		}
		sum.Roles, sum.HasLoner = append(sum.Roles, view), sum.HasLoner || r.Wins == winsAlone
		if r.does(avenge) {
			sum.Twilight = s.twilightTime()
		}
	}
	if teams := teamsAmong(roles); len(teams) > 1 {
		for _, name := range teams {
			sum.Teams = append(sum.Teams, g.teamName(enemy, name))
		}
	}
	for _, mix := range s.Listed {
		var counts []roleCount
		for _, r := range s.Setup.rolesIn(mix) {
			counts = append(counts, roleCount{r.Name, count(mix, r.Code)})
		}
		sum.Mixes = append(sum.Mixes, counts)
	}
}

func (g *game) Summary(*engine.Table) engine.Content { return g.summary() }

type standing struct {
	// Count is nil at night.
	Count   *voteCount
	Players []string
	Fallen  []reveal
}

func (standing) Template() string { return "mafia/standing" }

func (g *game) Standing(t *engine.Table) engine.Content {
	if t.Over {
		return g.finale(t)
	}
	s := standing{Players: g.badges(t)}
	if t.Phase.Name == day {
		count := g.runningCount(t)
		s.Count = &count
	}
	for p, player := range g.Players {
		if player.Out {
			s.Fallen = append(s.Fallen, g.revealOf(t, engine.Player(p)))
		}
	}
	return s
}

type secrets struct {
	Day       int                      `json:"day"`
	Players   map[string]playerSecrets `json:"players"`
	Results   []resultSecrets          `json:"results"`
	Sightings []sightingSecrets        `json:"sightings"`
}

type playerSecrets struct {
	Role       code   `json:"role"`
	Side       side   `json:"side"`
	Team       team   `json:"team,omitempty"`
	Alive      bool   `json:"alive"`
	Clearance  string `json:"clearance"`
	Clones     int    `json:"clones"`
	RevealedAs string `json:"revealed_as,omitempty"`
}

type resultSecrets struct {
	Night  int    `json:"night"`
	Player string `json:"player"`
	Target string `json:"target"`
	Result string `json:"result"`
}

type sightingSecrets struct {
	Night  int      `json:"night"`
	Player string   `json:"player"`
	Does   effect   `json:"does"`
	Target string   `json:"target"`
	Seen   []string `json:"seen"`
}

func (g *game) Secrets(t *engine.Table) any {
	s := secrets{Day: g.Day, Players: map[string]playerSecrets{}, Results: []resultSecrets{}, Sightings: []sightingSecrets{}}
	for p := range engine.Player(len(g.Players)) {
		player := g.Players[p]
		entry := playerSecrets{Role: player.Role, Side: player.Side, Alive: !player.Out, Clearance: g.clearance(p), Clones: player.Clones}
		if player.Out {
			entry.RevealedAs = cmp.Or(string(player.Exit.ShownAs), string(player.Exit.Side))
		}
		if player.Side == enemy {
			entry.Team = player.Team
		}
		s.Players[t.Name(p)] = entry
	}
	for _, a := range g.History {
		switch {
		case a.cancelled() || !a.Does.rule().learns:
		case a.result() != "":
			s.Results = append(s.Results, resultSecrets{a.When.Number, t.Name(a.By), t.Name(a.Target), a.result()})
		default:
			s.Sightings = append(s.Sightings, sightingSecrets{a.When.Number, t.Name(a.By), a.Does, t.Name(a.Target), t.Names(a.Seen)})
		}
	}
	return s
}
