package roster

import (
	"slices"
	"strings"
	"time"
)

const (
	maxWaiting = 50
	// applicantLife is how long a request to join waits to be confirmed.
	applicantLife = 3 * 24 * time.Hour
)

// Apply makes a place for someone who asks to join, unless too many have.
func (r *Roster) Apply(address string, now time.Time) (Person, bool) {
	r.s.Waiting = without(r.s.Waiting, func(p Person) bool { return p.Name == "" && now.Sub(p.Applied) > applicantLife })
	if len(r.s.Waiting) >= maxWaiting {
		return Person{}, false
	}
	p := r.newPerson("", address)
	p.Applied = now
	r.s.Waiting = append(r.s.Waiting, p)
	return p, true
}

// Admit puts someone who has asked to join on the waiting list, under a name.
func (r *Roster) Admit(id ID, name string) { r.find(id).Name = name }

// Add puts a newcomer on the waiting list.
func (r *Roster) Add(name, address string) ID {
	r.dropApplicant(address)
	p := r.newPerson(name, address)
	r.s.Waiting = append(r.s.Waiting, p)
	return p.ID
}

// dropApplicant forgets the unconfirmed request of someone whom the host has
// placed, so that their address is one person's.
func (r *Roster) dropApplicant(address string) {
	r.s.Waiting = without(r.s.Waiting, func(p Person) bool { return p.Name == "" && address != "" && strings.EqualFold(p.Address, address) })
}

// FillSeats moves people from the waiting list until so many seats are taken, and
// returns them. Whoever has been listed in games.yaml meanwhile waits no longer.
func (r *Roster) FillSeats(seats int) (seated []ID) {
	var waiting []Person
	for _, p := range r.s.Waiting {
		switch {
		case clash(r.s.Players, p.Name, p.Address) != nil:
		case p.Name != "" && len(r.s.Players) < seats:
			p.Joined = true
			r.s.Players, seated = append(r.s.Players, p), append(seated, p.ID)
		default:
			waiting = append(waiting, p)
		}
	}
	r.relist(&r.s.Waiting, waiting)
	return seated
}

// Leave takes someone off the waiting list, or off the table before the start.
func (r *Roster) Leave(id ID) {
	isThem := func(p Person) bool { return p.ID == id }
	r.relist(&r.s.Players, without(r.s.Players, isThem))
	r.relist(&r.s.Waiting, without(r.s.Waiting, isThem))
}

// Replace gives a player's seat to someone who waits.
func (r *Roster) Replace(old, next ID, at time.Time) {
	leaver, newcomer := r.find(old), *r.find(next)
	leaver.Replaced, leaver.LastSeat, newcomer.Salt = at, leaver.Seat, leaver.Salt
	players := slices.Clone(r.s.Players)
	players[leaver.Seat] = newcomer
	r.s.Waiting = without(r.s.Waiting, func(p Person) bool { return p.ID == next })
	r.relist(&r.s.Players, players)
}

// SetAddress makes someone's letters go to one address alone, and retires their key.
func (r *Roster) SetAddress(id ID, address string) {
	r.dropApplicant(address)
	r.find(id).Address, r.find(id).SharedWith = address, nil
	r.RenewKey(id)
}

// Holders returns all who have held a player's seat since the start, the player last.
func (r *Roster) Holders(p Person) (ids []ID) {
	for _, former := range r.s.Former {
		if !former.Replaced.IsZero() && former.LastSeat == p.Seat {
			ids = append(ids, former.ID)
		}
	}
	return append(ids, p.ID)
}
