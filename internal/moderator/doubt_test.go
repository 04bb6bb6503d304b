package moderator

import (
	"fmt"
	"testing"
	"time"

	"umpire/internal/store"
)

const hedged = "hmm, probably 100 this time"

func (c *club) proposes(name string, want ...string) {
	c.t.Helper()
	if got := c.status().Proposed[name]; fmt.Sprint(got) != fmt.Sprint(want) {
		c.t.Errorf("%s is asked about %q, want %q", name, got, want)
	}
}

func TestAProposalCountsOnlyAfterAYes(t *testing.T) {
	c := contraband(t, "")
	c.take(c.reply("Alice", hedged), store.Applied)
	c.hears("Alice", "smuggle 100", "yes")
	c.stands("Alice")
	c.hearsNothing("Bob", "Erin")
	c.Rest()
	c.host("pause")
	c.host("resume")
	c.wait(time.Hour)
	c.take(c.reply("Alice", "yes please"), store.Applied)
	c.stands("Alice", "smuggle 100")
	c.proposes("Alice")
}

func TestTheReminderLeadsWithAProposalWhichLapsesWithItsPhase(t *testing.T) {
	c := contraband(t, "")
	c.take(c.reply("Alice", "smuggle 50"), store.Applied)
	c.take(c.reply("Alice", hedged), store.Applied)
	c.readAll()
	c.wait(c.status().Deadline.Sub(c.now) - time.Minute)
	includes(t, c.hears("Alice").Text[:400], "smuggle 100")
	c.wait(time.Hour)
	c.proposes("Alice")
	c.host("undo")
	c.stands("Alice", "smuggle 50")
	c.host("as Alice: yes")
	c.stands("Alice", "smuggle 100")
}

func TestAReplacementIsNotAskedWhatSomeoneElseMeant(t *testing.T) {
	c := contraband(t, "")
	c.take(c.reply("Alice", hedged), store.Applied)
	c.host("replace Alice with Ann ann@example.org")
	c.wait(time.Minute)
	c.take(c.reply("Ann", "yes"), store.Ignored)
	c.proposes("Ann")
	c.stands("Ann")
}

func TestAHostSettlesAProposalWhileCheckingAPaste(t *testing.T) {
	c := contraband(t, "deadlines: confirm")
	paste := Submission{As: "host", Text: "as Alice:\n" + hedged, Rehearsal: true}
	if report := c.submit(paste); fmt.Sprint(report.Proposed) != "[as Alice: smuggle 100]" {
		t.Fatalf("the rehearsal: %+v", report.Receipt)
	}
	paste.Rehearsal, paste.Meant = false, []string{"Alice: smuggle 100"}
	c.submit(paste)
	c.stands("Alice", "smuggle 100")
	c.proposes("Alice")
}

func TestWhatCannotBeReadIsQuotedToTheHost(t *testing.T) {
	c := contraband(t, "")
	c.take(c.reply("Alice", "the usual for me"), store.Ignored)
	c.hears("Alice", "The host is shown your message")
	c.hears("host", "the usual for me", "as Alice at")
	c.take(c.reply("Bob", "smuggle 50\nCan the other team see my vault?"), store.Applied)
	c.hears("host", "see my vault")
	c.take(c.reply("Bob", "nice weather today"), store.Ignored)
	c.wait(time.Hour)
	c.hearsNothing("host")
	c.submit(Submission{As: "host", Text: "[quote=Carol]the same as Alice[/quote]"})
	includes(t, fmt.Sprint(c.status().Unread), "the usual", "my vault", "the same as Alice")

	c.host("as Alice: smuggle 100")
	c.host("tell Bob: no")
	excludes(t, fmt.Sprint(c.status().Unread), "the usual", "my vault")
}

func TestABlindHostSeesNoProposalAndNoUnreadMessage(t *testing.T) {
	c := contraband(t, "blind: true\ndeadlines: confirm")
	c.take(c.compose(alice, c.addressWithKey("Alice"), hedged), store.Applied)
	c.take(c.compose(addressOf("Bob"), c.addressWithKey("Bob"), "the usual for me"), store.Applied)
	report := c.submit(Submission{As: "Carol", Text: hedged})
	c.wait(3 * day)
	excludes(t, fmt.Sprint(report.Receipt, report.Text, c.unread("host"), c.inbox()), "smuggle 100", "the usual", "asked")
}

func TestAnAliasLetsTheWaitingPostsCount(t *testing.T) {
	c := started(t, "mafia", 5, "options: {"+classicFive+"}")
	c.wait(time.Hour)
	c.submit(Submission{As: "host", Text: "as Alice in the thread at 2027-01-09 10:30:\n[b]Vote: Sparkles[/b]"})
	c.stands("Alice")
	c.refuses("host", "alias Bob as Carol", "taken")
	c.host("alias Bob as Sparkles")
	c.stands("Alice", "vote Bob")
	c.host("advance")
	c.host("undo")
	c.host("as Carol: vote sparkles")
	c.stands("Carol", "vote Bob")
}

func TestAnAnnouncementOfSeveralParagraphs(t *testing.T) {
	c := contraband(t, "")
	c.readAll()
	cut := c.submit(Submission{As: "host", Text: "announce: We pause on Monday.\n\nEnjoy the holiday."})
	includes(t, fmt.Sprint(cut.Receipt), "Only the text up to the blank line was passed on", "announce until end:")
	c.readAll()
	c.host("announce until end: We go on on Friday.\n\nBring your nerve.\nend")
	c.wait(time.Hour)
	c.hears("Alice", "We go on on Friday.", "Bring your nerve.")
}
