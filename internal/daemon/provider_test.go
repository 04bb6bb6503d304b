package daemon

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"

	"umpire/internal/connector"
	"umpire/internal/connector/discord/standin"
	"umpire/internal/loopmail"
	"umpire/internal/store"
	"umpire/mailer"
)

// keepConnected returns a function that makes one pass, as the running daemon would.
func (r *rig) keepConnected() (pass func()) {
	receiver := &receiver{Daemon: r.Daemon}
	r.t.Cleanup(receiver.hangUp)
	return func() { r.t.Helper(); must(r.t, receiver.pass(r.t.Context())) }
}

func countLogins(logins *atomic.Int32) func(loopmail.Command) *imap.Error {
	return func(command loopmail.Command) *imap.Error {
		if command.Name == "LOGIN" {
			logins.Add(1)
		}
		return nil
	}
}

func TestADeadlineWaitsForANewConnection(t *testing.T) {
	for _, age := range []time.Duration{time.Minute, time.Hour} {
		t.Run(age.String(), func(t *testing.T) {
			var logins atomic.Int32
			r := newRig(t, loopmail.Options{StaleSessions: true, RefuseCommand: countLogins(&logins)})
			r.once()
			r.pass(firstPhase - age)
			pass := r.keepConnected()
			pass()
			r.send("Alice", loopmail.Inbox, "smuggle 100")
			for range 4 {
				r.wantApplied()
				r.pass(age / 4)
				pass()
			}
			r.wantApplied("Alice: smuggle 100")
			if r.wantPhase(inspection); logins.Load() != 3 {
				t.Errorf("%d logins; want one for each start, and one for the deadline", logins.Load())
			}
		})
	}
}

func TestAReminderCostsNoLogin(t *testing.T) {
	var logins atomic.Int32
	r := newRig(t, loopmail.Options{RefuseCommand: countLogins(&logins)})
	r.editConfig("reminders: []", "reminders: [1h]")
	r.Daemon = r.open()
	r.once()
	r.pass(firstPhase - 61*time.Minute)
	pass := r.keepConnected()
	pass()
	r.pass(time.Minute)
	if pass(); logins.Load() != 2 || r.health().Queued == 0 {
		t.Errorf("%d logins, and %d reminders", logins.Load(), r.health().Queued)
	}
}

func TestAdvanceReadsOnANewConnection(t *testing.T) {
	r := newRig(t, loopmail.Options{StaleSessions: true})
	r.run()
	r.send("Alice", loopmail.Inbox, "smuggle 100")
	r.pass(time.Minute)
	must(t, r.Drain(t.Context()))
	r.wantApplied("Alice: smuggle 100")
}

func TestADeadlineWaitsOutMicrosoftsLag(t *testing.T) {
	var logins atomic.Int32
	r := newRig(t, loopmail.Options{RefuseCommand: countLogins(&logins)})
	r.editConfig("address: "+umpire, "address: umpire@outlook.com", "password_file:", "username: "+umpire+", password_file:")
	r.Daemon = r.open()
	r.once()
	pass := r.keepConnected()
	pass()
	r.pass(firstPhase)
	for range 3 {
		pass()
		r.wantPhase(smuggling)
		r.pass(10 * time.Second)
	}
	letters, err := r.Moderator.View.Outbox(t.Context(), "lg", "Alice")
	must(t, err)
	must(t, r.servers.Deliver(umpire, loopmail.Inbox, r.compose("Alice", letters[0].ReplyTo, "smuggle 100"), r.time().Add(-31*time.Second)))
	pass()
	r.wantApplied("Alice: smuggle 100")
	if r.wantPhase(inspection); logins.Load() != 3 {
		t.Errorf("%d logins; want one for each start, and one for the deadline", logins.Load())
	}
}

// newRefusingRig returns a rig whose game has opened after any edits to its config,
// and a function that sets the commands that IMAP refuses.
func newRefusingRig(t *testing.T, with imap.StatusResponseType, oldNew ...string) (r *rig, refuse func(...loopmail.Command)) {
	var mutex sync.Mutex
	var refused []loopmail.Command
	r = newRig(t, loopmail.Options{RefuseCommand: func(command loopmail.Command) *imap.Error {
		mutex.Lock()
		defer mutex.Unlock()
		if slices.Contains(refused, command) {
			return &imap.Error{Type: with, Code: imap.ResponseCodeUnavailable, Text: "Server error"}
		}
		return nil
	}})
	r.editConfig(oldNew...)
	r.Daemon = r.open()
	r.once()
	return r, func(commands ...loopmail.Command) {
		mutex.Lock()
		defer mutex.Unlock()
		refused = commands
	}
}

func (r *rig) wantAlerts(want ...string) {
	r.t.Helper()
	if got := r.health().Alerts; !slices.EqualFunc(got, want, func(a store.Alert, text string) bool { return strings.Contains(a.Text, text) }) {
		r.t.Fatalf("the hosts are shown %+v, want %q", got, want)
	}
}

func TestAWithheldMailStopsNoOtherAndIsTakenLater(t *testing.T) {
	r, refuse := newRefusingRig(t, imap.StatusResponseTypeNo)
	refuse(loopmail.Command{Name: "FETCH", Folder: loopmail.Inbox, UID: 2})
	r.pass(firstPhase - time.Minute)
	for _, name := range []string{"Alice", "Bob", "Carol"} {
		r.send(name, loopmail.Inbox, "smuggle 50")
	}
	for range 2 {
		r.pass(time.Hour)
		r.once()
		r.wantApplied("Alice: smuggle 50", "Carol: smuggle 50")
		r.wantAlerts("1 of the mails in the folder INBOX")
		r.wantMail("host", "will not hand over 1 of the mails", 1)
		r.wantPhase(smuggling)
	}
	refuse()
	r.once()
	r.wantApplied("Alice: smuggle 50", "Carol: smuggle 50", "Bob: smuggle 50")
	r.wantAlerts()
	r.wantPhase(inspection)
}

func TestAWithheldNumberStillDecidesItsBattle(t *testing.T) {
	const holdings = "{Alice: [Texas], Bob: [Maine], Carol: [Iowa], Dave: [Utah], Erin: [Idaho], Frank: [Oregon], Grace: [Nevada], Heidi: [Kansas]}"
	r, refuse := newRefusingRig(t, imap.StatusResponseTypeNo, "rules: contraband", "rules: conquest\n    options: {map: us, holdings: "+holdings+"}")
	refuse(loopmail.Command{Name: "FETCH", Folder: loopmail.Inbox, UID: 2})
	for _, step := range []struct {
		after      time.Duration
		name, text string
	}{{0, "Alice", "attack Maine with 40"}, {24*time.Hour - time.Minute, "Bob", "57"}, {time.Hour, "Carol", "attack Ohio"}} {
		r.pass(step.after)
		r.send(step.name, loopmail.Inbox, step.text)
		r.once()
	}
	r.wantMail("Carol", "once all earlier messages have been read", 1)
	r.wantMail("Carol", "Carol takes Ohio", 0)
	refuse()
	r.once()
	r.wantMail("Bob", "The draw was", 1)
	r.wantMail("Carol", "Carol takes Ohio", 1)
}

func TestMissingMailHoldsADeadlineOnlySoLong(t *testing.T) {
	const no, bad = imap.StatusResponseTypeNo, imap.StatusResponseTypeBad
	for _, c := range []struct {
		command  loopmail.Command
		with     imap.StatusResponseType
		patience time.Duration
	}{
		{loopmail.Command{Name: "FETCH", Folder: loopmail.Inbox, UID: 1}, no, 12 * time.Hour},
		{loopmail.Command{Name: "FETCH", Folder: loopmail.Junk, UID: 1}, no, 30 * time.Minute},
		{loopmail.Command{Name: "FETCH", Folder: loopmail.Junk, UID: 1}, bad, 30 * time.Minute},
		{loopmail.Command{Name: "EXAMINE", Folder: loopmail.Junk}, no, 30 * time.Minute},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			r, refuse := newRefusingRig(t, c.with)
			refuse(c.command)
			r.send("Bob", c.command.Folder, "smuggle 50")
			r.send("Alice", loopmail.Inbox, "smuggle 100")
			pass := r.keepConnected()
			for _, step := range []time.Duration{firstPhase, c.patience - time.Second} {
				r.pass(step)
				pass()
				r.wantApplied("Alice: smuggle 100")
				r.wantAlerts("the folder " + c.command.Folder)
				r.wantPhase(smuggling)
			}
			r.pass(time.Second)
			pass()
			r.wantPhase(inspection)
			refuse()
			pass()
			r.wantTaken(2)
		})
	}
}

// bounceForQuota returns the last mail that someone was sent, as a provider does that will send no more.
func (r *rig) bounceForQuota(name, from string) {
	deliveries := r.servers.Deliveries(addressOf(name))
	sent, err := mailer.Parse(deliveries[len(deliveries)-1].Raw)
	must(r.t, err)
	r.written++
	raw := fmt.Sprintf("From: Mail Delivery Subsystem <%s>\r\nTo: %s\r\nMessage-ID: <%d@example.org>\r\nIn-Reply-To: <%s>\r\n\r\n"+
		"You have reached a limit for sending mail. Your message was not sent.\r\n", from, umpire, r.written, sent.MessageID)
	must(r.t, r.servers.Deliver(umpire, loopmail.Inbox, []byte(raw), time.Time{}))
}

const providersDaemon = "mailer-daemon@example.org"

func (r *rig) wantMailCount(name string, want int) {
	r.t.Helper()
	if got := len(r.mailOf(name)); got != want {
		r.t.Fatalf("%s has %d mails, want %d", name, got, want)
	}
}

func TestABounceForQuotaPausesMailAndSendsTheLetterAgain(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.once()
	for tries, wait := range []time.Duration{time.Hour, 2 * time.Hour} {
		r.bounceForQuota("Alice", providersDaemon)
		r.bounceForQuota("Alice", providersDaemon)
		r.send("Bob", loopmail.Inbox, "smuggle 50")
		r.once()
		if r.wantMailCount("Bob", tries+1); !strings.Contains(r.health().Sending.Problem, "too much has been sent") {
			t.Errorf("the hosts are shown %+v", r.health().Sending)
		}
		r.pass(wait - time.Second)
		r.once()
		r.wantMailCount("Alice", tries+1)
		r.pass(time.Second)
		r.once()
		r.wantMailCount("Alice", tries+2)
		r.wantAlerts()
	}
	r.bounceForQuota("Alice", providersDaemon)
	r.once()
	r.wantAlerts("would not send a mail to Alice")
	if health := r.health(); health.Queued != 0 || health.Sending.Problem != "" {
		t.Errorf("got %+v", health)
	}
}

func TestABounceForQuotaHoldsTheDeadline(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.once()
	r.bounceForQuota("Alice", providersDaemon)
	r.pass(firstPhase)
	r.once()
	r.wantPhase(smuggling)
}

func TestABounceForQuotaMustBeTheProvidersAndRecent(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.once()
	r.bounceForQuota("Alice", addressOf("Alice"))
	r.bounceForQuota("Alice", "mailer-daemon@example.net")
	r.pass(2 * time.Hour)
	r.bounceForQuota("Alice", providersDaemon)
	r.once()
	if health := r.health(); health.Queued != 0 || health.Sending.Problem != "" {
		t.Errorf("got %+v", health)
	}
}

func TestAnOrderQueuedAtAVenueHasTheMailboxReadThroughIt(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	chat := standin.Start(r.time, "dealer", "carol")
	t.Cleanup(chat.Close)
	r.write("bot.secret", standin.Token)
	r.editConfig("games:\n", fmt.Sprintf("venues: [{id: server, kind: discord, url: %q, token_file: bot.secret}]\ngames:\n", chat.URL),
		"rules: contraband", "rules: conquest\n    options: {map: us}\n    venue: {id: server, thread: 'https://discord.com/channels/100/200', hosts: [dealer]}",
		"email: carol@example.org", "forum_name: carol")
	r.Daemon = r.open()
	r.once()
	r.pass(time.Second)
	r.once()
	deadline := *r.status().Deadline
	r.pass(deadline.Sub(r.time()) + time.Minute)
	chat.Write("carol", chat.Direct("carol"), "attack Ohio")
	r.pass(time.Minute)
	// The mailbox has been read past the deadline, but not as far as her order.
	r.noteThrough(connector.ByMail, deadline.Add(time.Second))
	v := r.currentVenues()[0]
	must(t, v.readNow(t.Context()))
	must(t, v.tickIfDue(t.Context()))
	if r.wantPhase("Day 1"); r.status().Queued != 1 || !v.waitsForMail(v.watches[0]) {
		t.Errorf("%d orders are queued, and the venue waits for the mailbox: %t", r.status().Queued, v.waitsForMail(v.watches[0]))
	}
}
