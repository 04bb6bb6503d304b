package moderator

import (
	"fmt"
	"slices"

	"umpire/internal/connector"
	"umpire/internal/gamestate"
	"umpire/internal/intake"
	"umpire/internal/mailaddr"
	"umpire/internal/store"
	"umpire/parser"
)

// takeNotification takes a forum's mail about a PM that no host has forwarded by
// hand. It counts if a host's filter sent it on to that host's own key, or if
// the game's forum signed it. Otherwise it is held for the hosts.
func (r router) takeNotification(keyHolder sender) (v verdict, taken bool, err error) {
	if keyHolder.g != nil && keyHolder.who.IsHost() {
		if reading, ok := notificationIn(keyHolder.g, r.msg); ok {
			return keyHolder.enterNotification(reading), true, nil
		}
	}
	games, err := r.t.openAt(gamestate.ForumRoute(r.msg.Address))
	fromForum := len(games) > 0
	if err == nil && !fromForum {
		games, err = r.gamesOfRecipients()
	}
	if err != nil {
		return v, false, err
	}
	// Each game reads it by its own board's wording.
	readings := map[*game]parser.Reading{}
	games = slices.DeleteFunc(games, func(g *game) bool {
		reading, ok := notificationIn(g, r.msg)
		readings[g] = reading
		return !ok || g.Over()
	})
	games = preferring(games, func(g *game) bool {
		_, unknown := authorOf(g.Roster.Players(), readings[g].Enclosed[0])
		return unknown == nil
	})
	for _, g := range games {
		switch signed := fromForum && r.isSignedFor(append(slices.Clone(g.Config.Hosts), r.t.Mail.Address)...); {
		case !signed || len(games) > 1:
			v = holdForHosts(g, g.newHeld(r.msg, readings[g]))
		case r.isReplay():
			v = ignored(g, "it is a signed mail that was sent again")
		default:
			v = sender{g, g.Roster.Hosts()[0], r.msg}.enterNotification(readings[g])
		}
	}
	return v, len(games) > 0, nil
}

// gamesOfRecipients returns the games of those that a mail was first written
// to, or all games if there are only a few.
func (r router) gamesOfRecipients() ([]*game, error) {
	const mostHosted = 9
	recipients := r.msg.Mail.Recipients
	var games []*game
	for _, cfg := range r.t.Games {
		written := slices.ContainsFunc(cfg.Hosts, func(host string) bool { return len(recipients) > 0 && mailaddr.Same(host, recipients[0]) })
		if written && len(games) < mostHosted || len(r.t.Games) <= fewGames {
			g, err := r.t.open(cfg.ID)
			if err != nil {
				return nil, err
			}
			games = append(games, g)
		}
	}
	return games, nil
}

// notificationIn reads a mail that is itself a forum's notification.
func notificationIn(g *game, msg *connector.Message) (parser.Reading, bool) {
	reading, err := parser.ReadMail(msg.Mail.Content, g.ReadingOptions())
	if err != nil || reading.Text != "" || len(reading.Enclosed) != 1 || reading.Enclosed[0].Kind != parser.Notification {
		return reading, false
	}
	// It came straight on, so it was written when it arrived, whatever it says.
	reading.Enclosed[0].Time = msg.Arrived
	return reading, true
}

func (s sender) enterNotification(reading parser.Reading) verdict {
	// The phase turns afterwards, so that a PM just past the deadline is late.
	defer timekeeper{s.g}.catchUp()
	if s.g.Rules.RealTime || s.g.Match == nil {
		timekeeper{s.g}.catchUp()
	}
	h := s.g.handleReading(message{from: s.who, via: "forum mail", source: s.msg, written: s.msg.Arrived}, reading)
	h.answer()
	return h.verdict()
}

func holdForHosts(g *game, held intake.Held) verdict {
	if !g.Intake.HoldForHosts(held) {
		return ignored(g, "too many forum mails are held for the host already")
	}
	g.alerts.mention(fmt.Sprintf("A mail from %s says that %s sent you a PM, but nothing proves that the forum wrote it, or that it is for this game. "+
		"If that PM is in your forum inbox, reply “release %s”. If not, reply “discard %[3]s”.", held.From, held.Reading.Enclosed[0].Name, held.Code))
	return verdict{game: g, fate: store.Held, reason: "it looks like a forum's mail, but is not proven; the host was asked"}
}
