package mailer_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"umpire/internal/loopmail"
	"umpire/internal/mailaddr"
	"umpire/internal/mailtest"
	"umpire/mailer"
)

// patience is only ever used up by a test that fails.
const patience = 30 * time.Second

var noon = time.Date(2026, 1, 9, 12, 0, 0, 0, time.UTC)

// servers are what the suite needs of either kind.
type servers interface {
	IMAP(address string) mailer.Server
	SMTP(address string) mailer.Server
	Fill(address, folder string, arrived time.Time, mails ...[]byte)
	Renumber(address string)
	Stop()
	Restart()
}

type embedded struct {
	*loopmail.Servers
	tb testing.TB
}

func startEmbedded(tb testing.TB, options loopmail.Options) embedded {
	tb.Helper()
	s, err := loopmail.Start(options)
	must(tb, err)
	tb.Cleanup(func() { must(tb, s.Close()) })
	s.AddAccount(umpire, mailtest.Password)
	for i := range 20 {
		s.AddAccount(player(i+1), mailtest.Password)
	}
	return embedded{s, tb}
}

func (e embedded) Fill(address, folder string, arrived time.Time, mails ...[]byte) {
	for _, raw := range mails {
		must(e.tb, e.Deliver(address, folder, raw, arrived))
	}
}

func (e embedded) Renumber(address string) { must(e.tb, e.Servers.Renumber(address)) }

const umpire = "umpire@game.test"

func player(n int) string { return fmt.Sprintf("p%d@game.test", n) }

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func openInbox(tb testing.TB, server mailer.Server) *mailer.Inbox {
	tb.Helper()
	inbox, err := mailer.DialInbox(tb.Context(), server)
	must(tb, err)
	tb.Cleanup(func() { must(tb, inbox.Close()) })
	return inbox
}

func openSender(tb testing.TB, server mailer.Server) *mailer.Sender {
	tb.Helper()
	sender, err := mailer.DialSender(tb.Context(), server)
	must(tb, err)
	tb.Cleanup(func() { must(tb, sender.Close()) })
	return sender
}

func numbered(count int) [][]byte {
	mails := make([][]byte, count)
	for i := range mails {
		mails[i] = fmt.Appendf(nil, "From: alice@example.org\r\nSubject: %d\r\n\r\npass\r\n", i)
	}
	return mails
}

// fetch moves the cursor past what it returns.
func fetch(tb testing.TB, inbox *mailer.Inbox, folder string, cursor *mailer.Cursor) (all []mailer.Arrival) {
	tb.Helper()
	must(tb, inbox.Fetch(tb.Context(), folder, *cursor, func(batch []mailer.Arrival, next mailer.Cursor) error {
		all, *cursor = append(all, batch...), next
		return nil
	}))
	return all
}

// wake fails unless Wait returns for some other reason than its time being up.
func wake(t *testing.T, inbox *mailer.Inbox) error {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	err := inbox.Wait(ctx, time.Hour)
	if ctx.Err() != nil {
		t.Fatal("Wait never returned")
	}
	return err
}

func awaitMail(t *testing.T, inbox *mailer.Inbox, cursor *mailer.Cursor) *mailer.Message {
	t.Helper()
	for {
		if arrivals := fetch(t, inbox, "INBOX", cursor); len(arrivals) > 0 {
			msg, err := mailer.Parse(arrivals[0].Raw)
			must(t, err)
			return msg
		}
		must(t, wake(t, inbox))
	}
}

func refuseBusy(recipient string) (int, string) {
	if recipient == mailtest.Busy {
		return 450, "4.2.0 busy"
	}
	return 0, ""
}

func TestEmbeddedServers(t *testing.T) {
	t.Parallel()
	runSuite(t, startEmbedded(t, loopmail.Options{Refuse: refuseBusy}))
}

func TestEmbeddedServersWithoutIdle(t *testing.T) {
	t.Parallel()
	runSuite(t, startEmbedded(t, loopmail.Options{Refuse: refuseBusy, NoIdle: true}))
}

func TestPostfixAndDovecot(t *testing.T) {
	t.Parallel()
	runSuite(t, mailtest.Start(t))
}

func runSuite(t *testing.T, s servers) {
	for i, c := range []struct {
		name string
		run  func(t *testing.T, s servers, address string)
	}{
		{"a letter wakes its reader", testLetterArrives},
		{"batches", testBatches},
		{"first run", testFirstRun},
		{"junk", testJunk},
		{"mail is left as it is", testMailIsUntouched},
		{"too large", testTooLarge},
		{"cancelled wait", testCancelledWait},
		{"refusals", testRefusals},
		{"wrong password", testWrongPassword},
		{"round", testRound},
		{"renumbering", testRenumbering},
		{"outage", testOutage},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(t, s, player(i+1)) })
	}
}

func testLetterArrives(t *testing.T, s servers, address string) {
	inbox, sender := openInbox(t, s.IMAP(address)), openSender(t, s.SMTP(umpire))
	var cursor mailer.Cursor
	fetch(t, inbox, "INBOX", &cursor)
	letter := mailer.Letter{From: umpire, To: mailaddr.WithTag(address, "k3y"), Subject: "Round 1", Text: "¥50\n.\nFrom here \n"}
	sent := make(chan error)
	go func() { sent <- sender.Send(t.Context(), letter) }()
	msg := awaitMail(t, inbox, &cursor)
	must(t, <-sent)
	if msg.Robot != mailer.Own || msg.Parts[0].Plain != letter.Text || !slices.Contains(msg.DeliveredTo, letter.To) {
		t.Errorf("got %+v", msg)
	}
}

func testBatches(t *testing.T, s servers, address string) {
	mails := numbered(1100)
	s.Fill(address, "INBOX", noon, mails...)
	inbox := openInbox(t, s.IMAP(address))
	var cursor mailer.Cursor
	var got []mailer.Arrival
	diskFull := errors.New("disk full")
	err := inbox.Fetch(t.Context(), "INBOX", cursor, func(batch []mailer.Arrival, next mailer.Cursor) error {
		if got != nil {
			return diskFull
		}
		got, cursor = batch, next
		return nil
	})
	if !errors.Is(err, diskFull) || len(got) != 1000 {
		t.Fatalf("got %d mails, then %v", len(got), err)
	}
	got = append(got, fetch(t, inbox, "INBOX", &cursor)...)
	if !slices.EqualFunc(got, mails, func(a mailer.Arrival, raw []byte) bool { return string(a.Raw) == string(raw) && a.Arrived.Equal(noon) }) {
		t.Errorf("the %d mails fetched are not the %d delivered, in order", len(got), len(mails))
	}
	if again := fetch(t, inbox, "INBOX", &cursor); len(again) > 0 {
		t.Errorf("%d mails came twice", len(again))
	}
}

func testFirstRun(t *testing.T, s servers, address string) {
	mails := numbered(3)
	s.Fill(address, "INBOX", noon, mails[:2]...)
	inbox := openInbox(t, s.IMAP(address))
	cursor, err := inbox.End(t.Context(), "INBOX")
	must(t, err)
	s.Fill(address, "INBOX", noon, mails[2])
	if got := fetch(t, inbox, "INBOX", &cursor); len(got) != 1 || string(got[0].Raw) != string(mails[2]) {
		t.Errorf("got %v", got)
	}
}

func testJunk(t *testing.T, s servers, address string) {
	inbox := openInbox(t, s.IMAP(address))
	folders, err := inbox.Folders(t.Context())
	if !slices.Equal(folders, []string{"INBOX", "Junk"}) {
		t.Fatalf("got %q, %v", folders, err)
	}
	fetch(t, inbox, "INBOX", new(mailer.Cursor))
	s.Fill(address, "Junk", noon, numbered(2)...)
	s.Fill(address, "INBOX", noon, numbered(1)...)
	if got := fetch(t, inbox, "Junk", new(mailer.Cursor)); len(got) != 2 {
		t.Errorf("got %d mails of 2", len(got))
	}
	must(t, wake(t, inbox))
}

func testTooLarge(t *testing.T, s servers, address string) {
	const header = "From: alice@example.org\r\n\r\n"
	small := numbered(1)[0]
	s.Fill(address, "INBOX", noon, small, []byte(header+strings.Repeat("a long letter.\r\n", mailer.MaxSize/16)), small)
	got := fetch(t, openInbox(t, s.IMAP(address)), "INBOX", new(mailer.Cursor))
	if len(got) != 3 || got[0].TooLarge || !got[1].TooLarge || string(got[1].Raw) != header || string(got[2].Raw) != string(small) {
		t.Errorf("got %.100v", got)
	}
}

func testCancelledWait(t *testing.T, s servers, address string) {
	inbox := openInbox(t, s.IMAP(address))
	must(t, inbox.Wait(t.Context(), time.Millisecond))
	// Each length of time ends the wait at a different step.
	for _, after := range []time.Duration{0, 100 * time.Microsecond, time.Millisecond, 50 * time.Millisecond} {
		ctx, cancel := context.WithTimeout(t.Context(), after)
		err := inbox.Wait(ctx, time.Hour)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("after %v: got %v", after, err)
		}
	}
	s.Fill(address, "INBOX", noon, numbered(1)...)
	awaitMail(t, inbox, new(mailer.Cursor))
}

func testRefusals(t *testing.T, s servers, address string) {
	sender := openSender(t, s.SMTP(umpire))
	for _, c := range []struct {
		to   string
		want mailer.Failure
	}{
		{mailtest.Busy, mailer.Temporary},
		{mailtest.Gone, mailer.Permanent},
		{"zoë@game.test", mailer.Permanent},
		{"bob", mailer.Permanent},
		{address, 0},
	} {
		if err := sender.Send(t.Context(), mailer.Letter{From: umpire, To: c.to}); mailer.Classify(err) != c.want {
			t.Errorf("%s: got %v (%v), want %v", c.to, mailer.Classify(err), err, c.want)
		}
	}
}

func testWrongPassword(t *testing.T, s servers, address string) {
	imap, smtp := s.IMAP(address), s.SMTP(address)
	imap.Password, smtp.Password = "hunter2", "hunter2"
	wantDialErrors(t, imap, smtp, mailer.ErrLogin)
}

func testRenumbering(t *testing.T, s servers, address string) {
	s.Fill(address, "INBOX", noon, numbered(3)...)
	var cursor mailer.Cursor
	fetch(t, openInbox(t, s.IMAP(address)), "INBOX", &cursor)
	before := cursor
	s.Renumber(address)
	if got := fetch(t, openInbox(t, s.IMAP(address)), "INBOX", &cursor); len(got) != 3 || cursor.Validity == before.Validity {
		t.Errorf("got %d mails of 3, from %v to %v", len(got), before, cursor)
	}
}

func testOutage(t *testing.T, s servers, address string) {
	inbox, sender := openInbox(t, s.IMAP(address)), openSender(t, s.SMTP(umpire))
	letter := mailer.Letter{From: umpire, To: address, Subject: "after"}
	waited := make(chan error)
	go func() { waited <- inbox.Wait(t.Context(), patience) }()
	s.Stop()
	if err := <-waited; !errors.Is(err, mailer.ErrUnreachable) {
		t.Errorf("Wait: got %v", err)
	}
	if err := sender.Send(t.Context(), letter); mailer.Classify(err) != mailer.Disconnected {
		t.Errorf("Send: got %v", err)
	}
	wantDialErrors(t, s.IMAP(address), s.SMTP(address), mailer.ErrUnreachable)
	s.Restart()
	must(t, openSender(t, s.SMTP(umpire)).Send(t.Context(), letter))
	if msg := awaitMail(t, openInbox(t, s.IMAP(address)), new(mailer.Cursor)); msg.Subject != "after" {
		t.Errorf("got %+v", msg)
	}
}

func wantDialErrors(t *testing.T, imap, smtp mailer.Server, want error) {
	t.Helper()
	_, imapErr := mailer.DialInbox(t.Context(), imap)
	_, smtpErr := mailer.DialSender(t.Context(), smtp)
	for _, err := range []error{imapErr, smtpErr} {
		if !errors.Is(err, want) || strings.Contains(err.Error(), imap.Password) || mailer.Classify(err) != mailer.Disconnected {
			t.Errorf("got %v, want %v", err, want)
		}
		t.Log(err)
	}
}

func BenchmarkFetch(b *testing.B) {
	const size = 20_000
	s := mailtest.Start(b)
	s.Fill(umpire, "INBOX", noon, numbered(size)...)
	inbox := openInbox(b, s.IMAP(umpire))
	var end mailer.Cursor
	fetch(b, inbox, "INBOX", &end)
	for _, count := range []uint32{0, 1, 5000} {
		b.Run(fmt.Sprintf("%d of %d", count, size), func(b *testing.B) {
			for b.Loop() {
				fetch(b, inbox, "INBOX", &mailer.Cursor{Validity: end.Validity, Next: end.Next - count})
			}
		})
	}
	b.Run("sent and fetched", func(b *testing.B) {
		sender := openSender(b, s.SMTP(player(1)))
		for b.Loop() {
			must(b, sender.Send(b.Context(), mailer.Letter{From: player(1), To: umpire}))
			for len(fetch(b, inbox, "INBOX", &end)) == 0 {
				must(b, inbox.Wait(b.Context(), time.Second))
			}
		}
	})
}
