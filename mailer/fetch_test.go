package mailer_test

import (
	"crypto/tls"
	"crypto/x509"
	"os"
	"testing"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"umpire/mailer"
)

// openMailClient logs in as the host's own mail program would.
func openMailClient(t *testing.T, server mailer.Server) *imapclient.Client {
	t.Helper()
	dial, options := imapclient.DialInsecure, new(imapclient.Options)
	if server.Security == mailer.TLS {
		certificate, err := os.ReadFile(server.CAFile)
		must(t, err)
		dial, options.TLSConfig = imapclient.DialTLS, &tls.Config{RootCAs: x509.NewCertPool()}
		options.TLSConfig.RootCAs.AppendCertsFromPEM(certificate)
	}
	client, err := dial(server.String(), options)
	must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	must(t, client.Login(server.Username, server.Password).Wait())
	return client
}

func testMailIsUntouched(t *testing.T, s servers, address string) {
	const count, deleted = 6100, 6050
	s.Fill(address, "INBOX", noon, numbered(count)...)
	host := openMailClient(t, s.IMAP(address))
	_, err := host.Select("INBOX", nil).Wait()
	must(t, err)

	// The host deletes a mail that has been listed but not yet downloaded.
	taken := 0
	must(t, openInbox(t, s.IMAP(address)).Fetch(t.Context(), "INBOX", mailer.Cursor{}, func(batch []mailer.Arrival, _ mailer.Cursor) error {
		if taken == 0 {
			flags := &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []imap.Flag{imap.FlagDeleted}}
			must(t, host.Store(imap.UIDSetNum(deleted), flags, nil).Close())
			must(t, host.Expunge().Close())
		}
		for _, arrival := range batch {
			if len(arrival.Raw) > 0 {
				taken++
			}
		}
		return nil
	}))
	unseen, err := host.UIDSearch(&imap.SearchCriteria{NotFlag: []imap.Flag{imap.FlagSeen}}, nil).Wait()
	must(t, err)
	if left := len(unseen.AllUIDs()); taken != count-1 || left != count-1 {
		t.Errorf("%d mails were taken and %d are left unread, want %d of each", taken, left, count-1)
	}
}
