package moderator

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"umpire/internal/connector"
	"umpire/internal/referee"
	"umpire/internal/schedule"
	"umpire/internal/store"
)

func (c *club) endsAt(want string) {
	c.t.Helper()
	if got := c.status().Deadline.Format(time.RFC3339); got != want {
		c.t.Errorf("%s ends at %s, want %s", c.status().PhaseTitle, got, want)
	}
}

func TestAGameStartsAtItsTime(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("g", "contraband", 8, true, "start: 2027-01-09 20:00\ntimezone: America/New_York"))
	c.must(c.Sync(t.Context()))
	c.wait(15*time.Hour - time.Second)
	c.hears("host", "about to begin")
	c.hearsNothing("Alice")
	c.refuses("Alice", "smuggle 50", "not started")
	c.as("Alice", "salt purple monkey")
	c.wait(time.Second)
	c.endsAt("2027-01-12T01:00:00Z")
	includes(t, c.lastPost(), "purple monkey")
	// The SHA-256 of "tests" is out before the salt is in.
	includes(t, c.posts()[0].Parts[0], "59830ebc3a4184110566bf1a290d08473dfdcbd492ce498b14cd1a5e2fa2e441")
}

func TestFixedHoursHoldAcrossDaylightSaving(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("g", "contraband", 8, true, "timezone: America/New_York\ndeadline_at: \"21:00\""))
	c.now = time.Date(2027, time.March, 12, 3, 30, 0, 0, time.UTC) // 22:30 on the 11th
	c.host("start")
	c.endsAt("2027-03-14T02:00:00Z")
	c.wait(c.status().Deadline.Sub(c.now) + 5*time.Minute)
	c.endsAt("2027-03-15T01:00:00Z")
	c.as("Alice", "timezone europe/oslo")
	includes(t, c.last("Alice").Text, "Mon 15 Mar, 02:00 CET")
	c.as("Alice", "timezone GMT+3")
	includes(t, c.last("Alice").Text, "Mon 15 Mar, 04:00")
}

func TestAfterALongSleepOnePhaseResolves(t *testing.T) {
	c := contraband(t, "")
	c.wait(9 * day)
	c.inPhase("Round 1: inspection")
	c.endsAt("2027-01-19T10:00:00Z")
	c.hears("Alice", "You sent no smuggling order")
}

const withInbox = "mail: {address: umpire@example.org, imap: {host: 127.0.0.1, port: 1, security: none, password_env: UNUSED}}\n"

func TestArrivalDecidesWhatIsOnTime(t *testing.T) {
	c := newClub(t, withInbox+"games:\n"+gameYAML("g", "republic", 7, true, ""))
	c.host("start")
	deadline := c.now.Add(day)
	c.now = deadline.Add(5 * time.Hour)
	c.takeAt(deadline, c.reply("Alice", "bid 0"))
	c.takeAt(deadline.Add(time.Second), c.compose("bob@example.org", c.last("Bob").ReplyTo, "bid 0", "Date: Sat, 9 Jan 2027 11:00:00 +0000"))
	c.stands("Alice", "bid 0")
	c.stands("Bob")
	includes(t, c.last("Bob").Text, "too late")

	c.must(c.Tick(t.Context(), schedule.Through{connector.ByMail: deadline.Add(-time.Second)}))
	if c.status().Phase != "bidding" {
		t.Error("the phase ended before the inbox was drained up to its deadline")
	}
}

func TestALateOrderNeverSlidesIntoTheNextPhase(t *testing.T) {
	c := started(t, "republic", 7, "")
	c.host("advance")
	c.host("advance")
	lateReply := c.reply("Bob", "limit break 1")
	c.now = c.now.Add(day + time.Minute)
	c.refuses("Alice", "limit break 1", "too late")
	c.now = c.now.Add(time.Minute)
	c.take(lateReply, store.Refused)
	c.as("Alice", "limit break 2")
	c.take(c.reply("Bob", "limit break 2"), store.Applied)
	if round := c.field("round"); round != "2" {
		t.Errorf("it is round %s", round)
	}
	c.now = c.now.Add(day)
	c.refuses("host", "as Carol:\nlimit break 1", "too late")
}

func TestReminders(t *testing.T) {
	c := contraband(t, "")
	c.as("Alice", "smuggle 50")
	c.as("Carol", "treason")
	c.readAll()
	c.wait(36*time.Hour - time.Second)
	c.hearsNothing("Bob")
	c.wait(time.Second)
	c.hears("Bob", "ends in 12 hours", "What you can send")
	c.hears("Carol", "ends in 12 hours")
	c.wait(11 * time.Hour)
	c.hears("Bob", "ends in 1 hour")
	c.hearsNothing("Alice")

	c.wait(time.Hour)
	c.readAll()
	c.wait(23*time.Hour + 30*time.Minute)
	c.hears("Bob", "ends in 30 minutes")
	c.wait(time.Minute)
	c.hearsNothing("Bob")
}

func TestAllFinalEndsAPhase(t *testing.T) {
	c := contraband(t, "")
	names := referee.ExampleNames(8)
	for _, name := range names[:7] {
		c.as(name, "final\nsmuggle nothing")
	}
	c.as("Alice", "smuggle 50")
	includes(t, c.last("Alice").Text, "lifts your final")
	c.as("Heidi", "final")
	c.inPhase("Round 1: smuggling")
	c.take(c.reply("Alice", "final"), store.Applied)
	c.inPhase("Round 1: inspection")
}

func TestConfirmWaitsForTheHost(t *testing.T) {
	c := contraband(t, "deadlines: confirm\nreminders: []")
	c.as("Alice", "smuggle 50")
	c.wait(2*day + time.Hour)
	prompt := c.hears("host", "No orders yet from: Bob, Carol", "advance")
	c.wait(day)
	c.hearsNothing("host")
	c.take(c.reply("Bob", "smuggle 100"), store.Refused)
	c.host("as Carol at 2027-01-11 09:59:\nsmuggle 100\nas Dave:\nsmuggle 50")
	c.refuses("host", "as Erin at 2027-01-11 10:01:\nsmuggle 100", "too late")
	c.refuses("host", "as Alice at 2027-01-09 09:00:\nsmuggle 100", "before the game opened")
	includes(t, string(c.host("status").Text), "No orders yet from Bob")
	c.stands("Carol", "smuggle 100")
	c.stands("Dave", "smuggle 50")

	for _, fate := range []store.Fate{store.Applied, store.Refused} {
		c.take(c.compose(hostAddress, prompt.ReplyTo, "advance", "In-Reply-To: <"+prompt.MessageID+">"), fate)
		c.inPhase("Round 1: inspection")
	}
	c.refuses("host", "advance round 2", "nothing was done")
	c.host("advance round 1 inspection")
}

func TestAChangedConfig(t *testing.T) {
	c := contraband(t, "")
	c.reconfigure(addressOnly + "games:\n" + gameYAML("g", "contraband", 8, true, "title: Renamed\noptions: {inspection_time: 1h}"))
	c.hears("host", "changed in its options")
	c.host("advance")
	c.endsAt("2027-01-10T10:00:00Z")
	if status := c.status(); status.Title != "Renamed" || len(status.Warnings) != 1 {
		t.Errorf("the title is %s, and the warnings are %q", status.Title, status.Warnings)
	}

	c.reconfigure(addressOnly + "games:\n" + gameYAML("other", "contraband", 8, true, ""))
	c.wait(3 * day)
	c.reconfigure(addressOnly + "games:\n" + gameYAML("g", "contraband", 8, true, ""))
	c.inPhase("Round 1: inspection")
	c.wait(0)
	c.inPhase("Round 2: smuggling")
}

func TestABrokenOverrideBlocksNoDeadline(t *testing.T) {
	folder := t.TempDir()
	if err := os.Mkdir(filepath.Join(folder, "contraband"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"phase.md": "Customs opens for round {{.Round}}.", "missed.md": "{{if}", "results.md": "{{index .Attempts 99}}"} {
		if err := os.WriteFile(filepath.Join(folder, "contraband", name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c := contraband(t, "templates: '"+folder+"'")
	c.wait(2 * day)
	c.wait(day)
	includes(t, c.last("Alice").Text, "Customs opens for round 2.", "You sent no inspection order", "Round 1: results")
}

func TestMailForAGameThatLeftTheConfigCountsWhenItIsBack(t *testing.T) {
	c := newClub(t, withInbox+"games:\n"+gameYAML("g", "contraband", 8, true, ""))
	c.host("start")
	order, late := c.reply("Alice", "smuggle 100"), c.reply("Bob", "smuggle 100")
	c.reconfigure(withInbox + "games:\n" + gameYAML("gg", "contraband", 8, true, ""))
	health, err := c.View.Health(t.Context())
	c.must(err)
	includes(t, fmt.Sprint(health.Alerts), "The game g is not over")
	c.take(order, store.Held)
	c.take(order, store.Held)
	c.wait(3 * day)
	c.take(late, store.Held)

	for range 2 {
		c.reconfigure(withInbox + "games:\n" + gameYAML("g", "contraband", 8, true, ""))
	}
	c.stands("Alice", "smuggle 100")
	c.stands("Bob")
	if taken, err := c.View.Inbox(t.Context(), "", 9); err != nil || len(taken) != 2 || taken[0].Fate != store.Applied || taken[1].Fate != store.Refused {
		t.Errorf("the inbox has %+v (%v)", taken, err)
	}
}

func TestAShortPhaseIsGivenAgainIfItsNoticeLeftAfterIt(t *testing.T) {
	const withOutbox = "mail: {address: umpire@example.org, smtp: {host: 127.0.0.1, port: 1, security: none}}\n"
	c := newClub(t, withOutbox+"games:\n"+gameYAML("g", "contraband", 8, true, "options: {early_smuggling_time: 5m}"))
	c.host("start")
	c.wait(6 * time.Minute)
	c.must(c.store.Update(t.Context(), func(tx *store.Tx) error {
		for _, letter := range tx.Letters("g", 0) {
			letter.State, letter.Sent = store.Sent, c.now
			tx.UpdateLetter(letter)
		}
		return nil
	}))
	c.wait(time.Minute)
	c.inPhase("Round 1: smuggling")
	c.endsAt("2027-01-09T10:11:00Z")
}
