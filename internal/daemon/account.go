package daemon

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"umpire/internal/config"
	"umpire/internal/mailprovider"
	"umpire/mailer"
)

// Server returns the settings for one of a mailbox's servers, with its secret
// read afresh. dir is the data folder, where a sign-in is kept.
func Server(mail *config.Mail, s config.Server, dir string) (mailer.Server, error) {
	server := mailer.Server{
		Host: s.Host, Port: s.Port, Security: mailer.Security(s.Security), Username: s.Username, CAFile: s.CAFile,
		Poll: mail.Poll,
	}
	if mail.OAuth != nil && s.PasswordEnv == "" && s.PasswordFile == "" {
		oauth, err := OAuth(*mail.OAuth, dir)
		server.Token = oauth.Token
		return server, err
	}
	var err error
	server.Password, err = s.Password()
	return server, err
}

// OAuth returns the means to sign in to a provider, and to stay signed in.
func OAuth(o config.OAuth, dir string) (mailer.OAuth, error) {
	secret, err := o.ClientSecret()
	oauth := mailer.OAuth{
		ClientID: o.ClientID, ClientSecret: secret, AuthURL: o.AuthURL, TokenURL: o.TokenURL, Scopes: o.Scopes,
		TokenFile: filepath.Join(dir, "oauth-token.json"),
	}
	for _, provider := range mailprovider.All() {
		if provider.OAuth.AuthURL == o.AuthURL {
			oauth.RedirectHost = provider.OAuth.RedirectHost
		}
	}
	return oauth, err
}

// CheckRound sends a mail round a mailbox that has both servers, and fails unless
// it arrives. A patience of 0 is the servers' usual one.
func CheckRound(ctx context.Context, mail *config.Mail, dir string, patience time.Duration) (round mailer.Report, err error) {
	imap, imapErr := Server(mail, *mail.IMAP, dir)
	smtp, smtpErr := Server(mail, *mail.SMTP, dir)
	if err := errors.Join(imapErr, smtpErr); err != nil {
		return round, err
	}
	imap.Timeout, smtp.Timeout = patience, patience
	if round, err = mailer.CheckRound(ctx, mail.Address, imap, smtp); err == nil && !round.Plain.Arrived {
		err = fmt.Errorf("both logins work, but the test mail did not come: %s", round.Plain.Problem)
	}
	return round, err
}
