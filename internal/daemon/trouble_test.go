package daemon

import (
	"database/sql"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"umpire/internal/loopmail"
	"umpire/internal/store"
)

func TestAFailingWebhookShowsForAsLongAsItFails(t *testing.T) {
	for _, failure := range []int{http.StatusInternalServerError, http.StatusBadGateway} {
		t.Run(http.StatusText(failure), func(t *testing.T) {
			r := newRig(t, loopmail.Options{})
			var code atomic.Int32
			code.Store(int32(failure))
			discord := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(int(code.Load())) }))
			defer discord.Close()
			r.write("webhook", discord.URL+"/api/webhooks/1/secret-token")
			r.editConfig("    reminders:", "    discord: {webhook_file: webhook}\n    reminders:")
			r.Daemon = r.open()
			for range 8 {
				_ = r.Once(t.Context()) // the status must tell, whether this does or not
				status := r.status()
				warning := strings.Join(status.Warnings, " ")
				if !strings.Contains(warning, "not reached Discord") || strings.Contains(warning, "secret-token") || status.PostsToPaste == 0 || len(r.health().Posting) != 1 {
					t.Fatalf("%d posts wait for the host, who is told %q", status.PostsToPaste, warning)
				}
				r.pass(time.Hour)
			}
			r.wantMail("host", "Discord", 1)

			code.Store(http.StatusOK)
			r.once()
			if status := r.status(); len(status.Warnings)+status.PostsToPaste+len(r.health().Posting) > 0 {
				t.Errorf("%d posts still wait, with the warnings %q", status.PostsToPaste, status.Warnings)
			}
		})
	}
}

func TestTroubleEndsWhenItsServerLeavesTheConfig(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.once()
	r.submit("host", "announce: hello")
	r.servers.Stop()
	if err := r.Once(t.Context()); err == nil || len(r.status().Troubles) != 2 {
		t.Fatalf("with both servers down: %v, %+v", err, r.status().Troubles)
	}
	r.editConfig("  smtp:", "  # smtp:", "  imap:", "  # imap:")
	r.Daemon = r.open()
	r.once()
	if troubles := r.status().Troubles; len(troubles) > 0 {
		t.Errorf("the host is still shown %+v", troubles)
	}
}

func TestADaemonThatCannotWriteSaysSoToAnotherProcess(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	r.run()
	other := r.open()
	db, err := sql.Open("sqlite", filepath.Join(r.Dir, store.FileName)+"?_pragma=busy_timeout(30000)")
	must(t, err)
	defer db.Close()
	_, err = db.Exec(`CREATE TRIGGER no_room BEFORE INSERT ON meta BEGIN SELECT RAISE(ABORT, 'no room'); END`)
	must(t, err)
	if err := other.Drain(t.Context()); err == nil || !strings.Contains(err.Error(), "cannot write its store") {
		t.Errorf("got %v", err)
	}
	_, err = db.Exec(`DROP TRIGGER no_room`)
	must(t, err)
	must(t, other.Drain(t.Context()))
}
