package mafia

import (
	"slices"

	"umpire/internal/spelling"
)

// A setup is a kind of Mafia: its roles, its names and its voice.
type setup struct {
	Title           string   `json:"title"`
	Narrator        narrator `json:"narrator"`
	Sides           sides    `json:"sides"`
	Roles           []role   `json:"roles"`
	RecruitsShownAs code     `json:"recruits_shown_as,omitempty"`
	Clearances      []string `json:"clearances,omitempty"`
	Clones          int      `json:"clones,omitempty"`
}

type narrator string

const (
	plainNarrator    narrator = "plain"
	computerNarrator narrator = "computer"
)

type side string

const (
	ally    side = "ally"
	enemy   side = "enemy"
	neutral side = "neutral"
)

type sides struct {
	Ally  sideNames `json:"ally"`
	Enemy sideNames `json:"enemy"`
}

type sideNames struct {
	Name   string `json:"name"`
	Member string `json:"member"`
}

// A code is the short name of a role, as options and orders write it.
type code string

type role struct {
	Code      code      `json:"code"`
	Name      string    `json:"name"`
	Side      side      `json:"side"`
	Abilities []ability `json:"abilities,omitempty"`
	Traits    []trait   `json:"traits,omitempty"`
	ShownAs   code      `json:"shown_as,omitempty"`
	Wins      goal      `json:"wins,omitempty"`
}

func (r *role) has(t trait) bool { return slices.Contains(r.Traits, t) }

type trait string

const (
	bulletproof   trait = "bulletproof"
	strongman     trait = "strongman"
	readsAsAlly   trait = "reads_as_ally"
	readsAsEnemy  trait = "reads_as_enemy"
	scansPositive trait = "scans_positive"
	doubleVote    trait = "double_vote"
	mason         trait = "mason"
	linked        trait = "linked"
	returns       trait = "returns"
)

var traits = []trait{bulletproof, strongman, readsAsAlly, readsAsEnemy, scansPositive, doubleVote, mason, linked, returns}

// A goal is how a third party wins.
type goal string

const (
	winsAlone    goal = "alone"
	winsVotedOut goal = "voted_out"
)

type ability struct {
	Does effect `json:"does"`
	// Order is the word that players send.
	Order string `json:"order"`
	When  timing `json:"when"`
	// Uses is how often in a game it works, or 0 for no limit.
	Uses    int   `json:"uses,omitempty"`
	Targets reach `json:"targets"`
	Pierces bool  `json:"pierces,omitempty"`
	// Team marks the one kill that all enemies choose together.
	Team bool `json:"team,omitempty"`
}

var teamKill = ability{Does: kill, Order: "kill", When: nightly, Targets: outsiders, Team: true}

type effect string

const (
	block       effect = "block"
	jail        effect = "jail"
	redirect    effect = "redirect"
	protect     effect = "protect"
	guard       effect = "guard"
	inhibit     effect = "inhibit"
	investigate effect = "investigate"
	scan        effect = "scan"
	track       effect = "track"
	watch       effect = "watch"
	kill        effect = "kill"
	recruit     effect = "recruit"
)

// effects are in the order of resolution.
var effects = []effect{block, jail, redirect, protect, guard, inhibit, investigate, scan, track, watch, kill, recruit}

func (e effect) blocks() bool { return e == block || e == jail }

func (e effect) learns() bool { return e == investigate || e == scan || e == track || e == watch }

// crossesLink reports whether the effect passes from one of a linked pair to the other.
func (e effect) crossesLink() bool { return e == protect || e == guard || e == kill || e == recruit }

type timing string

const (
	nightly    timing = "night"
	oddNights  timing = "odd_nights"
	evenNights timing = "even_nights"
	daily      timing = "day"
	anyTime    timing = "any"
)

func (w timing) phases() []string {
	switch w {
	case daily:
		return []string{day}
	case anyTime:
		return []string{day, night}
	}
	return []string{night}
}

func (w timing) allows(phase string, number int) bool {
	odd := number%2 == 1
	return slices.Contains(w.phases(), phase) && (w != oddNights || odd) && (w != evenNights || !odd)
}

// A reach says on whom an ability can be used.
type reach string

const (
	others    reach = "others"
	anyone    reach = "anyone"
	outsiders reach = "outsiders"
)

// role returns the role of a code that is known to exist.
func (s *setup) role(c code) *role {
	return &s.Roles[slices.IndexFunc(s.Roles, func(r role) bool { return r.Code == c })]
}

// find returns the role that a host means by a code or a name, or nil.
func (s *setup) find(typed string) *role {
	typed = spelling.Fold(typed)
	i := slices.IndexFunc(s.Roles, func(r role) bool { return spelling.Fold(string(r.Code)) == typed })
	if i < 0 {
		i = slices.IndexFunc(s.Roles, func(r role) bool { return spelling.Fold(r.Name) == typed })
	}
	if i < 0 {
		return nil
	}
	return &s.Roles[i]
}
