package moderator

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"umpire/engine"
	"umpire/internal/referee"
)

// Each game's own tests vary its secrets widely, and compare notices. These hold
// the moderator to the same promise, with all that reaches Alice or the public:
// each mail with its time and subject, the posts, the status and the map.

// A secrecy is two games that differ only in what the rules keep from Alice.
type secrecy struct {
	rules   string
	players int
	// options and play are given which of the two games they are for.
	options func(luck *rand.Rand, second bool) string
	play    func(c *club, luck *rand.Rand, second bool)
	// probes are orders with which Alice might learn something.
	probes []string
	// secret is the start of the order that a planted leak gives away.
	secret string
}

func either[T any](second bool, first, other T) T {
	if second {
		return other
	}
	return first
}

// twoOf returns one of two different choices, which are the same in both games.
func twoOf(luck *rand.Rand, second bool, choices ...string) string {
	order := luck.Perm(len(choices))
	return choices[either(second, order[0], order[1])]
}

func noOptions(*rand.Rand, bool) string { return "" }

var secrecies = []secrecy{
	{
		// Until the inspection is settled, an opponent's load, rules and offers to nobody are hidden.
		rules: "contraband", players: 8, options: noOptions, secret: "smuggle",
		probes: []string{"doubt 100", "vote Bob", "smuggle 100 from Erin", "if opponent smuggles 100 then doubt 100 else pass", "if Bob offers treason then pass"},
		play: func(c *club, luck *rand.Rand, second bool) {
			c.as("Erin", twoOf(luck, second, "smuggle nothing", "smuggle 50", "smuggle 75 inform Frank", "smuggle 100"))
			c.as("Bob", either(second, "smuggle 50\ntreason", "smuggle nothing"))
			c.host("adjust Erin swiss " + twoOf(luck, second, "100", "125", "400"))
			c.waitInSteps(2 * day)
			c.as("Erin", twoOf(luck, second, "pass", "doubt 50", "doubt 100"))
			c.waitInSteps(23 * time.Hour)
		},
	},
	{
		// Alice is a Citizen. Who holds which role, and what is done at night, shows only by a death.
		rules: "mafia", players: 20, secret: "investigate",
		probes: []string{"investigate Bob", "kill Bob", "tell team: hello", "tell Bob: hello", "night 2: protect Bob", "if Bob is enemy then vote Bob"},
		options: func(_ *rand.Rand, second bool) string {
			return "options: {assign: {Alice: CIT, Trent: CIT, " + either(second, "Bob: LOY, Carol: COM, Dave: DEF", "Bob: COM, Carol: LOY, Dave: DEF") + "}}"
		},
		play: func(c *club, luck *rand.Rand, second bool) {
			c.as("Bob", "vote Trent")
			c.as("Carol", "vote Trent")
			c.waitInSteps(day)
			c.as(either(second, "Bob", "Carol"), "investigate "+twoOf(luck, second, "Alice", "Erin", "Frank"))
			c.submit(Submission{As: either(second, "Carol", "Bob"), Text: "tell team: quiet tonight"})
			c.as(either(second, "Carol", "Bob"), either(second, "final", "kill Erin"))
			c.as("Dave", "protect Erin")
			c.waitInSteps(day)
		},
	},
	{
		// Numbers, purchases and other people's plans stay secret while a battle is open.
		rules: "conquest", players: 3, secret: "standing",
		probes: []string{"number 50 for Texas", "use Tanks on Iowa", "offer 1 gil to Bob for Tanks", "accept"},
		options: func(*rand.Rand, bool) string {
			return "options: {map: us, gil: 200, holdings: {Alice: [Texas, Ohio], Bob: [Maine, Utah], Carol: [Iowa]}}"
		},
		play: func(c *club, luck *rand.Rand, second bool) {
			c.as("Bob", "attack Ohio with "+twoOf(luck, second, "1", "37", "100"))
			c.as("Bob", "buy "+twoOf(luck, second, "Tanks", "Pirates", "Spies"))
			c.as("Carol", "standing defence "+twoOf(luck, second, "5", "50", "95"))
			c.waitInSteps(20 * time.Hour)
		},
	},
	{
		// Another's first deck, hand and orders stay secret while round 1 is open.
		rules: "republic", players: 7, options: noOptions, secret: "buy",
		probes: []string{"play Copper", "play Plague on Bob", "buy Laurel", "take Copper", "if drew Copper then play Copper"},
		play: func(c *club, luck *rand.Rand, second bool) {
			c.waitInSteps(day)
			c.as("Alice", "buy 4x Copper")
			c.as("Bob", "buy "+twoOf(luck, second, "Copper", "3x Copper", "2x Brick, Copper"))
			c.waitInSteps(day)
			c.as("Bob", twoOf(luck, second, "play all", "limit break 2", "play nothing"))
			c.waitInSteps(23 * time.Hour)
		},
	},
}

func (c *club) waitInSteps(d time.Duration) {
	for until := c.now.Add(d); c.now.Before(until); {
		c.wait(time.Hour)
	}
}

var keyInText = regexp.MustCompile(`key [a-z2-7]{12}`)

// aliceSees plays one of the two games, and returns all that she could see of it.
func (s secrecy) aliceSees(t *testing.T, seed uint64, second bool, wrapper func(engine.Game) engine.Game) string {
	luck := rand.New(rand.NewPCG(seed, 0))
	yaml := strings.Replace(gameYAML("g", s.rules, s.players, true, s.options(luck, second)), "seed: tests", fmt.Sprint("seed: leak", seed), 1)
	c := newClub(t, addressOnly+"games:\n"+yaml)
	c.host("start")
	if wrapper != nil {
		c.wrap(s.rules, wrapper)
	}
	s.play(c, luck, second)
	for _, probe := range append([]string{"status\nhelp\nrules"}, s.probes...) {
		c.takeAt(c.now, c.reply("Alice", probe))
	}

	var seen strings.Builder
	for _, letter := range c.letters("Alice") {
		fmt.Fprintln(&seen, letter.Created, letter.Subject, keyInText.ReplaceAllString(letter.Text, ""))
	}
	for _, post := range c.posts() {
		fmt.Fprintln(&seen, post.Created, post.Parts)
	}
	status, err := c.View.Status(t.Context(), "g", false)
	c.must(err)
	public, err := json.Marshal(status)
	c.must(err)
	picture, _ := c.View.Picture(t.Context(), "g", true)
	fmt.Fprintln(&seen, string(public), status.Standing, status.Seats, status.Held, string(picture))
	return seen.String()
}

func TestNothingLeaks(t *testing.T) {
	for _, s := range secrecies {
		t.Run(s.rules, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(3) {
				if diff := cmp.Diff(s.aliceSees(t, seed, false, nil), s.aliceSees(t, seed, true, nil)); diff != "" {
					t.Fatalf("with seed %d, Alice can tell the games apart:\n%s", seed, diff)
				}
			}
		})
	}
}

// leaky is a game that lets Alice overhear one kind of secret order.
type leaky struct {
	faulty
	secret string
}

func (l *leaky) Apply(t *engine.Table, m engine.Move) {
	if l.Game.Apply(t, m); strings.HasPrefix(m.Text, l.secret) {
		t.Notify(engine.Notice{Content: referee.Chat{From: "nobody", Text: m.Text}, To: []engine.Player{0}, Pace: engine.Quiet})
	}
}

func TestAPlantedLeakIsCaught(t *testing.T) {
	for _, s := range secrecies {
		plant := func(game engine.Game) engine.Game { return &leaky{faulty{Game: game}, s.secret} }
		if s.aliceSees(t, 0, false, plant) == s.aliceSees(t, 0, true, plant) {
			t.Errorf("the leak in %s went unseen", s.rules)
		}
	}
}

func TestAtNightEveryRoleGetsMailAlike(t *testing.T) {
	c := started(t, "mafia", 20, "options: {assign: {Alice: CIT, Bob: LOY, Trent: CIT}}")
	c.as("Carol", "vote Trent")
	c.waitInSteps(day - time.Hour)
	c.readAll()
	c.waitInSteps(day + time.Hour)
	envelopes := func(name string) (seen []string) {
		for _, letter := range c.unread(name) {
			seen = append(seen, fmt.Sprint(letter.Created, letter.Subject))
		}
		return seen
	}
	citizen, officer := envelopes("Alice"), envelopes("Bob")
	if diff := cmp.Diff(citizen, officer); diff != "" || len(citizen) != 4 {
		t.Errorf("want nightfall, two reminders and the morning for both, got %q:\n%s", citizen, diff)
	}
}
