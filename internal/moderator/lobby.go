package moderator

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/referee"
	"umpire/parser/orders"
)

func (g *game) startIsDue() bool {
	return !g.cfg.Start.IsZero() && !g.cfg.Start.After(g.now) && g.CannotStart == ""
}

func (g *game) lobbyWake() time.Time {
	switch {
	case !g.Heralded, g.hasFreeSeat() && len(namesOf(g.Waiting)) > 0:
		return g.now
	case g.CannotStart != "":
		return zeroTime
	}
	return g.cfg.Start
}

func (g *game) tickLobby() {
	g.settleLobby()
	if g.startIsDue() {
		if err := g.start(); err != nil {
			g.CannotStart = err.Error()
			g.alert(g.CannotStart + " Send “start” when that is mended.")
		}
	}
	g.herald()
}

// herald posts, once, that the game is coming. That gives the hosts their keys,
// and puts the seed's hash out before anyone adds salt.
func (g *game) herald() {
	if g.Heralded || g.match != nil {
		return
	}
	g.Heralded = true
	content := herald{
		ID: g.cfg.ID, Game: g.cfg.Title, Rules: g.rules.Title, Start: g.cfg.Start,
		Players: namesOf(g.Players), Hash: engine.Commitment(g.seed()),
	}
	if g.Mail != nil {
		content.Address = g.Mail.Address
	}
	if g.cfg.Signup != nil {
		content.Seats = g.cfg.Signup.Seats
	}
	g.notify(engine.Notice{Content: content, Public: true, Pace: engine.Quiet})
	if g.cfg.Start.IsZero() {
		for _, host := range g.Hosts {
			if g.mails(host) {
				g.tell(host, remark{"The game waits for you. To open it, reply to this mail with the one word “start”."})
			}
		}
	}
}

func (g *game) start() error {
	if g.match != nil {
		return engine.Refuse("The game has already started.")
	}
	g.settleLobby()
	settings := g.cfg.Settings
	// Those who joined keep their seats even if the sign-up has since been closed.
	if g.cfg.Signup != nil || len(g.Players) != len(g.cfg.Players) {
		var err error
		if settings, err = g.cfg.Configure(namesOf(g.Players)); err != nil {
			return engine.Refuse("The game cannot start: %v.", err)
		}
	}
	setup := referee.Setup{Settings: settings, Seats: g.seats(), Zone: g.cfg.Zone.String(), DeadlineAt: g.cfg.DeadlineAt, Seed: g.seed()}
	for _, p := range g.Players {
		if p.Salt != "" {
			setup.Salts = append(setup.Salts, p.Salt)
		}
	}
	match, err := referee.New(g.rules, setup)
	if err != nil {
		return engine.Refuse("The game cannot start: %v.", err)
	}
	g.deliver() // what was said before the start is not part of the opening
	g.match, g.setup, g.newSetup = match, setup, true
	g.Rules, g.Started, g.Listed, g.WasBlind = g.rules.Name, g.now, listingOf(g.cfg), g.cfg.Blind
	g.log.Info("starting", "game", g.id, "players", len(g.Players))
	match.At(g.now, g.now)
	match.Open()
	g.record(Step{Title: "the start"}, nil)
	g.bag.post = append(g.bag.post, diceSealed{engine.Commitment(setup.Seed), setup.Salts})
	return nil
}

// language is the game's, as far as it is known before the start.
func (g *game) language() engine.Language {
	if g.match != nil {
		return g.match.Game.Language()
	}
	if g.cfg.Settings.Data != nil {
		if unopened, err := g.rules.Load(g.cfg.Settings); err == nil {
			return unopened.Language()
		}
	}
	return engine.Language{}
}

func (g *game) grammar() *orders.Grammar {
	if g.match != nil {
		return g.match.Grammar()
	}
	return referee.NewGrammar(g.language(), g.seats())
}

var beforeStart = []string{
	referee.VerbTimezone, referee.VerbNewKey, referee.VerbConfirm, referee.VerbJoin, referee.VerbSalt, referee.VerbQuit,
	referee.VerbStart, referee.VerbAdvance, referee.VerbAdd, referee.VerbAlias, referee.VerbUnlist, referee.VerbRemove,
	referee.VerbRelease, referee.VerbDiscard, orders.Announce,
}

// withoutSeat carries out an order before the start, or from someone with no seat.
func (v *visit) withoutSeat(st orders.Statement) (string, error) {
	verb := st.Order.Verb
	toHost := verb == orders.Tell && st.Order.Name("group") == "host"
	switch {
	case v.grammar.Verb(st.Order).Host && !v.from.isHost():
		return "", engine.Refuse("Only a host can do that.")
	case verb == referee.VerbHelp:
		v.receipt.Answers = append(v.receipt.Answers, referee.NewHelp(v.language(), v.from.isHost()))
	case verb == referee.VerbYes || verb == referee.VerbNo:
		return "", referee.ErrNothingAsked
	case verb == referee.VerbStatus:
		v.remark(v.lobbyStatus())
	case slices.Contains(beforeStart, verb) || toHost:
		return v.errand(st)
	case v.match != nil:
		return "", engine.Refuse("You have no seat in this game. If one comes free, you will be told.")
	default:
		return "", engine.Refuse("The game has not started yet. Send this again once it has.")
	}
	return st.Order.Text, nil
}

func (g *game) lobbyStatus() string {
	status := "The game waits for the host to start it."
	if g.match != nil {
		status = "The game is in " + g.phaseTitle() + "."
	} else if !g.cfg.Start.IsZero() {
		status = "The game starts at " + g.spell(g.cfg.Start) + "."
	}
	status += fmt.Sprintf(" Players (%d): %s.", len(g.Players), strings.Join(namesOf(g.Players), ", "))
	if waiting := namesOf(g.Waiting); len(waiting) > 0 {
		status += " Waiting list: " + strings.Join(waiting, ", ") + "."
	}
	return status
}
