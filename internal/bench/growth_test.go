package bench

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"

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
	times := medians(orders, append(trials, bareFetch(b, servers, "p5", 500), bareFetch(b, servers, "p6", 5000))...)
	for _, s := range sites {
		s.checkApplied()
	}
	row := func(grown string, took time.Duration, baseline string) {
		growth := ratio(took, times[0])
		report("One order with "+grown, fmt.Sprintf("%s (%.2f×)", show(took), growth), baseline, "at most 1.3×", growth/most)
	}
	row("1,000 games", times[1], "100 games: "+show(times[0]))
	row("1,000 journal entries", times[2], "100 entries: "+show(times[0]))
	row("5,000 mails in the mailbox", times[3], fmt.Sprintf("500 mails: %s; a bare fetch grows from %s to %s", show(times[0]), show(times[4]), show(times[5])))
}

var oldMail = []byte("From: someone@example.org\r\nSubject: old\r\n\r\nThis came before umpire's first run.\r\n")

func fillMailbox(servers *mailtest.Servers, account string, count int) {
	servers.Fill(account, mailer.InboxFolder, time.Now().Add(-time.Hour), slices.Repeat([][]byte{oldMail}, count)...)
}

// bareFetch shows how much of a large mailbox's cost is the server's own.
func bareFetch(b *testing.B, servers *mailtest.Servers, account string, count int) func(int) time.Duration {
	fillMailbox(servers, account, count)
	client := dialBare(b, servers.IMAP(account), nil)
	b.Cleanup(func() { client.Close() })
	return func(turn int) time.Duration {
		fillMailbox(servers, account, 1)
		return timed(func() {
			must(b, client.Noop().Wait())
			mails, err := client.Fetch(imap.SeqSetNum(uint32(count+turn+1)), &imap.FetchOptions{BodySection: []*imap.FetchItemBodySection{{Peek: true}}}).Collect()
			if must(b, err); len(mails) != 1 {
				b.Fatalf("fetched %d mails", len(mails))
			}
		})
	}
}

// grow returns a site whose daemon is running in this process.
func grow(b *testing.B, servers *mailtest.Servers, account string, z size) *site {
	fillMailbox(servers, account, z.mailbox)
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
