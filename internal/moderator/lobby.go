package moderator

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/delivery"
	"umpire/internal/gamestate"
	"umpire/internal/journal"
	"umpire/internal/mailaddr"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/schedule"
)

// A lobby is a game's sign-up, its waiting list and its start.
type lobby struct{ g *game }

func (l lobby) startIsDue() bool {
	start := l.g.Config.Start
	return !start.IsZero() && !start.After(l.g.Now()) && l.g.CannotStart == ""
}

func (l lobby) wake() time.Time {
	g := l.g
	switch {
	case !g.Announced, len(g.Roster.Players()) < g.OpenSeats() && len(roster.Names(g.Roster.Waiting())) > 0:
		return schedule.AtOnce
	case g.CannotStart != "":
		return time.Time{}
	}
	return g.Config.Start
}

func (l lobby) tick() {
	if l.fillSeats(); l.startIsDue() && !l.isGreeting() {
		if err := l.start(); err != nil {
			l.g.CannotStart = err.Error()
			l.g.alerts.raise(err.Error() + " Send “start” when that is mended.")
		}
	}
	l.announce()
}

// announce posts, once, that the game is coming. That gives the hosts their keys,
// and puts the seed's hash out before anyone adds salt.
func (l lobby) announce() {
	g := l.g
	if l.greet(); g.Announced || g.Match != nil {
		return
	}
	g.Announced = true
	g.post(comingGame{
		ID: g.Config.ID, Game: g.Config.Title, Rules: g.Rules.Title, Start: g.Config.Start, Players: roster.Names(g.Roster.Players()),
		Seats: g.OpenSeats(), Address: g.ForDelivery().Mailbox, AtVenue: g.Config.Place != nil, Hash: engine.Commitment(g.DiceSeed()),
	})
	for _, host := range g.Roster.Hosts() {
		if g.Config.Start.IsZero() {
			g.tell(host, "The game waits for you. To open it, reply with the one word “start”.")
		}
	}
}

func (l lobby) start() error {
	g := l.g
	if g.Match != nil {
		return engine.Refuse("The game has already started.")
	}
	l.fillSeats()
	if g.Config.Season != nil {
		defer g.tx.LockAccounts()() // the stakes are saved as the start is journalled
	}
	setup, err := l.setup()
	var match *referee.Match
	if err == nil {
		match, err = referee.New(g.Rules, setup)
	}
	if err != nil {
		return engine.Refuse("The game cannot start: %v.", err)
	}
	now := g.Now()
	match.At(now, now)
	if match.Open(); match.Fault() != nil {
		return engine.Refusal("The game cannot start. " + explainFault(match.Fault(), g.Config.Blind))
	}
	match.ForgetUnstakedFunds()
	l.greet()
	g.deliver() // what was said before the start is not part of the opening
	g.Match, g.Setup, g.Started = match, setup, now
	g.RulesName, g.Corrections, g.Listed, g.WasBlind = g.Rules.Name, len(g.Rules.Corrections), gamestate.ListingOf(g.Config), g.Config.Blind
	g.log.Info("starting", "game", g.Key, "players", len(setup.Seats))
	g.record(journal.Step{Title: "the start"})
	g.tellBalances()
	g.post(diceCommitted{engine.Commitment(setup.Seed), setup.Salts})
	return nil
}

func (l lobby) setup() (setup referee.Setup, err error) {
	cfg, players := l.g.Config, l.g.Roster.Players()
	setup = referee.Setup{Settings: cfg.Settings, Seats: roster.Table(players).Seats(), Zone: cfg.Zone.String(), DeadlineAt: cfg.DeadlineAt, Seed: l.g.DiceSeed()}
	setup.Terms = l.terms(setup.Seats)
	// Those who joined keep their seats even if the sign-up has since been closed.
	if cfg.Signup != nil || len(players) != len(cfg.Players) {
		setup.Settings, err = cfg.Configure(roster.Names(players))
	}
	for _, p := range players {
		if p.Salt != "" {
			setup.Salts = append(setup.Salts, p.Salt)
		}
	}
	return setup, err
}

// checkNewcomer checks a name and an address against everyone but one person.
func (l lobby) checkNewcomer(n newcomer, except roster.ID) error {
	name, address := n.name, n.address
	switch err := config.CheckName(name); {
	case err != nil:
		return engine.Refuse("That name cannot be used: %v.", err)
	case strings.Index(name, "@") > 0:
		return engine.Refuse("“%s” seems to hold an address. Write the name, then the whole address, and nothing after it.", name)
	case n.account != "" && l.g.Config.Place == nil:
		return engine.Refuse("This game has no venue, so umpire cannot write to @%s. Give an address, or write “by PM”.", n.account)
	case address == "" && n.account == "" && l.g.Config.Blind:
		return engine.Refuse("In a blind game every player needs an address.")
	case mailaddr.Same(address, l.g.ForDelivery().Mailbox):
		return engine.Refuse("That is umpire's own address. Give the player's.")
	}
	return l.g.Roster.Clash(name, address, except)
}

// add puts a newcomer on the waiting list.
func (l lobby) add(n newcomer) roster.ID {
	id := l.g.Roster.Add(n.name, n.address)
	l.g.Roster.SetForumName(id, n.account)
	return id
}

// fillSeats seats and tells those for whom a seat has come free, as by a change to games.yaml.
func (l lobby) fillSeats() {
	g := l.g
	for _, id := range g.Roster.FillSeats(g.OpenSeats()) {
		g.out.Tell(g.Roster.Get(id), delivery.Remark{Text: "A seat has come free. You are " + l.place(id)})
	}
}

// place seats someone who waits if there is room, and says where they are.
func (l lobby) place(id roster.ID) string {
	g := l.g
	g.Roster.FillSeats(g.OpenSeats())
	if p := g.Roster.Get(id); !p.IsSeated() {
		return fmt.Sprintf("number %d on the waiting list of %s.", slices.Index(roster.Names(g.Roster.Waiting()), p.Name)+1, g.Config.Title)
	}
	g.CannotStart = ""
	return fmt.Sprintf("signed up for %s. %d of %d seats are taken.", g.Config.Title, len(g.Roster.Players()), g.OpenSeats())
}

// leave takes someone off the table before the start, or off the waiting list.
func (l lobby) leave(p roster.Person) error {
	if p.IsSeated() && !p.Joined {
		return engine.Refuse("%s is listed in games.yaml. Until the game starts, change its players there, or on the desk under Set-up.", p.Name)
	}
	l.g.Roster.Leave(p.ID)
	l.g.CannotStart = ""
	l.fillSeats()
	return nil
}
