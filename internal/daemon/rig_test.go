package daemon

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"umpire/engine"
	"umpire/engine/conquest"
	"umpire/engine/contraband"
	"umpire/engine/mafia"
	"umpire/internal/config"
	"umpire/internal/loopmail"
	"umpire/internal/moderator"
	"umpire/internal/referee"
	"umpire/internal/store"
	"umpire/internal/view"
	"umpire/mailer"
)

const (
	umpire   = "umpire@example.org"
	password = "correct-horse"

	smuggling  = "Round 1: smuggling"
	inspection = "Round 1: inspection"
	// firstPhase is how long smuggling lasts.
	firstPhase = 48 * time.Hour
)

// A rig is a game of Contraband, with mail servers and a clock that stands still.
type rig struct {
	t       *testing.T
	dir     string
	servers *loopmail.Servers
	clock   atomic.Int64
	written int
	// Daemon is the one that was made last.
	*Daemon
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func addressOf(name string) string { return strings.ToLower(name) + "@example.org" }

func newRig(t *testing.T, options loopmail.Options) *rig {
	t.Parallel()
	r := &rig{t: t, dir: t.TempDir()}
	// The first run is dated by the real clock, and all new mail must come after it.
	r.clock.Store(time.Now().Add(time.Hour).Unix())
	options.Now = r.time
	var err error
	r.servers, err = loopmail.Start(options)
	must(t, err)
	t.Cleanup(func() { _ = r.servers.Close() })
	const server = "{host: 127.0.0.1, port: %d, security: none, password_file: password}"
	text := fmt.Sprintf("desk: {listen: off}\nmail:\n  address: %s\n  imap: "+server+"\n  smtp: "+server+"\n"+
		"games:\n  - id: lg\n    rules: contraband\n    hosts: [host@example.org]\n    reminders: []\n    start: %s\n    players:\n",
		umpire, r.servers.IMAP(umpire).Port, r.servers.SMTP(umpire).Port, r.time().Format(time.RFC3339))
	for _, name := range referee.ExampleNames(8) {
		r.servers.AddAccount(addressOf(name), password)
		text += fmt.Sprintf("      - {name: %s, email: %s}\n", name, addressOf(name))
	}
	r.servers.AddAccount(umpire, password)
	r.servers.AddAccount(addressOf("host"), password)
	r.write("games.yaml", text)
	r.write("password", password)
	r.Daemon = r.open()
	return r
}

func (r *rig) time() time.Time { return time.Unix(r.clock.Load(), 0).UTC() }

func (r *rig) write(name, text string) {
	must(r.t, os.WriteFile(filepath.Join(r.dir, name), []byte(text), 0o600))
}

func (r *rig) editConfig(oldNew ...string) {
	text, err := os.ReadFile(filepath.Join(r.dir, "games.yaml"))
	must(r.t, err)
	r.write("games.yaml", strings.NewReplacer(oldNew...).Replace(string(text)))
}

// open returns a daemon that shares only the folder with others, as in another process.
func (r *rig) open() *Daemon {
	rules, data := []engine.Rules{contraband.Rules(), mafia.Rules(), conquest.Rules()}, filepath.Join(r.dir, "data")
	cfg, err := config.Load(filepath.Join(r.dir, "games.yaml"), rules)
	must(r.t, err)
	s, err := store.Open(r.t.Context(), data)
	must(r.t, err)
	r.t.Cleanup(func() { _ = s.Close() })
	must(r.t, s.SkipSyncing(r.t.Context()))
	return New(Options{Config: cfg, Rules: rules, Dir: data, Store: s, Now: r.time, Log: slog.New(slog.NewTextHandler(r.t.Output(), nil))})
}

func (r *rig) once() {
	r.t.Helper()
	must(r.t, r.Once(r.t.Context()))
}

// start returns once the daemon runs.
func (r *rig) start() (stop func()) {
	ctx, cancel := context.WithCancel(r.t.Context())
	d, ready, ended := r.Daemon, make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		if err := d.Run(ctx, func() error { close(ready); return nil }); err != nil {
			r.t.Error(err)
		}
	}()
	stop = func() { cancel(); <-ended }
	r.t.Cleanup(stop)
	select {
	case <-ready:
	case <-ended:
	}
	return stop
}

// run returns once the game has opened and its mail has gone.
func (r *rig) run() (stop func()) {
	stop = r.start()
	r.await("the game to open", func() bool { return r.status().Started && r.health().Queued == 0 })
	return stop
}

func (r *rig) await(what string, happened func() bool) {
	r.t.Helper()
	for began := time.Now(); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > 30*time.Second {
			r.t.Fatal("gave up waiting for " + what)
		}
	}
}

// pass moves the clock, and wakes the daemon as its timers would.
func (r *rig) pass(length time.Duration) {
	r.clock.Add(int64(length.Seconds()))
	r.changed()
}

func (r *rig) status() view.Status {
	status, err := r.Moderator.View.Status(r.t.Context(), "lg", true)
	must(r.t, err)
	return status
}

func (r *rig) health() view.Health {
	health, err := r.Moderator.View.Health(r.t.Context())
	must(r.t, err)
	return health
}

func (r *rig) wantPhase(title string) {
	r.t.Helper()
	if got := r.status().PhaseTitle; got != title {
		r.t.Fatalf("the game is at %q, want %q", got, title)
	}
}

// applied lists the messages that were carried out, in order.
func (r *rig) applied() (messages []string) {
	steps, err := r.Moderator.View.History(r.t.Context(), "lg")
	must(r.t, err)
	for _, step := range steps {
		if step.Receipt != nil && len(step.Receipt.Accepted) > 0 {
			messages = append(messages, step.Who+": "+strings.Join(step.Receipt.Accepted, "; "))
		}
	}
	return messages
}

func (r *rig) wantApplied(want ...string) {
	r.t.Helper()
	if got := r.applied(); !slices.Equal(got, want) {
		r.t.Fatalf("applied %q, want %q", got, want)
	}
}

func (r *rig) awaitApplied(message string) {
	r.t.Helper()
	r.await(message, func() bool { return slices.Contains(r.applied(), message) })
}

// mailOf returns the text of all that someone has received.
func (r *rig) mailOf(name string) (texts []string) {
	for _, delivery := range r.servers.Deliveries(addressOf(name)) {
		msg, err := mailer.Parse(delivery.Raw)
		must(r.t, err)
		texts = append(texts, strings.Join(strings.Fields(msg.Parts[0].Plain), " "))
	}
	return texts
}

func (r *rig) compose(name, to, text string) []byte {
	r.written++
	return fmt.Appendf(nil, "From: %s\r\nTo: %s\r\nSubject: move\r\nMessage-ID: <%d@example.org>\r\n\r\n%s\r\n", addressOf(name), to, r.written, text)
}

// send puts a reply to someone's latest letter in one of umpire's folders.
func (r *rig) send(name, folder, text string) {
	letters, err := r.Moderator.View.Outbox(r.t.Context(), "lg", name)
	must(r.t, err)
	last := letters[len(letters)-1]
	raw := append([]byte("In-Reply-To: <"+strings.Trim(last.MessageID, "<>")+">\r\n"), r.compose(name, last.ReplyTo, text)...)
	must(r.t, r.servers.Deliver(umpire, folder, raw, time.Time{}))
}

// plantOldMail leaves mail of Alice's that would be answered if it were new.
func (r *rig) plantOldMail() {
	for _, folder := range []string{loopmail.Inbox, loopmail.Junk} {
		must(r.t, r.servers.Deliver(umpire, folder, r.compose("Alice", umpire, "smuggle 50"), time.Now().Add(-time.Hour)))
	}
}

func (r *rig) wantTaken(want int) {
	r.t.Helper()
	taken, err := r.Moderator.View.Inbox(r.t.Context(), "", 100)
	if must(r.t, err); len(taken) != want {
		r.t.Fatalf("took %+v, want %d mails", taken, want)
	}
}

// submit enters text as the command line does.
func (r *rig) submit(as, text string) {
	r.t.Helper()
	report, err := r.Moderator.Submit(r.t.Context(), "lg", moderator.Submission{As: as, Text: text, Force: true})
	if must(r.t, err); len(report.Refused) > 0 {
		r.t.Fatalf("%s: %+v", text, report.Refused)
	}
}
