package web

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"umpire/internal/config"
	"umpire/internal/demo"
	"umpire/internal/games"
	"umpire/internal/moderator"
	"umpire/internal/store"
	"umpire/internal/view"
)

// byPM is a game of Contraband with awkward names and no mailbox.
const byPM = `games:
  - id: lg5
    rules: contraband
    title: Liar Game 5
    forum: proboards
    seed: desk
    players: [{name: Alice}, {name: "<script>"}, {name: "[b]x"}, {name: "@everyone"}, {name: Erin}, {name: Frank}, {name: Grace}, {name: Heidi}]
`

const gamePath = "/games/lg5"

// A rig is a desk on loopback, and a host who is logged in to it.
type rig struct {
	*testing.T
	m         *moderator.Moderator
	dir, base string
	client    *http.Client
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newModerator(t *testing.T, path string) *moderator.Moderator {
	t.Helper()
	s := must(store.Open(t.Context(), filepath.Join(filepath.Dir(path), "data")))
	t.Cleanup(func() { _ = s.Close() })
	now := time.Date(2027, 1, 9, 20, 0, 0, 0, time.UTC)
	return moderator.New(must(config.Load(path, games.All())), s, moderator.Options{
		Rules: games.All(), Now: func() time.Time { return now },
		Drain: func(context.Context) error { return errors.New("the mailbox is out of reach") },
	})
}

// started returns a desk on a config whose game lg5 has been started.
func started(t *testing.T, yaml string) *rig {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games.yaml")
	if err := os.WriteFile(path, []byte(yaml), 0o600); err != nil {
		t.Fatal(err)
	}
	m := newModerator(t, path)
	r, desk := serve(t, Options{Address: m.Config().Desk})
	desk.Attach(m)
	r.m = m
	r.submit(host, "start")
	return r
}

func serve(t *testing.T, options Options) (*rig, *Desk) {
	t.Helper()
	options.Dir = t.TempDir()
	desk := must(New(options))
	server := httptest.NewServer(desk)
	t.Cleanup(server.Close)
	r := &rig{T: t, dir: options.Dir, base: server.URL, client: &http.Client{Jar: must(cookiejar.New(nil))}}
	r.get(strings.TrimPrefix(r.link(), r.base))
	return r, desk
}

func (r *rig) link() string { return must(LoginLink(r.dir, r.base)) }

func (r *rig) submit(as, text string) {
	r.Helper()
	if report := must(r.m.Submit(r.Context(), "lg5", moderator.Submission{As: as, Text: text})); len(report.Refused) > 0 {
		r.Fatalf("%s: %v", text, report.Refused)
	}
}

func (r *rig) status() view.Status { return must(r.m.View.Status(r.Context(), "lg5", false)) }

func (r *rig) ordersOf(player string) string {
	return strings.Join(must(r.m.View.Status(r.Context(), "lg5", true)).Orders[player], "; ")
}

type page struct {
	*goquery.Document
	rig    *rig
	code   int
	header http.Header
	source string
}

func (r *rig) do(request *http.Request) page {
	r.Helper()
	response, err := r.client.Do(request)
	if err != nil {
		r.Fatal(err)
	}
	defer response.Body.Close()
	body := must(io.ReadAll(response.Body))
	return page{must(goquery.NewDocumentFromReader(bytes.NewReader(body))), r, response.StatusCode, response.Header, string(body)}
}

func (r *rig) request(method, path string, form url.Values) *http.Request {
	request := must(http.NewRequestWithContext(r.Context(), method, r.base+path, strings.NewReader(form.Encode())))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return request
}

func (r *rig) get(path string) page { return r.do(r.request(http.MethodGet, path, nil)) }

func (r *rig) post(path string, fields ...string) page {
	return r.do(r.request(http.MethodPost, path, fill(url.Values{}, fields)))
}

func fill(form url.Values, fields []string) url.Values {
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return form
}

// press sends the form of the first button with a label, as a browser would,
// after setting the fields that are given as name and value.
func (p page) press(label string, fields ...string) page {
	p.rig.Helper()
	button := p.Find("button").FilterFunction(func(_ int, s *goquery.Selection) bool { return s.Text() == label }).First()
	if button.Length() == 0 {
		p.rig.Fatalf("no button %q in:\n%s", label, p.words())
	}
	form, values := button.Closest("form"), url.Values{}
	if id, ok := button.Attr("form"); ok {
		form = p.Find("#" + id)
	}
	for _, field := range form.Find("input:not([type=checkbox]), [checked], textarea, select").AddSelection(button).EachIter() {
		value := field.AttrOr("value", field.Find("[selected]").AttrOr("value", field.Find("option").AttrOr("value", "")))
		if field.Is("textarea") {
			value = field.Text()
		}
		values.Add(field.AttrOr("name", ""), value)
	}
	return p.rig.do(p.rig.request(http.MethodPost, form.AttrOr("action", ""), fill(values, fields)))
}

func (p page) words() string { return strings.Join(strings.Fields(p.Text()), " ") }

func (p page) says(texts ...string) page {
	p.rig.Helper()
	for _, text := range texts {
		if !strings.Contains(p.words(), text) {
			p.rig.Fatalf("want %q in:\n%s", text, p.words())
		}
	}
	return p
}

// unfolded is what a screenshot of the page would show.
func (p page) unfolded() string {
	clone := p.Clone()
	clone.Find("details:not([open]) > :not(summary)").Remove()
	return clone.Text()
}

var gamePages = []string{"", "/posts", "/messages", "/messages?player=Alice", "/commands", "/history", "/secrets", "/phase"}

func TestEveryPageOfEveryGame(t *testing.T) {
	for _, rules := range games.All() {
		t.Run(rules.Name, func(t *testing.T) {
			t.Parallel()
			d := must(demo.Start(t.Context(), rules, t.TempDir(), 1))
			t.Cleanup(func() { _ = d.Close() })
			if err := d.PlayToMiddle(t.Context()); err != nil {
				t.Fatal(err)
			}
			r, desk := serve(t, Options{})
			desk.Attach(d.Moderator)
			r.get("/").says(rules.Title+" demo", "1 post to paste", " left")
			r.get("/mail").says("alice@example.org")
			for _, path := range gamePages {
				if p := r.get("/games/demo" + path); p.code != http.StatusOK {
					t.Errorf("%s: %d: %s", path, p.code, p.words())
				}
			}
			if p := r.get("/games/demo/map.png"); strings.HasPrefix(p.source, "\x89PNG") != (rules.Name == "conquest") {
				t.Errorf("the map: %d %.20q", p.code, p.source)
			}
		})
	}
}

func TestPastingPostsAndPMs(t *testing.T) {
	r := started(t, byPM)
	r.submit(host, "announce: welcome")
	r.get("/").says("2 posts to paste", "8 private messages to paste")
	r.get(gamePath).says("Post 1 is ready").press("Mark as pasted").says("Post 2 is ready")
	r.get(gamePath + "/posts").press("Mark as not pasted").press("Mark all as pasted").says("No post waits")
	r.get(gamePath + "/messages").says("Paste as a PM to Alice").press("Mark as pasted")
	if s := r.status(); s.PostsToPaste != 0 || s.PMsToPaste != 7 {
		t.Errorf("%d posts and %d PMs wait, want 0 and 7", s.PostsToPaste, s.PMsToPaste)
	}
}

func TestAHostWithNoMailGetsNotesOnTheDesk(t *testing.T) {
	r := started(t, byPM)
	r.submit("Erin", "quit")
	r.get("/").says("Erin wants to leave", "1 note for you").press("Dismiss")
	r.get(gamePath+"/messages").says("Notes for you", "Erin wants to leave").press("Mark as read")
	if home := r.get("/").words(); strings.Contains(home, "note for you") || strings.Contains(home, "wants to leave") {
		t.Errorf("it is still there:\n%s", home)
	}
}

func TestTroubleIsShownAtHomeAndOnlyCountedOutside(t *testing.T) {
	r := started(t, byPM)
	s := must(store.Open(t.Context(), filepath.Join(r.m.Config().Dir, "data")))
	defer s.Close()
	if p := r.get("/healthz"); p.code != http.StatusOK {
		t.Errorf("before the trouble: %d", p.code)
	}
	if err := s.Update(t.Context(), func(tx *store.Tx) error {
		tx.SetTrouble(store.Receiving, "imap.example.org refused the login", r.m.Now())
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	r.get("/").says("The mailbox is out of reach", "refused the login")
	for _, path := range gamePages {
		r.get(gamePath + path).says("refused the login")
	}
	r.client.Jar = nil
	health, metrics := r.get("/healthz"), r.get("/metrics").says("umpire_receiving_up 0", "umpire_games_running 1")
	if both := health.source + metrics.source; health.code != http.StatusServiceUnavailable || strings.Contains(both, "example.org") || strings.Contains(both, "lg5") {
		t.Errorf("got %d and\n%s", health.code, both)
	}
}

func TestAFinishedGame(t *testing.T) {
	r := started(t, byPM)
	for _, file := range []string{"/record.json", "/export.html"} {
		if p := r.get(gamePath + file); p.code != http.StatusNotFound {
			t.Errorf("%s of a running game: %d", file, p.code)
		}
	}
	for !r.status().Over {
		r.submit(host, "advance")
	}
	r.get(gamePath + "/record.json").says(`"contraband"`)
	r.get(gamePath+"/export.html").says("Liar Game 5", "<script>")
	asked := r.get(gamePath).says("Game over").press("Forget the players…").says("cannot be undone")
	letters := func() int { return len(must(r.m.View.Outbox(t.Context(), "lg5", ""))) }
	before := letters()
	if p := asked.press("Forget them").says("has not been pasted"); p.code != http.StatusConflict || letters() != before {
		t.Fatalf("with PMs waiting, forgetting gave %d and left %d of %d letters", p.code, letters(), before)
	}
	for _, letter := range must(r.m.View.Outbox(t.Context(), "lg5", "")) {
		if err := r.m.MarkPasted(t.Context(), "lg5", letter.ID); err != nil {
			t.Fatal(err)
		}
	}
	if asked.press("Forget them").says("The addresses are still in", "an upgrade or a restore"); before == 0 || letters() != 0 {
		t.Errorf("%d letters when asked, and %d after the yes", before, letters())
	}
}

func TestForgettingWaitsForMailThatHasNotGone(t *testing.T) {
	// No daemon runs, so nothing connects to the server.
	const mail = "mail: {address: umpire@example.org, smtp: {host: 127.0.0.1, port: 2525, security: none, password_env: UMPIRE_PASSWORD}}\n"
	r := started(t, mail+strings.Replace(byPM, "{name: Alice}", "{name: Alice, email: alice@example.org}", 1)+"    hosts: [host@example.org]\n")
	for !r.status().Over {
		r.submit(host, "advance")
	}
	p := r.post(gamePath+"/forget", "sure", "yes").says("has not been sent")
	if letters := must(r.m.View.Outbox(t.Context(), "lg5", "Alice")); p.code != http.StatusConflict || strings.Contains(p.words(), "--once") || letters[0].To == "" {
		t.Errorf("got %d: %s", p.code, p.words())
	}
}

func TestAFailingWebhookHandsItsPostsToTheHost(t *testing.T) {
	r := started(t, byPM+"    discord: {webhook_env: UMPIRE_WEBHOOK}\n")
	if waiting := r.status().PostsToPaste; waiting != 0 {
		t.Fatalf("%d posts wait before any trouble", waiting)
	}
	s := must(store.Open(t.Context(), filepath.Join(r.m.Config().Dir, "data")))
	defer s.Close()
	if err := s.Update(t.Context(), func(tx *store.Tx) error {
		tx.SetTrouble(store.WebhookSink("lg5").Duty(), "Discord answered 500", r.m.Now())
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	r.get("/").says("Posts have not reached Discord", "answered 500", "1 post to paste")
	r.get("/metrics").says("umpire_posting_up 0")
	r.get("/healthz").says("posts cannot be sent")
	r.get(gamePath).press("Mark as pasted")
	if home := r.get("/").words(); strings.Contains(home, "Discord") || r.get("/healthz").code != http.StatusOK {
		t.Errorf("the trouble outlasts the post:\n%s", home)
	}
}
