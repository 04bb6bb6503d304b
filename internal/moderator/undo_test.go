package moderator

import (
	"fmt"
	"testing"
	"time"

	"umpire/internal/store"
	"umpire/templates"
)

func (c *club) markSent() {
	c.must(c.store.Update(c.t.Context(), func(tx *store.Tx) error {
		for _, letter := range tx.Letters(c.game, 0) {
			if letter.State == store.Waiting {
				letter.State, letter.Sent = store.Sent, c.now
				tx.UpdateLetter(letter)
			}
		}
		return nil
	}))
}

func TestUndoingAResolution(t *testing.T) {
	c := contraband(t, "")
	c.refuses("host", "undo", "no resolution")
	c.as("Alice", "smuggle 100")
	c.host("advance")
	c.as("Erin", "doubt 100")
	c.now = c.now.Add(time.Hour)
	c.host("advance")
	c.markSent()
	c.as("Bob", "smuggle 50")
	c.readAll()

	includes(t, templates.Text(c.host("undo anyway").Text), "the result of Round 1: inspection", "Already told", "Alice, Bob", "Post 3", "closed to players")
	c.inPhase("Round 1: inspection")
	corrected := c.hears("Bob", "taken back the result of Round 1: inspection", "no longer count: “smuggle 50”")
	includes(t, corrected.Subject, "Round 1: inspection | Correction")
	includes(t, c.lastPost(), "Correction")
	c.stands("Erin", "doubt 100")
	c.take(c.reply("Frank", "doubt 50"), store.Refused)
	c.wait(5 * day)
	c.inPhase("Round 1: inspection")

	c.as("Erin", "pass")
	c.host("extend 12h")
	c.take(c.reply("Frank", "pass"), store.Applied)
	c.wait(12 * time.Hour)
	if swiss := c.field("players", "Alice", "swiss"); swiss != "200000000" {
		t.Errorf("Alice has %s", swiss)
	}
	includes(t, templates.Text(c.host("undo").Text), "Stopped before it was sent")
	c.host("undo anyway")
	c.inPhase("Round 1: smuggling")
	c.stands("Alice", "smuggle 100")
}

func TestUndoingARulingKeepsLaterOrders(t *testing.T) {
	c := contraband(t, "")
	c.host("adjust Alice swiss 10")
	c.as("Bob", "smuggle 50")
	c.host("remove Carol")
	c.refuses("host", "remove Carol", "already been removed")
	c.readAll()
	c.host("undo\nundo")
	c.stands("Bob", "smuggle 50")
	c.take(c.reply("Alice", "smuggle 50"), store.Applied)
	c.take(c.reply("Carol", "smuggle 50"), store.Applied)
	excludes(t, c.lastPost()+c.last("Erin").Text, "swiss 10")
}

func TestARemovalIsOnePostWhichAnUndoVoids(t *testing.T) {
	for rules, players := range map[string]int{"contraband": 8, "mafia": 20} {
		c := started(t, rules, players, "")
		if posts := c.host("remove Carol").Posts; len(posts) != 1 {
			t.Errorf("%s: the removal made %d posts", rules, len(posts))
		}
		c.hears("Alice", "has removed Carol")
		includes(t, string(c.host("undo").Text), "“A change at the table”, is void")
		c.hears("Alice", "the last ruling")
	}
}

func TestUndoDoesNotRollTheDiceAgain(t *testing.T) {
	c := started(t, "mafia", 20, "")
	c.host("advance") // twenty self-votes, so the dice pick
	first := c.field("players")
	c.host("undo")
	if c.field("players") == first {
		t.Fatal("the undo changed nothing")
	}
	c.as("Alice", "vote Alice")
	c.host("advance")
	if again := c.field("players"); again != first {
		t.Errorf("the day ended first with\n%s\nand then with\n%s", first, again)
	}
}

func TestAMissedPMCanBeEnteredAfterAnUndo(t *testing.T) {
	c := contraband(t, "deadlines: confirm\nreminders: []")
	c.wait(time.Hour)
	c.host("advance")
	const missed = "as Bob at 2027-01-09 10:30:\nsmuggle 100\nround 2: treason"
	c.refuses("host", missed, "too late")
	includes(t, templates.Text(c.host("undo anyway").Text), "from Bob: round 2: treason")
	c.host(missed)
	c.stands("Bob", "smuggle 100", "round 2: treason")

	c.host("reopen")
	c.readAll()
	c.wait(2 * day)
	c.hears("host", "has reached its deadline")
}

func TestAnUndoStopsNothingElseThatWasSaid(t *testing.T) {
	c := contraband(t, "")
	for i := range 4 {
		c.as("Alice", fmt.Sprint("tell Bob: secret ", i+1))
	}
	c.readAll()
	c.host("advance")
	c.host("undo")
	c.hears("Bob", "secret 4", "Correction")

	c.host("adjust Bob swiss +25\nadjust Carol swiss +10")
	c.host("undo")
	excludes(t, c.hears("Bob", "125m").Text, "Correction")
}

func TestAnUndoPutsQueuedOrdersBack(t *testing.T) {
	c := started(t, "conquest", 3, conquestOptions)
	c.wait(30 * time.Hour)
	c.host("as Alice in the thread at 2027-01-09 12:00:\nattack Nevada\nas Bob in the thread at 2027-01-10 12:00:\nattack Oregon")
	c.host("advance through now")
	c.host("undo")
	if nevada, oregon := c.field("owners", "Nevada"), c.field("owners", "Oregon"); nevada != `"Alice"` || oregon != "" {
		t.Errorf("after the undo, Nevada is %s's and Oregon %s's", nevada, oregon)
	}
	if post := c.posts()[1]; post.Pasted {
		t.Errorf("the post of what still stands was made void: %s", post.Parts)
	}
	c.host("advance through now")
	if oregon := c.field("owners", "Oregon"); oregon != `"Bob"` {
		t.Errorf("Oregon is %s's", oregon)
	}
}

func TestAHostsMailActsOnThePhaseThatItWasFor(t *testing.T) {
	c := contraband(t, "reminders: []")
	c.now = c.now.Add(2*day + time.Minute)
	c.take(c.reply("host", "extend 12h"), store.Applied)
	c.inPhase("Round 1: smuggling")

	crossed := c.now
	c.wait(day)
	for _, command := range []string{"undo", "extend 1h"} {
		if mail := c.takeAt(crossed, c.compose(hostAddress, c.last("host").ReplyTo, command)); mail.Fate != store.Refused {
			t.Errorf("a %q that crossed the result in the mail was %s", command, mail.Fate)
		}
	}
}

func TestAnUndoThatWouldLoseOrdersAsksFirst(t *testing.T) {
	c := contraband(t, "")
	c.host("advance")
	c.as("Bob", "doubt 50")
	c.readAll()
	c.take(c.reply("host", "Undo."), store.Refused)
	c.hears("host", "from Bob: doubt 50", "undo anyway")
	c.take(c.reply("host", "undo the extension"), store.Refused)
	c.take(c.compose(hostAddress, umpireAddress, "undo"), store.Held)
	c.take(c.reply("host", "confirm "+codeIn(t, c.last("host").Text, "confirm")), store.Applied)
	includes(t, c.last("host").Text, "undo anyway")
	c.stands("Bob", "doubt 50")
	c.take(c.reply("host", "Undo anyway."), store.Applied)
	c.inPhase("Round 1: smuggling")
}

const holdings = "options: {holdings: {Alice: [Ohio, Iowa], Bob: [Texas, Utah], Carol: [Maine]}}\nreminders: []"

func TestAnUndoCostsNoDefenderTheirTime(t *testing.T) {
	for name, play := range map[string]func(*club){
		"the battle's time runs out under the seal": func(c *club) {
			c.host("advance\nundo\nextend 3d\nadvance\nundo")
			c.wait(30 * time.Hour)
			c.take(c.reply("Bob", "57"), store.Refused)
			c.host("reopen")
		},
		"the number is dropped with the day": func(c *club) {
			c.wait(23 * time.Hour)
			c.as("Bob", "57")
			c.wait(2 * time.Hour)
			c.host("undo anyway\nadvance")
		},
		"the defender had been removed": func(c *club) {
			c.host("extend 3d\nremove Bob")
			c.wait(30 * time.Hour)
			c.host("undo")
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := started(t, "conquest", 3, holdings)
			c.as("Alice", "attack Texas with 40")
			play(c)
			c.wait(day - time.Minute)
			includes(t, c.field("battles"), `"winner":null`)
			c.wait(time.Minute)
			includes(t, c.field("battles"), `"winner":"Alice"`)
			c.host("remove Bob\nremove Carol")
			c.verify()
		})
	}
}

func TestQueuedOrdersKeepTheirDayThroughAnUndo(t *testing.T) {
	c := started(t, "conquest", 3, holdings+"\ndeadlines: confirm")
	c.host("advance")
	c.wait(time.Hour)
	c.as("Alice", "attack Nevada\ngive 5 gil to Bob")
	c.host("advance through now")
	c.take(c.reply("Carol", "attack Oregon\ngive 1 gil to Bob"), store.Applied)
	c.host("replace Bob with Ben ben@example.org\nundo\nadvance")
	c.inPhase("Day 2")
	got := fmt.Sprint(c.field("players", "Alice", "turns"), " ", c.field("owners", "Oregon"), " ", c.field("players", "Ben", "gil"))
	if want := `3 "Carol" 31`; got != want {
		t.Errorf("Alice's turns, Oregon and Ben's gil are %s, want %s", got, want)
	}

	c.as("Alice", "buy Tanks\nuse Tanks on Maine")
	c.host("advance through now\nremove Ben\nadjust Oregon free")
	c.verify()
}

func TestUndoingTheEndPutsQueuedOrdersBack(t *testing.T) {
	c := started(t, "conquest", 2, "options: {holdings: {Alice: [Ohio], Bob: [Texas]}}\ndeadlines: confirm")
	c.wait(day)
	c.as("Alice", "buy Tanks\nuse Tanks on Texas")
	c.host("advance through now\nundo\nadvance through now")
	c.verify()
}

func TestAPMThatAnUndoDroppedCanBeEnteredAgain(t *testing.T) {
	c := contraband(t, "")
	c.host("adjust Bob swiss 10\nadjust Bob swiss 500")
	const pm = "as Bob at 2027-01-09 10:00:\nsmuggle 50"
	c.host(pm)
	c.host("undo anyway\nadjust Bob swiss 50")
	c.stands("Bob")
	c.host(pm)
	c.stands("Bob", "smuggle 50")
}

func TestAResultThatWentIntoAHistoryCountsAsTold(t *testing.T) {
	c := contraband(t, "")
	c.host("advance\nreplace Bob with Ben ben@example.org")
	c.markSent()
	includes(t, templates.Text(c.host("undo").Text), "now sent a correction: Alice, Ben, Carol", "which waits for you")
}

func TestNewsOfAnUndoneDayIsNotPosted(t *testing.T) {
	c := started(t, "conquest", 3, holdings)
	c.as("Alice", "attack Texas with 40")
	c.host("advance")
	c.as("Carol", "attack Nevada")
	c.as("Bob", "57")
	report := c.host("undo anyway")
	includes(t, string(report.Text), "enter the lost numbers yourself")
	if len(report.Posts) != 1 {
		t.Errorf("besides the correction, the undo posted %q", report.Posts[0].Parts)
	}
	c.as("Bob", "57")
	includes(t, c.field("battles"), `"defence_number":57`)
}
