package web

import (
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"umpire/internal/config"
)

func TestAnotherSiteCannotPost(t *testing.T) {
	r := started(t, byPM)
	for header, value := range map[string]string{"Origin": "https://other.example", "Sec-Fetch-Site": "same-site"} {
		request := r.request(http.MethodPost, gamePath+"/posts/1/mark", url.Values{"pasted": {"yes"}})
		request.Header.Set(header, value)
		if p := r.do(request); p.code != http.StatusForbidden || r.status().PostsToPaste != 1 {
			t.Errorf("with %s: %d", header, p.code)
		}
	}
	if policy := r.get("/").header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestHostHeadersAndAProxysPath(t *testing.T) {
	r := started(t, "desk: {url: 'http://games.example.org/umpire'}\n"+byPM)
	for name, want := range map[string]int{
		"localhost:9": 200, "[::1]:9": 200, "Games.example.org": 200, "other.example": 421, "localhost.other.example": 421, "192.0.2.7": 421,
	} {
		request := r.request(http.MethodGet, "/healthz", nil)
		if request.Host = name; r.do(request).code != want {
			t.Errorf("%s: want %d", name, want)
		}
	}
	r.get("/umpire" + gamePath).press("End the phase now…").says("Check before it counts")
}

func TestATakenPortIsNoFailure(t *testing.T) {
	taken := must(net.Listen("tcp", "127.0.0.1:0"))
	defer taken.Close()
	dir := t.TempDir()
	l := must(Listen(dir, config.Desk{Listen: taken.Addr().String(), URL: "https://games.example.org"}))
	defer l.Close()
	if want := "http://" + l.Addr().String(); l.Displaced == nil || l.Base != want || must(ServedAt(dir)) != want {
		t.Errorf("got %+v, want it at %s", l, want)
	}
}
