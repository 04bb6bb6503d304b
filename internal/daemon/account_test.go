package daemon

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"umpire/internal/loopmail"
)

func TestOAuthTokensAreRefreshed(t *testing.T) {
	r := newRig(t, loopmail.Options{})
	var mutex sync.Mutex
	issued := 0
	// Like Microsoft, this provider gives a new refresh token each time.
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		mutex.Lock()
		defer mutex.Unlock()
		w.Header().Set("Content-Type", "application/json")
		if request.FormValue("refresh_token") != fmt.Sprint("refresh-", issued) {
			w.WriteHeader(http.StatusBadRequest)
			fmt.Fprint(w, `{"error": "invalid_grant"}`)
			return
		}
		issued++
		r.servers.AddAccount(umpire, fmt.Sprint("access-", issued))
		fmt.Fprintf(w, `{"access_token": "access-%d", "refresh_token": "refresh-%[1]d", "token_type": "Bearer", "expires_in": 3600}`, issued)
	}))
	defer provider.Close()
	expire := func(refreshToken string) {
		r.write("data/oauth-token.json", fmt.Sprintf(`{"access_token": "stale", "refresh_token": %q, "expiry": "2001-01-01T00:00:00Z"}`, refreshToken))
		r.servers.Restart()
	}
	r.editConfig(", password_file: password", "",
		"mail:\n", fmt.Sprintf("mail:\n  oauth: {client_id: app, auth_url: %[1]q, token_url: %[1]q, scopes: [mail]}\n", provider.URL))
	r.Daemon = r.open()
	expire("refresh-0")
	r.run()

	expire("withdrawn")
	r.await("the refusal", func() bool { return strings.Contains(r.health().Receiving.Problem, "not signed in") })
	expire("refresh-1")
	r.send("Alice", loopmail.Inbox, "smuggle 100")
	r.await("a receipt", func() bool { return len(r.mailOf("Alice")) == 2 })
	mutex.Lock()
	defer mutex.Unlock()
	if issued != 2 {
		t.Errorf("two expiries took %d refreshes", issued)
	}
}
