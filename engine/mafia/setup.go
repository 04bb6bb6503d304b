package mafia

import (
	"slices"

	"umpire/internal/spelling"
)

// A setup is a kind of Mafia: its roles, its names and its voice.
type setup struct {
	Title string `json:"title"`
	// Credit says whose design it is.
	Credit          string   `json:"credit,omitempty"`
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
	Vests     int       `json:"vests,omitempty"`
	BackupOf  code      `json:"backup_of,omitempty"`
	Team      team      `json:"team,omitempty"`
	// Card and Death are the host's words for the role's first letter and for its reveal.
	Card  string `json:"card,omitempty"`
	Death string `json:"death,omitempty"`
}

func (r *role) does(e effect) bool {
	return slices.ContainsFunc(r.Abilities, func(a ability) bool { return a.Does == e })
}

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
	// FromNight and UntilDay are 0 if there is no such bound.
	FromNight      int  `json:"from_night,omitempty"`
	UntilDay       int  `json:"until_day,omitempty"`
	NotConsecutive bool `json:"not_consecutive,omitempty"`
	NotSameTarget  bool `json:"not_same_target,omitempty"`
	// Sturdy marks a hider who survives hiding behind an enemy.
	Sturdy bool `json:"sturdy,omitempty"`
	// Text says what a manual ability does.
	Text string `json:"text,omitempty"`
}

// inSeason reports whether a phase is within the ability's bounds. A day comes before the night of its number.
func (a ability) inSeason(phase string, number int) bool {
	begun := number > a.FromNight || number == a.FromNight && phase == night
	return begun && (a.UntilDay == 0 || number < a.UntilDay || number == a.UntilDay && phase != night)
}

// suits reports whether someone of a side can have the ability.
func (a ability) suits(s side) bool { return s == enemy || a.Does != recruit && a.Targets != outsiders }

var teamKill = ability{Does: kill, Order: "kill", When: nightly, Targets: outsiders, Team: true}

type timing string

const (
	nightly    timing = "night"
	oddNights  timing = "odd_nights"
	evenNights timing = "even_nights"
	daily      timing = "day"
	anyTime    timing = "any"
	onVote     timing = "voted_out"
)

func (w timing) phases() []string {
	switch w {
	case daily:
		return []string{day}
	case onVote:
		return []string{twilight}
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
	i := 0
	for s.Roles[i].Code != c {
		i++
	}
	return &s.Roles[i]
}

// abilities returns those of all the roles.
func (s *setup) abilities() (all []ability) {
	for _, r := range s.Roles {
		all = append(all, r.Abilities...)
	}
	return all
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
