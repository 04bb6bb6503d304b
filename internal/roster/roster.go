// Package roster keeps a game's people. Each has one id for good, handles by which
// they are known (an address, a forum name), a key, and perhaps a seat. Those who
// leave stay on it, since letters and orders belong to a person and not to a seat.
// It knows nothing of rules or storage.
package roster

import (
	"crypto/rand"
	"iter"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"umpire/engine"
)

// A Roster is one game's people.
type Roster struct{ s stored }

type stored struct {
	// Secret is what keys and codes are made from.
	Secret secret `json:"secret"`
	// Site is where the accounts are.
	Site string `json:"site,omitempty"`
	// People is the last id that was given out.
	People  ID       `json:"people"`
	Players []Person `json:"players"`
	Hosts   []Person `json:"hosts"`
	// Waiting are those on the waiting list and those who have asked to join.
	Waiting []Person `json:"waiting,omitempty"`
	Former  []Person `json:"former,omitempty"`
}

// New returns an empty roster.
func New() *Roster { return &Roster{stored{Secret: []byte(rand.Text())}} }

// MarshalJSON implements [json.Marshaler].
func (r *Roster) MarshalJSON() ([]byte, error) { return json.Marshal(&r.s) }

// UnmarshalJSON implements [json.Unmarshaler].
func (r *Roster) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &r.s) }

// Players returns those with a seat, in its order.
func (r *Roster) Players() []Person { return slices.Clone(r.s.Players) }

// Player returns who holds a seat.
func (r *Roster) Player(seat engine.Player) Person { return r.s.Players[seat] }

// Hosts returns the hosts. There is always one, if only without an address.
func (r *Roster) Hosts() []Person { return slices.Clone(r.s.Hosts) }

// Waiting returns the waiting list, and those who have asked to join.
func (r *Roster) Waiting() []Person { return slices.Clone(r.s.Waiting) }

// Everyone returns all who have not left: the players, the hosts, and those who wait.
func (r *Roster) Everyone() []Person { return slices.Concat(r.s.Players, r.s.Hosts, r.s.Waiting) }

// All yields the players, those who wait, those who have left, and last the hosts.
func (r *Roster) All() iter.Seq[Person] {
	return func(yield func(Person) bool) {
		for _, list := range [...][]Person{r.s.Players, r.s.Waiting, r.s.Former, r.s.Hosts} {
			for _, p := range list {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// Former returns those who have left, in the order in which they did.
func (r *Roster) Former() []Person { return slices.Clone(r.s.Former) }

// AnyByPM reports whether any player has neither an address nor an account.
func (r *Roster) AnyByPM() bool {
	for i := range r.s.Players {
		if p := &r.s.Players[i]; p.Address == "" && (r.s.Site == "" || !p.MayHaveAccount()) {
			return true
		}
	}
	return false
}

// Get returns a person as they are now.
func (r *Roster) Get(id ID) Person {
	if id == 0 {
		return AtDesk()
	}
	return *r.find(id)
}

// find returns someone who is nobody for an unknown id, such as an applicant's that has lapsed.
func (r *Roster) find(id ID) *Person {
	for _, list := range [...][]Person{r.s.Players, r.s.Hosts, r.s.Waiting, r.s.Former} {
		for i := range list {
			if list[i].ID == id {
				return &list[i]
			}
		}
	}
	return &Person{ID: id, Seat: engine.Nobody}
}

// SetZone sets the zone in which someone is shown times.
func (r *Roster) SetZone(id ID, zone string) { r.find(id).Zone = zone }

// SetSalt sets the words that a player adds to the dice.
func (r *Roster) SetSalt(id ID, salt string) { r.find(id).Salt = salt }

// AddNickname gives a player another name, unless it is taken.
func (r *Roster) AddNickname(id ID, name string) error {
	if err := clash(slices.Concat(r.s.Players, r.s.Waiting), name, ""); err != nil {
		return err
	}
	p := r.find(id)
	p.Nicknames = append(slices.Clip(p.Nicknames), name)
	return nil
}

// Follow makes the hosts those with these addresses, and with accounts of these
// names. Someone must be told, if only by the outbox, so with neither there is one host without.
func (r *Roster) Follow(addresses []string, accounts ...string) {
	if len(addresses)+len(accounts) == 0 {
		addresses = []string{""}
	}
	var listed []Person
	for _, address := range addresses {
		listed = append(listed, r.known(without(r.s.Hosts, func(p Person) bool { return p.ForumName != "" }), HostName, address))
	}
	for _, name := range accounts {
		host := r.known(without(r.s.Hosts, func(p Person) bool { return !strings.EqualFold(p.ForumName, name) }), HostName, "")
		host.ForumName = name
		listed = append(listed, host)
	}
	r.relist(&r.s.Hosts, listed)
}

// FollowPlayers seats those whom games.yaml lists, and after them those who have
// joined. It is for a game that has not started.
func (r *Roster) FollowPlayers(listed []Person) {
	var players []Person
	for _, wanted := range listed {
		p := r.known(r.s.Players, wanted.Name, wanted.Address)
		if !strings.EqualFold(p.ForumName, wanted.ForumName) {
			p.Account, p.Unfound = "", false
		}
		p.ForumName, p.Aliases, p.SharedWith, p.Joined = wanted.ForumName, wanted.Aliases, wanted.SharedWith, false
		players = append(players, p)
	}
	for _, p := range r.s.Players {
		if p.Joined && clash(players, p.Name, p.Address) == nil {
			players = append(players, p)
		}
	}
	r.relist(&r.s.Players, players)
}

// known returns the person with this name and address, or a new one.
func (r *Roster) known(among []Person, name, address string) Person {
	for _, p := range among {
		if p.Name == name && strings.EqualFold(p.Address, address) {
			return p
		}
	}
	return r.newPerson(name, address)
}

func (r *Roster) newPerson(name, address string) Person {
	r.s.People++
	return Person{ID: r.s.People, Seat: engine.Nobody, Name: name, Address: address, Key: r.firstKey(name, address)}
}

// relist replaces a list. Whoever was on it and is now on none has left.
func (r *Roster) relist(list *[]Person, people []Person) {
	before := *list
	*list = people
	present := r.Everyone()
	for _, p := range before {
		if p.Name != "" && !slices.ContainsFunc(present, func(q Person) bool { return q.ID == p.ID }) {
			p.Seat = engine.Nobody
			r.s.Former = append(r.s.Former, p)
		}
	}
	for i := range r.s.Players {
		r.s.Players[i].Seat = engine.Player(i)
	}
	for i := range r.s.Hosts {
		r.s.Hosts[i].Seat = engine.Host
	}
}

func without(people []Person, gone func(Person) bool) []Person {
	return slices.DeleteFunc(slices.Clone(people), gone)
}

// Forget keeps only the players' and hosts' names, and returns the addresses that it has dropped.
func (r *Roster) Forget() (addresses []string) {
	for _, list := range [...][]Person{r.s.Players, r.s.Hosts, r.s.Waiting, r.s.Former} {
		for i, p := range list {
			addresses = append(addresses, p.Addresses()...)
			list[i] = Person{ID: p.ID, Seat: p.Seat, Name: p.Name, ForumName: p.ForumName, Aliases: p.Aliases, Nicknames: p.Nicknames}
		}
	}
	r.s.Waiting, r.s.Former, r.s.Secret = nil, nil, []byte(rand.Text())
	return addresses
}
