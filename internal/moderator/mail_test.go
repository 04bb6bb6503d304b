package moderator

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"umpire/engine"
	"umpire/internal/games"
	"umpire/internal/store"
	"umpire/internal/view"
	"umpire/mailer"
)

func TestRobotsAreNeitherOrdersNorAnswered(t *testing.T) {
	c := contraband(t, "")
	to := c.last("Alice").ReplyTo
	for _, header := range []string{"Auto-Submitted: auto-replied", "Auto-Submitted: auto-generated", "List-Id: <friends.example.org>\nPrecedence: list"} {
		c.take(c.compose(alice, to, "smuggle 100", header), store.Ignored)
	}
	c.take(c.compose(umpireAddress, to, "smuggle 100"), store.Ignored)
	c.stands("Alice")
	c.hearsNothing("Alice", "host")
}

func bounceOf(letter view.Letter) []byte {
	return fmt.Appendf(nil, `Return-Path: <>
From: MAILER-DAEMON@example.org
To: umpire@example.org
Subject: Undelivered Mail Returned to Sender
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

It could not be delivered.
--b
Content-Type: message/delivery-status

Reporting-MTA: dns; example.org

Final-Recipient: rfc822; %s
Action: failed
Status: 5.1.1
--b
Content-Type: text/rfc822-headers

Message-ID: <%s>
--b--
`, letter.To, letter.MessageID)
}

func TestABounceTellsTheHostAndCannotLoop(t *testing.T) {
	c := contraband(t, "")
	c.take(bounceOf(c.last("Alice")), store.Ignored)
	alert := c.hears("host", "Mail to Alice at alice@example.org did not arrive", "5.1.1")
	c.take(bounceOf(alert), store.Ignored)
	c.hearsNothing("Alice", "host")

	c.host("address Alice alice@example.net")
	if letter := c.hears("Alice", "welcome to Contraband", "Where you stand"); letter.To != "alice@example.net" {
		t.Errorf("her history went to %s", letter.To)
	}
}

func TestALoopGetsOnlySoManyAnswers(t *testing.T) {
	c := contraband(t, "")
	for range 100 {
		c.takeAt(c.now, c.reply("Alice", "smuggle 50"))
	}
	c.take(c.reply("Alice", "smuggle 100"), store.Applied)
	c.take(c.reply("Bob", "smuggle 50"), store.Applied)
	if answers := len(c.unread("Alice")); answers != 30 {
		t.Errorf("Alice got %d answers, want 30", answers)
	}
	c.hears("Bob", "smuggle 50")
	c.wait(time.Hour)
	c.hears("Alice", "standing orders: “smuggle 100”")

	for range 100 {
		c.takeAt(c.now, c.compose("carol@example.org", umpireAddress, "smuggle 50"))
	}
	if answers := len(c.unread("Carol")); answers != 5 {
		t.Errorf("forged mail got Carol %d requests, want 5", answers)
	}
}

func TestALoopWithAnUnmarkedRobotEnds(t *testing.T) {
	for _, pause := range []time.Duration{0, 5 * time.Minute} {
		c := contraband(t, "reminders: []")
		answers := 0
		for ; answers < 100; answers++ {
			c.take(c.reply("Alice", "Thank you for your mail."), store.Ignored)
			if c.wait(pause); len(c.unread("Alice")) == 0 {
				break
			}
		}
		if answers != 20 {
			t.Errorf("the robot got %d answers, want 20", answers)
		}
		c.wait(2 * time.Hour)
		c.hearsNothing("Alice")
		c.take(c.reply("Alice", "smuggle 100"), store.Applied)
		c.hears("Alice", "smuggle 100")
	}
}

func TestAFloodOfBouncesCostsFewMails(t *testing.T) {
	c := contraband(t, "")
	for i := range 50 {
		c.take(fmt.Appendf(nil, "Message-ID: <%d@example.org>\n%s", i, bounceOf(c.last("Alice"))), store.Ignored)
	}
	if told := len(c.unread("host")); told != 5 {
		t.Errorf("the host got %d mails, want 5", told)
	}
}

func TestUnreadableMailIsSetAsideAndTheNextTaken(t *testing.T) {
	c := contraband(t, "")
	taken, err := c.takeMail([]mailer.Arrival{
		{Raw: []byte("\x00\x01 no header at all"), Arrived: c.now},
		{Raw: c.reply("Bob", ""), Arrived: c.now, TooLarge: true},
		{Raw: c.reply("Carol", strings.Repeat("smuggle 50\n", 501)), Arrived: c.now},
		{Raw: c.reply("Alice", "smuggle 100"), Arrived: c.now},
	})
	c.must(err)
	for i, want := range []store.Fate{store.Held, store.Held, store.Refused, store.Applied} {
		if taken[i].Fate != want {
			t.Errorf("mail %d was %s, want %s", i, taken[i].Fate, want)
		}
	}
	c.hears("Bob", "too large", "25 MB")
	c.hears("Carol", "more than 500 lines")
	if told := c.unread("host"); len(told) != 3 {
		t.Errorf("the host got %d letters, want one for each mail that was not read", len(told))
	}
}

// faulty is a game that panics on the order "treason", or else at its deadline.
type faulty struct {
	engine.Game
	atDeadline bool
}

func (f *faulty) MarshalJSON() ([]byte, error)    { return json.Marshal(f.Game) }
func (f *faulty) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, f.Game) }

func (f *faulty) Apply(t *engine.Table, m engine.Move) {
	if m.Verb == "treason" {
		panic("planted")
	}
	f.Game.Apply(t, m)
}

func (f *faulty) Wake(t *engine.Table, timer string) {
	if f.Game.Wake(t, timer); f.atDeadline {
		panic("planted")
	}
}

// wrap has the club's stored games of one rule set load inside a wrapper.
func (c *club) wrap(name string, wrapper func(engine.Game) engine.Game) {
	c.options.Rules = games.All()
	rules := &c.options.Rules[slices.IndexFunc(c.options.Rules, func(r engine.Rules) bool { return r.Name == name })]
	load := rules.Load
	rules.Load = func(settings engine.Settings) (engine.Game, error) {
		game, err := load(settings)
		return wrapper(game), err
	}
	c.Configure(c.Config())
	c.Rest()
}

func TestAMailThatBreaksAGameStopsNothingElse(t *testing.T) {
	c := contraband(t, "")
	c.wrap("contraband", func(game engine.Game) engine.Game { return &faulty{Game: game} })
	marked := false
	_, err := c.Take(t.Context(), c.reader().Read(t.Context(),
		mailer.Arrival{Raw: c.reply("Bob", "smuggle 50"), Arrived: c.now},
		mailer.Arrival{Raw: c.reply("Alice", "smuggle 100\ntreason"), Arrived: c.now},
		mailer.Arrival{Raw: c.reply("Carol", "smuggle 100"), Arrived: c.now},
	), func(*store.Tx) { marked = true })
	if err != nil || !marked {
		t.Fatalf("the batch was not finished: %v", err)
	}
	c.stands("Alice")
	c.hears("Alice", "nothing in it counts")
	c.hears("Bob", "smuggle 50")
	c.hears("Carol", "smuggle 100")
	c.hears("host", "set aside")
}

func TestAGameThatFailsStopsNoOther(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("lg", "contraband", 8, true, "reminders: []")+gameYAML("para", "mafia", 20, true, ""))
	for _, c.game = range []string{"para", "lg"} {
		c.host("start")
	}
	c.readAll()
	c.wrap("contraband", func(game engine.Game) engine.Game { return &faulty{game, true} })
	c.wait(2 * day)
	c.wait(time.Hour)
	c.inPhase("Round 1: smuggling")
	c.hears("host", "cannot go on")
	c.hearsNothing("Alice")
	c.wrap("contraband", func(game engine.Game) engine.Game { return game })
	c.wait(time.Hour)
	c.inPhase("Round 1: inspection")
	c.game = "para"
	c.inPhase("Night 1")
}
