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

type seatsTaken struct{ Teams []roster }

type phaseOpens struct {
	Round      int
	Inspection bool
	Pairs      pairs
}

type pairs struct {
	Teams []string
	Rows  [][2]string
}

func (g *game) pairs(t *engine.Table) pairs {
	table := pairs{Teams: slices.Clone(g.options.Teams)}
	for n := range teamSize {
		a, b := g.pair(n)
		table.Rows = append(table.Rows, [2]string{t.Name(a), t.Name(b)})
	}
	return table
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
