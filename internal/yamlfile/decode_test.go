package yamlfile

import (
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

type card struct {
	Name  string
	Price int
}

type deck struct {
	Title    string
	Rounds   int
	Open     bool
	PhaseLen Duration `yaml:"phase_length"`
	Cards    []card
	Best     *card
	Counts   map[string]int
	Tags     []string
}

func read(t *testing.T, text string, into any) Node {
	t.Helper()
	root, err := Parse("deck.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	root.Decode(into)
	return root
}

func wantErr(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || err.Error() != want {
		t.Errorf("got:\n%v\nwant:\n%s", err, want)
	}
}

func TestDecodeForgivesFormAndKeepsDefaults(t *testing.T) {
	defaults := map[string]int{"ace": 1}
	got := deck{Rounds: 8, Counts: defaults}
	root := read(t, `
TITLE: 007
rounds:
open: Yes
Phase-Length: “1d 12h”
cards:
  - &ace {name: Null, price: "1,000"}
  - {<<: *ace, name: 1.50}
best: *ace
counts: {king: 010}
tags: alone
`, &got)
	want := deck{"007", 8, true, Duration(36 * time.Hour), []card{{"Null", 1000}, {"1.50", 1000}},
		&card{"Null", 1000}, map[string]int{"ace": 1, "king": 10}, []string{"alone"}}
	if diff := cmp.Diff(want, got); diff != "" || root.Err() != nil || len(defaults) != 1 {
		t.Error(diff, root.Err(), defaults)
	}
}

func TestEveryMistakeIsListedOnce(t *testing.T) {
	root := read(t, `titel: x
rounds: many
Rounds: 2
phase_length: 24
cards:
  - {name: [GFF], price:3}
  - ace
open: maybe
`, &deck{})
	root.Key("rounds").Problemf("an echo of the unreadable number")
	root.Key("cards").Index(0).Key("absent").Problemf("at the parent")
	root.Include(Problems{{"a.yaml", 1, "elsewhere"}})
	root.Key("cards").Include(errors.New("plain"))
	wantErr(t, root.Err(), `deck.yaml:1: unknown key "titel"; did you mean "title"?
deck.yaml:2: rounds: wants a whole number, not "many"
deck.yaml:3: "Rounds" is already set on line 2; keep one of the two
deck.yaml:4: phase_length: "24" is not a length of time; write it with its unit, like 90m, 24h or 2d
deck.yaml:5: plain
deck.yaml:6: name: wants a single value, not a list; text with brackets or a colon needs quotes round it
deck.yaml:6: put a space after "price:"
deck.yaml:6: at the parent
deck.yaml:7: cards: wants "key: value" lines (name, price), not "ace"
deck.yaml:8: open: wants true or false, not "maybe"
a.yaml:1: elsewhere`)
	if err := root.Detached().Err(); err != nil {
		t.Errorf("a detached node has problems: %v", err)
	}
}

func TestZeroNodeIsAbsent(t *testing.T) {
	var zero Node
	got := deck{Rounds: 8}
	zero.Key("a").Index(2).Decode(&got)
	if zero.Exists() || zero.Err() != nil || got.Rounds != 8 {
		t.Errorf("got %+v, %v", got, zero.Err())
	}
}
