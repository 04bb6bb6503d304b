package main

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A deskVisitor is logged in to the desk of an umpire that runs in this process.
// Its output is no terminal, so it opens no browser.
type deskVisitor struct {
	*testing.T
	client http.Client
	base   string
	// printed has the login links.
	printed *json.Decoder
	stop    func()
}

func visitDesk(t *testing.T, args ...string) *deskVisitor {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- run(ctx, append(args, "--json"), strings.NewReader(""), stdout, t.Output())
		_ = stdout.Close()
	}()
	jar, _ := cookiejar.New(nil)
	v := &deskVisitor{T: t, client: http.Client{Jar: jar}, stop: func() {
		cancel()
		if code := <-status; code != done {
			t.Errorf("the exit status is %d", code)
		}
	}}
	v.printed = json.NewDecoder(printed)
	v.logIn()
	return v
}

// logIn follows the next link that is printed.
func (v *deskVisitor) logIn() {
	v.Helper()
	var link deskLink
	if err := v.printed.Decode(&link); err != nil {
		v.Fatal(err)
	}
	v.base, _, _ = strings.Cut(link.Link, "/login")
	v.expect("Log out", link.Link, nil)
}

// expect gets a page, or posts a form to it, and looks for a text in the answer.
func (v *deskVisitor) expect(text, address string, form url.Values) {
	v.Helper()
	fetch := v.client.Get
	if form != nil {
		fetch = func(address string) (*http.Response, error) { return v.client.PostForm(address, form) }
	}
	response, err := fetch(address)
	if err != nil {
		v.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), text) {
		v.Errorf("want %q in:\n%s", text, page)
	}
}

func TestAFirstRunLeadsToARunningGame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.yaml")
	printLink := func() (string, int) {
		var out strings.Builder
		code := run(t.Context(), []string{"desk", "--config", path}, nil, &out, &out)
		return out.String(), code
	}
	v := visitDesk(t, "--config", path)
	for _, title := range []string{"First", "Second"} {
		form := url.Values{"once": {title}, "title": {title}, "rules": {"contraband"}, "players": {"Al\nBo\nCy\nDi\nEd\nFlo\nGus\nHal"}}
		v.expect("<h1>"+title, v.base+"/setup/game", form)
	}
	if link, code := printLink(); code != done || !strings.HasPrefix(link, v.base+"/login?key=") {
		t.Errorf("while it runs: %d, %s", code, link)
	}
	v.stop()
	if said, code := printLink(); code != failed || !strings.Contains(said, "not running") {
		t.Errorf("once it has stopped: %d, %s", code, said)
	}

	v = visitDesk(t, "run", "--config", path)
	defer v.stop()
	v.expect("Second", v.base, nil)
}

// freeAddress returns one on loopback that nothing listens on.
func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func TestTheDeskMovesWithTheConfig(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "games.yaml")
	configure := func(desk string) {
		const games = "\ngames: [{id: lg, title: Our game, rules: contraband, players: [Al, Bo, Cy, Di, Ed, Flo, Gus, Hal]}]\n"
		if err := os.WriteFile(path, []byte("desk: "+desk+games), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	configure("{listen: '" + freeAddress(t) + "'}")
	v := visitDesk(t, "run", "--config", path)
	defer v.stop()

	second := freeAddress(t)
	configure("{listen: '" + second + "'}")
	if v.logIn(); v.base != "http://"+second {
		t.Errorf("the desk is at %s, want %s", v.base, second)
	}

	// The new name is on the same port, which the old desk must first give up.
	v.client.Transport = &http.Transport{DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, second)
	}}
	configure("{listen: '" + second + "', url: 'http://desk.example.org'}")
	if v.logIn(); v.base != "http://desk.example.org" {
		t.Errorf("the desk is at %s", v.base)
	}
	v.expect("Our game", v.base, nil)
}

func TestTheDemoServesTheDesk(t *testing.T) {
	v := visitDesk(t, "demo", "--serve", "--dir", t.TempDir())
	defer v.stop()
	v.expect("owes orders", v.base+"/games/demo", nil)
}

func TestBrowserCommand(t *testing.T) {
	self, err := os.Executable()
	if err != nil || strings.Contains(self, " ") {
		t.Skip("the test's own path stands in for a browser's, and must have no space")
	}
	for browsers, want := range map[string][]string{
		"":                     {"open", "LINK"},
		self:                   {self, "LINK"},
		self + " --tab=%s --x": {self, "--tab=LINK", "--x"},
		"no-such-browser" + string(os.PathListSeparator) + self + " --x": {self, "--x", "LINK"},
	} {
		if got := browserCommand(browsers, "darwin", "LINK"); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", browsers, got, want)
		}
	}
}
