package moderator

import (
	"context"
	"errors"
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/delivery"
	"umpire/internal/gamestate"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/internal/view"
)

// This file tells the daemon what games need of a venue, and takes what it has found out there.

// A Watch is what one game needs of its venue.
type Watch struct {
	Game, Title, Thread string
	Over                bool
	// Since is when the game began, and Opened when its phase did. Both are zero before the start.
	Since, Opened time.Time
	// Wake is when it next needs a tick, and Timer the first time that its sources must be read
	// through, for a timer or a queued order. Either may be zero.
	Wake, Timer time.Time
	ByMailToo   bool
	// Accounts are its people's ids, and Wanted those whose account is to be looked for.
	Accounts []string
	Wanted   []roster.Person
	// Teams are the accounts of each group that may talk in private now.
	Teams [][]string
	// OneSided are the groups that only some of their members call their team.
	OneSided [][]string
}

// Watches returns those of a venue's games. One that cannot be read is left out, and is reported when it is due.
func (m *Moderator) Watches(ctx context.Context, venue string) (watches []Watch, err error) {
	catalog := m.catalog.Load()
	err = m.store.View(ctx, func(tx *store.Tx) (err error) {
		defer m.recoverToError(&err)
		for i := range catalog.Games {
			if cfg := &catalog.Games[i]; cfg.Place != nil && cfg.Place.Venue.ID == venue {
				if g, err := catalog.Load(tx, cfg.ID); err == nil && !g.Forgotten {
					g.Refresh(catalog, m.Now())
					watches = append(watches, watchOf(g, tx))
				}
			}
		}
		return nil
	})
	return watches, err
}

// afterword is how long after a game's end its people's private messages are still looked for.
const afterword = 3 * 24 * time.Hour

func watchOf(g *gamestate.Game, tx *store.Tx) Watch {
	w := Watch{
		Game: g.Key, Title: g.Config.Title, Thread: g.Config.Place.Thread, Over: g.Over(), Since: g.Started,
		Wake: tx.Wake(g.Key), ByMailToo: slices.Contains(g.Sources(), connector.ByMail), Accounts: g.Roster.Accounts().IDs(),
	}
	for _, p := range g.Roster.Everyone() {
		// Once there are secrets, whoever registers a name that was mistyped must not get them.
		if p.ForumName != "" && p.Account == "" && !g.Over() && (!p.Unfound || g.Match == nil) {
			w.Wanted = append(w.Wanted, p)
		}
	}
	if g.Over() && g.Now().Sub(g.Match.Table.Now) > afterword {
		w.Accounts = nil
	}
	if !g.Playing() {
		return w
	}
	w.Opened = g.Match.Table.Phase.Opened
	if timer, ok := g.Match.Next(); ok {
		w.Timer = schedule.Earliest(timer.At, g.Clock().QueueDue())
	}
	// Whoever runs the server can read every room, and that is likely to be the host.
	if !view.SightOf(g).Blind() {
		w.Teams, w.OneSided = teamsOf(g)
	}
	return w
}

// teamsOf returns the groups in which all have an account: those in which each hears all the others, and the rest.
func teamsOf(g *gamestate.Game) (teams, oneSided [][]string) {
	playing := g.Match.Table.Playing()
	teamOf := func(seat engine.Player) []engine.Player {
		return slices.DeleteFunc(slices.Clone(playing), func(other engine.Player) bool { return other != seat && !g.Match.WouldHear(seat, "", other) })
	}
	for _, seat := range playing {
		team, accounts, mutual := teamOf(seat), []string(nil), true
		for _, member := range team {
			accounts, mutual = append(accounts, g.Roster.Player(member).Account), mutual && slices.Equal(teamOf(member), team)
		}
		switch {
		case len(team) < 2 || slices.Contains(accounts, ""):
		case !mutual:
			oneSided = append(oneSided, accounts)
		case team[0] == seat:
			teams = append(teams, accounts)
		}
	}
	return teams, oneSided
}

// Bind takes the result of looking for a person's account: its id, or "" if there is none.
func (m *Moderator) Bind(ctx context.Context, id string, wanted roster.Person, account string) error {
	return m.updateGame(ctx, id, func(g *game) error {
		was := g.Roster.Get(wanted.ID)
		if was.ForumName != wanted.ForumName || was.Account != "" || was.Unfound && account == "" {
			return nil
		}
		why := "There is no account called " + was.ForumName + " at the venue."
		if err := g.Roster.Accounts().Bind(was.ID, account); err != nil {
			why = was.ForumName + " cannot be used. " + err.Error()
		}
		p := g.Roster.Get(was.ID)
		g.out.Readdress(p)
		g.dirty = true
		switch {
		case !p.Unfound:
			lobby{g}.greet()
		case was.Unfound:
		case p.IsHost():
			g.alerts.raise(why + " Correct the hosts of the game's venue in games.yaml.")
		case g.Match == nil && !p.Joined:
			g.alerts.raise(why + " Correct the forum_name of " + p.Name + " in games.yaml.")
		default:
			g.alerts.raise(why + " To correct it, send “address " + p.Name + " @ACCOUNT”.")
		}
		return nil
	})
}

// AlertGames tells the hosts of some games of a trouble that is no secret.
func (m *Moderator) AlertGames(ctx context.Context, games []string, text string) error {
	return m.eachGame(ctx, games, func(g *game) { g.alerts.raiseOnce(text) })
}

// checkSources refuses to end a phase whose venue was out of reach at the last try.
func checkSources(tx *store.Tx, g *gamestate.Game) error {
	for _, source := range g.Sources() {
		if trouble := tx.Trouble(store.Reading(source)); source != connector.ByMail && trouble.Problem != "" {
			return errors.New(trouble.Problem)
		}
	}
	return nil
}

// greet finds out before the roles go out whether each player can be written to.
func (l lobby) greet() {
	if l.g.Match != nil {
		return
	}
	for _, p := range l.g.Roster.Players() {
		l.g.out.Greet(p, delivery.Remark{Text: "Hello " + p.Name + ". I am the umpire of " + l.g.Config.Title +
			". I will write to you here once it starts, and you can send me your orders here."})
	}
}

func (l lobby) isGreeting() bool {
	g := l.g
	if g.Config.Place == nil {
		return false
	}
	l.greet()
	g.deliver()
	return slices.ContainsFunc(g.tx.WaitingFor(store.AccountSink(g.Config.Place.Venue.ID)), func(l store.Letter) bool { return l.Game == g.Key && l.Greeting })
}

// cannotKnowPhase reports whether a player wrote before either the post or their own letter could tell them of the phase.
func (g *game) cannotKnowPhase(p roster.Person, written time.Time) bool {
	if !g.Playing() || !p.IsSeated() {
		return false
	}
	notices := slices.DeleteFunc(g.tx.LettersAt(g.Key, g.Match.Table.Phase.Opened), func(l store.Letter) bool {
		return l.Post == 0 && roster.ID(l.Person) != p.ID
	})
	return len(notices) > 0 && !slices.ContainsFunc(notices, func(l store.Letter) bool {
		return l.State != store.Waiting && !l.Sent.Truncate(schedule.TimeShown).After(written)
	})
}
