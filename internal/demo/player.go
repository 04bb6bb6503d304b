package demo

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"

	"umpire/engine"
	"umpire/internal/quoting"
	"umpire/mailer"
)

// A player is a bot with a mailbox and a mail program.
type player struct {
	seat          engine.Player
	name, address string
	bot           engine.Bot
	style         quoting.Style

	hasMail atomic.Bool
	inbox   *mailer.Inbox
	sender  *mailer.Sender
	cursor  mailer.Cursor
}

func newPlayer(rules engine.Rules, seat engine.Player, name string, seed uint64) *player {
	styles := quoting.Styles()
	return &player{
		seat: seat, name: name, address: strings.ToLower(strings.ReplaceAll(name, " ", "")) + "@example.org",
		bot: rules.NewBot(seat, seed), style: styles[int(seat)%len(styles)],
	}
}

// answer replies to the player's latest mail, if they have any and the bot has
// something to say. The bot is shown the facts from which the player's own mail
// was written, and no others.
func (p *player) answer(ctx context.Context, d *Demo) (answered bool, err error) {
	if !p.hasMail.Swap(false) {
		return false, nil
	}
	brief, err := d.Moderator.View.Brief(ctx, GameID, p.seat)
	if err != nil || brief == nil {
		return false, err
	}
	var text string
	if fault := engine.Catch(func() { text = p.bot.Move(brief) }); fault != nil {
		return false, fault
	} else if text == "" {
		return false, nil
	}
	latest, err := p.fetchLatest(ctx, d)
	if err != nil {
		return false, err
	}
	to, reply, err := p.style.Answer(latest, p.name, p.address, text, d.now())
	if err == nil && p.sender == nil {
		p.sender, err = mailer.DialSender(ctx, d.servers.SMTP(p.address))
	}
	if err != nil {
		return false, err
	}
	return true, p.sender.SendRaw(ctx, p.address, to, reply)
}

func (p *player) fetchLatest(ctx context.Context, d *Demo) (latest []byte, err error) {
	if p.inbox == nil {
		if p.inbox, err = mailer.DialInbox(ctx, d.servers.IMAP(p.address)); err != nil {
			return nil, err
		}
	}
	err = p.inbox.Fetch(ctx, mailer.InboxFolder, p.cursor, func(batch []mailer.Arrival, next mailer.Cursor) error {
		if p.cursor = next; len(batch) > 0 {
			latest = batch[len(batch)-1].Raw
		}
		return nil
	})
	return latest, err
}

func (p *player) hangUp() (err error) {
	if p.inbox != nil {
		err = p.inbox.Close()
	}
	if p.sender != nil {
		err = errors.Join(err, p.sender.Close())
	}
	return err
}
