package mailer

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"unicode"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// acceptanceTime, in time-outs, is how long a server may think about a mail.
// Giving up sooner would risk sending it twice (RFC 5321 §4.5.3.2.6).
const acceptanceTime = 10

// A Sender is a connection to an SMTP server, for one goroutine at a time.
// Servers drop a connection that is left unused, so dial one for each batch.
type Sender struct {
	link   *link
	client *smtp.Client
}

// DialSender connects and logs in.
func DialSender(ctx context.Context, server Server) (*Sender, error) {
	secret, err := server.secret(ctx)
	if err != nil {
		return nil, err
	}
	s := new(Sender)
	err = dial(ctx, server, func(l *link, conn net.Conn) error {
		s.link = l
		if err := s.greet(conn); err != nil || server.Username == "" {
			return err
		}
		return s.logIn(secret)
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Sender) greet(conn net.Conn) (err error) {
	if s.link.server.Security != StartTLS {
		s.client = smtp.NewClient(conn)
	} else if s.client, err = smtp.NewClientStartTLS(conn, s.link.config); err != nil {
		if strings.Contains(err.Error(), "support STARTTLS") { // the library gives it no type
			return s.link.server.noStartTLS()
		}
		return err
	}
	// The name goes into Received, where players have no need of the host's own.
	return s.client.Hello("[127.0.0.1]")
}

func (s *Sender) logIn(secret string) (err error) {
	server := s.link.server
	offersTLS, _ := s.client.Extension("STARTTLS")
	switch {
	case server.Token != nil:
		err = s.client.Auth(xoauth2{server.Username, secret})
	case s.client.SupportsAuth(sasl.Plain):
		err = s.client.Auth(sasl.NewPlainClient("", server.Username, secret))
	case s.client.SupportsAuth(sasl.Login):
		err = s.client.Auth(sasl.NewLoginClient(server.Username, secret))
	case offersTLS && server.Security == None:
		return fmt.Errorf("%w: %s takes no login without encryption; set security to starttls", ErrSecurity, server)
	default:
		return fmt.Errorf("%w: %s takes no password; use port 587 or 465, or OAuth if the provider demands it", ErrLogin, server)
	}
	var reply *smtp.SMTPError
	if errors.As(err, &reply) && !reply.Temporary() {
		return server.loginRefused(err, secret)
	}
	return err
}

// Send returns nil once the server has accepted the letter, which may still
// bounce. [Classify] says what to do about an error; unless it is Disconnected,
// the Sender can go on.
func (s *Sender) Send(ctx context.Context, letter Letter) error {
	raw, err := letter.Bytes()
	if err != nil {
		return err
	}
	return s.SendRaw(ctx, letter.From, letter.To, raw)
}

// SendRaw is like Send for a finished mail, to which it adds no marks.
func (s *Sender) SendRaw(ctx context.Context, from, to string, raw []byte) error {
	if err := checkAddresses(from, to); err != nil {
		return err
	}
	server := s.link.server
	international := strings.ContainsFunc(from+to, func(r rune) bool { return r > unicode.MaxASCII })
	if offered, _ := s.client.Extension("SMTPUTF8"); international && !offered {
		return &refusal{failure: Permanent, text: fmt.Sprintf("%s cannot send from %s to %s; use addresses in plain letters, without accents", server.Host, from, to)}
	}
	var text *smtp.DataCommand
	err := s.link.run(ctx, server.timeout(), func() (err error) {
		if err = s.client.Mail(from, &smtp.MailOptions{UTF8: international}); err != nil {
			return server.refuse(err, stageSender, from, to)
		}
		if err = s.client.Rcpt(to, nil); err != nil {
			return server.refuse(err, stageRecipient, from, to)
		}
		if text, err = s.client.Data(); err == nil {
			_, err = text.Write(raw)
		}
		return server.refuse(err, stageText, from, to)
	})
	if err == nil {
		err = s.link.run(ctx, acceptanceTime*server.timeout(), func() error { return server.refuse(text.Close(), stageText, from, to) })
	}
	return s.recoverFrom(ctx, err)
}

// recoverFrom readies the connection for the next mail, or else closes it, so that
// nothing is ever appended to a mail that was left half sent.
func (s *Sender) recoverFrom(ctx context.Context, err error) error {
	if err != nil && (Classify(err) == Disconnected || s.link.run(ctx, s.link.server.timeout(), s.client.Reset) != nil) {
		s.link.drop()
	}
	return err
}

// Close ends the connection. Mail that was accepted stays so.
func (s *Sender) Close() error {
	s.link.part(s.client.Quit)
	return nil
}
