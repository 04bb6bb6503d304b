package loopmail

import (
	"fmt"
	"io"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

type smtpSession struct {
	servers    *Servers
	from       string
	recipients []string
}

func (s *Servers) newSMTPSession(*smtp.Conn) (smtp.Session, error) {
	return &smtpSession{servers: s}, nil
}

func (s *smtpSession) AuthMechanisms() []string { return mechanisms }

func (s *smtpSession) Auth(mechanism string) (sasl.Server, error) {
	return newSASLServer(mechanism, func(username, secret string) error {
		if refuse := s.servers.options.RefuseLogin; refuse != nil {
			if code, text := refuse(); code != 0 {
				return &smtp.SMTPError{Code: code, EnhancedCode: smtp.NoEnhancedCode, Message: text}
			}
		}
		if _, err := s.servers.logIn(username, secret); err != nil {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func (s *smtpSession) Mail(from string, _ *smtp.MailOptions) error {
	s.from = from
	return nil
}

func (s *smtpSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	if refuse := s.servers.options.Refuse; refuse != nil {
		if code, text := refuse(to); code != 0 {
			return &smtp.SMTPError{Code: code, EnhancedCode: smtp.NoEnhancedCode, Message: text}
		}
	}
	err := s.servers.with(to, func(*account) error { return nil })
	if err != nil {
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: err.Error()}
	}
	s.recipients = append(s.recipients, to)
	return nil
}

func (s *smtpSession) Data(r io.Reader) error {
	raw, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	folder := Inbox
	if isJunk := s.servers.options.IsJunk; isJunk != nil && isJunk(raw) {
		folder = Junk
	}
	for _, to := range s.recipients {
		traced := fmt.Appendf(nil, "Return-Path: <%s>\r\nDelivered-To: %s\r\n%s", s.from, to, raw)
		if err := s.servers.Deliver(to, folder, traced, time.Time{}); err != nil {
			return err
		}
	}
	return nil
}

func (s *smtpSession) Reset() { s.from, s.recipients = "", nil }

func (s *smtpSession) Logout() error { return nil }
