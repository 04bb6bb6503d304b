package moderator

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"umpire/engine/script"
	"umpire/internal/record"
	"umpire/internal/store"
)

// flawed fails at the deadline if anyone has picked 7, and at once on a 9.
const flawed = `about("Flawed", rules = "None.")
order("pick {n}", n = number(1, 9), help = "Picks.")
def check(game, order):
    if order.n == 9:
        fail("the secret is nine")
def resolve(game):
    for o in game.orders():
        if o.n == 7:
            fail("the secret is %s" % o.by)
    game.finish(highest({o.by: o.n for o in game.orders()}))
`

var mended = strings.Replace(flawed, "== 7", "== 0", 1)

// scripted starts the game g, which has a script, beside another called other.
func scripted(t *testing.T, extra string) (c *club, write func(source string)) {
	path := filepath.Join(t.TempDir(), "game.star")
	write = func(source string) {
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(flawed)
	c = newClub(t, addressOnly+"games:\n"+gameYAML("g", "'"+path+"'", 3, true, extra)+gameYAML("other", "lowest-unique", 3, true, ""))
	for _, c.game = range []string{"other", "g"} {
		c.host("start")
	}
	c.readAll()
	return c, write
}

func TestAFailedScriptIsCorrectedAndItsRecordVerifies(t *testing.T) {
	c, write := scripted(t, "")
	c.as("Alice", "pick 3")
	c.as("Bob", "pick 7")
	c.readAll()
	c.wait(day)
	c.inPhase("Round 1")
	c.stands("Bob", "pick 7")
	c.hears("host", "game.star:9: the secret is Bob", "reload script")
	excludes(t, c.hears("Alice", "The game is paused").Text, "secret is")
	c.refuses("host", "advance", "game.star:9")
	c.refuses("host", "reload script", "already follows")
	c.game = "other"
	c.inPhase("Round 2")

	c.game = "g"
	write(mended + "oops")
	c.refuses("host", "reload script", "game.star:11: nothing is called oops")
	write(mended)
	c.host("reload script")
	includes(t, c.lastPost(), "changed the game's script")
	c.host("undo")
	c.refuses("host", "advance", "game.star:9")
	c.host("reload script\nreplace Bob with Ben ben@example.org")
	write("no longer a script")
	c.Rest()
	c.host("resume")
	if s := c.status(); fmt.Sprint(s.Winners) != "[Ben]" {
		t.Fatalf("the winners are %q", s.Winners)
	}
	r, err := c.View.Record(t.Context(), "g")
	c.must(err)
	_, err = record.Verify(r, script.Stored(r.Rules))
	c.must(err)
}

func TestACorrectedScriptDropsOnlyTheOrdersThatItRefuses(t *testing.T) {
	c, write := scripted(t, "")
	c.as("Alice", "pick 3")
	c.as("Bob", "pick 8\nround 2: pick 2")
	c.readAll()
	write(strings.Replace(flawed, "number(1, 9)", "number(1, 5)", 1))
	c.host("reload script")
	c.stands("Alice", "pick 3")
	c.stands("Bob", "round 2: pick 2")
	c.hears("Bob", "“pick 8” no longer stands", "from 1 to 5")
}

func TestABlindHostHearsOfAFailureAndNoSecret(t *testing.T) {
	c, _ := scripted(t, "blind: true")
	c.take(c.compose(addressOf("Bob"), c.addressWithKey("Bob"), "I'll pick 9"), store.Applied)
	c.take(c.compose(addressOf("Bob"), c.addressWithKey("Bob"), "pick 7"), store.Applied)
	refused := c.submit(Submission{As: "host", Text: "advance"}).Refused
	status, err := c.View.Status(t.Context(), "g", false)
	c.must(err)
	seen := fmt.Sprint(refused, status.Alerts, c.letters("host"), c.posts())
	includes(t, seen, "The game's script has failed")
	if excludes(t, seen, "the secret is", "game.star:"); !status.Paused {
		t.Error("the game is not paused")
	}
}
