package mail

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"

	"umpire/internal/connector"
	"umpire/internal/connector/connectortest"
	"umpire/internal/loopmail"
	"umpire/internal/mailaddr"
	"umpire/internal/mailprovider"
	"umpire/mailer"
	"umpire/templates"
)

const umpire, alice, password = "umpire@example.org", "alice@example.org", "correct-horse"

func startServers(t *testing.T, options loopmail.Options) *loopmail.Servers {
	servers, err := loopmail.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = servers.Close() })
	servers.AddAccount(umpire, password)
	servers.AddAccount(alice, password)
	return servers
}

func TestSource(t *testing.T) {
	for name, options := range map[string]loopmail.Options{"plain": {}, "stale sessions": {StaleSessions: true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			connectortest.TestSource(t, func(t *testing.T) connectortest.Origin { return newOrigin(t, startServers(t, options)) })
		})
	}
}

func TestMessagesSayWhenOneBeforeThemIsMissing(t *testing.T) {
	for _, folder := range []string{loopmail.Inbox, loopmail.Junk} {
		var refusing atomic.Bool
		servers := startServers(t, loopmail.Options{RefuseCommand: func(command loopmail.Command) *imap.Error {
			if refusing.Load() && command == (loopmail.Command{Name: "FETCH", Folder: folder, UID: 1}) {
				return &imap.Error{Type: imap.StatusResponseTypeNo, Text: "Server error"}
			}
			return nil
		}})
		origin := newOrigin(t, servers)
		var cursor connector.Cursor
		fetch := func() (afterGap []bool) {
			for batch, err := range connector.Batches(t.Context(), origin.Open(), cursor) {
				if cursor = batch.Cursor; err != nil {
					t.Fatal(err)
				}
				for _, msg := range batch.Messages {
					afterGap = append(afterGap, msg.AfterGap)
				}
			}
			return afterGap
		}
		fetch()
		refusing.Store(true)
		if err := servers.Deliver(umpire, folder, []byte("From: "+alice+"\r\n\r\n57\r\n"), time.Time{}); err != nil {
			t.Fatal(err)
		}
		origin.Write("status")
		during := fetch()
		refusing.Store(false)
		if after := fetch(); !slices.Equal(during, []bool{true}) || !slices.Equal(after, []bool{false}) {
			t.Errorf("%s: while a mail is withheld %v, and then %v", folder, during, after)
		}
	}
}

func newOrigin(t *testing.T, servers *loopmail.Servers) connectortest.Origin {
	return connectortest.Origin{
		OverOneBatch: 1010,
		Write: func(texts ...string) {
			for _, text := range texts {
				raw := fmt.Appendf(nil, "From: %s\r\nTo: %s\r\nMessage-ID: <%s@example.org>\r\n\r\n%s\r\n", alice, umpire, rand.Text(), text)
				if err := servers.Deliver(umpire, loopmail.Inbox, raw, time.Time{}); err != nil {
					t.Fatal(err)
				}
			}
		},
		Open: func() connector.Source {
			source := &Source{Reader: Reader{Address: umpire}, Server: func() (mailer.Server, error) { return servers.IMAP(umpire), nil }}
			t.Cleanup(source.HangUp)
			return source
		},
		Text: func(msg connector.Message) string { return msg.Mail.Content.Parts[0].Plain },
	}
}

func TestSink(t *testing.T) {
	connectortest.TestSink(t, func(t *testing.T) connectortest.Destination {
		type answer func() (code int, text string)
		var next atomic.Value
		accept := func() { next.Store(answer(func() (int, string) { return 0, "" })) }
		refuse := func(code int, text string) func() func() {
			return func() func() {
				next.Store(answer(func() (int, string) { return code, text + password }))
				return accept
			}
		}
		accept()
		servers := startServers(t, loopmail.Options{Refuse: func(string) (int, string) { return next.Load().(answer)() }})
		sink := &Sink{Address: umpire, Server: func() (mailer.Server, error) { return servers.SMTP(umpire), nil }}
		t.Cleanup(sink.HangUp)
		return connectortest.Destination{
			Sink: sink, Secret: password,
			Letter: func(body templates.Markdown) connector.Letter {
				return connector.Letter{Envelope: connector.Envelope{To: alice, Subject: string(body), MessageID: "m1@example.org"}, Body: body}
			},
			Shown: func() (shown []string) {
				for _, delivery := range servers.Deliveries(alice) {
					msg, err := mailer.Parse(delivery.Raw)
					if err != nil || msg.MessageID != "m1@example.org" {
						t.Fatalf("%v in:\n%s", err, delivery.Raw)
					}
					shown = append(shown, msg.Parts[0].HTML)
				}
				return shown
			},
			Faults: map[connector.FailureKind]func() func(){
				connector.Later:            refuse(450, "4.2.0 busy "),
				connector.NotThisRecipient: refuse(550, "5.1.1 nobody here "),
				connector.NotThisAccount:   refuse(550, "5.1.8 blocked "),
			},
			Stall: func(reached func()) {
				next.Store(answer(func() (int, string) { reached(); <-t.Context().Done(); return 0, "" }))
			},
		}
	})
}

func TestOnlyTheProviderCanSayThatTheAccountIsOverQuota(t *testing.T) {
	gmail, _ := mailprovider.Find("Gmail")
	reader := Reader{
		Address: umpire, Provider: gmail, Verifier: mailer.Verifier{TrustedServer: gmail.TrustedServer},
		NeedsProof: func(context.Context, connector.Message) bool { return false },
	}
	for from, want := range map[string]bool{
		"mailer-daemon@googlemail.com":                                  true,
		"MicrosoftExchange0123456789abcdef0123456789abcdef@example.org": true,
		"mail.daemon@gmail.com":                                         false,
		"mailer-daemon@example.net":                                     false,
	} {
		raw := "Authentication-Results: mx.google.com; dkim=pass header.d=" + mailaddr.Domain(from) + "\nFrom: " + from + "\n\nYou have reached a limit for sending mail."
		msg := reader.Read(t.Context(), mailer.Arrival{Raw: []byte(raw)})[0]
		if msg.Mail.Bounce.OverQuota != want || (msg.Proof == connector.Signed) != want {
			t.Errorf("%s: got %+v with proof %d", from, msg.Mail.Bounce, msg.Proof)
		}
	}
}
