package main

import (
	"context"
	"encoding/json"
	"io"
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
	stop   func()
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
	var link deskLink
	if err := json.NewDecoder(printed).Decode(&link); err != nil {
		t.Fatal(err)
	}
	v.base, _, _ = strings.Cut(link.Link, "/login")
	v.expect("Log out", link.Link, nil)
	return v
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
