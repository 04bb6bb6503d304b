package daemon

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"umpire/internal/loopmail"
)

// refuseBob has the server answer mail for Bob with a code, until that is set to 0.
func refuseBob(t *testing.T, code int32) (*rig, *atomic.Int32) {
	reply := new(atomic.Int32)
	reply.Store(code)
	return newRig(t, loopmail.Options{Refuse: func(to string) (int, string) {
		if to != addressOf("Bob") {
			return 0, ""
		}
		return int(reply.Load()), fmt.Sprintf("%d.1.1 not for Bob", code/100)
	}}), reply
}

func (r *rig) wantMail(name, text string, want int) {
	r.t.Helper()
	mails := r.mailOf(name)
	if got := len(slices.DeleteFunc(slices.Clone(mails), func(mail string) bool { return !strings.Contains(mail, text) })); got != want {
		r.t.Errorf("%s has %d mails with %q, want %d; the last is: %s", name, got, text, want, mails[len(mails)-1])
	}
}

func TestDeadlineWaitsForItsNoticeAndPlayersGetTheirTimeBack(t *testing.T) {
	r, reply := refuseBob(t, 450)
	for range 8 {
		r.once()
		r.pass(time.Hour)
	}
	r.wantMail("host", "A message to Bob is being put off", 1)
	r.pass(firstPhase)
	r.once()
	r.wantPhase(smuggling)

	reply.Store(0)
	r.pass(time.Hour)
	told := r.time()
	r.once()
	r.pass(time.Minute)
	r.once()
	r.wantPhase(smuggling)
	if got := r.status().Deadline.Sub(told); got != firstPhase {
		t.Fatalf("Bob has %v from when he was told", got)
	}
	r.pass(firstPhase - time.Hour)
	r.send("Bob", loopmail.Inbox, "smuggle 100")
	r.pass(time.Hour)
	r.once()
	r.wantApplied("Bob: smuggle 100")
	r.wantPhase(inspection)
}

func TestRefusedMailIsReportedAndHoldsNothingUp(t *testing.T) {
	r, _ := refuseBob(t, 550)
	r.once()
	r.wantMail("host", "Mail to Bob at bob@example.org did not arrive", 1)
	r.wantMail("host", "not for Bob", 1)
	r.wantMail("Carol", smuggling, 1)
	r.pass(firstPhase)
	r.once()
	r.wantPhase(inspection)
}

func TestMailGoesOnceTheServerIsBack(t *testing.T) {
	r, reply := refuseBob(t, 0)
	r.run()
	reply.Store(421)
	r.send("Bob", loopmail.Inbox, "smuggle 100")
	r.await("the trouble to show", func() bool { return r.health().Sending.Problem != "" })
	reply.Store(0)
	r.await("the trouble to end", func() bool { return r.health().Sending.Problem == "" })
	r.wantMail("Bob", "Accepted", 1)
}

func TestPostsGoToDiscordOrBackToTheHost(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	var posted atomic.Int32
	var deleted atomic.Bool
	discord := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		var message struct{ Content string }
		switch {
		case deleted.Load():
			w.WriteHeader(http.StatusNotFound)
		case json.NewDecoder(request.Body).Decode(&message) != nil || len([]rune(message.Content)) > 2000:
			w.WriteHeader(http.StatusBadRequest)
		default:
			posted.Add(1)
		}
	}))
	defer discord.Close()
	r.write("webhook", discord.URL+"/api/webhooks/1/secret-token")
	r.editConfig("    reminders:", "    discord: {webhook_file: webhook}\n    reminders:")
	r.Daemon = r.open()
	r.once()
	if status := r.status(); posted.Load() == 0 || status.PostsToPaste != 0 {
		t.Fatalf("%d parts were posted, and %d posts wait", posted.Load(), status.PostsToPaste)
	}

	deleted.Store(true)
	r.pass(firstPhase)
	r.once()
	r.wantMail("host", "did not reach Discord", 1)
	r.wantMail("host", "secret-token", 0)
	if waiting := r.status().PostsToPaste; waiting != 1 {
		t.Errorf("%d posts wait for the host", waiting)
	}
}
