package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"umpire/internal/config"
	"umpire/internal/daemon"
	"umpire/internal/games"
)

// A linkFollower opens the first link that is printed to it, as a host would.
type linkFollower struct{ prefix string }

func (f linkFollower) Write(text []byte) (int, error) {
	for word := range strings.FieldsSeq(string(text)) {
		if strings.HasPrefix(word, f.prefix) {
			response, err := http.Get(word)
			if err != nil {
				return 0, err
			}
			return len(text), response.Body.Close()
		}
	}
	return len(text), nil
}

func TestSignin(t *testing.T) {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/auth" {
			http.Redirect(w, r, r.FormValue("redirect_uri")+"?code=c0de&state="+r.FormValue("state"), http.StatusFound)
		} else if r.FormValue("code") == "c0de" {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, `{"access_token": "granted", "refresh_token": "again", "expires_in": 3600}`)
		}
	}))
	defer provider.Close()
	h := startNewHost(t)
	h.must(os.WriteFile(h.config, []byte("games: []"), 0o600))
	h.umpire(wrongCall, "", "signin")

	const text = "games: []\nmail:\n  address: u@example.org\n  imap: {host: 127.0.0.1}\n  oauth: {client_id: x, auth_url: '%s/auth', token_url: '%[1]s/token'}"
	h.must(os.WriteFile(h.config, fmt.Appendf(nil, text, provider.URL), 0o600))
	cfg, err := config.Load(h.config, games.All())
	h.must(err)
	server, err := daemon.Server(cfg.Mail, *cfg.Mail.IMAP, filepath.Join(cfg.Dir, "data"))
	h.must(err)
	if _, err := server.Token(t.Context()); err == nil || !strings.Contains(err.Error(), "umpire signin") {
		t.Errorf("before signing in: %v", err)
	}
	status := run(t.Context(), []string{"signin", "--config", h.config}, strings.NewReader(""), io.Discard, linkFollower{provider.URL})
	if token, err := server.Token(t.Context()); status != done || token != "granted" {
		t.Errorf("signin ended with %d, and the daemon has %q, %v", status, token, err)
	}
}
