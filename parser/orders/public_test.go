package orders

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"umpire/engine"
	"umpire/parser/internal/markup"
)

func threadSeats() []engine.Seat {
	var seats []engine.Seat
	for _, name := range []string{"Ben", "Cora", "Dev", "Lady Jay", "Lord Jay", "TheTallHeron", "Wilhelmina", "Abel", "Dan", "Daniela"} {
		seats = append(seats, engine.Seat{Name: name})
	}
	return seats
}

func threadGrammar(tb testing.TB, seats []engine.Seat, markedOnly bool) *Grammar {
	tb.Helper()
	g, err := New(engine.Language{
		MarkedOnly: markedOnly,
		Verbs: []engine.Verb{
			{Name: "vote", Public: true, Forms: []string{"(vote|lynch) [for] {player}", "vote [for] (myself|me)", "unvote [and] vote {player}"}},
			{Name: "unvote", Kind: "vote", Life: engine.Clearing, Public: true, Forms: []string{"unvote", "unvote {player}"}},
			{Name: "abstain", Kind: "vote", Public: true, Forms: []string{"abstain", "no lynch", "vote no lynch"}},
			{Name: "attack", Life: engine.AtOnce, Public: true, Forms: []string{"(attack|invade) {land} [with {number}]"}},
			{Name: "tax", Life: engine.Lasting, Public: true, Forms: []string{"tax {player}..."}},
			{Name: "protect", Forms: []string{"protect {player}"}},
		},
		Words: map[string]engine.Vocabulary{"land": {Noun: "territory", Terms: []engine.Term{{Name: "Sweden"}, {Name: "Norway"}}}},
	}, seats)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func readPost(g *Grammar, text string) []Statement {
	words, _ := markup.Read(text)
	return g.ReadPost(words.Lines())
}

func counted(statements []Statement) string {
	var texts []string
	for _, st := range statements {
		if st.IsOrder() {
			texts = append(texts, st.Order.Text)
		}
	}
	return strings.Join(texts, "; ")
}

func TestPostsThatCount(t *testing.T) {
	g := threadGrammar(t, threadSeats(), false)
	for text, want := range map[string]string{
		"Hmm. **Vote: TTH** again":                      "vote TheTallHeron",
		"**vote heron**":                                "vote TheTallHeron",
		"**Vote: Wilhemlina, obviously**":               "vote Wilhelmina",
		"**VOTE: ladyjay (that makes four)**":           "vote Lady Jay",
		"**Vote: Cora's replacement**":                  "vote Cora",
		"**Vote: Cora for dodging**":                    "vote Cora",
		"**Vote; Cora**":                                "vote Cora",
		"**Enough of this. Vote: Cora**":                "vote Cora",
		"Right. **Vote:** Cora for dodging":             "vote Cora",
		"[v]vote Cora[/v]":                              "vote Cora",
		"Oh, why not **vote Cora**":                     "vote Cora",
		"With that said **vote Cora**":                  "vote Cora",
		"**Vote: no lynch, sadly**":                     "abstain",
		"**Unvote: Feathers**":                          "unvote",
		"**Unvote Ben**":                                "unvote",
		"**Unvote: wherever my vote is**":               "unvote",
		"**Unvote if I had one down**":                  "unvote",
		"**Unvote Feathers, vote Bne**":                 "unvote; vote Ben",
		"**Vote: Cora**\n**Unvote: Ben**":               "vote Cora; unvote Ben",
		"**Vote: Cora**\nvote Ben":                      "vote Cora",
		"That settles it.\n\nvote Cora":                 "vote Cora",
		"Vote Lady Jay.":                                "vote Lady Jay",
		"unvote\nvote Cora":                             "unvote; vote Cora",
		"Ben was right about her, so:\nvote Cora":       "vote Cora",
		"I am with Ben on this:\nVote: Cora":            "vote Cora",
		"Cora, you are lying.\nvote Cora":               "vote Cora",
		"Vote: Ben\nno, wait\nVote: Cora":               "vote Ben; vote Cora",
		"I'll invade Sweden with 40":                    "attack Sweden with 40",
		"attack Sweden\nattack Norway please":           "attack Sweden; attack Norway",
		"This one is for Ben:\nattack Norway":           "attack Norway",
		"Sorry! **attack Norway with 3** and good luck": "attack Norway with 3",
	} {
		if got := counted(readPost(g, text)); got != want {
			t.Errorf("%q counted as %q, want %q", text, got, want)
		}
	}
}

func TestPostsThatMoveNothingAndAreReported(t *testing.T) {
	g := threadGrammar(t, threadSeats(), false)
	for _, text := range []string{
		"We must never **vote Cora** today.",
		"I'm not going to **vote: Cora**",
		"Could you all **unvote** for a moment",
		"Dev wrote **Vote: Cora** and ran.",
		`He typed "**Vote: Cora**" and ran.`,
		"Do **not** **vote Cora**",
		"If I die **vote Cora**",
		"I shall **vote Cora** if she dodges again",
		"Ben, **vote Cora**",
		"**Intent to vote: Cora**",
		"**Please vote Cora**",
		"**vote Cora if she dodges again**",
		"**Vote: Cora or Ben**",
		"**Vote: Cora; just kidding**",
		"**vote Cora was the wrong move**",
		"**vote Cora?**",
		"**Vote: LJ**",
		"**Vote: Lady Purple**",
		"**Vote: a lurker**",
		"**Vote: whoever defends Cora**",
		"Unvote, please.",
		"lynch Cora",
		"Vote for Cora!",
		"vote wil",
		"I want to vote Cora",
		"vote Croa",
		"vote Cora; she lied",
		"Ben, think about it.\nunvote",
		"A word for all of you:\n\nvote Cora",
		"This is how Dev voted last time:\nVote: Cora\nUnvote",
		"vote Cora\nvote Ben",
		"No lynch:",
		"Everybody, now is the time:\nattack Norway",
		// A guess at these could not be put right, or would drop part of a list.
		"**attack Swedne**",
		"**attack Sweden with luck**",
		"**tax Ben, Croa**",
	} {
		if statements := readPost(g, text); counted(statements) != "" || len(statements) == 0 {
			t.Errorf("%q gave %+v, want only refusals", text, statements)
		}
	}
}

func TestWhatIsSaidOfAName(t *testing.T) {
	g := threadGrammar(t, threadSeats(), false)
	for text, want := range map[string][3]string{
		"**Vote: Bne**":                  {"“Bne” was read as Ben.", "", ""},
		"**Vote: Wil, at last**":         {"", "", ""},
		"**Vote: Jay**":                  {"", "“Jay” could be Lady Jay or Lord Jay. Write the whole name.", ""},
		"**Vote: Big Bird for lurking**": {"", "There is no player called “Big Bird”.", "Big Bird"},
		"Vote: Feathers":                 {"", "There is no player called “Feathers”.", ""},
		"Do not **vote Feathers**":       {"", "There is no player called “Feathers”.", ""},
	} {
		statements := readPost(g, text)
		if len(statements) != 1 || [3]string{statements[0].Note, statements[0].Refusal, statements[0].Unknown} != want {
			t.Errorf("%q gave %+v, want the note, refusal and unknown name %q", text, statements, want)
		}
	}
}

func TestNamesAreFoundAmongThoseStillIn(t *testing.T) {
	seats := threadSeats()
	g := threadGrammar(t, seats, false)
	for i, seat := range seats {
		seats[i].Out = seat.Name == "Lord Jay" || seat.Name == "Dan"
	}
	// The rules refuse a vote for Dan. It must not go to Daniela.
	for text, want := range map[string]string{"**Vote: LJ**": "vote Lady Jay", "**Vote: Da**": "vote Daniela", "**Vote: Dan, again**": "vote Dan"} {
		if got := counted(readPost(g, text)); got != want {
			t.Errorf("%q counted as %q, want %q", text, got, want)
		}
	}
}

func TestMarkedOnly(t *testing.T) {
	g := threadGrammar(t, threadSeats(), true)
	for text, want := range map[string]string{"Vote: Ben": "", "unvote": "", "**Vote:** Ben": "vote Ben", "**vote** Ben": "vote Ben", "[v]Ben[/v]": "vote Ben"} {
		if statements := readPost(g, text); counted(statements) != want || len(statements) != 1 {
			t.Errorf("%q gave %+v, want %q", text, statements, want)
		}
	}
}

func TestAnyRunOfWordsNamesOnlyWhomItHolds(t *testing.T) {
	g := threadGrammar(t, threadSeats(), false)
	pieces := strings.Fields(`** ** ** [v] [/v] vote vote: unvote lynch no attack ; : , . " ? ' - ( ## not or and if please for Bne Ben Sweden é`)
	pieces = append(pieces, "\n", " ", " ", " ", " ", " ", " ", " ", " ")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := ""
		for range random.IntN(16) {
			text += pieces[random.IntN(len(pieces))]
		}
		for _, st := range readPost(g, text) {
			if name := st.Order.Name("player"); st.IsTalk() || name != "" && name != "Ben" {
				t.Fatalf("%q gave %+v", text, st)
			}
		}
	}
}

func FuzzPostsReadAlike(f *testing.F) {
	for _, seed := range []string{"do not **Vote; Bne (L-1)** or", "[v]unvote, vote LJ's[/v]\nBen, look:\n\nvote Cora; unvote", "**Vote:** ~TTH~ and **tax Dev**"} {
		f.Add(seed)
	}
	g := threadGrammar(f, threadSeats(), false)
	f.Fuzz(func(t *testing.T, text string) {
		statements := readPost(g, text)
		if slices.ContainsFunc(statements, func(st Statement) bool {
			return st.IsTalk() || st.IsOrder() && (!g.Verb(st.Order).Public || st.Unknown != "")
		}) {
			t.Errorf("%q gave %+v, which are not all public orders and near misses", text, statements)
		}
		if fresh := readPost(threadGrammar(t, threadSeats(), false), text); show(fresh) != show(statements) {
			t.Errorf("%q gave %s after other posts, and %s alone", text, show(statements), show(fresh))
		}
	})
}

func BenchmarkReadPost(b *testing.B) {
	g := threadGrammar(b, threadSeats(), false)
	for b.Loop() {
		readPost(g, "I have read it all again and I do not like it.\n\n**Unvote, Vote: Wilhemlina for dodging**")
	}
}
