package mafia

import (
	"time"

	"umpire/engine"
)

type summary struct {
	Allies, Enemies string
	// Roles are those in the game if the mix is public, and otherwise all of the set-up's.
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
}

func (summary) Template() string { return "mafia/rules" }

type roleView struct {
	Code, Name, Side string
	Count            int
	Abilities        []abilityView
	Traits           []string
	Wins, ShownAs    string
	ReturnsAfter     time.Duration
	ReturnSide       string
}

type abilityView struct {
	Order, Does, When, Targets string
	Uses                       int
	Pierces, Team              bool
}

func (a ability) view() abilityView {
	return abilityView{a.Order, string(a.Does), string(a.When), string(a.Targets), a.Uses, a.Pierces, a.Team}
}

func (g *game) viewOf(r *role) roleView {
	view := roleView{
		Code: string(r.Code), Name: r.Name, Side: string(r.Side), Wins: string(r.Wins), ShownAs: string(r.ShownAs),
		ReturnsAfter: time.Duration(g.settings.ReturnsAfter), ReturnSide: string(g.settings.ReturnSide),
	}
	for _, a := range r.Abilities {
		view.Abilities = append(view.Abilities, a.view())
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
		Clones: s.Setup.Clones, Clearances: len(s.Setup.Clearances) > 0, RecruitsShownAs: string(s.Setup.RecruitsShownAs),
	}
	for _, r := range s.Setup.Roles {
		view := g.viewOf(&r)
		if s.mixIsPublic() {
			if view.Count = count(s.Mix, r.Code); view.Count == 0 {
				continue
			}
		}
		sum.Roles = append(sum.Roles, view)
		sum.HasLoner = sum.HasLoner || r.Wins == winsAlone
	}
	return sum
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
	Alive      bool   `json:"alive"`
	Clearance  string `json:"clearance"`
	Clones     int    `json:"clones"`
	RevealedAs code   `json:"revealed_as,omitempty"`
}

type resultSecrets struct {
	Night  int     `json:"night"`
	Player string  `json:"player"`
	Target string  `json:"target"`
	Result outcome `json:"result"`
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
			entry.RevealedAs = player.Exit.ShownAs
		}
		s.Players[t.Name(p)] = entry
	}
	for _, a := range g.History {
		switch {
		case a.Outcome == blocked:
		case a.Does == investigate || a.Does == scan:
			s.Results = append(s.Results, resultSecrets{a.When.Number, t.Name(a.By), t.Name(a.Target), a.Outcome})
		case a.Does == track || a.Does == watch:
			s.Sightings = append(s.Sightings, sightingSecrets{a.When.Number, t.Name(a.By), a.Does, t.Name(a.Target), t.Names(a.Seen)})
		}
	}
	return s
}
