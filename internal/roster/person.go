package roster

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/mailaddr"
)

// An ID is one person's for good, whichever seat or address they have.
type ID int

// A Person is a player, a host, someone who wants to play, or someone who has left.
// It is a copy: changes go through the [Roster].
type Person struct {
	ID ID `json:"id"`
	// Seat is engine.Host for a host, and engine.Nobody for anyone else without one.
	Seat engine.Player `json:"seat"`
	// Name is "" for someone who has asked to join and not confirmed it.
	Name      string   `json:"name,omitempty"`
	Address   string   `json:"address,omitempty"`
	ForumName string   `json:"forum_name,omitempty"`
	Aliases   []string `json:"aliases,omitempty"`
	// Account is their id at the game's venue, once their forum name has been found
	// there. Unfound is set if it was looked for in vain.
	Account string `json:"account,omitempty"`
	Unfound bool   `json:"unfound,omitempty"`
	// SharedWith are the addresses of others who play the seat with them. All have the one key.
	SharedWith []string `json:"shared_with,omitempty"`
	// Nicknames are the aliases that a host has given by command, not in games.yaml.
	Nicknames []string `json:"nicknames,omitempty"`
	// PostsAs are further names on the forum, folded, that a host has said are theirs.
	PostsAs []string `json:"posts_as,omitempty"`
	Key     string   `json:"key,omitempty"`
	Zone    string   `json:"zone,omitempty"`
	Salt    string   `json:"salt,omitempty"`
	// Joined marks a player who signed up, and so is not in games.yaml.
	Joined bool `json:"joined,omitempty"`
	// Applied is when they asked to join.
	Applied time.Time `json:"applied,omitzero"`
	// Replaced is when their seat went to someone else, and LastSeat is that seat.
	Replaced time.Time     `json:"replaced,omitzero"`
	LastSeat engine.Player `json:"last_seat,omitempty"`
}

// HostName is what every host is called.
const HostName = "host"

// AtDesk is whichever host is at the desk or the command line. No letter is for them.
func AtDesk() Person { return Person{Name: HostName, Seat: engine.Host} }

// IsHost reports whether p is one of the hosts.
func (p Person) IsHost() bool { return p.Seat == engine.Host }

// IsSeated reports whether p has a seat, in the game or out of it.
func (p Person) IsSeated() bool { return p.Seat >= 0 }

// MayHaveAccount reports whether p can be written to at a venue, as far as is known.
func (p Person) MayHaveAccount() bool { return p.ForumName != "" && !p.Unfound }

// Addresses returns all that p's letters go to.
func (p Person) Addresses() []string {
	if p.Address == "" {
		return nil
	}
	return append([]string{p.Address}, p.SharedWith...)
}

// WritesFrom reports whether an address is one of p's, a +tag aside.
func (p Person) WritesFrom(address string) bool {
	return mailaddr.Same(p.Address, address) || slices.ContainsFunc(p.SharedWith, func(own string) bool { return mailaddr.Same(own, address) })
}

func (p Person) hasExactly(address string) bool {
	return slices.ContainsFunc(p.Addresses(), func(own string) bool { return strings.EqualFold(own, address) })
}

// OnForum returns the name under which p posts.
func (p Person) OnForum() string { return cmp.Or(p.ForumName, p.Name) }

// OtherNames returns all that p may be called besides their name.
func (p Person) OtherNames() []string {
	if p.ForumName == "" {
		return slices.Concat(p.Aliases, p.Nicknames)
	}
	return slices.Concat(p.Aliases, p.Nicknames, []string{p.ForumName})
}

// Names returns the names of those who have one.
func Names(people []Person) []string {
	var names []string
	for _, p := range people {
		if p.Name != "" {
			names = append(names, p.Name)
		}
	}
	return names
}
