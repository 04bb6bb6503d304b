package roster

import (
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/spelling"
)

// Accounts are a roster's accounts at a venue. A forum name is bound to its account's id once, and from
// then on only the id counts. So a change of name loses nobody their seat, and gives nobody another's.
type Accounts struct{ r *Roster }

// Accounts returns the roster's accounts.
func (r *Roster) Accounts() Accounts { return Accounts{r} }

// MoveTo says at which site the game is played, or with "" at none. Ids from another mean nothing there.
func (a Accounts) MoveTo(site string) {
	if site == a.r.s.Site {
		return
	}
	a.r.s.Site = site
	for _, list := range [...][]Person{a.r.s.Players, a.r.s.Hosts, a.r.s.Waiting, a.r.s.Former} {
		for i := range list {
			list[i].Account, list[i].Unfound = "", false
		}
	}
}

// SetForumName gives someone an account that is yet to be found, or with "" none.
func (r *Roster) SetForumName(id ID, name string) {
	p := r.find(id)
	p.ForumName, p.Account, p.Unfound = name, "", false
}

// Bind gives someone their account's id, or with "" notes that there is none. No two players share one.
func (a Accounts) Bind(id ID, account string) error {
	p := a.r.find(id)
	taken := account != "" && !p.IsHost() && len(WithAccount(without(slices.Concat(a.r.s.Players, a.r.s.Waiting), func(q Person) bool { return q.ID == id }), account)) > 0
	if p.Account, p.Unfound = account, account == "" || taken; taken {
		p.Account = ""
		return engine.Refuse("That account is another player's.")
	}
	return nil
}

// WithAccount returns those who have an account.
func WithAccount(people []Person, account string) []Person {
	return without(people, func(p Person) bool { return account == "" || p.Account != account })
}

// AuthorsAt returns whose an account was at a time: a player's, with their seat of then, a host's, or both.
func (a Accounts) AuthorsAt(account string, at time.Time) []Person {
	return WithAccount(slices.Concat(a.r.TableAt(at), a.r.s.Waiting, a.r.s.Hosts), account)
}

// IDs returns the ids by which a message is known to be for this game.
func (a Accounts) IDs() (ids []string) {
	if a.r.s.Site == "" {
		return nil
	}
	for _, p := range append(a.r.Everyone(), without(a.r.s.Former, func(p Person) bool { return p.Replaced.IsZero() })...) {
		if p.Account != "" {
			ids = append(ids, p.Account)
		}
	}
	return ids
}

// AddPostsAs makes what is imported under a name a player's.
func (r *Roster) AddPostsAs(id ID, name string) {
	p := r.find(id)
	p.PostsAs = append(slices.Clip(p.PostsAs), spelling.Fold(name))
}
