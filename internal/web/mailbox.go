package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"umpire/internal/config"
	"umpire/internal/daemon"
	"umpire/internal/setup"
	"umpire/mailer"
)

type mailboxForm struct {
	setupForm
	Providers []mailer.Provider
	// AsksServers is set once the address has proved not to be a known provider's.
	AsksServers bool
}

func (d *Desk) askMailbox(w http.ResponseWriter, r *http.Request) error {
	if d.moderator.Load() != nil {
		return d.redirect(w, r, "setup", "game")
	}
	return d.showMailboxForm(w, r, nil)
}

func (d *Desk) showMailboxForm(w http.ResponseWriter, r *http.Request, problem error) error {
	form := mailboxForm{setupForm: d.options.Setup.form(r, problem), Providers: mailer.Providers()}
	_, known := mailer.FindProvider(form.Get("address"))
	form.AsksServers = problem != nil && (!known || form.Get("imap")+form.Get("smtp") != "")
	d.render(w, form.code(), "mailbox", frame{Title: "Welcome", Page: form})
	return nil
}

// connectMailbox writes games.yaml only for a mailbox that works.
func (d *Desk) connectMailbox(w http.ResponseWriter, r *http.Request) error {
	s := d.options.Setup
	s.mu.Lock()
	defer s.mu.Unlock()
	if d.moderator.Load() != nil {
		return d.redirect(w, r, "setup", "game")
	}
	box, err := readMailbox(r)
	if err == nil {
		err = s.try(r.Context(), &box)
	}
	if err == nil {
		err = setup.Write(s.Path, setup.Plan{Mailbox: &box})
	}
	if err != nil {
		return d.showMailboxForm(w, r, err)
	}
	if err := s.Load(context.WithoutCancel(r.Context())); err != nil {
		return fmt.Errorf("the mailbox was saved in %s, but umpire cannot start: %w", s.Path, err)
	}
	return d.redirect(w, r, "setup", "game")
}

func readMailbox(r *http.Request) (setup.Mailbox, error) {
	field := func(name string) string { return tidy(r.PostFormValue(name)) }
	box := setup.Mailbox{Address: field("address"), Username: field("username"), Password: field("password")}
	var imapErr, smtpErr error
	box.IMAP, imapErr = setup.ParseServer(field("imap"))
	box.SMTP, smtpErr = setup.ParseServer(field("smtp"))
	if provider, _ := box.Provider(); provider.OAuthOnly {
		return box, fmt.Errorf("%s takes no password. Use another provider, or set it up in a terminal with “umpire init”", provider.Name)
	}
	return box, errors.Join(imapErr, smtpErr)
}

// try sends a mail round, and notes whether plus-addresses arrive. It works
// from a games.yaml in a scratch folder, so it tries just what would be saved.
func (s *Setup) try(ctx context.Context, box *setup.Mailbox) error {
	scratch, err := os.MkdirTemp("", "umpire-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "games.yaml")
	if err := setup.Write(path, setup.Plan{Mailbox: box}); err != nil {
		return err
	}
	cfg, err := config.Load(path, s.Rules)
	if err != nil {
		return err
	}
	imap, imapErr := daemon.Server(cfg.Mail, *cfg.Mail.IMAP, scratch)
	smtp, smtpErr := daemon.Server(cfg.Mail, *cfg.Mail.SMTP, scratch)
	if err := errors.Join(imapErr, smtpErr); err != nil {
		return err
	}
	const patience = 40 * time.Second
	imap.Timeout, smtp.Timeout = patience, patience
	round, err := mailer.CheckRound(ctx, cfg.Mail.Address, imap, smtp)
	if err == nil && !round.Plain.Arrived {
		err = fmt.Errorf("both logins work, but the test mail did not come: %s", round.Plain.Problem)
	}
	box.NoPlusAddresses = !round.Tagged.Arrived
	return err
}
