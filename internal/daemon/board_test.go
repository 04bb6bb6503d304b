package daemon

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/connector/board/standin"
	"umpire/internal/games"
	"umpire/internal/moderator"
	"umpire/internal/referee"
	"umpire/internal/store"
	"umpire/internal/view"
	"umpire/templates"
)

// The same games are played on stand-ins, and on real boards if the environment names a thread on each:
//
//	UMPIRE_TEST_PHPBB=http://127.0.0.1:8801/viewtopic.php?t=1 UMPIRE_TEST_MYBB=http://127.0.0.1:8802/showthread.php?tid=1
//
// Those need the members Umpire, Dealer and Alice to Heidi, each with the stand-ins' password and past any probation.
func TestGamesOnABoard(t *testing.T) {
	t.Parallel()
	for _, kind := range []templates.Forum{templates.PhpBB, templates.MyBB} {
		t.Run(string(kind)+" stand-in", func(t *testing.T) {
			t.Parallel()
			// Its clock runs fast, so that the minutes which MyBB shows pass quickly.
			began := time.Now()
			now := func() time.Time { return began.Add(200 * time.Since(began)) }
			b := standin.Start(kind, now, append(referee.ExampleNames(8), "Dealer")...)
			t.Cleanup(b.Close)
			playOnBoard(t, kind, b.URL+"/page.php?t=7", now)
		})
		t.Run("real "+string(kind), func(t *testing.T) {
			t.Parallel()
			name := "UMPIRE_TEST_" + strings.ToUpper(string(kind))
			if os.Getenv(name) == "" {
				t.Skipf("to run this, set %s to a thread of a board on loopback", name)
			}
			playOnBoard(t, kind, os.Getenv(name), nil)
		})
	}
}

// A forum is a running daemon at a board, which it reaches through a proxy that can fail.
type forum struct {
	*Daemon
	t       testing.TB
	direct  config.Venue
	thread  string
	began   time.Time
	members map[string]connector.Account
	written int
	stop    func()
	// cut, once set, ends the daemon while the board takes its next post. down makes the board unreachable.
	cut, down atomic.Bool
	cancel    atomic.Value
}

func (f *forum) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *forum) proxy(board *url.URL) *httptest.Server {
	inner := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: board.Scheme, Host: board.Host})
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isPost := r.Method == http.MethodPost && (strings.Contains(r.URL.Path, "posting") || strings.Contains(r.URL.Path, "newreply"))
		switch {
		case f.down.Load():
			panic(http.ErrAbortHandler)
		case isPost && f.cut.Load():
			inner.ServeHTTP(httptest.NewRecorder(), r)
			f.cancel.Load().(context.CancelFunc)()
			f.cut.Store(false)
			panic(http.ErrAbortHandler)
		}
		inner.ServeHTTP(w, r)
	}))
}

func newForum(t testing.TB, kind templates.Forum, link, keys, entries string, now func() time.Time) *forum {
	f := &forum{t: t, thread: config.ThreadID(link), began: time.Now(), members: map[string]connector.Account{}}
	board, err := url.Parse(link)
	f.must(err)
	proxy, dir := f.proxy(board), t.TempDir()
	t.Cleanup(proxy.Close)
	path := filepath.Join(dir, "games.yaml")
	f.must(os.WriteFile(filepath.Join(dir, "secret"), []byte(standin.Password), 0o600))
	f.must(os.WriteFile(path, fmt.Appendf(nil, "venues: [{id: board, kind: %s, url: %q, username: Umpire, password_file: secret, %s}]\ngames:\n%s", kind, proxy.URL+board.Path, keys, entries), 0o600))
	cfg, err := config.Load(path, games.All())
	f.must(err)
	f.direct = cfg.Venues[0]
	f.direct.URL = strings.Replace(f.direct.URL, proxy.Listener.Addr().String(), board.Host, 1)
	kept, err := store.Open(t.Context(), dir)
	f.must(err)
	t.Cleanup(func() { _ = kept.Close() })
	f.must(kept.SkipSyncing(t.Context()))
	f.Daemon = New(Options{Config: cfg, Rules: games.All(), Dir: dir, Store: kept, Now: now})
	return f
}

func (f *forum) restart() {
	if f.stop != nil {
		f.stop()
	}
	ctx, cancel := context.WithCancel(context.Background())
	stopped, ready, d := make(chan struct{}), make(chan struct{}), New(f.Options)
	f.cancel.Store(cancel)
	go func() { defer close(stopped); _ = d.Run(ctx, func() error { close(ready); return nil }) }()
	<-ready
	f.Daemon, f.stop = d, func() { cancel(); <-stopped }
}

func (f *forum) member(name string) connector.Account {
	if f.members[name] == nil {
		own := f.direct
		own.ID, own.Username = name, name
		f.members[name] = Account(own, f.t.TempDir())
	}
	return f.members[name]
}

// say has a member post, or write to umpire, as soon as the board lets them.
func (f *forum) say(name string, public bool, text templates.Markdown) {
	f.t.Helper()
	f.written++
	letter := connector.Letter{Body: text, ID: fmt.Sprint(f.began, f.written)}
	if letter.Thread = f.thread; !public {
		umpire, err := f.member(name).Find(f.t.Context(), f.thread, standin.Umpire)
		f.must(err)
		letter.Thread, letter.To = "", umpire.ID
	}
	f.await(name+"'s message", func() bool { _, err := f.member(name).Send(f.t.Context(), letter); return err == nil })
}

// await looks again and again, since a real board tells of nothing by itself.
func (f *forum) await(what string, holds func() bool) {
	f.t.Helper()
	for glances, patience := time.Tick(50*time.Millisecond), time.After(20*time.Minute); !holds(); {
		select {
		case <-glances:
			f.toVenues.raise() // its naps go by the true clock
		case <-patience:
			f.t.Fatalf("there is no %s", what)
		}
	}
}

func (f *forum) status(id string) view.Status {
	status, err := f.Moderator.View.Status(f.t.Context(), id, true)
	f.must(err)
	return status
}

// reaches waits for a phase with so many players' orders, and for all that umpire has to say.
func (f *forum) reaches(id, phase string, orders int) {
	f.t.Helper()
	f.t.Logf("waiting for %s with %d orders", phase, orders)
	f.await(phase, func() bool {
		status, waiting := f.status(id), 0
		f.must(f.Store.View(f.t.Context(), func(tx *store.Tx) error {
			waiting = tx.CountWaiting(store.ThreadSink(id)) + tx.CountWaiting(store.AccountSink("board"))
			return nil
		}))
		return status.PhaseTitle == phase && (status.Over || len(status.Orders) == orders) && waiting == 0
	})
}

func (f *forum) all(source connector.Source) (text string) {
	for batch, err := range connector.Batches(f.t.Context(), source, nil) {
		f.must(err)
		for _, m := range batch.Messages {
			if m.Name == standin.Umpire {
				text += m.Text + "\n"
			}
		}
	}
	return text
}

func (f *forum) hasOnce(text string, phrases ...string) {
	f.t.Helper()
	for _, phrase := range phrases {
		if count := strings.Count(text, phrase); count != 1 {
			f.t.Errorf("%q is there %d times:\n%s", phrase, count, text)
		}
	}
}

func boardGame(id, thread, rules string, players int, options string) string {
	var seats []map[string]string
	for _, name := range referee.ExampleNames(players) {
		seats = append(seats, map[string]string{"name": name, "forum_name": name})
	}
	list, _ := json.Marshal(seats)
	return fmt.Sprintf("  - {id: %s, rules: %s, seed: board, reminders: [], venue: {id: board, thread: %s, hosts: [Dealer]}, players: %s, options: {%s}}\n", id, rules, thread, list, options)
}

func playOnBoard(t *testing.T, kind templates.Forum, link string, now func() time.Time) {
	const roles = "setup: classic, votes: thread, vote_count_every: 0s, day_time: 90d, night_time: 90d, " +
		"assign: {Alice: cop, Bob: doctor, Carol: townie, Dave: townie, Erin: goon}"
	thread := config.ThreadID(link)
	f := newForum(t, kind, link, "poll: 2s, send_every: 0s",
		boardGame("maf", thread, "mafia", 5, roles)+boardGame("liar", thread, "contraband", 8, "smuggling_time: 90d, early_smuggling_time: 90d, inspection_time: 90d"), now)
	f.restart()
	defer func() { f.stop() }()
	f.reaches("maf", "Before the start", 0)
	f.say("Dealer", false, "\\[maf\\] start")
	f.reaches("maf", "Day 1", 0)

	f.say("Alice", true, "I think that I will **vote Dave**")
	f.say("Alice", true, "No, wait. **Vote: Carol**")
	f.say("Bob", true, "**Vote: Carol**")
	f.reaches("maf", "Day 1", 2)
	f.cut.Store(true)
	f.say("Erin", true, "**Vote: Carol**")
	f.await("post that is cut off", func() bool { return !f.cut.Load() })
	f.restart()
	f.reaches("maf", "Night 1", 0)

	f.down.Store(true)
	f.say("Alice", false, "I'll check Erin tonight")
	f.say("Bob", false, "protect Alice")
	f.say("Erin", false, "kill Alice")
	f.await("word of the outage", func() bool { return len(f.status("maf").Warnings) > 0 })
	f.down.Store(false)
	f.reaches("maf", "Night 1", 3)
	f.say("Dealer", false, "\\[maf\\] advance night 1")
	f.reaches("maf", "Day 2", 0)
	for _, name := range []string{"Alice", "Bob", "Dave"} {
		f.say(name, true, "**Vote: Erin**")
	}
	f.reaches("maf", "The end", 0)
	if winners := fmt.Sprint(f.status("maf").Winners); winners != "[Alice Bob Carol Dave]" {
		t.Errorf("the winners are %s", winners)
	}

	f.say("Dealer", false, "start")
	f.reaches("liar", "Round 1: smuggling", 0)
	f.say("Alice", false, "going with the max")
	f.reaches("liar", "Round 1: smuggling", 1)
	_, err := f.Moderator.Submit(t.Context(), "liar", moderator.Submission{As: "host", Text: "advance"})
	f.must(err)
	f.reaches("liar", "Round 1: inspection", 0)
	f.say("Erin", false, "doubt 100")
	f.reaches("liar", "Round 1: inspection", 1)
	f.say("Dealer", false, "advance")
	f.reaches("liar", "Round 2: smuggling", 0)

	f.hasOnce(f.all(f.member("Heidi").Thread(thread, f.began)), "Day 1 is over", "Carol (3)", "Night 1 is over", "Erin (3)", "Round 1: results")
	f.hasOnce(f.all(f.member("Alice").Private(f.began, nil)), "welcome to Mafia", "Your result for night 1", "welcome to Contraband")
}

// One operation is twenty minutes in which nothing happens in fifty games.
func BenchmarkIdleGamesOnABoard(b *testing.B) {
	const count, minutes = 50, 20
	for _, kind := range []templates.Forum{templates.PhpBB, templates.MyBB} {
		b.Run(string(kind), func(b *testing.B) {
			clock, entries := newClock(), ""
			site := standin.Start(kind, clock.now, append(referee.ExampleNames(5), "Dealer")...)
			defer site.Close()
			for i := range count {
				entries += strings.Replace(boardGame(fmt.Sprint("g", i), fmt.Sprint(i+1), "mafia", 5, "setup: classic, day_time: 90d"), "seed:", "start: 2020-01-01 10:00, seed:", 1)
			}
			f := newForum(b, kind, site.URL, "send_every: 0s", entries, clock.now)
			for range 3 {
				f.must(f.Once(b.Context()))
			}
			before, v := site.Counts().Requests, f.currentVenues()[0]
			for b.Loop() {
				for range minutes * 4 {
					clock.add(15 * time.Second)
					_, err := v.round(b.Context())
					f.must(err)
				}
			}
			b.ReportMetric(float64(site.Counts().Requests-before)/float64(b.N*minutes), "requests/minute")
		})
	}
}

// One operation is a twenty-player game's day and night, on a board that takes one post or message in a tenth of a second.
func BenchmarkNightOnABoard(b *testing.B) {
	for _, kind := range []templates.Forum{templates.PhpBB, templates.MyBB} {
		b.Run(string(kind), func(b *testing.B) {
			for b.Loop() {
				site := standin.Start(kind, time.Now, append(referee.ExampleNames(20), "Dealer")...)
				site.Set(standin.Settings{Flood: 100 * time.Millisecond})
				f := newForum(b, kind, site.URL, "send_every: 100ms", boardGame("g", "7", "mafia", 20, ""), nil)
				for range 3 {
					_, err := f.Moderator.Submit(b.Context(), "g", moderator.Submission{As: "host", Text: "advance"})
					f.must(err)
					f.must(f.Once(b.Context()))
				}
				f.reaches("g", "Day 2", 0)
				b.ReportMetric(float64(site.Counts().TooSoon), "limits-broken")
				site.Close()
			}
		})
	}
}
