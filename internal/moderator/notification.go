package moderator

import (
	"fmt"
	"slices"

	"umpire/internal/store"
	"umpire/mailer"
	"umpire/parser"
)

// takeNotification takes a forum's mail about a PM that no host has forwarded by
// hand. It counts if a host's filter sent it on to that host's own key, or if
// the game's forum signed it. Otherwise it is held for the hosts.
func (s *session) takeNotification(in *incoming, keyHolder sender) (v verdict, taken bool, err error) {
	if keyHolder.who != nil && keyHolder.who.isHost() {
		if reading, ok := keyHolder.notificationIn(in); ok {
			return keyHolder.enterNotification(in, reading), true, nil
		}
	}
	games, err := s.gamesAt(forumToken(in.FromAddress))
	if err != nil {
		return v, false, err
	}
	fromForum := len(games) > 0
	if !fromForum {
		if games, err = s.gamesOfRecipients(in); err != nil {
			return v, false, err
		}
	}
	// Each game reads it by its own board's wording.
	readings := map[*game]parser.Reading{}
	games = slices.DeleteFunc(games, func(g *game) bool {
		reading, ok := g.notificationIn(in)
		readings[g] = reading
		return !ok || g.over()
	})
	games = preferring(games, func(g *game) bool {
		_, unknown := g.authorOf(readings[g].Enclosed[0])
		return unknown == nil
	})
	for _, g := range games {
		reading := readings[g]
		switch signed := fromForum && s.isSignedFor(in, append(slices.Clone(g.cfg.Hosts), s.Mail.Address)...); {
		case !signed || len(games) > 1:
			v = g.holdForHosts(in, reading)
		case s.isReplay(in):
			v = verdict{g, store.Ignored, "it is a signed mail that was sent again"}
		default:
			v = sender{g, g.Hosts[0]}.enterNotification(in, reading)
		}
	}
	return v, len(games) > 0, nil
}

// gamesOfRecipients returns the games of those that a mail was first written
// to, or all games if there are only a few.
func (s *session) gamesOfRecipients(in *incoming) ([]*game, error) {
	const mostHosted = 9
	var games []*game
	for _, cfg := range s.Games {
		written := slices.ContainsFunc(cfg.Hosts, func(host string) bool {
			return len(in.Recipients) > 0 && mailer.Canonical(host) == mailer.Canonical(in.Recipients[0])
		})
		if written && len(games) < mostHosted || len(s.Games) <= fewGames {
			g, err := s.game(cfg.ID)
			if err != nil {
				return nil, err
			}
			games = append(games, g)
		}
	}
	return games, nil
}

// notificationIn reads a mail that is itself a forum's notification.
func (g *game) notificationIn(in *incoming) (parser.Reading, bool) {
	reading, err := parser.ReadMail(in.Mail, g.readingOptions())
	if err != nil || reading.Text != "" || len(reading.Enclosed) != 1 || reading.Enclosed[0].Kind != parser.Notification {
		return reading, false
	}
	// It came straight on, so it was written when it arrived, whatever it says.
	reading.Enclosed[0].Time = in.Arrived
	return reading, true
}

func (c sender) enterNotification(in *incoming, reading parser.Reading) verdict {
	// The phase turns afterwards, so that a PM just past the deadline is late.
	defer c.catchUp()
	if c.rules.RealTime || c.match == nil {
		c.catchUp()
	}
	v := c.enterFromHost(message{from: c.who, via: "forum mail", mail: in, written: in.Arrived}, reading)
	v.answer()
	return v.verdict()
}

func (g *game) holdForHosts(in *incoming, reading parser.Reading) verdict {
	if len(g.Held) >= maxHeldForHosts {
		return verdict{g, store.Ignored, "too many forum mails are held for the host already"}
	}
	h := held{Code: newCode(), From: in.FromAddress, Arrived: in.Arrived, Asked: g.clock(), Reading: reading}
	g.Held = append(g.Held, h)
	g.whisperToHosts(remark{fmt.Sprintf("A mail from %s says that %s sent you a PM, but nothing proves that the forum wrote it, or that it is for this game. "+
		"If that PM is in your forum inbox, reply “release %s”. If not, reply “discard %s”.", h.From, reading.Enclosed[0].Name, h.Code, h.Code)})
	return verdict{g, store.Held, "it looks like a forum's mail, but is not proven; the host was asked"}
}
