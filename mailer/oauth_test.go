package mailer_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/oauth2"

	"umpire/internal/loopmail"
	"umpire/mailer"
)

// A tokenServer rotates its refresh token, and takes each only once.
type tokenServer struct {
	sync.Mutex
	challenge string
	issued    int
	lifetime  int // seconds
	decline   bool
	status    int // of every answer for a token, if set
}

func (s *tokenServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Lock()
	defer s.Unlock()
	if r.URL.Path == "/auth" {
		s.challenge = r.FormValue("code_challenge")
		answer := "&code=c0de"
		if s.decline {
			answer = "&error=access_denied"
		}
		http.Redirect(w, r, r.FormValue("redirect_uri")+"?state="+r.FormValue("state")+answer, http.StatusFound)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	signedIn := r.FormValue("code") == "c0de" && oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) == s.challenge
	switch {
	case s.status != 0:
		http.Error(w, r.Form.Encode(), s.status)
	case signedIn || r.FormValue("refresh_token") == fmt.Sprint("refresh", s.issued):
		s.issued++
		fmt.Fprintf(w, `{"access_token":"access%d","refresh_token":"refresh%[1]d","expires_in":%d}`, s.issued, s.lifetime)
	default:
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprint(w, `{"error":"invalid_grant"}`)
	}
}

func (s *tokenServer) change(edit func()) {
	s.Lock()
	defer s.Unlock()
	edit()
}

func (s *tokenServer) start(t *testing.T) mailer.OAuth {
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	return mailer.OAuth{
		ClientID: "id", ClientSecret: "hunter2", AuthURL: server.URL + "/auth", TokenURL: server.URL + "/token",
		TokenFile: filepath.Join(t.TempDir(), "new", "token.json"),
	}
}

func browse(t *testing.T, address string, want int) {
	t.Helper()
	response, err := http.Get(address)
	must(t, err)
	defer response.Body.Close()
	if response.StatusCode != want {
		t.Errorf("%s: got %s", address, response.Status)
	}
}

func signIn(t *testing.T, oauth mailer.OAuth) error {
	return oauth.Authorize(t.Context(), func(address string) {
		link, err := url.Parse(address)
		must(t, err)
		browse(t, link.Query().Get("redirect_uri")+"?state=guessed&code=forged", http.StatusBadRequest)
		browse(t, address, http.StatusOK)
	})
}

func TestOAuthRefreshesAndKeepsRotatedTokens(t *testing.T) {
	provider := &tokenServer{lifetime: 1}
	oauth := provider.start(t)
	must(t, signIn(t, oauth))
	if token, err := oauth.Token(t.Context()); token != "access2" {
		t.Fatalf("got %q, %v", token, err)
	}
	provider.change(func() { provider.lifetime = 3600 })
	var callers sync.WaitGroup
	for range 5 {
		callers.Go(func() {
			if token, err := oauth.Token(t.Context()); token != "access3" {
				t.Errorf("got %q, %v", token, err)
			}
		})
	}
	callers.Wait()
	info, err := os.Stat(oauth.TokenFile)
	must(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the token file's mode is %v", info.Mode())
	}

	s := startEmbedded(t, loopmail.Options{})
	s.AddAccount(umpire, "access3")
	imap := s.IMAP(umpire)
	imap.Password, imap.Token = "", oauth.Token
	openInbox(t, imap)
}

func TestOAuthFailures(t *testing.T) {
	provider := &tokenServer{lifetime: 1, decline: true}
	oauth := provider.start(t)
	expect := func(when string, want error) {
		t.Helper()
		if _, err := oauth.Token(t.Context()); !errors.Is(err, want) || strings.Contains(err.Error(), oauth.ClientSecret) {
			t.Errorf("%s: got %v", when, err)
		}
	}
	if err := signIn(t, oauth); !errors.Is(err, mailer.ErrNotAuthorized) {
		t.Errorf("declined: got %v", err)
	}
	expect("before signing in", mailer.ErrNotAuthorized)
	provider.change(func() { provider.decline = false })
	must(t, signIn(t, oauth))
	provider.change(func() { provider.status = http.StatusServiceUnavailable })
	expect("in an outage", mailer.ErrUnreachable)
	provider.change(func() { provider.status = http.StatusUnauthorized })
	expect("with the wrong client", mailer.ErrLogin)
	provider.change(func() { provider.status, provider.issued = 0, 99 })
	expect("once withdrawn", mailer.ErrNotAuthorized)
	must(t, os.WriteFile(oauth.TokenFile, []byte("{"), 0o600))
	expect("with a damaged file", mailer.ErrNotAuthorized)
	oauth.AuthURL = "http://login.game.test/auth"
	expect("without https", mailer.ErrSettings)
}
