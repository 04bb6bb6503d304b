package delivery_test

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"umpire/engine"
	"umpire/engine/contraband"
	"umpire/internal/delivery"
	"umpire/internal/gametest"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/templates"
)

const alice, bob, carol engine.Player = 0, 1, 2

// A rig is a game in its first phase, in which all but Carol have an address.
type rig struct {
	*delivery.Outgoing
	t     *testing.T
	tx    *store.Tx
	state delivery.State
	game  delivery.Game
}

func withRig(t *testing.T, test func(*rig)) {
	wording, _ := templates.Load(nil)
	r := &rig{t: t, game: delivery.Game{
		Key: "lg", ID: "lg", Roster: roster.New(), Phase: "Round 1", Zone: time.UTC, Forum: templates.Discord, Wording: wording,
		Gather: time.Hour, Mailbox: "umpire@example.org", Tagged: true, HostsSeeSecrets: true,
		Clock: schedule.Clock{Schedule: &schedule.Schedule{}, Match: gametest.Start(t, contraband.Rules(), gametest.Config{}).Match, Now: gametest.Epoch},
	}}
	var players []roster.Person
	for _, name := range referee.ExampleNames(8) {
		players = append(players, roster.Person{Name: name, Address: name + "@example.org"})
	}
	players[carol].Address = ""
	r.game.Roster.FollowPlayers(players)
	r.game.Roster.Follow([]string{"host@example.org"})
	s, err := store.InMemory(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if err := s.Update(t.Context(), func(tx *store.Tx) error {
		r.tx, r.Outgoing = tx, r.state.Begin(tx, slog.New(slog.DiscardHandler), func() delivery.Game { return r.game })
		test(r)
		return r.Err()
	}); err != nil {
		t.Fatal(err)
	}
}

func notice(text string, pace engine.Pace, to ...engine.Player) engine.Notice {
	return engine.Notice{Content: delivery.Remark{Text: text}, Pace: pace, To: to, Public: len(to) == 0}
}

func (r *rig) play(notices ...engine.Notice) {
	for _, n := range notices {
		r.Play(n)
	}
	r.Deliver()
}

func (r *rig) waiting(text string) []store.Letter {
	return slices.DeleteFunc(r.tx.Letters("lg", 0), func(l store.Letter) bool {
		return l.State != store.Waiting || !strings.Contains(string(l.Body), text)
	})
}

// wantReaders checks who each waiting letter with a text is for.
func (r *rig) wantReaders(text string, want ...string) {
	r.t.Helper()
	var got []string
	for _, letter := range r.waiting(text) {
		got = append(got, r.game.Roster.Get(roster.ID(letter.Person)).Name)
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("%q waits for %q, want %q", text, got, want)
	}
}

func TestEachReaderGetsOneLetterWithOnlyWhatIsTheirs(t *testing.T) {
	withRig(t, func(r *rig) {
		made := r.Watch()
		r.play(notice("hers", engine.Prompt, alice), notice("theirs", engine.Prompt, alice, bob), notice("for Carol", engine.Prompt, 2), notice("news", engine.Prompt))
		r.wantReaders("hers", "Alice")
		r.wantReaders("theirs", "Alice", "Bob")
		// The host has the post, and in a mail of its own Carol's PM.
		r.wantReaders("news", append(referee.ExampleNames(8), "host", "host")...)
		if posts := made.Posts; len(posts) != 1 || strings.TrimSpace(posts[0].Body) != "news" {
			t.Errorf("the posts are %+v", posts)
		}
	})
}

func TestWhatIsMeantForPastingHasNoKeyAndKeepsPostsFromPMs(t *testing.T) {
	withRig(t, func(r *rig) {
		r.play(notice("role", engine.Prompt, carol), notice("news", engine.Quiet))
		r.wantReaders("role", "Carol", "host")
		for _, letter := range r.waiting("") {
			if both := strings.Contains(string(letter.Body), "role") && strings.Contains(string(letter.Body), "news"); both || letter.Key != "" {
				t.Errorf("got %+v", letter)
			}
		}
		if sink := r.waiting("role")[0].Sink; sink != store.PasteSink {
			t.Errorf("Carol's letter waits for %s", sink)
		}
	})
}

func TestABlindHostHearsSecretsOnlyAfterwards(t *testing.T) {
	withRig(t, func(r *rig) {
		r.game.HostsSeeSecrets = false
		r.play(notice("secret", engine.Prompt, engine.Host))
		r.wantReaders("secret")
		r.game.HostsSeeSecrets = true
		r.play()
		r.play()
		r.wantReaders("secret", "host")
	})
}

func TestBusyTalkIsGatheredAndQuietNewsWaitsForALetter(t *testing.T) {
	withRig(t, func(r *rig) {
		r.play(notice("by the way", engine.Quiet, bob))
		for i := range 5 {
			r.play(notice(fmt.Sprint("talk ", i), engine.Gathered, alice))
		}
		r.wantReaders("", "Alice", "Alice", "Alice")
		if r.game.Now = r.state.Wake(time.Hour); !r.game.Now.Equal(gametest.Epoch.Add(15 * time.Minute)) {
			t.Errorf("the digest is due at %v", r.game.Now)
		}
		r.play(notice("now", engine.Prompt, bob))
		r.wantReaders("talk 3\n\ntalk 4", "Alice")
		r.wantReaders("by the way\n\nnow", "Bob")
	})
}

func TestAReplacementGetsTheSeatsHistoryAndTheLeaverNoMore(t *testing.T) {
	withRig(t, func(r *rig) {
		r.play(notice("role", engine.Prompt, bob), notice("hers", engine.Prompt, alice))
		people := r.game.Roster
		old, next := people.Player(bob), people.Add("Ben", "ben@example.org")
		people.Replace(old.ID, next, r.game.Now)
		r.HandOver(old, people.Get(next))
		r.play()
		r.wantReaders("role", "Ben")
		r.wantReaders("hers", "Alice")
	})
}

func TestAnUndoStopsWhatFollowedFromTheStepAndKeepsTheRest(t *testing.T) {
	withRig(t, func(r *rig) {
		r.play(notice("earlier", engine.Quiet, bob))
		step := r.state.Next()
		r.play(notice("result", engine.Prompt, alice, bob))
		sent := r.waiting("result")[0]
		sent.State = store.Sent
		r.tx.UpdateLetter(sent)
		r.Say(notice("announcement", engine.Prompt, bob))
		r.play(notice("sequel", engine.Prompt, bob))

		effects := r.TakeBack(delivery.Undo{Delivery: step, All: true})
		r.play()
		if want := []delivery.Effect{{Told: true}, {Stopped: true}, {}}; !slices.Equal(effects[:3], want) {
			t.Errorf("got %+v, want %+v", effects[:3], want)
		}
		r.wantReaders("result")
		r.wantReaders("sequel")
		r.wantReaders("earlier\n\nannouncement", "Bob")
	})
}
