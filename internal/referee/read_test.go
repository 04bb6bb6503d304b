package referee_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"umpire/engine"
	"umpire/engine/conquest"
	"umpire/engine/contraband"
	"umpire/engine/mafia"
	"umpire/engine/republic"
	"umpire/internal/gametest"
	"umpire/parser/orders"
	"umpire/parser/prose"
)

var cast = strings.Fields("Alice Bob Carol Dave Erin Frank Grace Heidi Ivan Judy")

// A scene is a game at one moment: its set-up, and what was sent before. An empty step ends the phase.
type scene struct {
	rules   engine.Rules
	players int
	options string
	steps   []string
}

const (
	paranoia = "{abstain_closes: never, missing_vote: none, assign: {Alice: LOY, Bob: DEF, Carol: TRO, Dave: CIT, Erin: SCA, Frank: INH, Grace: IND, Heidi: CIT, Ivan: CIT, Judy: CIT}}"
	classic  = "{setup: classic, assign: {Alice: cop, Bob: doctor, Carol: townie, Dave: townie, Erin: goon, Frank: roleblocker, Grace: townie}}"
	homes    = "{gil: 150, holdings: {Alice: [Ohio, Indiana], Bob: [Kentucky, Tennessee], Carol: [Michigan, Illinois], Dave: [West Virginia, Virginia]}}"
)

var firstDeck = []string{"", "Alice: buy Copper, Denarius, Timber, Merchant, Plague", "Bob: buy 2x Denarius, Timber, Brick, Iron", ""}

var scenes = map[string]scene{
	"smuggling":  {contraband.Rules(), 8, "", nil},
	"inspection": {contraband.Rules(), 8, "", []string{"Erin: treason", "Frank: treason", ""}},
	"day":        {mafia.Rules(), 10, paranoia, nil},
	"voted":      {mafia.Rules(), 10, paranoia, []string{"Dave: vote Ivan"}},
	"night":      {mafia.Rules(), 10, paranoia, []string{""}},
	"majority":   {mafia.Rules(), 7, classic, nil},
	"bidding":    {republic.Rules(), 7, "{garnets: {Alice: 5}}", nil},
	"draft":      {republic.Rules(), 7, "", []string{""}},
	"round1":     {republic.Rules(), 7, "", firstDeck},
	"listed":     {republic.Rules(), 7, "", slices.Concat(firstDeck, []string{"Alice: buy Bribe, Marble"})},
	"round2":     {republic.Rules(), 7, "", slices.Concat(firstDeck, []string{"Bob: play all", ""})},
	"claiming":   {conquest.Rules(), 4, "", nil},
	"war":        {conquest.Rules(), 4, homes, nil},
	"armed":      {conquest.Rules(), 4, homes, []string{"Alice: buy Phoenix Shield, Atomic Bomb, Chemical Weapons, Spies, Tanks"}},
	"attacked":   {conquest.Rules(), 4, homes, []string{"Bob: attack Ohio with 10"}},
}

func (s scene) start(tb testing.TB) *gametest.Game {
	tb.Helper()
	g := gametest.Start(tb, s.rules, gametest.Config{Players: cast[:s.players], Options: s.options})
	for _, step := range s.steps {
		if name, text, ok := strings.Cut(step, ": "); ok {
			g.Say(name, text)
		} else {
			g.Advance()
		}
	}
	return g
}

// A wording is one case of testdata/sentences.
type wording struct{ place, scene, writer, text, want string }

// wordings reads the cases. "@ SCENE WRITER" holds for the lines under it. Each of those is a message, with \n for
// a line break, and after "=>" the orders that it gives, with "?" before one that is only proposed.
func wordings(tb testing.TB) (cases []wording) {
	tb.Helper()
	files, _ := filepath.Glob("testdata/sentences/*.txt")
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		var w wording
		for i, line := range strings.Split(string(data), "\n") {
			switch fields := strings.Fields(line); {
			case len(fields) == 0 || fields[0] == "#":
			case fields[0] == "@":
				w.scene, w.writer = fields[1], fields[2]
			default:
				text, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
				w.place, w.text, w.want = fmt.Sprintf("%s:%d", file, i+1), strings.ReplaceAll(text, `\n`, "\n"), want
				cases = append(cases, w)
			}
		}
	}
	if len(cases) == 0 {
		tb.Fatal("there are no cases")
	}
	return cases
}

func startAll(tb testing.TB) map[string]*gametest.Game {
	games := map[string]*gametest.Game{}
	for name, s := range scenes {
		games[name] = s.start(tb)
	}
	return games
}

func read(tb testing.TB, g *gametest.Game, writer, text string) []orders.Statement {
	tb.Helper()
	statements, err := g.Match.Read(g.Player(writer), text)
	if err != nil {
		tb.Fatal(err)
	}
	return statements
}

func ordersIn(statements []orders.Statement) string {
	var found []string
	for _, st := range statements {
		switch {
		case st.Proposed:
			found = append(found, "?"+st.Plain())
		case st.IsOrder():
			found = append(found, st.Plain())
		}
	}
	return strings.Join(found, "; ")
}

func saved(tb testing.TB, g *gametest.Game) string {
	tb.Helper()
	data, err := g.Save()
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func TestSentences(t *testing.T) {
	games := startAll(t)
	for _, w := range wordings(t) {
		if got := ordersIn(read(t, games[w.scene], w.writer, w.text)); got != w.want {
			t.Errorf("%s: %q\n got %s\nwant %s", w.place, w.text, cmp.Or(got, "talk"), cmp.Or(w.want, "talk"))
		}
	}
	for name, g := range games {
		if saved(t, g) != saved(t, scenes[name].start(t)) {
			t.Errorf("reading changed the scene %q", name)
		}
	}
}

func TestAForbiddenOrderIsRefusedWithItsRule(t *testing.T) {
	scenes["smuggling"].start(t).Refuses("Alice", "This time I'm smuggling 75 and letting Erin know", "Erin is on the other team")
	scenes["night"].start(t).Refuses("Dave", "I am going to be investigating Bob", "Your role cannot investigate")
	scenes["war"].start(t).Refuses("Alice", "we're invading Indiana at number 4", "Indiana is your own")
}

func TestAConditionThatCannotBeTestedIsRefused(t *testing.T) {
	g := scenes["day"].start(t)
	for _, text := range []string{
		"I'm voting Bob, provided he keeps up the act", "If you insist on lurking I vote Bob", "If you don't please the town I vote Bob",
	} {
		g.Refuses("Dave", text, "which I cannot test")
	}
	g.Refuses("Dave", "If that's how you play I vote Bob", "could not read this as a plan")
}

func TestAGuessedNameIsShown(t *testing.T) {
	receipt := scenes["night"].start(t).Send("Alice", "checking Hiedi")
	gametest.Includes(t, fmt.Sprint(receipt.Accepted, receipt.Readings), "investigate Heidi", "“Hiedi” was read as Heidi.")
}

func TestAQuestionIsMarkedEvenBesideAnOrder(t *testing.T) {
	g := scenes["day"].start(t)
	for text, want := range map[string]bool{
		"how long is the night":                 true,
		"Voting Bob. Do ties go to the dice?":   true,
		"vote Bob or Carol, which is smarter?!": true,
		"Voting Bob. What a day.":               false,
	} {
		if got := slices.ContainsFunc(read(t, g, "Dave", text), func(st orders.Statement) bool { return st.Question }); got != want {
			t.Errorf("%q asks something: %v, want %v", text, got, want)
		}
	}
}

func TestAnswersInSentences(t *testing.T) {
	g := scenes["war"].start(t)
	g.Send("Alice", "probably attacking Kentucky with 12")
	for text, want := range map[string]string{
		"Yes, that is the one. Thanks!":      "yes",
		"sounds good":                        "yes",
		"yep, attack Kentucky":               "yes",
		"yes and buy Tanks as well":          "yes; buy Tanks",
		"no, I meant Tennessee":              "no; ?attack Tennessee with 12",
		"Nope, leave it.":                    "no",
		"yes but make it 21":                 "?attack Kentucky with 21",
		"yeah I'm still thinking about that": "",
		"ok so who holds Maine?":             "",
		"no idea":                            "",
	} {
		if got := ordersIn(read(t, g, "Alice", text)); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
	if got := ordersIn(read(t, g, "Bob", "Yes, that is the one. Thanks!")); got != "" {
		t.Errorf("a player who was asked nothing said %s", got)
	}
}

func TestAHostsSentencesAreNotRead(t *testing.T) {
	g := scenes["day"].start(t)
	for _, writer := range []string{"host", "Dave"} {
		if got := ordersIn(read(t, g, writer, "so we are removing Bob, and pausing the game")); got != "" {
			t.Errorf("from %s that was read as %s", writer, got)
		}
	}
}

func TestASetUpsOwnAbilityIsReadFromWhatItDoes(t *testing.T) {
	file := filepath.Join(t.TempDir(), "own.yaml")
	setup := "roles:\n  nun: {side: ally, abilities: [{does: protect, order: bless}]}\n  monk: {side: ally}\n  imp: {side: enemy}\n"
	if err := os.WriteFile(file, []byte(setup), 0o600); err != nil {
		t.Fatal(err)
	}
	options := fmt.Sprintf("{setup: %q, roles: {nun: 1, monk: 3, imp: 1}, missing_vote: none, assign: {Alice: nun, Bob: monk, Carol: monk, Dave: monk, Erin: imp}}", file)
	g := scene{mafia.Rules(), 5, options, []string{""}}.start(t)
	for _, text := range []string{"Tonight I'm blessing Carol", "keep Carol safe please", "Carol"} {
		if got := ordersIn(read(t, g, "Alice", text)); got != "bless Carol" {
			t.Errorf("%q was read as %q", text, got)
		}
	}
}

// Two games differ only in what the writers may not know, so all that they write must be read alike.
func TestReadingRevealsNoRole(t *testing.T) {
	const swapped = "{abstain_closes: never, missing_vote: none, assign: {Alice: LOY, Bob: DEF, Carol: TRO, Dave: CIT, Erin: CIT, Frank: CIT, Grace: CIT, Heidi: IND, Ivan: SCA, Judy: INH}}"
	proposals := 0
	for _, steps := range [][]string{nil, {""}} {
		one, other := scene{mafia.Rules(), 10, paranoia, steps}.start(t), scene{mafia.Rules(), 10, swapped, steps}.start(t)
		for _, writer := range cast[:4] {
			for _, name := range cast {
				for _, form := range []string{"%s", "maybe %s", "I'll pay %s a call", "probably check %s", "kill %s", "take out %s I guess", "recruiting %s", "cover %s, if he's a Communist"} {
					text := fmt.Sprintf(form, name)
					a, b := one.Send(writer, text), other.Send(writer, text)
					if proposals += len(a.Proposed); fmt.Sprint(a) != fmt.Sprint(b) {
						t.Errorf("%s sent %q, and got\n%+v in one game and\n%+v in the other", writer, text, a, b)
					}
				}
			}
		}
	}
	if proposals == 0 {
		t.Error("nothing was proposed, so nothing was shown")
	}
}

// Likewise for what other players hold, or have sent in secret.
func TestReadingRevealsNoHoldingsOrOrders(t *testing.T) {
	for name, c := range map[string]struct{ secrets, texts []string }{
		"war": {
			[]string{"Bob: buy Tanks, Phoenix Shield, Spies", "Bob: use Phoenix Shield", "Bob: standing defence 7"},
			[]string{"Kentucky 7", "maybe hit Kentucky", "I might as well offer Bob 5 gil for his tanks", "probably offer Bob Indiana for 140 gil", "tanks, Bob", "Bob 20 gil"},
		},
		"smuggling": {
			[]string{"Bob: treason", "Erin: smuggle 100", "Carol: forward from Alice to Erin"},
			[]string{"75, Bob I guess", "75, Carol I guess", "maybe relay Bob to Erin", "Erin", "probably 100"},
		},
		"round1": {
			[]string{"Bob: buy Bribe", "Bob: play all", "Carol: buy Marble"},
			[]string{"Bribe", "maybe a Marble", "Plague for Bob I guess", "Iron", "I'll pinch the Brick"},
		},
	} {
		other := scenes[name]
		other.steps = slices.Concat(other.steps, c.secrets)
		proposals := 0
		for _, text := range c.texts {
			a, b := scenes[name].start(t).Send("Alice", text), other.start(t).Send("Alice", text)
			if proposals += len(a.Proposed); fmt.Sprint(a) != fmt.Sprint(b) {
				t.Errorf("%s: %q got\n%+v in one game and\n%+v in the other", name, text, a, b)
			}
		}
		if proposals == 0 {
			t.Errorf("%s: nothing was proposed, so nothing was shown", name)
		}
	}
}

// checkPlainForms fails unless whatever is read has a plain form that the exact
// grammar reads alike, and is no host's command unless it was typed as one.
func checkPlainForms(t *testing.T, g *gametest.Game, seat int, text string) {
	t.Helper()
	statements, _ := g.Match.Read(engine.Player(seat%len(g.Table.Seats)), text)
	exact, _ := g.Grammar().Read(text)
	for _, st := range statements {
		if !st.IsOrder() || slices.ContainsFunc(exact, func(e orders.Statement) bool { return e.IsOrder() && e.Plain() == st.Plain() }) {
			continue
		}
		if again, _ := g.Grammar().Read(st.Plain()); len(again) != 1 || again[0].Plain() != st.Plain() || g.Grammar().Verb(st.Order).Host {
			t.Errorf("%q was read as %q, and that as %q", text, st.Plain(), ordersIn(again))
		}
	}
}

func FuzzRead(f *testing.F) {
	games, names := startAll(f), slices.Sorted(maps.Keys(scenes))
	for _, w := range wordings(f) {
		f.Add(uint8(slices.Index(names, w.scene)), uint8(slices.Index(cast, w.writer)), w.text)
	}
	f.Fuzz(func(t *testing.T, scene, seat uint8, text string) {
		checkPlainForms(t, games[names[int(scene)%len(names)]], int(seat), text)
	})
}

// Scraps of real messages reach further into the reader than random bytes do.
func TestScrapsOfSentences(t *testing.T) {
	games, cases, random := startAll(t), wordings(t), rand.New(rand.NewPCG(1, 2))
	games["war"].Send("Alice", "probably attacking Kentucky with 12")
	for range 2000 {
		at, text := random.IntN(len(cases)), ""
		for range 1 + random.IntN(5) {
			words := strings.Split(cases[(at+random.IntN(40))%len(cases)].text, " ")
			from := random.IntN(len(words)) * random.IntN(2)
			text += strings.Join(words[from:from+1+random.IntN(len(words)-from)], " ") + []string{" ", ", ", ". ", "\n", " if ", ", no "}[random.IntN(6)]
		}
		checkPlainForms(t, games[cases[at].scene], slices.Index(cast, cases[at].writer), text)
	}
}

// BenchmarkRead reads a message in a game that is in use, and as the first in one that was just loaded.
func BenchmarkRead(b *testing.B) {
	for name, text := range map[string]string{
		"smuggling": "Hi! Erin went low last time, so I'm bringing 75 mil and telling Carol. Have a good weekend",
		"day":       "Ivan has not answered a single question today, so my vote goes to him. Sorry Ivan!",
		"round1":    "I'll play Denarius, Copper and then Plague on Dave. In the shop get me a Bribe please",
		"war":       "Bob has had this coming for a while. I'm going after Kentucky, and my number is 37.",
	} {
		g := scenes[name].start(b)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				read(b, g, "Alice", text)
			}
		})
		b.Run(name+"-first", func(b *testing.B) {
			for b.Loop() {
				g.ForgetGrammar()
				read(b, g, "Alice", text)
			}
		})
	}
}

// longLines are repeated to make the messages that cost most to read.
var longLines = map[string]string{
	"talk":   "Bob said he would hit Ohio with 4, but if that fails I think Carol might take Kentucky instead. ",
	"orders": "hitting Kentucky (3) and Virginia (4), no wait, 5, and if I win get me Tanks and ",
	"run-on": "take Ohio 5 Bob ",
}

// longMessage returns a message of nearly a size, in bytes.
func longMessage(line string, size int) string {
	line = strings.Repeat(line, 4) + "\n"
	return strings.Repeat(line, size/len(line))
}

// Allocations stand in for time, which a test cannot measure reliably.
func TestReadingGrowsInLineWithLength(t *testing.T) {
	g := scenes["war"].start(t)
	for name, line := range longLines {
		perByte := func(size int) float64 {
			text := longMessage(line, size)
			return testing.AllocsPerRun(1, func() { read(t, g, "Alice", text) }) / float64(len(text))
		}
		if short, long := perByte(prose.MaxLength/5), perByte(prose.MaxLength/2); long > 1.5*short {
			t.Errorf("%s: %.1f allocations a byte in a short message, and %.1f in a long one", name, short, long)
		}
	}
}

// BenchmarkReadLong shows the time for each byte as a message grows to its limit.
func BenchmarkReadLong(b *testing.B) {
	g := scenes["war"].start(b)
	for name, line := range longLines {
		for _, size := range []int{prose.MaxLength / 10, prose.MaxLength} {
			b.Run(fmt.Sprint(name, size), func(b *testing.B) {
				text := longMessage(line, size)
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					read(b, g, "Alice", text)
				}
			})
		}
	}
}
