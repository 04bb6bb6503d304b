package script_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"umpire/engine"
	"umpire/engine/script"
	"umpire/internal/gametest"
	"umpire/internal/referee"
)

// head is the first two lines of a script.
const head = `about("Test", rules = "None.")
order("pick {n}", n = number(1, 9), help = "Picks.")
`

const idle = "def resolve(game):\n    pass\n"

var three = gametest.Config{Players: referee.ExampleNames(3)}

func TestMistakesHaveALineAndASentence(t *testing.T) {
	for rest, want := range map[string]string{
		"def resolve(game)\n    pass":                                "game.star:3: this line needs a colon",
		"def resolve(game):\npass":                                   "game.star:4: this line must be indented",
		"import random":                                              "game.star:3: a script cannot import anything",
		`load("other.star", "x")`:                                    "game.star:3: a script is one file",
		"def resolve(game):\n    game.say(f\"{game}\")":              `game.star:4: scripts have no f"..." strings`,
		"def resolve(game):\n    x = sum(p for p in game.players)":   "game.star:4: put square brackets",
		"def resolve(game):\n    x = 1 < 2 < 3":                      "game.star:4: scripts cannot chain comparisons",
		"def resolve(game):\n    if game is None:\n        pass":     "game.star:4: scripts have no “is”",
		"def resolve(game):\n    open(\"/etc/hosts\")":               "game.star:4: nothing is called open",
		"def resolve(game):\n    talley([])":                         "game.star:4: nothing is called talley; did you mean tally?",
		"def resolv(game):\n    pass":                                "game.star:3: nothing calls resolv; did you mean resolve?",
		"def resolve():\n    pass":                                   "game.star:3: resolve must take 1 parameter: game",
		"":                                                           "needs a function that says what happens at a deadline",
		"order(\"bid {n}\", help = \"Bids.\")":                       "game.star:3: say what {n} holds",
		"order(\"bid\", hlep = \"Bids.\")":                           "game.star:3: hlep is neither a slot of this form nor a setting of order; did you mean help?",
		"order(\"bid [all\", help = \"Bids.\")":                      "game.star:3: the brackets of the form",
		"order(\"pick {p}\", p = PLAYER, help = \"Picks.\")":         `game.star:3: there is already an order called "pick"; give this one a name of its own, as in name = "pick p"`,
		"order(\"go\", name = \"Go!\", help = \"Goes.\")":            "game.star:3: \"Go!\" cannot name an order",
		"order(\"go\", name = \"final\", help = \"Goes.\")\n" + idle: "game.star:3: “final” means something in every game",
		"order(\"pick {m}\", m = number(1), name = \"again\", help = \"Picks.\")\n" + idle: "would be read as the order pick",
		"order(\"pause\", help = \"Waits.\")\n" + idle:                                     "game.star:3: “pause” means something in every game",
		"order(\"go\", phase = \"night\", help = \"Goes.\")\n" + idle:                      "game.star:3: there is no phase called",
		"order(\"go\", at_once = True, help = \"Goes.\")\n" + idle:                         "game.star:3: go acts at once, so the script needs",
		"order(\"go\", example = \"stay\", help = \"Goes.\")\n" + idle:                     "game.star:3: the example “stay” does not fit",
		"phase(\"day\", time = \"soon\")":                                                  "game.star:3: \"soon\" is not a length of time",
		"while True:\n    pass":                                                            "it probably has a loop that never ends",
		"x = [0] * 900000000":                                                              "too much memory",
		"def resolve(game):\n    pass\n#" + strings.Repeat("x", 300<<10):                   "200 KB at most",
	} {
		if _, err := script.FromFile("game.star", []byte(head+rest)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q gives %v, want %q", rest, err, want)
		}
	}
}

func TestAFailureChangesNothingButPauses(t *testing.T) {
	for line, want := range map[string]string{
		"x = {}[game.players[1]]":                       "game.star:7: the dict has no key Bob",
		"x = game.players[0].scroe":                     "player.scroe has no value",
		"for i in range(1000000000): pass":              "a loop that never ends",
		"for i in range(3000): game.say(i)":             "the script says and tells more than",
		"for i in range(99): game.text += game.text":    "too much memory",
		"game.text = 'x' * 2000000":                     "the game has grown past 1 MB",
		"game.list = []; game.list.append(game.list)":   "it holds itself",
		"game.f = resolve":                              "game.f cannot be saved: it holds a function",
		"game.say('x' * 2000000)":                       "more than 1 MB of text",
		"game.finish('Alice')":                          "takes a player or a list of players",
		"(lambda f: f(f))(lambda f: f(f))":              "game.star:7: a function calls itself without end",
		"game.round = 3":                                "game.round is umpire's own",
		"game.title_phase('x')":                         "only in begin",
		"refuse('no')":                                  "only in check and act",
		"game.say(table(['a', 'b'], [[game.playing]]))": "must be a list of 2",
	} {
		rules := fromSource(t, head+"def resolve(game):\n    game.text = 'x'\n    game.say('Done.')\n    game.eliminate(game.players[game.roll('who', 3) - 1])\n    "+line)
		g := gametest.Start(t, rules, three)
		g.Say("Alice", "pick 3\nround 2: pick 4")
		before, _ := json.Marshal([]any{g.Game, g.Table})
		g.Wake(engine.Deadline)
		out := g.Take()
		if out.Fault == nil || !strings.Contains(out.Fault.Detail, want) {
			t.Errorf("%s gives %v, want %q", line, out.Fault, want)
		}
		after, _ := json.Marshal([]any{g.Game, g.Table})
		if len(out.Notices)+len(out.Rolls) > 0 || len(out.Events) != 1 || !g.Paused() || string(before) != string(after) {
			t.Errorf("%s left %+v and %s", line, out, after)
		}
	}
}

func TestAFailedCheckOfAnOrderAheadUndoesTheResult(t *testing.T) {
	g := gametest.Start(t, fromSource(t, head+idle+"def check(game, order):\n    x = 1 // (order.n - 4)"), three)
	g.Say("Alice", "pick 3\nround 2: pick 4")
	g.Advance()
	if g.Table.Phase.Number != 1 || !g.Paused() {
		t.Errorf("the game is in %s", g.Table.Phase.Title)
	}
	g.Stands("Alice", "pick 3", "round 2: pick 4")
	g.Refuses("Bob", "pick 4", "The game's script has failed")
}

func TestChecksAndViewsMayOnlyLook(t *testing.T) {
	for _, line := range []string{"game.n = 1", "game.list.append(1)", "game.say('hi')", "game.roll('x', 6)", "order.by.n = 1"} {
		g := gametest.Start(t, fromSource(t, head+idle+"def start(game):\n    game.list = []\ndef check(game, order):\n    "+line), three)
		g.Play(referee.Message{By: 0, Written: g.Table.Now}, "pick 1")
		if fault := g.Fault(); fault == nil || !strings.Contains(fault.Detail, "only look") {
			t.Errorf("%s gives %v", line, fault)
		}
	}
}

func TestValuesSurviveAndFollowAReplacement(t *testing.T) {
	g := gametest.Start(t, fromSource(t, head+`
def value(game):
    a, b = game.players[:2]
    return [None, True, -7, 1 << 60, 0.5, 2.0, "é", (1, a), {b: 1, a: [2], (1, 2): {}, 3: "to %s" % b}, set([b, 1])]
def start(game):
    game.kept = value(game)
def resolve(game):
    if repr(game.kept) != repr(value(game)) or game.kept != value(game):
        fail(game.kept)
    if game.round == 1:
        game.first = game.orders()[0]
    game.say(game.kept[8][3], game.first.by + " picked %d" % game.first.n)
`), three)
	g.Say("Bob", "pick 2")
	g.Advance()
	g.Replace(1, "Ben", nil)
	g.Read(gametest.Public)
	g.Advance()
	gametest.Includes(t, g.Read(gametest.Public), "to Ben", "Ben picked 2")
}

func TestWhatPlayersTypeStaysText(t *testing.T) {
	const typed = "⟦000⟧ **bold** | [a](http://example.org) `x` <b>"
	g := gametest.Start(t, fromSource(t, head+`order("answer {text}", text = TEXT, help = "Answers.")
def resolve(game):
    game.say(game.orders("answer")[0].text)`), three)
	g.Say("Bob", "answer: "+typed)
	g.Advance()
	gametest.Includes(t, g.Read(gametest.Public), typed)
}

func TestRollsOfOneLabelDifferAndNameNobody(t *testing.T) {
	g := gametest.Start(t, fromSource(t, head+`def resolve(game):
    game.rolls = [game.roll("a die for %s" % game.players[1], 6) for _ in range(2)]`), three)
	g.Wake(engine.Deadline)
	dice := engine.NewDice("test", nil)
	dice.Roll("round 1: a die for seat 2 (1)", 6)
	dice.Roll("round 1: a die for seat 2 (2)", 6)
	if got := g.Take().Rolls; !reflect.DeepEqual(got, dice.Rolls) {
		t.Errorf("the rolls are %v, want %v", got, dice.Rolls)
	}
}

func TestTeamsAdjustmentsAndTextSlots(t *testing.T) {
	g := gametest.Start(t, fromSource(t, head+idle+`
order("whisper [to] {player} {text}", player = OTHER, text = TEXT, at_once = True, help = "Whispers.")
def start(game):
    for p, team in zip(game.players, ["red", "red", None]):
        p.team, p.score, p.safe = team, 1, False
def act(game, order):
    game.tell(order.player, "Someone says: " + order.text)
def brief(game, player):
    return "Score %d, safe %s." % (player.score, player.safe)`), three)
	g.Say("Alice", "tell team: hello\n\nwhisper to Carol good luck")
	g.Say("Bob", "I think I'll pick 3, and maybe whisper later")
	gametest.Includes(t, g.Read("Bob"), "hello")
	if told := g.Read("Carol"); told != "Someone says: good luck" {
		t.Errorf("Carol is told %q", told)
	}
	g.Refuses("Carol", "tell team: hello", "no team")
	g.Say("host", "adjust Bob score +4\nadjust Bob safe 1")
	g.Refuses("host", "adjust Bob rock +1", "There is no figure called “rock”. Write safe or score.")
	g.Refuses("host", "adjust Bob safe 2", "Write 1 or 0")
	gametest.Includes(t, g.Brief("Bob"), "Score 5, safe True.")
}

func TestOrdersThatBeginAlike(t *testing.T) {
	rules := fromSource(t, head+`
order("give {n} stars to {who}", n = number(1), who = OTHER, help = "Gives stars.")
order("give {n} {card} to {who}", name = "give card", n = number(1), card = ["rock", "paper"], who = OTHER, words = ["hand"], help = "Gives cards.")
order("challenge {who}", who = OTHER, words = ["duel", "fight"], help = "Asks for a duel.")
def resolve(game):
    game.say(["%s: %s %d." % (o.by, o.name, o.n) for o in game.orders("give") + game.orders("give card")])
    if game.round == 2:
        game.finish([])`)
	g := gametest.Start(t, rules, three)
	g.Say("Alice", "give 2 stars to Bob\ngive 1 rock to Carol\nhand 3 paper to Bob")
	g.Stands("Alice", "give 2 stars to Bob", "give 3 paper to Bob")
	g.Say("Bob", "I'll give Carol 4 rock")
	g.Say("Carol", "I'd like to duel Bob")
	g.Say("Carol", "I'll give Bob 5 stars")
	g.Stands("Carol", "challenge Bob", "give 5 stars to Bob")
	g.Advance()
	gametest.Includes(t, g.Read(gametest.Public), "Alice: give 2.", "Alice: give card 3.", "Bob: give card 4.", "Carol: give 5.")
	gametest.Suite(t, rules, rules.Sample)
}

func TestARefusalListsTheChoices(t *testing.T) {
	g := gametest.Start(t, fromSource(t, head+idle+`order("play {card}", card = ["rock", "paper"], help = "Plays.")`), three)
	g.Refuses("Bob", "play lizard", "Write rock or paper.")
}

func TestAGameWithoutConditionsSaysSo(t *testing.T) {
	g := gametest.Start(t, fromSource(t, head+idle), three)
	read, _ := g.Grammar().Read("if Alice picks 2 then pick 3")
	gametest.Includes(t, fmt.Sprint(read), "takes no conditional orders")
}

func TestOptions(t *testing.T) {
	rules := fromSource(t, `N = option("n", 3, min = 1, max = 5)
MODE = option("mode", "slow", choices = ["slow", "fast"])
LOUD = option("loud", False)
WORDS = option("words", ["a, b"])
`+head+idle+`def standing(game):
    return "%s %s %s %s" % (N, MODE, LOUD, WORDS)`)
	for options, want := range map[string]string{"": `3 slow False ["a, b"]`, "{n: 5, mode: Fast, loud: yes, words: [x, y]}": `5 fast True ["x", "y"]`} {
		g := gametest.Start(t, rules, gametest.Config{Options: options})
		gametest.Includes(t, g.Text(g.Game.Standing(g.Table)), want)
	}
	for options, want := range map[string]string{"n: 6": "from 1 to 5", "mdoe: fast": `did you mean "mode"`, "round_time: 0s": "too short"} {
		if _, err := referee.SampleSetup(rules, three.Players, options, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", options, err)
		}
	}
}

func TestStakesAndWinnings(t *testing.T) {
	rules := fromSource(t, strings.Replace(head, `"None."`, `"None.", stake = 10`, 1)+`def resolve(game):
    for p in game.players[1:]:
        game.pay(p, -p.staked)
        game.pay(game.players[0], p.staked)
    game.finish([])`)
	setup, err := referee.SampleSetup(rules, three.Players, "", "")
	if err != nil {
		t.Fatal(err)
	}
	setup.Terms = &referee.Terms{Currency: "coins", Funds: []int64{0, 4, 25}}
	m, err := referee.New(rules, setup)
	if err != nil {
		t.Fatal(err)
	}
	m.Open()
	if got := fmt.Sprint(m.Account(setup.Seats).Stakes); got != "[{Bob 4} {Carol 10}]" {
		t.Errorf("the stakes are %s", got)
	}
	m.Wake(engine.Deadline)
	if a := m.Account(setup.Seats); a.Stakes != nil || fmt.Sprint(a.Entries) != "[{ Alice 14 result} {Bob  4 result} {Carol  10 result}]" {
		t.Errorf("the account is %v", a)
	}
}

func TestTablesSayYesAndNo(t *testing.T) {
	g := gametest.Start(t, fromSource(t, head+`def resolve(game):
    game.say(table(["In", "Out", "Both"], [[True, False, [True, False, 1]]]))`), three)
	g.Advance()
	told := g.Read(gametest.Public)
	gametest.Includes(t, told, "yes, no, 1")
	gametest.Excludes(t, told, "True", "False")
}
