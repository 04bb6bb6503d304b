package moderator

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"umpire/internal/store"
	"umpire/internal/view"
	"umpire/templates"
)

// These tests are for the places where two features meet.

const (
	europe   = "map: europe, holdings: {Alice: [Spain], Bob: [Italy]}"
	paranoia = "options: {assign: {Alice: IND, Bob: COM, Carol: LOY, Dave: CIT, Erin: DEF, Frank: CIT, Grace: CIT, Heidi: CIT, Ivan: CIT, Judy: CIT}, missing_vote: none}"
)

func (c *club) said(name, text string) string {
	c.t.Helper()
	return templates.Text(c.as(name, text).Text)
}

func onDayTwo(t *testing.T) *club {
	c := started(t, "conquest", 2, "deadlines: confirm\noptions: {"+europe+"}")
	c.wait(day)
	c.host("advance through now")
	c.inPhase("Day 2")
	return c
}

func TestAnOrderThatAnUndoQueuesAgainIsNotLate(t *testing.T) {
	for _, gap := range []time.Duration{0, time.Second, time.Hour} {
		c := onDayTwo(t)
		for _, step := range [][2]string{{"Alice", "attack Austria"}, {"host", "advance through now"}, {"host", "undo"}, {"host", "advance through now"}} {
			c.wait(gap)
			excludes(t, c.said(step[0], step[1]), "too late")
		}
		if owner := c.field("owners", "Austria"); owner != `"Alice"` {
			t.Errorf("with %v between the steps, Austria is %s's", gap, owner)
		}
	}
}

func TestAnUndoKeepsAnExtension(t *testing.T) {
	c := onDayTwo(t)
	c.host("extend 2d")
	c.wait(30 * time.Hour)
	c.host("advance through now")
	c.host("undo")
	c.host("advance through now")
	c.inPhase("Day 2")
}

func TestAnUndoStopsTeamTalkToWhoeverIsOffTheTeamAgain(t *testing.T) {
	c := started(t, "mafia", 10, paranoia)
	c.host("advance")
	c.as("Alice", "recruit Dave")
	c.host("advance")
	c.as("Bob", "tell team: the password is plum")
	includes(t, fmt.Sprint(c.letters("Dave")), "plum")
	c.host("undo anyway")
	excludes(t, fmt.Sprint(c.letters("Dave")), "plum")
	includes(t, fmt.Sprint(c.letters("Alice")), "plum")
}

func TestAdvanceOnTheLastDayLeavesADefenderTheirTime(t *testing.T) {
	c := started(t, "conquest", 2, "options: {days: 1, "+europe+"}")
	c.as("Alice", "attack Italy with 5")
	c.host("advance")
	if c.wait(23 * time.Hour); c.status().Over {
		t.Fatal("the game ended while Bob had time to answer")
	}
	if c.host("advance"); !c.status().Over {
		t.Error("a second advance did not run out the open battle")
	}
}

func TestAPausedGameResumesAfterItsDeadlinesChange(t *testing.T) {
	c := started(t, "conquest", 2, "options: {"+europe+"}")
	c.host("pause")
	c.reconfigure(addressOnly + "games:\n" + gameYAML("g", "conquest", 2, true, "deadlines: confirm\noptions: {"+europe+"}"))
	if c.host("resume"); c.status().Paused {
		t.Error("the game is still paused")
	}
}

func TestAGameSaysWhenItsClockHasRunAhead(t *testing.T) {
	c := contraband(t, "")
	trueTime := c.now
	c.wait(365 * day)
	c.now = trueTime.Add(time.Hour)
	includes(t, fmt.Sprint(c.status().Warnings), "2028", "undo")
	c.refuses("host", "deadline 2027-01-12 20:00", "undo")
	c.host("undo")
	c.host("deadline 2027-01-12 20:00")
	if warnings := c.status().Warnings; len(warnings) > 0 {
		t.Errorf("after the undo: %q", warnings)
	}
}

func TestNoDeadlineMovesOverSixMonthsAway(t *testing.T) {
	contraband(t, "").refuses("host", "extend 400d", "over six months away")
}

func TestAPlayerByPMWhoComesLaterMakesDeadlinesWait(t *testing.T) {
	replaced := contraband(t, "")
	replaced.host("add Zed by PM")
	includes(t, replaced.said("host", "replace Bob"), "now waits for your “advance”")

	signedUp := newClub(t, addressOnly+"games:\n"+gameYAML("g", "contraband", 7, true, "signup: {seats: 8}"))
	includes(t, signedUp.said("host", "add Zed by PM"), "now waits for your “advance”")
	signedUp.host("start")
	for _, c := range []*club{replaced, signedUp} {
		c.wait(5 * day)
		c.inPhase("Round 1: smuggling")
	}
}

func TestANameMeansWhomItMeantWhenItWasWritten(t *testing.T) {
	c := started(t, "mafia", 10, paranoia)
	c.wait(2 * time.Hour)
	c.host("replace Bob with Ben ben@example.org")
	c.host("as Erin at 2027-01-09 11:00: vote Bob")
	c.stands("Erin", "vote Ben")
	c.wait(time.Minute)
	c.refuses("Frank", "vote Bob", "Bob")
}

func TestLettersBelongToAPersonAndNotToASeat(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("g", "contraband", 6, true, "signup: {seats: 8}\nall_pms: true"))
	c.host("add Xan by PM\nadd Yan by PM")
	c.as("Xan", "salt pepper")
	c.as("Yan", "salt vinegar")
	c.host("remove Xan\nadd Zed by PM")
	excludes(t, fmt.Sprint(c.letters("Yan"), c.letters("Zed")), "pepper")
	excludes(t, fmt.Sprint(c.letters("Zed")), "vinegar")
	includes(t, fmt.Sprint(c.letters("Yan")), "vinegar")

	c.host("start")
	c.host("replace Bob with Ben ben@example.org")
	for _, letter := range c.letters("Ben") {
		if letter.To != "ben@example.org" {
			t.Errorf("Ben's outbox has a letter to %s", letter.To)
		}
	}
}

func TestABlindHostsOutboxOutlastsSomeoneWhoLeft(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("g", "mafia", 7, true, "blind: true\nsignup: {seats: 9}\noptions: {setup: classic}"))
	c.host("add Yan yan@example.org\nadd Zed zed@example.org")
	c.host("remove Yan")
	c.host("start")
	if all, own := c.letters(""), c.letters("host"); len(own) == 0 || len(all) != len(own) {
		t.Errorf("the outbox has %d letters, of which %d are the host's", len(all), len(own))
	}
}

func (c *club) inbox() string {
	mails, err := c.View.Inbox(c.t.Context(), "", 100)
	c.must(err)
	return fmt.Sprint(mails)
}

func TestABlindGamesMailStaysSealedUnderAnotherID(t *testing.T) {
	c := started(t, "mafia", 10, "blind: true\n"+paranoia)
	c.host("advance")
	c.take(c.reply("host", "status"), store.Applied)
	c.take(c.compose(alice, c.addressWithKey("Alice"), "recruit Dave", "Subject: my night"), store.Applied)
	c.reconfigure(addressOnly + "games:\n" + gameYAML("other", "mafia", 10, true, "blind: true\n"+paranoia))
	excludes(t, c.inbox(), alice, "my night")
}

func TestABounceAtNightNamesNobodyToABlindHost(t *testing.T) {
	c := started(t, "mafia", 10, "blind: true\n"+paranoia)
	c.host("advance")
	c.wait(time.Hour)
	c.take(c.compose(alice, c.addressWithKey("Alice"), "tell team: hello"), store.Applied)
	var talk store.Letter
	c.must(c.store.View(t.Context(), func(tx *store.Tx) error {
		for _, letter := range tx.WaitingFor(store.MailSink) {
			if letter.ToName == "Bob" {
				talk = letter
			}
		}
		return nil
	}))
	includes(t, string(talk.Body), "hello")
	c.readAll()
	c.take(bounceOf(view.Letter{To: talk.To, MessageID: talk.MessageID}), store.Ignored)
	c.must(c.GiveUp(t.Context(), talk, "no such user"))
	c.wait(6 * time.Hour)
	health, err := c.View.Health(t.Context())
	c.must(err)
	excludes(t, fmt.Sprint(c.unread("host"), health.Alerts, c.inbox()), "Bob", "bob@")
	c.host("advance")
	includes(t, fmt.Sprint(c.unread("host")), "Mail to Bob")
}

func TestOnlyWhatTheHostWroteCountsAsAChange(t *testing.T) {
	yaml := addressOnly + "games:\n" + gameYAML("g", "mafia", 10, true, paranoia)
	c := newClub(t, yaml)
	c.host("start")
	upgraded := c.parse(yaml + "    gather: 2h\n")
	upgraded.Games[0].Settings.Data = []byte(strings.Replace(string(upgraded.Games[0].Settings.Data), "{", `{"new_option":true,`, 1))
	c.Configure(upgraded)
	c.must(c.Sync(t.Context()))
	if warnings := c.status().Warnings; len(warnings) > 0 {
		t.Errorf("a build with one more option: %q", warnings)
	}
	c.reconfigure(strings.Replace(yaml, "missing_vote: none", "missing_vote: self", 1))
	includes(t, fmt.Sprint(c.status().Warnings), "changed in its options")
}

func TestAHostMayLeaveOutAnAccent(t *testing.T) {
	c := newClub(t, strings.Replace(addressOnly+"games:\n"+gameYAML("g", "mafia", 7, true, "options: {setup: classic}"), "name: Grace", "name: Zoë", 1))
	c.host("start")
	c.host("AS zoe: vote Bob")
	c.stands("Zoë", "vote Bob")
}

func TestAPlayerCannotTypeTheirWayOutOfAPaste(t *testing.T) {
	c := started(t, "mafia", 10, paranoia)
	c.take(c.reply("Bob", "vote Carol"), store.Applied)
	c.wait(time.Hour)
	c.submit(Submission{As: "host", Text: "[quote=Alice]vote Grace[/quote]\nremove Bob\n[quote=Alice]bye[/quote]"})
	if c.status().Seats[1].Out {
		t.Error("a line of Alice's removed Bob")
	}
	c.submit(Submission{As: "Alice", Text: "vote Grace\nas Bob:\nvote Erin"})
	c.stands("Bob", "vote Carol")
	if report := c.submit(Submission{As: "host", Text: "as Alice:\nvote Frank\nas Bob:\nvote Erin"}); fmt.Sprint(report.Proposed) != "[as Bob: vote Erin]" {
		t.Errorf("the block under Alice's: %+v", report.Receipt)
	}
	c.stands("Bob", "vote Carol")
}

func TestAScriptsUndoDropsNoOrdersUnasked(t *testing.T) {
	c := contraband(t, "")
	c.host("advance")
	c.as("Erin", "pass")
	c.refuses("host", "undo\nadvance", "undo anyway")
	c.stands("Erin", "pass")
}

func TestTodayInAPasteCannotBeLaterThanNow(t *testing.T) {
	c := started(t, "mafia", 10, "options: {setup: classic, day_time: 3d}")
	c.wait(10 * time.Hour) // 20:00
	c.take(c.reply("Bob", "vote Carol"), store.Applied)
	c.wait(13 * time.Hour)
	c.submit(Submission{As: "host", Text: "Bob — Today at 11:05 AM\nvote Grace"})
	c.stands("Bob", "vote Carol")
}
