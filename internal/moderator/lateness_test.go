package moderator

import (
	"testing"
	"time"

	"umpire/internal/store"
	"umpire/mailer"
)

const liveConquest = "options: {map: us, holdings: {Alice: [Texas, Ohio], Bob: [Maine, Utah], Carol: [Iowa]}}"

func TestARealTimeOrderIsForTheDayOnWhichItArrives(t *testing.T) {
	c := started(t, "conquest", 3, liveConquest)
	c.wait(c.status().Deadline.Sub(c.now) - time.Hour)
	c.as("Alice", "attack Maine with 40")
	number, attack := c.reply("Bob", "57"), c.reply("Alice", "attack Utah with 9")
	c.now = c.now.Add(70 * time.Minute)
	c.as("Carol", "attack Nevada")
	c.inPhase("Day 2")
	c.take(number, store.Applied)
	c.take(attack, store.Applied)
	c.refuses("host", "as Carol at 2027-01-10 08:50:\nattack Idaho", "too late")
}

func TestMailAfterAGapRunsOutNoBattle(t *testing.T) {
	c := newClub(t, withInbox+"games:\n"+gameYAML("lg", "conquest", 3, true, liveConquest))
	c.host("start")
	c.as("Alice", "attack Maine with 40")
	c.wait(day - time.Minute)
	withheld := mailer.Arrival{Raw: c.reply("Bob", "57"), Arrived: c.now}
	c.now = c.now.Add(time.Hour)
	later := c.reader().Read(t.Context(), mailer.Arrival{Raw: c.reply("Carol", "status"), Arrived: c.now})
	later[0].AfterGap = true
	_, err := c.Take(t.Context(), later, nil)
	c.must(err)
	c.takeAt(withheld.Arrived, withheld.Raw)
	includes(t, c.field("battles"), `"defence_number":57`)
}

func TestAReplyToTheLastPhasesMail(t *testing.T) {
	for _, test := range []struct {
		name    string
		after   time.Duration
		hasSeen bool
		want    store.Fate
	}{
		{"just after the deadline", time.Minute, false, store.Refused},
		{"just after it and after another mail", 30 * time.Minute, true, store.Refused},
		{"hours after it", 5 * time.Hour, false, store.Refused},
		{"from a player who has written in this phase", 5 * time.Hour, true, store.Applied},
		{"when a refusal could cost this phase too", 13 * time.Hour, false, store.Applied},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := started(t, "republic", 7, "")
			c.host("advance")
			c.host("advance")
			first, stale := c.reply("Bob", "status"), c.reply("Bob", "limit break 1")
			c.wait(day)
			if test.hasSeen {
				c.take(first, store.Applied)
			}
			c.wait(test.after)
			c.take(stale, test.want)
		})
	}
}

func TestHeldMailDelaysOnlyItsSendersBattleAndOnlyBriefly(t *testing.T) {
	c := started(t, "conquest", 3, liveConquest)
	c.as("Alice", "attack Maine with 40\nattack Iowa with 41")
	c.wait(day - time.Minute)
	c.take(c.compose("bob@example.org", umpireAddress, "57"), store.Held)
	code := codeIn(t, c.last("Bob").Text, "confirm")
	c.wait(20 * time.Minute)
	if maine, iowa := c.field("owners", "Maine"), c.field("owners", "Iowa"); maine != `"Bob"` || iowa != `"Alice"` {
		t.Errorf("Maine is %s's and Iowa %s's; only Iowa should have fallen", maine, iowa)
	}
	c.take(c.reply("Bob", "confirm "+code), store.Applied)
	includes(t, c.field("battles"), `"defence_number":57`)

	c.as("Alice", "attack Utah with 42")
	c.wait(day - time.Minute)
	c.take(c.compose("bob@example.org", umpireAddress, "58"), store.Held)
	c.wait(30 * time.Minute)
	c.take(c.compose("bob@example.org", umpireAddress, "59"), store.Held)
	includes(t, c.field("owners", "Utah"), "Bob")
	c.wait(time.Minute)
	includes(t, c.field("owners", "Utah"), "Alice")
}
