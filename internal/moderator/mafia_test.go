package moderator

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"umpire/internal/config"
	"umpire/internal/games"
	"umpire/internal/store"
)

// These play Mafia's hosted features through all that the moderator adds: letters,
// undo, replacements, pauses and a blind host.

// setupFile returns the option for a set-up with a townie, a goon and further roles.
func setupFile(t *testing.T, name, roles string) string {
	file := filepath.Join(t.TempDir(), name+".yaml")
	if err := os.WriteFile(file, []byte("roles: {townie: {side: ally}, goon: {side: enemy}, "+roles+"}"), 0o600); err != nil {
		t.Fatal(err)
	}
	return "setup: '" + file + "'"
}

func cast(roles string) string {
	names := strings.Fields("Alice Bob Carol Dave Erin Frank Grace")
	for i, role := range strings.Fields(roles) {
		names[i] += ": " + role
	}
	return "assign: {" + strings.Join(names, ", ") + "}"
}

// allUnread joins what a person has not yet read.
func (c *club) allUnread(name string) (text string) {
	for _, letter := range c.unread(name) {
		text += letter.Text
	}
	return text
}

func TestClosedGamesWithOtherSetupsLookAlike(t *testing.T) {
	setups := [2]string{
		setupFile(t, "plain", "cop: {side: ally, abilities: [investigate]}, doctor: {side: ally, abilities: [protect]}") + ", " +
			cast("townie cop doctor goon townie townie townie"),
		setupFile(t, "wild", `seer: {side: ally, abilities: [{does: rolecop, order: divine}, avenge, {does: kill, order: shoot, when: day}]},
			driver: {side: ally, abilities: [swap, commute, neighborize]}, monk: {side: ally, traits: [mason]}, imp: {side: enemy, team: fire, abilities: [recruit]}`) + ", " +
			cast("townie seer driver goon imp townie townie"),
	}
	probes := []string{
		"investigate Bob", "divine Bob", "shoot Bob", "swap Bob and Carol", "commute", "avenge Bob", "kill Bob", "night 2: protect Bob", "recruit Bob",
		"devine Bob", "I'll check Bob tonight", "I think I will tail Bob", "Bob", "maybe heal Carol?", "cancel divine", "hello\n-- \ndivine Bob",
		"tell neighbors: hi", "tell masons: hi", "tell team: hi", "tell host: hi\ndivine Bob",
		"if Bob was revealed as cop then vote Bob", "if Bob was revealed as ser then vote Bob", "if Bob flips seer, vote Carol",
		"adjust Bob role se", "adjust Bob uses divine +1", "adjust Bob team fire",
	}
	probe := func(c *club) {
		for _, text := range append([]string{"status\nhelp\nrules"}, probes...) {
			c.takeAt(c.now, c.reply("Alice", text))
		}
		c.takeAt(c.now, c.reply("Alice", "cancel"))
	}
	game := func(known string) secrecy {
		return secrecy{
			rules: "mafia", players: 7,
			options: func(_ *rand.Rand, second bool) string {
				return "options: {known: " + known + ", twilight: 1h, " + either(second, setups[0], setups[1]) + "}"
			},
			play: func(c *club, _ *rand.Rand, second bool) {
				probe(c)
				c.as("Bob", "vote Grace")
				c.waitInSteps(day)
				probe(c)
				c.waitInSteps(time.Hour)
				probe(c)
				c.as("Bob", either(second, "investigate Alice", "divine Alice"))
				c.as("Carol", either(second, "protect Erin", "neighborize Bob"))
				c.as("Erin", either(second, "final", "recruit Bob"))
				c.as("Dave", "kill Frank")
				c.waitInSteps(day)
				c.inPhase("Day 2")
			},
		}
	}
	closed, open := game("closed"), game("open")
	if diff := cmp.Diff(closed.aliceSees(t, 0, false, nil), closed.aliceSees(t, 0, true, nil)); diff != "" {
		t.Errorf("Alice can tell the games apart:\n%s", diff)
	}
	open.play = func(*club, *rand.Rand, bool) {}
	if open.aliceSees(t, 0, false, nil) == open.aliceSees(t, 0, true, nil) {
		t.Error("the games look alike even when open, so this proves nothing")
	}
}

func TestAClosedGameShowsNoOrdersBeforeTheStart(t *testing.T) {
	c := newClub(t, addressOnly+"games:\n"+gameYAML("g", "mafia", 5, true, "options: {setup: classic, known: closed}"))
	c.submit(Submission{As: "Alice", Text: "help\ninvestigate Bob"})
	text := c.allUnread("Alice")
	includes(t, text, "vote PLAYER", "Taken as talk")
	excludes(t, text, "investigate PLAYER", "has not started")
}

func TestARoleAndAResultLeadTheirLetters(t *testing.T) {
	top := func(text string) string { return strings.Join(strings.Fields(text)[:50], " ") }
	c := newClub(t, addressOnly+"games:\n"+gameYAML("g", "mafia", 20, true, "options: {assign: {Alice: SCA, Bob: COM, Carol: LOY, Trent: CIT}}"))
	c.host("start")
	includes(t, top(c.last("Alice").Text), "Your role is Scanner", "Communists")
	c.as("Bob", "vote Trent")
	c.as("Carol", "vote Trent")
	c.wait(day)
	c.as("Alice", "if Bob is alive then scan Carol")
	for i := range 12 {
		c.submit(Submission{As: "Bob", Text: fmt.Sprint("tell team: a good deal of talk that waits for a digest, number ", i)})
	}
	c.host("advance")
	includes(t, top(c.last("Alice").Text), "Carol scans positive")
}

const witch = "witch: {side: ally, abilities: [{does: manual, order: curse, text: Lays a curse.}]}, cop: {side: ally, abilities: [investigate]}"

func TestAManualNightWaitsForTheHostsRulings(t *testing.T) {
	c := started(t, "mafia", 7, "options: {"+setupFile(t, "own", witch)+", "+cast("witch goon cop townie townie townie townie")+"}")
	c.wait(day)
	c.as("Alice", "curse Dave with boils")
	c.as("Bob", "kill Erin")
	c.readAll()
	c.wait(2 * day)
	c.inPhase("Night 1")
	includes(t, c.allUnread("host"), "Night 1 as it stands", "reaches Dave", "with boils", "Erin is now out")
	c.hearsNothing("Erin")

	c.host("adjust Frank alive no at dawn")
	c.host("undo")
	c.host("flavour until end:\nFog — and bells.\n\nNobody slept.\nend\n\nadjust Dave death: He itched.\n\nadjust Dave alive no at dawn\nadjust Alice result: It took.")
	includes(t, c.allUnread("Alice"), "It took.")
	c.host("replace Dave with Dan dan@example.org")
	for range 2 { // the second time after an undo
		c.host("advance")
		includes(t, c.lastPost(), "Dan is eliminated", "Erin is eliminated", "Fog — and bells.\n\nNobody slept.", "He itched.")
		excludes(t, c.lastPost(), "Frank is eliminated", "curse")
		c.host("undo")
	}
	for _, letter := range c.letters("host") {
		if strings.Contains(letter.Text, "hosts only") && strings.Contains(letter.Text, "Paste this") {
			t.Errorf("the account shares a mail with a post:\n%s", letter.Text)
		}
	}
	for _, post := range c.posts() {
		excludes(t, strings.Join(post.Parts, ""), "at dawn")
	}
}

func TestABlindHostCannotHaveAManualAbility(t *testing.T) {
	yaml := gameYAML("g", "mafia", 7, true, "blind: true\noptions: {"+setupFile(t, "own", witch)+", roles: {townie: 6, goon: 1}}")
	_, err := config.Parse("games.yaml", []byte(addressOnly+"games:\n"+yaml), games.All())
	includes(t, fmt.Sprint(err), "games.yaml:8:", "manual ability")
}

func TestABlindHostLearnsNothingOfANight(t *testing.T) {
	hostSees := func(roles string, cop, goon string) string {
		c := started(t, "mafia", 7, "blind: true\noptions: {setup: classic, reveal: none, dawn_waits: true, death_scenes: {cop: A badge.}, "+cast(roles)+"}")
		c.wait(day)
		c.submit(Submission{As: cop, Text: "investigate " + goon})
		c.submit(Submission{As: goon, Text: "kill Carol"})
		c.wait(day)
		var seen strings.Builder
		for _, ruling := range []string{"adjust Alice uses investigate -1", "adjust Alice uses shoot +1", "adjust Alice side ally", "undo", "flavour: Rain.", "advance"} {
			fmt.Fprintln(&seen, c.submit(Submission{As: "host", Text: ruling}).Receipt)
		}
		c.inPhase("Day 2")
		includes(t, c.lastPost(), "Carol is eliminated", "Rain.")
		for _, letter := range c.letters("host") {
			fmt.Fprintln(&seen, letter.Subject, keyInText.ReplaceAllString(letter.Text, ""))
		}
		return seen.String()
	}
	if diff := cmp.Diff(hostSees("cop goon townie townie townie townie goon", "Alice", "Bob"), hostSees("goon townie cop townie townie townie goon", "Carol", "Alice")); diff != "" {
		t.Errorf("the host can tell the games apart:\n%s", diff)
	}
}

func TestProds(t *testing.T) {
	c := started(t, "mafia", 5, "blind: true\nreminders: []\noptions: {setup: classic, day_time: 10d, prod_after: 1d}")
	timeLeft := func(seat string) string {
		return fmt.Sprint(c.load().Match.Table.Timer("prod of seat " + seat).At.Sub(c.now))
	}
	c.waitInSteps(20 * time.Hour)
	c.take(c.compose(addressOf("Alice"), c.addressWithKey("Alice"), "status"), store.Applied)
	c.importing(page(1, 1, "1 600 Carol: just looking in"))
	c.host("pause")
	c.wait(5 * day)
	c.host("resume")
	equalText(t, timeLeft("1")+" "+timeLeft("2")+" "+timeLeft("3"), "24h0m0s 4h0m0s 14h0m0s")
	c.wait(4 * time.Hour)
	c.wait(day)
	excludes(t, c.allUnread("host"), "prodded 3 times")
	c.wait(day)
	text := c.allUnread("host")
	includes(t, text, "Bob has been prodded 3 times", "replace Bob with")
	excludes(t, text, "Alice has been")
	c.wait(time.Hour)
	c.host("replace Bob with Ben ben@example.org")
	equalText(t, timeLeft("2"), "24h0m0s")
	c.wait(day)
	excludes(t, c.allUnread("host"), "Ben has been")
}

func equalText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTwilightWithPauseReplacementAndUndo(t *testing.T) {
	c := started(t, "mafia", 5, "options: {setup: vengeful, twilight: 2h, assign: {Alice: townie, Bob: goon, Carol: godfather}}")
	for _, name := range []string{"Bob", "Carol", "Dave"} {
		c.as(name, "vote Alice")
	}
	c.wait(time.Second)
	c.host("pause")
	c.wait(day)
	c.host("resume")
	c.inPhase("Twilight 1")
	c.host("replace Alice with Zoe zoe@example.org")
	includes(t, c.allUnread("Zoe"), "avenge NAME")
	c.as("Zoe", "avenge Bob")
	c.wait(2 * time.Hour)
	includes(t, c.lastPost(), "Zoe is eliminated", "Bob is eliminated", "Day 2 begins")
	c.host("undo")
	c.inPhase("Twilight 1")
	c.as("Zoe", "avenge Carol")
	c.host("advance")
	equalText(t, c.field("players", "Bob", "alive")+" "+c.field("players", "Carol", "alive"), "true false")
}

func TestAnUndoStopsTalkToANeighborWhoIsOneNoLonger(t *testing.T) {
	roles := "host: {side: ally, abilities: [neighborize]}"
	c := started(t, "mafia", 7, "options: {"+setupFile(t, "own", roles)+", "+cast("host townie goon townie townie townie townie")+"}")
	c.wait(day)
	c.as("Alice", "neighborize Bob")
	c.wait(day)
	c.submit(Submission{As: "Alice", Text: "tell neighbors: I trust you"})
	includes(t, c.last("Bob").Text, "From Alice, to the neighbors")
	c.host("undo")
	for _, letter := range c.letters("Bob") {
		excludes(t, letter.Text, "I trust you")
	}
}
