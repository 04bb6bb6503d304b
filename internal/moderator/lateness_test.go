package moderator

import (
	"strings"
	"testing"
	"time"

	"umpire/engine"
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

func conquestByMail(t *testing.T) *club {
	c := newClub(t, withInbox+"games:\n"+gameYAML("lg", "conquest", 3, true, liveConquest))
	c.host("start")
	return c
}

// takeAfterGap takes a reply while an earlier mail is missing.
func (c *club) takeAfterGap(name, text string) {
	messages := c.reader().Read(c.t.Context(), mailer.Arrival{Raw: c.reply(name, text), Arrived: c.now})
	messages[0].AfterGap = true
	_, err := c.Take(c.t.Context(), messages, nil)
	c.must(err)
}

func TestMailAfterAGapWaitsForTheNumberThatIsMissing(t *testing.T) {
	c := conquestByMail(t)
	c.as("Alice", "attack Maine with 40\nattack Iowa with 41")
	c.wait(day - time.Minute)
	withheld := mailer.Arrival{Raw: c.reply("Bob", "57"), Arrived: c.now}
	c.now = c.now.Add(time.Hour)
	c.readAll()
	c.takeAfterGap("Carol", "Iowa 58")
	c.hears("Carol", "once all earlier messages have been read", "Waiting to be applied")
	c.takeAt(withheld.Arrived, withheld.Raw)
	c.wait(0)
	// Bob's number arrived in time, and Carol's did not.
	if battles := c.field("battles"); !strings.Contains(battles, `"defence_number":57`) || strings.Contains(battles, "58,") || c.field("owners", "Iowa") != `"Alice"` {
		t.Errorf("the battles are %s", battles)
	}
}

func TestAHostCanEnterTheMailThatIsMissing(t *testing.T) {
	c := conquestByMail(t)
	c.as("Alice", "attack Maine with 40")
	c.wait(day - time.Minute)
	written := c.now.Format(time.DateTime)
	c.now = c.now.Add(time.Hour)
	c.takeAfterGap("Carol", "attack Nevada")
	c.host("as Bob at " + written + ":\n57")
	c.wait(0)
	includes(t, c.field("battles"), `"defence_number":57`)
	includes(t, c.field("owners", "Nevada"), "Carol")
}

func TestMailAfterAGapIsForTheDayOnWhichItArrived(t *testing.T) {
	for name, end := range map[string]func(*club){"gap closes": func(c *club) { c.wait(0) }, "host advances": func(c *club) { c.host("advance") }} {
		t.Run(name, func(t *testing.T) {
			c := conquestByMail(t)
			c.wait(c.status().Deadline.Sub(c.now) - time.Hour)
			c.as("Carol", "attack Nevada\nattack Idaho\nattack Oregon\nattack Kansas")
			c.now = c.now.Add(3 * time.Hour)
			c.takeAfterGap("Carol", "attack Maine with 9")
			c.inPhase("Day 1")
			c.now = c.now.Add(5 * time.Hour)
			end(c)
			c.inPhase("Day 2")
			includes(t, c.field("battles"), `"territory":"Maine"`)
			// Bob has only now heard of it, and has his whole day to answer.
			c.wait(day - time.Minute)
			includes(t, c.field("owners", "Maine"), "Bob")
		})
	}
}

func TestWhatWaitsAfterAGapMeetsOtherFeatures(t *testing.T) {
	for name, try := range map[string]func(*club){
		"a pause gives back all its time": func(c *club) {
			c.takeAfterGap("Carol", "attack Maine with 9")
			c.host("pause")
			ends := *c.load().Match.Table.Timer(engine.Deadline)
			c.now = c.now.Add(10 * time.Hour)
			if c.host("resume"); c.status().Deadline.Sub(ends.At) != 10*time.Hour {
				c.t.Errorf("the deadline went from %v to %v", ends.At, c.status().Deadline)
			}
			includes(c.t, c.field("battles"), `"territory":"Maine"`)
		},
		"an undo asks before losing it": func(c *club) {
			c.takeAfterGap("Carol", "attack Nevada")
			c.refuses("host", "undo", "undo anyway")
		},
		"a doubtful order is refused, not asked about": func(c *club) {
			c.takeAfterGap("Carol", "attack Nevda")
			c.hears("Carol", "If it is “attack Nevada”, send that")
		},
		"held mail waits with its confirmation": func(c *club) {
			c.take(c.compose("carol@example.org", umpireAddress, "attack Nevada"), store.Held)
			c.takeAfterGap("Carol", "confirm "+codeIn(c.t.(*testing.T), c.last("Carol").Text, "confirm"))
			if queued := c.status().Queued; queued != 1 {
				c.t.Errorf("%d messages wait", queued)
			}
			c.wait(0)
			c.inPhase("Day 2")
			includes(c.t, c.field("owners", "Nevada"), "Carol")
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := conquestByMail(t)
			c.now = c.status().Deadline.Add(2 * time.Hour)
			c.readAll()
			try(c)
		})
	}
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
