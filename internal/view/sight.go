package view

import (
	"errors"

	"umpire/engine"
	"umpire/internal/delivery"
	"umpire/internal/gamestate"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/spelling"
)

// ErrSealed means that the host is blind, and must break the seal to see this.
var ErrSealed = errors.New("this game is blind, so its secrets are sealed until the end; to break the seal, which is announced, use --secrets or send “unseal”")

// A Sight is what the hosts of a game may see, as the game stands. The zero
// Sight sees nothing.
type Sight struct{ game *gamestate.Game }

// SightOf returns the sight of a game's hosts.
func SightOf(g *gamestate.Game) Sight { return Sight{g} }

func isSealed(s gamestate.State, inPlay bool) bool { return inPlay && s.WasBlind && !s.Unsealed }

// Blind reports whether the hosts are to be kept from the players' secrets.
func (s Sight) Blind() bool { return s.game == nil || isSealed(s.game.State, s.game.Playing()) }

// BlindToRehearsals reports whether a rehearsal could show the hosts a secret.
// The roles follow from the seed, so they are one even before the start.
func (s Sight) BlindToRehearsals() bool {
	return s.Blind() || s.game.Match == nil && s.game.Config.Blind
}

// MaySee reports whether the hosts may read someone's letters: a blind host only
// the hosts' own, and those of their own seats.
func (s Sight) MaySee(p roster.Person) bool {
	return !s.Blind() || s.game != nil && (p.IsHost() || p.IsSeated() && len(s.sameAs(s.game.Roster.Hosts(), p)) > 0)
}

// Secret returns text if the hosts may see secrets, and otherwise what stands in for it.
func (s Sight) Secret(text, otherwise string) string {
	if s.Blind() {
		return otherwise
	}
	return text
}

// Receipt returns what a host may see of a player's receipt.
func (s Sight) Receipt(r delivery.Receipt) delivery.Receipt {
	if r.Relayed, r.Answers = false, nil; s.Blind() {
		// Whether an order is legal can tell a role or a balance.
		r.Receipt, r.Queued, r.Notes = referee.Receipt{}, false, []string{"Entered. The game is blind, so only the player is told what was made of it."}
	}
	return r
}

// Refusal returns what a host may be told of why a ruling failed.
func (s Sight) Refusal(err error) error {
	if err != nil && s.Blind() {
		return engine.Refuse("The rules do not allow that as things stand. The game is blind, and the reason could tell you a secret.")
	}
	return err
}

// HidesWhoActed reports whether it is a secret who has sent orders, unless a host asks to look.
func (s Sight) HidesWhoActed() bool {
	return s.Blind() || s.game.Playing() && s.game.Match.Table.Phase.Secret
}

// sameAs returns those who read the same mailbox or account as p.
func (s Sight) sameAs(people []roster.Person, p roster.Person) []roster.Person {
	same := roster.At(people, p.Address)
	for _, other := range people {
		if s.game.Config.Place != nil && p.ForumName != "" && spelling.Fold(other.ForumName) == spelling.Fold(p.ForumName) {
			same = append(same, other)
		}
	}
	return same
}

// CheckReader refuses to send a player's letters to an address or an account at which
// a blind host would read them. A blind host may take a seat, but not a second one.
func (s Sight) CheckReader(p, reader roster.Person, newHolder bool) error {
	r := s.game.Roster
	for _, host := range s.sameAs(r.Hosts(), reader) {
		if !s.MaySee(p) && (!newHolder || len(s.sameAs(r.Players(), host)) > 0) {
			return engine.Refuse("That address is a host's, so this would show them another player's secrets. To break the seal, which is announced, send “unseal” first.")
		}
	}
	return nil
}
