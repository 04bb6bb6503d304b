package moderator

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"umpire/internal/store"
	"umpire/internal/view"
	"umpire/mailer"
)

// crowd opens many games of one kind in a store on disk.
func crowd(b *testing.B, count int, rules string, players int) *club {
	yaml := withInbox + "games:\n"
	for i := range count {
		yaml += gameYAML(fmt.Sprint("g", i), rules, players, true, "start: 2027-01-09 10:00\nreminders: []")
	}
	c := newClub(b, yaml)
	s, err := store.Open(b.Context(), b.TempDir())
	c.must(err)
	c.Moderator = New(c.Config(), s, c.options)
	b.Cleanup(func() { _ = c.store.Close() })
	c.must(c.Sync(b.Context()))
	c.wait(0)
	return c
}

// One operation is a backlog of 5,000 orders for 250 games, with the games mixed.
func BenchmarkBacklog(b *testing.B) {
	const games, backlog, batch = 250, 5000, 500
	c := crowd(b, games, "mafia", 20)
	var openings [games][]view.Letter
	for i := range games {
		c.game = fmt.Sprint("g", i)
		openings[i] = c.letters("")[:20]
	}
	for b.Loop() {
		b.StopTimer()
		c.Rest()
		c.now = c.now.Add(time.Hour)
		var mails []mailer.Arrival
		for i := range backlog {
			letter := openings[i%games][i/games]
			mails = append(mails, mailer.Arrival{Raw: c.compose(letter.To, letter.ReplyTo, "Hi,\nvote Bob\n\nOn Saturday, g wrote:\n> Round 1"), Arrived: c.now})
		}
		b.StartTimer()
		for mails := range slices.Chunk(mails, batch) {
			_, err := c.takeMail(mails)
			c.must(err)
		}
	}
}

// One operation is 200 twenty-player games reaching one deadline.
func BenchmarkDeadline(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		c := crowd(b, 200, "mafia", 20)
		c.Rest()
		b.StartTimer()
		c.wait(day)
	}
}
