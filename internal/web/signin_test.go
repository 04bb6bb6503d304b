package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"umpire/internal/daemon"
	"umpire/internal/loopmail"
	"umpire/internal/store"
)

func (p page) signInLink() string { return p.Find("a[target]").AttrOr("href", "") }

func TestAMailboxWithoutAPasswordIsSavedOnceTheHostHasSignedIn(t *testing.T) {
	servers := must(loopmail.Start(loopmail.Options{}))
	defer servers.Close()
	const address = "umpire@outlook.com"
	servers.AddAccount(address, "granted")
	r, path := firstRun(t)
	// The link leads to Microsoft, so the test leaves what following it would.
	signIn := func(token string) {
		text := fmt.Sprintf(`{"access_token": %q, "refresh_token": "again", "expiry": %q}`, token, time.Now().Add(time.Hour).Format(time.RFC3339))
		if err := os.WriteFile(filepath.Join(r.dir, "oauth-token.json"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	asked := r.get("/").press("Test and connect", "address", address, "client_id", "app-7",
		"imap", fmt.Sprint("none://127.0.0.1:", servers.IMAP(address).Port), "smtp", fmt.Sprint("none://127.0.0.1:", servers.SMTP(address).Port),
	).says("sign in as " + address)
	if link := asked.signInLink(); !strings.HasPrefix(link, "https://login.microsoftonline.com/") || !strings.Contains(link, "client_id=app-7") {
		t.Errorf("the link is %q", link)
	}
	signIn("another account's")
	asked.press("Test and connect").says("Nothing was saved", "sign in as "+address)
	if _, err := os.Stat(path); err == nil {
		t.Fatal("a mailbox that does not work was saved")
	}
	signIn("granted")
	asked.press("Test and connect").says("is connected")
	if oauth := r.m.Config().Mail.OAuth; oauth.ClientID != "app-7" || oauth.Provider != "microsoft" {
		t.Errorf("got %+v", oauth)
	}
}

func TestSigningInAgain(t *testing.T) {
	answers := make(chan string, 2)
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/auth" {
			http.Redirect(w, r, r.FormValue("redirect_uri")+"?"+<-answers+"&state="+r.FormValue("state"), http.StatusFound)
		} else if r.FormValue("code") == "c0de" {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, `{"access_token": "granted", "refresh_token": "again", "expires_in": 3600}`)
		}
	}))
	defer provider.Close()
	path := filepath.Join(t.TempDir(), "games.yaml")
	const text = "games: []\nmail:\n  address: u@example.org\n  imap: {host: 127.0.0.1}\n  oauth: {client_id: x, auth_url: '%s/auth', token_url: '%[1]s/token'}"
	if err := os.WriteFile(path, fmt.Appendf(nil, text, provider.URL), 0o600); err != nil {
		t.Fatal(err)
	}
	m := newModerator(t, path)
	r, desk := serve(t, Options{})
	desk.Attach(m)
	s := must(store.Open(t.Context(), filepath.Join(filepath.Dir(path), "data")))
	defer s.Close()
	if err := s.Update(t.Context(), func(tx *store.Tx) error { tx.SetTrouble(store.Receiving, "not signed in", time.Now()); return nil }); err != nil {
		t.Fatal(err)
	}
	follow := func(offer page, answer string) {
		answers <- answer
		r.do(must(http.NewRequestWithContext(t.Context(), http.MethodGet, offer.signInLink(), nil)))
		<-desk.signIn.Load().done
	}

	follow(r.get("/").press("Sign in to the mailbox again"), "error=access_denied")
	follow(r.get("/").press("Sign in to the mailbox again").says("access_denied"), "code=c0de")
	server := must(daemon.Server(m.Config().Mail, *m.Config().Mail.IMAP, r.dir))
	if token, err := server.Token(t.Context()); token != "granted" {
		t.Errorf("the daemon has %q, %v", token, err)
	}
}
