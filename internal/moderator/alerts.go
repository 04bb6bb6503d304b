package moderator

import (
	"context"
	"fmt"
	"slices"
	"time"

	"umpire/engine"
	"umpire/internal/store"
	"umpire/mailer"
)

// alert tells the hosts of something that they must deal with.
func (g *game) alert(text string) {
	g.tx.AddAlert(store.Alert{Game: g.id, Created: g.clock(), Text: text})
	g.tellHosts(remark{text})
}

// alertGently is alert for what an outsider can cause, and so cause often.
func (g *game) alertGently(text string) {
	g.tx.AddAlert(store.Alert{Game: g.id, Created: g.clock(), Text: text})
	g.whisperToHosts(remark{text})
}

// faultPause is how long a game rests after it has failed.
const faultPause = 10 * time.Minute

// reportFault puts a failed game off, and tells its hosts once.
func (m *Moderator) reportFault(ctx context.Context, id string, fault error) error {
	m.options.Log.Error("a game failed", "game", id, "problem", fault)
	text := fmt.Sprintf("The game cannot go on: %v. Nothing is lost, and it is tried again every ten minutes.", fault)
	known := false
	err := m.update(ctx, func(s *session) error {
		known = slices.ContainsFunc(s.tx.Alerts(), func(a store.Alert) bool { return a.Game == id && a.Text == text })
		return nil
	})
	if err != nil {
		return err
	}
	mailed := known || m.update(ctx, onGame(id, func(g *game) error { g.alert(text); return nil })) == nil
	return m.update(ctx, func(s *session) error {
		if !mailed {
			s.tx.AddAlert(store.Alert{Game: id, Created: s.now, Text: text})
		}
		s.tx.SetWake(id, s.now.Add(faultPause))
		return nil
	})
}

// GiveUp marks a letter as failed for good, and tells the game's hosts.
func (m *Moderator) GiveUp(ctx context.Context, letter store.Letter, problem string) error {
	letter.State, letter.Problem = store.Failed, problem
	return m.update(ctx, func(s *session) error {
		s.tx.UpdateLetter(letter)
		g, err := s.game(letter.Game)
		switch {
		case err != nil:
			s.tx.AddAlert(store.Alert{Game: letter.Game, Created: s.now, Text: "A message to " + letter.Name + " could not be sent: " + problem})
		case letter.Seat == store.HookSeat:
			s.tx.MarkPost(g.id, letter.Post, false)
			g.alert(fmt.Sprintf("Post %d did not reach Discord: %s. Paste it yourself, from the desk or “umpire posts”.", letter.Post, problem))
		default:
			g.reportUndelivered(engine.Player(letter.Seat), letter.Name, letter.To, problem)
		}
		return nil
	})
}

// Stuck tells the hosts that a player's result keeps being put off, since a
// deadline may come to wait for it.
func (m *Moderator) Stuck(ctx context.Context, letter store.Letter) error {
	if m.settings.Load().games[letter.Game] == nil {
		return nil
	}
	return m.update(ctx, onGame(letter.Game, func(g *game) error {
		g.alert(fmt.Sprintf("Mail to %s is being put off by the mail server: %s. It is tried again for two days, and no deadline passes on them "+
			"meanwhile. To go on without them, send “advance”; to change their address, “address %s NEW-ADDRESS”.", letter.Name, letter.Problem, letter.Name))
		return nil
	}))
}

func (g *game) reportUndelivered(seat engine.Player, name, address, problem string) {
	switch seat {
	case engine.Nobody:
		// Anyone can ask to join under an address that does not exist.
	case engine.Host:
		// Mail about failed mail to a host would fail in turn.
		g.tx.AddAlert(store.Alert{Game: g.id, Created: g.clock(), Text: fmt.Sprintf("Mail to the host at %s is not arriving: %s. Check the address in games.yaml.", address, problem)})
	default:
		g.alert(fmt.Sprintf("Mail to %s at %s did not arrive: %s. Ask them for a working address, and send “address %s NEW-ADDRESS”; "+
			"they are then sent all that they missed.", name, address, problem, name))
	}
}

// bouncesPerDay is how often the hosts are told of one person's bounces, which
// that person can forge.
const bouncesPerDay = 5

// admits counts a rare kind of mail about p, unless the day has had the most allowed.
func (g *game) admits(p *person, kind string, most int) bool {
	var count tally
	name := kind + " " + digest(p.Key)
	g.tx.Get(name, &count)
	if !count.admit(g.clock(), 24*time.Hour, most) {
		return false
	}
	g.tx.Set(name, count)
	return true
}

// takeBounce tells the hosts if a player's mail came back. Only the key in the
// Message-ID shows that the bounce is of a mail that was really sent.
func (s *session) takeBounce(in *incoming) (verdict, error) {
	report := in.Bounce
	keys := in.keys
	if sent, ok := readStamp(report.MessageID); ok {
		keys = []string{sent.key}
	}
	_, holder, err := s.keyHolders(&incoming{Message: in.Message, keys: keys})
	if err != nil {
		return verdict{}, err
	}
	if holder.who == nil {
		return s.takeUnprovenBounce(in)
	}
	if report.Permanent && holder.admits(holder.who, "bounces", bouncesPerDay) {
		holder.reportUndelivered(holder.who.seat, holder.who.Name, holder.who.Address, "it bounced "+bounceStatus(in))
	}
	return verdict{holder.game, store.Ignored, "it is a bounce of mail to " + holder.who.Name}, nil
}

func (s *session) takeUnprovenBounce(in *incoming) (verdict, error) {
	v := verdict{fate: store.Ignored, reason: "it is a bounce"}
	if !in.Bounce.Permanent || in.Bounce.Recipient == "" {
		return v, nil
	}
	games, err := s.gamesAt(mailer.Canonical(in.Bounce.Recipient))
	for _, g := range games {
		if p := g.playerAt(in.Bounce.Recipient); p != nil && !g.over() && g.admits(p, "unproven bounces", bouncesPerDay) {
			v.game = g
			g.alertGently(fmt.Sprintf("A bounce says that mail to %s at %s did not arrive %s. It does not say which mail, so ask them.", p.Name, p.Address, bounceStatus(in)))
		}
	}
	return v, err
}

func bounceStatus(in *incoming) string {
	if in.Bounce.Status == "" {
		return "(with no reason given)"
	}
	return "(status " + in.Bounce.Status + ")"
}

// Dismiss marks an alert as dealt with.
func (m *Moderator) Dismiss(ctx context.Context, alert int64) error {
	return m.update(ctx, func(s *session) error { s.tx.DismissAlert(alert); return nil })
}
