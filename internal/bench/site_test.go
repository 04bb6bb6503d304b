package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/daemon"
	"umpire/internal/games"
	"umpire/internal/mailtest"
	"umpire/internal/referee"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/mailer"
)

const seats = 20

var names = referee.ExampleNames(seats)

// A layout describes a folder of twenty-player games of Mafia.
type layout struct {
	games   int
	servers *mailtest.Servers // nil for mail that is neither fetched nor sent
	account string            // umpire's, if it is not "umpire"
	sends   bool
}

// A site is such a folder, with each game in its first day. The mail that opened
// them counts as sent.
type site struct {
	*daemon.Daemon // not running
	layout
	b      *testing.B
	folder string
	// welcomes are each seat's first letter, game by game.
	welcomes []store.Letter
	written  int
}

func gameID(n int) string { return fmt.Sprint("g", n) }

func (l layout) yaml() string {
	var text strings.Builder
	fmt.Fprintf(&text, "desk: {listen: 0}\nmail:\n  address: %s\n  poll: %s\n", mailtest.Address(l.account), idleWindow)
	server := func(key string, s mailer.Server) {
		fmt.Fprintf(&text, "  %s: {host: %s, port: %d, security: %s, password_file: password.txt, ca_file: %q}\n", key, s.Host, s.Port, s.Security, s.CAFile)
	}
	if l.servers != nil {
		server("imap", l.servers.IMAP(l.account))
	}
	if l.sends {
		server("smtp", l.servers.SMTP(l.account))
	}
	text.WriteString("games:\n")
	for n := range l.games {
		fmt.Fprintf(&text, "  - id: %s\n    rules: mafia\n    hosts: [host%d@example.org]\n    forum: phpbb\n    start: 2020-01-01 12:00\n    seed: s%[2]d\n    players:\n", gameID(n), n)
		for seat, name := range names {
			address := fmt.Sprintf("%s%d@example.org", strings.ToLower(name), n)
			if n == 0 && l.sends {
				address = mailtest.Address(fmt.Sprint("p", seat+1))
			}
			fmt.Fprintf(&text, "      - {name: %s, email: %s}\n", name, address)
		}
	}
	return text.String()
}

func newSite(b *testing.B, l layout) *site {
	if l.account == "" {
		l.account = "umpire"
	}
	s := &site{layout: l, b: b, folder: b.TempDir()}
	path, data := filepath.Join(s.folder, "games.yaml"), filepath.Join(s.folder, "data")
	must(b, os.WriteFile(path, []byte(l.yaml()), 0o600))
	must(b, os.WriteFile(filepath.Join(s.folder, "password.txt"), []byte(mailtest.Password), 0o600))
	cfg, err := config.Load(path, games.All())
	must(b, err)
	kept, err := store.Open(b.Context(), data)
	must(b, err)
	b.Cleanup(func() { must(b, kept.Close()) })
	s.Daemon = daemon.New(daemon.Options{Config: cfg, Rules: games.All(), Dir: data, Store: kept})
	must(b, s.Moderator.Sync(b.Context()))
	must(b, s.Drain(b.Context()))
	must(b, s.Moderator.Tick(b.Context(), schedule.Through{connector.ByMail: time.Now()}))
	must(b, kept.Update(b.Context(), func(tx *store.Tx) error {
		for n := range l.games {
			for _, letter := range tx.Letters(gameID(n), 0) {
				letter.State, letter.Sent = store.Sent, time.Now()
				if tx.UpdateLetter(letter); letter.ToName != "" {
					letter.Body = ""
					s.welcomes = append(s.welcomes, letter)
				}
			}
		}
		return nil
	}))
	if len(s.welcomes) != l.games*seats {
		b.Fatalf("%d games sent %d players their roles", l.games, len(s.welcomes))
	}
	s.Moderator.Rest()
	return s
}

const replyText = `From: %s <%s>
To: %s
Subject: Re: %s
Date: %s
Message-ID: <%d@phone.example.org>
In-Reply-To: <%s>
References: <%[7]s>
MIME-Version: 1.0
Content-Type: text/plain; charset=utf-8

Not sure about this, but here goes.

vote %s

On Saturday, umpire <%[3]s> wrote:
> Day 1 has begun. Whoever has the most votes at the deadline is eliminated.
> Anyone without a ballot votes for themselves.
>
> You have no orders standing. To send some, reply to this mail.
>
> key %[9]s
`

// vote returns a player's reply to their first letter. Each turn's votes are spread
// over the table, so that no majority ends the day.
func (s *site) vote(player, turn int) []byte {
	l := s.welcomes[player]
	s.written++
	target := names[(slices.Index(names, l.ToName)+1+turn%(seats-1))%seats]
	text := fmt.Sprintf(replyText, l.ToName, l.To, l.ReplyTo, l.Subject, time.Now().Format(time.RFC1123Z), s.written, l.MessageID, target, l.Key)
	return []byte(strings.ReplaceAll(text, "\n", "\r\n"))
}

// votes has the first so many players vote in so many turns.
func (s *site) votes(players, turns int) (mails [][]byte) {
	for turn := range turns {
		for player := range players {
			mails = append(mails, s.vote(player, turn))
		}
	}
	return mails
}

// take enters mail without a server.
func (s *site) take(mails [][]byte) {
	for batch := range slices.Chunk(mails, 1000) {
		arrivals := make([]mailer.Arrival, len(batch))
		for i, raw := range batch {
			arrivals[i] = mailer.Arrival{Raw: raw, Arrived: time.Now()}
		}
		_, err := s.TakeMail(s.b.Context(), arrivals...)
		must(s.b, err)
	}
}

// checkApplied fails unless every vote that was written has been applied.
func (s *site) checkApplied() {
	s.b.Helper()
	mails, err := s.Moderator.View.Inbox(s.b.Context(), "", s.written+1)
	if must(s.b, err); len(mails) != s.written {
		s.b.Fatalf("%d of %d mails were taken", len(mails), s.written)
	}
	if i := slices.IndexFunc(mails, func(m store.Mail) bool { return m.Fate != store.Applied }); i >= 0 {
		s.b.Fatalf("mail %d was %s: %s", i+1, mails[i].Fate, mails[i].Reason)
	}
}

func (s *site) queued() int {
	health, err := s.Moderator.View.Health(s.b.Context())
	must(s.b, err)
	return health.Queued
}
