package contraband

import (
	"slices"

	"umpire/engine"
)

// This file has the content of notices. Each type has a template of its name.

type opening struct {
	Teams   []roster
	Seating bool
	Rules   summary
	// Schedule is empty if the seats may yet change.
	Schedule []fixture
}

type roster struct {
	Name    string
	Players []seated
}

type seated struct{ Seat, Name string }

func (g *game) rosters(t *engine.Table) []roster {
	rosters := []roster{{Name: g.options.Teams[0]}, {Name: g.options.Teams[1]}}
	for seat, p := range g.Seats {
		rosters[teamOf(p)].Players = append(rosters[teamOf(p)].Players, seated{string(rune('A' + seat)), t.Name(p)})
	}
	return rosters
}

type seatsTaken struct {
	Teams    []roster
	Schedule []fixture
}

type phaseOpens struct {
	Round      int
	Inspection bool
	Pairs      pairs
}

type pairs struct {
	Teams []string
	Rows  [][2]string
}

func (g *game) pairs(t *engine.Table, round int) pairs {
	table := pairs{Teams: slices.Clone(g.options.Teams)}
	for n := range teamSize {
		a, b := g.pair(round, n)
		table.Rows = append(table.Rows, [2]string{t.Name(a), t.Name(b)})
	}
	return table
}

// A fixture is one set of pairs, with the two rounds in which they meet.
type fixture struct {
	First, Second int
	Pairs         pairs
}

func (g *game) schedule(t *engine.Table) []fixture {
	var schedule []fixture
	for round := 1; round <= len(facing); round++ {
		schedule = append(schedule, fixture{round, round + len(facing), g.pairs(t, round)})
	}
	return schedule
}

type attempt struct {
	Smuggler, Inspector     string
	Declared, Carried, Call yen
	Verdict                 verdict
}

type roundResults struct {
	Round    int
	Attempts []attempt
}

type ownResults struct {
	Round           int
	Run, Inspection attempt
}

type elected struct {
	Round       int
	You         bool
	Traitor     string
	Loan, Price yen
}

type missedPhase struct {
	Inspection    bool
	Missed, Limit int
	Penalty       yen
}

type lapsed struct{ Order, Why string }

type cardMoved struct{ Owner, From, To string }

type ruling struct{ Owner, Field, Value string }

type finalCount struct {
	Teams []teamCount
	// Winner is empty if both teams lose.
	Winner           string
	OnSwiss          bool
	Advance, Revival []string
	// Absent are the winning team's players who missed too much to advance, and
	// Promoted the losers who take their places.
	Absent, Promoted []string
}

type teamCount struct {
	Name                 string
	Players              []playerCount
	Swiss, Vaults, Total yen
	Treasons             int
}

type playerCount struct {
	Name         string
	Swiss, Vault yen
}

func (g *game) finalCount(t *engine.Table) finalCount {
	var count finalCount
	for tm := range team(2) {
		swiss, vaults := g.totals(tm)
		tally := teamCount{Name: g.options.Teams[tm], Swiss: swiss, Vaults: vaults, Total: swiss + vaults, Treasons: g.suffered(tm)}
		for _, p := range tm.members() {
			tally.Players = append(tally.Players, playerCount{t.Name(p), g.Accounts[p].Swiss, g.Accounts[p].Vault})
			if slices.Contains(t.Winners, p) {
				count.Advance = append(count.Advance, t.Name(p))
			} else {
				count.Revival = append(count.Revival, t.Name(p))
			}
		}
		count.Teams = append(count.Teams, tally)
	}
	if winner, decided := g.winningTeam(); decided {
		count.Winner, count.OnSwiss = g.options.Teams[winner], count.Teams[0].Total == count.Teams[1].Total
		advances := func(p engine.Player) bool { return slices.Contains(t.Winners, p) }
		count.Absent = t.Names(slices.DeleteFunc(winner.members(), advances))
		count.Promoted = t.Names(slices.DeleteFunc(slices.Clone(t.Winners), func(p engine.Player) bool { return teamOf(p) == winner }))
	}
	return count
}

func (opening) Template() string      { return "contraband/opening" }
func (seatsTaken) Template() string   { return "contraband/seats" }
func (phaseOpens) Template() string   { return "contraband/phase" }
func (roundResults) Template() string { return "contraband/results" }
func (ownResults) Template() string   { return "contraband/own-results" }
func (elected) Template() string      { return "contraband/elected" }
func (missedPhase) Template() string  { return "contraband/missed" }
func (lapsed) Template() string       { return "contraband/lapsed" }
func (cardMoved) Template() string    { return "contraband/card" }
func (ruling) Template() string       { return "contraband/ruling" }
func (finalCount) Template() string   { return "contraband/final" }
