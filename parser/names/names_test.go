package names_test

import (
	"slices"
	"strings"
	"testing"

	"umpire/engine"
	"umpire/parser/names"
)

// table makes terms of "Name=alias=alias".
func table(list ...string) []engine.Term {
	var terms []engine.Term
	for _, entry := range list {
		spellings := strings.Split(entry, "=")
		terms = append(terms, engine.Term{Name: spellings[0], Aliases: spellings[1:]})
	}
	return terms
}

var players = table("Zoë", "Ben", "Dr. Quill", "TheTallHeron", "~Moss~", "Ivy of the Vale", "otter77", "Megan=Nutmeg", "Maine=ME",
	"Marianne", "Marianna", "Lady Jay", "Lord Jay", "slowpaperkite", "Wilhelmina", "さくら")

func found(terms []engine.Term, match names.Match) string {
	var list []string
	for _, term := range match.Terms {
		list = append(list, terms[term].Name)
	}
	return strings.Join(list, ", ")
}

func TestFind(t *testing.T) {
	m := names.New(players)
	for _, c := range []struct {
		text, want string
		rung       names.Rung
	}{
		{"ben", "Ben", names.Exact},
		{"@Ben", "Ben", names.Exact},
		{"さくら", "さくら", names.Exact},
		{"zoe", "Zoë", names.Bare},
		{"dr_quill", "Dr. Quill", names.Bare},
		{"nutmeg", "Megan", names.Alias},
		{"ME", "Maine", names.Alias},
		{"DrQuill", "Dr. Quill", names.Joined},
		{"the tall heron", "TheTallHeron", names.Joined},
		{"moss", "~Moss~", names.Joined},
		{"otter", "otter77", names.Start},
		{"Mari", "Marianne, Marianna", names.Start},
		{"Heron", "TheTallHeron", names.Part},
		{"Ivy Vale", "Ivy of the Vale", names.Part},
		{"otter78", "otter77", names.Part},
		{"paper", "slowpaperkite", names.Part},
		{"Jay", "Lady Jay, Lord Jay", names.Part},
		{"TTH", "TheTallHeron", names.Initials},
		{"IotV", "Ivy of the Vale", names.Initials},
		{"I.V.", "Ivy of the Vale", names.Initials},
		{"LJ", "Lady Jay, Lord Jay", names.Initials},
		{"Bne", "Ben", names.Slip},
		{"Willhelmena", "Wilhelmina", names.Slip},
		{"Herron", "TheTallHeron", names.Slip},
		{"Marianni", "Marianne, Marianna", names.Slip},
		{"LaJay", "Lady Jay", names.Nickname},
		{"Benny", "Ben", names.Nickname},
		{"spk", "slowpaperkite", names.Nickname},
		{"me", "", 0},
		{"the", "", 0},
		{"most", "", 0},
		{"Ken", "", 0},
		{"Bet", "", 0},
		{"7", "", 0},
		{"?!", "", 0},
		{"", "", 0},
	} {
		match := m.Find(c.text, nil)
		if got := found(players, match); got != c.want || match.Rung != c.rung || match.Loose() != (c.rung >= names.Part) {
			t.Errorf("Find(%q) = %q on rung %d, want %q on rung %d", c.text, got, match.Rung, c.want, c.rung)
		}
	}
}

func TestFindAmongSome(t *testing.T) {
	terms := table("Dan", "Daniel", "Lady Jay", "Lord Jay")
	isIn := func(term int) bool { return term%2 == 1 }
	for text, want := range map[string]string{"Da": "Daniel", "LJ": "Lord Jay", "Dan": "", "Lady Jay": "", "ladyjay": ""} {
		if got := found(terms, names.New(terms).Find(text, isIn)); got != want {
			t.Errorf("Find(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestAQuestionIsNoStrictMatch(t *testing.T) {
	if match := names.New(players).FindUpTo(names.Start, "Ben?", nil); match.Terms != nil {
		t.Errorf("got %v, want no match", match)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("Dr. Quill", "xX_Élan99", "DQ")
	f.Add("O'Hara", "\xff", "ohraa")
	f.Fuzz(func(t *testing.T, a, b, text string) {
		m := names.New([]engine.Term{{Name: a}, {Name: b, Aliases: []string{a + b}}})
		if match := m.Find(a, nil); !slices.Contains(match.Terms, 0) || match.Rung != names.Exact {
			t.Errorf("a name does not match itself: %v", match)
		}
		if match := m.Find(text, func(term int) bool { return term == 1 }); slices.Contains(match.Terms, 0) || (match.Rung == 0) != (match.Terms == nil) {
			t.Errorf("among the second alone: %v", match)
		}
		all, strict := m.Find(text, nil), m.FindUpTo(names.Start, text, nil)
		if all.Loose() && strict.Terms != nil || !all.Loose() && !slices.Equal(all.Terms, strict.Terms) {
			t.Errorf("%v with every rung, and %v with the strict ones", all, strict)
		}
	})
}

func BenchmarkNewAndGuess(b *testing.B) {
	for b.Loop() {
		names.New(players).Find("Willhelmena", nil)
	}
}
