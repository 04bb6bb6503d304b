package outbox

import (
	"context"
	"database/sql"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"umpire/internal/connector"
	"umpire/internal/connector/mail"
	"umpire/internal/loopmail"
	"umpire/internal/store"
	"umpire/mailer"
)

const umpire, alice, bob = "umpire@example.org", "alice@example.org", "bob@example.org"

// A rig is a queue with a store, a mail server and a clock that stands still.
type rig struct {
	t *testing.T
	*Queue
	dir     string
	servers *loopmail.Servers
	sink    *mail.Sink
	limits  Limits
	now     time.Time
	// reports are what the hosts were told.
	reports []string

	mutex sync.Mutex
	// replies are the server's answers to recipients whom it does not accept.
	replies map[string]reply
	// arrived are the subjects of the mails that it took.
	arrived   []string
	onArrival func()
}

type reply struct {
	code int
	text string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	o := &rig{t: t, dir: t.TempDir(), now: time.Unix(1_800_000_000, 0), replies: map[string]reply{}, onArrival: func() {}}
	s, err := store.Open(t.Context(), o.dir)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	must(t, s.SkipSyncing(t.Context()))
	o.Queue = &Queue{Name: store.MailSink, Store: s, Reporter: o, Now: func() time.Time { return o.now }, Log: slog.New(slog.DiscardHandler)}
	o.servers, err = loopmail.Start(loopmail.Options{
		Refuse: func(to string) (int, string) {
			o.mutex.Lock()
			defer o.mutex.Unlock()
			return o.replies[to].code, o.replies[to].text
		},
		OnDelivery: func(d loopmail.Delivery) {
			o.mutex.Lock()
			defer o.mutex.Unlock()
			msg, _ := mailer.Parse(d.Raw)
			o.arrived = append(o.arrived, msg.Subject)
			o.onArrival()
		},
	})
	must(t, err)
	t.Cleanup(func() { _ = o.servers.Close() })
	for _, address := range []string{umpire, alice, bob} {
		o.servers.AddAccount(address, "password")
	}
	o.sink = &mail.Sink{Address: umpire, Server: func() (mailer.Server, error) { return o.servers.SMTP(umpire), nil }}
	t.Cleanup(o.sink.HangUp)
	return o
}

func (o *rig) GiveUp(ctx context.Context, letter store.Letter, problem string) error {
	o.reports, letter.State = append(o.reports, "gave up: "+problem), store.Failed
	return o.Store.Update(ctx, func(tx *store.Tx) error { tx.UpdateLetter(letter); return nil })
}

func (o *rig) Stuck(context.Context, store.Letter) error {
	o.reports = append(o.reports, "stuck")
	return nil
}

func (o *rig) answer(to string, code int, text string) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.replies[to] = reply{code, text}
}

func (o *rig) queue(kind store.Kind, to string, subjects ...string) {
	must(o.t, o.Store.Update(o.t.Context(), func(tx *store.Tx) error {
		for _, subject := range subjects {
			envelope := connector.Envelope{To: to, Subject: subject, MessageID: subject + "@example.org"}
			tx.AddLetter(store.Letter{Game: "lg", Created: o.now, Sink: store.MailSink, Kind: kind, Details: store.Details{Envelope: envelope}, Body: "Hello."})
		}
		return nil
	}))
}

// send checks which mails go now, and how long it is until more may, or 0 if none wait.
func (o *rig) send(wantWait time.Duration, want ...string) {
	o.t.Helper()
	next, err := o.Send(o.t.Context(), o.sink, o.limits)
	must(o.t, err)
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if !slices.Equal(o.arrived, want) {
		o.t.Fatalf("sent %q, want %q", o.arrived, want)
	}
	o.arrived = nil
	o.wantWait(next, wantWait)
}

func (o *rig) wantWait(next time.Time, want time.Duration) {
	o.t.Helper()
	if next.IsZero() != (want == 0) || want != 0 && next.Sub(o.now) != want {
		o.t.Fatalf("more may go in %v, want %v", next.Sub(o.now), want)
	}
}

func (o *rig) wantReports(want ...string) {
	o.t.Helper()
	if !slices.EqualFunc(o.reports, want, strings.Contains) {
		o.t.Fatalf("the hosts were told %q, want %q", o.reports, want)
	}
}

func (o *rig) wantTrouble(want string) {
	o.t.Helper()
	must(o.t, o.Store.View(o.t.Context(), func(tx *store.Tx) error {
		if got := tx.Trouble(store.Sending).Problem; got != want {
			o.t.Errorf("the hosts are shown %q, want %q", got, want)
		}
		return nil
	}))
}

func (o *rig) pass(length time.Duration) { o.now = o.now.Add(length) }

// breakStore makes every change to a letter fail, until mend is called.
func (o *rig) breakStore() (mend func()) {
	db, err := sql.Open("sqlite", filepath.Join(o.dir, store.FileName))
	must(o.t, err)
	o.t.Cleanup(func() { _ = db.Close() })
	run := func(statement string) {
		_, err := db.Exec(statement)
		must(o.t, err)
	}
	run(`CREATE TRIGGER full_disk BEFORE UPDATE ON outbox BEGIN SELECT RAISE(FAIL, 'disk full'); END`)
	return func() { run(`DROP TRIGGER full_disk`) }
}
