package bench

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"umpire/internal/mailtest"
	"umpire/mailer"
)

// A size is how much a site holds before its orders are timed.
type size struct{ games, journal, mailbox int }

func BenchmarkGrowth(b *testing.B) {
	const orders, most = 41, 1.3
	servers := mailtest.Start(b)
	var trials []func(int) time.Duration
	var sites []*site
	for i, z := range []size{{100, 100, 500}, {1000, 100, 500}, {100, 1000, 500}, {100, 100, 5000}} {
		s := grow(b, servers, fmt.Sprint("p", i+1), z)
		sites, trials = append(sites, s), append(trials, func(turn int) time.Duration {
			servers.Fill(s.account, mailer.InboxFolder, time.Now(), s.vote(turn%seats, z.journal/seats+turn/seats))
			return timed(func() { must(b, s.Drain(b.Context())) })
		})
	}
	times := medians(orders, trials...)
	for _, s := range sites {
		s.checkApplied()
	}
	for i, grown := range [][2]string{{"1,000 games", "100 games"}, {"1,000 journal entries", "100 entries"}, {"5,000 mails in the mailbox", "500 mails"}} {
		growth := ratio(times[i+1], times[0])
		report("One order with "+grown[0], fmt.Sprintf("%s (%.2f×)", show(times[i+1]), growth), grown[1]+": "+show(times[0]), "at most 1.3×", growth/most)
	}
}

// grow returns a site whose daemon is running in this process.
func grow(b *testing.B, servers *mailtest.Servers, account string, z size) *site {
	old := []byte("From: someone@example.org\r\nSubject: old\r\n\r\nThis came before umpire's first run.\r\n")
	servers.Fill(account, mailer.InboxFolder, time.Now().Add(-time.Hour), slices.Repeat([][]byte{old}, z.mailbox)...)
	s := newSite(b, layout{games: z.games, servers: servers, account: account})
	s.take(s.votes(seats, z.journal/seats))

	running, stop := context.WithCancel(b.Context())
	ready, stopped := make(chan struct{}), make(chan error, 1)
	go func() { stopped <- s.Run(running, func() error { close(ready); return nil }) }()
	select {
	case <-ready:
	case err := <-stopped:
		b.Fatal(err)
	}
	b.Cleanup(func() { stop(); must(b, <-stopped) })
	return s
}
