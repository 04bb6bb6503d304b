package moderator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/referee"
	"umpire/internal/view"
	"umpire/parser"
	"umpire/parser/orders"
)

// request carries out a common order that concerns people rather than the game.
func (h *handler) request(st orders.Statement) (string, error) {
	g, o := h.g, st.Order
	switch o.Verb {
	case orders.Tell:
		g.out.TellHosts(referee.Chat{From: h.from.Name, Text: st.Body}, engine.Gathered)
	case referee.VerbAway:
		return h.away(o.Name("date"))
	case referee.VerbBalance:
		return o.Text, h.showBalance()
	case referee.VerbBack:
		g.Match.Back(h.from.Seat)
	case referee.VerbTimezone:
		zone, err := config.ParseZone(offsetZone(tidyName(o.Name("zone"))))
		if err != nil {
			return "", refusal(err)
		}
		g.Roster.SetZone(h.from.ID, zone.String())
		return "timezone " + zone.String(), nil
	case referee.VerbNewKey:
		g.Roster.RenewKey(h.from.ID)
		g.Delivery.NewThread(h.from.ID)
		g.Intake.DropHeld(h.from.ID)
		h.remark("The old key no longer works. From now on, reply only to this mail or later ones.")
	case referee.VerbConfirm:
		return h.confirm(o.Name("code"))
	case referee.VerbJoin:
		return h.join(o.Name("game"))
	case referee.VerbSalt:
		return o.Text, h.salt(o.Name("words"))
	case referee.VerbQuit:
		return o.Text, h.quit()
	default:
		return command{h}.do(st)
	}
	return o.Text, nil
}

var beforeStart = []string{
	referee.VerbTimezone, referee.VerbNewKey, referee.VerbConfirm, referee.VerbJoin, referee.VerbSalt, referee.VerbQuit,
	referee.VerbStart, referee.VerbAdvance, referee.VerbAdd, referee.VerbAlias, referee.VerbUnlist, referee.VerbRemove,
	referee.VerbRelease, referee.VerbDiscard, orders.Announce,
}

// withoutSeat carries out an order before the start, or from someone with no seat.
func (h *handler) withoutSeat(st orders.Statement) (string, error) {
	g, verb := h.g, st.Order.Verb
	switch toHost := verb == orders.Tell && st.Order.Name("group") == "host"; {
	case g.Grammar().Verb(st.Order).Host && !h.from.IsHost():
		return "", engine.Refuse("Only a host can do that.")
	case verb == referee.VerbHelp:
		h.receipt.Answers = append(h.receipt.Answers, referee.NewHelp(g.LanguageFor(h.from.Seat), h.from.IsHost()))
	case verb == referee.VerbYes || verb == referee.VerbNo:
		return "", referee.ErrNothingAsked
	case verb == referee.VerbStatus:
		h.remark(view.Lobby(g.Game))
	case slices.Contains(beforeStart, verb) || toHost:
		return h.request(st)
	case g.Match != nil:
		return "", engine.Refuse("You have no seat in this game. If one comes free, you will be told.")
	default:
		return "", engine.Refuse("The game has not started yet. Send this again once it has.")
	}
	return st.Order.Text, nil
}

func (h *handler) away(date string) (string, error) {
	g, zone := h.g, h.zone()
	until, err := parser.ParseFutureTime(tidyName(date), zone, h.written)
	if err != nil {
		return "", refusal(err)
	}
	// A date alone includes its day.
	if local := until.In(zone); local.Hour() == 0 && local.Minute() == 0 {
		until = local.AddDate(0, 0, 1).Add(-time.Minute)
	}
	if !until.After(h.written) {
		return "", engine.Refuse("%s is in the past.", g.FormatTime(until))
	}
	g.Intake.SetAwaySince(h.from.ID, h.written)
	g.Match.Away(h.from.Seat, until)
	g.alerts.mention(fmt.Sprintf("%s is away until %s.", h.from.Name, g.FormatTime(until)))
	return "away until " + until.In(zone).Format("2006-01-02 15:04"), nil
}

func (h *handler) salt(words string) error {
	const longest = 100
	switch {
	case h.g.Match != nil:
		return engine.Refuse("Salt can be added only before the start.")
	case !h.from.IsSeated():
		return engine.Refuse("Only a player with a seat can add salt.")
	case len(words) > longest:
		return engine.Refuse("A salt may be %d characters at most.", longest)
	}
	h.g.Roster.SetSalt(h.from.ID, words)
	return nil
}

func (h *handler) join(text string) (string, error) {
	g := h.g
	id, name := splitJoin(text)
	account := ""
	if h.from.Account != "" {
		name, account = cmp.Or(name, h.from.ForumName), h.from.ForumName
	}
	switch {
	case h.from.IsHost():
		return "", engine.Refuse("To sign someone up, send “add NAME ADDRESS”.")
	case h.from.Name != "":
		return "", engine.Refuse("You are already signed up, as %s.", h.from.Name)
	case name == "" || !strings.EqualFold(id, g.Config.ID):
		return "", engine.Refuse("Write it as “join %s as NAME”, with the name that you want to play under.", g.Config.ID)
	}
	l := lobby{g}
	if err := l.checkNewcomer(newcomer{name: name, address: h.from.Address, account: account}, h.from.ID); err != nil {
		return "", err
	}
	l.fillSeats()
	g.Roster.Admit(h.from.ID, name)
	joined := l.place(h.from.ID)
	h.remark("You are " + joined)
	g.alerts.mention(name + " is " + joined)
	return fmt.Sprintf("join %s as %s", g.Config.ID, name), nil
}

func (h *handler) quit() error {
	g, name := h.g, h.from.Name
	switch {
	case h.from.IsHost():
		return engine.Refuse("To stop hosting, take your address out of games.yaml.")
	case g.Over():
		return engine.Refuse("The game is over.")
	case h.from.Seat == engine.Nobody || g.Match == nil && h.from.Joined:
		if name != "" {
			g.alerts.mention(name + " has left before playing.")
		}
		return lobby{g}.leave(h.from)
	case g.Match == nil:
		g.alerts.raise(name + " wants to leave. Take them out of games.yaml before the start.")
	default:
		g.alerts.raise(fmt.Sprintf("%s wants to leave. Send “replace %s with NAME ADDRESS”, or “remove %s”.", name, name, name))
	}
	h.remark("The host has been asked to replace you. Until then the seat is still yours.")
	return nil
}
