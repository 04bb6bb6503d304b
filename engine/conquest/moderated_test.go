package conquest

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"umpire/engine"
	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/connector/paste"
	"umpire/internal/gametest"
	"umpire/internal/moderator"
	"umpire/internal/referee"
	"umpire/internal/schedule"
	"umpire/internal/store"
)

// A hosted game runs under the real moderator, with a clock that the test moves.
type hosted struct {
	*moderator.Moderator
	t   *testing.T
	now time.Time
}

func host(t *testing.T, players []string, options string) *hosted {
	t.Helper()
	text := "mail: {address: umpire@example.org}\ngames:\n- id: g\n  rules: conquest\n  hosts: [host@example.org]\n  seed: test\n  options: " + options + "\n  players:\n"
	for _, name := range players {
		text += fmt.Sprintf("  - {name: %[1]s, email: %[1]s@example.org}\n", name)
	}
	rules := []engine.Rules{Rules()}
	cfg, err := config.Parse("games.yaml", []byte(text), rules)
	if err != nil {
		t.Fatal(err)
	}
	s, err := store.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	h := &hosted{t: t, now: gametest.Epoch}
	h.Moderator = moderator.New(cfg, s, moderator.Options{Rules: rules, Now: func() time.Time { return h.now }})
	h.must(h.Sync(t.Context()))
	h.submit(moderator.Submission{As: "host", Text: "start"})
	return h
}

func (h *hosted) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *hosted) submit(sub moderator.Submission) {
	h.t.Helper()
	_, err := h.Submit(h.t.Context(), "g", sub)
	h.must(err)
}

// runUntil does what the daemon would until a time.
func (h *hosted) runUntil(until time.Time) {
	for {
		next, err := h.NextWake(h.t.Context())
		h.must(err)
		if next.IsZero() || next.After(until) || !next.After(h.now) {
			h.now = until
			h.must(h.Tick(h.t.Context(), schedule.Through{connector.ByMail: h.now}))
			return
		}
		h.now = next
		h.must(h.Tick(h.t.Context(), schedule.Through{connector.ByMail: h.now}))
	}
}

func (h *hosted) state() (s secrets) {
	status, err := h.View.Status(h.t.Context(), "g", true)
	h.must(err)
	h.must(json.Unmarshal(status.State, &s))
	return s
}

func TestNewsIsNotPostedBeforeItsCause(t *testing.T) {
	h := host(t, four, "{mode: turns, holdings: {Alice: [Maine], Bob: [Texas], Carol: [Utah], Dave: [Ohio]}}")
	h.submit(moderator.Submission{As: "host", Text: "advance"})
	h.submit(moderator.Submission{As: "host", Text: "adjust Bob territory Ohio"})
	posts, err := h.View.Posts(t.Context(), "g", "")
	h.must(err)
	if len(posts) != 3 {
		t.Fatalf("got %d posts, want 3: %v", len(posts), posts)
	}
	for i, want := range [][]string{{"Conquest begins", "Alice's go"}, {"Day 2", "Alice's go"}, {"has ruled", "Dave is out"}} {
		includes(t, strings.Join(posts[i].Parts, ""), want...)
	}
}

// An entry is a post or a PM.
type entry struct {
	by, text string
	written  time.Time
	post     int
}

func (h *hosted) enter(e entry) {
	if e.post == 0 {
		h.submit(moderator.Submission{As: e.by, Text: e.text, Written: e.written})
		return
	}
	topic := fmt.Sprintf(`{"id": 1, "title": "Game", "post_stream": {"posts": [{"id": %[1]d, "post_number": %[1]d, "username": %q, "created_at": %q, "cooked": "<p><b>%s</b></p>"}]}}`,
		e.post, e.by, e.written.Format(time.RFC3339), e.text)
	h.submit(moderator.Submission{As: "host", Files: []paste.File{{Name: "topic.json", Data: []byte(topic)}}})
}

// threadDay returns a day's posts and PMs in the order written. Some numbers come
// ahead of their attacks, and some after the next dawn.
func threadDay() []entry {
	rng := rand.New(rand.NewPCG(5, 0))
	targets := []string{"Maine", "Vermont", "Texas", "Oklahoma", "Kansas", "Oregon", "Idaho", "Ohio", "Utah"}
	var entries []entry
	for i := range 12 {
		posted, territory := gametest.Epoch.Add(time.Duration(i+1)*113*time.Minute), targets[rng.IntN(len(targets))]
		entries = append(entries, entry{four[i%4], "attack " + territory, posted, i + 1})
		for _, name := range four {
			sent := posted.Add(time.Duration(rng.IntN(4*3600)-1800) * time.Second)
			entries = append(entries, entry{name, fmt.Sprintf("number %d for %s", rng.IntN(100)+1, territory), sent, 0})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.written.Compare(b.written) })
	return entries
}

func TestADayEnteredSixHoursLateGivesTheSameBoard(t *testing.T) {
	const holdings = "holdings: {Alice: [Maine, Vermont], Bob: [Texas, Oklahoma, Kansas], Carol: [Oregon, Idaho], Dave: [Ohio]}"
	entries := threadDay()
	end := entries[len(entries)-1].written.Add(6 * time.Hour)

	live := host(t, four, "{"+holdings+"}")
	for _, e := range entries {
		live.now = e.written
		live.must(live.Tick(t.Context(), schedule.Through{connector.ByMail: live.now}))
		live.enter(e)
	}

	late := host(t, four, "{attacks: thread, "+holdings+"}")
	late.now = end
	slices.SortStableFunc(entries, func(a, b entry) int { return min(b.post, 1) - min(a.post, 1) })
	for _, e := range entries {
		late.enter(e)
	}
	late.submit(moderator.Submission{As: "host", Text: "advance through now"})

	if s := live.state(); s.Day != 2 || len(s.Battles) < 6 {
		t.Fatalf("too little happened: %+v", s)
	}
	want, _ := json.Marshal(live.state())
	got, _ := json.Marshal(late.state())
	equal(t, "the state", string(got), string(want))
}

func TestTheMailsOfATwentyPlayerDay(t *testing.T) {
	const attacks = 80
	together, apart := mailsInADay(t, false), mailsInADay(t, true)
	t.Logf("%d mails, or %d with the attackers' numbers sent apart", together, apart)
	if together >= 400 || apart >= 400+attacks {
		t.Error("that is too many: the limit is 400, and a receipt for each number sent apart")
	}
}

// mailsInADay has everyone spend all four turns, each in a mail of its own, and
// every defender answer each attack in another, up to three hours later. A
// number sent apart follows its attack by two minutes.
func mailsInADay(t *testing.T, apart bool) int {
	t.Helper()
	players, rng := referee.ExampleNames(20), rand.New(rand.NewPCG(1, 0))
	h := host(t, players, "{map: africa, homes: 3}")
	h.submit(moderator.Submission{As: "host", Text: "advance"})
	letters := func() int {
		all, err := h.View.Outbox(t.Context(), "g", "")
		h.must(err)
		return len(all)
	}
	before, opened := letters(), h.now
	var answers []entry
	for i := 0; i < 80 || len(answers) > 0; {
		if next := opened.Add(time.Duration(i) * 14 * time.Minute); i < 80 && (len(answers) == 0 || next.Before(answers[0].written)) {
			h.runUntil(next)
			attacker, owners := players[i%20], h.state().Owners
			targets := slices.DeleteFunc(slices.Sorted(maps.Keys(owners)), func(name string) bool { return owners[name] == attacker })
			target := targets[rng.IntN(len(targets))]
			if number := rng.IntN(100) + 1; apart {
				h.enter(entry{by: attacker, text: "attack " + target})
				answers = append(answers, entry{by: attacker, text: fmt.Sprintf("number %d for %s", number, target), written: next.Add(2 * time.Minute)})
			} else {
				h.enter(entry{by: attacker, text: fmt.Sprintf("attack %s with %d", target, number)})
			}
			answers = append(answers, entry{by: owners[target], text: "number 50 for " + target, written: next.Add(time.Duration(1+rng.IntN(180)) * time.Minute)})
			slices.SortStableFunc(answers, func(a, b entry) int { return a.written.Compare(b.written) })
			i++
			continue
		}
		h.runUntil(answers[0].written)
		h.enter(answers[0])
		answers = answers[1:]
	}
	h.runUntil(opened.Add(24 * time.Hour))
	equal(t, "battles", len(h.state().Battles), 80)
	return letters() - before
}
