package moderator

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"umpire/internal/config"
	"umpire/internal/connector"
	"umpire/internal/connector/mail"
	"umpire/internal/games"
	"umpire/internal/gametest"
	"umpire/internal/mailaddr"
	"umpire/internal/referee"
	"umpire/internal/roster"
	"umpire/internal/schedule"
	"umpire/internal/store"
	"umpire/internal/view"
	"umpire/mailer"
)

const (
	umpireAddress = "umpire@example.org"
	hostAddress   = "dealer@example.org"
	addressOnly   = "mail: {address: " + umpireAddress + "}\n"
	day           = 24 * time.Hour
)

var includes, excludes = gametest.Includes, gametest.Excludes

// gameYAML is a game of example players, who all have addresses if byMail is set.
func gameYAML(id, rules string, players int, byMail bool, extra string) string {
	text := fmt.Sprintf("  - id: %s\n    rules: %s\n    hosts: [%s]\n    forum: phpbb\n    seed: tests\n", id, rules, hostAddress)
	for line := range strings.Lines(extra) {
		text += "    " + strings.TrimSpace(line) + "\n"
	}
	text += "    players:\n"
	for _, name := range referee.ExampleNames(players) {
		if text += "      - name: " + name + "\n"; byMail {
			text += "        email: " + addressOf(name) + "\n"
		}
	}
	return text
}

func addressOf(name string) string {
	if name == "host" {
		return hostAddress
	}
	return strings.ToLower(name) + "@example.org"
}

// A club is a moderator with a clock, and a note of who has read what.
type club struct {
	*Moderator
	t    testing.TB
	now  time.Time
	game string
	read map[string]int64
	sent int
	// verifier checks the signatures of the mail that it takes.
	verifier mailer.Verifier
}

func newClub(t testing.TB, yaml string) *club {
	t.Helper()
	s, err := store.InMemory(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	c := &club{t: t, now: gametest.Epoch, read: map[string]int64{}}
	c.Moderator = New(c.parse(yaml), s, Options{Rules: games.All(), Now: func() time.Time { return c.now },
		Reread: func(ctx context.Context, raw []byte, arrived time.Time) connector.Message {
			return c.reader().Read(ctx, mailer.Arrival{Raw: raw, Arrived: arrived})[0]
		},
	})
	c.game = c.Config().Games[0].ID
	return c
}

// started opens a game called g in which everyone has an address, and has read the opening mail.
func started(t *testing.T, rules string, players int, extra string) *club {
	t.Helper()
	c := newClub(t, addressOnly+"games:\n"+gameYAML("g", rules, players, true, extra))
	c.host("start")
	c.readAll()
	return c
}

func contraband(t *testing.T, extra string) *club {
	t.Helper()
	return started(t, "contraband", 8, extra)
}

func (c *club) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *club) parse(yaml string) *config.Config {
	c.t.Helper()
	cfg, err := config.Parse(filepath.Join(c.t.TempDir(), "games.yaml"), []byte(yaml), games.All())
	c.must(err)
	return cfg
}

func (c *club) reconfigure(yaml string) {
	c.t.Helper()
	c.Configure(c.parse(yaml))
	c.must(c.Sync(c.t.Context()))
}

// wait lets time pass as on a laptop that slept: nothing happens until its end.
func (c *club) wait(d time.Duration) {
	c.t.Helper()
	c.now = c.now.Add(d)
	c.must(c.Tick(c.t.Context(), schedule.Through{connector.ByMail: c.now}))
}

func (c *club) submit(sub Submission) Report {
	c.t.Helper()
	report, err := c.Submit(c.t.Context(), c.game, sub)
	c.must(err)
	return report
}

// as enters text, none of which may be refused.
func (c *club) as(name, text string) Report {
	c.t.Helper()
	report := c.submit(Submission{As: name, Text: text})
	if len(report.Refused) > 0 || len(report.Accepted) == 0 {
		c.t.Fatalf("%s's %q: %+v", name, text, report.Receipt)
	}
	return report
}

func (c *club) host(text string) Report { c.t.Helper(); return c.as("host", text) }

func (c *club) refuses(name, text, why string) {
	c.t.Helper()
	includes(c.t, fmt.Sprint(c.submit(Submission{As: name, Text: text}).Refused), why)
}

func (c *club) status() view.Status {
	c.t.Helper()
	status, err := c.View.Status(c.t.Context(), c.game, true)
	c.must(err)
	return status
}

func (c *club) inPhase(title string) {
	c.t.Helper()
	status, err := c.View.Status(c.t.Context(), c.game, false)
	if c.must(err); status.PhaseTitle != title {
		c.t.Fatalf("the game is in %s, want %s", status.PhaseTitle, title)
	}
}

func (c *club) stands(name string, want ...string) {
	c.t.Helper()
	if got := c.status().Orders[name]; !slices.Equal(got, want) {
		c.t.Errorf("%s's orders are %q, want %q", name, got, want)
	}
}

// field returns a value of the state, by its path.
func (c *club) field(path ...string) string {
	c.t.Helper()
	value := c.status().State
	for _, key := range path {
		var object map[string]json.RawMessage
		c.must(json.Unmarshal(value, &object))
		value = object[key]
	}
	return string(value)
}

func (c *club) letters(name string) []view.Letter {
	c.t.Helper()
	letters, err := c.View.Outbox(c.t.Context(), c.game, name)
	c.must(err)
	return letters
}

func (c *club) last(name string) view.Letter {
	c.t.Helper()
	letters := c.letters(name)
	return letters[len(letters)-1]
}

func (c *club) readAll() {
	for _, letter := range c.letters("") {
		c.read[c.game+letter.Player] = letter.ID
	}
}

func (c *club) unread(name string) []view.Letter {
	c.t.Helper()
	letters := slices.DeleteFunc(c.letters(name), func(l view.Letter) bool { return l.ID <= c.read[c.game+name] })
	for _, letter := range letters {
		c.read[c.game+name] = letter.ID
	}
	return letters
}

// hears checks that a person has exactly one new letter, with all the phrases in it.
func (c *club) hears(name string, phrases ...string) view.Letter {
	c.t.Helper()
	letters := c.unread(name)
	if len(letters) != 1 {
		c.t.Fatalf("%s has %d new letters, want one: %+v", name, len(letters), letters)
	}
	includes(c.t, letters[0].Text, phrases...)
	return letters[0]
}

func (c *club) hearsNothing(names ...string) {
	c.t.Helper()
	for _, name := range names {
		for _, letter := range c.unread(name) {
			c.t.Errorf("%s was sent:\n%s", name, letter.Text)
		}
	}
}

func (c *club) posts() []view.Post {
	c.t.Helper()
	posts, err := c.View.Posts(c.t.Context(), c.game, "text")
	c.must(err)
	return posts
}

func (c *club) lastPost() string {
	c.t.Helper()
	posts := c.posts()
	return strings.Join(posts[len(posts)-1].Parts, "")
}

// compose writes a mail with a new Message-ID. Further header lines may be given.
func (c *club) compose(from, to, body string, header ...string) []byte {
	c.sent++
	if !slices.ContainsFunc(header, func(line string) bool { return strings.HasPrefix(line, "Subject:") }) {
		header = append(header, "Subject: Re: the game")
	}
	header = append(header, "From: "+from, "To: "+to, fmt.Sprintf("Message-ID: <%d@mail.example.org>", c.sent), "Content-Type: text/plain; charset=utf-8")
	return []byte(strings.ReplaceAll(strings.Join(header, "\n")+"\n\n"+body+"\n", "\n", "\r\n"))
}

func (c *club) reader() mail.Reader {
	reader := mail.Reader{Address: umpireAddress, Verifier: c.verifier, NeedsProof: c.NeedsProof}
	if account := c.Config().Mail; account != nil {
		reader.Verifier.TrustedServer = account.TrustedServer
	}
	return reader
}

func (c *club) takeMail(arrivals []mailer.Arrival) ([]store.Mail, error) {
	return c.Take(c.t.Context(), c.reader().Read(c.t.Context(), arrivals...), nil)
}

func (c *club) takeAt(arrived time.Time, raw []byte) store.Mail {
	c.t.Helper()
	taken, err := c.takeMail([]mailer.Arrival{{Raw: raw, Arrived: arrived}})
	c.must(err)
	return taken[0]
}

func (c *club) take(raw []byte, want store.Fate) {
	c.t.Helper()
	if mail := c.takeAt(c.now, raw); mail.Fate != want {
		c.t.Errorf("the mail was %s (%s), want %s:\n%s", mail.Fate, mail.Reason, want, raw)
	}
}

// reply writes a person's answer to their latest mail.
func (c *club) reply(name, body string) []byte {
	last := c.last(name)
	return c.compose(last.To, last.ReplyTo, body, "In-Reply-To: <"+last.MessageID+">")
}

func codeIn(t *testing.T, text, verb string) string {
	t.Helper()
	_, rest, ok := strings.Cut(text, "“"+verb+" ")
	if !ok {
		t.Fatalf("no code to %s in:\n%s", verb, text)
	}
	return rest[:roster.CodeLength]
}

// addressWithKey returns where a player's replies go, even in a blind game.
func (c *club) addressWithKey(name string) string {
	p, _ := roster.Table(c.load().Roster.Players()).Called(name)
	return mailaddr.WithTag(umpireAddress, p.Key)
}
