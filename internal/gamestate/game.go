// Package gamestate is one game as it is stored: its match, and beside that its
// roster, schedule, delivery and intake, each of which owns its own part. The
// moderator loads a game to change it, and the view to show it.
package gamestate

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/delivery"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/parser"
	"umpire/parser/orders"
	"umpire/templates"
)

// A Game is one game of the config, as of one moment.
type Game struct {
	// Key is its id in the store.
	Key    string
	Config *config.Game
	// Mail is nil if umpire has no mailbox.
	Mail    *config.Mail
	Wording *templates.Set
	Rules   engine.Rules
	State
	Setup referee.Setup
	// Match is nil until the game starts.
	Match *referee.Match
	// TrueNow is the time by the computer's clock, or by --now.
	TrueNow time.Time

	revision int64
	// followed is the digest of the config that the game last followed.
	followed string
	// routes are those that are stored, and hasSetup is set once that is.
	routes   []string
	hasSetup bool
}

// Now is the time, or the game's own if that is later.
func (g *Game) Now() time.Time {
	if g.Match != nil && g.Match.Table.Now.After(g.TrueNow) {
		return g.Match.Table.Now
	}
	return g.TrueNow
}

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.Match != nil && g.Match.Table.Over }

// Playing reports whether the game has started and not ended.
func (g *Game) Playing() bool { return g.Match != nil && !g.Match.Table.Over }

// IsOut reports whether a player is out of the game.
func (g *Game) IsOut(p roster.Person) bool {
	return g.Match != nil && p.IsSeated() && g.Match.Table.Seats[p.Seat].Out
}

// Zone is the game's, which is fixed at the start.
func (g *Game) Zone() *time.Location {
	if g.Match != nil {
		return g.Match.Table.Zone
	}
	return g.Config.Zone
}

// FormatTime writes a time in the game's zone.
func (g *Game) FormatTime(at time.Time) string { return schedule.FormatTime(at, g.Zone()) }

// PhaseTitle names where the game is, also before its start and after its end.
func (g *Game) PhaseTitle() string {
	switch {
	case g.Match == nil:
		return "Before the start"
	case g.Over():
		return "The end"
	}
	return g.Match.Table.Phase.Title
}

// Serial counts the phases, and is 0 before the start.
func (g *Game) Serial() int {
	if g.Match == nil {
		return 0
	}
	return g.Match.Table.Phase.Serial
}

// DiceSeed is the seed that the game has, or will open with.
func (g *Game) DiceSeed() string { return cmp.Or(g.Setup.Seed, g.Config.Seed, g.Seed) }

// Clock returns the game's schedule as of now.
func (g *Game) Clock() schedule.Clock {
	live := g.Config.Place != nil
	confirms := g.Config.Confirm || g.Setup.Settings.Confirm && !live || !g.Config.Auto && g.Roster.AnyByPM()
	return schedule.Clock{Schedule: g.Schedule, Match: g.Match, Now: g.Now(), Confirms: confirms, ReadsThread: live}
}

// Reminders returns the config's, as the schedule takes them.
func (g *Game) Reminders() []schedule.Reminder {
	reminders := make([]schedule.Reminder, len(g.Config.Reminders))
	for i := range reminders {
		reminders[i] = &g.Config.Reminders[i]
	}
	return reminders
}

// Sources returns the places that must be read through a deadline before it resolves.
func (g *Game) Sources() (sources []connector.Venue) {
	_, addresses := g.Roster.Handles()
	if g.Mail != nil && g.Mail.IMAP != nil && (len(addresses) > 0 || g.Config.Signup != nil || g.Config.ForumSender != "") {
		sources = append(sources, connector.ByMail)
	}
	if place := g.Config.Place; place != nil {
		sources = append(sources, connector.ByAccount.Of(place.Venue.ID))
		if !g.Over() {
			sources = append(sources, connector.InThread.Of(g.Key))
		}
	}
	return sources
}

// ForDelivery returns the game as delivery knows it, with the hosts kept from all secrets.
func (g *Game) ForDelivery() delivery.Game {
	d := delivery.Game{
		Key: g.Key, ID: g.Config.ID, Title: g.Config.Title, Name: g.Config.Name(), Roster: g.Roster, Clock: g.Clock(), Phase: g.PhaseTitle(), Zone: g.Zone(), Started: g.Started,
		Forum: g.Config.Forum, Wording: g.Wording, AllPMs: g.Config.AllPMs, Gather: g.Config.Gather, Webhook: g.Config.Discord != nil,
	}
	if place := g.Config.Place; place != nil {
		d.Venue, d.Thread, d.Account, d.Chat = place.Venue.ID, place.Thread, place.Venue.Username, place.Venue.Kind == templates.Discord
	}
	if g.Mail != nil {
		d.Mailbox, d.Tagged = g.Mail.Address, g.Mail.PlusAddresses
	}
	return d
}

// Language is the game's, as far as it is known before the start.
func (g *Game) Language() engine.Language { return g.LanguageFor(engine.Host) }

// LanguageFor is the part of [Game.Language] that the holder of a seat may know.
func (g *Game) LanguageFor(seat engine.Player) engine.Language {
	var game engine.Game
	switch {
	case g.Match != nil:
		game = g.Match.Game
	case g.Config.Settings.Data == nil:
		return engine.Language{}
	default:
		var err error
		if game, err = g.Rules.Load(g.Config.Settings); err != nil {
			return engine.Language{}
		}
	}
	if language, partial := referee.PlayersLanguage(game, seat); partial {
		return language
	}
	return game.Language()
}

// GrammarFor is [Game.Grammar] by [Game.LanguageFor].
func (g *Game) GrammarFor(seat engine.Player) *orders.Grammar {
	if g.Match != nil {
		return g.Match.GrammarFor(seat)
	}
	return referee.NewGrammar(g.LanguageFor(seat), roster.Table(g.Roster.Players()).Seats())
}

// Grammar reads plain orders and commands, with the names of today.
func (g *Game) Grammar() *orders.Grammar {
	if g.Match != nil {
		return g.Match.Grammar()
	}
	return referee.NewGrammar(g.Language(), roster.Table(g.Roster.Players()).Seats())
}

// PlayerNamed finds who held a seat at a time, by any name that an order could use.
func (g *Game) PlayerNamed(name string, at time.Time) (roster.Person, error) {
	if p, ok := g.Roster.TableAt(at).Called(name); ok {
		return p, nil
	}
	seat, err := g.Grammar().Player(name)
	if err != nil {
		return roster.Person{}, unknownError{fmt.Errorf("%s: %w", g.Config.ID, err)}
	}
	return g.Roster.Player(seat), nil
}

// InThread follows the name in "as Bob in the thread:", for a public order from a
// forum whose pages cannot be imported.
const InThread = " in the thread"

// ReadingOptions say how to read a mail, a paste or a file for this game.
func (g *Game) ReadingOptions() parser.Options {
	options := parser.Options{Zone: g.Zone(), Now: g.Now(), DateOrder: g.Config.DateOrder, Layouts: g.Config.Layouts, IsPlayer: func(name string) bool {
		_, isPlayer := roster.Table(g.Roster.Players()).Called(strings.TrimSuffix(name, InThread))
		_, wasPlayer := roster.Table(g.Roster.Former()).Called(strings.TrimSuffix(name, InThread))
		return isPlayer || wasPlayer
	}}
	if g.Config.Board != nil {
		options.Boards = []parser.Board{*g.Config.Board}
	}
	return options
}

// ClockWarning says why the game does not follow the clock, or is "" if it does.
func (g *Game) ClockWarning() string {
	const slack = time.Hour
	if !g.Playing() || g.Now().Sub(g.TrueNow) < slack {
		return ""
	}
	return fmt.Sprintf("The game's own time is %s, which is still to come: umpire has run with --now, or on a wrong clock. A game's time never runs "+
		"backwards, so its deadlines count from then. To go back, send “undo” for each result since, or restore a backup; “advance” ends a phase at any time.",
		g.Now().In(g.Zone()).Format("2 January 2006, 15:04 MST"))
}
