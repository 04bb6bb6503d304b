package moderator

import (
	"context"
	"fmt"
	"time"

	"umpire/engine"
	"umpire/internal/connector"
	"umpire/internal/delivery"
	"umpire/internal/mailaddr"
	"umpire/internal/roster"
	"umpire/internal/store"
)

// This file tells the hosts of letters that do not arrive.

// GiveUp marks a letter as failed for good, and tells the game's hosts.
func (m *Moderator) GiveUp(ctx context.Context, letter store.Letter, problem string) error {
	letter.State, letter.Problem = store.Failed, problem
	return m.update(ctx, func(t *transaction) error {
		g, err := t.open(letter.Game)
		if venue, _ := letter.Sink.Venue(); err == nil && venue == connector.ByAccount {
			giveUpAtVenue(g, letter)
			return nil
		}
		switch t.tx.UpdateLetter(letter); {
		case err != nil:
			// Nothing says whether the hosts may know whom it was for.
			t.tx.AddAlert(store.Alert{Game: letter.Game, Created: t.now, Text: "A message of this game could not be sent. “umpire outbox” shows which, once the game can be opened."})
		case letter.Slot != "": // the next count is tried afresh
		case letter.Post != 0:
			delivery.StopPost(t.tx, g.Key, letter.Post)
			g.alerts.raise(fmt.Sprintf("Post %d did not reach %s: %s. Paste it yourself, from the desk or “umpire posts”.", letter.Post, g.ForDelivery().PostPlace(), problem))
		default:
			reportUndelivered(g, g.Roster.Get(roster.ID(letter.Person)), letter.ToAll, problem)
		}
		return nil
	})
}

// giveUpAtVenue leaves a letter for the hosts to paste, if they may see it.
func giveUpAtVenue(g *game, letter store.Letter) {
	p := g.Roster.Get(roster.ID(letter.Person))
	text := fmt.Sprintf("A message to %s was not taken: %s.", p.OnForum(), letter.Problem)
	switch {
	case letter.Greeting: // everyone gets one, so naming them tells nothing
		g.post(announcement{fmt.Sprintf("I cannot write to %s in private: %s. Please see to that, or you will miss your part in the game.", p.OnForum(), letter.Problem)})
	case p.IsHost():
		g.alerts.listOnce(text) // a letter about it would fail in turn
	case p.IsSeated() && g.sight.MaySee(p):
		letter.Sink = store.PasteSink
		g.tx.Redirect(letter)
		g.alerts.raiseOnce(text + " It waits on the desk, for you to pass on.")
		return
	case p.IsSeated():
		alertOfLetter(g, p, letter.ToAll, fmt.Sprintf("%s Once that is mended, send “address %s @%s”, and they are sent all that they missed.", text, p.Name, p.ForumName))
	}
	g.tx.UpdateLetter(letter)
}

// Stuck tells the hosts that a post or a player's result keeps being put off,
// since a deadline may come to wait for it.
func (m *Moderator) Stuck(ctx context.Context, letter store.Letter) error {
	if m.catalog.Load().Listed(letter.Game) == nil {
		return nil
	}
	return m.updateGame(ctx, letter.Game, func(g *game) error {
		if letter.Post != 0 {
			g.alerts.raise(fmt.Sprintf("Post %d has not reached %s yet: %s. It is tried again for two days. To go on meanwhile, paste it from the desk.", letter.Post, g.ForDelivery().PostPlace(), letter.Problem))
		} else if p := g.Roster.Get(roster.ID(letter.Person)); p.IsSeated() {
			alertOfLetter(g, p, letter.ToAll, fmt.Sprintf("A message to %s is being put off: %s. It is tried again for two days, and no deadline passes on them "+
				"meanwhile. To go on without them, send “advance”; to change their address, “address %[1]s NEW-ADDRESS”.", p.Name, letter.Problem))
		}
		return nil
	})
}

// alertOfLetter alerts the hosts about a player's letter. That one came when others
// got none can point to a team or a role, so a blind host hears of it only later.
func alertOfLetter(g *game, p roster.Person, toAll bool, text string) {
	if toAll || g.sight.MaySee(p) {
		g.alerts.raise(text)
	} else {
		g.alerts.raiseLater(text)
	}
}

func reportUndelivered(g *game, p roster.Person, toAll bool, problem string) {
	switch p.Seat {
	case engine.Nobody:
		// Anyone can ask to join under an address that does not exist.
	case engine.Host:
		// Mail about failed mail to a host would fail in turn.
		g.alerts.list(fmt.Sprintf("Mail to the host at %s is not arriving: %s. Check the address in games.yaml.", p.Address, problem))
	default:
		alertOfLetter(g, p, toAll, fmt.Sprintf("Mail to %s at %s did not arrive: %s. Ask them for a working address, and send “address %[1]s NEW-ADDRESS”; "+
			"they are then sent all that they missed.", p.Name, p.Address, problem))
	}
}

// takeBounce tells the hosts if a player's mail came back. Only the key in the
// Message-ID shows that the bounce is of a mail that was really sent.
func (r router) takeBounce() (verdict, error) {
	bounce, keys := r.msg.Mail.Bounce, r.msg.Mail.Keys
	if sent := connector.ReadStamp(bounce.LetterID); sent != nil {
		keys = []string{sent.Key}
	}
	_, holder, err := r.keyHolders(keys)
	if err != nil {
		return verdict{}, err
	} else if holder.g == nil {
		return r.takeUnprovenBounce()
	}
	g := holder.g
	if bounce.OverQuota && r.msg.Proof != connector.Forged {
		r.takeQuotaBounce(g, holder.who)
	} else if bounce.Permanent && g.out.Admit(delivery.Bounces, holder.who) {
		letter, _ := g.tx.LetterWithID(g.Key, bounce.LetterID)
		reportUndelivered(g, holder.who, letter.ToAll, "it bounced "+bounceStatus(bounce))
	}
	return ignored(g, g.sight.Secret("it is a bounce of mail to "+holder.who.Name, "it is a bounce")), nil
}

// takeQuotaBounce pauses mail and queues a letter again, when the provider took it
// and then would not send it. While it waits, so does its reader's deadline. The
// reader could forge such a bounce, so its effects are bounded.
func (r router) takeQuotaBounce(g *game, p roster.Person) {
	const lately = time.Hour
	// Each wait is twice the last. Five of them outlast a day's quota.
	mostTries := 2
	if r.msg.Proof == connector.Signed {
		mostTries = 5
	}
	letter, found := g.tx.LetterWithID(g.Key, r.msg.Mail.Bounce.LetterID)
	switch {
	case found && letter.State != store.Sent:
	case found && letter.To == p.Address && p.Replaced.IsZero() && r.msg.Arrived.Sub(letter.Sent).Abs() <= lately && letter.Attempts < mostTries:
		letter.NextTry = r.t.now.Add(connector.QuotaPause << letter.Attempts)
		letter.State, letter.Attempts, letter.Sent, letter.Problem = store.Waiting, letter.Attempts+1, time.Time{}, connector.ErrOverQuota.Error()
		g.tx.UpdateLetter(letter)
		g.tx.SetTrouble(store.Sending, letter.Problem, r.t.now)
		if !g.tx.PausedUntil(store.MailSink).After(r.t.now) && g.out.Admit(delivery.QuotaPauses, p) {
			g.tx.Pause(store.MailSink, r.t.now.Add(connector.QuotaPause))
		}
	case !g.out.Admit(delivery.Bounces, p):
	case p.IsHost():
		g.alerts.list("A bounce says that the mail provider would not send a mail to a host, as too much has been sent. Open umpire's mailbox in a browser, and see whether it is blocked.")
	case p.IsSeated():
		alertOfLetter(g, p, letter.ToAll, fmt.Sprintf("A bounce says that the mail provider would not send a mail to %s, as too much has been sent. It is not tried again. "+
			"Open umpire's mailbox in a browser, and see whether it is blocked. Once mail works, %[1]s can send “status”.", p.Name))
	}
}

func (r router) takeUnprovenBounce() (verdict, error) {
	v, bounce := ignored(nil, "it is a bounce"), r.msg.Mail.Bounce
	if !bounce.Permanent || bounce.Recipient == "" {
		return v, nil
	}
	games, err := r.t.openAt(mailaddr.Canonical(bounce.Recipient))
	for _, g := range games {
		p, ok := roster.Table(g.Roster.Players()).WithAddress(bounce.Recipient)
		if !ok || g.Over() || !g.out.Admit(delivery.UnprovenBounces, p) {
			continue
		}
		text := fmt.Sprintf("A bounce says that mail to %s at %s did not arrive %s. It does not say which mail, so ask them.", p.Name, p.Address, bounceStatus(bounce))
		if bounce.OverQuota {
			text += " It blames umpire's own mailbox for sending too much; open that in a browser, and see whether it is blocked."
		}
		if v.game = g; g.sight.MaySee(p) {
			g.alerts.raiseThrottled(text)
		} else {
			g.alerts.raiseLater(text)
		}
	}
	return v, err
}

func bounceStatus(bounce *connector.Bounce) string {
	if bounce.Status == "" {
		return "(with no reason given)"
	}
	return "(status " + bounce.Status + ")"
}
