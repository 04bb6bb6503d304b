package moderator

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"umpire/internal/store"
	"umpire/internal/view"
	"umpire/templates"
)

func TestTheClockCommands(t *testing.T) {
	c := contraband(t, "reminders: []")
	c.take(c.reply("host", "Extend by 12h."), store.Applied)
	c.hears("Alice", "now ends Mon 11 Jan, 22:00 UTC")
	c.host("deadline Tuesday 9pm")
	c.endsAt("2027-01-12T21:00:00Z")
	c.refuses("host", "deadline 2027-01-01 10:00", "has passed")
	c.refuses("host", "extend a bit", "24h")

	c.host("pause")
	c.wait(10 * day)
	c.as("Alice", "smuggle 50")
	c.inPhase("Round 1: smuggling")
	c.host("resume")
	c.endsAt("2027-01-22T21:00:00Z")

	c.readAll()
	c.host("announce: No <b>deadline\non Sunday")
	c.hears("Bob", "No <b>deadline", "on Sunday")
	includes(t, c.lastPost(), "From the host")
}

func TestTell(t *testing.T) {
	c := contraband(t, "")
	c.take(c.reply("Alice", "tell Erin: I carry 50.\nHonest.\n\nsmuggle 100"), store.Applied)
	excludes(t, c.hears("Erin", "From Alice", "Honest.").Text, "smuggle 100")
	c.as("Alice", "tell host: back at nine")
	c.hears("host", "back at nine")
	for range 10 {
		c.as("Bob", "tell Erin: ping")
	}
	if prompt := len(c.unread("Erin")); prompt != 2 {
		t.Errorf("%d more mails came at once, want 2", prompt)
	}
	c.wait(15 * time.Minute)
	c.hears("Erin", "ping")
}

func TestAReplacementGetsTheSeatsHistoryAndANewKey(t *testing.T) {
	c := contraband(t, "")
	c.as("Alice", "smuggle 75 inform Bob\nround 2: smuggle 100\nforward from Bob to Erin")
	c.host("advance")
	stale := c.reply("Bob", "doubt 50")
	c.refuses("host", "replace Bob with Carol carol@example.net", "taken")
	c.refuses("host", "replace Bob", "waiting list")
	c.host("replace Bob with Ben Bow <ben@example.org>")
	letter := c.last("Ben Bow")
	includes(t, letter.Text, "take over the seat of Bob", "Alice is smuggling 75m")
	c.take(stale, store.Ignored)
	c.take(c.reply("Ben Bow", "doubt 75"), store.Applied)
	c.stands("Ben Bow", "doubt 75")
	c.stands("Alice", "round 2: smuggle 100", "forward from Ben Bow to Erin")
	includes(t, c.lastPost(), "Ben Bow takes over the seat of Bob")
}

func TestAReplacementGetsTheResultOfTheSameMessage(t *testing.T) {
	c := contraband(t, "")
	c.host("advance\nreplace Bob with Ben ben@example.org")
	includes(t, c.last("Ben").Text, "You sent no smuggling order")
}

func TestTheHostHearsOfTwoMissedPhases(t *testing.T) {
	c := contraband(t, "")
	c.as("Alice", "smuggle 50")
	c.host("advance")
	excludes(t, c.hears("host").Text, "has missed")
	c.host("advance")
	excludes(t, c.hears("host", "Bob has missed 2 phases").Text, "Alice has missed")
}

func TestARehearsalChangesNothingAndASubmissionActsOnce(t *testing.T) {
	c := contraband(t, "")
	if report := c.submit(Submission{As: "host", Text: "advance", Rehearsal: true}); len(report.Posts) != 1 || len(report.Letters) != 8 {
		t.Errorf("the rehearsal shows %d posts and %d letters", len(report.Posts), len(report.Letters))
	}
	c.inPhase("Round 1: smuggling")
	c.hearsNothing("Alice", "host")
	press := Submission{As: "host", Text: "extend 1h", Once: "button"}
	c.submit(press)
	if _, err := c.Submit(t.Context(), "g", press); !errors.Is(err, ErrDone) {
		t.Errorf("the second press: %v", err)
	}
	c.endsAt("2027-01-11T11:00:00Z")
}

func TestABlindHost(t *testing.T) {
	yaml := addressOnly + "games:\n" + gameYAML("g", "contraband", 8, true, "blind: true\ndeadlines: confirm")
	c := newClub(t, yaml)
	c.host("start")
	seen := templates.Text(c.submit(Submission{As: "Alice", Text: "smuggle 75 inform Erin\nsmuggle 100\nstatus"}).Text)
	seen += templates.Text(c.submit(Submission{As: "host", Text: "as Bob:\nsmuggle 100\nstatus"}).Text)
	c.wait(2 * day)
	c.host("advance")
	c.wait(day)
	c.host("advance")
	for _, letter := range c.letters("") {
		seen += letter.Player + letter.Text
	}
	excludes(t, seen, "Erin is on the other team", "Swiss account holds", "is smuggling", "has missed", "No orders yet")
	c.take(c.compose("erin.at.work@example.net", umpireAddress, "", "Subject: smuggle 100"), store.Ignored)
	inbox, err := c.View.Inbox(t.Context(), "", 10)
	excludes(t, fmt.Sprint(inbox, err), "smuggle", "erin")
	_, statusErr := c.View.Status(t.Context(), "g", true)
	_, historyErr := c.View.History(t.Context(), "g")
	_, outboxErr := c.View.Outbox(t.Context(), "g", "Alice")
	_, previewErr := c.Submit(t.Context(), "g", Submission{As: "host", Text: "adjust Bob swiss -999", Rehearsal: true})
	_, unsealErr := c.Submit(t.Context(), "g", Submission{As: "host", Text: "unseal", Rehearsal: true})
	for i, err := range []error{statusErr, historyErr, outboxErr, previewErr, unsealErr} {
		if !errors.Is(err, view.ErrSealed) {
			t.Errorf("look %d: %v", i, err)
		}
	}

	// Taking the line out of the config lifts the seal, but not in silence.
	c.Configure(c.parse(addressOnly + "games:\n" + gameYAML("g", "contraband", 8, true, "deadlines: confirm")))
	if _, err := c.View.Status(t.Context(), "g", true); !errors.Is(err, view.ErrSealed) {
		t.Errorf("a look after the edit: %v", err)
	}
	c.must(c.Sync(t.Context()))
	includes(t, c.lastPost(), "seal is broken")
	includes(t, c.last("host").Text, "Carol has missed 2 phases")
	includes(t, c.last("Alice").Text, "seal is broken")
}

func TestAHistoryTellsEachThingOnce(t *testing.T) {
	c := contraband(t, "")
	for _, command := range []string{"replace Bob with Ben ben@example.ogr", "address Ben ben@example.org", "replace Ben with Bo bo@example.org"} {
		c.markSent()
		c.host(command)
	}
	if times := strings.Count(c.last("Bo").Text, "welcome to"); times != 1 {
		t.Errorf("the opening mail is in the history %d times", times)
	}
	includes(t, string(c.host("remove Carol\nreplace Carol with Cy cy@example.org").Text), "so Cy is out too")
}

func TestABlindHostHasNoQuietWayRoundTheSeal(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("g", "mafia", 20, true, "blind: true"))
	if _, err := c.Submit(t.Context(), "g", Submission{As: "host", Text: "start\nadvance", Rehearsal: true}); !errors.Is(err, view.ErrSealed) {
		t.Errorf("a rehearsal of the first day, before the start: %v", err)
	}
	c.submit(Submission{As: "host", Text: "start", Rehearsal: true})
	c.host("start")
	c.refuses("host", "adjust Bob clones -50", "could tell you a secret")
	c.refuses("host", "address Bob "+hostAddress, "unseal")
	c.host("replace Alice with Dee " + hostAddress)
	c.refuses("host", "replace Bob with Ben dealer+2@example.org", "unseal")

	for !strings.Contains(c.lastPost(), "The seed of the dice was") {
		c.host("advance")
	}
	c.host("undo")
	includes(t, c.lastPost(), "Correction", "seal is broken")
}

func TestCourtesyIsNoPartOfACommand(t *testing.T) {
	c := contraband(t, "")
	for _, line := range [][2]string{
		{"Extend 12h, please.", "extend 12h"},
		{"deadline Tuesday 9pm please, thanks!", "deadline Tue 12 Jan, 21:00 UTC"},
		{"replace Bob with Bill please", "replace Bob with Bill"},
		{"replace Bill with Bea by PM, thank you", "replace Bill with Bea"},
		{"replace Bea with Bo bo@example.org, thanks", "replace Bea with Bo"},
		{"add Cy by PM please", "add Cy by PM"},
	} {
		if got := c.host(line[0]).Accepted[0]; got != line[1] {
			t.Errorf("%q was taken as %q", line[0], got)
		}
	}
	c.host("address Bo by PM\nadvance round 1 smuggling please\nundo please")
	c.refuses("host", "add @alice ali@example.net", "taken")
	c.refuses("host", "deadline 2028-01-12 21:00", "12 January 2028 is over six months away")
}

func TestAHostsMailThatIsTakenLateMeansWhatItMeantThen(t *testing.T) {
	c := newClub(t, withInbox+"games:\n"+gameYAML("g", "contraband", 8, true, "reminders: []"))
	c.host("start")
	sent := c.now.Add(47 * time.Hour)
	c.now = sent.Add(day)
	c.takeAt(sent, c.reply("host", "pause"))
	c.takeAt(sent.Add(2*time.Hour), c.reply("Bob", "smuggle 50"))
	c.stands("Bob", "smuggle 50")
	c.host("resume")
	c.endsAt("2027-01-12T10:00:00Z")

	c.takeAt(sent, c.reply("host", "deadline tomorrow 21:00"))
	c.endsAt("2027-01-12T21:00:00Z")

	c = newClub(t, withInbox+"games:\n"+gameYAML("g", "conquest", 3, true, conquestOptions))
	c.host("start")
	sent = c.now.Add(6 * time.Hour)
	c.now = sent.Add(day)
	c.takeAt(sent, c.reply("host", "advance through 15:00"))
	includes(t, c.last("host").Text, "played through Sat 9 Jan, 15:00")
}
