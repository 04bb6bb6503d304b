package bench

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-message"

	"umpire/internal/mailtest"
	"umpire/mailer"
)

const backlog = 5000

func BenchmarkBacklog(b *testing.B) {
	if _, err := exec.LookPath("mbsync"); err != nil {
		b.Skip("this benchmark needs mbsync; on Debian 12: apt-get install isync")
	}
	umpire, servers := build(b), mailtest.Start(b)
	sites := make([]*site, 5)
	for i := range sites {
		s := newSite(b, layout{games: backlog / seats, servers: servers, account: fmt.Sprint("p", i+1)})
		servers.Fill(s.account, mailer.InboxFolder, time.Now(), s.votes(backlog, 1)...)
		fetchAndParse(b, servers.IMAP(s.account)) // so that Dovecot has indexed the mail for all three
		sites[i] = s
	}
	times := medians(len(sites),
		func(turn int) time.Duration { return umpire.run(sites[turn], "run", "--once") },
		func(turn int) time.Duration {
			return timed(func() { fetchAndParse(b, servers.IMAP(sites[turn].account)) })
		})
	for _, s := range sites {
		if s.checkApplied(); s.queued() < backlog {
			b.Fatalf("only %d receipts are queued", s.queued())
		}
	}
	took, bare, download := times[0], times[1], mbsync(b, servers.IMAP(sites[0].account))
	report("5,000 order mails taken, applied and committed", show(took), "`mbsync` downloads them: "+show(download), "faster", ratio(took, download))
	report("The same", fmt.Sprintf("%.1f× the baseline", ratio(took, bare)), "bare fetch and parse: "+show(bare), "within 5×", ratio(took, 5*bare))
}

// dialBare opens an inbox with go-imap alone.
func dialBare(b *testing.B, account mailer.Server, handler *imapclient.UnilateralDataHandler) *imapclient.Client {
	certificate, err := os.ReadFile(account.CAFile)
	must(b, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	client, err := imapclient.DialTLS(fmt.Sprint(account.Host, ":", account.Port),
		&imapclient.Options{TLSConfig: &tls.Config{RootCAs: roots}, UnilateralDataHandler: handler})
	must(b, err)
	must(b, client.Login(account.Username, account.Password).Wait())
	_, err = client.Select(mailer.InboxFolder, &imap.SelectOptions{ReadOnly: true}).Wait()
	must(b, err)
	return client
}

func fetchAndParse(b *testing.B, account mailer.Server) {
	client := dialBare(b, account, nil)
	defer client.Close()
	whole := &imap.FetchItemBodySection{Peek: true}
	mails, err := client.Fetch(imap.SeqSet{{Start: 1}}, &imap.FetchOptions{UID: true, InternalDate: true, BodySection: []*imap.FetchItemBodySection{whole}}).Collect()
	if must(b, err); len(mails) != backlog {
		b.Fatalf("fetched %d mails", len(mails))
	}
	for _, mail := range mails {
		entity, err := message.Read(bytes.NewReader(mail.FindBodySection(whole)))
		must(b, err)
		_, err = io.Copy(io.Discard, entity.Body)
		must(b, err)
	}
}

const mbsyncConfig = `IMAPStore far
Host localhost
Port %d
User %s
Pass %s
SSLType IMAPS
CertificateFile %s
AuthMechs LOGIN

MaildirStore near
Inbox %s

Channel inbox
Far :far:
Near :near:
Create Near
Sync Pull
SyncState *
`

func mbsync(b *testing.B, account mailer.Server) time.Duration {
	dir := b.TempDir()
	path, inbox := filepath.Join(dir, "mbsyncrc"), filepath.Join(dir, "inbox")
	must(b, os.WriteFile(path, fmt.Appendf(nil, mbsyncConfig, account.Port, account.Username, account.Password, account.CAFile, inbox), 0o600))
	took := execute(b, exec.Command("mbsync", "--quiet", "--config", path, "inbox"))
	unseen, newErr := os.ReadDir(filepath.Join(inbox, "new"))
	seen, curErr := os.ReadDir(filepath.Join(inbox, "cur"))
	if must(b, errors.Join(newErr, curErr)); len(unseen)+len(seen) != backlog {
		b.Fatalf("mbsync downloaded %d mails", len(unseen)+len(seen))
	}
	return took
}
