//go:build linux

package e2e

import (
	"bytes"
	"net/mail"
	"slices"
	"strings"
	"testing"
	"time"

	"umpire/internal/mailtest"
	"umpire/internal/quoting"
	"umpire/mailer"
)

// A person has a mailbox and a mail program, and knows only what is in them.
type person struct {
	t          *testing.T
	servers    *mailtest.Servers
	name, user string
	style      quoting.Style

	inbox  *mailer.Inbox
	cursor mailer.Cursor
	mails  []received
}

type received struct {
	*mailer.Message
	mailer.Arrival
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (r received) text() string { return oneLine(r.Parts[0].Plain) }

func (r received) replyTo() string {
	msg, err := mail.ReadMessage(bytes.NewReader(r.Raw))
	if err != nil {
		return ""
	}
	address, err := mail.ParseAddress(msg.Header.Get("Reply-To"))
	if err != nil {
		return ""
	}
	return address.Address
}

func newPerson(t *testing.T, servers *mailtest.Servers, name, user string) *person {
	p := &person{t: t, servers: servers, name: name, user: user, style: quoting.Styles()[0]}
	t.Cleanup(p.hangUp)
	return p
}

func newPlayers(t *testing.T, servers *mailtest.Servers, names []string) (players []*person) {
	styles := quoting.Styles()
	for seat, name := range names {
		players = append(players, newPerson(t, servers, name, userAt(seat)))
		players[seat].style = styles[seat%len(styles)]
	}
	return players
}

func (p *person) hangUp() {
	if p.inbox != nil {
		_ = p.inbox.Close()
	}
	p.inbox = nil
}

// read returns all the person's mail.
func (p *person) read() []received {
	p.t.Helper()
	if p.inbox == nil {
		inbox, err := mailer.DialInbox(p.t.Context(), p.servers.IMAP(p.user))
		must(p.t, err)
		p.inbox = inbox
	}
	must(p.t, p.inbox.Fetch(p.t.Context(), mailer.InboxFolder, p.cursor, func(batch []mailer.Arrival, next mailer.Cursor) error {
		for _, arrival := range batch {
			msg, err := mailer.Parse(arrival.Raw)
			if err != nil {
				return err
			}
			p.mails = append(p.mails, received{msg, arrival})
		}
		p.cursor = next
		return nil
	}))
	return p.mails
}

func (p *person) await(what string, test func(received) bool) received {
	p.t.Helper()
	await(p.t, p.name+"'s mail with "+what, func() bool { return slices.ContainsFunc(p.read(), test) })
	return p.mails[slices.IndexFunc(p.mails, test)]
}

func (p *person) awaitPhase(title string) received {
	p.t.Helper()
	return p.await(title, func(r received) bool { return r.Subject == "["+gameID+"] "+title })
}

func (p *person) awaitText(text string) received {
	p.t.Helper()
	return p.await(text, func(r received) bool { return strings.Contains(r.text(), text) })
}

func (p *person) awaitAnswer(messageID string) received {
	p.t.Helper()
	return p.await("an answer", func(r received) bool { return r.InReplyTo == messageID })
}

// reply returns the Message-ID of the reply.
func (p *person) reply(parent received, text string) string {
	p.t.Helper()
	from := mailtest.Address(p.user)
	to, raw, err := p.style.Answer(parent.Raw, p.name, from, text, time.Now())
	must(p.t, err)
	sender, err := mailer.DialSender(p.t.Context(), p.servers.SMTP(p.user))
	must(p.t, err)
	defer sender.Close()
	must(p.t, sender.SendRaw(p.t.Context(), from, to, raw))
	msg, err := mailer.Parse(raw)
	must(p.t, err)
	return msg.MessageID
}
