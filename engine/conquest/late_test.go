package conquest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"umpire/engine"
	"umpire/internal/referee"
)

type entry struct {
	referee.Message
	text string
}

// threadDay returns a day's posts and PMs in the order written. Some numbers come
// ahead of their attacks, and some after the next dawn.
func threadDay(dawn time.Time) []entry {
	rng := rand.New(rand.NewPCG(5, 0))
	targets := []string{"Maine", "Vermont", "Texas", "Oklahoma", "Kansas", "Oregon", "Idaho", "Ohio", "Utah"}
	var entries []entry
	for i := range 14 {
		posted, territory := dawn.Add(time.Duration(i+1)*97*time.Minute), targets[rng.IntN(len(targets))]
		entries = append(entries, entry{referee.Message{By: engine.Player(i % 4), Written: posted, Post: &engine.Post{}}, "attack " + territory})
		for p := range engine.Player(4) {
			sent := posted.Add(time.Duration(rng.IntN(4*3600)-1800) * time.Second)
			entries = append(entries, entry{referee.Message{By: p, Written: sent}, fmt.Sprintf("number %d for %s", rng.IntN(100)+1, territory)})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.Written.Compare(b.Written) })
	return entries
}

// The moderator queues a confirm game's entries and plays them in the order
// written, with the timers in between. Only the time of the news is then late.
func TestADayEnteredSixHoursLateGivesTheSameBoard(t *testing.T) {
	play := func(delay time.Duration) (string, time.Time) {
		g := dayTwo(t, "attacks: thread")
		for _, e := range threadDay(g.Table.Now) {
			for timer, _ := g.Next(); !timer.At.After(e.Written); timer, _ = g.Next() {
				g.At(timer.At, timer.At.Add(delay))
				g.Wake(timer.Name)
			}
			g.At(e.Written, e.Written.Add(delay))
			g.Play(e.Message, e.text)
		}
		if state := g.state(); state.Day != 3 || len(state.Battles) < 6 {
			t.Fatalf("too little happened: %+v", state)
		}
		state, _ := json.Marshal(g.state())
		return string(state), g.Table.Ends()
	}
	live, liveEnd := play(0)
	for _, delay := range []time.Duration{6 * time.Hour, 20 * time.Hour} {
		late, lateEnd := play(delay)
		equal(t, "the state", late, live)
		equal(t, "the day's end", lateEnd, liveEnd)
	}
}
