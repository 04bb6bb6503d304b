package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2/imapclient"

	"umpire/internal/mailtest"
	"umpire/mailer"
)

func BenchmarkReceipt(b *testing.B) {
	const orders, allowance = 11, 50 * time.Millisecond
	umpire, servers := build(b), mailtest.Start(b)
	s := newSite(b, layout{games: 1, servers: servers, sends: true})
	umpire.serve(s)
	outside, err := mailer.DialSender(b.Context(), servers.Outside())
	must(b, err)
	defer outside.Close()
	answerOnWaking := bareAnswerer(b, servers)

	// trip sends a player's mail, and times the answer from when the server took it.
	trip := func(player int, to string, mail []byte, meanwhile func()) time.Duration {
		from := s.welcomes[player].To
		inbox, err := mailer.DialInbox(b.Context(), servers.IMAP(from))
		must(b, err)
		defer inbox.Close()
		before := end(b, inbox)
		must(b, outside.SendRaw(b.Context(), from, to, mail))
		began := time.Now()
		meanwhile()
		// Asking again and again spares the answer a second wait for IDLE.
		for end(b, inbox) == before {
			if time.Sleep(2 * time.Millisecond); time.Since(began) > time.Minute {
				b.Fatalf("%s got no answer", from)
			}
		}
		return time.Since(began)
	}
	times := medians(orders, func(player int) time.Duration {
		mail := fmt.Appendf(nil, "From: %s\r\nSubject: hello\r\n\r\nhello\r\n", s.welcomes[player].To)
		return trip(player, mailtest.Address("host"), mail, answerOnWaking(s.welcomes[player].To))
	}, func(player int) time.Duration {
		return trip(player, s.welcomes[player].ReplyTo, s.vote(player, 0), func() {})
	})
	s.checkApplied()
	report("From an order to its receipt, median", show(times[1]), "bare IDLE wake-up and one delivery: "+show(times[0]), "within 50 ms", ratio(times[1]-times[0], allowance))
}

func end(b *testing.B, inbox *mailer.Inbox) mailer.Cursor {
	cursor, err := inbox.End(b.Context(), mailer.InboxFolder)
	must(b, err)
	return cursor
}

// bareAnswerer returns a function that begins to IDLE on the host's inbox. The
// function that that returns waits to be woken, and then sends a mail.
func bareAnswerer(b *testing.B, servers *mailtest.Servers) func(to string) (answer func()) {
	woken := make(chan struct{}, 100)
	client := dialBare(b, servers.IMAP("host"), &imapclient.UnilateralDataHandler{Mailbox: func(data *imapclient.UnilateralDataMailbox) {
		if data.NumMessages != nil {
			woken <- struct{}{}
		}
	}})
	sender, err := mailer.DialSender(b.Context(), servers.SMTP("host"))
	must(b, err)
	b.Cleanup(func() { client.Close(); sender.Close() })
	return func(to string) func() {
		idle, err := client.Idle()
		must(b, err)
		return func() {
			select {
			case <-woken:
			case <-time.After(time.Minute):
				b.Fatal("IDLE never woke")
			}
			must(b, sender.SendRaw(b.Context(), mailtest.Address("host"), to, []byte("From: "+mailtest.Address("host")+"\r\nSubject: answer\r\n\r\nanswer\r\n")))
			must(b, idle.Close())
			must(b, idle.Wait())
		}
	}
}
