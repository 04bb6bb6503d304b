package orders

import (
	"fmt"
	"strings"
	"testing"

	"umpire/engine"
	"umpire/parser/internal/markup"
)

func testGrammar(tb testing.TB) *Grammar {
	tb.Helper()
	terms := func(names ...string) (list []engine.Term) {
		for _, name := range names {
			list = append(list, engine.Term{Name: name})
		}
		return list
	}
	g, err := New(engine.Language{
		Phases: []engine.PhaseKind{{Name: "day", Unit: "day"}, {Name: "night", Unit: "night"}},
		Verbs: []engine.Verb{
			{Name: "vote", Forms: []string{"vote [for] {player}"}, Example: "vote Bob", Public: true},
			{Name: "pass", Forms: []string{"pass"}},
			{Name: "abstain", Forms: []string{"abstain", "no (vote|lynch) [for {player}]"}},
			{Name: "final", Forms: []string{"final"}},
			{Name: "back", Forms: []string{"back", "(am|i'm|i am) back"}},
			{Name: "visit", Forms: []string{"visit {land}", "i'm going to {land}", "i choose {land}", "okay then {land}"}},
			{Name: "bid", Forms: []string{"bid {number} [garnets]"}},
			{Name: "give", Forms: []string{"give {player} {change}"}},
			{Name: "slots", Forms: []string{"slots {number}..."}},
			{Name: "number", Forms: []string{"number {number} [for {land}]", "defend {land} with {number}", "{number}"}},
			{Name: "claim", Forms: []string{"claim {land}..."}},
			{Name: "play", Forms: []string{"play ({card} [on {target:player}])..."}},
			{Name: "cancel", Forms: []string{"cancel [{order:text}]"}},
		},
		Conditions: []engine.Verb{
			{Name: "alive", Forms: []string{"{player} is alive"}},
			{Name: "drew", Forms: []string{"[i] (drew|draw) {card}"}},
			{Name: "gp", Forms: []string{"gp {compare} {number}"}},
		},
		Words: map[string]engine.Vocabulary{
			"land": {Noun: "territory", Terms: terms("Virginia", "West Virginia", "New Mexico", "Colorado", "Bosnia and Herzegovina")},
			"card": {Noun: "card", Countable: true, Terms: terms("Copper", "Plague", "Treasury", "Pass of Fire")},
		},
	}, []engine.Seat{
		{Name: "Bob", Aliases: []string{"[GFF] Bobcat"}}, {Name: "Bobby"}, {Name: "Zoë"}, {Name: "Mr. Pink"}, {Name: "夜神"},
		{Name: "Megan", Aliases: []string{"Countess"}}, {Name: "Carol"}, {Name: "Carmen"}, {Name: "_x;y_"}, {Name: "Then Else"}, {Name: "@everyone"},
	})
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

// show writes an order in plain form, a refusal as !why, and talk as ~.
func show(statements []Statement) string {
	var parts []string
	for _, st := range statements {
		text := engine.Entry{Order: st.Order, Plan: st.Plan}.String()
		switch {
		case st.Refusal != "":
			text = "!" + st.Refusal
		case st.IsTalk():
			text = "~"
		case st.Ahead != Label{}:
			text = st.Ahead.String() + ": " + text
		case st.Body != "":
			text += ": " + st.Body
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " | ")
}

var readings = [][2]string{
	{"**Vote: bob**", "vote Bob"},
	{"- I’ll vote for @BOBBY, please!", "vote Bobby"},
	{"2) vote zoe 😈", "vote Zoë"},
	{"##vote mr pink.", "vote Mr. Pink"},
	{"/vote 夜神。", "vote 夜神"},
	{"vote [gff] bobcat", "vote Bob"},
	{"vote caro this round", "vote Carol"},
	{"vote _x;y_", "vote _x;y_"},
	{"vote @everyone", "vote @everyone"},
	{"bid\u00a0１２ garnets", "bid 12"},
	{"bid -5", "bid -5"},
	{"defend Colorado with -9", "number -9 for Colorado"},
	{"give Bob -5", "give Bob -5"},
	{"57.", "number 57"},
	{"Defend west virginia with 9", "number 9 for West Virginia"},
	{"slots 3 1 2", "slots 3, 1, 2"},
	{"slots 3,1,2", "slots 3, 1, 2"},
	{"claim Bosnia and Herzegovina and colo", "claim Bosnia and Herzegovina, Colorado"},
	{"claim west virginia virginia", "claim West Virginia, Virginia"},
	{"play 2x Copper, Plague x2 on Bob, two treasuries", "play Copper, Copper, Plague on Bob, Plague on Bob, Treasury, Treasury"},
	{"Play:\n1. Copper\n\n2. Pass of Fire\n3. 2 Plagues on Zoë\nfinal", "play Copper, Pass of Fire, Plague on Zoë, Plague on Zoë | final"},
	{"play Copper,\nTreasury\npass", "play Copper, Treasury | pass"},
	{"claim Bosnia and Herzegovina, West Virginia, Colorado, New Mexico vote Bob", "claim Bosnia and Herzegovina, West Virginia, Colorado, New Mexico | vote Bob"},
	{"vote Bob; final", "vote Bob | final"},
	{"Vote Bob. Final.", "vote Bob | final"},
	{"cancel vote; pass", "cancel vote | pass"},
	{"vote Bob; good luck", "vote Bob | ~"},
	{"night 2: vote Bob; pass", "night 2: vote Bob | night 2: pass"},
	{"Day 3:\n\nvote Bob\n\npass", "day 3: vote Bob | pass"},
	{"tomorrow: pass", "tomorrow: pass"},

	{"I'm back", "back"},
	{"Hi, I’m back!", "back"},
	{"I am back; vote Bob", "back | vote Bob"},
	{"- ok I'm going to Colorado", "visit Colorado"},
	{"day 3: I choose colo", "day 3: visit Colorado"},
	{"Okay then, Virginia", "visit Virginia"},
	{"if Bob is alive then I choose Virginia else I'm going to Colorado", "if Bob is alive then visit Virginia else visit Colorado"},
	{"I'm back?", "~"},
	{"I'm not back", "~"},
	{"I'm back on Monday", "~"},
	{"I'll Colorado", "~"},

	{"if Bob is alive then vote Bob otherwise pass", "if Bob is alive then vote Bob else pass"},
	{"If Bob isn't alive and gp is at least 6 or I didn't draw Copper, I'll pass", "if Bob is not alive and gp >= 6 or not drew Copper then pass"},
	{"if Then Else is alive then vote Then Else else pass", "if Then Else is alive then vote Then Else else pass"},
	{"if gp<3:\npass\nelse vote Bob", "if gp < 3 then pass else vote Bob"},
	{"if gp<3 then pass; else vote Bob", "if gp < 3 then pass else vote Bob"},
	{"vote Bob if Bob is alive", "if Bob is alive then vote Bob"},
	{"if Bob is alive then pass\nvote Zoë", "if Bob is alive then pass | vote Zoë"},

	{"tell Mr. Pink: meet me;\nat Noon?\n\npass", "tell Mr. Pink: meet me;\nat Noon? | pass"},
	{"Tell the host: hi", "tell host: hi"},
	{"announce until end: A break.\n\nPass\nEnd\npass", "announce: A break.\n\nPass | pass"},
	{"tell Bob until end:\n\nOne.\n\nTwo.\nend", "tell Bob: One.\n\nTwo."},

	{"I won't vote Bob", "~"},
	{"No way!", "~"},
	{"pass\nPlay nice, all", "pass | ~"},
	{"vote Bob?", "~"},
	{"Bob said he will vote Carol", "~"},
	{"~~pass~~", "~"},
	{"tell me about it", "~"},
	{"pass\nday 2", "pass | ~"},
	{"> pass", "~"},
	{"If I win then drinks are on me", "~"},
	{"pass on my thanks to everyone", "~"},
	{"As promised:\npass", "~ | pass"},
	{"Hard one. Vote Bob? Pass.", "~"},
	{"Orders sent:\npass", "~ | pass"},
	{"// pass", "~"},
	{"Hi, vote Bob\nb) pass", "vote Bob | pass"},
	{"I don't trust him:\nvote Bob\nUnless he claims, we are done.", "~ | vote Bob | ~"},
	{"As Carol suggested:\nvote Bob\n\nor so I hope", "~ | vote Bob | ~"},
	{"Carol said:\nnothing much\n\npass", "~ | ~ | pass"},
	{"Hi,\nvote Bob\nCarol", "~ | vote Bob | ~"},
}

func TestRead(t *testing.T) {
	g := testGrammar(t)
	for _, c := range readings {
		statements, err := g.Read(c[0])
		if got := show(statements); err != nil || got != c[1] {
			t.Errorf("%q\n got %s (%v)\nwant %s", c[0], got, err, c[1])
		}
	}
}

func TestRefusals(t *testing.T) {
	g := testGrammar(t)
	for text, want := range map[string]string{
		"vote Crol":                          "Did you mean Carol?",
		"no lynch Bob":                       "Only the start",
		"play Plague on Xyzzy":               "no player called “Xyzzy”",
		"vote car":                           "could be Carol or Carmen",
		"Vote Count":                         "no player called",
		"vote for me":                        "no player called",
		"vtoe Bob":                           "If you mean “vote Bob”",
		"voting Bob":                         "If you mean “vote Bob”",
		"vote Bob unless he claims a role":   "Only the start of this line",
		"claim Colorado pass":                "Only the start",
		"vote":                               "“vote PLAYER”, as in “vote Bob”",
		"bid 4.5":                            "bid NUMBER",
		"claim New Mex co":                   "New Mex",
		"play 2x Coper":                      "Did you mean Copper?",
		"pass ❌":                             "Only the start",
		"Bob said; pass":                     "follows other words",
		"if Bob is rich then pass":           "I cannot test “Bob is rich”",
		"if Bob is alive then vote Crol":     "Did you mean Carol?",
		"if Bob is rich:\npass":              "under a condition",
		"Carol said:\nvote Bob":              "may be someone else's",
		"**Carol Wrote:**\n\nvote Bob\npass": "may be someone else's",
		"Do NOT do this:\npass":              "may not be meant",
		"For next day:\n- pass":              "as in “day 3:”",
		"Last night:\nvote Bob":              "may not be meant for now",
		"pass\nunless Bob objects":           "followed by “unless Bob objects”",
		"pass; or not":                       "followed by “or not”",
		"vote Bob\nOR\npass":                 "Send the one order",
		"He lied. Vote: Bob. Thanks, Carol":  "follows other words",
		"else pass":                          "needs an “if",
		"tell Bob: hi\nvote Carol":           "“vote Carol” reads as an order",
		"announce until end: Hi\n\npass":     "No line says “end”",
		"tell Bob hi":                        "needs a colon",
		"tell Bob,\nvote Carol":              "lines under it were not read",
		"tell Crol: hi":                      "Did you mean Carol?",
		"as Carol:\n\nvote Bob":              "Only a host",
	} {
		statements, _ := g.Read(text)
		for _, st := range statements {
			if st.IsOrder() {
				t.Errorf("%q was read as %s", text, st.Order.Text)
			}
		}
		if got := show(statements); !strings.Contains(got, want) {
			t.Errorf("%q\n got %s\nwant it to say %s", text, got, want)
		}
	}
}

func TestTalkAfterAnAnnouncementIsPointedOut(t *testing.T) {
	g := testGrammar(t)
	for text, noted := range map[string]bool{
		"announce: A break.\n\nSee you in May.":                true,
		"tell Bob: Hello.\n\nHow are things":                   true,
		"announce: A break.\n\npass":                           false,
		"announce until end: A break.\nend\n\nSee you in May.": false,
	} {
		statements, _ := g.Read(text)
		if note := statements[0].Note; strings.Contains(note, "until end:") != noted {
			t.Errorf("%q has the note %q", text, note)
		}
	}
}

func TestTooManyLines(t *testing.T) {
	g := testGrammar(t)
	if statements, err := g.Read(strings.Repeat("pass\n\n", MaxLines)); err != nil || len(statements) != MaxLines {
		t.Errorf("at the limit: %d statements, %v", len(statements), err)
	}
	if _, err := g.Read(strings.Repeat("pass\n", MaxLines+1)); err == nil {
		t.Error("a message past the limit was read")
	}
}

func TestATangledMessageIsRefusedWhole(t *testing.T) {
	g := testGrammar(t)
	if _, err := g.Read(strings.Repeat("claim "+strings.Repeat("Colorado and ", 100)+"if x\n", MaxLines)); err == nil {
		t.Error("it was read")
	}
	long := "if Bob is alive and gp > 2 then play 2x Copper, Plague on Zoë, Treasury else claim colo, West Virginia\n"
	if statements, err := g.Read(strings.Repeat(long, MaxLines)); err != nil || !statements[MaxLines-1].IsOrder() {
		t.Errorf("a long message of good orders: %v", err)
	}
}

// Whatever is understood has a plain form that reads back as itself.
func FuzzRead(f *testing.F) {
	for _, c := range readings {
		f.Add(c[0])
	}
	g := testGrammar(f)
	f.Fuzz(func(t *testing.T, text string) {
		statements, _ := g.Read(text)
		for _, st := range statements {
			plain := engine.Entry{Order: st.Order, Plan: st.Plan}.String()
			if !st.IsOrder() || st.Body != "" || strings.Contains(plain, "cancel") || len(plain) > maxPlanTokens {
				continue
			}
			if again, _ := g.Read(plain); show(again) != plain {
				t.Errorf("%q was read as %q, and that as %q", text, plain, show(again))
			}
		}
	})
}

func FuzzReadPost(f *testing.F) {
	for _, seed := range []string{"Fine. **Vote:** Bob", "[vote] Zoë\n`vote 夜神` so ##vote", "[b]voting[/b] [v]Bob[/v]by\n[quote]**vote Carol**"} {
		f.Add(seed)
	}
	g := testGrammar(f)
	f.Fuzz(func(t *testing.T, text string) {
		words, _ := markup.Read(text)
		for _, st := range g.ReadPost(words.Lines()) {
			if st.IsTalk() || st.IsOrder() && (st.Order.Verb != "vote" || st.Plan != nil) {
				t.Errorf("%q gave %+v, which is neither a public order nor a near miss", text, st)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	g := testGrammar(b)
	for b.Loop() {
		_, _ = g.Read("Hi there,\nI'll vote for Carol.\n\nThanks")
	}
}

func ExampleGrammar_Read() {
	g, _ := New(
		engine.Language{Verbs: []engine.Verb{{Name: "vote", Forms: []string{"vote [for] {player}"}}}},
		[]engine.Seat{{Name: "Alice"}, {Name: "Bob"}},
	)
	statements, _ := g.Read("**Vote: bob**\n\nvote Alcie")
	fmt.Println(statements[0].Order.Text)
	fmt.Println(statements[1].Refusal)
	// Output:
	// vote Bob
	// There is no player called “Alcie”. Did you mean Alice?
}
