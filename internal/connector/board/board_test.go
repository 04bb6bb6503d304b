package board_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"umpire/internal/connector"
	"umpire/internal/connector/board"
	"umpire/internal/connector/board/standin"
	"umpire/internal/connector/connectortest"
	"umpire/internal/gametest"
	"umpire/templates"
)

const thread = "7"

// A site is a stand-in, and all that outlasts a restart of umpire.
type site struct {
	*standin.Board
	t      *testing.T
	kind   templates.Forum
	login  connector.Login
	began  time.Time
	secret string
	cursor connector.Cursor
}

func start(t *testing.T, kind templates.Forum) *site {
	s := &site{Board: standin.Start(kind, time.Now, "Dealer", "Alice", "Bob", "Bobcat", "Zoë & Co"), t: t, kind: kind, began: time.Now(), secret: standin.Password}
	t.Cleanup(s.Close)
	s.login = connector.Login{URL: s.URL, Username: standin.Umpire, Secret: func() (string, error) { return s.secret, nil }, Folder: t.TempDir(), SendEvery: new(time.Duration)}
	return s
}

func (s *site) account() connector.Account {
	if s.kind == templates.PhpBB {
		return board.NewPhpBB(s.login)
	}
	return board.NewMyBB(s.login)
}

func onBoth(t *testing.T, test func(*testing.T, templates.Forum)) {
	t.Parallel()
	for _, kind := range []templates.Forum{templates.PhpBB, templates.MyBB} {
		t.Run(string(kind), func(t *testing.T) { t.Parallel(); test(t, kind) })
	}
}

// fetch returns what is new, each as "AUTHOR: TEXT".
func (s *site) fetch(source connector.Source) (string, error) {
	var lines []string
	for batch, err := range connector.Batches(s.t.Context(), source, s.cursor) {
		if err != nil {
			return "", err
		}
		for _, m := range batch.Messages {
			if m.Account != s.ID(m.Name) {
				s.t.Errorf("%s has the id %q", m.Name, m.Account)
			}
			lines = append(lines, m.Name+": "+m.Text+map[bool]string{true: " (edited)"}[m.Edited]+map[bool]string{true: "(deleted)"}[m.Deleted])
		}
		s.cursor, lines = batch.Cursor, append(lines, batch.Warnings...)
	}
	return strings.Join(lines, "; "), nil
}

func (s *site) gives(source connector.Source, want string) {
	s.t.Helper()
	if got, err := s.fetch(source); got != want || err != nil {
		s.t.Fatalf("got %q (%v), want %q", got, err, want)
	}
}

func post(body templates.Markdown) connector.Letter {
	return connector.Letter{Envelope: connector.Envelope{Thread: thread, Subject: "Day 1"}, Body: body, ID: string(body)}
}

func (s *site) pm(body templates.Markdown) connector.Letter {
	return connector.Letter{Envelope: connector.Envelope{To: s.ID("Zoë & Co"), Subject: "[g] Day 1"}, Body: body, ID: string(body)}
}

func words(m connector.Message) string { return m.Text }

func TestThreadSource(t *testing.T) {
	onBoth(t, func(t *testing.T, kind templates.Forum) {
		connectortest.TestSource(t, func(t *testing.T) connectortest.Origin {
			s, posts := start(t, kind), 0
			return connectortest.Origin{
				Open: func() connector.Source { return s.account().Thread(thread, s.began) }, Text: words, OverOneBatch: 105,
				Write: func(texts ...string) {
					for _, text := range texts {
						posts++ // on MyBB, every other one is merged
						s.Post([]string{"Alice", "Bob"}[posts/2%2], thread, text)
					}
				},
			}
		})
	})
}

func TestPrivateSource(t *testing.T) {
	onBoth(t, func(t *testing.T, kind templates.Forum) {
		connectortest.TestSource(t, func(t *testing.T) connectortest.Origin {
			s := start(t, kind)
			return connectortest.Origin{
				Open: func() connector.Source { return s.account().Private(s.began, nil) }, Text: words, OverOneBatch: 25,
				Write: func(texts ...string) {
					for _, text := range texts {
						s.Write("Alice", text)
					}
				},
			}
		})
	})
}

func TestSink(t *testing.T) {
	onBoth(t, func(t *testing.T, kind templates.Forum) {
		connectortest.TestSink(t, func(t *testing.T) connectortest.Destination {
			s := start(t, kind)
			fault := func(settings standin.Settings) func() func() {
				return func() func() { s.Set(settings); return func() { s.Set(standin.Settings{}) } }
			}
			return connectortest.Destination{
				Sink: s.account(), Letter: post, Secret: standin.Password,
				Faults: map[connector.FailureKind]func() func(){connector.Later: fault(standin.Settings{Locked: true}), connector.NotThisAccount: fault(standin.Settings{Down: true})},
				Shown: func() (shown []string) {
					for _, m := range s.FromUmpire(thread) {
						for part := range strings.SplitSeq(m.Text, "\n[hr]\n") {
							shown = append(shown, standin.Render(part))
						}
					}
					return shown
				},
			}
		})
	})
}

func TestEditsDeletionsAndLateApprovals(t *testing.T) {
	onBoth(t, func(t *testing.T, kind templates.Forum) {
		s := start(t, kind)
		source := s.account().Thread(thread, s.began)
		s.Set(standin.Settings{Queued: []string{"Bobcat"}})
		edited, deleted, queued := s.Post("Alice", thread, "one"), s.Post("Zoë & Co", thread, "two"), s.Post("Bobcat", thread, "three")
		s.gives(source, "Alice: one; Zoë & Co: two")
		for i := range 25 {
			s.Post([]string{"Dealer", "Bob"}[i%2], thread, "talk")
		}
		_, _ = s.fetch(source)
		s.Change(edited, func(m *standin.Message) { m.Text = "uno" })
		s.Change(deleted, func(m *standin.Message) { m.Thread = "" })
		s.Change(queued, func(m *standin.Message) { m.Hidden = false })
		before := s.Counts().Requests
		if s.gives(source, ""); s.Counts().Requests != before+1 {
			t.Errorf("a look for news took %d requests", s.Counts().Requests-before)
		}
		source.(connector.Rereader).Reread(s.began)
		s.gives(source, "Alice: uno (edited); Bobcat: three; Zoë & Co: (deleted)")
		source.(connector.Rereader).Reread(s.began)
		s.gives(source, "")
	})
}

func TestAnEditCannotAddAReplyAtAnEarlierTime(t *testing.T) {
	t.Parallel()
	s := start(t, templates.MyBB)
	id := s.Post("Alice", thread, "hello")
	s.Change(id, func(m *standin.Message) { m.Time = m.Time.Add(-30 * time.Minute) })
	source := s.account().Thread(thread, s.began.Add(-time.Hour))
	s.gives(source, "Alice: hello")
	s.Change(id, func(m *standin.Message) { m.Text, m.Edited = "hello[hr]vote Bob[hr]bye", time.Now() })
	batch, err := source.Fetch(t.Context(), s.cursor)
	if err != nil || len(batch.Messages) != 2 || batch.Messages[0].Time.Before(s.began.Truncate(time.Minute)) || batch.Messages[0].Time.After(time.Now()) {
		t.Errorf("got %+v, %v", batch.Messages, err)
	}
}

func TestWhatWasCutOffIsNotSentTwice(t *testing.T) {
	onBoth(t, func(t *testing.T, kind templates.Forum) {
		s := start(t, kind)
		for place, letter := range map[string]connector.Letter{thread: post("Day 1"), "Zoë & Co": s.pm("You are the cop.")} {
			s.Set(standin.Settings{CutOff: 1})
			letter.Picture = []byte("png")
			if _, err := s.account().Send(t.Context(), letter); err == nil {
				t.Fatal("what was cut off counts as sent")
			}
			s.EndSessions()
			letter.Tried = s.began
			_, err := s.account().Send(t.Context(), letter)
			if got := s.FromUmpire(place); err != nil || len(got) != 1 || strings.Count(got[0].Text, string(letter.Body)) != 1 || got[0].Picture != (place == thread) {
				t.Errorf("%s has %+v (%v)", place, got, err)
			}
		}
	})
}

func TestALongerFloodLimitIsMetOnlyOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, kind templates.Forum) {
		s := start(t, kind)
		s.Set(standin.Settings{Flood: 3 * time.Second})
		for i := range 4 {
			_, err := s.account().Send(t.Context(), s.pm(templates.Markdown(fmt.Sprint("Letter ", i))))
			if failure, _ := errors.AsType[*connector.Failure](err); i > 0 && (failure == nil || failure.Wait < 2*time.Second) {
				t.Fatalf("letter %d: %#v", i, err)
			}
		}
		if counts := s.Counts(); counts.TooSoon != 1 || counts.Logins != 1 {
			t.Errorf("the board counts %+v", counts)
		}
	})
}

func TestAWrongPasswordIsSentOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, kind templates.Forum) {
		s := start(t, kind)
		s.secret = "wrong"
		for range 5 {
			_, err := s.fetch(s.account().Private(s.began, nil))
			gametest.Includes(t, fmt.Sprint(err), "refused the login")
		}
		s.secret = standin.Password
		if s.gives(s.account().Private(s.began, nil), ""); s.Counts().WrongPasswords != 1 {
			t.Errorf("the board counts %+v", s.Counts())
		}
	})
}

func TestACaptchaOrAWallStopsTheAccount(t *testing.T) {
	onBoth(t, func(t *testing.T, kind templates.Forum) {
		walled, guessed := start(t, kind), start(t, kind)
		walled.Set(standin.Settings{Wall: true})
		for _, guessed.secret = range []string{"a", "b", "c"} {
			_, _ = guessed.fetch(guessed.account().Private(guessed.began, nil))
		}
		guessed.secret = standin.Password
		for s, why := range map[*site]string{walled: "wall against programs", guessed: "CAPTCHA"} {
			_, first := s.fetch(s.account().Private(s.began, nil))
			before := s.Counts()
			_, again := s.account().Send(t.Context(), post("Day 1"))
			if !strings.Contains(fmt.Sprint(first), why) || !strings.Contains(fmt.Sprint(again), why) || s.Counts() != before {
				t.Errorf("got %v, and after %d more requests %v", first, s.Counts().Requests-before.Requests, again)
			}
		}
		walled.Set(standin.Settings{Locked: true})
		findings, err := walled.account().Check(t.Context(), []string{thread})
		gametest.Includes(t, fmt.Sprint(findings, err), "The login as Umpire works", "{false In thread 7 it cannot post")
	})
}

func TestOnlyWhatIsStoredIsDeletedAndOnlyIfAllowed(t *testing.T) {
	onBoth(t, func(t *testing.T, kind templates.Forum) {
		s := start(t, kind)
		s.Set(standin.Settings{Folder: 3})
		s.Write("Dealer", "from last year")
		s.Change(2, func(m *standin.Message) { m.Time = m.Time.AddDate(-1, 0, 0) })
		s.Write("Alice", "one")
		s.Write("Bob", "two")
		for range 2 {
			got, err := s.fetch(s.account().Private(s.began, nil))
			gametest.Includes(t, fmt.Sprint(got, err), "nearly full", "delete_pms")
			gametest.Excludes(t, got, "last year")
		}
		s.login.Prune = true
		s.gives(s.account().Private(s.began, nil), "")
		s.Write("Alice", "three")
		s.gives(s.account().Private(s.began, nil), "Alice: three")
		s.Change(2, func(*standin.Message) {}) // which fails if it is gone
	})
}

func TestMessagesThatPhpBBHoldsBackHoldTheDeadline(t *testing.T) {
	t.Parallel()
	s := start(t, templates.PhpBB)
	s.Set(standin.Settings{Folder: 2})
	for _, text := range []string{"one", "two", "three"} {
		s.Write("Alice", text)
	}
	s.gives(s.account().Private(s.began, nil), "Alice: one; Alice: two")
	_, err := s.fetch(s.account().Private(s.began, nil))
	gametest.Includes(t, fmt.Sprint(err), "inbox is full")
	s.login.Prune = true
	s.gives(s.account().Private(s.began, nil), "Alice: three")
}

func TestAQueuedPostIsSentWithANote(t *testing.T) {
	onBoth(t, func(t *testing.T, kind templates.Forum) {
		s := start(t, kind)
		s.Set(standin.Settings{Queued: []string{standin.Umpire}})
		sent, err := s.account().Send(t.Context(), post("Day 1"))
		gametest.Includes(t, fmt.Sprint(sent.Note, err), "moderation queue")
	})
}

func TestOnlyAWholeNameIsFound(t *testing.T) {
	onBoth(t, func(t *testing.T, kind templates.Forum) {
		s := start(t, kind)
		if found, err := s.account().Find(t.Context(), thread, "bob"); err != nil || found.ID != s.ID("Bob") {
			t.Errorf("found %v, %v", found, err)
		}
		if found, err := s.account().Find(t.Context(), thread, "Bobc"); !errors.Is(err, connector.ErrNoMember) {
			t.Errorf("found %v, %v", found, err)
		}
	})
}
