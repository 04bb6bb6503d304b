package daemon

import (
	"errors"
	"fmt"
	"net"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"umpire/internal/connector"
	"umpire/internal/loopmail"
	"umpire/internal/schedule"
	"umpire/mailer"
)

func TestMailWakesTheDaemon(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.run()
	for _, name := range []string{"Alice", "Bob"} {
		r.send(name, loopmail.Inbox, "smuggle 100")
		r.await("a receipt", func() bool { return len(r.mailOf(name)) == 2 })
	}
}

func TestPollingFindsMailWithoutIdle(t *testing.T) {
	r := newRig(t, loopmail.Options{NoIdle: true})
	r.Config.Mail.Poll = 50 * time.Millisecond
	r.run()
	r.send("Alice", loopmail.Inbox, "smuggle 100")
	r.awaitApplied("Alice: smuggle 100")
	r.send("Bob", loopmail.Junk, "smuggle 50")
	r.awaitApplied("Bob: smuggle 50")
}

func TestReconnects(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.run()
	for _, name := range []string{"Alice", "Bob"} {
		r.servers.Restart()
		r.send(name, loopmail.Inbox, "smuggle 100")
		r.awaitApplied(name + ": smuggle 100")
	}
}

func TestDrainOutlivesAStaleConnection(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	receiver := receiver{Daemon: r.Daemon}
	defer receiver.hangUp()
	must(t, receiver.pass(t.Context()))
	r.servers.Restart()
	must(t, receiver.pass(t.Context()))
}

func TestDeadlineWaitsForTheInbox(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.run()
	r.servers.Stop()
	r.pass(firstPhase - time.Second)
	r.send("Alice", loopmail.Inbox, "smuggle 100")
	r.pass(10 * 24 * time.Hour)
	r.send("Bob", loopmail.Inbox, "smuggle 100")
	if err := r.Drain(t.Context()); !errors.Is(err, mailer.ErrUnreachable) {
		t.Fatalf("draining gave %v", err)
	}
	r.wantPhase(smuggling)
	if trouble := r.health().Receiving; !strings.Contains(trouble.Problem, "cannot be reached") {
		t.Errorf("the host is shown %+v", trouble)
	}

	r.servers.Restart()
	r.await("the deadline", func() bool { return r.status().PhaseTitle != smuggling })
	r.wantPhase(inspection)
	r.wantApplied("Alice: smuggle 100")
	if left := r.status().Deadline.Sub(r.time()); left != 24*time.Hour {
		t.Errorf("players have %v of the next phase", left)
	}
	if trouble := r.health().Receiving; trouble.Problem != "" {
		t.Errorf("the host is still shown %+v", trouble)
	}
}

func TestEachFailureToConnectSaysWhichItIs(t *testing.T) {
	stranger := httptest.NewTLSServer(nil)
	t.Cleanup(stranger.Close)
	point := func(r *rig, port int, security string) {
		for _, server := range []mailer.Server{r.servers.IMAP(umpire), r.servers.SMTP(umpire)} {
			r.editConfig(fmt.Sprintf("port: %d, security: none", server.Port), fmt.Sprintf("port: %d, security: %s", port, security))
		}
		r.Daemon = r.open()
	}
	for want, spoil := range map[error]func(*rig){
		mailer.ErrLogin:       func(r *rig) { r.write("password", "hunter2") },
		mailer.ErrUnreachable: func(r *rig) { r.servers.Stop() },
		mailer.ErrCertificate: func(r *rig) { point(r, stranger.Listener.Addr().(*net.TCPAddr).Port, "tls") },
	} {
		t.Run(want.Error(), func(t *testing.T) {
			r := newRig(t, loopmail.Options{})
			must(t, r.Moderator.Sync(t.Context()))
			must(t, r.Moderator.Tick(t.Context(), schedule.Through{connector.ByMail: r.time()}))
			spoil(r)
			if err := r.Once(t.Context()); !errors.Is(err, want) {
				t.Errorf("got %v", err)
			}
			health := r.health()
			for _, problem := range []string{health.Receiving.Problem, health.Sending.Problem} {
				if !strings.HasPrefix(problem, want.Error()) || strings.Contains(problem, "hunter2") {
					t.Errorf("the host is shown %q", problem)
				}
			}
			if health.Queued != 9 {
				t.Errorf("%d mails wait, want those for eight players and the host", health.Queued)
			}
		})
	}
}
