package roster

import (
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/spelling"
	"umpire/parser/names"
)

// A Table is who held each seat at some time.
type Table []Person

// TableAt returns the players as they were seated at a time, each with their seat of then.
func (r *Roster) TableAt(at time.Time) Table {
	table := Table(r.Players())
	for _, p := range slices.Backward(r.s.Former) {
		if at.Before(p.Replaced) {
			p.Seat = p.LastSeat
			table[p.Seat] = p
		}
	}
	return table
}

// ReplacedSince reports whether any seat has changed hands after a time.
func (r *Roster) ReplacedSince(at time.Time) bool {
	return slices.ContainsFunc(r.s.Former, func(p Person) bool { return at.Before(p.Replaced) })
}

// Seats returns the table as a game knows it.
func (t Table) Seats() []engine.Seat {
	seats := make([]engine.Seat, len(t))
	for i, p := range t {
		seats[i] = engine.Seat{Name: p.Name, Aliases: p.OtherNames()}
	}
	return seats
}

// OnForum finds a player by their forum name. It must be exact, letter case
// aside, since anyone can register a name that looks like another.
func (t Table) OnForum(name string) (Person, bool) {
	name = spelling.Fold(name)
	for _, p := range t {
		if own := spelling.Fold(p.OnForum()); own == name || "@"+own == name || slices.Contains(p.PostsAs, name) {
			return p, true
		}
	}
	return Person{}, false
}

// Called finds a player by a whole name, as a host may type it.
func (t Table) Called(name string) (Person, bool) {
	terms := make([]engine.Term, len(t))
	for i, p := range t {
		terms[i] = engine.Term{Name: p.Name, Aliases: p.OtherNames()}
	}
	if match := names.New(terms).Find(name, nil); len(match.Terms) == 1 && match.Rung <= names.Joined {
		return t[match.Terms[0]], true
	}
	return Person{}, false
}

// WithAddress finds the one player who has an address.
func (t Table) WithAddress(address string) (Person, bool) {
	if found := At(t, address); len(found) == 1 {
		return found[0], true
	}
	return Person{}, false
}

// At returns those with exactly this address, or else with it but for a +tag.
func At(people []Person, address string) []Person {
	var exact, loose []Person
	for _, p := range people {
		if p.hasExactly(address) {
			exact = append(exact, p)
		} else if p.WritesFrom(address) {
			loose = append(loose, p)
		}
	}
	if exact != nil {
		return exact
	}
	return loose
}

// clash says why someone of this name and address cannot join these people.
func clash(people []Person, name, address string) error {
	// An order may name a player with or without the @.
	bare := func(name string) string { return strings.TrimPrefix(spelling.Fold(name), "@") }
	for _, p := range people {
		if slices.ContainsFunc(append(p.OtherNames(), p.Name), func(taken string) bool { return bare(taken) == bare(name) }) {
			return engine.Refuse("The name %s is taken in this game. Choose another.", name)
		}
		if p.hasExactly(address) {
			return engine.Refuse("That address is already in this game.")
		}
	}
	return nil
}

// Clash says why someone of this name and address cannot join, if anyone but one person has either.
func (r *Roster) Clash(name, address string, except ID) error {
	return clash(without(slices.Concat(r.s.Players, r.s.Waiting), func(p Person) bool { return p.ID == except || p.Name == "" }), name, address)
}
