package setup

import (
	"errors"

	"umpire/internal/yamledit"
)

// SetMailbox adds the mailbox, or changes it. Its limits stay as they are. The
// games that have no host's address get hosts.
func (f *File) SetMailbox(box Mailbox, hosts []string) error {
	box, err := box.filled()
	if err != nil {
		return err
	}
	head, err := renderHead(Plan{Mailbox: &box})
	if err != nil {
		return err
	}
	fresh, err := yamledit.Parse(head)
	if err != nil {
		return err
	}
	var errs []error
	mail := yamledit.Path{"mail"}
	for _, key := range []string{"address", "imap", "smtp", "oauth", "trusted_server", "plus_addresses"} {
		// Another server's word on who sent a mail is not to be trusted, but that of the same one still is.
		sameServer := f.Was.Mail != nil && f.Was.Mail.IMAP != nil && f.Was.Mail.IMAP.Host == box.IMAP.Host
		if value := fresh.Get(mail.To(key)); value != nil || key != "trusted_server" || !sameServer {
			errs = append(errs, f.Set(mail.To(key), value))
		}
	}
	if box.ClientSecret != "" {
		errs = append(errs, f.SetSecret(mail.To("oauth"), "client_secret", box.ClientSecret))
	} else if box.ClientID == "" && box.PasswordEnv == "" {
		errs = append(errs, f.SetSecret(mail.To("imap"), "password", box.Password))
		errs = append(errs, f.Set(mail.To("smtp", "password_file"), f.Get(mail.To("imap", "password_file"))))
	}
	for i, g := range f.Was.Games {
		if len(g.Hosts) == 0 && g.Place == nil && len(hosts) > 0 {
			errs = append(errs, f.Set(GamePath(i).To("hosts"), texts(hosts)))
		}
	}
	return errors.Join(errs...)
}
