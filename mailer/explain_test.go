package mailer_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/emersion/go-imap/v2"

	"umpire/internal/loopmail"
	"umpire/mailer"
)

func wantAdvice(t *testing.T, err, kind error, advice string) {
	t.Helper()
	if text := fmt.Sprint(err); !errors.Is(err, kind) || !strings.Contains(text, advice) || strings.Contains(text, "check the user name") {
		t.Errorf("got %v; want %q with %q", err, kind, advice)
	}
}

func TestMicrosoftsRefusalsOfSMTPSayWhatHelps(t *testing.T) {
	for words, advice := range map[string]string{
		"SmtpClientAuthentication is disabled for the Tenant.":  "administrator must allow “Authenticated SMTP”",
		"SmtpClientAuthentication is disabled for the Mailbox.": "administrator must allow “Authenticated SMTP”",
		"basic authentication is disabled.":                     "sign in with OAuth",
	} {
		s := startEmbedded(t, loopmail.Options{RefuseLogin: func() (int, string) { return 535, "5.7.139 Authentication unsuccessful, " + words }})
		s.AddAccount(umpire, "secret")
		_, err := mailer.DialSender(t.Context(), s.SMTP(umpire))
		wantAdvice(t, err, mailer.ErrLogin, advice)
	}
}

func TestRefusalsOfIMAPSayWhatHelps(t *testing.T) {
	const no, bad = imap.StatusResponseTypeNo, imap.StatusResponseTypeBad
	for _, c := range []struct {
		command string
		reply   imap.Error
		kind    error
		advice  string
	}{
		{"LOGIN", imap.Error{Type: no, Code: imap.ResponseCodeAlert, Text: "Too many simultaneous connections. (Failure)"}, mailer.ErrBusy, "close other mail programs"},
		{"LOGIN", imap.Error{Type: no, Text: "Maximum number of connections from user+IP exceeded"}, mailer.ErrBusy, "close other mail programs"},
		{"LOGIN", imap.Error{Type: no, Code: imap.ResponseCodeUnavailable, Text: "Try later"}, mailer.ErrBusy, "Try later"},
		{"LIST", imap.Error{Type: bad, Text: "User is authenticated but not connected."}, mailer.ErrLogin, "sign in as this very address"},
		{"EXAMINE", imap.Error{Type: no, Text: "User is authenticated but not connected."}, mailer.ErrLogin, "sign in as this very address"},
	} {
		s := startEmbedded(t, loopmail.Options{RefuseCommand: func(command loopmail.Command) *imap.Error {
			if command.Name == c.command {
				return &c.reply
			}
			return nil
		}})
		s.AddAccount(umpire, "secret")
		_, err := mailer.CheckRound(t.Context(), umpire, s.IMAP(umpire), s.SMTP(umpire))
		wantAdvice(t, err, c.kind, c.advice)
	}
}
