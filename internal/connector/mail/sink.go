package mail

import (
	"context"
	"time"

	"umpire/internal/connector"
	"umpire/mailer"
	"umpire/parser"
	"umpire/templates"
)

// A Sink sends letters from an address. It keeps its connection for a while, as
// letters come in bursts, and is not safe for concurrent use.
type Sink struct {
	Address string
	// Server returns the settings to log in with, its secret read afresh.
	Server func() (mailer.Server, error)

	sender   *mailer.Sender
	lastUsed time.Time
}

const linger = 30 * time.Second

// Send implements [connector.Sink].
func (s *Sink) Send(ctx context.Context, letter connector.Letter) (connector.Sent, error) {
	if time.Since(s.lastUsed) > linger {
		s.HangUp()
	}
	// A server may have dropped a connection that was left from before.
	const surelyAlive = 100 * time.Millisecond
	mayBeStale := s.sender != nil && time.Since(s.lastUsed) > surelyAlive
	err := s.send(ctx, letter)
	if mayBeStale && s.sender == nil && ctx.Err() == nil {
		err = s.send(ctx, letter)
	}
	return connector.Sent{}, err
}

func (s *Sink) send(ctx context.Context, letter connector.Letter) error {
	if s.sender == nil {
		server, err := s.Server()
		if err == nil {
			s.sender, err = mailer.DialSender(ctx, server)
		}
		if err != nil {
			return &connector.Failure{Kind: connector.NotThisAccount, Err: err}
		}
	}
	err := s.sender.Send(ctx, Compose(letter, s.Address))
	s.lastUsed = time.Now()
	switch mailer.Classify(err) {
	case mailer.Temporary:
		return &connector.Failure{Kind: connector.Later, Err: err}
	case mailer.Unexplained:
		return &connector.Failure{Kind: connector.Later, Reply: mailer.ReplyCode(err), Err: err}
	case mailer.Permanent:
		return &connector.Failure{Kind: connector.NotThisRecipient, Err: err}
	case mailer.OverQuota:
		return &connector.Failure{Kind: connector.NotThisAccount, Wait: connector.QuotaPause, MayBeTheLetter: true, Err: connector.ErrOverQuota}
	case mailer.Disconnected:
		s.HangUp()
		return &connector.Failure{Kind: connector.NotThisAccount, MayBeTheLetter: true, Err: err}
	}
	return nil
}

// HangUp closes the connection that Send may have left open.
func (s *Sink) HangUp() {
	if s.sender != nil {
		_ = s.sender.Close() // what was accepted stays so
		s.sender = nil
	}
}

// Compose returns a letter as mail from an address. It is the same on each try.
func Compose(l connector.Letter, from string) mailer.Letter {
	letter := mailer.Letter{
		FromName: l.FromName, From: from, To: l.To, ToName: l.ToName, ReplyTo: l.ReplyTo, Subject: l.Subject,
		Text: l.PlainText(), HTML: templates.MailHTML(l.WithKey(), parser.OpeningMark, parser.ClosingMark),
		MessageID: l.MessageID, References: l.References, Date: l.Created, IsAnswer: l.Answer,
	}
	if n := len(l.References); n > 0 {
		letter.InReplyTo = l.References[n-1]
	}
	if l.Picture != nil {
		letter.Attachments = []mailer.Attachment{{Name: "map.png", MediaType: "image/png", Data: l.Picture}}
	}
	return letter
}
