package moderator

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"umpire/internal/referee"
	"umpire/internal/store"
)

const forumAddress = "board@forum.example.com"

func pmMail(author, text string) string {
	rule := strings.Repeat("-", 42)
	return fmt.Sprintf("Dealer,\n\nYou have received a new private message on The Lounge from %s:\n\n%s\n%s\n%[2]s\n\nTo view, reply or forward this message, follow the link.", author, rule, text)
}

func forwarded(from string, at time.Time, text string) string {
	return fmt.Sprintf("---------- Forwarded message ---------\nFrom: Someone <%s>\nDate: %s\nSubject: New Private Message at The Lounge - move\nTo: <%s>\n\n%s",
		from, at.Format("Mon, Jan 2, 2006 at 3:04 PM"), hostAddress, text)
}

func (c *club) forward(text string, want store.Fate) {
	c.t.Helper()
	c.take(c.compose(hostAddress, c.last("host").ReplyTo, text, "Subject: Fwd: move"), want)
}

func TestAWholeGameByPM(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("g", "contraband", 8, false, ""))
	c.host("start")
	includes(t, c.last("host").Text, "PM to Alice", "PM to Heidi", "[b]Round 1: smuggling[/b]")
	for !c.status().Over {
		status, paste := c.status(), ""
		own := map[string]string{"Alice": "pass", "Erin": "pass"}
		idle := "pass"
		if round := c.field("round"); status.Phase == "smuggling" {
			idle, own["Alice"], own["Erin"] = "smuggle nothing", "smuggle nothing", "smuggle nothing"
			if round == "1" || round == "5" {
				own["Alice"] = "I'll smuggle 100M yen."
			}
		} else if round == "5" {
			own["Erin"] = "[b]Doubt 75[/b]"
		}
		c.wait(time.Hour)
		c.forward(forwarded(forumAddress, c.now, pmMail("alice", own["Alice"])), store.Applied)
		for _, name := range []string{"Bob", "Carol", "Dave", "Frank"} {
			paste += fmt.Sprintf("[quote=%s]%s[/quote]\n", name, idle)
		}
		c.host(paste)

		// The host gets to the rest only after the deadline.
		c.wait(status.Deadline.Sub(c.now) + 6*time.Hour)
		c.forward(forwarded(forumAddress, status.Deadline.Add(-time.Minute), pmMail("Erin", own["Erin"])), store.Applied)
		c.forward(forwarded(forumAddress, status.Deadline.Add(time.Minute), pmMail("Erin", "final")), store.Refused)
		c.take(c.reply("host", fmt.Sprintf("advance\n\nas Grace:\n%s\nas Heidi:\n%[1]s", idle)), store.Applied)
	}
	// Alice banked 200m and 37.5m of Erin's. North's vaults hold 1000m, and South's 1200m.
	payouts := map[string]int{"Alice": 237_500_000, "Erin": -87_500_000, "Frank": -50_000_000, "Grace": -50_000_000, "Heidi": -50_000_000}
	for _, name := range referee.ExampleNames(8) {
		if got := c.field("players", name, "payout") + " " + c.field("players", name, "missed"); got != fmt.Sprint(payouts[name], " 0") {
			t.Errorf("%s's payout and misses are %s, want %d and 0", name, got, payouts[name])
		}
	}

	waiting := c.letters("Alice")
	if len(waiting) != 1 || !strings.Contains(waiting[0].Text, "Your payout: 237.5m") || !strings.Contains(waiting[0].Text, "welcome") {
		t.Fatalf("Alice's %d messages are not one PM with all in it", len(waiting))
	}
	c.must(c.MarkPasted(t.Context(), "g", waiting[0].ID))
	if status := c.status(); status.PMsToPaste != 7 {
		t.Errorf("%d players still wait for a PM, want 7", status.PMsToPaste)
	}
}

func TestTheTimeOfWritingDecides(t *testing.T) {
	c := contraband(t, "")
	c.wait(3 * time.Hour)
	older := forwarded(forumAddress, c.now.Add(-time.Hour), pmMail("Alice", "smuggle 50\ntreason\nfinal"))
	c.take(c.reply("Alice", "smuggle 100"), store.Applied)
	c.readAll()
	c.forward(older, store.Applied)
	c.stands("Alice", "treason", "smuggle 100")
	c.hears("Alice", "The host entered", "written before")
	c.hears("host", "From Alice", "Accepted: “treason”")

	c.as("Alice", "cancel treason")
	c.forward("Again, to be safe.\n\n"+older, store.Ignored)
	c.hears("host", "counts once")
	c.forward(forwarded(forumAddress, c.now.Add(-time.Minute), pmMail("Alice", "treason")), store.Refused)
	c.stands("Alice", "smuggle 100")
}

func TestWhatCannotBeAttributedGoesBackToTheHost(t *testing.T) {
	c := contraband(t, "")
	c.forward("advance\n\n"+forwarded(forumAddress, c.now, pmMail("Alicia", "smuggle 50")), store.Refused)
	c.hears("host", "Alicia is not a player", "is it Alice?", "smuggle 50", "Not all that came with this")
	c.forward("advance\n\n"+forwarded("bob@example.org", c.now, "treason")+"\n\n"+forwarded("carol@example.org", c.now, "treason"), store.Applied)
	c.hears("host", "another message below or inside it", "Not all that came with this")
	c.inPhase("Round 1: smuggling")
	c.forward(forwarded("bob@example.org", c.now, pmMail("Alice", "smuggle 50")), store.Refused)
	c.hears("host", "came from the address of Bob")
	c.forward(strings.Replace(forwarded("eve@example.net", c.now, "smuggle 50"), "Someone", "Alice", 1), store.Refused)
	c.refuses("host", "remove Erin\nsmuggle 50\nadvance", "may not be yours")
	c.inPhase("Round 1: smuggling")
	c.stands("Alice")
	c.hearsNothing("Alice", "Erin")
}

func TestAForumsOwnMail(t *testing.T) {
	c := contraband(t, "forum_sender: "+forumAddress)
	notification := func(author string, header ...string) []byte {
		header = append(header, "Auto-Submitted: auto-generated", "Subject: New Private Message at The Lounge - move")
		return c.compose(forumAddress, hostAddress, pmMail(author, "smuggle 50"), header...)
	}
	c.take(notification("Alice", "Delivered-To: "+c.last("host").ReplyTo), store.Applied)
	c.take(c.signer("forum.example.com")(notification("Bob")), store.Applied)
	c.readAll()
	c.take(notification("Carol"), store.Held)
	c.stands("Carol")
	c.take(c.reply("host", "release "+codeIn(t, c.hears("host").Text, "release")), store.Applied)
	for _, name := range []string{"Alice", "Bob", "Carol"} {
		c.stands(name, "smuggle 50")
	}
}

func TestAPostIsNotMailedTogetherWithPMs(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("g", "mafia", 5, false, "options: {"+classicFive+"}"))
	c.host("start")
	letters := c.letters("host")
	post, pms := letters[len(letters)-2], letters[len(letters)-1]
	includes(t, post.Text, "Paste this into the thread")
	excludes(t, post.Text, "Your role")
	includes(t, pms.Text, "PM to Erin", "Your role")
	excludes(t, pms.Text, "Paste this into the thread")
}

func TestACommandBelowAPasteIsRefused(t *testing.T) {
	c := contraband(t, "")
	ends := c.status().Deadline
	report := c.submit(Submission{As: "host", Text: "[quote=Alice]smuggle 50[/quote]\nextend 12h"})
	if c.stands("Alice", "smuggle 50"); len(report.Refused) != 1 || report.Refused[0].Line != "extend 12h" || !c.status().Deadline.Equal(*ends) {
		t.Errorf("refused %+v, and the deadline is %v", report.Refused, c.status().Deadline)
	}
}
