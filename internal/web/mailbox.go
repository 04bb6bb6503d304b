package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"umpire/internal/config"
	"umpire/internal/daemon"
	"umpire/internal/mailprovider"
	"umpire/internal/moderator"
	"umpire/internal/setup"
	"umpire/mailer"
)

type mailboxForm struct {
	setupForm
	Fields    map[string]field
	Providers []mailprovider.Provider
	// AsksServers is set once the address has proved not to be a known provider's.
	AsksServers bool
	// AsksClient is set if the mailbox is, or must be, entered by OAuth.
	AsksClient bool
	SignIn     *signInOffer
	// First is set until there is a games.yaml, Replaces if that has a mailbox, and AsksHosts if a game lacks a host's address.
	First, Replaces, AsksHosts bool
}

func (d *Desk) askMailbox(w http.ResponseWriter, r *http.Request) error {
	if d.moderator.Load() != nil {
		return d.redirect(w, r, "setup", "game")
	}
	return d.showMailboxForm(w, r, nil, nil)
}

func (d *Desk) showMailboxForm(w http.ResponseWriter, r *http.Request, offer *signInOffer, problem error) error {
	form := mailboxForm{setupForm: d.options.Setup.form(r, problem), Providers: mailprovider.All(), SignIn: offer}
	if m := d.moderator.Load(); m == nil {
		form.First = true
	} else if form.Replaces, form.AsksHosts = m.Config().Mail != nil, slices.ContainsFunc(m.Config().Games, lacksHost); form.Replaces && r.Method != http.MethodPost {
		form.Values = mailboxValues(m.Config().Mail)
	}
	form.Fields = mailboxFields(form.Values)
	// The password is not sent back. The app's secret is, since signing in takes a second press.
	form.Fields["password"] = newField("password", form.Fields["password"].Setting, nil)
	form.Problems = place(problem, func(path, message string) bool {
		key := strings.Split(strings.TrimPrefix(path, "mail."), ".")[0]
		if strings.Contains(path, ".hosts") {
			key = "hosts"
		}
		return blameOne(form.Fields, key, message)
	})
	provider, known := mailprovider.Find(form.Get("address"))
	form.AsksServers = problem != nil && !known || form.Get("imap")+form.Get("smtp") != ""
	form.AsksClient = provider.OAuthOnly || form.Get("client_id") != ""
	d.render(w, form.code(), "mailbox", frame{Title: "The mailbox", Page: form})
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
	var offer *signInOffer
	if err == nil {
		offer, err = d.try(r.Context(), &box)
	}
	if err == nil && offer == nil {
		err = setup.Write(s.Path, setup.Plan{Mailbox: &box})
	}
	if err != nil || offer != nil {
		return d.showMailboxForm(w, r, offer, err)
	}
	if err := s.Load(context.WithoutCancel(r.Context())); err != nil {
		return fmt.Errorf("the mailbox was saved in %s, but umpire cannot start: %w", s.Path, err)
	}
	return d.redirect(w, r, "setup", "game")
}

func lacksHost(g config.Game) bool { return len(g.Hosts) == 0 && g.Place == nil }

func mailboxValues(mail *config.Mail) url.Values {
	values := url.Values{"address": {mail.Address}}
	for key, server := range map[string]*config.Server{"imap": mail.IMAP, "smtp": mail.SMTP} {
		if _, known := mailprovider.Find(mail.Address); server != nil && !known {
			values.Set(key, server.Security+"://"+net.JoinHostPort(server.Host, strconv.Itoa(server.Port)))
		}
	}
	if mail.IMAP != nil && mail.IMAP.Username != mail.Address {
		values.Set("username", mail.IMAP.Username)
	}
	if mail.OAuth != nil {
		values.Set("client_id", mail.OAuth.ClientID)
	}
	return values
}

// changeMailbox adds a mailbox to games.yaml or changes it, if the new one works.
func (d *Desk) changeMailbox(w http.ResponseWriter, r *http.Request, m *moderator.Moderator) error {
	if r.Method != http.MethodPost {
		return d.showMailboxForm(w, r, nil, nil)
	}
	box, err := readMailbox(r)
	if old := m.Config().Mail; old != nil && old.IMAP != nil && old.IMAP.Host == box.IMAP.Host {
		box.CAFile = old.IMAP.CAFile
	}
	var offer *signInOffer
	if err == nil {
		offer, err = d.try(r.Context(), &box)
	}
	if s := d.options.Setup; err == nil && offer == nil {
		err = s.edit(func(file *setup.File) error {
			if err := file.SetMailbox(box, mailboxFields(r.PostForm)["hosts"].items()); err != nil {
				return err
			}
			return s.save(r, file)
		})
	}
	if err != nil || offer != nil {
		return d.showMailboxForm(w, r, offer, err)
	}
	return d.redirectSaved(w, r, "settings")
}

func mailboxFields(sent url.Values) map[string]field {
	mail, fields := config.Table(nil).Find("mail").Fields, map[string]field{}
	for _, path := range []string{"address", "imap", "smtp", "imap.username", "imap.password", "oauth.client_id", "oauth.client_secret"} {
		s := mail.Find(path)
		// What else is needed depends on the provider.
		s.Required = path == "address"
		fields[s.Key] = newField(s.Key, s, sent)
	}
	hosts := config.Table(nil).Find("games.hosts")
	hosts.Required = true
	fields["hosts"] = newField("hosts", hosts, sent)
	return fields
}

func readMailbox(r *http.Request) (setup.Mailbox, error) {
	if err := r.ParseForm(); err != nil {
		return setup.Mailbox{}, err
	}
	f := mailboxFields(r.PostForm)
	box := setup.Mailbox{
		Address: f["address"].Value, Username: f["username"].Value, Password: f["password"].Value,
		ClientID: f["client_id"].Value, ClientSecret: f["client_secret"].Value,
	}
	var imapErr, smtpErr error
	box.IMAP, imapErr = setup.ParseServer(f["imap"].Value)
	box.SMTP, smtpErr = setup.ParseServer(f["smtp"].Value)
	return box, errors.Join(imapErr, smtpErr)
}

// try sends a mail round, and notes whether plus-addresses arrive. It works from
// a games.yaml in a scratch folder, so it tries just what would be saved. If the
// provider wants the host to sign in first, it returns an offer to do so.
func (d *Desk) try(ctx context.Context, box *setup.Mailbox) (*signInOffer, error) {
	scratch, err := os.MkdirTemp("", "umpire-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "games.yaml")
	if err := setup.Write(path, setup.Plan{Mailbox: box}); err != nil {
		return nil, err
	}
	cfg, err := config.Load(path, d.options.Setup.Rules)
	if err != nil {
		return nil, err
	}
	const patience = 40 * time.Second
	round, err := daemon.CheckRound(ctx, cfg.Mail, d.options.Dir, patience)
	box.NoPlusAddresses = !round.Tagged.Arrived
	if cfg.Mail.OAuth == nil || !errors.Is(err, mailer.ErrLogin) {
		return nil, err
	}
	if errors.Is(err, mailer.ErrNotAuthorized) {
		err = nil // the offer says all that there is to say
	}
	offer, offerErr := d.offerSignIn(ctx, cfg.Mail)
	if offerErr != nil {
		return nil, offerErr
	}
	return &offer, err
}
